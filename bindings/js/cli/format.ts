import { JoyFile } from '../abi.generated.js';
import { instantiate } from '../core/instance.js';
import { type Command, Exit } from './command.js';
import { readDocument, replaceFile, writeJoyFile } from './files.js';

export const format: Command = {
  usage: 'FILE [--write]',
  summary: 'Prints a level or an object in the standard layout, or rewrites the file.',
  fileCount: 1,
  flags: { write: { type: 'boolean' } },
  async run([name], { write }) {
    const heap = await instantiate();
    const file = heap.reserve(JoyFile.SIZE);
    const given = readDocument(name);
    writeJoyFile(heap, file, name, given);
    heap.check(heap.c.joy_run_format(file, heap.result, heap.error));
    const formatted = heap.takeBytes(heap.result);
    if (!write) {
      process.stdout.write(formatted);
    } else if (Buffer.compare(given, formatted) !== 0) {
      replaceFile(name, formatted);
    }
    return Exit.ok;
  },
};
