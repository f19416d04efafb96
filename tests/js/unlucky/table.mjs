// The words in which the table of calls is written. A row gives a member one or more lists of valid
// arguments, each as an array or as a function of the scene. A setter's name ends in '='.

/** Rows that give several members the same lists. */
export const each = (names, ...lists) =>
  Object.fromEntries(
    names
      .trim()
      .split(/\s+/)
      .map((name) => [name, lists]),
  );

/** Getters, and calls that take nothing. */
export const bare = (names) => each(names, []);

/** A callback whose result is an input too. */
export const returning = (result) => Object.assign(() => result, { result });

/** The rows of a Stateful. `loose` names one of its kind that can be restored alone. */
export function stateful(name, loose = name) {
  const at = (s) => [s.keep(s[name].checkpoint())];
  const onLoose = Object.assign((s) => [s.keep(s[loose].checkpoint())], { on: loose });
  return { ...each('hash checkpoint save', [], at), restore: [onLoose], dispose: [[]] };
}

/** Arguments for the same member of another part of the scene, or after something else is done. */
export const on = (part, list) => Object.assign((s) => list(s), { on: part });

export function recordingOf(world) {
  world.startRecording();
  world.setGravity(world.gravity);
  world.tick();
  return world.stopRecording();
}

export function whileRecording(name) {
  return (s) => {
    s[name].startRecording();
    s[name].tick();
    return [];
  };
}

export const V = [0.5, 1, 0.25];
export const Q = [0, 0.6, 0, 0.8];
export const NAMED = { x: 0.5, y: 1, z: 0.25 };
export const HOOKS = { beforeTick() {}, afterTick() {} };
export const TETRAHEDRON = {
  positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1),
  indices: Uint32Array.of(0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3),
};
