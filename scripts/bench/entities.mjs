// node entities.mjs: what entities cost to start and to tick, and how that grows with their number.
const { loadJoysim } = await import(process.env.JOYSIM ?? '../../dist/index.js');

const COUNTS = [10_000, 100_000];
const ROUNDS = 9;
const TICKS = 50;
const MOST_GROWTH = 12;

const median = (xs) => xs.toSorted((a, b) => a - b)[xs.length >> 1];

/** Every hook goes through one import, so counting its calls counts them all. */
let calls = 0;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = (module, { env }) => {
  const counted = (hook, given, out, tick) => {
    calls++;
    return env.joy_host_call_hook(hook, given, out, tick);
  };
  return instantiate(module, { env: { ...env, joy_host_call_hook: counted } });
};
const sim = await loadJoysim();

const KINDS = {
  plain: null,
  'with update': () => ({
    age: 0,
    update() {
      this.age++;
    },
  }),
};

function levelOf(count) {
  const entities = Array.from({ length: count }, (_, i) => ({
    id: `prop-${i}`,
    type: 'prop',
    transform: { position: [i % 400, 0, Math.floor(i / 400)] },
    components: { render: { mesh: 'crate' } },
  }));
  return Buffer.from(JSON.stringify({ version: 1, name: 'Crowd', entities }));
}

function measure(level, prop) {
  const began = performance.now();
  const runtime = sim.createLevelRuntime(level, { entityTypes: { prop } });
  const start = performance.now() - began;
  runtime.tick();
  calls = 0;
  const ticked = performance.now();
  runtime.tick(TICKS);
  const result = { start, tick: (performance.now() - ticked) / TICKS, calls: calls / TICKS };
  runtime.dispose();
  return result;
}

const levels = COUNTS.map(levelOf);
console.log(`\nentities              ms for ${COUNTS[0]}   ${COUNTS[1]} (at most x${MOST_GROWTH})`);
for (const [kind, prop] of Object.entries(KINDS)) {
  // The sizes take turns, so that a machine that slows down slows both alike.
  const rounds = Array.from({ length: ROUNDS }, () => levels.map((level) => measure(level, prop)));
  for (const name of ['start', 'tick']) {
    const ms = median(rounds.map(([few]) => few[name]));
    const growth = median(rounds.map(([few, many]) => many[name] / few[name]));
    console.log(
      `  ${`${kind}: ${name}`.padEnd(22)}${ms.toFixed(4).padStart(10)}   x${growth.toFixed(1)}`,
    );
  }
  console.log(`  ${kind}: calls into JavaScript in a tick: ${rounds[0][0].calls}`);
}
