import { JoyTerrainColliderOptions } from '../abi.generated.js';
import { checkNumber } from '../core/check.js';
import { statefulAt } from '../core/stateful.js';
import { TerrainColliders } from '../terrain/colliders.js';
import { TerrainSurface } from '../terrain/surface.js';
import { WorldCharacters } from './world-characters.js';

/** A surface that has colliders in a world. */
export interface AttachedTerrain {
  /** The object that you have. If that is disposed, or the world was loaded, it is a new one. */
  surface: TerrainSurface;
  /** A new object, which stands for the same bodies as any that you have. */
  colliders: TerrainColliders;
}

/** The terrains of a PhysicsWorld, which TerrainColliders put there. */
export class WorldTerrain extends WorldCharacters {
  /** In the order of their first syncs, also after a load or a replay. */
  terrains(): AttachedTerrain[] {
    const terrains: AttachedTerrain[] = [];
    while (this.#readOptions(terrains.length)) {
      terrains.push(this.#terrainOfOptions());
    }
    return terrains;
  }

  /** The one whose colliders were made with this key. */
  findTerrain(key: number): AttachedTerrain | null {
    this.owner.checkLive();
    checkNumber(key, 'key');
    for (let index = 0; this.#readOptions(index); index++) {
      if (this.#keyOfOptions() === key) {
        return this.#terrainOfOptions();
      }
    }
    return null;
  }

  /** Leaves a JoyTerrainColliderOptions at the heap's `result`. False past the last. */
  #readOptions(index: number): boolean {
    const { c, result } = this.heap;
    return c.joy_world_terrain_at(this.pointer, index, result) !== 0;
  }

  #keyOfOptions(): number {
    const { i32, result } = this.heap;
    return i32[(result + JoyTerrainColliderOptions.key) >>> 2] >>> 0;
  }

  #terrainOfOptions(): AttachedTerrain {
    const { heap } = this;
    const terrain = heap.c.joy_world_find_terrain(this.pointer, this.#keyOfOptions());
    const colliders = new TerrainColliders(heap, heap.result, this.owner);
    return { surface: statefulAt(heap, terrain, TerrainSurface), colliders };
  }
}
