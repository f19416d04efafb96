// What the Add menus offer: the catalog's presets, and the objects at hand.
import type { JsonObject, Vec3 } from 'joysim';
import { addEntity, inOneStep, setValue } from './edits.js';
import type { MenuItem } from './menu.js';
import type { Workspace } from './workspace.js';

type Components = Record<string, JsonObject>;

const PAINT = { color: [0.16, 0.42, 0.75] };
const CHASSIS = { shape: 'box', mass: 150, halfExtents: [0.6, 0.2, 1.1] };

/** What makes a component of each type into an entity that can be seen, and that plays. */
const COMPANIONS: Record<string, Components> = {
  physics: { render: PAINT },
  collider: { render: PAINT },
  character: { render: PAINT },
  vehicle: { render: PAINT, physics: CHASSIS },
  joint: { render: PAINT, physics: { shape: 'box', mass: 10 } },
};

export function entityPresets(workspace: Workspace, place: () => Vec3): MenuItem[] {
  const add = (name: string, components: Components) => {
    const [x, y, z] = place();
    const lift = components.destructible ? 0 : 1;
    addEntity(workspace, { name, components, transform: { position: [x, y + lift, z] } });
  };
  const objects = Object.keys(workspace.library.texts).map((fileName) => ({
    group: 'Linked objects',
    label: workspace.library.find(fileName)?.name ?? fileName,
    run: () => addInstance(workspace, fileName, place()),
  }));
  const presets = workspace.catalog.list().flatMap(({ type, label: group, presets }) =>
    presets.map(({ label, data }) => ({
      group,
      label,
      run: () => add(label, { ...(data.sensor ? {} : COMPANIONS[type]), [type]: data }),
    })),
  );
  return [...objects, ...presets, { group: 'Other', label: 'Empty', run: () => add('Empty', {}) }];
}

/** Its place is that of the object's own entity, counted from `origin`. */
export function addInstance(workspace: Workspace, fileName: string, origin: Vec3): void {
  const object = workspace.library.find(fileName);
  if (object) {
    const instance = workspace.sim.createObjectInstance(object, `assets/${fileName}`, 'instance');
    const position = instance.transform.position.map((value, axis) => value + origin[axis]) as Vec3;
    addEntity(workspace, { ...instance, transform: { ...instance.transform, position } });
  }
}

/** The presets of the components that the entity lacks. Each brings those that it requires. */
export function componentPresets(workspace: Workspace, id: string): MenuItem[] {
  const has = (type: string) => workspace.resolved(id)?.components[type] !== undefined;
  const add = (type: string, data: JsonObject | undefined, requires: readonly string[]) =>
    inOneStep(workspace, () => {
      for (const needed of requires.filter((each) => !has(each))) {
        const record = COMPANIONS[type]?.[needed] ?? workspace.catalog.get(needed)?.presets[0].data;
        setValue(workspace, id, ['components', needed], record);
      }
      setValue(workspace, id, ['components', type], data);
    });
  return workspace.catalog
    .list()
    .filter(({ type }) => !has(type))
    .flatMap(({ type, label: group, presets, requires = [] }) =>
      presets.map(({ label, data }) => ({ group, label, run: () => add(type, data, requires) })),
    );
}
