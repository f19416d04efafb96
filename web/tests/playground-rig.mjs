// Works the playground through its page. A demo is opened paused, so each test counts its own ticks.
import { openSite } from './site.mjs';

export const openDemo = (t, name, options) =>
  openSite(t, `?demo=${name}&paused`, { viewport: { width: 400, height: 440 }, ...options });

export const tickOf = async (page) => Number(await page.textContent('#tick'));
export const hashOf = (page) => page.textContent('#hash');
export const readout = (page, label) => page.textContent(`output[aria-label="${label}"]`);

export const reachTick = (page, tick) =>
  page.waitForFunction((text) => document.querySelector('#tick').textContent === text, `${tick}`);

/** Presses Step many times between two frames, since frames are what is slow. Gives the hash. */
export async function stepTo(page, tick) {
  await page.evaluate(
    (count) => {
      for (let i = 0; i < count; i++) {
        document.querySelector('#step').click();
      }
    },
    tick - (await tickOf(page)),
  );
  await reachTick(page, tick);
  return hashOf(page);
}

/** Gives the hash. */
export async function scrubTo(page, tick) {
  await page.fill('#timeline', `${tick}`);
  await reachTick(page, tick);
  return hashOf(page);
}

/** A point of an element, given in shares of its width and height. */
export async function pointOf(page, selector, [across, down] = [0.5, 0.5]) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return { x: x + across * width, y: y + down * height };
}

/** Each of these presses at the first point, moves through the rest, and gives the way to let go. */
export const POINTERS = {
  async mouse(page, first, ...rest) {
    await page.mouse.move(first.x, first.y);
    await page.mouse.down();
    for (const { x, y } of rest) {
      await page.mouse.move(x, y);
    }
    return () => page.mouse.up();
  },
  async touch(page, first, ...rest) {
    const session = await page.context().newCDPSession(page);
    const send = (type, ...touchPoints) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await send('touchStart', first);
    for (const point of rest) {
      await send('touchMove', point);
    }
    return () => send('touchEnd');
  },
};

/** A paused demo answers a tap with one tick. */
export async function tap(page, pointer, point) {
  const tick = await tickOf(page);
  const release = await POINTERS[pointer](page, point);
  await release();
  await reachTick(page, tick + 1);
}

/** The pixels of the canvas alone, as the screen shows them: one number each. */
export async function pictureOf(page) {
  const png = await page.screenshot({
    clip: await page.locator('canvas').boundingBox(),
    style: '#viewport { background: black !important } #viewport > :not(canvas) { opacity: 0 }',
  });
  const pixels = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    return new Uint8Array(context.getImageData(0, 0, image.width, image.height).data).toBase64();
  }, png.toString('base64'));
  return new Uint32Array(Uint8Array.from(Buffer.from(pixels, 'base64')).buffer);
}

export const pixelsThatDiffer = (a, b) => a.filter((pixel, i) => pixel !== b[i]).length;
