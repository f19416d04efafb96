import { JoyContacts, JoyEvent, JoyEventType, type Pointer } from '../abi.generated.js';
import { checkCount, checkObject } from '../core/check.js';
import type { Heap } from '../core/heap.js';
import { refillVec3, type Vec3 } from '../core/vectors.js';
import { type Body, checkBody, type Joint, keyOrNull, readHandles } from './handles.js';
import { WorldQueries } from './world-queries.js';

interface Pair {
  /** Fixed steps done before the one that it happened in. */
  tick: number;
  /** In a sensor's events, this is the sensor. */
  a: Body;
  b: Body;
  keyA: number | null;
  keyB: number | null;
}

/** Two bodies have met, of which at least one has `contacts`. */
export interface ContactEvent extends Pair {
  type: 'contactStart';
  point: Vec3;
  /** From a toward b. */
  normal: Vec3;
  /** m/s, at which they met. */
  speed: number;
  /** N·s, along the normal. */
  impulse: number;
}

/** A removal, disabling or filter ends a contact too, in the next fixed step. Sleep does not. */
export interface PairEvent extends Pair {
  type: 'contactEnd' | 'sensorEnter' | 'sensorExit';
}

export interface JointEvent {
  type: 'jointOverload' | 'jointBreak';
  /** Fixed steps done before the one that it happened in. */
  tick: number;
  joint: Joint;
  key: number | null;
  /** N. */
  force: number;
}

/** Handles and keys are given even when the body or joint is gone. */
export type PhysicsEvent = ContactEvent | PairEvent | JointEvent;

/** Each list names a body once. One that came and went within the call is in the last two. */
export interface Contacts {
  touching: readonly Body[];
  started: readonly Body[];
  ended: readonly Body[];
}

type EventFields = Pick<PhysicsEvent, 'type'> &
  Omit<ContactEvent, 'type'> &
  Omit<JointEvent, 'type'>;

const TYPES: Record<JoyEventType, PhysicsEvent['type']> = {
  [JoyEventType.JOY_EVENT_CONTACT_START]: 'contactStart',
  [JoyEventType.JOY_EVENT_CONTACT_END]: 'contactEnd',
  [JoyEventType.JOY_EVENT_SENSOR_ENTER]: 'sensorEnter',
  [JoyEventType.JOY_EVENT_SENSOR_EXIT]: 'sensorExit',
  [JoyEventType.JOY_EVENT_JOINT_OVERLOAD]: 'jointOverload',
  [JoyEventType.JOY_EVENT_JOINT_BREAK]: 'jointBreak',
};
const NO_EVENTS: readonly PhysicsEvent[] = Object.freeze([]);

/** Sets every field whatever the type, so that `out` keeps one layout and no number is boxed. */
function fillEvent(heap: Heap, at: Pointer, out: Partial<EventFields>): EventFields {
  out.type = TYPES[heap.i32[(at + JoyEvent.type) >>> 2] as JoyEventType];
  out.tick = heap.f64[(at + JoyEvent.tick) >>> 3];
  out.a = heap.f64[(at + JoyEvent.a) >>> 3] as Body;
  out.b = heap.f64[(at + JoyEvent.b) >>> 3] as Body;
  out.keyA = keyOrNull(heap.f64[(at + JoyEvent.key_a) >>> 3]);
  out.keyB = keyOrNull(heap.f64[(at + JoyEvent.key_b) >>> 3]);
  out.point = refillVec3(heap, at + JoyEvent.point, out.point);
  out.normal = refillVec3(heap, at + JoyEvent.normal, out.normal);
  out.speed = heap.f32[(at + JoyEvent.speed) >>> 2];
  out.impulse = heap.f32[(at + JoyEvent.impulse) >>> 2];
  out.joint = heap.f64[(at + JoyEvent.joint) >>> 3] as Joint;
  out.key = keyOrNull(heap.f64[(at + JoyEvent.key) >>> 3]);
  out.force = heap.f32[(at + JoyEvent.force) >>> 2];
  return out as EventFields;
}

/** With just the fields that its type has. */
function decodeEvent(heap: Heap, at: Pointer): PhysicsEvent {
  const { type, tick, a, b, keyA, keyB, point, normal, speed, impulse, joint, key, force } =
    fillEvent(heap, at, {});
  switch (type) {
    case 'contactStart':
      return { type, tick, a, b, keyA, keyB, point, normal, speed, impulse };
    case 'jointOverload':
    case 'jointBreak':
      return { type, tick, joint, key, force };
    default:
      return { type, tick, a, b, keyA, keyB };
  }
}

function decodeEvents(heap: Heap, world: Pointer): readonly PhysicsEvent[] {
  if (heap.c.joy_world_event_count(world) === 0) {
    return NO_EVENTS;
  }
  const events: PhysicsEvent[] = [];
  while (heap.c.joy_world_event(world, events.length, heap.result)) {
    events.push(decodeEvent(heap, heap.result));
  }
  return Object.freeze(events);
}

/**
 * What happened in a PhysicsWorld during the whole of the last step() or tick() call, in an order
 * that is the same on every machine. An afterTick hook sees just its own step, and a beforeTick
 * hook sees none. Changing the world while reading loses nothing: what a change causes comes with
 * the next step.
 */
export class WorldEvents extends WorldQueries {
  #events = NO_EVENTS;
  #revision: number | undefined;

  /** Decoded at the first read. It is then the same frozen array for as long as it is current. */
  get events(): readonly PhysicsEvent[] {
    const { heap, pointer } = this;
    const revision = heap.c.joy_wasm_event_revision(pointer);
    if (revision !== this.#revision) {
      this.#events = decodeEvents(heap, pointer);
      this.#revision = revision;
    }
    return this.#events;
  }

  /** The length of `events`, without decoding them. */
  get eventCount(): number {
    return this.heap.c.joy_world_event_count(this.pointer);
  }

  /**
   * Fills `out` with `events[index]` and returns it; null from `eventCount` on. Start with {} and
   * keep it, and this allocates nothing, though an engine boxes a key above 2^30. Fields that the
   * type lacks are 0 or null.
   */
  readEvent(index: number, out: Partial<PhysicsEvent>): PhysicsEvent | null {
    const { heap } = this;
    const { top } = heap;
    checkCount(index, 'index');
    checkObject(out, 'out');
    try {
      const at = heap.reserve(JoyEvent.SIZE);
      const exists = heap.c.joy_world_event(this.pointer, index, at);
      return exists ? (fillEvent(heap, at, out) as PhysicsEvent) : null;
    } finally {
      heap.release(top);
    }
  }

  /**
   * What a body with `contacts` touches, and what its sensors overlap. Empty for any other body.
   */
  contactsOf(body: Body): Contacts {
    const { heap } = this;
    const { result } = heap;
    this.check(heap.c.joy_world_contacts_of(this.pointer, checkBody(body), result));
    const list = (bodies: number, count: number) =>
      readHandles<Body>(heap, heap.pointerAt(result + bodies), heap.i32[(result + count) >>> 2]);
    return {
      touching: list(JoyContacts.touching, JoyContacts.touching_count),
      started: list(JoyContacts.started, JoyContacts.started_count),
      ended: list(JoyContacts.ended, JoyContacts.ended_count),
    };
  }
}
