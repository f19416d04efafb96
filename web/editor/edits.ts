// The edits that the panels make. Each is one undo step.
import type { EntityInput, JsonObject } from 'joysim';
import { difference, type Path, type Value, withValue } from './json.js';
import type { Workspace } from './workspace.js';

const INHERITED: unknown[] = ['type', 'tags', 'components'];

export function inOneStep({ document }: Workspace, edit: () => void): void {
  const group = document.beginGroup();
  try {
    edit();
    group.commit();
  } finally {
    group.cancel();
  }
}

/**
 * Sets a value of the entity as it is shown. Where a linked entity then differs from its object,
 * that is an override; and without a value, a field goes back to the object's.
 */
export function setValue(workspace: Workspace, id: string, path: Path, value: Value): void {
  const { document, library, sim } = workspace;
  const entity = document.entity(id);
  const object = library.find(entity?.template);
  if (!entity || !object || !INHERITED.includes(path[0])) {
    document.set(id, path, value);
    return;
  }
  const { type, tags, components } = object.entity;
  const now = sim.resolveObjectInstance(entity, object);
  const removed = Object.fromEntries(Object.keys(components).map((name) => [name, null]));
  const wanted = withValue(
    { type: now.type, tags: now.tags, components: { ...removed, ...now.components } },
    path,
    value ?? (path.length === 2 && path[0] === 'components' && path[1] in removed ? null : value),
  );
  const overrides = (difference({ type, tags, components }, wanted) ?? {}) as JsonObject;
  sim.resolveObjectInstance({ ...entity, overrides }, object); // throws if they are at fault
  document.set(id, ['overrides'], overrides);
}

/** The name as an id that `isTaken` does not know. */
export function freeName(name: string, isTaken: (id: string) => unknown): string {
  const stem =
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'entity';
  let id = stem;
  for (let number = 2; isTaken(id); number++) {
    id = `${stem}-${number}`;
  }
  return id;
}

export function addEntity(workspace: Workspace, entity: Omit<EntityInput, 'id'>): void {
  const { document } = workspace;
  const id = freeName(entity.name ?? '', (each) => document.entity(each));
  document.add({ ...entity, id });
  workspace.select(id);
}

export function duplicateSelection(workspace: Workspace): void {
  if (workspace.selectedId !== null) {
    workspace.select(workspace.document.duplicate(workspace.selectedId));
  }
}

export function deleteSelection({ document, selectedId }: Workspace): void {
  if (selectedId !== null) {
    document.remove(selectedId);
  }
}

/** Gives the entity a link and nothing of its own, or else all that its link gave it. */
export function setLink(workspace: Workspace, id: string, template: string | undefined): void {
  const { document } = workspace;
  const own = template ? { type: 'entity', tags: [], components: {} } : workspace.resolved(id);
  inOneStep(workspace, () => {
    document.set(id, ['template'], undefined);
    document.set(id, ['template'], template);
    for (const key of ['type', 'tags', 'components'] as const) {
      document.set(id, [key], own?.[key]);
    }
  });
}
