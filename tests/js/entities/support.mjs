// What the tests of entities share.
export const levelOf = (...entities) => ({ version: 1, name: 'Yard', entities });
export const idsOf = (entities) => entities.map(({ id }) => id);

export const FLOOR = { id: 'floor', components: { physics: { shape: 'plane' } } };
export const ballAt = (id, position, more = {}) => ({
  id,
  transform: { position },
  components: { physics: { shape: 'sphere', mass: 1 } },
  ...more,
});

export const BEHAVIOUR_HOOKS = ['onSpawn', 'update', 'onDestroy', 'resetControl', 'drop'];
export const COMPONENT_HOOKS = ['onAttach', 'onDetach', 'drop'];
export const SYSTEM_HOOKS = ['onAdd', 'update', 'onRemove', 'drop'];

/** Makes objects whose hooks note "hook name" in one log, and then do what `extra` has for them. */
export function makeSpy() {
  const log = [];
  const spy =
    (hooks) =>
    (name, extra = {}) => {
      const noting = hooks.map((hook) => [
        hook,
        (...args) => {
          log.push(`${hook} ${name ?? args[0]?.id ?? 'behaviour'}`);
          extra[hook]?.(...args);
        },
      ]);
      return { ...extra, ...Object.fromEntries(noting) };
    };
  return {
    behaviour: spy(BEHAVIOUR_HOOKS),
    component: spy(COMPONENT_HOOKS),
    system: spy(SYSTEM_HOOKS),
    take: () => log.splice(0),
  };
}

export const BOOM = Symbol('boom');
export const isBoom = (thrown) => thrown === BOOM;
export function boom() {
  throw BOOM;
}
