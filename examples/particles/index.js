// Nine particle scenes. None of them draws, so they run anywhere.
import { cloth } from './cloth.js';
import { connectFour } from './connect-four.js';
import { cradle } from './cradle.js';
import { fluidSorting } from './fluid-sorting.js';
import { platformer } from './platformer.js';
import { sand } from './sand.js';
import { softBody } from './soft-body.js';
import { strands } from './strands.js';
import { viscousFlow } from './viscous-flow.js';

export const DEMOS = [
  cradle,
  strands,
  cloth,
  softBody,
  fluidSorting,
  viscousFlow,
  sand,
  connectFour,
  platformer,
];
