// Bundles one entry of the package: bundle.mjs SOURCE OUTPUT [FILE...]
//
// One file each, for a quick start. Names and short lines are kept for the sake of stack traces.
// The other arguments are JSON files, each of which becomes a constant named for it in capitals.
import { readFileSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import { build } from 'esbuild';

const [source, outfile, ...constants] = process.argv.slice(2);
const { peerDependencies } = JSON.parse(readFileSync('package.json'));
const isCommand = source.startsWith('bindings/js/cli/');

// What one bundle takes from another. JoysimError must be one class, whoever throws it.
const BUNDLE_OF = new Map(
  Object.entries({
    'bindings/js/cli/gltf/index.js': 'dist/gltf/index.js',
    ...(!isCommand && {
      'bindings/js/index.js': 'dist/index.js',
      'bindings/js/core/error.js': 'dist/index.js',
    }),
  })
    .filter(([, bundle]) => bundle !== outfile)
    .map(([module, bundle]) => [resolve(module), bundle]),
);

function findInOtherBundle({ path, resolveDir }) {
  const bundle = BUNDLE_OF.get(resolve(resolveDir, path));
  const from = bundle && relative(dirname(outfile), bundle);
  return from && { path: from.startsWith('.') ? from : `./${from}`, external: true };
}

await build({
  entryPoints: [source],
  outfile,
  bundle: true,
  format: 'esm',
  target: 'es2022',
  platform: isCommand ? 'node' : 'neutral',
  external: Object.keys(peerDependencies),
  define: Object.fromEntries(
    constants.map((file) => [basename(file, '.json').toUpperCase(), readFileSync(file, 'utf8')]),
  ),
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 100,
  logLevel: 'warning',
  plugins: [
    { name: 'bundles', setup: (plugin) => plugin.onResolve({ filter: /^\./ }, findInOtherBundle) },
  ],
});
