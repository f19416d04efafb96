import { JoyCharacterInput, JoyCharacterOptions, type Pointer } from '../abi.generated.js';
import { checkNumber, checkOptions } from '../core/check.js';
import { type Fields, writeBoolean, writeCount, writeFloat, writeMask } from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { type Vec3Like, writeEuler, writeQuat, writeVec3 } from '../core/vectors.js';
import type { Presence, Surface } from './body-options.js';
import { writeKey } from './handles.js';
import { type Placement, writePlacedFields } from './placement.js';

/** An upright capsule. `position` is its centre, and only its turn about Y is kept. */
export interface CharacterOptions extends Placement, Presence, Pick<Surface, 'category' | 'mask'> {
  /** Default 0.3. */
  radius?: number;
  /** Half of the straight part. Default 0.6. */
  halfHeight?: number;
  /** The highest ledge that it walks onto. Default 0.3. */
  stepHeight?: number;
  /** The steepest ground that it stands on, from 0 to 1.5 radians. Default π/4. */
  maxSlope?: number;
  /** kg: how hard it pushes and how much it weighs. Default 80. */
  mass?: number;
}

/** In m/s. What is left out stays as it is. */
export interface CharacterInput {
  /** Over the ground; y is ignored. It holds until it is given again. */
  velocity?: Vec3Like;
  /** An upward speed, used once in the next fixed step if the character is grounded then. */
  jump?: number;
  /** Used once in the next fixed step, whatever the footing. */
  verticalVelocity?: number;
}

const FIELDS: Fields<CharacterOptions> = {
  radius: [writeFloat, JoyCharacterOptions.radius],
  halfHeight: [writeFloat, JoyCharacterOptions.half_height],
  stepHeight: [writeFloat, JoyCharacterOptions.step_height],
  maxSlope: [writeFloat, JoyCharacterOptions.max_slope],
  mass: [writeFloat, JoyCharacterOptions.mass],
  position: [writeVec3, JoyCharacterOptions.position],
  rotation: [writeEuler, JoyCharacterOptions.rotation],
  quaternion: [writeQuat, JoyCharacterOptions.quaternion],
  category: [writeMask, JoyCharacterOptions.category],
  mask: [writeMask, JoyCharacterOptions.mask],
  key: [writeKey, JoyCharacterOptions.key],
  group: [writeCount, JoyCharacterOptions.group],
  contacts: [writeBoolean, JoyCharacterOptions.contacts],
  enabled: [writeBoolean, JoyCharacterOptions.enabled],
};

const INPUT_NAMES = { velocity: true, jump: true, verticalVelocity: true };

/** @internal Reserves a JoyCharacterOptions: the defaults, with these options over them. */
export function reserveCharacterOptions(heap: Heap, options: CharacterOptions): Pointer {
  const at = heap.reserve(JoyCharacterOptions.SIZE);
  heap.c.joy_character_defaults(at);
  writePlacedFields(heap, at, options, FIELDS, 'options');
  return at;
}

/** @internal With no table, through which each number would be boxed: this runs every frame. */
export function reserveCharacterInput(heap: Heap, input: CharacterInput): Pointer {
  checkOptions(input, INPUT_NAMES, 'input');
  const { velocity, jump, verticalVelocity } = input;
  const at = heap.reserve(JoyCharacterInput.SIZE);
  heap.u8.fill(0, at, at + JoyCharacterInput.SIZE);
  if (velocity !== undefined) {
    writeVec3(heap, at + JoyCharacterInput.velocity, velocity, 'velocity');
    heap.u8[at + JoyCharacterInput.has_velocity] = 1;
  }
  if (jump !== undefined) {
    heap.f32[(at + JoyCharacterInput.jump) >>> 2] = checkNumber(jump, 'jump');
  }
  if (verticalVelocity !== undefined) {
    heap.f32[(at + JoyCharacterInput.vertical_velocity) >>> 2] = checkNumber(
      verticalVelocity,
      'verticalVelocity',
    );
    heap.u8[at + JoyCharacterInput.has_vertical_velocity] = 1;
  }
  return at;
}
