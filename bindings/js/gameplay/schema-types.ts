import type { JsonObject, JsonValue } from './level.js';

/** One field of a component's record. */
export interface ComponentField {
  name: string;
  /** A `vector3` or a `color` (linear RGB) is three numbers. */
  kind:
    | 'number'
    | 'boolean'
    | 'text'
    | 'choice'
    | 'vector3'
    | 'color'
    | 'asset'
    | 'record'
    | 'list';
  /** What an editor and a message call it; by default its name. */
  label?: string;
  description?: string;
  unit?: string;
  /** For an editor's controls. It is not enforced. */
  step?: number;
  /** What the field counts as when it is left out. It is never written into a record. */
  default?: JsonValue;
  required?: boolean;
  /** Of a number, or of each value of a vector or a colour. Both are inclusive. */
  min?: number;
  max?: number;
  minExclusive?: boolean;
  /** Of a number. */
  integer?: boolean;
  /** What a `choice` may be. */
  choices?: readonly string[];
  /** The file extensions that an `asset` may have, without the dot. */
  assetKinds?: readonly string[];
  /** The fields of each item of a `list`. */
  items?: readonly ComponentField[];
  /** The fields of a `record`. */
  fields?: readonly ComponentField[];
  /** The field applies only while a `choice` beside it is given as one of these. */
  when?: { field: string; equals: readonly string[] };
}

/** A record for a new component to start from. */
export interface ComponentPreset {
  /** Unique in the catalog. */
  id: string;
  label: string;
  data: JsonObject;
}

export interface ComponentSchema {
  type: string;
  label: string;
  description: string;
  /** Any text, such as 'Physics' or 'Gameplay'. */
  category: string;
  fields: readonly ComponentField[];
  /** At least one. */
  presets: readonly ComponentPreset[];
  /** Component types that the entity must have too. */
  requires?: readonly string[];
}

export interface ComponentIssue {
  /** Its type. */
  component: string;
  /** Such as 'wheels.1.radius'; null for the whole component. */
  field: string | null;
  message: string;
}

export interface ComponentCatalogOptions {
  /**
   * 'built-in', the default, is `physics` and `vehicle`, as in Joy. 'all' adds `collider`, `joint`,
   * `character`, `environment`, `render` and `light`.
   */
  schemas?: 'none' | 'built-in' | 'all';
}
