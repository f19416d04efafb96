// Reading the bodies out of a log's entries.
import {
  JOY_BODY_STATE_ASLEEP,
  JOY_BODY_STATE_REMOVED,
  JoyBodyState,
  JoyPose,
} from '../abi.generated.js';
import type { Quat, Vec3 } from '../core/vectors.js';

export interface BodyState {
  /** The body's for life; a later body may get it. */
  slot: number;
  key: number | null;
  position: Vec3;
  quaternion: Quat;
  velocity: Vec3;
  angularVelocity: Vec3;
  asleep: boolean;
}

export interface BodyChanges {
  /** The bodies that are new or have changed, each once and as it is now. */
  readonly moved: BodyState[];
  /** Those that have gone, as they last were. Apply these first, since a slot may be in both lists. */
  readonly removed: BodyState[];
}

const FRAME_HEADER_BYTES = 16;
const SECTION_HEADER_BYTES = 8;
/** 'BODS' */
const BODIES_TAG = 0x53444f42;

function readState(view: DataView, at: number): BodyState {
  const float = (offset: number): number => view.getFloat32(at + offset, true);
  const vector = (offset: number): Vec3 => [float(offset), float(offset + 4), float(offset + 8)];
  const key = view.getFloat64(at + JoyBodyState.key, true);
  const turn = JoyBodyState.pose + JoyPose.quaternion;
  return {
    slot: view.getUint32(at + JoyBodyState.slot, true),
    key: key < 0 ? null : key,
    position: vector(JoyBodyState.pose + JoyPose.position),
    quaternion: [float(turn), float(turn + 4), float(turn + 8), float(turn + 12)],
    velocity: vector(JoyBodyState.velocity),
    angularVelocity: vector(JoyBodyState.angular_velocity),
    asleep: (view.getUint32(at + JoyBodyState.flags, true) & JOY_BODY_STATE_ASLEEP) !== 0,
  };
}

function forEachRecord(entry: Uint8Array, visit: (view: DataView, at: number) => void): void {
  const view = new DataView(entry.buffer, entry.byteOffset, entry.byteLength);
  for (let next = FRAME_HEADER_BYTES; next < entry.length; ) {
    const start = next + SECTION_HEADER_BYTES;
    const holdsBodies = view.getUint32(next, true) === BODIES_TAG;
    next = start + view.getUint32(next + 4, true);
    for (let at = start; holdsBodies && at + JoyBodyState.SIZE <= next; at += JoyBodyState.SIZE) {
      visit(view, at);
    }
  }
}

/** @internal What whole entries add up to. Only each body's last record is decoded. */
export function changesIn(entries: readonly Uint8Array[]): BodyChanges {
  const views: (DataView | undefined)[] = [];
  const places: number[] = [];
  const slots: number[] = [];
  const removed: BodyState[] = [];
  for (const entry of entries) {
    forEachRecord(entry, (view, at) => {
      const slot = view.getUint32(at + JoyBodyState.slot, true);
      const isRemoved = view.getUint32(at + JoyBodyState.flags, true) & JOY_BODY_STATE_REMOVED;
      if (isRemoved) {
        removed.push(readState(view, at));
      }
      if (places[slot] === undefined) {
        slots.push(slot);
      }
      views[slot] = isRemoved ? undefined : view;
      places[slot] = at;
    });
  }
  const moved: BodyState[] = [];
  for (const slot of slots) {
    const view = views[slot];
    if (view) {
      moved.push(readState(view, places[slot]));
    }
  }
  return { moved, removed };
}
