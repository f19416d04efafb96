// What startFrameLoop takes from a real page: animation frames, the keyboard and visibility.
import assert from 'node:assert/strict';
import test from 'node:test';
import { openPage, skip } from '../browser.mjs';

/** A page with a running loop, whose `nextFrame()` gives what the next frame saw. */
async function openLoop(t, html = '') {
  const page = await openPage(t);
  await page.evaluate(async (html) => {
    const { startFrameLoop } = await import('joysim/frame');
    document.body.innerHTML = html;
    let report;
    let presses = 0;
    window.nextFrame = () => new Promise((resolve) => (report = resolve));
    window.loop = startFrameLoop({
      captureKeys: ['Space'],
      input({ elapsedSeconds, keys }) {
        presses += keys.wasPressed('KeyW');
        report?.({ elapsedSeconds, presses, isDown: keys.isDown('KeyW') });
      },
    });
    await nextFrame();
  }, html);
  const isDown = () => page.evaluate(async () => (await nextFrame()).isDown);
  return { page, keyboard: page.keyboard, isDown };
}

test('a stall counts as 0.1 s, and time spent hidden as none', { skip }, async (t) => {
  const { page } = await openLoop(t);
  const elapsed = await page.evaluate(async () => {
    async function afterStall(onStall) {
      await nextFrame();
      for (const end = performance.now() + 250; performance.now() < end; ) {}
      onStall?.();
      return (await nextFrame()).elapsedSeconds;
    }
    return [
      await afterStall(),
      await afterStall(() => document.dispatchEvent(new Event('visibilitychange'))),
    ];
  });
  assert.deepEqual(elapsed, [0.1, 0]);
});

test('a held key is one press, and comes up even if its event is stopped', { skip }, async (t) => {
  const { page, keyboard, isDown } = await openLoop(t);
  await page.evaluate(() => document.addEventListener('keyup', (e) => e.stopPropagation()));
  for (let repeat = 0; repeat < 3; repeat++) {
    await keyboard.down('w');
    assert.equal(await isDown(), true);
  }
  await keyboard.up('w');
  assert.equal(await isDown(), false);
  assert.equal((await page.evaluate('nextFrame()')).presses, 1);
});

test('keys are released when focus leaves the window, or Command goes down', {
  skip,
}, async (t) => {
  const { page, keyboard, isDown } = await openLoop(t, '<iframe></iframe>');
  for (const leave of [() => keyboard.press('Meta'), () => page.click('iframe')]) {
    await keyboard.down('w');
    assert.equal(await isDown(), true);
    await leave();
    assert.equal(await isDown(), false);
    await keyboard.up('w');
  }
});

test('typing in a field is left to the field', { skip }, async (t) => {
  const html = '<input id="name"><textarea></textarea><p contenteditable>.</p><input type="range">';
  const { page, keyboard } = await openLoop(t, html);
  const presses = [];
  for (const field of ['#name', 'textarea', 'p', '[type=range]']) {
    await page.focus(field);
    await keyboard.type('w w');
    presses.push((await page.evaluate('nextFrame()')).presses > 0);
  }
  assert.deepEqual(presses, [false, false, false, true]);
  assert.equal(await page.inputValue('#name'), 'w w');
});

test('a captured key presses no button until the loop has stopped', { skip }, async (t) => {
  const { page } = await openLoop(t, '<button onclick="this.append(1)"></button>');
  const clicksAfter = async (key) => {
    await page.press('button', key);
    return (await page.textContent('button')).length;
  };
  assert.deepEqual([await clicksAfter('Space'), await clicksAfter('Enter')], [0, 1]);
  await page.evaluate('loop.stop()');
  assert.equal(await clicksAfter('Space'), 2);
});

test('an error is shown as text and thrown on, unless onError takes it', { skip }, async (t) => {
  const page = await openPage(t);
  const outcome = await page.evaluate(async () => {
    const { startFrameLoop } = await import('joysim/frame');
    const seen = [];
    addEventListener('error', (event) => {
      event.preventDefault();
      seen.push('uncaught');
    });
    function simulation() {
      throw new Error('<b>no level</b>');
    }
    const loops = [
      startFrameLoop({ simulation }),
      startFrameLoop({ simulation, onError: (_, phase) => seen.push(phase) }),
    ];
    for (let frame = 0; frame < 3; frame++) {
      await new Promise(requestAnimationFrame);
    }
    return [seen, loops.map((loop) => loop.isRunning)];
  });
  assert.deepEqual(outcome, [
    ['uncaught', 'simulation'],
    [false, false],
  ]);
  assert.deepEqual(await page.getByRole('alert').allTextContents(), [
    'Stopped in the simulation phase. Error: <b>no level</b>',
  ]);
});
