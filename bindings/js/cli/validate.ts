import { JoyFile } from '../abi.generated.js';
import { JoysimError } from '../core/error.js';
import type { Heap } from '../core/heap.js';
import { instantiate } from '../core/instance.js';
import { withAssets } from '../gameplay/asset-reader.js';
import { takeText } from '../gameplay/json.js';
import { type Command, Exit } from './command.js';
import { assetsOf, readDocument, writeJoyFile } from './files.js';

/** A line for each issue. */
function issuesOf(heap: Heap, name: string, root: unknown): string {
  const { top } = heap;
  try {
    const file = heap.reserve(JoyFile.SIZE);
    writeJoyFile(heap, file, name, readDocument(name));
    withAssets(heap, assetsOf(name, root), () =>
      heap.c.joy_wasm_run_validate(file, heap.result, heap.error),
    );
    return takeText(heap);
  } catch (error) {
    if (error instanceof JoysimError) {
      return `${error.message}\n`;
    }
    throw error;
  } finally {
    heap.release(top);
  }
}

export const validate: Command = {
  usage: 'FILE... [--root FOLDER]',
  summary: 'Lists every issue of these levels and objects, each with its path.',
  fileCount: 'some',
  flags: { root: { type: 'string' } },
  async run(names, { root }) {
    const heap = await instantiate();
    let exit = Exit.ok;
    for (const name of names) {
      const issues = issuesOf(heap, name, root);
      if (issues) {
        process.stderr.write(issues);
        exit = Exit.failed;
      } else {
        console.log(`${name}: valid`);
      }
    }
    return exit;
  },
};
