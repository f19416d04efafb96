// What the tests of SDF shapes share.
import { loadJoysim } from 'joysim';
import { turnedMesh } from '../../../scripts/bench/meshes.mjs';
import { meshOfBoxes, PARTS } from '../../../scripts/bench/props.mjs';

export const sim = await loadJoysim();

export const boxMesh = (half, center = [0, 0, 0]) => meshOfBoxes([{ half, center }]);

export const torus = (majorRadius, minorRadius) =>
  sim.createSdfShape({ shape: 'torus', majorRadius, minorRadius });

/** Its legs end 0.54 below its origin, and its seat's top is 0.04 above. */
export const chair = sim.bakeSdfShape(meshOfBoxes(PARTS[0]), { resolution: 40 });

const arc = (radius, from, to, count) =>
  Array.from({ length: count + 1 }, (_, i) => {
    const angle = from + ((to - from) * i) / count;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });

export const ballMesh = (radius) => turnedMesh(arc(radius, 0, Math.PI, 32), 64);

/** The lower half of a shell about the origin. */
export const bowlMesh = (outer, inner) =>
  turnedMesh([...arc(outer, 0, Math.PI / 2, 16), ...arc(inner, Math.PI / 2, 0, 16)]);

export const ringMesh = (major, minor) =>
  turnedMesh(arc(minor, 0, 2 * Math.PI * (23 / 24), 23).map(([x, y]) => [major + x, y]));

/** Its cells are 2 m long, and its top is at y = 0. */
export const coarseLevel = () =>
  sim.bakeSdfShape(boxMesh([32, 4, 32], [0, -4, 0]), { resolution: 32 });

export const speedOf = (world, body) => Math.hypot(...world.bodyVelocity(body));

/** The angle between the body's Y and the world's. */
export function tiltOf(world, body) {
  const [x, , z] = world.bodyQuaternion(body);
  return 2 * Math.asin(Math.min(Math.hypot(x, z), 1));
}
