import { JoyEntityText, JoyIntent, JoyTransform, type Pointer } from '../../abi.generated.js';
import { describe } from '../../core/check.js';
import { JoysimError } from '../../core/error.js';
import { decode } from '../../core/heap.js';
import { type Body, bodyOrNull } from '../../physics/handles.js';
import { bytesOfValue, reserveName } from '../json.js';
import type { EntityTransform, JsonObject } from '../level.js';
import { editable } from './editable.js';
import type { Host } from './host.js';
import { ControlIntent, type Intent, writeIntent } from './intent.js';
import { reserveKey } from './text.js';
import { fillTransform, type TransformChanges, writeTransform } from './transform.js';

/** @internal */
export function noSuchEntity(id: string): JoysimError {
  return new JoysimError('unknown-handle', `there is no live entity ${describe(id)}`, 'id');
}

/**
 * One spawn of an entity. Its state is in the world, and this object reads and writes it there.
 *
 * `tags`, `transform` and `components` give a copy as of the read, whose edits at any depth also
 * change the entity. Once the entity is gone those three, `name`, `type` and any change throw
 * 'unknown-handle', unless a restore brings it back.
 */
export class Entity {
  declare readonly id: string;
  readonly #host: Host;
  readonly #handle: number;
  #intent: ControlIntent | undefined;

  /** @internal */
  constructor(host: Host, handle: number, id: string) {
    Object.defineProperty(this, 'id', { value: id, enumerable: true });
    this.#host = host;
    this.#handle = handle;
  }

  /** @internal */
  get handle(): number {
    return this.#handle;
  }

  /** False from the start of its removal, and once its world is disposed. */
  get alive(): boolean {
    const host = this.#host;
    return !host.disposed && !!host.heap.c.joy_entity_world_contains(host.pointer, this.#handle);
  }

  get name(): string {
    return this.#text(JoyEntityText.JOY_ENTITY_NAME);
  }

  set name(name: string) {
    this.#setText(JoyEntityText.JOY_ENTITY_NAME, name, 'name');
  }

  /** Changing it leaves the behaviour as it is. */
  get type(): string {
    return this.#text(JoyEntityText.JOY_ENTITY_TYPE);
  }

  set type(type: string) {
    this.#setText(JoyEntityText.JOY_ENTITY_TYPE, type, 'type');
  }

  /** A copy that passes edits on to the entity. It does not follow later changes. */
  get tags(): string[] {
    return this.#json(JoyEntityText.JOY_ENTITY_TAGS, 'tags');
  }

  set tags(tags: readonly string[]) {
    this.#setJson(JoyEntityText.JOY_ENTITY_TAGS, tags, 'tags');
  }

  /** The authored records. Edits in onSpawn or onAttach count for the body that is then made. */
  get components(): Record<string, JsonObject> {
    return this.#json(JoyEntityText.JOY_ENTITY_COMPONENTS, 'components');
  }

  set components(components: Record<string, JsonObject>) {
    this.#setJson(JoyEntityText.JOY_ENTITY_COMPONENTS, components, 'components');
  }

  /** Assigning changes the parts that are given, and allocates nothing. It moves no body. */
  get transform(): EntityTransform {
    return editable(
      () => this.readTransform(),
      (transform) => {
        this.transform = transform;
      },
    );
  }

  set transform(changes: TransformChanges) {
    const host = this.#host;
    const { heap } = host;
    const { top } = heap;
    try {
      const at = this.#reserveTransform();
      writeTransform(heap, at, changes);
      host.check(heap.c.joy_entity_set_transform(host.pointer, this.#handle, at));
    } finally {
      heap.release(top);
    }
  }

  /** A plain copy of `transform`. Given an earlier one, it fills that and allocates nothing. */
  readTransform(out: Partial<EntityTransform> = {}): EntityTransform {
    const { heap } = this.#host;
    const { top } = heap;
    try {
      return fillTransform(heap, this.#reserveTransform(), out);
    } finally {
      heap.release(top);
    }
  }

  /** It lasts until it is replaced or reset. Assigning replaces it without a reset. */
  get controlIntent(): ControlIntent {
    this.#intent ??= new ControlIntent(this.#host, this.#handle);
    return this.#intent;
  }

  set controlIntent(intent: Intent) {
    const host = this.#host;
    const { heap } = host;
    const { top } = heap;
    try {
      const at = writeIntent(heap, heap.reserve(JoyIntent.SIZE), intent);
      host.check(heap.c.joy_entity_set_intent(host.pointer, this.#handle, at));
    } finally {
      heap.release(top);
    }
  }

  /** The id of its controller. */
  get possessedBy(): number | null {
    return this.#host.heap.c.joy_entity_possessed_by(this.#host.pointer, this.#handle) || null;
  }

  /** Its live body or chassis. */
  get body(): Body | null {
    return bodyOrNull(this.#host.heap.c.joy_entity_body(this.#host.pointer, this.#handle));
  }

  /** What its type's factory returned; null for a plain type and for intentDriver. */
  get behaviour(): object | null {
    const host = this.#host;
    return host.objectAt(host.heap.c.joy_entity_behaviour(host.pointer, this.#handle));
  }

  /** The attached component of this type. An authored record alone is not one. */
  component<Type extends object = object>(type: string): Type | null {
    const host = this.#host;
    const { heap, pointer } = host;
    const { top } = heap;
    try {
      const at = reserveKey(heap, type, 'type');
      const instance = at && heap.c.joy_entity_component(pointer, this.#handle, at);
      return host.objectAt(instance) as Type | null;
    } finally {
      heap.release(top);
    }
  }

  /** Of its attached components, in order of attachment. */
  get componentTypes(): string[] {
    const { heap, pointer } = this.#host;
    const types: string[] = [];
    for (;;) {
      const type = heap.c.joy_entity_component_type(pointer, this.#handle, types.length);
      if (type === 0) {
        return types;
      }
      types.push(heap.textAt(type));
    }
  }

  /**
   * Passes its intent to its body. A vehicle takes `throttle`, `steer` and `brake`. A character
   * takes `moveX` and `moveZ`, its velocity, and `jump`, an upward speed whenever it is grounded,
   * all in m/s. Any other entity is left alone.
   */
  drive(): void {
    const host = this.#host;
    host.check(host.heap.c.joy_entity_drive(host.pointer, this.#handle));
  }

  #reserveTransform(): Pointer {
    const { heap, pointer } = this.#host;
    const at = heap.reserve(JoyTransform.SIZE);
    if (!heap.c.joy_entity_transform(pointer, this.#handle, at)) {
      throw noSuchEntity(this.id);
    }
    return at;
  }

  #text(which: JoyEntityText): string {
    const { heap, pointer } = this.#host;
    const text = heap.c.joy_entity_text(pointer, this.#handle, which);
    if (text === 0) {
      throw noSuchEntity(this.id);
    }
    return heap.textAt(text);
  }

  #setText(which: JoyEntityText, text: string, path: string): void {
    const host = this.#host;
    const { heap } = host;
    host.call(() =>
      heap.c.joy_entity_set_text(host.pointer, this.#handle, which, reserveName(heap, text, path)),
    );
  }

  #json<Value extends object>(which: JoyEntityText, path: string): Value {
    return editable(
      () => JSON.parse(this.#text(which)) as Value,
      (value) => this.#setJson(which, value, path),
    );
  }

  #setJson(which: JoyEntityText, value: unknown, path: string): void {
    this.#setText(which, decode(bytesOfValue(value, path)), path);
  }
}
