// Pointers that hold particles, each by a springy pivot.
//
// A restore can take such a pivot away, give its handle to another link, or bring back one that was
// let go. So no link's handle is kept: the pivots carry a mark, and are looked for in every frame.
import type { ParticleWorld, Vec2 } from '../index.js';
import type { Viewport } from './viewport.js';

interface Hold {
  particle: number;
  anchor: Vec2;
}

/** The mark: a breaking force that no force reaches, and that 32 bits hold exactly. */
const MARK = 0xd4a6 * 2 ** 62;
/** How far from a particle's rim it can be picked, in CSS pixels. */
const MOUSE_REACH = 12;
const FINGER_REACH = 28;
/** The spring's angular frequency times the fixed step. It is critically damped. */
const RADIANS_PER_STEP = 1;

/** @internal */
export class Dragging {
  readonly #world: ParticleWorld;
  /** By pointer id. */
  readonly #holds = new Map<number, Hold>();

  constructor(world: ParticleWorld) {
    this.#world = world;
  }

  get particles(): number[] {
    return Array.from(this.#holds.values(), ({ particle }) => particle);
  }

  listen(canvas: HTMLCanvasElement, viewport: Viewport, signal: AbortSignal): void {
    const grab = (event: PointerEvent): void => {
      const anchor = viewport.toWorld(event.clientX, event.clientY);
      const reach = (event.pointerType === 'touch' ? FINGER_REACH : MOUSE_REACH) / viewport.scale;
      const particle = event.button === 0 ? this.#world.pick(anchor, reach) : null;
      if (particle !== null && !this.particles.includes(particle)) {
        this.#holds.set(event.pointerId, { particle, anchor });
        canvas.setPointerCapture(event.pointerId);
      }
    };
    const move = (event: PointerEvent): void => {
      const hold = this.#holds.get(event.pointerId);
      if (hold) {
        hold.anchor = viewport.toWorld(event.clientX, event.clientY);
      }
    };
    canvas.addEventListener('pointerdown', grab, { signal });
    canvas.addEventListener('pointermove', move, { signal });
    for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
      canvas.addEventListener(type, (event) => this.#holds.delete(event.pointerId), { signal });
    }
    const { touchAction } = canvas.style;
    canvas.style.touchAction = 'none';
    signal.addEventListener('abort', () => {
      canvas.style.touchAction = touchAction;
      this.#holds.clear();
    });
  }

  /** Leaves the world with one marked pivot for each hold, and no other. */
  apply(): void {
    const world = this.#world;
    const pivots = this.#markedPivots();
    for (const [pointer, { particle, anchor }] of this.#holds) {
      const pivot = pivots.get(particle);
      const mass = world.particleState(particle)?.mass;
      pivots.delete(particle);
      if (pivot !== undefined) {
        world.setLink(pivot, { anchor });
      } else if (mass === undefined) {
        this.#holds.delete(pointer);
      } else {
        const frequency = RADIANS_PER_STEP / world.fixedStep;
        const spring = { stiffness: mass * frequency ** 2, damping: 2 * mass * frequency };
        world.addLink({ a: particle, anchor, length: 0, breakForce: MARK, ...spring });
      }
    }
    for (const pivot of pivots.values()) {
      world.removeLink(pivot);
    }
  }

  /** By the particle that each holds. */
  #markedPivots(): Map<number, number> {
    const world = this.#world;
    const pivots = new Map<number, number>();
    const { links } = world;
    for (let at = 0; at < links.length; at += 2) {
      const link = links[at] >= 0 && links[at + 1] < 0 ? world.linkAt(at / 2) : null;
      const state = link === null ? null : world.linkState(link);
      if (link !== null && state?.breakForce === MARK) {
        pivots.set(state.a, link);
      }
    }
    return pivots;
  }
}
