// The dialog of saved games.

import { send } from './connection.js';
import { confirm, open, submit } from './dialogs.js';
import { button, element, html, onClick, write } from './dom.js';
import { on } from './store.js';
import { rulesName } from './words.js';

/** @import { SavedGame } from './types.js' */

const PAGE = 30;
/** @type {SavedGame[]} */
let games = [];

/** @param {SavedGame} game */
function row(game) {
  const { id, names, score } = game;
  const title = `${names.o ?? 'O'} ${score.o}–${score.x} ${names.x ?? 'X'}`;
  const day = new Date(game.played * 1000).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  const note = [day, rulesName(game), game.unfinished && 'unfinished'].filter(Boolean).join(' · ');
  return html('div', { role: 'group', 'aria-label': `${title}, ${note}` },
    html('span', { class: 'who' }, html('b', {}, title), html('small', {}, note)),
    button(() => submit('games', { command: 'resume_game', id }), 'Resume'),
    button(() => submit('games', { command: 'replay_game', id }), 'Replay'),
    button(() => confirm(`Delete ${title}?`, 'Delete', () => send({ command: 'delete_game', id })), 'Delete'));
}

function showMore() {
  const shown = element('saved').childElementCount;
  element('saved').append(...games.slice(shown, shown + PAGE).map(row));
  element('more-games').hidden = shown + PAGE >= games.length;
}

onClick('open-games', () => {
  open('games');
  send({ command: 'list_games' });
});
onClick('more-games', showMore);
on('games', (event) => {
  games = event.games;
  write('no-games', games.length ? '' : 'No game has been saved yet.');
  element('saved').replaceChildren();
  showMore();
});
