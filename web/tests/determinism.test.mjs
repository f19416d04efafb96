import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fromRoot } from '../../tests/js/support.mjs';
import { openSite, skip } from './site.mjs';

const { hashes } = JSON.parse(readFileSync(fromRoot('fixtures/golden.json')));
const column = (page, name) => page.locator(`td.${name}`).allTextContents();

/** Answers the page's requests for a file with this body, or else with 404. */
const replacing = (glob, body) => (page) =>
  page.route(glob, (route) =>
    route.fulfill({ status: body ? 200 : 404, contentType: 'text/javascript', body }),
  );

test('a worker gives every golden hash, and a long run can be abandoned', { skip }, async (t) => {
  const page = await openSite(t, 'determinism/', { viewport: { width: 360, height: 640 } });
  await page.selectOption('#length', '10000');
  assert.deepEqual(await column(page, 'native'), Object.values(hashes[10000]));
  assert.equal(await page.textContent('#verdict'), 'Running');

  await page.selectOption('#length', '600');
  await page.waitForSelector('#summary:not(.running)', { timeout: 240_000 });
  const expected = Object.values(hashes[600]);
  assert.equal(await page.textContent('#verdict'), `All ${expected.length} hashes match`);
  assert.deepEqual(await column(page, 'native'), expected);
  assert.deepEqual(await column(page, 'actual'), expected);
  assert.deepEqual(new Set(await column(page, 'outcome')), new Set(['same']));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.equal(page.workers().length, 1);
});

test('a hash that differs is marked, and spoils the verdict', { skip }, async (t) => {
  const scenarios = Object.entries(hashes[600]).map(([name, expected]) => {
    return { name, expected, actual: name === 'stacks' ? '0123456789abcdef' : expected };
  });
  const reports = [
    { type: 'loaded' },
    ...scenarios.map((result) => ({ type: 'scenario', result })),
    { type: 'finished', result: { ok: false, steps: 600, simulationVersion: 1, scenarios } },
  ];
  const worker = `for (const report of ${JSON.stringify(reports)}) postMessage(report);`;
  const page = await openSite(t, 'determinism/', { before: replacing('**/worker-*.js', worker) });
  const { length } = scenarios;
  const verdict = await page.textContent('#summary.different #verdict');
  assert.equal(verdict, `${length - 1} of ${length} hashes match`);
  assert.deepEqual(await page.locator('tr.different td').allTextContents(), [
    hashes[600].stacks,
    '0123456789abcdef',
    'different',
  ]);
});

test('a missing file is shown, with a reload button', { skip }, async (t) => {
  const messages = { '**/*.wasm': /wasm cannot be loaded.*404/, '**/worker-*.js': /The worker/ };
  for (const [glob, message] of Object.entries(messages)) {
    const page = await openSite(t, 'determinism/', { state: 'failed', before: replacing(glob) });
    assert.match(await page.getByRole('alert').textContent(), message);
    assert.ok(await page.getByRole('button', { name: 'Reload' }).isVisible());
  }
});
