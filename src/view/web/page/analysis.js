// The analysis board: both sides are played here, and the program gives its best lines.

import { abandonFor } from './dialogs.js';
import { button, element, html, onClick, redraw, write } from './dom.js';
import { announce, tell } from './messages.js';
import { Scene } from './scene.js';
import { on, state } from './store.js';
import { ask, enter, lineOfPlay, study } from './study.js';
import { black, cellName, cellOf, lineName, mover, other, percent, same, sideName } from './words.js';

/** @import { Analysis, Candidate, Cell, Game } from './types.js' */

const LINES = 3;

/** @type {Analysis | null} */
let latest = null;
/** The moves of a line that is proved to end the round. @type {Cell[] | null} */
let ending = null;
/** The moves of a position that the program will not analyse. @type {Cell[] | null} */
let refused = null;

const onBoard = () => study.line.slice(0, study.at);

/**
 * Plays `cell`, and lays out the rest of a candidate's line to step through.
 * @param {Game} game
 * @param {Cell} cell
 * @param {Candidate} [candidate]
 */
export function tryMove(game, cell, candidate) {
  enter('analysis');
  if (candidate || !same(study.line[study.at], cell)) study.line = [...onBoard(), ...(candidate?.line ?? [cell])];
  if (candidate?.wins_in) ending = study.line;
  tell('');
  announce(`${sideName(game, mover(game, study.at++))} played ${cellName(game, cell)}.`);
}

/** @param {Candidate} candidate */
function outlook({ value, wins_in: moves, chance }) {
  return { win: `wins in ${moves}`, loss: `loses in ${moves}`, draw: 'draws' }[value] ?? percent(chance);
}

/** @param {Game} game */
export function analysisScene(game) {
  const moves = onBoard();
  const isEnd = same(moves, game.moves) && game.by === 'line';
  const isOver = isEnd || same(moves, ending) || same(moves, refused);
  const found = same(latest?.moves, moves) ? latest : null;
  const scene = new Scene(game, moves, (cell) => {
    const { mark, looks } = scene.at(cell);
    if (isOver) return tell('The round ends here. Step back to try another move.');
    if (mark || looks.includes('forbidden')) return tell(`${cellName(game, cell)} is ${mark ? 'taken' : 'forbidden'}.`);
    tryMove(game, cell, found?.lines.find((it) => it.wins_in === 1 && it.value === 'win' && same(cellOf(it), cell)));
  });
  if (isEnd) scene.decide();
  if (!isOver) {
    scene.turn = mover(game, moves.length);
    ask({ command: 'analyze', lines: LINES, moves, live: true });
  }
  scene.forbid(found?.forbidden ?? []);
  found?.lines.forEach((it, n) => {
    const text = { win: 'W', loss: 'L', draw: 'D' }[it.value] ?? `${Math.round(it.chance * 100)}`;
    scene.note(cellOf(it), n ? 'candidate' : 'best', `choice ${n + 1}, ${outlook(it)}`, text);
  });
  drawPanel(game, found, isOver);
  return scene;
}

/**
 * @param {Game} game
 * @param {Analysis | null} found
 * @param {boolean} isOver
 */
function drawPanel(game, found, isOver) {
  const [turn, best] = [mover(game, study.at), found?.lines[0]];
  const work = found ? `${found.nodes.toLocaleString('en')} positions${found.done ? '' : '…'}` : 'thinking…';
  write('outlook', isOver ? 'The round ends here.' : `${sideName(game, turn)} to move · ${work}`);
  element('balance').classList.toggle('stale', !best);
  if (best) {
    const share = turn === black(game) ? best.chance : 1 - best.chance;
    element('balance').style.setProperty('--share', percent(share));
    write('balance-black', `${sideName(game, black(game))} ${percent(share)}`);
    write('balance-white', `${percent(1 - Math.round(share * 100) / 100)} ${sideName(game, other(black(game)))}`);
  }
  const lines = found?.lines ?? [];
  redraw(element('candidates'), [lines, study.at], () => lines.map((it) => html('li', {}, button(
    () => tryMove(game, cellOf(it), it),
    html('b', {}, outlook(it)), ' ', html('span', {}, lineName(game, it.line)),
  ))));
  element('to-main-line').hidden = same(study.line, lineOfPlay(game));
}

onClick('start-here', () => {
  const isOToMove = state.game && mover(state.game, study.at) === 'O';
  const [o, x] = isOToMove ? ['human', 'computer'] : ['computer', 'human'];
  abandonFor({ command: 'new_game', from_round: true, moves: onBoard(), o, x });
  enter('game');
});
on('analysis', (event) => {
  // Every page hears the answers to every other.
  if (same(event.moves, onBoard())) latest = event;
});
on('notice', ({ message }) => {
  if (study.mode === 'analysis' && message.startsWith(`move ${study.at}:`)) refused = onBoard();
});
on('subject', () => ([latest, ending, refused] = [null, null, null]));
