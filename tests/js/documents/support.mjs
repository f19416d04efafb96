import { existsSync, readFileSync } from 'node:fs';
import { fromRoot } from '../support.mjs';

export const levelOf = (...entities) => ({ version: 1, name: 'Yard', entities });

const sampleAt = (name) => fromRoot(`../shared/reference/${name}`);

/** Options for a test that reads Joy's own files, from the folder beside the checkout. */
export const WITH_SAMPLES = {
  skip: !existsSync(sampleAt('')) && "Joy's sample files are not on this machine",
};

export const readSample = (name) => readFileSync(sampleAt(name), 'utf8');
