// The grid must find what a loop over all pairs finds.
import assert from 'node:assert/strict';
import test from 'node:test';
import { assertNear } from '../support.mjs';
import {
  add,
  assertWithin,
  at,
  DT,
  distance,
  makeWorld,
  moving,
  pair,
  range,
  seeded,
} from './rig.mjs';

/** Each gives the position of particle i. */
const LAYOUTS = {
  'a cloud about the origin': (between) => [between(-90, 90), between(-90, 90)],
  'a cloud with far outliers': (between, i) =>
    range(
      2,
      () => between(-70, 70) + (i % 9 ? 0 : Math.round(between(-1, 1)) * 10 ** between(3, 8.9)),
    ),
  'a long row under a few': (between, i) =>
    i % 400 ? [i * 3, between(0.5, 1)] : [i * 3 + 1190, -2.5],
  'a long row over a few': (between, i) =>
    i % 400 ? [i * 3, between(-1, -0.5)] : [i * 3 + 1190, 2.5],
  'one column': (between, i) => [between(0, 1), i * 2],
  'clumps far from the origin': (between, i) => [
    5e4 + (i % 7) * 300 + between(0, 40),
    -3e4 + between(0, 40),
  ],
};

function eachLayout(name, check) {
  for (const [layout, place] of Object.entries(LAYOUTS)) {
    test(`${name} in ${layout}`, () => {
      for (let seed = 1; seed <= 4; seed++) {
        const between = seeded(seed);
        const shift = between(-20, 20);
        const points = range(layout.includes('row') ? 1200 : 500, (i) => place(between, i));
        const world = makeWorld();
        check(
          world,
          points.map(([x, y]) => [x, y + shift]),
          between,
        );
        world.dispose();
      }
    });
  }
}

eachLayout('neighbours are exact', (world, points, between) => {
  const handles = world.addParticles({ positions: points.flat() });
  handles
    .filter((_, i) => i % 13 === 5)
    .forEach((handle) => {
      world.removeParticle(handle);
    });
  const positions = world.positions.slice();
  const live = range(points.length).filter((slot) => slot % 13 !== 5);
  for (const radius of [between(0.5, 4), between(4, 8), between(8, 200)].map(Math.fround)) {
    const { starts, slots } = world.neighbours(radius);
    points.forEach((_, i) => {
      const apart = (j) =>
        (positions[2 * j] - positions[2 * i]) ** 2 +
        (positions[2 * j + 1] - positions[2 * i + 1]) ** 2;
      const isClear = (j) => Math.abs(apart(j) / radius ** 2 - 1) > 1e-6;
      const expected =
        i % 13 === 5 ? [] : live.filter((j) => apart(j) < radius ** 2 && j !== i && isClear(j));
      assert.equal(
        slots
          .subarray(starts[i], starts[i + 1])
          .filter(isClear)
          .join(),
        expected.join(),
      );
    });
  }
});

/** Gentle enough that no stiffness is cut. */
const FIELDS = [
  { pressure: { radius: 5, stiffness: 0.3, restDensity: 1, nearStiffness: 0.2 } },
  { pressure: { radius: 6, stiffness: 0.2, restDensity: 1 }, cohesion: false },
  { powder: { radius: 4, stiffness: 0.3, restDensity: 0.1 } },
  { charge: 1, chargeRadius: 7 },
  { penalty: 0.5 },
  {},
];
const RARE_FIELDS = [
  { pressure: { radius: 90, stiffness: 0.01, restDensity: 3, nearStiffness: 0.01 } },
  { charge: -3, chargeRadius: 400 },
];

/** What one particle's pressure or powder adds to its acceleration away from another at `d`. */
function pushOf({ pressure, powder, cohesion = true }, distances) {
  const {
    radius = 0,
    stiffness = 0,
    restDensity = 0,
    nearStiffness = 0,
  } = pressure ?? powder ?? {};
  const closeness = distances.filter((d) => d < radius).map((d) => 1 - d / radius);
  const sum = (power) => closeness.reduce((total, q) => total + q ** power, 0);
  const main = stiffness * Math.max(sum(2) - restDensity, pressure && cohesion ? -Infinity : 0);
  const near = nearStiffness * sum(3);
  return (d) =>
    d >= radius ? 0 : powder ? main : main * (1 - d / radius) + near * (1 - d / radius) ** 2;
}

/** The force of charge and penalty that drives two apart. */
function forceBetween(a, b, d, rims) {
  const isCharged = a.charge && b.charge && d < Math.max(a.chargeRadius, b.chargeRadius);
  return (
    (isCharged ? (2 * a.charge * b.charge) / Math.max(d, rims) ** 2 : 0) +
    (a.penalty && b.penalty ? a.penalty * Math.max(rims - d, 0) : 0)
  );
}

