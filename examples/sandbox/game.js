// The rules. Each function runs inside a durable call, so its SQL commits together with its physics.
/** @import { Database } from 'better-sqlite3' */
/** @import { PhysicsWorld } from 'joysim' */
/** @import { Area, News, Score, Shoot, Spawn } from './public/arena.js' */
import { KINDS, PIT, RADIUS, WALLS } from './public/arena.js';

const MAX_PIECES = 64;
const SHOT_IMPULSE = 9;
const [WALL, PIECE] = [1, 2];

/** @param {Area} area */
const boxOf = ({ x, y }) => ({
  position: [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2, 0],
  halfExtents: [(x[1] - x[0]) / 2, (y[1] - y[0]) / 2, 2],
  category: WALL,
});

/**
 * Does nothing if it has been done before.
 * @param {PhysicsWorld} world @param {Database} db
 */
export function build(world, db) {
  if (world.bodyCount > 0) {
    return;
  }
  db.exec(`CREATE TABLE sandbox_owners (piece INTEGER PRIMARY KEY, player TEXT NOT NULL);
    CREATE TABLE sandbox_scores (player TEXT PRIMARY KEY, points INTEGER NOT NULL)`);
  for (const wall of WALLS) {
    world.createBody({ ...boxOf(wall), friction: 1, restitution: 1 });
  }
  world.createBody({ ...boxOf(PIT), sensor: true, mask: PIECE });
}

/**
 * A piece scores for whoever last spawned or shot it.
 * @param {Database} db @param {number | null} key @param {string} player
 */
function setOwner(db, key, player) {
  db.prepare('INSERT OR REPLACE INTO sandbox_owners VALUES (?, ?)').run(key, player);
}

/**
 * @param {PhysicsWorld} world @param {Database} db @param {string} player @param {Spawn} command
 * @returns {News | undefined}
 */
export function spawn(world, db, player, { kind, at, velocity }) {
  if (world.bodyCount - WALLS.length - 1 >= MAX_PIECES) {
    return { type: 'refused', reason: 'The sandbox is full: shoot something into the pit.' };
  }
  let key = KINDS.indexOf(kind);
  while (world.findBody(key) !== null) {
    key += KINDS.length;
  }
  world.createBody({
    key,
    ...(kind === 'ball'
      ? { shape: 'sphere', radius: RADIUS, restitution: 0.5 }
      : { shape: 'box', halfExtents: [RADIUS, RADIUS, RADIUS] }),
    mass: 1,
    category: PIECE,
    position: [...at, 0],
    velocity: [...velocity, 0],
    linearDamping: 0,
    angularDamping: 0.9,
    lockPosition: [false, false, true],
    lockRotation: [true, true, false],
  });
  setOwner(db, key, player);
  return undefined;
}

/**
 * @param {PhysicsWorld} world @param {Database} db @param {string} player @param {Shoot} command
 * @returns {News}
 */
export function shoot(world, db, player, { from, to }) {
  const hit = world.raycast([...from, 0], [...to, 0]);
  if (hit && hit.key !== null) {
    const [x, y] = [to[0] - from[0], to[1] - from[1]];
    const scale = SHOT_IMPULSE / Math.hypot(x, y);
    world.applyImpulse(hit.body, [x * scale, y * scale, 0], hit.point);
    setOwner(db, hit.key, player);
  }
  return { type: 'ray', from, to: hit ? [hit.point[0], hit.point[1]] : to };
}

/**
 * A piece leaves the world in the commit that counts it, so no crash can lose or double a point.
 * @param {PhysicsWorld} world @param {Database} db
 */
export function emptyPit(world, db) {
  for (const event of world.events) {
    if (event.type === 'sensorEnter' && world.removeBody(event.b)) {
      db.prepare(`INSERT INTO sandbox_scores SELECT player, 1 FROM sandbox_owners WHERE piece = ?
        ON CONFLICT DO UPDATE SET points = points + 1`).run(event.keyB);
      db.prepare('DELETE FROM sandbox_owners WHERE piece = ?').run(event.keyB);
    }
  }
}

/** @param {Database} db */
export function bestScores(db) {
  const best = db.prepare('SELECT * FROM sandbox_scores ORDER BY points DESC, player LIMIT 8');
  return /** @type {Score[]} */ (best.all());
}
