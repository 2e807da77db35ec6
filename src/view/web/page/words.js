// Looks up what the program calls cells, sides and players.

/** @import { ByMark, Cell, Game, Mark, RowColumn } from './types.js' */

/** @type {Mark[]} */
export const MARKS = ['O', 'X'];

/**
 * @template T
 * @param {ByMark<T>} pair
 * @param {Mark} mark
 */
export const of = (pair, mark) => (mark === 'O' ? pair.o : pair.x);
/** @type {(mark: Mark) => Mark} */
export const other = (mark) => (mark === 'O' ? 'X' : 'O');
/** @type {(place: RowColumn) => Cell} */
export const cellOf = ({ row, column }) => [row, column];
/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
/** A cell's name, such as h8, keeps its case. @type {(text: string) => string} */
export const capital = (text) => text.replace(/^\p{Ll}(?!\d)/u, (first) => first.toUpperCase());
/** @type {(chance: number) => string} */
export const percent = (chance) => `${Math.round(chance * 100)}%`;

/** A large board is drawn as gomoku's is. @type {(game: Game) => boolean} */
export const hasStones = (game) => game.board_size >= 9;
/** Whose stone is the move that has `count` before it. @type {(game: Game, count: number) => Mark} */
export const mover = (game, count) => (count % 2 ? other(game.words.first_stone) : game.words.first_stone);

/** True if one side is played from elsewhere. @type {(game: Game) => boolean} */
export const hasRemote = (game) => Object.values(game.players).includes('remote');
/** The remote seats that nobody is in. @type {(game: Game) => Mark[]} */
export const emptySeats = (game) => MARKS.filter((mark) => of(game.players, mark) === 'remote' && !of(game.guests, mark));

/** @type {(game: Game, cell: Cell) => string} */
export const cellName = ({ words }, [row, column]) => `${words.columns[column - 1]}${words.rows[row - 1]}`;
/** @type {(game: Game, cells: Cell[]) => string} */
export const lineName = (game, cells) => cells.map((cell) => cellName(game, cell)).join(' ');
/** @type {(game: Game, mark: Mark) => string} */
export const sideName = (game, mark) => of(game.words.sides, mark);
/** @type {(game: Game, mark: Mark) => string} */
export const playerName = (game, mark) => of(game.words.players, mark);
