// Both clocks. The host's time is the true one, and the page counts down from its last word.

import { element, html, redraw } from './dom.js';
import { announce } from './messages.js';
import { look, piece } from './piece.js';
import { on, paint, state } from './store.js';
import { MARKS, of } from './words.js';

/** @import { Game } from './types.js' */

const faces = { o: html('b', { role: 'timer' }), x: html('b', { role: 'timer' }) };
/** When the latest snapshot came. */
let since = 0;
let timer = 0;

/** @type {(left: number, hasTenths: boolean) => string} */
function reading(left, hasTenths) {
  const [hours, time] = [Math.floor(left / 3_600_000), new Date(left).toISOString()];
  return hours ? hours + time.slice(13, 19) : time.slice(14, hasTenths ? 21 : 19).replace(/^0/, '');
}

/** @param {Game} game */
function tick(game) {
  clearTimeout(timer);
  if (!game.clock) return;
  for (const mark of MARKS) {
    const [face, isRunning] = [of(faces, mark), game.running === mark];
    const left = Math.max(0, of(game.clock, mark) - (isRunning ? performance.now() - since : 0));
    const isShort = left < game.words.short_of_time;
    const isNews = isShort && !face.classList.contains('short');
    if (isNews && state.status.plays.includes(mark)) announce(`${of(game.words.who, mark)} is short of time.`);
    face.textContent = reading(left, isShort);
    face.classList.toggle('short', isShort);
    face.classList.toggle('running', isRunning);
    if (isRunning && left && state.link !== 'ended') timer = setTimeout(tick, (left % (isShort ? 100 : 1000)) + 1, game);
  }
}

on('snapshot', () => (since = performance.now()));
paint((game) => {
  element('clocks').hidden = !game.clock;
  redraw(element('clocks'), [game.words.who, look(game, 'O')], () => MARKS.map((mark) =>
    html('li', {}, piece(game, mark), html('span', { class: 'unseen' }, of(game.words.who, mark)), of(faces, mark))));
  tick(game);
});
