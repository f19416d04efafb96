// The static build in Chromium, served from a sub-path. `make web-build` makes it.
import assert from 'node:assert/strict';
import { openPage } from '../../tests/js/browser.mjs';

export { skip } from '../../tests/js/browser.mjs';

/**
 * Opens a page of the site, such as 'editor/' or '?demo=drive', and waits for its loading screen to
 * end in `state`. If that is 'ready', an error on the console fails the test. `before` is given the
 * page before it loads.
 */
export async function openSite(t, path, options = {}) {
  const { viewport = { width: 640, height: 480 }, state = 'ready', before } = options;
  const page = await openPage(t);
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  if (state === 'ready') {
    t.after(() => assert.deepEqual(errors, []));
  }
  await page.setViewportSize(viewport);
  await before?.(page);
  await page.goto(`/build/web/${path}`);
  await loaded(page, state);
  return page;
}

/** Waits for the loading screen to end, as after a reload. */
export async function loaded(page, state = 'ready') {
  const body = await page.waitForSelector('body[data-state]', { state: 'attached' });
  const failure = await page.locator('.loading').allTextContents();
  assert.equal(await body.getAttribute('data-state'), state, failure[0]);
}

/** Drops files on the page. Each is a text or bytes, by its name. */
export function dropFiles(page, files) {
  const entries = Object.entries(files).map(([name, data]) => [name, [...Buffer.from(data)]]);
  return page.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of all) {
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    }
    dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
  }, entries);
}
