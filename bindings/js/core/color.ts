import { JoyColor, type Pointer } from '../abi.generated.js';
import { checkNumber, checkString, mustBe } from './check.js';
import type { Heap } from './heap.js';

type Channels = [red: number, green: number, blue: number, alpha: number];
type Kind<Made> = new (heap: Heap, channels: Channels) => Made;

const LONGEST_HEX = '#RRGGBBAA'.length;

/** Where an argument goes, so that the result has room before it. */
const argumentAt = (heap: Heap): Pointer => heap.result + JoyColor.SIZE;

function take<Made>(heap: Heap, Made: Kind<Made>): Made {
  const at = heap.result >>> 2;
  return new Made(heap, [heap.f32[at], heap.f32[at + 1], heap.f32[at + 2], heap.f32[at + 3]]);
}

/** Four 32-bit floats that never change. Alpha is straight, and no channel is clamped. */
abstract class Rgba {
  readonly red: number;
  readonly green: number;
  readonly blue: number;
  readonly alpha: number;
  readonly #heap: Heap;

  /** @internal */
  constructor(heap: Heap, [red, green, blue, alpha]: Channels) {
    this.red = Math.fround(checkNumber(red, 'red'));
    this.green = Math.fround(checkNumber(green, 'green'));
    this.blue = Math.fround(checkNumber(blue, 'blue'));
    this.alpha = Math.fround(checkNumber(alpha, 'alpha'));
    this.#heap = heap;
    Object.freeze(this);
  }

  withAlpha(alpha: number): this {
    return new (this.constructor as Kind<this>)(this.#heap, [
      this.red,
      this.green,
      this.blue,
      alpha,
    ]);
  }

  /** In the shortest decimals that read back the same: 0.66, not 0.6600000262260437. */
  toJSON(): Channels {
    const heap = this.place();
    const text = argumentAt(heap) + JoyColor.SIZE;
    heap.c.joy_color_to_json(argumentAt(heap), text);
    return JSON.parse(heap.textAt(text)) as Channels;
  }

  /** @internal Writes the channels as the next call's argument. */
  protected place(): Heap {
    const heap = this.#heap;
    heap.f32.set([this.red, this.green, this.blue, this.alpha], argumentAt(heap) >>> 2);
    return heap;
  }
}

/** Encoded as sRGB, as in CSS and in image files. */
export class Color extends Rgba {
  /** Keeps each channel's sign, continues above 1 and leaves alpha alone. */
  toLinear(): LinearColor {
    const heap = this.place();
    heap.c.joy_color_to_linear(heap.result, argumentAt(heap));
    return take(heap, LinearColor);
  }

  /** The same four numbers, with no conversion. */
  reinterpretAsLinear(): LinearColor {
    return new LinearColor(this.place(), [this.red, this.green, this.blue, this.alpha]);
  }

  /** Bytes. It clamps to 0..1 and rounds halves up. */
  toRgba8(): Channels {
    const heap = this.place();
    heap.c.joy_color_to_rgba8(heap.result, argumentAt(heap));
    return [...heap.u8.subarray(heap.result, heap.result + 4)] as Channels;
  }
}

/** In proportion to light, so it may be added and scaled, and may exceed 1. */
export class LinearColor extends Rgba {
  /** Keeps each channel's sign, continues above 1 and leaves alpha alone. */
  toSrgb(): Color {
    const heap = this.place();
    heap.c.joy_linear_color_to_srgb(heap.result, argumentAt(heap));
    return take(heap, Color);
  }

  /** Multiplies all but alpha. */
  scaled(factor: number): LinearColor {
    const heap = this.place();
    heap.c.joy_linear_color_scaled(heap.result, argumentAt(heap), checkNumber(factor, 'factor'));
    return take(heap, LinearColor);
  }
}

/** The ways to make either kind of colour. */
export interface ColorMakers<Made> {
  readonly WHITE: Made;
  readonly BLACK: Made;
  readonly TRANSPARENT: Made;
  /** Alpha is 1 by default. */
  create(red: number, green: number, blue: number, alpha?: number): Made;
  /** From an array of three or four numbers. */
  fromJSON(json: unknown): Made;
}

export interface SrgbColorMakers extends ColorMakers<Color> {
  /** From #RGB, #RRGGBB or #RRGGBBAA in either case. Any other text gives null. */
  fromHex(text: string): Color | null;
  /** From 0xRRGGBB. */
  fromRgbHex(rgb: number): Color;
  /** From bytes. Alpha is 255 by default. */
  fromRgba8(red: number, green: number, blue: number, alpha?: number): Color;
}

/** @internal */
export function colorMakers<Made>(heap: Heap, Made: Kind<Made>): ColorMakers<Made> {
  const create = (red: number, green: number, blue: number, alpha = 1) =>
    new Made(heap, [red, green, blue, alpha]);
  return {
    WHITE: create(1, 1, 1),
    BLACK: create(0, 0, 0),
    TRANSPARENT: create(0, 0, 0, 0),
    create,
    fromJSON(json) {
      if (!Array.isArray(json) || json.length < 3 || json.length > 4) {
        throw mustBe('color', 'an array of three or four numbers', json);
      }
      for (const item of json) {
        if (typeof item !== 'number' || !Number.isFinite(Math.fround(item))) {
          throw mustBe('color', 'made of numbers that fit a 32-bit float', item);
        }
      }
      return create(...(json as Channels));
    },
  };
}

function checkWhole(value: number, most: number, path: string): number {
  if (!Number.isInteger(value) || value < 0 || value > most) {
    throw mustBe(path, `a whole number from 0 to ${most}`, value);
  }
  return value;
}

/** @internal */
export function srgbColorMakers(heap: Heap): SrgbColorMakers {
  const { c, result } = heap;
  return {
    ...colorMakers(heap, Color),
    fromHex(text) {
      if (checkString(text, 'text').length > LONGEST_HEX || text.includes('\0')) {
        return null;
      }
      heap.u8.set(new TextEncoder().encode(`${text}\0`), argumentAt(heap));
      return c.joy_color_from_hex(argumentAt(heap), result) ? take(heap, Color) : null;
    },
    fromRgbHex(rgb) {
      c.joy_color_from_rgb_hex(result, checkWhole(rgb, 0xffffff, 'rgb'));
      return take(heap, Color);
    },
    fromRgba8(red, green, blue, alpha = 255) {
      const bytes = Object.entries({ red, green, blue, alpha }).map(([name, byte]) =>
        checkWhole(byte, 255, name),
      );
      heap.u8.set(bytes, argumentAt(heap));
      c.joy_color_from_rgba8(result, argumentAt(heap));
      return take(heap, Color);
    },
  };
}
