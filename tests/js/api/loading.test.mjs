import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import test from 'node:test';
import { fileURLToPath } from 'node:url';
import * as joysim from 'joysim';
import { assertFails, fromRoot } from '../support.mjs';

const { loadJoysim, JoysimError } = joysim;
const url = new URL(import.meta.resolve('joysim/joysim.wasm'));
const bytes = readFileSync(url);
const MIB = 1 << 20;

function assertSimulates(sim) {
  const world = sim.createPhysicsWorld();
  const body = world.createBody({ mass: 1 });
  world.tick();
  assert.ok(world.bodyVelocity(body)[1] < 0);
}

test('the package exports loadJoysim and JoysimError, and no more', () => {
  assert.deepEqual(Object.keys(joysim), ['JoysimError', 'intentDriver', 'loadJoysim']);
  const error = new JoysimError('busy', 'a message', 'a.path');
  assert.ok(error instanceof Error);
  assert.deepEqual([error.name, error.code, error.path], ['JoysimError', 'busy', 'a.path']);
  assert.match(error.stack, /^JoysimError: a message/);
});

test('importing compiles nothing, and loading needs no eval and compiles once', () => {
  const script = `
    let compiled = 0;
    const { compile, Module } = WebAssembly;
    WebAssembly.compile = (bytes) => (compiled++, compile(bytes));
    WebAssembly.Module = function (bytes) { compiled++; return new Module(bytes); };
    const { loadJoysim } = await import('joysim');
    const afterImport = compiled;
    await Promise.all([loadJoysim(), loadJoysim()]);
    (await loadJoysim()).createPhysicsWorld().tick();
    console.log(afterImport + ' then ' + compiled);`;
  const flags = ['--disallow-code-generation-from-strings', '--input-type=module', '-e', script];
  const output = execFileSync(process.execPath, flags, { cwd: fromRoot(''), encoding: 'utf8' });
  assert.equal(output, '0 then 1\n');
});

test('the script imports nothing, and the wasm asks only for memory, hooks and assets', () => {
  const script = readFileSync(new URL(import.meta.resolve('joysim')), 'utf8');
  assert.doesNotMatch(script, /\b(import|require)\s*[("'{*]/);
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(bytes));
  assert.deepEqual(imports.map(({ name }) => name).sort(), [
    'joy_host_call_hook',
    'joy_host_grow_memory',
    'joy_host_now',
    'joy_host_read_asset',
  ]);
});

test('the wasm may be a URL, a path, bytes or a module', async () => {
  const buffer = new Uint8Array(bytes).buffer;
  for (const wasm of [
    url,
    url.href,
    fileURLToPath(url),
    bytes,
    buffer,
    new WebAssembly.Module(bytes),
  ]) {
    assertSimulates(await loadJoysim({ wasm }));
  }
});

test('a served wasm is fetched once, and a failed fetch is not remembered', async (t) => {
  let requests = 0;
  const server = createServer((_, response) => {
    response.statusCode = ++requests === 1 ? 404 : 200;
    response.setHeader('connection', 'close').end(bytes);
  }).listen(0, '127.0.0.1');
  t.after(() => server.close());
  await once(server, 'listening');
  const wasm = `http://127.0.0.1:${server.address().port}/joysim.wasm`;
  await assert.rejects(loadJoysim({ wasm }), { path: 'wasm', message: /joysim\.wasm.*404/ });
  assertSimulates(await loadJoysim({ wasm }));
  assertSimulates(await loadJoysim({ wasm: new URL(wasm) }));
  assert.equal(requests, 2);
});

test('what cannot be loaded is refused with the reason', async () => {
  const emptyModule = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
  for (const [options, path, message] of [
    [{ wasm: 'no-such.wasm' }, 'wasm', /no-such\.wasm.*no such file/],
    [{ wasm: bytes.subarray(0, 1000) }, 'wasm', /cannot be loaded/],
    [{ wasm: emptyModule }, 'wasm', /not the joysim\.wasm of this version/],
    [{ wasm: 3 }, 'wasm', /got 3/],
    [{ maxMemoryBytes: 1000 }, 'maxMemoryBytes', /at least 1048576/],
    [{ maxMemoryBytes: Number.NaN }, 'maxMemoryBytes', /NaN/],
    [{ maxMemory: 1 }, 'maxMemory', /did you mean maxMemoryBytes/],
    [null, 'options', /null/],
  ]) {
    await assert.rejects(loadJoysim(options), { code: 'invalid-argument', path, message });
  }
});

test('loading again leaves the bodies of an earlier instance intact', async () => {
  const [sim, twin] = await Promise.all([loadJoysim(), loadJoysim()]);
  const world = sim.createPhysicsWorld();
  const bodies = Array.from({ length: 10 }, (_, x) => world.createBody({ position: [x, 0, 0] }));
  const third = await loadJoysim();
  for (const [x, body] of bodies.entries()) {
    assert.deepEqual(world.bodyPosition(body), [x, 0, 0]);
  }
  assert.ok(sim.heapBytes > 0);
  assert.deepEqual([twin.heapBytes, third.heapBytes], [0, 0]);
  assert.ok(Number.isInteger(sim.simulationVersion) && sim.simulationVersion >= 1);
});

test("one instance's handles are foreign to another", async () => {
  const [a, b] = [await loadJoysim(), await loadJoysim()].map((sim) => sim.createPhysicsWorld());
  const body = a.createBody();
  b.createBody();
  assert.equal(b.containsBody(body), false);
});

test('passing maxMemoryBytes throws out-of-memory, and the instance goes on', async () => {
  const sim = await loadJoysim({ maxMemoryBytes: 4 * MIB + 1000 });
  const world = sim.createPhysicsWorld();
  let made = 0;
  assertFails(() => {
    for (; made < 1e6; made++) {
      world.createBody({ mass: 1, position: [0, 0, made / 4], halfExtents: [0.1, 0.1, 0.1] });
    }
  }, 'out-of-memory');
  assert.equal(world.bodyCount, made);
  assert.ok(made > 1000);
  assert.ok(world.slotKeys.buffer.byteLength <= 4 * MIB);
  assertFails(() => sim.parseLevel(new Uint8Array(5 * MIB)), 'out-of-memory');
  world.dispose();
  assert.equal(sim.heapBytes, 0);
  assertSimulates(sim);
});
