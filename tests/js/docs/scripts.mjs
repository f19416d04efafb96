// Writes the JavaScript and TypeScript of a page as programs, each in a folder of its own.
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buildSync } from 'esbuild';
import { nest, programsOf, samplesOf } from './pages.mjs';
import { run } from './running.mjs';

const OPENING = /^import .*\bloadJoysim\b/m;
const GIVEN = [
  "import { loadJoysim } from 'joysim';",
  'const sim = await loadJoysim(), world = sim.createPhysicsWorld(), frameSeconds = 1 / 60;',
];
const IMPORT = /^import ([^;]*?) from (['"].*['"]);/gm;

/** One import for each name, so that a name that two samples import is imported once. */
function importsOf(code) {
  return [...code.matchAll(IMPORT)].flatMap(([statement, clause, from]) => {
    const [, type, names] = clause.match(/^(type )?{([\s\S]*)}$/) ?? [];
    const one = (name) => `import ${type ?? ''}{ ${name} } from ${from};`;
    return names?.match(/\w[\w ]*\w/g).map(one) ?? [statement];
  });
}

function sourceOf(samples, files) {
  const code = samples.map((sample) => sample.code).join('');
  const head = new Set([
    ...(OPENING.test(code) ? [] : GIVEN),
    ...importsOf(code),
    ...files.map(({ file }) => `import './${file}';`),
  ]);
  const blankImports = (text) => text.replace(IMPORT, (found) => found.replace(/./g, ''));
  return [...head].join('') + nest(samples, blankImports);
}

/** Gives `{ name, folder, main, samples }` for each program. */
export function writeScripts(page, root) {
  const scripts = samplesOf(page).filter(({ language }) => ['js', 'ts'].includes(language));
  return programsOf(scripts, OPENING).map((samples) => {
    const files = samples.filter(({ file }) => file);
    const inline = samples.filter(({ file }) => !file);
    const folder = join(root, `${basename(page, '.md')}-${samples[0].line}`);
    const main = `${basename(page)}.${inline.some(({ language }) => language === 'ts') ? 'ts' : 'js'}`;
    mkdirSync(folder);
    writeFileSync(join(folder, main), sourceOf(inline, files));
    for (const { file, line, code } of files) {
      writeFileSync(join(folder, file), '\n'.repeat(line) + code);
    }
    return { name: `${page}:${samples[0].line}`, folder, main, samples };
  });
}

/** The program as one module, with its files in it and its types taken out. */
export function bundle({ folder, main }, options) {
  const common = { bundle: true, format: 'esm', ignoreAnnotations: true, write: false };
  return buildSync({ entryPoints: [join(folder, main)], ...common, ...options }).outputFiles[0]
    .text;
}

/** Gives what it prints. Timers and servers that it leaves running are not waited for. */
export function runInNode(script) {
  const code = bundle(script, { packages: 'external', platform: 'node' });
  writeFileSync(join(script.folder, 'program.mjs'), `${code}process.exit();`);
  return run(script.folder, process.execPath, 'program.mjs');
}
