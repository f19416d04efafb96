import assert from 'node:assert/strict';
import test from 'node:test';
import { openPage, skip } from '../browser.mjs';
import { assertNear } from '../support.mjs';

/** A world of 100 by 100 on a square canvas. The page gets `world`, `picture` and two helpers. */
async function openCanvas(t, options = {}) {
  const page = await openPage(t);
  await page.evaluate(async (given) => {
    const { loadJoysim } = await import('joysim');
    const { createParticleCanvas } = await import('joysim/canvas');
    document.body.innerHTML = '<canvas style="width: 300px; height: 300px"></canvas>';
    const canvas = document.querySelector('canvas');
    const world = (await loadJoysim()).createParticleWorld({ bounds: [0, 0, 100, 100] });
    const picture = createParticleCanvas(canvas, world, given);
    const context = canvas.getContext('2d');
    function colorAt(x, y) {
      const at = context.getTransform().transformPoint({ x, y });
      return [...context.getImageData(at.x, at.y, 1, 1).data];
    }
    function play(frames) {
      for (let i = 0; i < frames; i++) {
        picture.applyDrag();
        world.tick();
      }
    }
    Object.assign(window, { canvas, world, picture, colorAt, play, createParticleCanvas });
  }, options);
  return page;
}

/** The canvas starts at the body's margin of 8 pixels. */
const MIDDLE = 158;

test('particles have the colours of their materials, and walls their own', { skip }, async (t) => {
  const page = await openCanvas(t, { colors: ['red', 'lime'], wallColor: 'blue' });
  const colors = await page.evaluate(() => {
    world.addParticle({ position: [20, 20], radius: 5 });
    world.addParticle({ position: [40, 20], radius: 5, material: world.createMaterial({}) });
    world.removeParticle(world.addParticle({ position: [60, 20], radius: 5 }));
    world.addWall({ from: [10, 80], to: [90, 80], radius: 2 });
    picture.draw();
    return [colorAt(20, 20), colorAt(40, 20), colorAt(60, 20), colorAt(50, 80)];
  });
  assert.deepEqual(colors.map(String), ['255,0,0,255', '0,255,0,255', '0,0,0,0', '0,0,255,255']);
});

test('a link is red under tension, and blue under compression', { skip }, async (t) => {
  const page = await openCanvas(t, { fullStress: 5 });
  const [pulled, pushed] = await page.evaluate(() => {
    world.setGravity([0, 10]);
    world.addLink({ a: world.addParticle({ position: [25, 50], radius: 1 }), anchor: [25, 10] });
    world.addLink({ a: world.addParticle({ position: [75, 50], radius: 1 }), anchor: [75, 90] });
    world.tick();
    picture.draw();
    return [colorAt(25, 30), colorAt(75, 70)];
  });
  assert.ok(pulled[0] > 3 * pulled[2], `${pulled}`);
  assert.ok(pushed[2] > 3 * pushed[0], `${pushed}`);
});

test('the mouse drags a particle, and a restore leaves no pivot behind', { skip }, async (t) => {
  const page = await openCanvas(t, { yUp: true });
  const hash = await page.evaluate(() => {
    window.ball = world.addParticle({ position: [50, 50], radius: 3 });
    return world.hash();
  });
  await page.mouse.move(MIDDLE, MIDDLE);
  await page.mouse.down();
  await page.mouse.move(MIDDLE + 60, MIDDLE - 60);
  assert.equal(await page.evaluate(() => world.hash()), hash);

  const [position, pointer] = await page.evaluate((middle) => {
    play(60);
    window.held = world.checkpoint();
    return [world.particleState(ball).position, picture.toWorld(middle + 60, middle - 60)];
  }, MIDDLE);
  assertNear(position, pointer, 0.01);
  assert.ok(position[0] > 65 && position[1] > 65);

  await page.mouse.up();
  const linkCounts = await page.evaluate(() => {
    world.restore(held);
    const restored = world.linkCount;
    play(1);
    return [restored, world.linkCount];
  });
  assert.deepEqual(linkCounts, [1, 0]);
});

test('two fingers hold two particles, until the picture is disposed', { skip }, async (t) => {
  const page = await openCanvas(t);
  const touchPoints = [MIDDLE - 80, MIDDLE + 80].map((x, id) => ({ x, y: MIDDLE, id }));
  const balls = await page.evaluate(
    (points) => points.map(({ x, y }) => world.addParticle({ position: picture.toWorld(x, y) })),
    touchPoints,
  );
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
  await page.waitForFunction(() => picture.dragged.length === 2);
  assert.deepEqual((await page.evaluate(() => picture.dragged)).sort(), balls.sort());
  const linkCounts = await page.evaluate(() => {
    play(1);
    const held = world.linkCount;
    picture.dispose();
    return [held, world.linkCount];
  });
  assert.deepEqual(linkCounts, [2, 0]);
});

test('a bad option is refused by its name', { skip }, async (t) => {
  const page = await openCanvas(t);
  const bad = { view: [0, 0, 0, 1], background: 'nocolour', fullStress: 0, colors: [], yup: true };
  for (const [name, value] of Object.entries(bad)) {
    const path = await page.evaluate(
      (options) => {
        try {
          createParticleCanvas(canvas, world, options);
        } catch (error) {
          return error.path;
        }
      },
      { [name]: value },
    );
    assert.equal(path, name);
  }
});
