// Every demo loads, draws, rewinds and reacts to input.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DEMOS } from '../../examples/particles/index.js';
import {
  hashOf,
  openDemo,
  POINTERS,
  pictureOf,
  pixelsThatDiffer,
  pointOf,
  scrubTo,
  stepTo,
  tap,
} from './playground-rig.mjs';
import { skip } from './site.mjs';

const [START, END] = [6, 48];

// Each input is given at tick START, and may give the way to end it.
const tapping = (pointer, place) => async (page) =>
  tap(page, pointer, await pointOf(page, 'canvas', place));
const holding = (key) => (page) => page.keyboard.down(key);

async function pushingTheStick(page) {
  const [middle, top] = [await pointOf(page, '.stick'), await pointOf(page, '.stick', [0.5, 0])];
  await POINTERS.touch(page, middle, top);
}

/** Takes hold of the middle one of the pixels that have a colour. Walls are grey. */
const dragging = (pointer) => async (page) => {
  const { x, y, width } = await page.locator('canvas').boundingBox();
  const places = [];
  for (const [place, pixel] of (await pictureOf(page)).entries()) {
    const channels = [0, 8, 16].map((shift) => (pixel >> shift) & 255);
    if (Math.max(...channels) - Math.min(...channels) > 60) {
      places.push(place);
    }
  }
  const place = places[places.length >> 1];
  const from = { x: x + (place % width), y: y + Math.floor(place / width) };
  await POINTERS[pointer](page, from, { x: from.x + 30, y: from.y - 30 });
};

const INPUTS = {
  bodies: tapping('mouse'),
  drive: holding('KeyW'),
  ragdolls: tapping('touch'),
  character: pushingTheStick,
  sensors: tapping('mouse'),
  sdf: tapping('touch'),
  building: tapping('mouse'),
  terrain: tapping('touch', [0.5, 0.7]),
  rollback: holding('ArrowRight'),
  ...Object.fromEntries(DEMOS.map(({ name }, i) => [name, dragging(i % 2 ? 'touch' : 'mouse')])),
  'connect-four': tapping('mouse', [0.3, 0.3]),
  platformer: holding('KeyD'),
};

for (const [name, giveInput] of Object.entries(INPUTS)) {
  test(name, { skip }, async (t) => {
    const page = await openDemo(t, name);
    const start = await stepTo(page, START);
    const undisturbed = await stepTo(page, END);
    const picture = await pictureOf(page);
    assert.ok(new Set(picture).size > 20, 'the canvas is blank');
    assert.match(await page.textContent('#step-time'), /^\d+\.\d\d ms$/);

    assert.equal(await scrubTo(page, START), start);
    assert.equal(await stepTo(page, END), undisturbed);

    await scrubTo(page, START);
    await giveInput(page);
    await stepTo(page, END);
    assert.notEqual(await hashOf(page), undisturbed);
    assert.ok(pixelsThatDiffer(await pictureOf(page), picture) > 10, 'the input does not show');
  });
}

test('the menu lists these demos and no other', { skip }, async (t) => {
  const page = await openDemo(t, 'cradle');
  const listed = await page.$$eval('#chooser option', (all) => all.map(({ value }) => value));
  assert.deepEqual(listed.sort(), [...Object.keys(INPUTS), 'durable'].sort());
});
