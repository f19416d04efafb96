import assert from 'node:assert/strict';
import test from 'node:test';
import { POSTGRES, SQLITE } from './databases.mjs';
import { STORE_CASES } from './store-suite.mjs';

for (const { name: kind, make, skip } of [SQLITE, POSTGRES]) {
  for (const { name, run } of STORE_CASES) {
    test(`${kind}: ${name}`, { skip }, async (t) => {
      await run({ assert, openStore: (await make(t)).openStore });
    });
  }
}
