// What all dialogs share: closing, asking before a loss, and showing a refusal in place.

import { send } from './connection.js';
import { html, typed, write } from './dom.js';
import { on, paint, state } from './store.js';
import { capital } from './words.js';

/** @import { Command } from './types.js' */

/** @param {string} id */
export const dialog = (id) => typed(id, HTMLDialogElement);

const fault = html('p', { class: 'fault', role: 'alert' });
/** The dialog whose command has not been answered. @type {HTMLDialogElement | null} */
let waiting = null;
let confirmed = () => {};

/** @param {string} id */
export function open(id) {
  fault.remove();
  if (!dialog(id).open) dialog(id).showModal();
}

/**
 * Sends a dialog's command. A refusal is shown in the dialog, and otherwise it closes.
 * @param {string} id
 * @param {Command} command
 */
export function submit(id, command) {
  waiting = dialog(id);
  send(command);
}

/**
 * Gives `action` the fields of the dialog's form that are filled in, when it is submitted.
 * @param {string} id
 * @param {(fields: Record<string, string>) => void} action
 */
export function onSubmit(id, action) {
  dialog(id).addEventListener('submit', (event) => {
    event.preventDefault();
    if (!(event.target instanceof HTMLFormElement)) return;
    const fields = [...new FormData(event.target, event.submitter)].map(([name, value]) => [name, `${value}`.trim()]);
    action(Object.fromEntries(fields.filter(([, value]) => value)));
  });
}

/**
 * @param {string} question
 * @param {string} verb
 * @param {() => void} action
 */
export function confirm(question, verb, action) {
  write('confirm-title', question);
  write('confirm-yes', verb);
  confirmed = action;
  open('confirm');
}

/** True if a round would be lost by starting another. */
export function isUnderWay() {
  const { game, status } = state;
  return Boolean(status.role === 'host' && game?.to_move && game.moves.length && !game.ended);
}

/** Sends a command that starts another round, and asks first if one is under way. @param {Command} command */
export function abandonFor(command) {
  if (isUnderWay()) confirm('Abandon this round?', 'Abandon', () => send(command));
  else send(command);
}

onSubmit('confirm', () => {
  dialog('confirm').close();
  confirmed();
});

on(['notice', 'move_rejected'], ({ message }) => {
  const asker = waiting ?? document.querySelector('dialog[open]');
  fault.textContent = capital(message);
  asker?.querySelector('footer')?.before(fault);
  waiting = null;
});
on('snapshot', () => {
  waiting?.close();
  waiting = null;
});

for (const each of document.querySelectorAll('dialog')) {
  each.querySelector('[data-close]')?.addEventListener('click', () => each.close());
  paint(() => state.link === 'ended' && each.close());
}
paint(() => {
  for (const note of document.querySelectorAll('.abandons')) note.toggleAttribute('hidden', !isUnderWay());
});
