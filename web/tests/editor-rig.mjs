// Works the editor through its page. `editor`, which the page offers its console, is only read.
import { readFileSync } from 'node:fs';
import { dropFiles, openSite } from './site.mjs';

/** Each test starts from the sample level, and agrees to discard changes. */
export async function openEditor(t, viewport = { width: 960, height: 540 }) {
  const before = async (page) => {
    page.on('dialog', (dialog) => dialog.accept());
    await page.evaluate(
      () =>
        new Promise((resolve) => {
          indexedDB.deleteDatabase('joysim-editor').onsuccess = resolve;
        }),
    );
  };
  return openSite(t, 'editor/', { viewport, before });
}

export async function openLevel(page, fileName, text, objects = {}) {
  await dropFiles(page, { ...objects, [fileName]: text });
  await page.waitForSelector(`output[aria-label="File name"]:text-is("${fileName}")`);
}

export const levelOf = (...entities) => JSON.stringify({ version: 1, name: 'Test', entities });
export const textOf = (page) => page.evaluate(() => editor.workspace.document.text());
export const entityOf = (page, id) =>
  page.evaluate((each) => editor.workspace.document.entity(each), id);
export const rowOf = (page, id) => page.locator(`[role=option][data-id="${id}"]`);
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

export async function choose(page, menu, item) {
  await press(page, menu);
  await page.getByRole('menuitem', { name: item, exact: true }).first().click();
}

export async function enter(page, path, value) {
  const input = page.locator(`[data-path="${path}"] input`).first();
  await input.fill(`${value}`);
  await input.press('Enter');
}

/** The name and the bytes of the file that `act` downloads. */
export async function downloadOf(page, act) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Where an entity's origin is on the screen, after the next drawing. */
export const placeOf = (page, id) =>
  page.evaluate(async (each) => {
    await new Promise(requestAnimationFrame);
    const { level, stage } = editor.viewport;
    const { x, y } = level.objectOf(each).position.clone().project(stage.camera);
    const { left, top, width, height } = stage.canvas.getBoundingClientRect();
    return { x: left + ((x + 1) * width) / 2, y: top + ((1 - y) * height) / 2 };
  }, id);

/** Drags the gizmo from a point, in three moves. Gives the way to let go. */
export async function drag(page, from, dx, dy) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + dx, from.y + dy, { steps: 3 });
  return () => page.mouse.up();
}
