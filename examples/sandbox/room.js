// One durable world, and the clients that share it.
/** @import { BodyChanges, BodyState } from 'joysim/durable' */
/** @import { WebSocket } from 'ws' */
/** @import { Command, News, Piece } from './public/arena.js' */
import { openDurableWorlds, runDurableWorlds } from 'joysim/durable';
import { sqliteStore } from 'joysim/durable/sqlite';
import { bestScores, build, emptyPit, shoot, spawn } from './game.js';

const KEY = 'sandbox';
const MAX_UNSENT_BYTES = 1 << 20;

/** Walls have no key, and the page knows them already. @param {BodyState[]} bodies @returns {Piece[]} */
function piecesOf(bodies) {
  return bodies.flatMap(({ key, position: [x, y], quaternion: [, , z, w], asleep }) =>
    key === null ? [] : { key, at: [x, y], angle: 2 * Math.atan2(z, w), asleep },
  );
}

/** A client that has stopped reading is dropped. @param {Iterable<WebSocket>} to @param {News} news */
function send(to, news) {
  const text = JSON.stringify(news);
  for (const client of to) {
    if (client.bufferedAmount > MAX_UNSENT_BYTES) {
      client.terminate();
    } else {
      client.send(text);
    }
  }
}

/** Opens or makes the database, and takes up where it left off. @param {string} path */
export async function openRoom(path) {
  /** @type {Set<WebSocket>} */
  const clients = new Set();
  const worlds = await openDurableWorlds(await sqliteStore(path));
  await worlds.create(KEY);
  await worlds.edit(KEY, (world, { transaction }) => build(world, transaction));

  /** @param {BodyChanges} changes @param {boolean} parked */
  function sendChanges(changes, parked) {
    const moved = piecesOf(changes.moved);
    const removed = piecesOf(changes.removed).map(({ key }) => key);
    if (parked || moved.length + removed.length > 0) {
      send(clients, { type: 'changes', removed, moved, parked });
    }
  }

  /** @param {Iterable<WebSocket>} to */
  async function sendScores(to) {
    const scores = await worlds.read(KEY, (_, { transaction }) => bestScores(transaction));
    send(to, { type: 'scores', scores });
  }

  // Clients hear only of what has been committed, so a crash never takes back what they have seen.
  const runner = await runDurableWorlds(worlds, {
    host: 'sandbox', // the same name after a crash, so it need not wait for its own lease to end
    after: (world, { transaction }) => emptyPit(world, transaction),
    onEdit: (_, changes) => sendChanges(changes, false),
    onTick(_, result) {
      sendChanges(result, result.directive === 'park');
      if (result.removed.length > 0) {
        sendScores(clients).catch(console.error);
      }
    },
  });

  return {
    /** @param {WebSocket} client */
    async join(client) {
      const pieces = piecesOf(await worlds.bodies(KEY));
      if (client.readyState === client.OPEN) {
        send([client], { type: 'world', pieces });
        clients.add(client.on('close', () => clients.delete(client)));
        await sendScores([client]);
        await runner.watch(KEY);
      }
    },

    /** @param {WebSocket} client @param {string} player @param {Command} command */
    async play(client, player, command) {
      const news = await runner.edit(KEY, (world, { transaction }) =>
        command.type === 'spawn'
          ? spawn(world, transaction, player, command)
          : shoot(world, transaction, player, command),
      );
      if (news) {
        send(news.type === 'refused' ? [client] : clients, news);
      }
    },

    async close() {
      await runner.stop();
      await worlds.close();
    },
  };
}
