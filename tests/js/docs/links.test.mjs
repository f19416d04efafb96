// Every link of the manual leads to a file of the repository, and to a heading that is there.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'node:test';
import { fromRoot } from '../support.mjs';
import { PAGES, SAMPLE, textOf } from './pages.mjs';

const proseOf = (page) => textOf(page).replace(SAMPLE, '');

/** As GitHub makes them. */
function anchorsOf(page) {
  const anchor = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d_ -]/gu, '')
      .replaceAll(' ', '-');
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchor(heading));
}

function linksOf(page) {
  const targets = [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)];
  return targets.map(([link, path, anchor]) => ({
    link: `${page}: ${link.slice(1)}`,
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

const links = PAGES.flatMap(linksOf);

test('no link is broken', () => {
  const isBroken = ({ file, anchor }) =>
    !existsSync(fromRoot(file)) || (anchor && !anchorsOf(file).includes(anchor));
  assert.deepEqual(
    links.filter(isBroken).map(({ link }) => link),
    [],
  );
});

test('every page is linked to', () => {
  assert.deepEqual(
    PAGES.filter((page) => page !== 'README.md' && !links.some(({ file }) => file === page)),
    [],
  );
});
