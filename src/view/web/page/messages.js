// The line under the board, and what a screen reader is told.

import { element, html, write } from './dom.js';
import { on, state } from './store.js';
import { capital, cellName, cellOf, sideName } from './words.js';

/** @import { Events } from './types.js' */

/** The events after which a hint or a message is out of date. @type {(keyof Events)[]} */
export const CHANGES = [
  'mark_placed', 'move_undone', 'decided', 'decision_undone', 'round_started', 'round_won', 'round_drawn',
  'game_ended', 'connected',
];

const spoken = element('spoken');

/** Has a screen reader say `text`. @param {string} text */
export function announce(text) {
  spoken.append(html('p', {}, text));
  while (spoken.childElementCount > 20) spoken.firstElementChild?.remove();
}

/** Shows and says `text`. @param {string} text */
export function tell(text) {
  write('message', text);
  if (text) announce(text);
}

on(CHANGES, () => tell(''));
document.addEventListener('click', ({ target }) => target instanceof Element && target.closest('button') && tell(''), { capture: true });
on('mark_placed', (move) => state.game && announce(`${sideName(state.game, move.mark)} played ${cellName(state.game, cellOf(move))}.`));
on('move_undone', (move) => state.game && announce(`${cellName(state.game, cellOf(move))} was taken back.`));
on('round_started', ({ round }) => announce(`Round ${round}.`));
on(['move_rejected', 'notice', 'warning', 'refused', 'advice'], ({ message }) => tell(capital(message)));
on('puzzle', ({ stage, message }) => tell(stage === 'wrong' || stage === 'failed' ? capital(message) : ''));
on(['guest_joined', 'guest_left'], ({ words }) => state.status.role === 'host' && tell(`${words}.`));
on(['decided', 'decision_undone', 'declined'], ({ words }) => tell(`${words}.`));
