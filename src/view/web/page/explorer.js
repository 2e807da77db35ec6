// What was played in the study's position, and the files that games are opened from.

import { request } from './connection.js';
import { abandonFor, submit } from './dialogs.js';
import { button, element, html, onSubmit, redraw, typed, write } from './dom.js';
import { on, state } from './store.js';
import { act, ask, studyScene } from './study.js';
import { cellName, cellOf, other, sideName } from './words.js';

/** @import { Command, Game, GameLink, StudyState } from './types.js' */

/** @type {(games: GameLink[], open: (command: Command) => void) => HTMLElement[]} */
const links = (games, open) => games.map(({ title, path, game }) =>
  html('li', {}, button(() => open({ command: 'open_file', path, game }), html('span', {}, title))));

/** @type {(game: Game, study: StudyState) => import('./scene.js').Scene} */
export function explorerScene(game, study) {
  const { games = 0, moves = [], examples = [], loading } = study.explorer ?? {};
  const legend = `${sideName(game, game.black)} won–${sideName(game, other(game.black))} won–drawn`;
  ask(null);
  write('reached', loading ? `Reading ${loading[0]} of ${loading[1]} files…` : `Games here: ${games} · ${legend}`);
  element('stop-loading').hidden = !loading;
  redraw(element('continuations'), moves, () => moves.map((it, n) => html('li', {}, button(
    () => request({ command: 'place', row: it.row, column: it.column }),
    html('b', {}, cellName(game, cellOf(it))), ' ', html('span', {}, state.status.words?.tallies[n] ?? ''),
  ))));
  const move = study.path.length;
  redraw(element('examples'), [examples, move], () => links(examples, (command) => abandonFor({ ...command, move })));
  return studyScene(game, study);
}

onSubmit('add-games', () => act('explore', { paths: [typed('games-path', HTMLInputElement).value].filter(Boolean) }));

onSubmit('file', ({ path, charset }) => {
  redraw(element('contents'), null, () => []);
  // No `done` is asked for, since a list of the file's games may come in place of the game.
  request({ command: 'open_file', path, charset, ref: 'file' });
});
on('contents', ({ games }) => {
  const charset = typed('charset', HTMLInputElement).value || undefined;
  redraw(element('contents'), games, () => links(games, (command) => submit('file', { ...command, charset })));
});
