// Bundles one entry of the package: bundle.mjs SOURCE OUTPUT [FILE...]
//
// One file each, for a quick start. Names and short lines are kept for the sake of stack traces.
// Each other file becomes a constant named for it in capitals: JSON as it is, wasm in base 64.
import { readFileSync } from 'node:fs';
import { dirname, parse, relative, resolve } from 'node:path';
import { build } from 'esbuild';

const [source, outfile, ...constants] = process.argv.slice(2);
const { peerDependencies } = JSON.parse(readFileSync('package.json'));
const isCommand = source.startsWith('bindings/js/cli/');
const isGlobal = outfile.endsWith('.global.js');

// What one bundle takes from another. JoysimError must be one class, whoever throws it.
const BUNDLE_OF = new Map(
  Object.entries({
    'bindings/js/cli/gltf/index.js': 'dist/gltf/index.js',
    ...(!isCommand &&
      !isGlobal && {
        'bindings/js/index.js': 'dist/index.js',
        'bindings/js/core/error.js': 'dist/index.js',
      }),
  })
    .filter(([, bundle]) => bundle !== outfile)
    .map(([module, bundle]) => [resolve(module), bundle]),
);

function findInOtherBundle({ path, resolveDir }) {
  const bundle = BUNDLE_OF.get(resolve(resolveDir, path));
  // This one loads the wasm, so the conditions in package.json must choose its entry.
  if (bundle && outfile === 'dist/durable/index.js') {
    return { path: 'joysim', external: true };
  }
  const from = bundle && relative(dirname(outfile), bundle);
  return from && { path: from.startsWith('.') ? from : `./${from}`, external: true };
}

function constantOf(file) {
  const { name, ext } = parse(file);
  const text = ext === '.wasm' ? `"${readFileSync(file, 'base64')}"` : readFileSync(file, 'utf8');
  return [name.toUpperCase(), text];
}

await build({
  entryPoints: [source],
  outfile,
  bundle: true,
  ...(isGlobal ? { format: 'iife', globalName: 'joysim' } : { format: 'esm' }),
  target: 'es2022',
  platform: isCommand ? 'node' : 'neutral',
  external: Object.keys(peerDependencies),
  define: {
    ...Object.fromEntries(constants.map(constantOf)),
    // A plain script has no import.meta, and with the wasm inside it never asks.
    ...(isGlobal && { 'import.meta.url': 'undefined' }),
  },
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 100,
  logLevel: 'warning',
  plugins: [
    { name: 'bundles', setup: (plugin) => plugin.onResolve({ filter: /^\./ }, findInOtherBundle) },
  ],
});
