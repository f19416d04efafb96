// node chunks.mjs: how the cost of building a structure, and of a commit that brings half of it
// down, grows with its chunks. All are ratios within one run.
const { loadJoysim } = await import(process.env.JOYSIM ?? '../../dist/index.js');
const sim = await loadJoysim();

const COUNTS = [10_000, 100_000];
const STOREYS = 50;
const WARM_UP_ROUNDS = 2;
const ROUNDS = 9;
const MOST_GROWTH = 15;

const median = (xs) => xs.toSorted((a, b) => a - b)[xs.length >> 1];

/** A hollow square of 1 m cubes, and a hit for each chunk of its middle storey. */
function sceneOf(count) {
  const side = count / STOREYS / 4 + 1;
  const chunks = sim.createBuildingChunks({ size: [side, STOREYS, side], thickness: 1 });
  const hits = chunks
    .filter(({ center }) => Math.floor(center[1]) === STOREYS / 2)
    .map(({ center, hitPoints }) => ({ center, radius: 0.1, damage: hitPoints }));
  return { count, chunks, hits };
}

function measure({ count, chunks, hits }) {
  const began = performance.now();
  const structure = sim.createChunkStructure(chunks, {
    groundHeight: 0,
    maximumCantileverDistance: 2,
  });
  const built = performance.now();
  for (const hit of hits) {
    structure.queueDamage(hit);
  }
  const { removed, activeChunkCount } = structure.commit();
  const ended = performance.now();
  structure.dispose();
  if (removed.length !== count / 2 || activeChunkCount !== count / 2) {
    throw new Error(`${removed.length} of ${chunks.length} chunks fell, not half of ${count}`);
  }
  return { build: built - began, commit: ended - built, both: ended - began };
}

const scenes = COUNTS.map(sceneOf);
// The sizes take turns, so that a machine that slows down slows both alike.
const rounds = Array.from({ length: WARM_UP_ROUNDS + ROUNDS }, () => scenes.map(measure)).slice(
  WARM_UP_ROUNDS,
);
console.log(`\nchunks    ms for ${COUNTS[0]}   ${COUNTS[1]} (at most x${MOST_GROWTH})`);
for (const name of ['build', 'commit', 'both']) {
  const ms = median(rounds.map(([few]) => few[name]));
  const growth = median(rounds.map(([few, many]) => many[name] / few[name]));
  console.log(`  ${name.padEnd(10)}${ms.toFixed(3).padStart(10)}   x${growth.toFixed(1)}`);
}
