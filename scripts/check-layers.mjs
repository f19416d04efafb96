// node check-layers.mjs LIBRARY.a...
// A module includes only from lower layers. The library takes nothing from the C library that could
// differ between platforms, and every symbol that it defines carries our prefix.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

const LAYERS = [
  ['core'],
  ['geometry'],
  ['terrain', 'environment', 'destruction', 'particles'],
  ['physics'],
  ['gameplay'],
  ['host'],
];

// The module behind each public header.
const PUBLIC_HEADERS = {
  core: ['base', 'math', 'checkpoint', 'random', 'loop', 'color', 'config'],
  geometry: ['shape', 'sdf'],
  destruction: ['structure'],
  terrain: ['terrain'],
  environment: ['environment'],
  particles: ['particles'],
  physics: [
    'world',
    'body',
    'query',
    'vehicle',
    'state',
    'recording',
    'event',
    'joint',
    'character',
    'destructible',
    'terrain_colliders',
    'backend',
    'debug',
  ],
  gameplay: ['entity', 'runtime', 'navigation', 'level', 'object', 'document', 'schema', 'durable'],
  host: ['joysim'],
};

// Exact functions, text and memory, and the compilers' own helpers.
const ALLOWED_IMPORT =
  /^(sqrtf?|floorf?|ceilf?|fmod|mem(cpy|move|set|cmp|chr)|bcmp|str[a-z]+|v?s(n?printf|scanf)|malloc|realloc|free|tolower|_\w+)$/;

/** @param {string} module */
const layerOf = (module) => LAYERS.findIndex((modules) => modules.includes(module));

/** @param {string} path below src/ or include/ */
function moduleOf(path) {
  const [folder, name] = path.split(/[/.]/);
  return folder === 'joysim'
    ? Object.keys(PUBLIC_HEADERS).find((module) => PUBLIC_HEADERS[module].includes(name))
    : folder;
}

/** @param {string} root */
function* includeFaults(root) {
  for (const path of readdirSync(root, { recursive: true }).filter((name) =>
    /\.[ch]$/.test(name),
  )) {
    const module = moduleOf(path);
    if (layerOf(module) < 0) {
      yield `${root}/${path} belongs to no layer`;
    }
    for (const [, header] of readFileSync(`${root}/${path}`, 'utf8').matchAll(
      /^#include "(.+)"/gm,
    )) {
      const other = moduleOf(header);
      if (other !== module && !(layerOf(other) >= 0 && layerOf(other) < layerOf(module))) {
        yield `${root}/${path} includes ${header}, which is not in a lower layer`;
      }
    }
  }
}

/** @param {string} library */
function* symbolFaults(library) {
  const symbols = execFileSync('nm', ['-g', '-A', '-P', library], { encoding: 'utf8' });
  for (const [, member, name, kind] of symbols.matchAll(/^(\S+): (\S+) (\w)/gm)) {
    if (!/^(joy|JOY)/.test(name) && !(kind === 'U' && ALLOWED_IMPORT.test(name))) {
      yield `${member} ${kind === 'U' ? 'imports' : 'defines'} ${name}`;
    }
  }
}

const faults = [
  ...includeFaults('src'),
  ...includeFaults('include'),
  ...process.argv.slice(2).flatMap((library) => [...symbolFaults(library)]),
];
console.log(faults.join('\n') || 'layers and symbols are in order');
process.exitCode = faults.length > 0 ? 1 : 0;
