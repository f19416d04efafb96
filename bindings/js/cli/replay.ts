import { JoyFile } from '../abi.generated.js';
import { instantiate } from '../core/instance.js';
import { type Command, Exit } from './command.js';
import { readFile, writeJoyFile } from './files.js';

export const replay: Command = {
  usage: 'RECORDING [--json]',
  summary: 'Runs a recording again, and checks its hashes.',
  fileCount: 1,
  flags: { json: { type: 'boolean' } },
  async run([name], { json }) {
    const heap = await instantiate();
    const file = heap.reserve(JoyFile.SIZE);
    writeJoyFile(heap, file, name, readFile(name));
    heap.check(heap.c.joy_run_replay(file, json ? 1 : 0, heap.result, heap.error));
    process.stdout.write(heap.takeBytes(heap.result));
    return Exit.ok;
  },
};
