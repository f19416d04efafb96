// node documents.mjs: what levels and their edits cost, as ratios within one run.
const { loadJoysim } = await import(process.env.JOYSIM ?? '../../dist/index.js');

const ENTITIES = 10_000;
const SCALE = 10;
const UNDO_STEPS = 80;
const PARSE_ROUNDS = 7;
const EDIT_ROUNDS = 41;

const sim = await loadJoysim();
const median = (xs) => xs.toSorted((a, b) => a - b)[xs.length >> 1];
const idOf = (index) => `crate-${index}`;

/** Positions are typed with two places, and rotations have every digit, as a drag leaves them. */
function levelOf(count) {
  const entities = Array.from({ length: count }, (_, i) => ({
    id: idOf(i),
    name: `Crate ${i}`,
    type: 'prop',
    tags: ['crate'],
    transform: {
      position: [(i % 100) * 1.25, 0.5, Math.floor(i / 100) * 1.25],
      rotation: [0, Math.sin(i), 0],
    },
    components: { physics: { shape: 'box', halfExtents: [0.5, 0.5, 0.5], mass: 1 + (i % 7) } },
  }));
  // Through bytes, as from a file.
  return Buffer.from(sim.serializeLevel({ version: 1, name: 'Depot', entities })).toString();
}

/** In milliseconds. */
function time(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

/** The actions take turns, so that all see the same machine. */
function medians(actions, rounds, before = () => {}) {
  const samples = Object.entries(actions).map(([name, action]) => ({ name, action, times: [] }));
  for (let round = 0; round < rounds; round++) {
    for (const { action, times } of samples) {
      before();
      times.push(time(() => action(round)));
    }
  }
  return Object.fromEntries(samples.map(({ name, times }) => [name, median(times)]));
}

/** Each starts with no garbage from the one before, where node has --expose-gc. */
function parseCosts(texts) {
  const parsers = Object.entries({
    'JSON.parse': (text) => JSON.parse(text),
    parseLevel: (text) => sim.parseLevel(text),
    createLevelDocument: (text) => sim.createLevelDocument(text).dispose(),
  });
  const actions = parsers.flatMap(([name, parser]) =>
    texts.map((text, i) => [`${name} ${i}`, () => parser(text)]),
  );
  const costs = medians(Object.fromEntries(actions), PARSE_ROUNDS, globalThis.gc);
  return texts.map((_, i) =>
    Object.fromEntries(parsers.map(([name]) => [name, costs[`${name} ${i}`]])),
  );
}

function editCosts(text, count) {
  const document = sim.createLevelDocument(text);
  const middle = count / 2;
  const actions = {
    set: (round) => document.set(idOf(middle), ['transform', 'position', 1], round + 1),
    undo: () => document.undo(),
    redo: () => document.redo(),
    add: () => document.add({ id: 'new' }, idOf(middle)),
    remove: () => document.remove('new'),
    duplicate: () => document.duplicate(idOf(middle), 'copy'),
    reorder: () => document.reorder('copy', idOf(count / 4)),
    'undo of reorder': () => document.undo(),
    'undo of duplicate': () => document.undo(),
  };
  const costs = medians(actions, EDIT_ROUNDS);
  document.dispose();
  return costs;
}

/** The memory of a document with a full history, over that of the same one without. */
function historyGrowth(text, edit) {
  const empty = sim.heapBytes;
  const document = sim.createLevelDocument(text);
  const level = sim.heapBytes - empty;
  for (let step = 0; step < UNDO_STEPS; step++) {
    edit(document, step);
  }
  const growth = (sim.heapBytes - empty) / level;
  document.dispose();
  return growth;
}

function report(what, ratio, target, detail = '') {
  const verdict = ratio <= target ? 'ok' : 'MISSED';
  const figures = `${ratio.toPrecision(3).padStart(9)}  at most ${String(target).padEnd(5)}`;
  console.log(`${what.padEnd(52)}${figures} ${verdict.padEnd(7)}${detail}`);
}

const milliseconds = (value) => `${value.toPrecision(3)} ms`;
const text = levelOf(ENTITIES);
const largeText = levelOf(SCALE * ENTITIES);
const denseText = Buffer.from(JSON.stringify(JSON.parse(text))).toString();
const [parse, dense, largeParse] = parseCosts([text, denseText, largeText]);
const [edits, largeEdits] = [editCosts(text, ENTITIES), editCosts(largeText, SCALE * ENTITIES)];
const readers = ['parseLevel', 'createLevelDocument'];
const quickestParse = Math.min(...readers.map((name) => parse[name]));

const plain = [parse, largeParse].map((costs) => milliseconds(costs['JSON.parse']));
console.log(`A level of ${ENTITIES} entities, in ${(text.length / 1e6).toFixed(1)} MB`);
console.log(`JSON.parse takes ${plain[0]}, and ${plain[1]} for ${SCALE} times as many`);
for (const name of readers) {
  report(`${name} / JSON.parse`, parse[name] / parse['JSON.parse'], 5, milliseconds(parse[name]));
}
for (const name of readers) {
  const what = `${name} / JSON.parse, on one line`;
  report(what, dense[name] / dense['JSON.parse'], 5, milliseconds(dense[name]));
}
for (const [name, cost] of Object.entries(edits)) {
  report(`${name} / parse`, cost / quickestParse, 0.01, milliseconds(cost));
}
const histories = {
  sets: (document, step) => document.set(idOf(100 * step), ['name'], 'Edited'),
  transacts: (document, step) =>
    document.transact(({ entities }) => {
      entities[100 * step].name = 'Edited';
      entities.push(entities.shift());
    }),
};
for (const [name, edit] of Object.entries(histories)) {
  report(`memory with ${UNDO_STEPS} ${name} / without`, historyGrowth(text, edit), 2);
}
const [small, large] = [
  { ...parse, ...edits },
  { ...largeParse, ...largeEdits },
];
for (const name of [...readers, ...Object.keys(edits)]) {
  const what = `${name}, ${SCALE * ENTITIES} entities / ${ENTITIES}`;
  report(what, large[name] / small[name], 12, milliseconds(large[name]));
}
