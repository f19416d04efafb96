import type { Keys } from 'joysim/frame';
import { element } from '../../shared/dom.js';

const ARROWS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'];
/** How far the knob travels, in CSS pixels. */
const REACH = 36;

/** Calls `hold` while a pointer that went down on the target is held, and with null afterwards. */
function watchHold(target: HTMLElement, hold: (event: PointerEvent | null) => void): void {
  target.onpointerdown = (event) => {
    target.setPointerCapture(event.pointerId);
    hold(event);
  };
  target.onpointermove = (event) => target.hasPointerCapture(event.pointerId) && hold(event);
  target.onlostpointercapture = () => hold(null);
  target.oncontextmenu = (event) => event.preventDefault();
}

/** A stick and a button, worked by the keyboard or on the screen. */
export class Pad {
  /** From -1 to 1: rightward, and forward. */
  x = 0;
  y = 0;
  readonly keysInUse: string[] = [];
  readonly #parent: HTMLElement;
  #stick = [0, 0];
  #isTouched = false;
  #isHeld = false;
  #wasPressed = false;

  constructor(parent: HTMLElement) {
    this.#parent = parent;
  }

  /** Puts the stick on the screen, and the button if it is given a label. */
  show(label?: string): void {
    const knob = element('div');
    const stick = element('div', { className: 'stick' }, knob);
    watchHold(stick, (event) => {
      const { left, top, width, height } = stick.getBoundingClientRect();
      const x = event ? event.clientX - left - width / 2 : 0;
      const y = event ? event.clientY - top - height / 2 : 0;
      const length = Math.max(Math.hypot(x, y), REACH);
      this.#stick = [x / length, -y / length];
      knob.style.translate = `${(REACH * x) / length}px ${(REACH * y) / length}px`;
    });
    this.#parent.append(stick);
    this.keysInUse.push(...ARROWS);
    if (label) {
      const button = element('div', { className: 'pad-button' }, label);
      watchHold(button, (event) => {
        this.#isTouched = event !== null;
        this.#wasPressed ||= event?.type === 'pointerdown';
      });
      this.#parent.append(button);
      this.keysInUse.push('Space');
    }
  }

  read(keys: Keys): void {
    const [x, y] = this.#stick;
    this.x = keys.axis('KeyA', 'KeyD') || keys.axis('ArrowLeft', 'ArrowRight') || x;
    this.y = keys.axis('KeyS', 'KeyW') || keys.axis('ArrowDown', 'ArrowUp') || y;
    this.#isHeld = keys.isDown('Space') || this.#isTouched;
    this.#wasPressed ||= keys.wasPressed('Space');
  }

  /** Whether the button is down, or has been since the last call. */
  takeButton(): boolean {
    const isDown = this.#isHeld || this.#wasPressed;
    this.#wasPressed = false;
    return isDown;
  }
}
