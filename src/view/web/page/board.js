// Draws a scene as a grid of named buttons.

import { element, html, redraw, svg, typed } from './dom.js';
import { look, piece } from './piece.js';
import { cellName, hasStones, sideName } from './words.js';

/** @import { Cell, Game } from './types.js' */
/** @import { Scene, Spot } from './scene.js' */

const board = element('board');
const grid = element('grid');

/** @type {(size: number) => number[]} */
const upTo = (size) => Array.from({ length: size }, (_, n) => n + 1);

/**
 * @param {Scene} scene
 * @param {Cell} cursor The one cell in the tab order.
 */
export function drawBoard(scene, cursor) {
  const { game } = scene;
  const size = game.board_size;
  layOut(game);
  board.classList.toggle('decided', Boolean(scene.outcome));
  board.classList.toggle('lined', scene.line.length > 0);
  board.classList.toggle('playable', Boolean(scene.turn));
  grid.querySelectorAll('button').forEach((button, n) => {
    /** @type {Cell} */
    const cell = [Math.floor(n / size) + 1, (n % size) + 1];
    button.tabIndex = cell[0] === cursor[0] && cell[1] === cursor[1] ? 0 : -1;
    drawCell(button, scene, cell, scene.at(cell));
  });
  const [from, to] = [scene.line[0], scene.line.at(-1)];
  redraw(typed('strike', SVGElement), [from, to], () =>
    from && to ? [svg('path', { d: `M${from[1]} ${from[0]}L${to[1]} ${to[0]}`, pathLength: 1 })] : []);
}

/**
 * @param {HTMLElement} button
 * @param {Scene} scene
 * @param {Cell} cell
 * @param {Spot} spot
 */
function drawCell(button, { game, turn }, cell, { mark, looks, words, text }) {
  const stands = mark && !looks.includes('ghost');
  const name = [cellName(game, cell), stands ? sideName(game, mark) : 'empty', ...words].join(', ');
  if (button.getAttribute('aria-label') !== name) button.setAttribute('aria-label', name);
  // An empty cell holds the mark that a click would place, for the pointer and focus to reveal.
  const shown = mark ?? (looks.includes('forbidden') ? null : turn);
  button.className = [mark ? 'taken' : 'free', ...looks].join(' ');
  button.dataset.text = text ?? '';
  button.dataset.on = mark ? look(game, mark) : '';
  redraw(button, [shown && look(game, shown), stands], () => (shown ? [piece(game, shown)] : []));
}

/** @param {Game} game */
function layOut(game) {
  const { board_size: size, words: { rows, columns } } = game;
  const all = upTo(size);
  board.style.setProperty('--size', `${size}`);
  board.classList.toggle('stones', hasStones(game));
  for (const layer of board.querySelectorAll(':scope > svg')) {
    layer.setAttribute('viewBox', `0.5 0.5 ${size} ${size}`);
  }
  redraw(element('columns'), columns, () => columns.map((label) => html('span', {}, label)));
  redraw(element('rows'), rows, () => rows.map((label) => html('span', {}, label)));
  redraw(typed('lines', SVGElement), size, () => (hasStones(game) ? lines(size) : []));
  redraw(grid, size, () => all.map((row) => html('div', { role: 'row' }, ...all.map((column) =>
    html('div', { role: 'gridcell' }, html('button', { 'data-row': row, 'data-column': column }))))));
}

/** The lines and star points of a gomoku board. @param {number} size */
function lines(size) {
  const d = upTo(size).map((n) => `M1 ${n}H${size}M${n} 1V${size}`).join('');
  const [near, middle] = [size < 13 ? 3 : 4, (size + 1) / 2];
  const corners = [near, size + 1 - near];
  const stars = corners.flatMap((cx) => corners.map((cy) => ({ cx, cy })));
  if (size % 2) stars.push({ cx: middle, cy: middle });
  return [svg('path', { d }), ...stars.map((star) => svg('circle', { ...star, r: 0.1 }))];
}
