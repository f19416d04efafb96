import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openSite, skip } from './site.mjs';

test('the playground loads from a sub-path', { skip }, async (t) => {
  const page = await openSite(t, '');
  assert.equal(await page.locator('canvas').count(), 1);
});
