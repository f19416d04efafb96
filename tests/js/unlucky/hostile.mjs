// What an unlucky program gives in place of a valid argument, or of any part of one.
import { inspect } from 'node:util';
import { isList } from './arguments.mjs';

const labelOf = (value) => inspect(value, { maxStringLength: 9, breakLength: Infinity });
const constants = (...values) => values.map((value) => [labelOf(value), () => value]);
/** Made anew each time, since a call may write to them. */
const fresh = (...makers) => makers.map((make) => [labelOf(make()), () => make()]);

function detached(_, value) {
  const view = ArrayBuffer.isView(value) ? value.slice() : new Float32Array(3);
  structuredClone(view.buffer, { transfer: [view.buffer] });
  return view;
}

const WRONG_TYPES = [
  ...constants(undefined, null, true, '1', 1n, Symbol('a symbol'), () => null),
  ...fresh(
    Object,
    Array,
    () => Object.create(null),
    () => new Map([[1, 2]]),
  ),
  ...fresh(() => new DataView(new ArrayBuffer(8))),
  ['a detached view', detached],
];
const UNUSABLE_NUMBERS = constants(Number.NaN, Infinity, -Infinity, 1e30, -1e30, 1e300);
/** Many of these are valid, and lie at the ends of their ranges. */
const EDGES = constants(0, -1, 1e-30, 1e6, -1e9, 1e15, 2 ** 32 - 1);
const TEXTS = constants('', ' ', 'a\0b', '\ud800', '__proto__', '%s%n', 'é'.repeat(40000));

const resized = (list, length) =>
  list.constructor.from({ length }, (_, index) => list[index % list.length]);

const LISTS = [
  ['one short', (_, list) => list.slice(0, -1)],
  ['one long', (_, list) => resized(list, list.length + 1)],
  ['empty', (_, list) => list.slice(0, 0)],
  ['holes', (_, list) => new Array(list.length)],
  ['4 billion holes', () => new Array(2 ** 32 - 1)],
  ['a length alone', () => ({ length: 1e30 })],
  ['bigints', (_, list) => new BigInt64Array(list.length)],
  ['all NaN', (_, list) => list.map(() => Number.NaN)],
  ['all 1e30', (_, list) => list.map(() => 1e30)],
  ['all 0', (_, list) => list.map(() => 0)],
];

const memoryOf = (scene) => scene.twin.world.poses;
const VIEWS = [
  ['poses', memoryOf],
  ['the start of the memory', (scene) => new Uint8Array(memoryOf(scene).buffer, 0, 2 ** 16)],
  [
    'a view of the right length',
    (scene, list) => {
      const { buffer, byteOffset } = memoryOf(scene);
      const Kind = Array.isArray(list) ? Float32Array : list.constructor;
      return new Kind(buffer, byteOffset, list.length);
    },
  ],
];

const STALE = ['staleBody', 'staleJoint', 'staleParticle'];
const OWNERS = ['world', 'checkpoint', 'mesh', 'looseStructure', 'looseSurface', 'particles'];
const fromScene = (names) => names.map((name) => [`the ${name}`, (scene) => scene[name]]);

/** Nothing at all may come of these, whether they are refused or not. */
const inert = (substitutes) => substitutes.map(([label, make]) => [label, make, { isInert: true }]);

/** `strangers` has the same parts as the scene: `alien` in another instance, and `disposed`. */
export function substitutesFor(value, scene, strangers) {
  const name = Object.keys(scene.parts).find((key) => scene.parts[key] === value);
  const isHandle = typeof value === 'number' && value > 2 ** 40;
  const common = [...WRONG_TYPES, ...UNUSABLE_NUMBERS];
  if (isHandle) {
    const foreign = ['a foreign handle', ({ twin }) => twin[name ?? 'body']];
    const near = ['a made-up handle', (_, handle) => handle + 2 ** 21];
    return [
      ...common,
      ...inert([...EDGES, ...fromScene(STALE), foreign, near]),
      ...fromScene(['body', 'joint', 'platform', 'car', 'character', 'particle', 'link']),
    ];
  }
  if (typeof value === 'number' || value === undefined) {
    return [...common, ...EDGES];
  }
  if (typeof value === 'string') {
    return [...common, ...TEXTS];
  }
  if (isList(value)) {
    return [...common, ...LISTS, ...VIEWS];
  }
  if (scene.has(value)) {
    const kind = name ?? 'checkpoint';
    return [
      ...common,
      ...fromScene(OWNERS),
      ["the twin's", ({ twin }) => twin[kind]],
      ...inert([
        ["another instance's", () => strangers.alien[kind]],
        ['a disposed one', () => strangers.disposed[kind]],
      ]),
    ];
  }
  return common;
}
