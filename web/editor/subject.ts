import type { ComponentField, EntityDefinition } from 'joysim';
import { setValue } from './edits.js';
import type { Subject } from './fields.js';
import { type Path, type Value, valueAt } from './json.js';
import { attempt } from './notices.js';
import type { Workspace } from './workspace.js';

/** One entity, as the inspector's forms read and write it. */
export class EntitySubject implements Subject {
  readonly #workspace: Workspace;
  readonly #id: string;
  readonly #showAgain: () => void;
  #issues = new Map<string, string>();

  /** `showAgain` is called after a write, since one that is refused must not stay in its input. */
  constructor(workspace: Workspace, id: string, showAgain: () => void) {
    this.#workspace = workspace;
    this.#id = id;
    this.#showAgain = showAgain;
  }

  /** Gives the entity, resolved, and finds its issues anew. */
  read(): EntityDefinition | null {
    const entity = this.#workspace.resolved(this.#id);
    const issues = entity ? this.#workspace.catalog.validateEntity(entity) : [];
    this.#issues = new Map(
      issues.map(({ component, field, message }) => [
        `components.${component}${field ? `.${field}` : ''}`,
        message,
      ]),
    );
    return entity;
  }

  get isLinked(): boolean {
    return this.#workspace.document.entity(this.#id)?.template !== undefined;
  }

  write(path: Path, value: () => Value): void {
    attempt(() => setValue(this.#workspace, this.#id, path, value()));
    this.#showAgain();
  }

  isActive(field: ComponentField, record: Value): boolean {
    return !field.when || this.#workspace.sim.isComponentFieldActive(field, record ?? {});
  }

  /** A list is overridden whole, and not item by item. */
  isOverridden(path: Path): boolean {
    const overrides = this.#workspace.document.entity(this.#id)?.overrides;
    return path.every((key) => typeof key === 'string') && valueAt(overrides, path) !== undefined;
  }

  issueAt(path: Path): string {
    return this.#issues.get(path.join('.')) ?? '';
  }
}
