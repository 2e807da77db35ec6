// A side's mark, token or stone.

import { html, svg } from './dom.js';
import { hasStones, of } from './words.js';

/** @import { Game, Mark } from './types.js' */

/** All that decides how `mark` looks. @type {(game: Game, mark: Mark) => string} */
export function look(game, mark) {
  if (!hasStones(game)) return `${mark} ${of(game.tokens, mark)}`;
  return mark === game.black ? 'black' : 'white';
}

/** @type {(game: Game, mark: Mark) => HTMLElement} */
export function piece(game, mark) {
  const made = html('span', { class: 'piece', 'aria-hidden': 'true' });
  made.classList.add(...(hasStones(game) ? ['stone', look(game, mark)] : [mark]));
  if (!hasStones(game)) made.append(svg('svg', { viewBox: '0 0 100 100' }, ...strokes(of(game.tokens, mark))));
  return made;
}

/** @param {string} d */
const path = (d) => svg('path', { d, pathLength: 1 });

/** @param {string} token */
function strokes(token) {
  if (token === 'O') return [path('M50 22a28 28 0 0 0 0 56a28 28 0 0 0 0-56')];
  if (token === 'X') return [path('M26 26 74 74'), path('M74 26 26 74')];
  // Letters are about half as wide as other scripts' signs and emoji.
  const width = [...new Intl.Segmenter().segment(token)]
    .reduce((sum, { segment }) => sum + (/^[ -\u052f]/.test(segment) ? 0.68 : 1.2), 0);
  return [svg('text', { class: width > 1.4 ? 'word' : '', x: 50, y: 52, 'font-size': Math.min(60, 88 / width) }, token)];
}
