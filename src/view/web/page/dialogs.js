// What all dialogs share: closing, asking before a loss, and showing a refusal in place.

import { change, request } from './connection.js';
import { html, onSubmit, typed, write } from './dom.js';
import { on, paint, state } from './store.js';
import { capital } from './words.js';

/** @import { Command } from './types.js' */

/** @param {string} id */
export const dialog = (id) => typed(id, HTMLDialogElement);

const dialogs = [...document.querySelectorAll('dialog')];
const closeAll = () => dialogs.forEach((each) => each.close());
const fault = html('p', { class: 'fault', role: 'alert' });
const abandons = html('p', {}, 'Another game ends this one, in the middle of a round.');
/** What the last question was about. @type {Command} */
let confirmed = { command: '' };

/** @param {string} id */
export function open(id) {
  fault.remove();
  abandons.hidden = !isUnderWay();
  dialog(id).querySelector('.abandons footer')?.before(abandons);
  if (!dialog(id).open) dialog(id).showModal();
}

/**
 * Sends a dialog's command. A refusal is shown in the dialog, and otherwise all dialogs close.
 * @param {string} id
 * @param {Command} command
 */
export function submit(id, command) {
  change({ ...command, ref: id });
}

/**
 * Asks before it sends `command`.
 * @param {string} question
 * @param {string} verb
 * @param {Command} command
 */
export function confirm(question, verb, command) {
  write('confirm-title', question);
  write('confirm-yes', verb);
  confirmed = command;
  open('confirm');
}

/** The same for a change to the game as it stands when the question is put. @type {typeof confirm} */
export function confirmChange(question, verb, command) {
  confirm(question, verb, { ...command, after: state.seq });
}

/** True if a round would be lost by starting another. */
function isUnderWay() {
  const { game, status } = state;
  return Boolean(status.role === 'host' && game?.to_move && game.moves.length && !game.ended);
}

/** Sends a command that starts another round, and asks first if one is under way. @param {Command} command */
export function abandonFor(command) {
  if (isUnderWay()) confirmChange('Abandon this round?', 'Abandon', command);
  else change(command);
}

onSubmit('confirm', () => {
  dialog('confirm').close();
  request(confirmed);
});

// A dialog's commands have its id as their reference.
on(['notice', 'move_rejected', 'warning'], ({ message, ref }) => {
  const asker = dialogs.find(({ id }) => id === ref);
  if (!asker) return;
  fault.textContent = capital(message);
  asker.querySelector('footer')?.before(fault);
  fault.scrollIntoView({ block: 'nearest' });
});
on('done', ({ ref }) => dialogs.some(({ id }) => id === ref) && closeAll());
on('game_ended', () => dialog('file').open && closeAll());
paint(() => state.link === 'ended' && closeAll());

/** What the first click of a double one hit. @type {Element | null} */
let clicked = null;
// The second would hit whatever a dialog's opening or closing has put under the pointer.
document.addEventListener('click', (event) => {
  const hit = event.target instanceof Element ? event.target.closest('button') : null;
  if (event.detail < 2) clicked = hit;
  if (hit && hit !== clicked && (hit.closest('dialog') || clicked?.closest('dialog'))) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });
