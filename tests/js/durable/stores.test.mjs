import assert from 'node:assert/strict';
import { POSTGRES, SQLITE, testOn } from './databases.mjs';
import { STORE_CASES } from './store-suite.mjs';
import { openStoreAt } from './stores.mjs';

for (const { name, run } of STORE_CASES) {
  testOn([SQLITE, POSTGRES], name, (_, { address }) =>
    run({ assert, openStore: () => openStoreAt(address) }),
  );
}
