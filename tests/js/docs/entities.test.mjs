// Runs each example of docs/entities.md, and compares what it logs with the comments that say so.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import * as joysim from 'joysim';
import { fromRoot } from '../support.mjs';

const AsyncFunction = (async () => {}).constructor;
const page = readFileSync(fromRoot('docs/entities.md'), 'utf8');
const examples = [...page.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);

test('the page has its examples', () => assert.equal(examples.length, 5));

for (const [index, code] of examples.entries()) {
  test(`example ${index + 1} logs what it says`, async () => {
    const logged = [];
    const body = code.replace(/^import (.*) from 'joysim';/, "'use strict'; const $1 = joysim;");
    const log = (...values) => logged.push(values.join(' '));
    await new AsyncFunction('joysim', 'console', body)(joysim, { log });
    const promised = [...code.matchAll(/console\.log.*; \/\/ (.*)/g)].map(([, text]) => text);
    assert.deepEqual(logged, promised);
  });
}
