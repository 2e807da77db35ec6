// The list of moves, and stepping through them in a replay, a review or an analysis.

import { change, send } from './connection.js';
import { element, enable, html, onClick, redraw, typed, write } from './dom.js';
import { announce } from './messages.js';
import { allows, paint, state } from './store.js';
import { lineOfPlay, study } from './study.js';
import { cellName, mover, sideName } from './words.js';

/** @import { Cell, Game } from './types.js' */

const slider = typed('slider', HTMLInputElement);
const list = element('moves');

/** @type {(game: Game) => {line: Cell[], at: number}} */
const position = (game) => (study.mode === 'game' ? { line: lineOfPlay(game), at: game.moves.length } : study);

/** In a replay the program counts the steps, so that quick ones all count. @param {number} by */
function step(by) {
  if (study.mode === 'game') send({ command: 'step', by });
  else go(study.at + by);
}

/** @param {number} target */
function go(target) {
  const { game } = state;
  if (!game) return;
  const { line, at } = position(game);
  const move = Math.max(0, Math.min(target, line.length));
  if (study.mode === 'game') return send({ command: 'seek', move });
  if (move === at) return;
  study.at = move;
  const last = line[move - 1];
  if (study.mode === 'analysis') {
    announce(last ? `Move ${move}, ${sideName(game, mover(game, move - 1))} ${cellName(game, last)}.` : 'The start.');
  }
}

paint((game) => {
  const { line, at } = position(game);
  element('stepper').hidden = study.mode === 'game' && !allows('seek');
  slider.max = `${line.length}`;
  if (!slider.matches(':active')) slider.value = `${at}`;
  write('step', `${at} / ${line.length}`);
  for (const id of ['first', 'back']) enable(element(id), at > 0);
  for (const id of ['forward', 'last']) enable(element(id), at < line.length);
  const names = line.map((cell) => cellName(game, cell));
  redraw(list, [names, at], () => names.map((name, n) => html('li', { class: n < at ? '' : 'to-come' }, name)));
});

onClick('first', () => go(0));
onClick('back', () => step(-1));
onClick('forward', () => step(1));
onClick('last', () => go(Infinity));
onClick('play-on', () => change({ command: 'practice', move: state.game?.moves.length }));
slider.addEventListener('input', () => go(slider.valueAsNumber));
