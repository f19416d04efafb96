import { JoysimError } from '../core/error.js';
import { instantiate } from '../core/instance.js';
import { type Divergence, diverge as findDivergence } from '../physics/recordings.js';
import { type Command, Exit } from './command.js';
import { readFile } from './files.js';

async function compare(a: string, b: string): Promise<Divergence | null> {
  const first = readFile(a);
  const second = readFile(b);
  try {
    return findDivergence(await instantiate(), first, second);
  } catch (error) {
    // C knows the files only as "a" and "b".
    if (error instanceof JoysimError && (error.path === 'a' || error.path === 'b')) {
      error.message = `${error.path === 'a' ? a : b}: ${error.message}`;
    }
    throw error;
  }
}

export const diverge: Command = {
  usage: 'RECORDING RECORDING [--json]',
  summary: 'Says where two recordings first part, and exits with 1 if they do.',
  fileCount: 2,
  flags: { json: { type: 'boolean' } },
  async run([a, b], { json }) {
    const found = await compare(a, b);
    console.log(json ? JSON.stringify(found) : (found?.message ?? 'the recordings agree'));
    return found ? Exit.failed : Exit.ok;
  },
};
