// What the board is to show: a position, and notes on its cells.

import { mover, other, MARKS, sideName } from './words.js';

/** @import { Cell, Game, Mark } from './types.js' */

/**
 * @typedef {object} Spot
 * @property {Mark | undefined} [mark]
 * @property {number} [number] The move that put the mark there.
 * @property {string} [text]
 * @property {string[]} looks Its classes in the style sheet.
 * @property {string[]} words The same for a screen reader.
 */

export class Scene {
  /** The side that a click would place. @type {Mark | null} */
  turn = null;

  /**
   * @param {Game} game
   * @param {Pick<Game, 'board' | 'outcome' | 'line' | 'forbidden'>} position The game's own, or a study's.
   * @param {(Cell | null)[]} moves Those that led to it, with `null` for a pass.
   * @param {(cell: Cell) => void} play What a click on a cell does.
   */
  constructor(game, { board, outcome, line, forbidden }, moves, play) {
    this.game = game;
    this.moves = moves;
    this.play = play;
    this.outcome = outcome;
    this.line = line;
    /** @type {Spot[]} */
    this.spots = board.flat().map((value) => ({ mark: MARKS[value], looks: [], words: [] }));
    moves.forEach((cell, n) => cell && (this.at(cell).number = n + 1));
    for (const last of moves.slice(-1)) if (last) this.note(last, 'last', 'last move');
    for (const cell of line) this.note(cell, 'winning', 'in the winning line');
    for (const cell of forbidden ?? []) this.note(cell, 'forbidden', 'forbidden', '×');
  }

  /** @param {Cell} cell */
  at([row, column]) {
    return this.spots[(row - 1) * this.game.board_size + column - 1] ?? { looks: [], words: [] };
  }

  /**
   * @param {Cell} cell
   * @param {string} look
   * @param {string} words
   * @param {string} [text]
   */
  note(cell, look, words, text) {
    const spot = this.at(cell);
    spot.looks.push(look);
    spot.words.push(words);
    spot.text = text ?? spot.text;
  }

  /** Shades the square that the opening allows, and numbers the fifth moves that are on offer. */
  showOpening() {
    for (const cell of this.game.words.square) this.note(cell, 'allowed', 'in the allowed square');
    this.game.offered?.forEach((cell, n) => {
      this.note(cell, 'ghost', `offer ${n + 1}`, `${n + 1}`);
      this.at(cell).mark = this.game.black;
    });
  }

  /** Shows play that might follow, as numbered ghosts. @param {Cell[]} cells */
  foresee(cells) {
    let mark = mover(this.game, this.moves.length);
    cells.forEach((cell, n) => {
      this.note(cell, 'ghost', `step ${n + 1} of the line, ${sideName(this.game, mark)}`, `${n + 1}`);
      this.at(cell).mark = mark;
      mark = other(mark);
    });
  }
}
