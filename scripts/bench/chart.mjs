// node chart.mjs <results.json> <chart.svg>: draws the output of `run.mjs --json`, and prints it as
// the table of docs/performance.md.
import { readFileSync, writeFileSync } from 'node:fs';
import { isOurs } from './compare.mjs';

const WHAT = {
  pyramid: '1,275 cubes',
  pyramids: '40 × 55 cubes',
  heap: '3,000 boxes, spheres and capsules fall into a bin',
  hulls: '1,000 hulls do the same',
  terrain: '1,000 bodies on a heightfield',
  chains: '2,000 ball joints',
  sleepy: '10,000 asleep, 100 rolling',
  ragdolls: '200 ragdolls of 11 parts fall on a mesh',
  vehicles: '100 cars on a heightfield',
  characters: '200 characters walk on a mesh',
  churn: '100 of 2,000 bodies are replaced in each step',
  rollback: 'A restore and 8 steps of 500 bodies',
  small: '50 bodies',
  rays: '10,000 rays at 5,000 shapes',
  mesh: 'Building 100,000 triangles',
  readback: '3,000 poses into a JavaScript array',
  snapshot: 'One checkpoint or restore of 1,000 bodies',
  startup: 'From import to the first step',
};

// Middle tones on no background: an image cannot know whether its page is light or dark.
const INK = '#777e87';
const ENGINES = {
  joysim: { label: 'joysim', colour: '#e8690b' },
  rapier: { label: 'Rapier', colour: '#3f88d4' },
  'jolt-simd': { label: 'Jolt', colour: '#2f9e83' },
  box3d: { label: 'Box3D', colour: '#a371d9' },
  'rapier-det': { label: 'Rapier, deterministic', colour: '#8d99a8' },
};
const COLUMNS = ['rapier', 'jolt-simd', 'joysim'];

const [WIDTH, LEFT, TOP] = [760, 96, 78];
const [BAR, GAP] = [11, 12];
const [LONGEST, PIXELS_PER_UNIT] = [3, 200];

const xOf = (ratio) => LEFT + Math.round(PIXELS_PER_UNIT * Math.min(ratio, LONGEST));
const escaped = (words) => words.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const text = (x, y, words, more = '') => `<text x="${x}" y="${y}" ${more}>${escaped(words)}</text>`;

/** One that is too long for the scale ends in a point. */
function bar(y, engine, ratio) {
  const { colour } = ENGINES[engine];
  const [end, thickness] = [xOf(ratio), BAR - 2];
  const tip = ratio > LONGEST ? 8 : 0;
  const stress = isOurs(engine) ? `font-weight="bold" fill="${colour}"` : '';
  return [
    `<path d="M${LEFT} ${y}H${end}l${tip} ${thickness / 2}l${-tip} ${thickness / 2}H${LEFT}z" fill="${colour}"/>`,
    text(end + tip + 4, y + 8, ratio.toFixed(2), `font-size="10" ${stress}`),
  ];
}

function legend(engines) {
  let x = LEFT;
  return engines.flatMap((engine) => {
    const { label, colour } = ENGINES[engine];
    const left = x;
    x += 40 + 7 * label.length;
    return [
      `<rect x="${left}" y="33" width="11" height="11" fill="${colour}"/>`,
      text(left + 16, 43, label),
    ];
  });
}

function scale(bottom) {
  return Array.from({ length: 2 * LONGEST + 1 }, (_, i) => i / 2).flatMap((ratio) => [
    `<path d="M${xOf(ratio)} ${TOP - 6}V${bottom}" stroke="${INK}" opacity="${ratio === 1 ? 0.8 : 0.2}"/>`,
    text(xOf(ratio), TOP - 11, `${ratio}`, 'font-size="11" text-anchor="middle"'),
  ]);
}

function chart({ machine, runs, results }) {
  const enginesOf = (row) => Object.keys(ENGINES).filter((engine) => row[engine]?.ratio);
  const groups = [];
  let y = TOP;
  for (const [scene, row] of Object.entries(results)) {
    const engines = enginesOf(row);
    groups.push(
      text(LEFT - 10, y + (BAR * engines.length) / 2 + 3, scene, 'text-anchor="end"'),
      ...engines.flatMap((engine, i) => bar(y + BAR * i, engine, row[engine].ratio)),
    );
    y += BAR * Math.max(engines.length, 1) + GAP;
  }
  const title = "Time over the fastest peer's: shorter is faster";
  const drawn = Object.values(results).flatMap(enginesOf);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" viewBox="0 0 ${WIDTH} ${y + 20}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="${INK}">`,
    `<title>${title}</title>`,
    text(LEFT, 20, title, 'font-size="15" font-weight="bold"'),
    ...legend(Object.keys(ENGINES).filter((engine) => drawn.includes(engine))),
    ...scale(y - GAP + 4),
    ...groups,
    text(LEFT, y + 12, `${machine}; medians of ${runs}`, 'font-size="11"'),
    '</svg>\n',
  ].join('\n');
}

function table({ results }) {
  const digits = { minimumSignificantDigits: 3, maximumSignificantDigits: 3 };
  const time = (result) => (result?.failed ? 'failed' : result?.ms.toLocaleString('en', digits));
  const head = [
    'Scene',
    'What',
    ...COLUMNS.map((engine) => ENGINES[engine].label),
    'Over the fastest peer',
    '99th percentile over its',
  ];
  const rows = Object.entries(results).map(([scene, row]) => [
    `\`${scene}\``,
    WHAT[scene],
    ...COLUMNS.map((engine) => time(row[engine])),
    row.joysim?.ratio?.toFixed(2),
    row.joysim?.p99Ratio?.toFixed(2),
  ]);
  const line = (cells) => `|${cells.map((cell) => (cell ? ` ${cell} |` : ' |')).join('')}`;
  return [line(head), `|${'---|'.repeat(head.length)}`, ...rows.map(line)].join('\n');
}

if (process.argv.length !== 4) {
  console.error('usage: node chart.mjs <results.json> <chart.svg>');
  process.exit(2);
}
const [input, output] = process.argv.slice(2);
const report = JSON.parse(readFileSync(input, 'utf8'));
writeFileSync(output, chart(report));
console.log(table(report));
if (report.stepping) {
  const { scenes, geometricMean } = report.stepping;
  console.log(
    `\nThe geometric mean of the ${scenes} stepping scenes is ${geometricMean.toFixed(2)}.`,
  );
}
