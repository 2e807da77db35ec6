// The study: the program keeps its tree and its path, and the page draws them beside one pane.

import { request, send } from './connection.js';
import { element, enable, onClick, press, typed } from './dom.js';
import { tell } from './messages.js';
import { Scene } from './scene.js';
import { allows, on, state } from './store.js';

/** @import { Cell, Command, Game, StudyState } from './types.js' */
/** @typedef {'review' | 'analysis' | 'explorer'} Pane */

/** The command that each mode needs. */
const NEEDS = { game: '', review: 'review', analysis: 'study', explorer: 'list_games' };
const MODES = /** @type {('game' | Pane)[]} */ (Object.keys(NEEDS));
/** @type {Pane} */
let pane = 'analysis';
let hasExplorer = false;
/** What the engine was last asked for. */
let asked = '';

/** The study, if it is open. */
export const opened = () => (state.status.study?.open ? state.status.study : null);
export const mode = () => (opened() ? pane : 'game');

/** @type {(action: string, fields?: object) => void} */
export const act = (action, fields = {}) => request({ command: 'study', action, ...fields });

/**
 * Has the engine work on `command` for this `subject`, or with none stop. A hidden tab asks nothing.
 * @param {Command | null} command
 * @param {unknown} [subject]
 */
export function ask(command, subject) {
  const key = command && !document.hidden && allows(command.command) ? JSON.stringify([command, subject]) : '';
  if (key === asked) return;
  if (asked) send({ command: 'stop_analysis' });
  if (key && command) send(command);
  asked = key;
}

/** @type {(game: Game, study: StudyState) => Scene} */
export function studyScene(game, study) {
  const scene = new Scene(game, study, study.path, useTool);
  scene.turn = study.to_move;
  return scene;
}

/** @param {Cell} cell */
function useTool([row, column]) {
  const tool = typed('tool', HTMLSelectElement).value;
  if (tool === 'place') return request({ command: 'place', row, column });
  const text = typed('label', HTMLInputElement).value;
  const isThere = opened()?.labels.some((it) => it.text === text && `${it.cell}` === `${row},${column}`);
  act(tool, { row, column, text: isThere ? '' : text });
}

/** Shows the mode's part of the panel. */
export function follow() {
  // `tictactoe explore` opens on the explorer, and one that another tab loads takes no pane away.
  if (opened()?.explorer && !hasExplorer && document.body.dataset.mode !== pane) pane = 'explorer';
  hasExplorer ||= Boolean(opened()?.explorer);
  if (!opened()) ask(null);
  document.body.dataset.mode = mode();
  element('modes').hidden = state.status.role === 'watcher' && !allows('study');
  element('to-game').hidden = state.status.role === 'study';
  element('to-explorer').hidden = !allows('list_games');
  for (const each of MODES) {
    press(`to-${each}`, each === mode());
    enable(element(`to-${each}`), !NEEDS[each] || allows(NEEDS[each]));
    element(each).hidden = each !== mode();
  }
}

for (const each of MODES) {
  onClick(`to-${each}`, () => {
    tell('');
    if (each === 'game') return opened() && act('close');
    // The program says why not.
    if (!allows(NEEDS[each])) return send({ command: each === 'review' ? 'review' : 'threats' });
    pane = each;
    act(each === 'explorer' && !hasExplorer ? 'explore' : 'open');
  });
}
on('connected', () => (asked = ''));
