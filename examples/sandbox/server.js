// A shared sandbox that outlives its process: `make sandbox`, or server.js --database FILE --port N
/** @import { WebSocket } from 'ws' */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { parseArgs } from 'node:util';
import { WebSocketServer } from 'ws';
import { limitRate, MAX_MESSAGE_BYTES, readCommand, readName } from './checks.js';
import { openRoom } from './room.js';

const HOST = '127.0.0.1';
const MAX_CLIENTS = 32;
const [POLICY_VIOLATION, INTERNAL_ERROR, TRY_LATER] = [1008, 1011, 1013];
const PAGE_POLICY = "default-src 'self'; img-src data:; frame-ancestors 'none'";
const FILES = new Map([
  ['/', ['index.html', 'text/html']],
  ['/style.css', ['style.css', 'text/css']],
  ['/arena.js', ['arena.js', 'text/javascript']],
  ['/client.js', ['client.js', 'text/javascript']],
  ['/draw.js', ['draw.js', 'text/javascript']],
]);

const { values: options } = parseArgs({
  options: {
    database: { type: 'string', default: 'sandbox.db' },
    port: { type: 'string', default: '8080' },
  },
});

const server = createServer((request, response) => {
  const [file, type] = FILES.get(request.url ?? '') ?? [];
  if (!file) {
    response.writeHead(404).end();
    return;
  }
  response.setHeader('Content-Type', `${type}; charset=utf-8`);
  response.setHeader('Content-Security-Policy', PAGE_POLICY);
  response.end(readFileSync(new URL(`public/${file}`, import.meta.url)));
});

/** @param {WebSocket} client @param {string} player */
function serve(client, player) {
  /** @param {unknown} error */
  function fail(error) {
    console.error(error);
    client.close(INTERNAL_ERROR, 'the server failed');
  }
  const isAllowed = limitRate();
  function admit() {
    if (!isAllowed()) {
      client.close(POLICY_VIOLATION, 'too many messages');
    }
    return client.readyState === client.OPEN;
  }
  room.join(client).catch(fail);
  client.on('ping', admit).on('message', (data) => {
    try {
      if (admit()) {
        room.play(client, player, readCommand(String(data))).catch(fail);
      }
    } catch (error) {
      client.close(POLICY_VIOLATION, /** @type {Error} */ (error).message);
    }
  });
}

const room = await openRoom(options.database);
await once(server.listen(Number(options.port), HOST), 'listening');
const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());

// A page of any site can open a socket to loopback, but cannot lie about its origin.
const origins = [HOST, 'localhost'].map((host) => new URL(`http://${host}:${port}`).origin);
const sockets = new WebSocketServer({
  server,
  maxPayload: MAX_MESSAGE_BYTES,
  verifyClient: ({ origin }, answer) => answer(origins.includes(origin), 403),
});
sockets.on('connection', (client, request) => {
  client.on('error', () => {}); // a malformed or oversized frame, for which ws closes the socket
  const player = readName(request.url);
  if (!player) {
    client.close(POLICY_VIOLATION, 'name must be short and printable');
  } else if (sockets.clients.size > MAX_CLIENTS) {
    client.close(TRY_LATER, 'too many players');
  } else {
    serve(client, player);
  }
});

// Only tidiness: the world is just as whole after a SIGKILL.
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => room.close().finally(() => process.exit()));
}
console.log(`The sandbox is at ${origins[0]}/ (process ${process.pid})`);
