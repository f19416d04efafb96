// The arena on a 2D canvas.
/** @import { Area, Piece, Point } from './arena.js' */
import { ARENA, kindOf, LAUNCH, PIT, RADIUS, WALLS } from './arena.js';

/** @typedef {{ from: Point, to: Point, opacity: number }} Line */

const COLORS = { ball: '#ffb454', crate: '#6cb6ff' };
const WIDTH = ARENA.x[1] - ARENA.x[0];

/** @param {Area} area @returns {[number, number, number, number]} */
const rectangleOf = ({ x, y }) => [x[0], y[0], x[1] - x[0], y[1] - y[0]];

/** @param {HTMLCanvasElement} canvas @param {PointerEvent} event @returns {Point} */
export function pointOf(canvas, { offsetX, offsetY }) {
  const scale = WIDTH / canvas.clientWidth;
  return [ARENA.x[0] + offsetX * scale, ARENA.y[1] - offsetY * scale];
}

/** @param {CanvasRenderingContext2D} pen */
function drawArena(pen) {
  const glow = pen.createLinearGradient(0, PIT.y[0], 0, 1.5);
  glow.addColorStop(0, '#56d6a0');
  glow.addColorStop(1, '#56d6a000');
  pen.fillStyle = glow;
  pen.fillRect(...rectangleOf({ x: PIT.x, y: [PIT.y[0], 1.5] }));
  pen.fillStyle = '#3a4a66';
  for (const wall of WALLS) {
    pen.fillRect(...rectangleOf(wall));
  }
  pen.strokeStyle = '#566a8f';
  pen.setLineDash([0.2, 0.2]);
  pen.strokeRect(...rectangleOf(LAUNCH));
  pen.setLineDash([]);
}

/** @param {CanvasRenderingContext2D} pen @param {Piece} piece */
function drawPiece(pen, { key, at, angle, asleep }) {
  const kind = kindOf(key);
  pen.save();
  pen.translate(...at);
  pen.rotate(angle);
  pen.globalAlpha = asleep ? 0.6 : 1;
  pen.fillStyle = COLORS[kind];
  pen.beginPath();
  pen.roundRect(-RADIUS, -RADIUS, 2 * RADIUS, 2 * RADIUS, kind === 'ball' ? RADIUS : 0.06);
  pen.fill();
  pen.fillStyle = '#0d111766';
  pen.fillRect(-0.6 * RADIUS, -0.04, 1.2 * RADIUS, 0.08);
  pen.restore();
}

/** @param {HTMLCanvasElement} canvas @param {Iterable<Piece>} pieces @param {Line[]} lines */
export function draw(canvas, pieces, lines) {
  canvas.width = canvas.clientWidth * devicePixelRatio; // which also clears it
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  const scale = canvas.width / WIDTH;
  pen.setTransform(scale, 0, 0, -scale, -ARENA.x[0] * scale, ARENA.y[1] * scale);
  pen.lineWidth = 0.05;
  drawArena(pen);
  for (const piece of pieces) {
    drawPiece(pen, piece);
  }
  pen.strokeStyle = '#ffffff';
  for (const { from, to, opacity } of lines) {
    pen.globalAlpha = opacity;
    pen.beginPath();
    pen.moveTo(...from);
    pen.lineTo(...to);
    pen.stroke();
  }
}
