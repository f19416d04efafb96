// Reads what the samples of docs/durable.md store, as that page and docs/save-format.md describe it.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import Database from 'better-sqlite3';
import { loadJoysim } from 'joysim';
import { assertNear } from '../support.mjs';
import { textOf } from './pages.mjs';
import { scratchFolder } from './running.mjs';
import { runInNode, writeScripts } from './scripts.mjs';

const page = textOf('docs/durable.md');
const [script] = writeScripts('docs/durable.md', scratchFolder());
await runInNode(script);
const database = new Database(join(script.folder, 'game.db'));
after(() => database.close());

function sectionsOf(frame) {
  assert.deepEqual([frame.readUInt32LE(8), frame.readUInt32LE(12)], [1, frame.length]);
  const sections = [];
  for (let at = 16, end; at < frame.length; at = end) {
    end = at + 8 + frame.readUInt32LE(at + 4);
    sections.push([frame.toString('latin1', at, at + 4), frame.subarray(at + 8, end)]);
  }
  return sections;
}

const column = (query) => database.prepare(query).pluck().all();

test('the page names every table and column', () => {
  for (const table of column("SELECT name FROM sqlite_schema WHERE name LIKE 'joysim%'")) {
    const row = page.split('\n').find((line) => line.startsWith(`| \`${table}\` |`));
    for (const name of column(`SELECT name FROM pragma_table_info('${table}')`)) {
      assert.ok(row?.includes(`\`${name}\``), `${table}.${name}`);
    }
  }
});

test('a head and a log are laid out as described', async () => {
  const [[tag, head]] = sectionsOf(
    column("SELECT head FROM joysim_worlds WHERE world = 'pond'")[0],
  );
  const log = column("SELECT entry FROM joysim_log WHERE world = 'pond' ORDER BY generation");
  const counts = (...offsets) => offsets.map((at) => head.readUInt32LE(at));
  assert.deepEqual([tag, head.length], ['HEAD', 86 + 3 * 12]);
  assert.deepEqual([...counts(2, 6, 14, 18), head.readFloatLE(10)], [3, 4, 60, 30, 2]);
  assert.deepEqual([...counts(46), head.readDoubleLE(110), ...counts(118)], [2, 1 / 20, 2]);
  assert.deepEqual(counts(66, 70, 78, 82), [
    (await loadJoysim()).simulationVersion,
    log.length - 1,
    log[0].length,
    Buffer.concat(log.slice(1)).length,
  ]);

  const sections = log.flatMap(sectionsOf);
  const named = (name) => sections.filter(([tag]) => tag === name).map(([, data]) => data);
  assert.equal(sections[0][0], 'SAVE');
  const [rate, body] = [named('RATE').at(-1), named('BODS').at(-1)];
  assert.deepEqual([rate.readFloatLE(0), rate.readUInt32LE(4)], [Math.fround(1 / 20), 2]);
  assert.deepEqual([body.length, body.readDoubleLE(0), body.readFloatLE(44)], [72, -2, 1]);
  assertNear(body.readFloatLE(48), 0.99 ** (2 + (named('STEP').length - 120) / 20), 1e-3); // damped
});
