import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails, assertRefused } from '../support.mjs';
import { key, makeSurface } from './support.mjs';

const sim = await loadJoysim();

const CRATER = { center: [0, 0], radius: 1, depth: 1 };

test('a rejected definition names the item at fault and leaves nothing behind', () => {
  const heights = Array(9).fill(0);
  const create = (changes) => () => sim.createTerrainSurface({ heights, tileCells: 2, ...changes });
  const { heapBytes } = sim;
  for (const [path, ...values] of [
    ['tileCells', 1, 3, 256, '2'],
    ['levels', 0, 17, 1.5],
    ['rootTiles', [0, 1], [1, -1], [1], 1],
    ['origin', [0, Number.NaN], [0, 0, 0], [1e10, 0]],
    ['spacing', [1, 0], [Infinity, 1], 1],
    ['collisionLevel', -1, 1, 0.5, 2 ** 32],
    ['streamed', 1],
    ['detail', null, 2],
    ['heights', undefined, [], heights.slice(1), heights.with(2, '1'), 9],
    ['tileCell', 2],
  ]) {
    for (const value of values) {
      assertRefused(create({ [path]: value }), path);
    }
  }
  for (const [name, value] of [
    ['levels', undefined],
    ['levels', 9],
    ['seed', 0.5],
    ['amplitude', -1],
    ['roughness', 2],
    ['sead', 1],
  ]) {
    assertRefused(create({ detail: { levels: 1, [name]: value } }), `detail.${name}`);
  }
  for (const height of [Number.NaN, Infinity, -2e5]) {
    assertRefused(create({ heights: heights.with(7, height) }), 'heights[7]');
  }
  assertFails(create({ rootTiles: [2 ** 32 - 1, 1] }), 'limit-exceeded', 'rootTiles');
  assertFails(create({ tileCells: 128, levels: 16 }), 'limit-exceeded', 'heights');
  assertRefused(() => sim.createTerrainSurface(), 'options');
  assert.equal(sim.heapBytes, heapBytes);
});

test('a rejected call changes nothing, whether or not the surface is in a world', () => {
  const [world, surface] = [sim.createPhysicsWorld(), makeSurface(sim, { streamed: true })];
  for (const owner of [surface, world]) {
    const hash = owner.hash();
    for (const [path, ...values] of [
      ['center', undefined, [0, 0, 0], [0, Number.NaN]],
      ['radius', undefined, 0, -1, Number.NaN, 100_001],
      ['depth', undefined, -1, 100_001],
      ['rimHeight', -1, Infinity, null],
      ['rim', 1],
    ]) {
      for (const value of values) {
        assertRefused(() => surface.addCrater({ ...CRATER, [path]: value }), path);
      }
    }
    for (const method of ['loadTile', 'unloadTile', 'tileMesh']) {
      assertRefused(() => surface[method]([0, 0, 0]), 'key');
      assertRefused(() => surface[method](key(2, 0, 0)), 'key.level');
      assertRefused(() => surface[method](key(2 ** 32, 0, 0)), 'key.level');
      assertRefused(() => surface[method](key(0, 4, 0)), 'key.x');
      assertRefused(() => surface[method](key(0, 0, -1)), 'key.z');
    }
    assertRefused(() => surface.unloadTile(key(1, 0, 0)), 'key.level');
    assertRefused(() => surface.tile(key(0, 0.5, 0)), 'key.x');
    assertRefused(() => surface.tileMesh({ ...key(1, 0, 0), seams: 16 }), 'seams');
    assertRefused(() => surface.heightAt('0', 0), 'x');
    assertRefused(() => surface.normalAt(0), 'z');
    assertRefused(() => surface.selectTiles([0, Number.NaN, 0]), 'viewer');
    assertRefused(() => surface.selectTiles([0, 0, 0], { range: 17 }), 'range');
    assertRefused(() => surface.selectTiles([0, 0, 0], { asIfResident: 1 }), 'asIfResident');
    assertRefused(() => surface.selectTiles([0, 0, 0], {}, [1]), 'out');
    assert.equal(owner.hash(), hash);
    sim.createTerrainColliders().sync(world, surface, []);
  }
  assertFails(() => makeSurface(sim).unloadTile(key(0, 0, 0)), 'conflict');
});

test('bad options are refused when the colliders are made', () => {
  for (const [path, ...values] of [
    ['offset', [0, Number.NaN, 0], [0, 0]],
    ['radius', -1, Infinity],
    ['friction', -1],
    ['restitution', 2],
    ['key', -1, 2 ** 30, 0.5],
    ['radios', 1],
  ]) {
    for (const value of values) {
      assertRefused(() => sim.createTerrainColliders({ [path]: value }), path);
    }
  }
});

test('a rejected sync changes nothing', async () => {
  const [world, surface, other] = [sim.createPhysicsWorld(), makeSurface(sim), await loadJoysim()];
  const colliders = sim.createTerrainColliders();
  const hash = world.hash();
  const here = [0, 0, 0];
  for (const [path, ...args] of [
    ['world', surface, surface, []],
    ['world', other.createPhysicsWorld(), surface, []],
    ['surface', world, world, []],
    ['surface', world, makeSurface(other), []],
    ['anchors', world, surface, undefined],
    ['anchors[0]', world, surface, here],
    ['anchors[1]', world, surface, [here, null]],
    ['out', world, surface, [here], []],
  ]) {
    assertRefused(() => colliders.sync(...args), path);
  }
  const crowd = Array(4097).fill(here);
  assertFails(() => colliders.sync(world, surface, crowd), 'limit-exceeded', 'anchors');
  const fine = makeSurface(sim, { detail: { levels: 8 }, collisionLevel: -8 });
  assertFails(() => colliders.sync(world, fine, [here]), 'limit-exceeded', 'radius');
  assert.equal(world.hash(), hash);
  world.dispose();
  assertFails(() => colliders.sync(world, surface, []), 'disposed', 'world');
  assertFails(() => colliders.clear(world), 'disposed', 'world');
});

test('anchors that together want too many tiles leave the ground as it was', () => {
  const layout = { tileCells: 2, levels: 1, rootTiles: [256, 256], origin: [0, 0] };
  const [surface, other] = [0, 1].map((height) => makeSurface(sim, layout, () => height));
  const world = sim.createPhysicsWorld();
  const colliders = sim.createTerrainColliders({ radius: 100 });
  // Each of these reaches over 7,800 tiles.
  const crowd = [100, 256, 412].map((along) => [along, 0, along]);
  const refuse = (given, anchors) => {
    const hash = world.hash();
    assertFails(() => colliders.sync(world, given, anchors), 'limit-exceeded', 'radius');
    assert.equal(world.hash(), hash);
  };
  refuse(surface, crowd);
  colliders.sync(world, surface, [[512, 0, 0]]);
  refuse(surface, crowd);
  refuse(other, crowd);
  // The 2,000 tiles that it has count too.
  refuse(surface, [[512, 0, 0], crowd[0], crowd[2]]);
});

test('all of a disposed surface throws disposed, also if a getter disposes of it', () => {
  const surface = makeSurface(sim);
  const crater = {
    ...CRATER,
    get depth() {
      surface.dispose();
      return 1;
    },
  };
  assertFails(() => surface.addCrater(crater), 'disposed');
  const names = Object.getOwnPropertyNames(Object.getPrototypeOf(surface));
  for (const name of names.filter((each) => each !== 'constructor')) {
    assertFails(() => surface[name](), 'disposed');
  }
});
