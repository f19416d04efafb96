// The page simulates nothing: it draws what the server has committed, and sends drags as commands.
/** @import { Area, Command, News, Piece, Point, Score } from './arena.js' */
import { ARENA, KINDS, LAUNCH, MAX_NAME_LENGTH, MAX_SPEED } from './arena.js';
import { draw, pointOf } from './draw.js';

const RECONNECT_MS = 500;
const RAY_MS = 400;
const SPEED_A_METRE = 2.5; // of a drag

const find = (/** @type {string} */ query) =>
  /** @type {HTMLElement} */ (document.querySelector(query));
const input = (/** @type {string} */ query) => /** @type {HTMLInputElement} */ (find(query));
const canvas = /** @type {HTMLCanvasElement} */ (find('canvas'));

/** @type {Map<number, Piece>} */
const pieces = new Map();
/** @type {{ from: Point, to: Point, until: number }[]} */
let rays = [];
/** @type {{ from: Point, to: Point } | null} */
let drag = null;
/** @type {WebSocket} */
let socket;

/** @param {'running' | 'parked' | 'offline'} status */
function showStatus(status) {
  Object.assign(find('#status'), { textContent: status, className: status });
}

/** A name is set as text, never as HTML. @param {Score} score */
function rowOf({ player, points }) {
  const row = document.createElement('li');
  row.append(player, Object.assign(document.createElement('b'), { textContent: points }));
  return row;
}

/** @param {number[]} removed @param {Piece[]} moved */
function update(removed, moved) {
  for (const key of removed) {
    pieces.delete(key);
  }
  for (const piece of moved) {
    pieces.set(piece.key, piece);
  }
}

/** @param {News} news */
function receive(news) {
  if (news.type === 'world') {
    update([...pieces.keys()], news.pieces);
    showStatus('running');
    find('#notice').textContent = '';
  } else if (news.type === 'changes') {
    update(news.removed, news.moved);
    showStatus(news.parked ? 'parked' : 'running');
  } else if (news.type === 'scores') {
    find('#scores').replaceChildren(...news.scores.map(rowOf));
  } else if (news.type === 'ray') {
    rays.push({ from: news.from, to: news.to, until: performance.now() + RAY_MS });
  } else {
    find('#notice').textContent = news.reason;
  }
}

function connect() {
  const query = new URLSearchParams({ name: input('#name').value });
  socket = new WebSocket(`ws://${location.host}/?${query}`);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = ({ reason }) => {
    showStatus('offline');
    find('#notice').textContent = reason;
    setTimeout(connect, RECONNECT_MS);
  };
}

/** @param {Point} point @param {Area} area @returns {Point} */
const clamp = ([x, y], area) => [
  Math.min(Math.max(x, area.x[0]), area.x[1]),
  Math.min(Math.max(y, area.y[0]), area.y[1]),
];

const chosenKind = () => KINDS.find((kind) => kind === input('[name=tool]:checked').value);

/** @param {{ from: Point, to: Point }} line @returns {Command | null} */
function commandOf({ from, to }) {
  const kind = chosenKind();
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(x, y);
  if (!kind) {
    return length > 0.1 ? { type: 'shoot', from, to } : null;
  }
  const scale = Math.min(SPEED_A_METRE, (0.999 * MAX_SPEED) / length);
  return { type: 'spawn', kind, at: from, velocity: [x * scale, y * scale] };
}

canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  const from = clamp(pointOf(canvas, event), chosenKind() ? LAUNCH : ARENA);
  drag = { from, to: from };
};
canvas.onpointermove = (event) => {
  drag &&= { from: drag.from, to: clamp(pointOf(canvas, event), ARENA) };
};
canvas.onpointerup = () => {
  const command = drag && commandOf(drag);
  if (command && socket.readyState === WebSocket.OPEN) {
    find('#notice').textContent = '';
    socket.send(JSON.stringify(command));
  }
  drag = null;
};

Object.assign(input('#name'), {
  value: sessionStorage.getItem('name') ?? `guest ${Math.floor(1000 * Math.random())}`,
  maxLength: MAX_NAME_LENGTH,
  onchange() {
    sessionStorage.setItem('name', input('#name').value);
    socket.close();
  },
});

function drawFrame() {
  const now = performance.now();
  rays = rays.filter(({ until }) => until > now);
  const lines = rays.map(({ from, to, until }) => ({ from, to, opacity: (until - now) / RAY_MS }));
  draw(canvas, pieces.values(), drag ? [...lines, { ...drag, opacity: 0.5 }] : lines);
  requestAnimationFrame(drawFrame);
}

connect();
drawFrame();
