// A structure's rules in their plainest form: every chunk against every other, and no memory of
// earlier searches.
const AXES = [0, 1, 2];
const bits = new DataView(new ArrayBuffer(8));

function exponentOf(value) {
  bits.setFloat64(0, value);
  return bits.getUint16(0) >> 4;
}

function squared(v) {
  const p = v * 134217729;
  const u = v - p + p;
  const w = v - u;
  const hi = v * v;
  return { hi, lo: u * u - hi + 2 * u * w + w * w };
}

export function hypot(x, y) {
  const [b, a] = [Math.abs(x), Math.abs(y)].sort((p, q) => p - q);
  if (b === 0 || exponentOf(a) - exponentOf(b) > 64) {
    return a + b;
  }
  const k = a >= 2 ** 511 ? 2 ** 700 : b < 2 ** -450 ? 2 ** -700 : 1;
  const [large, small] = [squared(a / k), squared(b / k)];
  return k * Math.sqrt(small.lo + large.lo + small.hi + large.hi);
}

const lower = ({ center, size }, axis) => center[axis] - size[axis] / 2;
const upper = ({ center, size }, axis) => center[axis] + size[axis] / 2;

function supports(a, b, tolerance) {
  const apart = (axis) => Math.abs(a.center[axis] - b.center[axis]);
  const reach = (axis) => (a.size[axis] + b.size[axis]) / 2;
  const overlap = (axis) => apart(axis) < reach(axis) - tolerance;
  const touch = (axis) => Math.abs(apart(axis) - reach(axis)) <= tolerance;
  return (
    (Math.abs(lower(b, 1) - upper(a, 1)) <= tolerance && overlap(0) && overlap(2)) ||
    (overlap(1) && ((touch(0) && overlap(2)) || (touch(2) && overlap(0))))
  );
}

function isTouched(chunk, { center, radius }) {
  const [x, y, z] = center.map(
    (at, axis) => at - Math.max(Math.min(at, upper(chunk, axis)), lower(chunk, axis)),
  );
  return x * x + y * y + z * z <= radius * radius;
}

function rayEntry(chunk, origin, direction) {
  let [near, far] = [0, Infinity];
  for (const axis of AXES) {
    const sides = [lower(chunk, axis), upper(chunk, axis)];
    if (Math.abs(direction[axis]) >= 1e-9) {
      const times = sides.map((side) => (side - origin[axis]) / direction[axis]);
      near = Math.max(near, Math.min(...times));
      far = Math.min(far, Math.max(...times));
    } else if (origin[axis] < sides[0] || origin[axis] > sides[1]) {
      return Infinity;
    }
  }
  return far < near ? Infinity : near;
}

export class ModelStructure {
  state = { revision: -1 };

  constructor(chunks, support) {
    this.chunks = chunks;
    this.support = support && { contactTolerance: 0.0001, ...support };
    this.reset();
  }

  get revision() {
    return this.state.revision;
  }

  get activeChunks() {
    return this.chunks.filter((_, i) => this.state.active[i]);
  }

  get damageState() {
    return this.chunks.map(({ id, hitPoints }, i) => ({
      chunkId: id,
      remainingHitPoints: Math.max(this.state.health[i], 0),
      maximumHitPoints: hitPoints,
      active: this.state.active[i],
    }));
  }

  get supportState() {
    return this.state.support;
  }

  queueDamage(hit) {
    this.state.queue.push(hit);
  }

  commit() {
    const { queue, health, active } = this.state;
    for (const hit of queue.splice(0)) {
      this.chunks.forEach((chunk, i) => {
        health[i] -= active[i] && isTouched(chunk, hit) ? hit.damage : 0;
      });
    }
    const destroyed = this.#remove((i) => health[i] <= 0);
    this.#evaluate();
    const detached = this.#remove((i) => this.support && !this.state.support[i].supported);
    this.state.revision += destroyed.length + detached.length > 0 ? 1 : 0;
    return this.#changes([...destroyed, ...detached], detached);
  }

  reset() {
    this.state = {
      revision: this.revision + 1,
      queue: [],
      health: this.chunks.map(({ hitPoints }) => hitPoints),
      active: this.chunks.map(() => true),
    };
    this.#evaluate();
    return this.#changes([], []);
  }

  raycast(origin, direction, maximum) {
    const chunks = this.activeChunks;
    const entries = chunks.map((chunk) => rayEntry(chunk, origin, direction));
    const distance = Math.min(...entries);
    const point = origin.map((at, axis) => at + direction[axis] * distance);
    return distance > maximum
      ? null
      : { chunk: chunks[entries.indexOf(distance)], distance, point };
  }

  canOccupy(at, half) {
    return !this.activeChunks.some(({ center, size }) =>
      AXES.every((axis) => Math.abs(at[axis] - center[axis]) < half[axis] + size[axis] / 2),
    );
  }

  #changes(removed, detached) {
    const { revision, activeChunks } = this;
    return { revision, removed, detached, activeChunkCount: activeChunks.length };
  }

  #remove(isDoomed) {
    const { active } = this.state;
    this.state.active = active.map((is, i) => is && !isDoomed(i));
    return this.chunks.filter((_, i) => active[i] && !this.state.active[i]);
  }

  #evaluate() {
    this.state.support = this.support ? this.#search(this.support) : [];
  }

  #search({ groundHeight, maximumCantileverDistance, contactTolerance }) {
    const { chunks } = this;
    const { active } = this.state;
    const anchored = chunks.map(
      (chunk, i) =>
        active[i] &&
        lower(chunk, 1) <= groundHeight + contactTolerance &&
        upper(chunk, 1) > groundHeight,
    );
    const distances = anchored.map((is) => (is ? 0 : Infinity));
    const visited = chunks.map(() => false);
    for (;;) {
      const waiting = distances.map((distance, i) => (visited[i] ? Infinity : distance));
      const least = Math.min(...waiting);
      if (least > maximumCantileverDistance) {
        break;
      }
      const from = chunks[waiting.indexOf(least)];
      visited[waiting.indexOf(least)] = true;
      chunks.forEach((to, i) => {
        if (active[i] && supports(from, to, contactTolerance)) {
          const cost = hypot(to.center[0] - from.center[0], to.center[2] - from.center[2]);
          distances[i] = Math.min(distances[i], least + cost);
        }
      });
    }
    return chunks.map(({ id }, i) => ({
      chunkId: id,
      anchored: anchored[i],
      supported: visited[i],
      lateralDistance: visited[i] ? distances[i] : null,
    }));
  }
}

const CORNERS = [
  '--- +-- ++- -+- --+ -++ +++ +-+',
  '--- -+- -++ --+ +-- +-+ +++ ++-',
  '--- --+ +-+ +-- -+- ++- +++ -++',
].flatMap((faces) => faces.split(' '));
const TINTS = { frame: [0.18, 0.22, 0.26, 1], interior: [0.42, 0.2, 0.08, 1] };

/** A mesh's positions and colours before they are rounded to f32. */
export function modelMesh(chunks) {
  return {
    positions: chunks.flatMap((chunk) =>
      CORNERS.flatMap((signs) =>
        AXES.map((axis) => (signs[axis] === '+' ? upper : lower)(chunk, axis)),
      ),
    ),
    colors: chunks.flatMap(({ material }) =>
      CORNERS.flatMap(() => TINTS[material] ?? [0.94, 0.32, 0.035, 1]),
    ),
  };
}
