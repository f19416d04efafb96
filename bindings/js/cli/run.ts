import { JoyBytes, JoyRunRequest } from '../abi.generated.js';
import { instantiate } from '../core/instance.js';
import { withAssets } from '../gameplay/asset-reader.js';
import { type Command, Exit, parseWhole, UsageError } from './command.js';
import { assetsOf, readDocument, writeFile, writeJoyFile } from './files.js';

const MAX_STEPS = 0xffffffff;

export const run: Command = {
  usage:
    'LEVEL [--steps 600] [--root FOLDER] [--inputs FILE] [--record FILE] [--detailed] [--json]',
  summary: 'Runs a level, and prints where its entities ended and the hash.',
  fileCount: 1,
  flags: {
    steps: { type: 'string', default: '600' },
    root: { type: 'string' },
    inputs: { type: 'string' },
    record: { type: 'string' },
    detailed: { type: 'boolean' },
    json: { type: 'boolean' },
  },
  async run([level], { steps, root, inputs, record, detailed, json }) {
    const stepCount = parseWhole(steps, 'steps', 0, MAX_STEPS);
    if (detailed && record === undefined) {
      throw new UsageError('--detailed needs --record');
    }
    const heap = await instantiate();
    const request = heap.reserve(JoyRunRequest.SIZE);
    heap.u8.fill(0, request, request + JoyRunRequest.SIZE);
    writeJoyFile(heap, request + JoyRunRequest.level, level, readDocument(level));
    if (typeof inputs === 'string') {
      writeJoyFile(heap, request + JoyRunRequest.inputs, inputs, readDocument(inputs));
    }
    heap.i32[(request + JoyRunRequest.steps) >>> 2] = stepCount;
    heap.u8[request + JoyRunRequest.json] = json ? 1 : 0;
    heap.u8[request + JoyRunRequest.record] = record === undefined ? 0 : 1;
    heap.u8[request + JoyRunRequest.detailed] = detailed ? 1 : 0;

    const report = heap.result;
    const recording = report + JoyBytes.SIZE;
    withAssets(heap, assetsOf(level, root), () =>
      heap.c.joy_wasm_run_level(request, report, recording, heap.error),
    );
    if (typeof record === 'string') {
      writeFile(record, heap.takeBytes(recording));
    }
    process.stdout.write(heap.takeBytes(report));
    return Exit.ok;
  },
};
