// Compiled by tarball.test.mjs with the peers' declarations at hand, and never run.
import { openDurableWorlds } from 'joysim/durable';
import { postgresStore } from 'joysim/durable/postgres';
import { sqliteStore } from 'joysim/durable/sqlite';

const local = await openDurableWorlds(await sqliteStore('game.db', { synchronous: 'full' }));
const shared = await openDurableWorlds(await postgresStore('postgres://'));

export const changes: number = await local.edit(
  'yard',
  (_, { transaction }) => transaction.prepare('DELETE FROM scores').run().changes,
);
export const count: number | null = await shared.edit(
  'yard',
  async (_, { transaction }) => (await transaction.query('DELETE FROM scores')).rowCount,
);

// @ts-expect-error That is PostgreSQL's call.
local.edit('yard', (_, { transaction }) => transaction.query(''));
// @ts-expect-error That is SQLite's.
shared.edit('yard', (_, { transaction }) => transaction.prepare(''));
// @ts-expect-error Syncing cannot be turned off.
sqliteStore('game.db', { synchronous: 'off' });
