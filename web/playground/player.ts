import type { Scene } from './kit/scene.js';
import { TICKS_PER_MOMENT, Timeline } from './timeline.js';

const TICK_SECONDS = 1 / 60;
/** A scene that takes longer than this runs slowly, and the page stays responsive. */
const FRAME_BUDGET_MS = 20;

/** Owns a scene's time: runs it, pauses it, steps it and rewinds it. */
export class Player {
  tick = 0;
  /** The mean of the last few ticks. */
  stepMs = 0;
  isPaused = false;
  /** Whether the scene has changed since this was last cleared. */
  hasChanged = true;
  readonly #scene: Scene;
  readonly #timeline = new Timeline();
  readonly #actions: (() => void)[] = [];
  readonly #onError: (error: unknown) => void;
  /** In ticks. */
  #owed = 0;
  #isWaiting = false;

  constructor(scene: Scene, onError: (error: unknown) => void) {
    this.#scene = scene;
    this.#onError = onError;
    this.#remember();
  }

  /** The first and last ticks that can be gone to. */
  get range(): [number, number] {
    const { moments } = this.#timeline;
    return [moments[0].tick, Math.max(this.tick, moments[moments.length - 1].tick)];
  }

  /** How far the picture should be from the previous tick to the newest. */
  get blend(): number {
    return this.isPaused ? 1 : Math.min(this.#owed, 1);
  }

  setPaused(isPaused: boolean): void {
    this.isPaused = isPaused;
    this.#owed = 0;
    this.hasChanged = true;
  }

  step(): void {
    if (!this.isPaused) {
      this.setPaused(true);
    }
    this.#owed++;
  }

  /** Runs `action` just before the next tick. A paused player takes that tick, to show the effect. */
  act(action: () => void): void {
    this.#actions.push(action);
    if (this.isPaused) {
      this.step();
    }
  }

  seek(tick: number): void {
    this.setPaused(true);
    if (this.#isWaiting) {
      return;
    }
    if (this.tick > this.#timeline.upTo(Infinity).tick) {
      this.#remember();
    }
    // Rounded away from the present, so that an arrow key on the slider gets somewhere.
    const moment = tick > this.tick ? this.#timeline.from(tick) : this.#timeline.upTo(tick);
    moment.snapshot.restore();
    this.tick = moment.tick;
  }

  advance(seconds: number): void {
    if (!this.isPaused) {
      this.#owed = Math.min(this.#owed, 1) + seconds / TICK_SECONDS;
    }
    const deadline = this.isPaused ? Infinity : performance.now() + FRAME_BUDGET_MS;
    while (this.#owed >= 1 && !this.#isWaiting && performance.now() < deadline) {
      this.#owed--;
      this.#runTick();
    }
  }

  #runTick(): void {
    this.#timeline.forgetFrom(this.tick + 1);
    for (const action of this.#actions.splice(0)) {
      action();
    }
    const start = performance.now();
    const pending = this.#scene.tick();
    if (!pending) {
      this.#endTick(start);
      return;
    }
    this.#isWaiting = true;
    pending
      .then(() => {
        this.#isWaiting = false;
        this.#endTick(start);
        if (this.#owed >= 1) {
          this.#owed--;
          this.#runTick();
        }
      })
      .catch(this.#onError);
  }

  #endTick(start: number): void {
    const ms = performance.now() - start;
    this.stepMs += (ms - this.stepMs) / Math.min(++this.tick, 20);
    this.hasChanged = true;
    if (this.tick % TICKS_PER_MOMENT === 0) {
      this.#remember();
    }
  }

  #remember(): void {
    this.#timeline.add(this.tick, this.#scene.snapshot());
  }
}
