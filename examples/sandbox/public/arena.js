// What the server and the page agree on. Lengths are in metres, and all happens in the plane z = 0.

/** @typedef {{ x: [number, number], y: [number, number] }} Area */
/** @typedef {[x: number, y: number]} Point */
/** @typedef {(typeof KINDS)[number]} Kind */

/** @typedef {{ type: 'spawn', kind: Kind, at: Point, velocity: Point }} Spawn */
/** @typedef {{ type: 'shoot', from: Point, to: Point }} Shoot */
/** @typedef {Spawn | Shoot} Command What a client sends. */

/** @typedef {{ key: number, at: Point, angle: number, asleep: boolean }} Piece */
/** @typedef {{ player: string, points: number }} Score */
/**
 * What the server sends. A client's first message is 'world'.
 * @typedef {{ type: 'world', pieces: Piece[] }
 *   | { type: 'changes', removed: number[], moved: Piece[], parked: boolean }
 *   | { type: 'scores', scores: Score[] }
 *   | { type: 'ray', from: Point, to: Point }
 *   | { type: 'refused', reason: string }} News
 */

export const KINDS = /** @type {const} */ (['ball', 'crate']);
export const RADIUS = 0.4;
export const MAX_SPEED = 15;
export const MAX_NAME_LENGTH = 20;

/** @type {Area} */
export const ARENA = { x: [-12, 12], y: [-2, 13] };
/** @type {Area} Where pieces may be spawned. */
export const LAUNCH = { x: [-11.5, -4], y: [0.5, 8] };
/** @type {Area} */
export const PIT = { x: [6, 9], y: [-2, -1] };
/** @type {Area[]} The frame, the ground on each side of the pit, and two obstacles. */
export const WALLS = [
  { x: [-16, -12], y: [-6, 17] },
  { x: [12, 16], y: [-6, 17] },
  { x: [-12, 12], y: [13, 17] },
  { x: [-12, 12], y: [-6, -2] },
  { x: [-12, 6], y: [-2, 0] },
  { x: [9, 12], y: [-2, 0] },
  { x: [0.7, 1.3], y: [0, 2] },
  { x: [3, 6], y: [5, 5.3] },
];

/** A piece's kind is part of its key, so a body's state is all that it takes to draw it. */
export const kindOf = (/** @type {number} */ key) => KINDS[key % KINDS.length];

/** @param {Point} point @param {Area} area */
export const isInside = ([x, y], area) =>
  x >= area.x[0] && x <= area.x[1] && y >= area.y[0] && y <= area.y[1];
