import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { loadJoysim } from 'joysim';
import { fromRoot } from '../../tests/js/support.mjs';
import {
  choose,
  downloadOf,
  drag,
  enter,
  entityOf,
  levelOf,
  openEditor,
  openLevel,
  placeOf,
  press,
  rowOf,
  textOf,
} from './editor-rig.mjs';
import { dropFiles, loaded, skip } from './site.mjs';

const sim = await loadJoysim();
const YARD = fromRoot('../shared/reference/test-yard.joylevel');
const noYard = !existsSync(YARD) && 'the reference files are not here';
const BOX = { render: { shape: 'box' }, physics: { shape: 'box', mass: 1 } };
const box = (id, position = [0, 0, 0]) => ({ id, components: BOX, transform: { position } });

/** The open level has a `crate` and a `kart`, and these bytes. */
async function editUndoAndDrive(page, bytes) {
  const crate = await entityOf(page, 'crate');
  const place = await placeOf(page, 'crate');
  await page.mouse.click(place.x, place.y);
  assert.equal(await rowOf(page, 'crate').getAttribute('aria-selected'), 'true');
  await (await drag(page, await placeOf(page, 'crate'), 40, -25))();
  await enter(page, 'components.physics.mass', 30);
  const edited = await entityOf(page, 'crate');
  assert.notDeepEqual(edited.transform.position, crate.transform.position);
  assert.equal(edited.components.physics.mass, 30);

  await page.keyboard.press('Control+z');
  assert.deepEqual(await entityOf(page, 'crate'), { ...crate, transform: edited.transform });
  await page.keyboard.press('Control+z');
  assert.ok(await page.getByRole('button', { name: 'Undo', exact: true }).isDisabled());
  assert.deepEqual((await downloadOf(page, () => press(page, 'Save'))).bytes, bytes);

  const startZ = (await entityOf(page, 'kart')).transform.position[2];
  await press(page, 'Play');
  await page.keyboard.down('KeyW');
  await page.waitForFunction((z) => {
    const { runtime } = editor.player;
    return runtime.physics.bodyPosition(runtime.body('kart'))[2] > z + 2;
  }, startZ);
  await page.keyboard.up('KeyW');
  await press(page, 'Stop');
  assert.equal(await textOf(page), bytes.toString());

  await page.keyboard.press('Control+Shift+z');
  await page.keyboard.press('Control+y');
  assert.deepEqual(await entityOf(page, 'crate'), edited);
}

test('the test yard is edited, undone, saved and driven', { skip: skip || noYard }, async (t) => {
  const page = await openEditor(t);
  const chooser = page.waitForEvent('filechooser');
  await choose(page, 'File', 'Level or objects…');
  await (await chooser).setFiles(YARD);
  await rowOf(page, 'look').waitFor();
  await editUndoAndDrive(page, readFileSync(YARD));
});

test('so is the sample level', { skip }, async (t) => {
  const page = await openEditor(t);
  await editUndoAndDrive(page, Buffer.from(await textOf(page)));
});

test('a broken file shows its error and keeps the open level', { skip }, async (t) => {
  const page = await openEditor(t);
  await openLevel(page, 'one.joylevel', levelOf(box('a')));
  const text = await textOf(page);
  const broken = [
    ['cut.joylevel', text.slice(0, 60), /line \d/],
    ['twice.joylevel', levelOf(box('a'), box('a')), /entities\[1\]/],
    ['latin.joyobject', Buffer.from('{"name":"\xe9"}', 'latin1'), /UTF-8/],
  ];
  for (const [name, data, reason] of broken) {
    await dropFiles(page, { [name]: data });
    assert.match(await page.textContent(`[role=alert]:has-text("${name}")`), reason);
    assert.equal(await textOf(page), text);
  }
});

test('a name that looks like markup stays text', { skip }, async (t) => {
  const name = '<img src=x onerror=alert(1)>';
  const page = await openEditor(t);
  const entity = { id: name, name, tags: [name], components: { [name]: { [name]: name } } };
  await openLevel(page, 'one.joylevel', levelOf(entity));
  await page.getByRole('option', { name }).click();
  assert.equal(await page.inputValue('[data-path="name"] input'), name);
  await dropFiles(page, { [name]: name });
  assert.ok((await page.textContent('[role=alert]')).startsWith(name));
  assert.equal(await page.locator('img:not(.brand img)').count(), 0);
});

