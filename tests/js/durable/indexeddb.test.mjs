// The IndexedDB store, in Chromium. A function that is given to `inPage` runs there, with page.mjs.
import assert from 'node:assert/strict';
import { before, beforeEach, test } from 'node:test';
import { loadJoysim } from 'joysim';
import { openPage, skip } from '../browser.mjs';
import { BALL, buildYard, STORE_CASES } from './store-suite.mjs';

const inPage = (page, work, value) =>
  page.evaluate(
    `import('/tests/js/durable/page.mjs').then((kit) => (${work})(kit, ${JSON.stringify(value)}))`,
  );

// Opening a page is slow, so all tests share these two.
let pages;
before(async (t) => {
  pages = skip ? [] : await Promise.all([openPage(t), openPage(t)]);
});

beforeEach(() => Promise.all(pages.map((page) => inPage(page, (kit) => kit.allowLocks(true)))));

const pageTest = (name, work, value) => test(name, { skip }, () => inPage(pages[0], work, value));

async function hashAfter(steps, build) {
  const world = (await loadJoysim()).createPhysicsWorld({ sleep: true });
  build(world);
  for (let step = 0; step < steps; step++) {
    world.tick();
  }
  return world.hash();
}

const runCase = ({ STORE_CASES, assert, indexedDbStore }, index) =>
  STORE_CASES[index].run({ assert, openStore: () => indexedDbStore(`case ${index}`) });
for (const [index, { name }] of STORE_CASES.entries()) {
  pageTest(`IndexedDB: ${name}`, runCase, index);
}

test('a ball in flight, and the game’s values with it, outlive reloads', { skip }, async () => {
  const [page] = pages;
  const ball = { ...BALL, position: [0, 0, 0], velocity: [3, 30, 0] };
  await inPage(
    page,
    async ({ open, begin }, ball) =>
      begin(await open('reload'), 'sky', (world) => world.createBody(ball)),
    ball,
  );
  let stored = 0;
  for (let round = 0; round < 2; round++) {
    // The ticks go on after this has answered, so the reload falls among them.
    const tickOn = async ({ open, timeOf }, from) => {
      const worlds = await open('reload');
      const after = (world, { transaction }) => transaction.put('tick', world.tickCount);
      return new Promise((answer, fail) => {
        const tick = (step) =>
          worlds.tick('sky', timeOf(step), { after }).then(({ tickCount }) => {
            if (step === from + 5) {
              answer(tickCount);
            }
            tick(step + 1);
          }, fail);
        tick(from + 1);
      });
    };
    const acknowledged = await inPage(page, tickOn, stored);
    assert.equal(acknowledged, stored + 5);
    await page.reload();
    const [tickCount, noted, hash] = await inPage(page, async ({ open }) =>
      (await open('reload')).read('sky', async (world, { transaction }) => [
        world.tickCount,
        await transaction.get('tick'),
        world.hash(),
      ]),
    );
    assert.ok(tickCount >= acknowledged);
    assert.equal(noted, tickCount);
    assert.equal(hash, await hashAfter(tickCount, (world) => world.createBody(ball)));
    stored = tickCount;
  }
});

for (const hasLocks of [true, false]) {
  const name = `two pages never lose or double a step, ${hasLocks ? 'with' : 'without'} Web Locks`;
  test(name, { skip }, async () => {
    await inPage(pages[0], async ({ open, begin }, name) => begin(await open(name), 'yard'), name);
    async function race({ allowLocks, open, timeOf, hashOf }, { name, hasLocks }) {
      allowLocks(hasLocks);
      const worlds = await open(name);
      const retried = (call) =>
        call().catch((error) =>
          !hasLocks && error.code === 'conflict' ? retried(call) : Promise.reject(error),
        );
      const after = async (_, { transaction }) =>
        transaction.put('calls', ((await transaction.get('calls')) ?? 0) + 1);
      const stepped = [];
      for (let step = 1; step <= 20; step++) {
        const result = await retried(() => worlds.tick('yard', timeOf(step), { after }));
        stepped.push(...Array(result.stepsRun).fill(result.tickCount));
      }
      return { stepped, hash: await retried(() => hashOf(worlds, 'yard')) };
    }
    const results = await Promise.all(pages.map((page) => inPage(page, race, { name, hasLocks })));
    assert.deepEqual(
      results.flatMap(({ stepped }) => stepped).sort((a, b) => a - b),
      Array.from({ length: 20 }, (_, i) => i + 1),
    );
    const hash = await hashAfter(20, buildYard);
    assert.deepEqual([results[0].hash, results[1].hash], [hash, hash]);
    const readCalls = async ({ open }, name) =>
      (await open(name)).read('yard', (_, { transaction }) => transaction.get('calls'));
    assert.equal(await inPage(pages[0], readCalls, name), 40);
  });
}

