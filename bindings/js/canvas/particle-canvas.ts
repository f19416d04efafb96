import { checkNumber, invalid, kindOf, mustBe } from '../core/check.js';
import { JoysimError, type ParticleBounds, type ParticleWorld, type Vec2 } from '../index.js';
import { Dragging } from './drag.js';
import { checkView, type ParticleCanvasOptions, type Settings, settingsOf } from './options.js';
import { paintAnchors, paintBounds, paintLinks, paintParticles, paintWalls } from './paint.js';
import { defaultView, Viewport } from './viewport.js';

/** A ParticleWorld on a 2D canvas. Each frame: applyDrag(), step the world, draw(). */
export class ParticleCanvas {
  readonly #world: ParticleWorld;
  readonly #context: CanvasRenderingContext2D;
  readonly #settings: Settings;
  readonly #viewport: Viewport;
  readonly #dragging: Dragging | undefined;
  readonly #life = new AbortController();

  /** @internal */
  constructor(context: CanvasRenderingContext2D, world: ParticleWorld, settings: Settings) {
    const view: ParticleBounds = settings.view ? [...settings.view] : defaultView(world);
    this.#world = world;
    this.#context = context;
    this.#settings = settings;
    this.#viewport = new Viewport(context.canvas, view, settings.yUp);
    if (settings.drag) {
      this.#dragging = new Dragging(world);
      this.#dragging.listen(context.canvas, this.#viewport, this.#life.signal);
    }
  }

  /** The part of the world that is shown. */
  get view(): ParticleBounds {
    return [...this.#viewport.view];
  }

  setView(view: Readonly<ParticleBounds>): void {
    this.#viewport.view = checkView(view);
  }

  /** The point of the world under a pointer event's `clientX` and `clientY`. */
  toWorld(clientX: number, clientY: number): Vec2 {
    return this.#viewport.toWorld(checkNumber(clientX, 'clientX'), checkNumber(clientY, 'clientY'));
  }

  /** The particles that pointers hold. */
  get dragged(): number[] {
    return this.#dragging?.particles ?? [];
  }

  /**
   * Ties each held particle to its pointer, and unties the rest, also those that a restore or a load
   * brought back. Pointer events themselves never change the world.
   */
  applyDrag(): void {
    this.#checkLive();
    this.#dragging?.apply();
  }

  /** Afterwards the canvas's context is in the world's units, for drawing of your own on top. */
  draw(): void {
    this.#checkLive();
    const context = this.#context;
    const world = this.#world;
    const viewport = this.#viewport;
    const { background, colors, fullStress, showParticles, wallColor } = this.#settings;
    if (!viewport.resize()) {
      return;
    }
    context.resetTransform();
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    context.fillStyle = background;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);

    viewport.applyTo(context);
    const pixel = 1 / viewport.scale;
    if (showParticles) {
      paintParticles(context, world, colors, pixel);
    }
    paintLinks(context, world, fullStress, pixel);
    context.fillStyle = wallColor;
    context.strokeStyle = wallColor;
    paintAnchors(context, world, pixel);
    paintWalls(context, world, pixel);
    paintBounds(context, world, viewport.view, pixel);
  }

  /** Lets go of the canvas and of any particle. The world may have been disposed already. */
  dispose(): void {
    if (this.#life.signal.aborted) {
      return;
    }
    this.#life.abort();
    try {
      this.#dragging?.apply();
    } catch (error) {
      if (!(error instanceof JoysimError && error.code === 'disposed')) {
        throw error;
      }
    }
  }

  #checkLive(): void {
    if (this.#life.signal.aborted) {
      throw new JoysimError('disposed', 'the particle canvas has been disposed');
    }
  }
}

/** Size the canvas with CSS, and give it no padding: its pixels follow its size and the screen. */
export function createParticleCanvas(
  canvas: HTMLCanvasElement,
  world: ParticleWorld,
  options: ParticleCanvasOptions = {},
): ParticleCanvas {
  if (kindOf(canvas) !== 'HTMLCanvasElement') {
    throw mustBe('canvas', 'a canvas element', canvas);
  }
  if (typeof world?.addParticle !== 'function') {
    throw mustBe('world', 'a ParticleWorld', world);
  }
  const settings = settingsOf(options);
  const context = canvas.getContext('2d');
  if (!context) {
    throw invalid('canvas', 'already has a context that is not 2D');
  }
  return new ParticleCanvas(context, world, settings);
}
