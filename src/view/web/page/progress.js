// The dialog of ratings, records and puzzles, and the even game that Home offers.

import { request } from './connection.js';
import { submit } from './dialogs.js';
import { button, element, html, onClick, redraw, svg, typed, write } from './dom.js';
import { curve, plot } from './graph.js';
import { allows, on, paint } from './store.js';

/** @import { Events, Kind } from './types.js' */

const preset = typed('five-games', HTMLSelectElement);
/** @type {Events['progress'] | null} */
let progress = null;

/** @param {Kind} kind */
function section({ rules, headline, history, records, even }) {
  const [low, high] = [history.reduce((a, b) => Math.min(a, b), Infinity), history.reduce((a, b) => Math.max(a, b), -Infinity)];
  const points = history.map((rating, n) => plot(n / (history.length - 1), (rating - low) / (high - low || 1)));
  const attributes = { class: 'graph', viewBox: '0 0 320 110', role: 'img', 'aria-label': `The rating, from ${low} to ${high}` };
  const board = { size: rules.board_size, win: rules.win_length, rule: rules.rule, notation: rules.board_size < 9 ? 'any' : 'gomoku' };
  return html('section', {}, html('b', {}, headline),
    history.length ? svg('svg', attributes, ...curve(points, `${high}`, `${low}`)) : '',
    html('ul', {}, ...records.map((record) => html('li', {}, record))),
    button(() => submit('progress', { command: 'new_game', fresh: true, ...board, ...even.options }), `An even game: ${even.label}`));
}

for (const id of ['open-progress', 'open-five']) onClick(id, () => allows('progress') && request({ command: 'progress', ref: 'progress' }));
onClick('start-due', () => submit('progress', { command: progress?.puzzles.due ? 'mistakes' : 'puzzle' }));
onClick('even-game', () => {
  submit('five', { command: 'new_game', fresh: true, preset: preset.value, ...progress?.words.presets[preset.value]?.options });
});

on('progress', (event) => {
  progress = event;
  write('begin', event.words.begin ?? '');
  redraw(element('kinds'), event.words.kinds, () => event.words.kinds.map(section));
  write('puzzle-record', event.words.puzzles);
  write('start-due', event.puzzles.due ? 'Start those that are due' : 'Solve puzzles');
});
paint(() => {
  const even = progress?.words.presets[preset.value];
  element('even-game').hidden = !even;
  write('even-level', `${even?.label}, the nearest to yours`);
});