test('entities are added, turned, scaled, duplicated and deleted', { skip }, async (t) => {
  const page = await openEditor(t);
  await openLevel(page, 'one.joylevel', levelOf());
  const [{ label }] = sim.createComponentCatalog({ schemas: 'all' }).get('physics').presets;
  await choose(page, 'Add', label);
  const { id } = JSON.parse(await textOf(page)).entities[0];
  for (const [tool, part] of Object.entries({ Rotate: 'rotation', Scale: 'scale' })) {
    await press(page, tool);
    const { x, y } = await placeOf(page, id);
    const before = await entityOf(page, id);
    const cancelled = await drag(page, { x: x + 2, y }, 30, -20);
    await page.keyboard.press('Escape');
    await cancelled();
    assert.deepEqual(await entityOf(page, id), before);
    await (await drag(page, { x: x + 2, y }, 30, -20))();
    assert.notDeepEqual((await entityOf(page, id)).transform[part], before.transform[part]);
  }
  await page.keyboard.press('Control+d');
  assert.equal(await page.getByRole('listbox').getByRole('option').count(), 2);
  await page.keyboard.press('Delete');
  assert.equal(await page.getByRole('listbox').getByRole('option').getAttribute('data-id'), id);
});

test('an issue shows beside its field, and keeps the level from playing', { skip }, async (t) => {
  const page = await openEditor(t);
  await openLevel(page, 'one.joylevel', levelOf(box('a')));
  await rowOf(page, 'a').click();
  await enter(page, 'components.physics.mass', -1);
  assert.match(
    await page.textContent('[data-path="components.physics.mass"] .issue'),
    /at least 0/,
  );
  await press(page, 'Play');
  assert.match(await page.textContent('[role=alert]'), /components\.physics\.mass/);
  assert.ok(await page.getByRole('button', { name: 'Play' }).isVisible());
});

test('an edit of a linked entity is an override, until its object is saved', {
  skip,
}, async (t) => {
  const page = await openEditor(t);
  const template = 'assets/box.joyobject';
  const object = JSON.stringify({ version: 1, name: 'Box', entity: box('object') });
  const level = levelOf({ id: 'a', template }, { id: 'b', template });
  await openLevel(page, 'two.joylevel', level, { 'box.joyobject': object });
  await rowOf(page, 'a').click();
  await enter(page, 'components.physics.mass', 7);
  assert.deepEqual((await entityOf(page, 'a')).overrides, { components: { physics: { mass: 7 } } });

  const { name, bytes } = await downloadOf(page, () => press(page, 'Save object'));
  assert.equal(name, 'box.joyobject');
  assert.equal(sim.parseObject(bytes).entity.components.physics.mass, 7);
  await rowOf(page, 'b').click();
  assert.equal(await page.inputValue('[data-path="components.physics.mass"] input'), '7');
});

test('unsaved work survives a reload', { skip }, async (t) => {
  const page = await openEditor(t);
  await openLevel(page, 'one.joylevel', levelOf(box('a')));
  await rowOf(page, 'a').click();
  await enter(page, 'name', 'Kept');
  const text = await textOf(page);
  await page.reload();
  await loaded(page);
  assert.equal(await textOf(page), text);
  assert.equal(await page.textContent('output.unsaved'), 'one.joylevel');
});

test('among 5,000 entities, an edit touches only what changed', { skip }, async (t) => {
  const page = await openEditor(t);
  const boxes = Array.from({ length: 5000 }, (_, i) => box(`b${i}`, [(i % 70) * 2, 0, i / 35]));
  await openLevel(page, 'many.joylevel', levelOf(...boxes));
  assert.equal(await page.textContent('#outliner output'), '5,000');
  assert.ok((await page.getByRole('option').count()) < 40);
  await rowOf(page, 'b3').click();

  await page.evaluate(() => {
    const { level } = editor.viewport;
    const setEntity = level.setEntity.bind(level);
    window.touched = [];
    level.setEntity = (entity) => touched.push(`picture ${entity.id}`) && setEntity(entity);
    const note = ({ target }) => touched.push(`row ${target.closest('[role=option]')?.dataset.id}`);
    const all = { subtree: true, childList: true, attributes: true };
    new MutationObserver((records) => records.map(note)).observe(
      document.querySelector('#outliner'),
      all,
    );
  });
  await enter(page, 'name', 'Renamed');
  assert.deepEqual(await page.evaluate(() => touched), ['picture b3', 'row b3']);
});
