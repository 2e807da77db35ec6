// The line under the board, and what a screen reader is told.

import { element, html, write } from './dom.js';
import { on, state } from './store.js';
import { capital, cellName, cellOf, sideName } from './words.js';

/** @import { Game } from './types.js' */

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

/**
 * @template Event
 * @param {(game: Game, event: Event) => void} listener
 * @returns {(event: Event) => void}
 */
const inGame = (listener) => (event) => void (state.game && listener(state.game, event));

on(['mark_placed', 'move_undone', 'round_started', 'game_ended', 'seated', 'connected'], () => tell(''));
on('mark_placed', inGame((game, move) => {
  announce(`${sideName(game, move.mark)} played ${cellName(game, cellOf(move))}.`);
}));
on('move_undone', inGame((game, move) => announce(`${cellName(game, cellOf(move))} was taken back.`)));
on('round_started', ({ round }) => announce(`Round ${round}.`));
on(['move_rejected', 'notice', 'warning', 'refused'], ({ message }) => tell(capital(message)));
on('puzzle', ({ stage, message }) => tell(stage === 'wrong' || stage === 'failed' ? capital(message) : ''));
on(['guest_joined', 'guest_left'], ({ words }) => tell(`${words}.`));
