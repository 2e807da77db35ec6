// The dialog of saved games.

import { request } from './connection.js';
import { confirm, submit } from './dialogs.js';
import { button, element, html, onClick, redraw, write } from './dom.js';
import { on } from './store.js';

/** @import { SavedGame, SavedWords } from './types.js' */

const PAGE = 30;
let shown = PAGE;
/** @type {(SavedGame & SavedWords)[]} */
let games = [];

/** @param {SavedGame & SavedWords} game */
function row(game) {
  const { id, players, score } = game;
  const draws = score.draws ? `, ${score.draws} drawn` : '';
  const title = game.study ? game.title : `${players.o} ${score.o}–${score.x} ${players.x}${draws}`;
  const day = new Date(game.played * 1000).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  const note = [day, game.rules, game.unfinished && `unfinished at move ${game.moves}`].filter(Boolean).join(' · ');
  return html('div', { role: 'group', 'aria-label': `${title}, ${note}` },
    html('span', { class: 'who' }, html('b', {}, title), html('small', {}, note)),
    button(() => submit('games', { command: 'resume_game', id }), game.study ? 'Open' : 'Resume'),
    button(() => submit('games', { command: 'replay_game', id }), 'Replay'),
    button(() => confirm(`Delete ${title} (${note})?`, 'Delete', { command: 'delete_game', id, ref: 'games' }), 'Delete'));
}

/** As many rows stay as were shown, so a deletion keeps the place in the list. */
function draw() {
  const list = element('saved');
  const { scrollTop } = list;
  redraw(list, games.slice(0, shown), () => games.slice(0, shown).map(row));
  list.scrollTop = scrollTop;
  element('more-games').hidden = shown >= games.length;
}

onClick('open-games', () => request({ command: 'list_games', ref: 'games' }));
onClick('more-games', () => {
  shown += PAGE;
  draw();
});
on('games', (event) => {
  games = event.words.flatMap((words, n) => event.games.slice(n, n + 1).map((game) => ({ ...game, ...words })));
  write('no-games', games.length ? '' : 'No game has been saved yet.');
  draw();
});
