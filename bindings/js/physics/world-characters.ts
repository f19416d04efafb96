import { JoyCharacterState } from '../abi.generated.js';
import { checkObject } from '../core/check.js';
import { refillVec3, type Vec3 } from '../core/vectors.js';
import {
  type CharacterInput,
  type CharacterOptions,
  reserveCharacterInput,
  reserveCharacterOptions,
} from './character-options.js';
import { type Body, bodyOrNull, checkBody } from './handles.js';
import { WorldVehicles } from './world-vehicles.js';

/** A character as the last fixed step left it. */
export interface CharacterState {
  grounded: boolean;
  /** Null unless it is grounded, or if that body has gone since. */
  ground: Body | null;
  /** Straight up unless it is grounded. */
  groundNormal: Vec3;
}

/** The characters of a PhysicsWorld, which walk, climb steps, slide along walls, jump and ride. */
export class WorldCharacters extends WorldVehicles {
  /**
   * A kinematic body that steers itself. The calls on bodies apply to it, but it must stay a
   * capsule.
   */
  createCharacter(options: CharacterOptions = {}): Body {
    const { heap } = this;
    const { top } = heap;
    try {
      const at = reserveCharacterOptions(heap, options);
      this.check(heap.c.joy_world_create_character(this.pointer, at, heap.result));
      return heap.f64[heap.result >>> 3] as Body;
    } finally {
      heap.release(top);
    }
  }

  /** Changes what is given, from the next fixed step on. */
  setCharacterInput(character: Body, input: CharacterInput): void {
    const { heap } = this;
    const { top } = heap;
    checkBody(character, 'character');
    try {
      const at = reserveCharacterInput(heap, input);
      this.check(heap.c.joy_world_set_character_input(this.pointer, character, at));
    } finally {
      heap.release(top);
    }
  }

  /**
   * Null for a body that is no character. Given `out`, which may start as {}, this fills it and its
   * vector, and allocates nothing while the ground stays the same.
   */
  characterState(character: Body, out: Partial<CharacterState> = {}): CharacterState | null {
    const { heap } = this;
    const { top } = heap;
    checkBody(character, 'character');
    checkObject(out, 'out');
    try {
      const at = heap.reserve(JoyCharacterState.SIZE);
      if (!heap.c.joy_world_character_state(this.pointer, character, at)) {
        return null;
      }
      out.grounded = heap.u8[at + JoyCharacterState.grounded] !== 0;
      // Each handle that is stored in a field which may be null is boxed anew.
      const ground = heap.f64[(at + JoyCharacterState.ground) >>> 3];
      if (typeof out.ground !== 'number' || out.ground !== ground) {
        out.ground = bodyOrNull(ground);
      }
      out.groundNormal = refillVec3(heap, at + JoyCharacterState.ground_normal, out.groundNormal);
      return out as CharacterState;
    } finally {
      heap.release(top);
    }
  }
}
