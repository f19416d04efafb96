import { checkNumber, invalid, mustBe } from '../../core/check.js';
import type { Entity } from './entity.js';
import type { Host } from './host.js';
import type { Intent } from './intent.js';

/** Reads a gamepad, the network or an AI's plan, and says what the entity is to do. */
export type IntentSampler = (deltaSeconds: number, entity: Entity) => Intent;

/** A player's or an AI's hold on at most one entity. Worlds never update it: the game does. */
export class Controller {
  /** Counts from 1. It is state, so it survives a save, and a restore may issue it again. */
  declare readonly id: number;
  readonly #host: Host;
  readonly #sampler: IntentSampler | undefined;

  /** @internal */
  constructor(host: Host, id: number, sampler?: IntentSampler) {
    Object.defineProperty(this, 'id', { value: id, enumerable: true });
    this.#host = host;
    this.#sampler = sampler;
  }

  /** The entity that it controls. */
  get possessed(): Entity | null {
    const host = this.#host;
    const handle = host.heap.c.joy_entity_world_possessed(host.pointer, this.id);
    return handle === 0 ? null : host.entity(handle);
  }

  /**
   * A negative or non-finite time resets the possessed entity, and throws. Otherwise an
   * IntentController resets it, calls its sampler, and passes the result to receiveControl.
   */
  update(deltaSeconds: number): void {
    const host = this.#host;
    const { heap, pointer, sampler: outer } = host;
    const { c } = heap;
    const sample = this.#sampler ? c.joy_wasm_sampler() : 0;
    checkNumber(deltaSeconds, 'deltaSeconds');
    const top = host.enter();
    try {
      host.sampler = this.#sampler;
      host.check(c.joy_entity_world_update_controller(pointer, this.id, deltaSeconds, sample, 0));
    } finally {
      host.sampler = outer;
      host.leave(top);
    }
  }

  /** @internal */
  static idOf(value: unknown, host: Host): number {
    if (typeof value !== 'object' || value === null || !(#host in value)) {
      throw mustBe('controller', 'a controller', value);
    }
    if (value.#host !== host) {
      throw Object.assign(invalid('controller', 'belongs to another world'), {
        code: 'unknown-handle',
      });
    }
    return value.id;
  }
}

/** A Controller that has a sampler. */
export type IntentController = Controller;