pageTest(
  'without locks, a write of values alone is guarded too',
  async ({ allowLocks, assert, open, failure }) => {
    allowLocks(false);
    const [slow, quick] = [await open('values race'), await open('values race')];
    await slow.create('yard');
    const [begun, overtaken] = [Promise.withResolvers(), Promise.withResolvers()];
    const losing = slow.edit('yard', async (_, { transaction }) => {
      begun.resolve();
      await overtaken.promise;
      transaction.put('winner', 'slow');
    });
    await begun.promise;
    await quick.edit('yard', (_, { transaction }) => transaction.put('winner', 'quick'));
    overtaken.resolve();
    await assert.rejects(losing, failure('conflict'));
    assert.equal(
      await slow.read('yard', (_, { transaction }) => transaction.get('winner')),
      'quick',
    );
  },
);

pageTest(
  'a game’s values commit with its physics, or not at all',
  async ({ assert, open, failure }) => {
    const worlds = await open('values');
    const get = (key, name) => worlds.read(key, (_, { transaction }) => transaction.get(name));
    await Promise.all([worlds.create('a'), worlds.create('ab')]);
    await worlds.edit('ab', (_, { transaction }) => transaction.put('bag', 'other'));
    const lent = await worlds.edit('a', async (world, { transaction }) => {
      const bag = new Map([['coins', 3]]);
      transaction.put('bag', bag);
      bag.clear();
      await new Promise((resolve) => setTimeout(resolve)); // which would end a real transaction
      assert.deepEqual(await transaction.get('bag'), new Map([['coins', 3]]));
      transaction.put('gone', 1);
      world.createBody();
      return transaction;
    });
    assert.throws(() => lent.put('late', 1), failure('disposed'));

    const unstorable = worlds.edit('a', (world, { transaction }) => {
      world.createBody();
      transaction.delete('bag');
      transaction.put('function', () => {});
    });
    await assert.rejects(unstorable, failure('invalid-argument', 'value'));
    await worlds.read('a', (_, { transaction }) => transaction.delete('bag'));
    await worlds.edit('a', (_, { transaction }) => transaction.delete('gone'));
    assert.deepEqual(
      [await get('a', 'bag'), await get('a', 'gone')],
      [new Map([['coins', 3]]), undefined],
    );
    assert.equal((await worlds.bodies('a')).length, 1);

    await worlds.remove('a');
    await worlds.create('a');
    assert.deepEqual([await get('a', 'bag'), await get('ab', 'bag')], [undefined, 'other']);
  },
);

pageTest(
  'a commit that fails leaves the world as it was',
  async ({ assert, open, begin, timeOf, hashOf }) => {
    const worlds = await open('failure');
    await begin(worlds, 'yard');
    const hash = await hashOf(worlds, 'yard');
    // It can be cloned but not stored, so the last of the commit's writes fails.
    const module = new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]));
    const after = (_, { transaction }) => transaction.put('module', module);
    await assert.rejects(
      worlds.tick('yard', timeOf(1), { after }),
      ({ name }) => name === 'DataCloneError',
    );
    assert.equal(await hashOf(await open('failure'), 'yard'), hash);
    assert.equal((await worlds.tick('yard', timeOf(1))).tickCount, 1);
  },
);

pageTest(
  'a damaged record is an error for its world alone',
  async ({ assert, open, begin, failure }) => {
    const worlds = await open('damage');
    for (const key of ['head', 'log', 'whole']) {
      await begin(worlds, key);
    }
    const database = await (await import('idb')).openDB('damage');
    await database.put('worlds', 'nonsense', 'head');
    await database.put('log', new Uint8Array(99), ['log', 1]);
    const later = await open('damage');
    for (const key of ['head', 'log']) {
      await assert.rejects(
        later.edit(key, () => {}),
        failure('invalid-save'),
      );
      await later.remove(key);
    }
    assert.deepEqual(await later.list(), ['whole']);
    assert.equal(await later.read('whole', (world) => world.bodyCount), 6);
  },
);

pageTest('a store gives way to a later version, and refuses what is not its own', async (kit) => {
  const { assert, open, indexedDbStore, failure } = kit;
  const { openDB } = await import('idb');
  const worlds = await open('upgraded');
  await openDB('upgraded', 2);
  await assert.rejects(worlds.list(), failure('disposed'));
  await assert.rejects(indexedDbStore('upgraded'), failure('invalid-save'));
  await openDB('foreign', 1);
  await assert.rejects(indexedDbStore('foreign'), failure('invalid-argument', 'name'));
});

pageTest(
  'commits have the durability that is asked for',
  async ({ assert, indexedDbStore, failure }) => {
    const { openDurableWorlds } = await import('joysim/durable');
    const { put } = IDBObjectStore.prototype;
    let used;
    IDBObjectStore.prototype.put = function (...values) {
      used = this.transaction.durability;
      return put.apply(this, values);
    };
    for (const durability of [undefined, 'strict']) {
      const worlds = await openDurableWorlds(await indexedDbStore('durability', { durability }));
      await worlds.create(`${durability}`);
      assert.equal(used, durability ?? 'relaxed');
    }
    IDBObjectStore.prototype.put = put;
    const refused = indexedDbStore('durability', { durability: 'full' });
    await assert.rejects(refused, failure('invalid-argument', 'durability'));
  },
);
