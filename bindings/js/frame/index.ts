// All that joysim/frame exports.
export { createHeadlessFrameLoop, type HeadlessFrameLoop } from './headless.js';
export type { Keys } from './keys.js';
export type { Frame, FrameLoop, FrameLoopOptions, FramePhase } from './loop.js';
export { startFrameLoop } from './page.js';
