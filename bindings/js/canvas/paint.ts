// Each function draws in the world's units. `pixel` is the size of a CSS pixel in those.
import type { ParticleBounds, ParticleWorld } from '../index.js';
import { FLOATS_PER_WALL } from './viewport.js';

type Context = CanvasRenderingContext2D;

/** From full compression to full tension. */
const STRESS_COLORS = [
  ...['#2f7bff', '#528df2', '#759fe3', '#91abd3'],
  '#aab4c4',
  ...['#d9c58a', '#f5b54f', '#fb833f', '#ff453a'],
];
const UNSTRESSED = STRESS_COLORS.length >> 1;
/** The default of `fullStress`, as a multiple of the mean force. */
const FULL_STRESS_PER_MEAN = 4;
/** These are in CSS pixels. */
const LINE_WIDTH = 1.5;
const LEAST_RADIUS = 0.75;
const ANCHOR_RADIUS = 3;

/** One disc to a path, which a browser draws much faster than one path of many. */
function fillDisc(context: Context, x: number, y: number, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

/** @internal */
export function paintParticles(
  context: Context,
  world: ParticleWorld,
  colors: readonly string[],
  pixel: number,
): void {
  const { presentedPositions: positions, radii, materials } = world;
  let material = -1;
  for (let slot = 0; slot < radii.length; slot++) {
    if (radii[slot] === 0) {
      continue;
    }
    if (materials[slot] !== material) {
      material = materials[slot];
      context.fillStyle = colors[material % colors.length];
    }
    const radius = Math.max(radii[slot], LEAST_RADIUS * pixel);
    fillDisc(context, positions[2 * slot], positions[2 * slot + 1], radius);
  }
}

function typicalFullStress(links: Int32Array, forces: Float32Array): number {
  let sum = 0;
  let count = 0;
  for (let slot = 0; slot < forces.length; slot++) {
    if (links[2 * slot] >= 0) {
      sum += Math.abs(forces[slot]);
      count++;
    }
  }
  return (FULL_STRESS_PER_MEAN * sum) / count || 1;
}

/** Either of these two may need memory, which would leave views that were read before it empty. */
function prepareViews(world: ParticleWorld): void {
  void world.presentedPositions;
  void world.links;
}

/** @internal */
export function paintLinks(
  context: Context,
  world: ParticleWorld,
  fullStress: number | undefined,
  pixel: number,
): void {
  prepareViews(world);
  const { presentedPositions: positions, links, linkAnchors, linkForces } = world;
  const stepsPerForce = UNSTRESSED / (fullStress ?? typicalFullStress(links, linkForces));
  context.lineWidth = LINE_WIDTH * pixel;
  context.lineCap = 'butt';
  for (let color = 0; color < STRESS_COLORS.length; color++) {
    context.beginPath();
    for (let slot = 0; slot < linkForces.length; slot++) {
      const a = links[2 * slot];
      const b = links[2 * slot + 1];
      const steps = Math.round(linkForces[slot] * stepsPerForce);
      if (a >= 0 && UNSTRESSED + Math.max(-UNSTRESSED, Math.min(steps, UNSTRESSED)) === color) {
        const ends = b < 0 ? linkAnchors : positions;
        const end = b < 0 ? slot : b;
        context.moveTo(positions[2 * a], positions[2 * a + 1]);
        context.lineTo(ends[2 * end], ends[2 * end + 1]);
      }
    }
    context.strokeStyle = STRESS_COLORS[color];
    context.stroke();
  }
}

/** @internal */
export function paintAnchors(context: Context, world: ParticleWorld, pixel: number): void {
  const { links, linkAnchors } = world;
  for (let at = 0; at < links.length; at += 2) {
    if (links[at] >= 0 && links[at + 1] < 0) {
      fillDisc(context, linkAnchors[at], linkAnchors[at + 1], ANCHOR_RADIUS * pixel);
    }
  }
}

/** @internal */
export function paintWalls(context: Context, { walls }: ParticleWorld, pixel: number): void {
  context.lineCap = 'round';
  for (let at = 0; at < walls.length; at += FLOATS_PER_WALL) {
    context.lineWidth = Math.max(2 * walls[at + 4], LINE_WIDTH * pixel);
    context.beginPath();
    context.moveTo(walls[at], walls[at + 1]);
    context.lineTo(walls[at + 2], walls[at + 3]);
    context.stroke();
  }
}

/** @internal An infinite side is drawn beyond the edge of the canvas. */
export function paintBounds(
  context: Context,
  { bounds }: ParticleWorld,
  view: ParticleBounds,
  pixel: number,
): void {
  const beyond = (context.canvas.clientWidth + context.canvas.clientHeight) * pixel;
  const width = LINE_WIDTH * pixel;
  const minX = Math.max(bounds[0], view[0] - beyond) - width / 2;
  const minY = Math.max(bounds[1], view[1] - beyond) - width / 2;
  const maxX = Math.min(bounds[2], view[2] + beyond) + width / 2;
  const maxY = Math.min(bounds[3], view[3] + beyond) + width / 2;
  context.lineWidth = width;
  context.strokeRect(minX, minY, maxX - minX, maxY - minY);
}
