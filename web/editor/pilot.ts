import type { EntityDefinition, LevelData, LevelRuntime } from 'joysim';
import type { Keys } from 'joysim/frame';
import type { LevelScene } from 'joysim/three';
import { Vector3 } from 'three';
import { element } from '../shared/dom.js';
import type { Stage } from '../shared/stage.js';
import { patch } from './widgets.js';

const CONTROLS = {
  left: { sign: '◀', keys: ['KeyA', 'ArrowLeft'] },
  right: { sign: '▶', keys: ['KeyD', 'ArrowRight'] },
  action: { sign: '●', keys: ['Space'] },
  back: { sign: '▼', keys: ['KeyS', 'ArrowDown'] },
  forward: { sign: '▲', keys: ['KeyW', 'ArrowUp'] },
};
type ControlName = keyof typeof CONTROLS;

export const PILOT_KEYS = Object.values(CONTROLS).flatMap(({ keys }) => keys);

const WALK_SPEED = 4.5;
const JUMP_SPEED = 5;
const CHASE_DISTANCE = 9;
const CHASE_HEIGHT = 3.6;
/** The share of the way that the camera makes up in a second is 1 - e^-rate. */
const CHASE_RATE = 4;

/** Plays the vehicle or character tagged 'player', or else the first, by keys or on-screen buttons. */
export class Pilot {
  readonly element = element('div', { className: 'pilot' });
  readonly #runtime: LevelRuntime;
  readonly #stage: Stage;
  readonly #hero: EntityDefinition | undefined;
  readonly #touched = new Set<string>();
  readonly #speed = element('output', { ariaLabel: 'Speed' });
  readonly #vector = new Vector3();

  constructor(runtime: LevelRuntime, level: LevelData, stage: Stage) {
    this.#runtime = runtime;
    this.#stage = stage;
    const able = level.entities.filter(
      ({ components }) => components.vehicle ?? components.character,
    );
    this.#hero = able.find(({ tags }) => tags.includes('player')) ?? able[0];
    if (this.#hero) {
      const hint = `WASD or arrows · Space to ${this.#hero.components.vehicle ? 'brake' : 'jump'}`;
      const buttons = Object.entries(CONTROLS).map(([name, { sign }]) => this.#button(name, sign));
      this.element.append(element('p', {}, this.#speed, element('span', {}, hint)), ...buttons);
    }
  }

  steer(keys: Keys): void {
    const entity = this.#hero && this.#runtime.entity(this.#hero.id);
    if (!entity) {
      return;
    }
    const held = (name: ControlName) =>
      Number(this.#touched.has(name) || CONTROLS[name].keys.some((code) => keys.isDown(code)));
    const [ahead, left, action] = [
      held('forward') - held('back'),
      held('left') - held('right'),
      held('action'),
    ];
    const { x, z } = this.#stage.camera
      .getWorldDirection(this.#vector)
      .setY(0)
      .setLength(WALK_SPEED);
    entity.controlIntent = this.#hero?.components.vehicle
      ? { throttle: ahead, steer: left, brake: action }
      : { moveX: ahead * x + left * z, moveZ: ahead * z - left * x, jump: action * JUMP_SPEED };
    entity.drive();
  }

  /** Keeps the camera behind a vehicle, and beside a character. */
  chase(scene: LevelScene, seconds: number): void {
    const object = this.#hero && scene.objectOf(this.#hero.id);
    const body = this.#hero && this.#runtime.body(this.#hero.id);
    if (!object || !body) {
      return;
    }
    const { camera, controls } = this.#stage;
    const { physics } = this.#runtime;
    const ahead = (physics.isVehicle(body) ? object : camera).getWorldDirection(this.#vector);
    const behind = ahead.setY(0).setLength(-CHASE_DISTANCE).setY(CHASE_HEIGHT).add(object.position);
    const share = 1 - Math.exp(-CHASE_RATE * seconds);
    camera.position.lerp(behind, share);
    controls.target.lerp(
      this.#vector.copy(object.position).setY(object.position.y + 1),
      Math.min(1, 2 * share),
    );
    controls.update();
    const speed = physics.bodyVelocity(body, this.#vector)?.setY(0).length() ?? 0;
    patch(this.#speed, { textContent: `${Math.round(3.6 * speed)} km/h` });
  }

  #button(name: string, sign: string): HTMLElement {
    const button = element('button', { className: name, ariaLabel: name }, sign);
    button.onpointerdown = () => this.#touched.add(name);
    button.onpointerup = button.onpointerleave = () => this.#touched.delete(name);
    button.oncontextmenu = (event) => event.preventDefault();
    return button;
  }
}
