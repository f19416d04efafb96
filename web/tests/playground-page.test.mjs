// The page round the demos, and what single demos do beyond the rest.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { boxModel } from '../../tests/js/cli/models.mjs';
import { fromRoot } from '../../tests/js/support.mjs';
import {
  hashOf,
  openDemo,
  pictureOf,
  pixelsThatDiffer,
  pointOf,
  readout,
  scrubTo,
  stepTo,
  tap,
  tickOf,
} from './playground-rig.mjs';
import { dropFiles, loaded, openSite, skip } from './site.mjs';

test('a demo runs by itself, pauses, and steps once', { skip }, async (t) => {
  const page = await openSite(t, '?demo=cradle');
  await page.waitForFunction(() => Number(document.querySelector('#tick').textContent) > 5);
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.getByRole('button', { name: 'Play' }).waitFor();
  const next = (await tickOf(page)) + 1;
  await page.keyboard.press('Period');
  await page.waitForSelector(`#tick:text-is("${next}")`);
});

test('a demo links to its file, and a phone chooses another from a menu', { skip }, async (t) => {
  const page = await openDemo(t, 'cradle');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 400);
  await page.getByRole('link', { name: 'View source' }).click();
  const source = await page.textContent('dialog[open] pre');
  assert.equal(source, readFileSync(fromRoot('examples/particles/cradle.js'), 'utf8'));
  await page.getByRole('button', { name: 'Close' }).click();

  await page.selectOption('#chooser', 'sand');
  await page.waitForURL('**/?demo=sand');
  await loaded(page);
  assert.match(await page.textContent('#title'), /sand/i);
});

test('the loading screen shows progress, then a failure, and reloads', { skip }, async (t) => {
  const failOnce = (page) =>
    page.route(
      '**/*.wasm',
      async (route) => {
        const progress = await page.locator('.loading progress').evaluate(({ value }) => value);
        await route.fulfill({ status: progress > 0 ? 503 : 500 });
      },
      { times: 1 },
    );
  const page = await openDemo(t, 'cradle', { state: 'failed', before: failOnce });
  assert.match(await page.textContent('.loading[role=alert]'), /503/);
  const reload = page.getByRole('button', { name: 'Reload' });
  await Promise.all([page.waitForEvent('load'), reload.click()]);
  await loaded(page);
});

test('a dropped model becomes a body, and a broken one says why', { skip }, async (t) => {
  const page = await openDemo(t, 'sdf');
  const before = Number(await readout(page, 'Bodies'));
  await dropFiles(page, { 'empty.obj': '# nothing' });
  assert.match(await page.textContent('[role=alert]:visible'), /^empty\.obj: .*no triangles/);

  await dropFiles(page, { 'box.glb': boxModel().glb() });
  await page.waitForSelector(`output[aria-label="Bodies"]:text-is("${before + 1}")`);
  assert.equal(await page.locator('[role=alert]:visible').count(), 0);
});

test('the peers guess for as long as the lag, and agree on the rest', { skip }, async (t) => {
  const page = await openDemo(t, 'rollback');
  await page.getByLabel('Lag').fill('500');
  await page.keyboard.down('KeyD');
  await stepTo(page, 90);
  assert.equal(await readout(page, 'Ticks guessed'), '30');
  assert.equal(await readout(page, 'Confirmed hashes'), 'equal');
});

test('a ball in flight survives a reload', { skip }, async (t) => {
  const page = await openDemo(t, 'durable');
  await stepTo(page, 6);
  const standing = await pictureOf(page);
  await tap(page, 'mouse', await pointOf(page, 'canvas'));
  const hash = await stepTo(page, 18);
  const steps = await readout(page, 'Steps stored');
  const inFlight = await pictureOf(page);
  assert.ok(pixelsThatDiffer(inFlight, standing) > 10);

  await page.reload();
  await loaded(page);
  assert.deepEqual([await hashOf(page), await readout(page, 'Steps stored')], [hash, steps]);
  assert.equal(pixelsThatDiffer(await pictureOf(page), inFlight), 0);

  await stepTo(page, 42);
  assert.ok(pixelsThatDiffer(await pictureOf(page), inFlight) > 100);
  assert.equal(await scrubTo(page, 0), hash);
});
