// All that joysim/canvas exports.
export type { ParticleCanvasOptions } from './options.js';
export { createParticleCanvas, type ParticleCanvas } from './particle-canvas.js';
