// What cells, sides and players are called.

/** @import { ByMark, Cell, Game, Mark, Place, Rules } from './types.js' */

/** @type {Mark[]} */
export const MARKS = ['O', 'X'];
const NOTATION = new URLSearchParams(location.search).get('notation');

/**
 * @template T
 * @param {ByMark<T>} pair
 * @param {Mark} mark
 */
export const of = (pair, mark) => (mark === 'O' ? pair.o : pair.x);
/** @type {(mark: Mark) => Mark} */
export const other = (mark) => (mark === 'O' ? 'X' : 'O');
/** @type {(place: Place) => Cell} */
export const cellOf = ({ row, column }) => [row, column];
/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
/** @type {(text: string) => string} */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** @type {(chance: number) => string} */
export const percent = (chance) => `${Math.round(chance * 100)}%`;

/** A large board is drawn as gomoku's is. @type {(game: Game) => boolean} */
export const hasStones = (game) => game.board_size >= 9;
/** @type {(game: Game) => Mark} */
export const black = (game) => game.black ?? game.opener;
/** Who makes the move that has `count` before it. @type {(game: Game, count: number) => Mark} */
export const mover = (game, count) => (count % 2 ? other(game.opener) : game.opener);

/** @type {(column: number) => string} */
export const columnLabel = (column) => String.fromCharCode(96 + column);
/** @type {(game: Game, row: number) => number} */
export const rowLabel = (game, row) =>
  (NOTATION ?? game.notation) === 'gomoku' ? game.board_size + 1 - row : row;
/** @type {(game: Game, cell: Cell) => string} */
export const cellName = (game, [row, column]) => columnLabel(column) + rowLabel(game, row);
/** @type {(game: Game, cells: Cell[]) => string} */
export const lineName = (game, cells) => cells.map((cell) => cellName(game, cell)).join(' ');

/** @type {(game: Game, mark: Mark) => string} */
export function sideName(game, mark) {
  const token = of(game.tokens, mark);
  if (!hasStones(game) || token !== mark) return token;
  return mark === black(game) ? 'Black' : 'White';
}

/** @type {(game: Game, mark: Mark) => string} */
export function playerName(game, mark) {
  const [kind, ...rest] = of(game.players, mark).split(':');
  const isFirstPerson = mark === 'O' || game.players.o !== 'human';
  const usual = {
    human: isFirstPerson ? game.name : null,
    computer: 'Computer',
    engine: rest.join(':').split('/').at(-1),
    remote: 'Guest',
  }[kind ?? ''];
  const name = of(game.names, mark) ?? usual ?? mark;
  return name === mark ? sideName(game, mark) : name;
}

/** @type {(rules: Rules) => string} */
export function rulesName({ board_size: size, win_length: length, rule }) {
  const line = rule === 'standard' ? `exactly ${length} in a row` : `${length} in a row`;
  return `${size}×${size}, ${rule === 'renju' ? rule : line}`;
}

/**
 * A sentence of the program's, with its sides and cells named as this board shows them.
 * @type {(game: Game, message: string) => string}
 */
export function retold(game, message) {
  return capital(message).replace(/\b(?:([OX])|(\d\d?):(\d\d?))\b/g, (word, mark, row, column) => {
    if (mark) return sideName(game, mark);
    const isCell = [row, column].every((n) => n >= 1 && n <= game.board_size);
    return isCell ? cellName(game, [Number(row), Number(column)]) : word;
  }).replace(/^[A-Z]\d/, (cell) => cell.toLowerCase());
}
