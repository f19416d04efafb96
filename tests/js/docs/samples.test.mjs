// Every sample of the manual is type-checked or compiled, and run.
import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, test } from 'node:test';
import { openPage, skip } from '../browser.mjs';
import { boxModel } from '../cli/models.mjs';
import { fromBuild } from '../parity/harness.mjs';
import { fromRoot } from '../support.mjs';
import { PAGES, programsOf, samplesOf } from './pages.mjs';
import { assertPrinted, run, scratchFolder } from './running.mjs';
import { bundle, runInNode, writeScripts } from './scripts.mjs';

const NEEDS_A_PAGE =
  /\b(document\.(querySelector|getElementById|createElement|body)|window\.|requestAnimationFrame|startFrameLoop|indexedDbStore)\b/;
const CLI = fromRoot('dist/cli.js');

const root = scratchFolder();
const samples = PAGES.flatMap(samplesOf);
const scripts = PAGES.flatMap((page) => writeScripts(page, root));
const inLanguage = (wanted, all = samples) => all.filter(({ language }) => language === wanted);
const nameOf = ({ page, line }) => `${page}:${line}`;

function folderFor({ page, line }) {
  const folder = join(root, `${basename(page, '.md')}-${line}`);
  mkdirSync(folder);
  return folder;
}

test('every sample is in a language that is checked here, or is plain text', () => {
  const known = ['js', 'ts', 'c', 'json', 'sh', ''];
  assert.deepEqual(samples.filter(({ language }) => !known.includes(language)).map(nameOf), []);
  assert.ok(scripts.some(({ name }) => name.startsWith('README.md')));
});

// Samples are written to be read, so they leave out types and checks for null.
test('the scripts fit the types of the package', async () => {
  const compilerOptions = { rootDir: '.', checkJs: true, strict: false, noUnusedLocals: false };
  const config = {
    extends: fromRoot('tsconfig.json'),
    compilerOptions: { ...compilerOptions, noUnusedParameters: false, noImplicitReturns: false },
    include: ['*/*.js', '*/*.ts'],
  };
  writeFileSync(join(root, 'tsconfig.json'), JSON.stringify(config));
  await run(root, fromRoot('node_modules/.bin/tsc'), '-p', '.');
});

/** Runs it on a page that has a canvas, and then lets it draw two frames. */
async function runInChromium(t, script) {
  const text = bundle(script, { external: ['joysim'] });
  const page = await openPage(t);
  return page.evaluate(async (code) => {
    const lines = [];
    const show = (value) => (typeof value === 'object' ? JSON.stringify(value) : String(value));
    console.log = (...values) => lines.push(values.map(show).join(' '));
    document.body.innerHTML = '<canvas style="width: 200px; height: 150px"></canvas>';
    await import(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return lines.join('\n');
  }, text);
}

describe('scripts', { concurrency: 2 }, () => {
  for (const script of scripts) {
    const needsPage = script.samples.some(({ code }) => NEEDS_A_PAGE.test(code));
    test(script.name, { skip: needsPage && skip }, async (t) => {
      assertPrinted(
        await (needsPage ? runInChromium(t, script) : runInNode(script)),
        script.samples,
      );
    });
  }
});

describe('C', () => {
  const MAIN = /^int main\(/m;
  for (const program of PAGES.flatMap((page) =>
    programsOf(inLanguage('c', samplesOf(page)), MAIN),
  )) {
    test(nameOf(program[0]), async () => {
      const folder = folderFor(program[0]);
      writeFileSync(join(folder, 'sample.c'), program[0].code);
      const flags = ['-std=c11', '-Wall', '-Werror', `-I${fromRoot('include')}`];
      await run(folder, 'cc', ...flags, 'sample.c', fromBuild('native', 'libjoysim.a'), '-lm');
      assertPrinted(await run(folder, './a.out'), program);
    });
  }
});

describe('JSON', () => {
  for (const sample of inLanguage('json')) {
    test(nameOf(sample), async () => {
      const folder = folderFor(sample);
      const data = JSON.parse(sample.code);
      const level = data.id ? { version: 1, name: 'Sample', entities: [data] } : data;
      const joysim = (...args) => run(folder, process.execPath, CLI, ...args);
      writeFileSync(join(folder, 'sample.json'), JSON.stringify(level));
      if (data[0]?.intent) {
        await joysim('run', fromRoot('fixtures/track.joylevel'), '--inputs', 'sample.json');
      } else if (level.entities || level.entity) {
        await joysim('validate', 'sample.json');
      }
    });
  }
});

// Lines that install or build are left to the tests of the package.
describe('command lines', () => {
  for (const sample of inLanguage('sh')) {
    const commands = [...sample.code.matchAll(/^(npx |build\/native\/)joysim ([^#\n]*)/gm)];
    if (commands.length > 0) {
      test(nameOf(sample), async () => {
        const folder = folderFor(sample);
        symlinkSync(fromRoot('fixtures'), join(folder, 'fixtures'));
        writeFileSync(join(folder, 'chair.glb'), boxModel().glb());
        for (const [, where, args] of commands) {
          const program = where === 'npx ' ? CLI : fromBuild('native', 'joysim');
          await run(folder, program, ...args.trim().split(/ +/));
        }
      });
    }
  }
});
