// Where the world lies on the canvas.
import type { ParticleBounds, ParticleWorld, Vec2 } from '../index.js';

/** @internal From, to and radius. */
export const FLOATS_PER_WALL = 5;
/** Room for the outline of the bounds, in CSS pixels. */
const MARGIN = 2;
/** The room beyond the contents on an open side, as a share of their size. */
const OPEN_SIDE_ROOM = 0.25;

/** @internal The bounds, with each infinite side brought in to the particles and walls. */
export function defaultView(world: ParticleWorld): ParticleBounds {
  const { walls, bounds, positions, radii } = world; // making `walls` may grow the memory
  const covered: ParticleBounds = [Infinity, Infinity, -Infinity, -Infinity];
  const cover = (axis: number, centre: number, radius: number): void => {
    covered[axis] = Math.min(covered[axis], centre - radius);
    covered[axis + 2] = Math.max(covered[axis + 2], centre + radius);
  };
  for (let i = 0; i < positions.length; i++) {
    if (radii[i >> 1] > 0) {
      cover(i & 1, positions[i], radii[i >> 1]);
    }
  }
  for (let at = 0; at < walls.length; at += FLOATS_PER_WALL) {
    for (let i = 0; i < 4; i++) {
      cover(i & 1, walls[at + i], walls[at + 4]);
    }
  }
  for (let side = 0; side < 4; side++) {
    if (Number.isFinite(bounds[side])) {
      cover(side & 1, bounds[side], 0);
    }
  }
  const [minX, minY, maxX, maxY] = covered.map((side) => (Number.isFinite(side) ? side : 0));
  const room = OPEN_SIDE_ROOM * Math.max(maxX - minX, maxY - minY) || 1;
  const roomy = [minX - room, minY - room, maxX + room, maxY + room];
  return bounds.map((side, i) => (Number.isFinite(side) ? side : roomy[i])) as ParticleBounds;
}

/** @internal A world point (x, y) is at CSS pixel (left + scale x, top + flip scale y). */
export class Viewport {
  view: ParticleBounds;
  scale = 1;
  readonly #canvas: HTMLCanvasElement;
  readonly #flip: number;
  #left = 0;
  #top = 0;

  constructor(canvas: HTMLCanvasElement, view: ParticleBounds, yUp: boolean) {
    this.#canvas = canvas;
    this.view = view;
    this.#flip = yUp ? -1 : 1;
  }

  /** Gives the canvas a pixel for each of the screen's. False if it is not laid out. */
  resize(): boolean {
    const canvas = this.#canvas;
    const { clientWidth, clientHeight } = canvas;
    const width = Math.round(clientWidth * devicePixelRatio);
    const height = Math.round(clientHeight * devicePixelRatio);
    if (width === 0 || height === 0) {
      return false;
    }
    if (canvas.width !== width || canvas.height !== height) {
      canvas.width = width;
      canvas.height = height;
      // A canvas that no style sizes is as large as its pixels, and would grow in every frame.
      if (canvas.clientWidth !== clientWidth) {
        canvas.style.width = `${clientWidth}px`;
      }
      if (Math.abs(canvas.clientHeight - clientHeight) > 1) {
        canvas.style.height = `${clientHeight}px`;
      }
    }
    return true;
  }

  /** Makes the context draw in the world's units. */
  applyTo(context: CanvasRenderingContext2D): void {
    this.#fit();
    const density = this.#canvas.width / this.#canvas.clientWidth;
    const scale = density * this.scale;
    const left = density * this.#left;
    context.setTransform(scale, 0, 0, this.#flip * scale, left, density * this.#top);
  }

  toWorld(clientX: number, clientY: number): Vec2 {
    const canvas = this.#canvas;
    const box = canvas.getBoundingClientRect();
    this.#fit();
    const x = clientX - box.left - canvas.clientLeft - this.#left;
    const y = clientY - box.top - canvas.clientTop - this.#top;
    return [x / this.scale, (this.#flip * y) / this.scale];
  }

  #fit(): void {
    const { clientWidth, clientHeight } = this.#canvas;
    const [minX, minY, maxX, maxY] = this.view;
    const across = Math.max(clientWidth - 2 * MARGIN, 1) / (maxX - minX);
    const down = Math.max(clientHeight - 2 * MARGIN, 1) / (maxY - minY);
    this.scale = Math.min(across, down);
    this.#left = (clientWidth - this.scale * (minX + maxX)) / 2;
    this.#top = (clientHeight - this.#flip * this.scale * (minY + maxY)) / 2;
  }
}
