// Batches of named boxes, on their way into memory.
import {
  JOY_MAX_MUTATIONS,
  JoyAddedShape,
  JoyMutationBatch,
  type Pointer,
} from '../abi.generated.js';
import { checkBoolean, checkLimit, mustBe } from '../core/check.js';
import {
  type Fields,
  REQUIRED,
  type Writer,
  writeDouble,
  writeFields,
  writeText,
} from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { type Vec3Like, writeVec3 } from '../core/vectors.js';

/** A fixed box with the default surface. */
export interface AddedShape {
  /** Not empty, and at most 120 bytes as UTF-8. */
  id: string;
  center: Vec3Like;
  halfExtents: Vec3Like;
}

export interface MutationBatch {
  /** A whole number that is not below that of the last batch. */
  sequence: number;
  removedShapeIds?: readonly string[];
  addedShapes?: readonly AddedShape[];
  /** A hint that a PhysicsWorld has no need of. */
  invalidatesContacts?: boolean;
  /** Another such hint. */
  rebuildsAccelerationStructure?: boolean;
}

const POINTER_BYTES = 4;

const SHAPE_FIELDS: Fields<AddedShape> = {
  id: [writeText, JoyAddedShape.id, REQUIRED],
  center: [writeVec3, JoyAddedShape.center, REQUIRED],
  halfExtents: [writeVec3, JoyAddedShape.half_extents, REQUIRED],
};

function writeShape(heap: Heap, at: Pointer, value: unknown, path: string): void {
  writeFields(heap, at, value as AddedShape, SHAPE_FIELDS, path, `${path}.`);
}

/** Writes a pointer to the items, and their count after it. */
function listOf(writeItem: Writer, itemBytes: number): Writer {
  return (heap, at, list, path) => {
    if (!Array.isArray(list)) {
      throw mustBe(path, 'an array', list);
    }
    const { length } = list;
    checkLimit(length, JOY_MAX_MUTATIONS, path);
    const first = heap.reserve(length * itemBytes);
    for (let i = 0; i < length; i++) {
      writeItem(heap, first + i * itemBytes, list[i], `${path}[${i}]`);
    }
    heap.i32.set([first, length], at >>> 2);
  };
}

function checkHint(_heap: Heap, _at: Pointer, value: unknown, path: string): void {
  checkBoolean(value, path);
}

const BATCH_FIELDS: Fields<MutationBatch> = {
  sequence: [writeDouble, JoyMutationBatch.sequence, REQUIRED],
  removedShapeIds: [listOf(writeText, POINTER_BYTES), JoyMutationBatch.removed_shape_ids],
  addedShapes: [listOf(writeShape, JoyAddedShape.SIZE), JoyMutationBatch.added_shapes],
  invalidatesContacts: [checkHint, 0],
  rebuildsAccelerationStructure: [checkHint, 0],
};

/** @internal */
export function reserveBatch(heap: Heap, batch: MutationBatch): Pointer {
  const at = heap.reserve(JoyMutationBatch.SIZE);
  heap.u8.fill(0, at, at + JoyMutationBatch.SIZE);
  writeFields(heap, at, batch, BATCH_FIELDS, 'batch');
  return at;
}

/** @internal */
export function createRemovalBatch(
  heap: Heap,
  sequence: number,
  ids: readonly string[],
): Required<MutationBatch> {
  if (!Array.isArray(ids)) {
    throw mustBe('ids', 'an array', ids);
  }
  checkLimit(ids.length, JOY_MAX_MUTATIONS, 'ids');
  const batch = {
    sequence,
    removedShapeIds: [...ids],
    addedShapes: [],
    invalidatesContacts: ids.length > 0,
    rebuildsAccelerationStructure: ids.length > 0,
  };
  const { top } = heap;
  try {
    heap.check(heap.c.joy_check_removal_batch(reserveBatch(heap, batch), heap.error));
    return batch;
  } finally {
    heap.release(top);
  }
}
