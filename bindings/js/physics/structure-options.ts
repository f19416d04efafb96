import { JOY_NO_KEY, JoyAttachStructureOptions, type Pointer } from '../abi.generated.js';
import {
  type Fields,
  readerAt,
  writeBoolean,
  writeCount,
  writeFloat,
  writeMask,
} from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { readQuat, type Vec3Like, writeEuler, writeQuat, writeVec3 } from '../core/vectors.js';
import type { Presence, Surface } from './body-options.js';
import { writeKey } from './handles.js';
import { type Placement, writePlacedFields } from './placement.js';

/** The surface, filter and `contacts` are for standing chunks and debris alike. */
export interface AttachStructureOptions
  extends Omit<Placement, 'position'>,
    Omit<Surface, 'sensor'>,
    Pick<Presence, 'group' | 'contacts'> {
  /** Where the structure's origin is put, after it has been turned about it. */
  offset?: Vec3Like;
  /** Of debris, kg/m³. Default 1000. */
  density?: number;
  /** The oldest pieces make way for new ones. From 0 to 65,536; default 256. */
  maxDebris?: number;
  /** Seconds. Default 10; Infinity keeps it. */
  debrisLifetime?: number;
  /**
   * What a hit gives the debris of its commit, in N·s for each m² that faces it. Beyond the hit's
   * radius it falls with the square of the distance. Default 3000.
   */
  blastImpulse?: number;
  /** The N·s of an impact that a chunk takes unharmed. Default 0. */
  impactThreshold?: number;
  /**
   * Hit points for each N·s above the threshold. Default 0. The step commits this damage, and
   * leaves what you have queued in the queue. Above 0, standing chunks report their contacts.
   */
  impactDamage?: number;
  /** For findStructure: a whole number from 0 to 2^53 - 1, unique among the world's structures. */
  key?: number;
}

const FIELDS: Fields<AttachStructureOptions> = {
  offset: [writeVec3, JoyAttachStructureOptions.offset],
  rotation: [writeEuler, JoyAttachStructureOptions.rotation],
  quaternion: [writeQuat, JoyAttachStructureOptions.quaternion],
  friction: [writeFloat, JoyAttachStructureOptions.friction],
  restitution: [writeFloat, JoyAttachStructureOptions.restitution],
  category: [writeMask, JoyAttachStructureOptions.category],
  mask: [writeMask, JoyAttachStructureOptions.mask],
  group: [writeCount, JoyAttachStructureOptions.group],
  contacts: [writeBoolean, JoyAttachStructureOptions.contacts],
  density: [writeFloat, JoyAttachStructureOptions.density],
  maxDebris: [writeCount, JoyAttachStructureOptions.max_debris],
  debrisLifetime: [writeFloat, JoyAttachStructureOptions.debris_lifetime],
  blastImpulse: [writeFloat, JoyAttachStructureOptions.blast_impulse],
  impactThreshold: [writeFloat, JoyAttachStructureOptions.impact_threshold],
  impactDamage: [writeFloat, JoyAttachStructureOptions.impact_damage],
  key: [writeKey, JoyAttachStructureOptions.key],
};

/** @internal Reserves a JoyAttachStructureOptions: the defaults, with these options over them. */
export function reserveStructureOptions(heap: Heap, options: AttachStructureOptions): Pointer {
  const at = heap.reserve(JoyAttachStructureOptions.SIZE);
  heap.c.joy_attach_structure_defaults(at);
  writePlacedFields(heap, at, options, FIELDS, 'options');
  return at;
}

/** @internal */
export function readStructureOptions(heap: Heap, at: Pointer): AttachStructureOptions {
  const read = readerAt(heap, at);
  const key = read.double(JoyAttachStructureOptions.key);
  return {
    offset: read.vector(JoyAttachStructureOptions.offset),
    quaternion: readQuat(heap, at + JoyAttachStructureOptions.quaternion),
    friction: read.float(JoyAttachStructureOptions.friction),
    restitution: read.float(JoyAttachStructureOptions.restitution),
    category: read.unsigned(JoyAttachStructureOptions.category),
    mask: read.unsigned(JoyAttachStructureOptions.mask),
    group: read.unsigned(JoyAttachStructureOptions.group),
    contacts: read.boolean(JoyAttachStructureOptions.contacts),
    density: read.float(JoyAttachStructureOptions.density),
    maxDebris: read.unsigned(JoyAttachStructureOptions.max_debris),
    debrisLifetime: read.float(JoyAttachStructureOptions.debris_lifetime),
    blastImpulse: read.float(JoyAttachStructureOptions.blast_impulse),
    impactThreshold: read.float(JoyAttachStructureOptions.impact_threshold),
    impactDamage: read.float(JoyAttachStructureOptions.impact_damage),
    ...(key === JOY_NO_KEY ? {} : { key }),
  };
}