eachLayout('fields follow their equations', (world, points, between) => {
  const kinds = [...FIELDS, ...RARE_FIELDS];
  const materials = kinds.map((kind) => world.createMaterial({ collide: false, ...kind }));
  const chosen = points.map((_, i) =>
    i % 50 === 7 ? FIELDS.length + (i % 100 === 7) : Math.floor(between(0, FIELDS.length)),
  );
  world.addParticles({
    positions: points.flat(),
    radius: points.map((_, i) => (i % 31 ? between(0.1, 3) : between(10, 80))),
    mass: points.map(() => between(0.5, 4)),
    material: chosen.map((kind) => materials[kind]),
  });
  const [positions, radii, masses] = [world.positions, world.radii, world.masses].map((view) =>
    view.slice(),
  );
  const near = points.map((_, i) =>
    range(points.length).filter(
      (j) =>
        j !== i &&
        Math.abs(positions[2 * j] - positions[2 * i]) < 400 &&
        Math.abs(positions[2 * j + 1] - positions[2 * i + 1]) < 400,
    ),
  );
  const distances = near.map((others, i) => others.map((j) => distance(positions, i, j)));
  const pushes = chosen.map((kind, i) => pushOf(kinds[kind], distances[i]));
  world.tick();
  near.forEach((others, i) => {
    const expected = [0, 0];
    others.forEach((j, k) => {
      const d = distances[i][k];
      const force =
        (pushes[i](d) + pushes[j](d)) / (1 / masses[i] + 1 / masses[j]) +
        forceBetween(kinds[chosen[i]], kinds[chosen[j]], d, radii[i] + radii[j]);
      expected[0] += (force / masses[i]) * ((positions[2 * i] - positions[2 * j]) / d);
      expected[1] += (force / masses[i]) * ((positions[2 * i + 1] - positions[2 * j + 1]) / d);
    });
    if (!distances[i].includes(0)) {
      assertNear(
        pair(world.velocities, i).map((speed) => speed / DT),
        expected,
        2e-3,
      );
    }
  });
});

test('every touching pair collides, among radii from 0.05 to 500', () => {
  for (let seed = 1; seed <= 20; seed++) {
    const between = seeded(seed);
    const world = makeWorld();
    const placed = [];
    while (placed.length < 300) {
      const [a, b] = range(2, () =>
        placed.length < 8 ? 10 ** between(0, 2.7) : 10 ** between(-1.3, 1),
      );
      const [x, y, angle] = [between(-1500, 1500), between(-400, 400), between(0, 7)];
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const discs = [
        moving(x - a * cos, y - a * sin, cos, sin, { radius: a }),
        moving(x + b * cos, y + b * sin, -cos, -sin, { radius: b }),
      ];
      const clashes = (p, q) =>
        distance([...p.position, ...q.position], 0, 1) < p.radius + q.radius + 1;
      if (!placed.some((p) => discs.some((q) => clashes(p, q)))) {
        placed.push(...discs);
      }
    }
    add(world, {}, ...placed);
    world.tick();
    assertNear(
      world.velocities,
      placed.flatMap(({ velocity: [x, y] }) => [-x, -y]),
      0.02,
    );
  }
});

test('grains far apart on a wide bed all rest on it', () => {
  const world = makeWorld({ gravity: [0, 10] });
  const positions = range(2000, (i) => [2 * i, 101]).flat();
  world.addParticles({ positions, radius: 1, locked: true });
  add(world, { bounciness: 0 }, ...[1, 2001, 3997].map((x) => at(x, 99.2, { radius: 1 })));
  world.tick(100);
  assertNear(
    [2000, 2001, 2002].map((slot) => world.positions[2 * slot + 1]),
    range(3, () => 101 - Math.sqrt(3)),
    0.02,
  );
});

test('two boulders collide though each is covered in grains', () => {
  for (let angle = 0; angle < 6.3; angle += 0.4) {
    const world = makeWorld();
    const [x, y] = [Math.cos(angle), Math.sin(angle)];
    const boulders = [-1, 1].map((side) =>
      moving(50 * side * x, 50 * side * y, -side * x, -side * y, { radius: 50, mass: 1e6 }),
    );
    const grains = [-1, 1].flatMap((side) =>
      range(100, (i) => angle + (i - 50) / 20).map((turn) =>
        at(side * (50 * x + 51 * Math.cos(turn)), side * (50 * y + 51 * Math.sin(turn)), {
          radius: 1,
        }),
      ),
    );
    add(world, { bounciness: 0 }, ...boulders, ...grains);
    world.tick();
    assertWithin(distance(world.velocities, 0, 1), 0, 0.01);
  }
});

test('pick and queryRadius agree with the distances to the rims', () => {
  const between = seeded(5);
  const world = makeWorld();
  const discs = range(200, () => at(between(0, 300), between(0, 300), { radius: between(1, 15) }));
  const handles = add(world, {}, ...discs);
  for (let i = 0; i < 100; i++) {
    const [point, reach] = [[between(0, 300), between(0, 300)], between(0, 9)];
    const rims = discs.map(
      ({ position, radius }) => distance([...position, ...point], 0, 1) - radius,
    );
    const least = Math.min(...rims);
    assert.deepEqual(
      world.queryRadius(point, reach),
      handles.filter((_, slot) => rims[slot] <= reach),
    );
    assert.equal(world.pick(point, reach), least <= reach ? handles[rims.indexOf(least)] : null);
  }
});
