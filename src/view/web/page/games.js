// The dialog of saved games.

import { send } from './connection.js';
import { confirm, open, submit } from './dialogs.js';
import { button, element, html, onClick, write } from './dom.js';
import { on } from './store.js';

/** @import { SavedGame, SavedWords } from './types.js' */

const PAGE = 30;
/** @type {(SavedGame & SavedWords)[]} */
let games = [];

/** @param {SavedGame & SavedWords} game */
function row(game) {
  const { id, players, score } = game;
  const title = `${players.o} ${score.o}–${score.x} ${players.x}`;
  const day = new Date(game.played * 1000).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  const note = [day, game.rules, game.unfinished && 'unfinished'].filter(Boolean).join(' · ');
  return html('div', { role: 'group', 'aria-label': `${title}, ${note}` },
    html('span', { class: 'who' }, html('b', {}, title), html('small', {}, note)),
    button(() => submit('games', { command: 'resume_game', id }), 'Resume'),
    button(() => submit('games', { command: 'replay_game', id }), 'Replay'),
    button(() => confirm(`Delete ${title}?`, 'Delete', { command: 'delete_game', id, ref: 'games' }), 'Delete'));
}

function showMore() {
  const shown = element('saved').childElementCount;
  element('saved').append(...games.slice(shown, shown + PAGE).map(row));
  element('more-games').hidden = shown + PAGE >= games.length;
}

onClick('open-games', () => {
  open('games');
  send({ command: 'list_games', ref: 'games' });
});
onClick('more-games', showMore);
on('games', (event) => {
  games = event.words.flatMap((words, n) => event.games.slice(n, n + 1).map((game) => ({ ...game, ...words })));
  write('no-games', games.length ? '' : 'No game has been saved yet.');
  element('saved').replaceChildren();
  showMore();
});
