// The moves with their branches, stepping through them, and writing on them.

import { change, request } from './connection.js';
import { submit } from './dialogs.js';
import { button, element, enable, html, onClick, onSubmit, redraw, typed, write } from './dom.js';
import { announce, tell } from './messages.js';
import { allows, on, paint, state } from './store.js';
import { act, opened } from './study.js';
import { cellName } from './words.js';

/** @import { Game, Row, StudyState } from './types.js' */

const slider = typed('slider', HTMLInputElement);
const comment = typed('comment', HTMLTextAreaElement);
/** The node that was drawn last. */
let drawn = -1;

/** @type {(game: Game, study: StudyState, row: Row) => HTMLElement} */
function drawRow(game, study, { number, node, branches }) {
  return html('li', { 'data-number': number }, ...branches.map((it) => {
    // A replay's own moves are stepped to, and any other opens its study.
    const go = () => (study.open || it.node !== node ? act('go', { node: it.node }) : request({ command: 'seek', move: number }));
    const made = button(go, `${it.cell ? cellName(game, it.cell) : ''}${it.text}`);
    made.className = it.node === node ? 'own' : '';
    made.setAttribute('aria-current', `${it.node === study.node}`);
    return made;
  }));
}

/** @type {(game: Game, study: StudyState) => void} */
function drawStudy(game, study) {
  const [list, hasMoved] = [element('tree'), drawn !== study.node];
  redraw(list, [study.rows, study.node, study.open], () => study.rows.map((row) => drawRow(game, study, row)));
  const here = list.querySelector('[aria-current=true]');
  if (hasMoved) list.scrollTop = here instanceof HTMLElement ? here.offsetTop - list.clientHeight / 2 : 0;
  if (hasMoved && study.open) announce(`${here ? `Move ${study.path.length}, ${here.textContent}` : 'The start'}. ${study.comment}`);
  if (hasMoved || document.activeElement !== comment) comment.value = study.comment;
  drawn = study.node;
  comment.readOnly = !study.open;
  comment.hidden = !study.open && !study.comment;
  const unsaved = study.open && !study.saved && 'Not saved: export what you want to keep';
  write('about', [state.status.words?.heading, study.about, study.opening, unsaved].filter(Boolean).join(' · '));
  enable(element('restore'), study.can_restore);
  element('label').hidden = typed('tool', HTMLSelectElement).value !== 'label';
}

paint((game) => {
  const { study } = state.status;
  const [at, length] = opened() && study ? [study.path.length, study.length] : [game.moves.length, game.moves.length + game.undone.length];
  element('stepper').hidden = !allows('seek');
  slider.max = `${length}`;
  if (!slider.matches(':active')) slider.value = `${at}`;
  write('step', `${at} / ${length}`);
  for (const id of ['first', 'back']) enable(element(id), at > 0);
  for (const id of ['forward', 'last']) enable(element(id), at < length);
  element('notes').hidden = !study;
  element('edits').hidden = !opened();
  if (study) drawStudy(game, study);
  const names = study ? [] : game.moves.map((cell) => cellName(game, cell));
  redraw(element('moves'), names, () => names.map((name) => html('li', {}, name)));
});

// The program counts the steps, so that quick ones all count.
onClick('first', () => request({ command: 'seek', move: 0 }));
onClick('back', () => request({ command: 'step', by: -1 }));
onClick('forward', () => request({ command: 'step', by: 1 }));
onClick('last', () => request({ command: 'seek', move: Number(slider.max) }));
slider.addEventListener('input', () => request({ command: 'seek', move: slider.valueAsNumber }));
onClick('play-on', () => change({ command: 'practice', move: state.game?.moves.length }));

comment.addEventListener('input', () => request({ command: 'comment', text: comment.value }));
onSubmit('paste', ({ text = '' }) => submit('paste', { command: 'study', action: 'paste', text }));
onClick('copy-moves', () => {
  const moves = state.status.words?.moves ?? '';
  // A page from another machine has no clipboard, so the moves are shown too.
  void navigator.clipboard?.writeText(moves).catch(() => {});
  tell(`The moves: ${moves}`);
});
on('sgf', ({ text }) => {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/x-go-sgf' }));
  html('a', { href, download: 'study.sgf' }).click();
  URL.revokeObjectURL(href);
});
