/** Keys go by `KeyboardEvent.code`, such as 'KeyW' or 'Space', which is a place on the keyboard. */
export interface Keys {
  /** A tap that falls between two frames is down for one frame. */
  isDown(code: string): boolean;
  /** Whether it went down since the last frame. Auto-repeat does not count. */
  wasPressed(code: string): boolean;
  /** -1, 0 or 1. */
  axis(negative: string, positive: string): number;
}

/** @internal */
export class KeyState implements Keys {
  readonly #held = new Set<string>();
  readonly #pressed = new Set<string>();

  isDown(code: string): boolean {
    return this.#held.has(code) || this.#pressed.has(code);
  }

  wasPressed(code: string): boolean {
    return this.#pressed.has(code);
  }

  axis(negative: string, positive: string): number {
    return Number(this.isDown(positive)) - Number(this.isDown(negative));
  }

  press(code: string, isRepeat = false): void {
    if (!isRepeat && !this.#held.has(code)) {
      this.#pressed.add(code);
    }
    this.#held.add(code);
  }

  release(code: string): void {
    this.#held.delete(code);
  }

  releaseAll(): void {
    this.#held.clear();
    this.#pressed.clear();
  }

  endFrame(): void {
    if (this.#pressed.size > 0) {
      this.#pressed.clear();
    }
  }
}
