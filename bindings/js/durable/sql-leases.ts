// Which host ticks which world. A lease only saves work: it is the guard that keeps a world whole.
// Both calls run alone among all hosts' calls, and `now` is the database's time in ms.
import type { Connection } from './sql-schema.js';

const ACTIVE = 'SELECT world FROM joysim_worlds WHERE parked = 0';

async function renewHost(
  db: Connection,
  host: string,
  now: number,
  leaseMs: number,
): Promise<void> {
  await db.query(
    `INSERT INTO joysim_hosts VALUES ($1, $2)
      ON CONFLICT (host) DO UPDATE SET expires = excluded.expires`,
    [host, now + leaseMs],
  );
  await db.query('DELETE FROM joysim_hosts WHERE expires <= $1', [now]);
  await db.query('DELETE FROM joysim_leases WHERE host NOT IN (SELECT host FROM joysim_hosts)');
}

/** @internal A host keeps or takes an even share of the worlds that are not parked. */
export async function share(
  db: Connection,
  host: string,
  now: number,
  leaseMs: number,
): Promise<string[]> {
  await renewHost(db, host, now, leaseMs);
  await db.query(`DELETE FROM joysim_leases WHERE host = $1 AND world NOT IN (${ACTIVE})`, [host]);
  if (leaseMs === 0) {
    return [];
  }
  const hosts = await db.query('SELECT host FROM joysim_hosts');
  const worlds = await db.query<{ world: string; host: string | null }>(
    `SELECT world, host FROM (${ACTIVE}) AS active LEFT JOIN joysim_leases USING (world) ORDER BY world`,
  );
  const heldBy = (holder: string | null): string[] =>
    worlds.filter((row) => row.host === holder).map(({ world }) => world);
  const fair = Math.ceil(worlds.length / hosts.length);
  const held = heldBy(host);
  const taken = heldBy(null).slice(0, Math.max(fair - held.length, 0));
  for (const world of held.splice(fair)) {
    await db.query('DELETE FROM joysim_leases WHERE world = $1', [world]);
  }
  for (const world of taken) {
    await db.query('INSERT INTO joysim_leases VALUES ($1, $2)', [world, host]);
  }
  return [...held, ...taken];
}

/** @internal */
export async function claim(
  db: Connection,
  key: string,
  host: string,
  now: number,
  leaseMs: number,
): Promise<string> {
  await renewHost(db, host, now, leaseMs);
  await db.query('INSERT INTO joysim_leases VALUES ($1, $2) ON CONFLICT DO NOTHING', [key, host]);
  const [lease] = await db.query<{ host: string }>(
    'SELECT host FROM joysim_leases WHERE world = $1',
    [key],
  );
  return lease.host;
}
