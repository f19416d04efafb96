// What it takes to run a sample and to judge what it prints.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { promisify } from 'node:util';
import { fromRoot } from '../support.mjs';
import { promisesOf } from './pages.mjs';

/** A folder for as long as the test file lasts. It is in the package, so `joysim` resolves there. */
export function scratchFolder() {
  mkdirSync(fromRoot('build'), { recursive: true });
  const folder = mkdtempSync(fromRoot('build/samples-'));
  process.once('exit', () => rmSync(folder, { recursive: true }));
  return folder;
}

/** Gives the standard output. A failure has all that the program printed. */
export async function run(cwd, program, ...args) {
  const { stdout } = await promisify(execFile)(program, args, { cwd }).catch((error) =>
    assert.fail(`${error.message}${error.stdout}`),
  );
  return stdout;
}

/** Each promised line is printed, in order. Spaces do not count, since consoles differ in them. */
export function assertPrinted(output, samples) {
  const squeeze = (text) => text.replaceAll(' ', '');
  const lines = output.split('\n').map(squeeze);
  let next = 0;
  for (const promise of promisesOf(samples)) {
    next = lines.indexOf(squeeze(promise), next) + 1;
    assert.ok(next > 0, `the page promises "${promise}", but this was printed:\n${output}`);
  }
}
