// The members of the global `joysim`, which dist/joysim.global.js makes for a plain script tag.
export * from '../canvas/index.js';
export * from '../frame/index.js';
export * from './index.js';
