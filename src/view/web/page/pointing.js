// Choosing a cell: by mouse, by keys, or by a finger that is wider than the cell.

import { drawBoard } from './board.js';
import { element, onClick, write } from './dom.js';
import { cellName, same } from './words.js';

/** @import { Cell } from './types.js' */
/** @import { Scene } from './scene.js' */

/** On a cell narrower than this many pixels, a tap aims and a second one plays. */
const FINGER = 40;
/** @type {Record<string, Cell>} */
const STEPS = {
  ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
  PageUp: [-99, 0], PageDown: [99, 0], Home: [0, -99], End: [0, 99],
};

const grid = element('grid');
/** @type {Scene | undefined} */
let scene;
/** @type {Cell} */
let cursor = [1, 1];
let isAiming = false;
let isTouch = false;

/** @param {Scene} next */
export function show(next) {
  const size = next.game.board_size;
  if (size !== scene?.game.board_size) cursor = [Math.ceil(size / 2), Math.ceil(size / 2)];
  isAiming &&= Boolean(next.turn) && same(next.moves, scene?.moves);
  scene = next;
  if (isAiming) next.note(cursor, 'aimed', 'aimed at');
  element('aim').hidden = !isAiming;
  write('aim-play', `Play ${cellName(next.game, cursor)}`);
  drawBoard(next, cursor);
}

export function focusBoard() {
  const at = grid.querySelector(`[data-row="${cursor[0]}"][data-column="${cursor[1]}"]`);
  if (at instanceof HTMLElement) at.focus({ preventScroll: isTouch });
}

/** @param {number} n */
const within = (n) => Math.max(1, Math.min(n, scene?.game.board_size ?? 1));

/** @param {string} key */
function step(key) {
  const [down, right] = STEPS[key] ?? [0, 0];
  cursor = [within(cursor[0] + down), within(cursor[1] + right)];
}

function play() {
  isAiming = false;
  scene?.play(cursor);
}

grid.addEventListener('pointerdown', ({ pointerType }) => (isTouch = pointerType !== 'mouse'));

grid.addEventListener('click', ({ target, detail }) => {
  const button = target instanceof Element && target.closest('button');
  if (!button) return;
  /** @type {Cell} */
  const cell = [Number(button.dataset.row), Number(button.dataset.column)];
  const isConfirmed = isAiming && same(cell, cursor);
  // A click that comes from a key has no detail.
  const mayMiss = isTouch && detail > 0 && button.offsetWidth < FINGER;
  cursor = cell;
  if (mayMiss && !isConfirmed && scene?.turn && (!scene.at(cell).mark || scene.at(cell).looks.includes('ghost'))) isAiming = true;
  else play();
});

grid.addEventListener('keydown', (event) => {
  if (event.key === 'Escape') isAiming = false;
  if (event.key === 'Enter' && !event.repeat && !element('next-round').hidden) {
    event.preventDefault();
    element('next-round').click();
  }
  if (!(event.key in STEPS) || event.altKey || event.metaKey) return;
  event.preventDefault();
  isTouch = false;
  step(event.key);
  focusBoard();
});

onClick('aim-play', play);
for (const nudge of element('aim').querySelectorAll('button')) {
  nudge.addEventListener('click', () => step(nudge.value));
}
