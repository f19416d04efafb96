import { JoyTileKey, type Pointer } from '../abi.generated.js';
import { checkCount, checkInteger, checkObject } from '../core/check.js';
import type { Heap } from '../core/heap.js';

/** Level 0 has every sample of the source. Higher levels are coarser, and lower ones made up. */
export interface TileKey {
  level: number;
  x: number;
  z: number;
}

/**
 * @internal Other members of the key are ignored. A question passes checkInteger as `checkIndex`,
 * so that the tile before the first is just one that the surface lacks.
 */
export function reserveTileKey(heap: Heap, key: TileKey, checkIndex = checkCount): Pointer {
  checkObject(key, 'key');
  const level = checkInteger(key.level, 'key.level');
  const x = checkIndex(key.x, 'key.x');
  const z = checkIndex(key.z, 'key.z');
  const at = heap.reserve(JoyTileKey.SIZE);
  heap.i32[(at + JoyTileKey.level) >>> 2] = level;
  heap.i32[(at + JoyTileKey.x) >>> 2] = x;
  heap.i32[(at + JoyTileKey.z) >>> 2] = z;
  return at;
}

/** @internal */
export function fillTileKey({ i32 }: Heap, at: Pointer, out: Partial<TileKey>): TileKey {
  out.level = i32[(at + JoyTileKey.level) >>> 2];
  out.x = i32[(at + JoyTileKey.x) >>> 2];
  out.z = i32[(at + JoyTileKey.z) >>> 2];
  return out as TileKey;
}
