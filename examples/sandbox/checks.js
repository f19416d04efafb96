// Nothing that a client sends is believed.
/** @import { Area, Command, Point } from './public/arena.js' */
import { ARENA, isInside, KINDS, LAUNCH, MAX_NAME_LENGTH, MAX_SPEED } from './public/arena.js';

export const MAX_MESSAGE_BYTES = 256;
const MESSAGES_A_SECOND = 10;
const BURST = 20;
const MIN_RAY_LENGTH = 0.01;

/** @type {Area} */
const VELOCITIES = { x: [-MAX_SPEED, MAX_SPEED], y: [-MAX_SPEED, MAX_SPEED] };

/** @param {unknown} value @param {Area} area @param {string} name @returns {Point} */
function readPoint(value, area, name) {
  if (Array.isArray(value) && value.length === 2 && value.every(Number.isFinite)) {
    if (isInside([value[0], value[1]], area)) {
      return [value[0], value[1]];
    }
  }
  throw new Error(`${name} must be [${area.x.join(' to ')}, ${area.y.join(' to ')}]`);
}

/** @param {string} text @returns {Record<string, unknown>} */
function readObject(text) {
  try {
    return { ...JSON.parse(text) };
  } catch {
    throw new Error('a message must be JSON');
  }
}

/**
 * Builds a command of the checked fields alone. An error's message never quotes the client.
 * @param {string} text @returns {Command}
 */
export function readCommand(text) {
  const sent = readObject(text);
  if (sent.type === 'spawn') {
    const kind = KINDS.find((known) => known === sent.kind);
    if (!kind) {
      throw new Error(`kind must be ${KINDS.join(' or ')}`);
    }
    const at = readPoint(sent.at, LAUNCH, 'at');
    return { type: 'spawn', kind, at, velocity: readPoint(sent.velocity, VELOCITIES, 'velocity') };
  }
  if (sent.type === 'shoot') {
    const [from, to] = [readPoint(sent.from, ARENA, 'from'), readPoint(sent.to, ARENA, 'to')];
    if (Math.hypot(to[0] - from[0], to[1] - from[1]) < MIN_RAY_LENGTH) {
      throw new Error('a ray must have a length');
    }
    return { type: 'shoot', from, to };
  }
  throw new Error('type must be spawn or shoot');
}

/** The `name` in a request's query, or null unless it is short and printable. */
export function readName(url = '') {
  const name = new URLSearchParams(url.split('?')[1]).get('name')?.trim();
  return name && name.length <= MAX_NAME_LENGTH && !/\p{C}/u.test(name) ? name : null;
}

/** A token bucket. Gives a function that tells whether one more message is allowed. */
export function limitRate() {
  let tokens = BURST;
  let last = performance.now();
  return () => {
    const now = performance.now();
    tokens = Math.min(tokens + ((now - last) / 1000) * MESSAGES_A_SECOND, BURST) - 1;
    last = now;
    return tokens >= 0;
  };
}
