import { checkBoolean, checkOptions, checkString, mustBe } from '../core/check.js';
import type { ParticleBounds } from '../index.js';

/** Colours are CSS colours. */
export interface ParticleCanvasOptions {
  /**
   * The part of the world to show, centred and as large as fits. By default the world's bounds as
   * they are at first or, where a side is infinite, what its particles and walls then cover.
   */
  view?: Readonly<ParticleBounds>;
  /** Default false: Y points down, as on a canvas. */
  yUp?: boolean;
  /** By material, from 0. The list repeats. */
  colors?: readonly string[];
  /** Default 'transparent'. */
  background?: string;
  /** Of walls, bounds and the anchors of pivots. */
  wallColor?: string;
  /** The force that makes a link fully red, or blue if it pushes. Default: 4 times the mean. */
  fullStress?: number;
  /** Default true. False leaves only the links of a cloth. */
  showParticles?: boolean;
  /** Default true. False leaves the pointer, and scrolling by touch, to the page. */
  drag?: boolean;
}

/** @internal */
export type Settings = Required<Omit<ParticleCanvasOptions, 'view' | 'fullStress'>> &
  ParticleCanvasOptions;

const DEFAULTS: Settings = {
  view: undefined,
  yUp: false,
  colors: ['#f2b84b', '#4ba3f2', '#f2685c', '#5cd69a', '#b58cf5', '#f28cc4', '#52d3dd', '#c9d65c'],
  background: 'transparent',
  wallColor: '#8793a8',
  fullStress: undefined,
  showParticles: true,
  drag: true,
};

/** @internal */
export function checkView(view: Readonly<ParticleBounds>): ParticleBounds {
  const isList = Array.isArray(view) && view.length === 4 && view.every(Number.isFinite);
  if (!isList || view[0] >= view[2] || view[1] >= view[3]) {
    throw mustBe('view', 'a finite [minX, minY, maxX, maxY] with an area', view);
  }
  return [view[0], view[1], view[2], view[3]];
}

function checkColor(color: unknown, path: string): void {
  if (!CSS.supports('color', checkString(color, path))) {
    throw mustBe(path, 'a CSS colour', color);
  }
}

/** @internal */
export function settingsOf(options: ParticleCanvasOptions): Settings {
  checkOptions(options, DEFAULTS, 'options');
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const settings: Settings = { ...DEFAULTS, ...Object.fromEntries(given) };
  const { view, colors, fullStress } = settings;
  for (const name of ['yUp', 'showParticles', 'drag'] as const) {
    checkBoolean(settings[name], name);
  }
  if (!Array.isArray(colors) || colors.length === 0) {
    throw mustBe('colors', 'an array of at least one colour', colors);
  }
  for (const [index, color] of colors.entries()) {
    checkColor(color, `colors[${index}]`);
  }
  checkColor(settings.background, 'background');
  checkColor(settings.wallColor, 'wallColor');
  if (fullStress !== undefined && !(Number.isFinite(fullStress) && fullStress > 0)) {
    throw mustBe('fullStress', 'a finite number above 0', fullStress);
  }
  return { ...settings, colors: [...colors], view: view === undefined ? view : checkView(view) };
}
