// Stepping away from the game at hand, to review it or to try other moves. The game does not change.

import { send } from './connection.js';
import { element, enable, onClick, press } from './dom.js';
import { tell } from './messages.js';
import { allows, on, state, trigger } from './store.js';
import { same } from './words.js';

/** @import { Cell, Command, Game } from './types.js' */

export const study = {
  /** @type {'game' | 'review' | 'analysis'} */
  mode: 'game',
  /** The moves that can be stepped through. @type {Cell[]} */
  line: [],
  /** How many of them are on the board. */
  at: 0,
};

const NEEDS = { game: '', review: 'review', analysis: 'analyze' };
const MODES = /** @type {(typeof study.mode)[]} */ (Object.keys(NEEDS));
let asked = '';
/** The round and its moves. */
let subject = '';

/** The round's moves: in a replay, those still to come too. @param {Game} game */
export function lineOfPlay(game) {
  return state.status.role === 'replay' ? [...game.moves, ...game.undone.toReversed()] : game.moves;
}

/** @param {typeof study.mode} mode */
export function enter(mode) {
  if (!state.game || mode === study.mode) return;
  if (study.mode !== 'game' && state.status.role !== 'watcher') send({ command: 'stop_analysis' });
  if (study.mode === 'game') Object.assign(study, { line: state.game.moves, at: state.game.moves.length });
  study.mode = mode;
  rejoin();
}

/** Goes back to the round's own moves, at the point where the line left them. */
function rejoin() {
  const line = state.game ? lineOfPlay(state.game) : [];
  while (!same(line.slice(0, study.at), study.line.slice(0, study.at))) study.at--;
  study.line = line;
}

/**
 * Has the program work on `request`, unless it is doing so already. A hidden tab asks nothing.
 * @param {Command} request
 */
export function ask(request) {
  const key = JSON.stringify(request);
  if (key === asked || document.hidden || !allows(request.command)) return;
  asked = key;
  send(request);
}

/** Goes back to the game if it has moved on, and shows the mode's part of the panel. @param {Game} game */
export function follow(game) {
  const now = JSON.stringify([game.round, game.words.rules, game.black, game.stones, lineOfPlay(game)]);
  if (now !== subject) {
    subject = now;
    enter('game');
    trigger('subject', {});
  }
  document.body.dataset.mode = study.mode;
  element('modes').hidden = state.status.role === 'watcher' && !allows('analyze');
  for (const mode of MODES) {
    press(`to-${mode}`, mode === study.mode);
    enable(element(`to-${mode}`), !NEEDS[mode] || allows(NEEDS[mode]));
    element(mode).hidden = mode !== study.mode;
  }
}

for (const mode of MODES) {
  onClick(`to-${mode}`, () => {
    tell('');
    if (!NEEDS[mode] || allows(NEEDS[mode])) enter(mode);
    else send({ command: NEEDS[mode] });
  });
}
onClick('to-main-line', rejoin);
on(['analysis_stopped', 'connected'], () => (asked = ''));
document.addEventListener('visibilitychange', () => {
  if (document.hidden && study.mode === 'analysis') send({ command: 'stop_analysis' });
});
