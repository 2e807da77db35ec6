// The analysis board: both sides are played here, and the program gives its best lines.

import { abandonFor } from './dialogs.js';
import { button, element, html, onClick, redraw, typed, write } from './dom.js';
import { announce, tell } from './messages.js';
import { Scene } from './scene.js';
import { on } from './store.js';
import { ask, enter, lineOfPlay, study } from './study.js';
import { cellName, cellOf, lineName, mover, other, percent, same, sideName } from './words.js';

/** @import { Analysis, Candidate, Cell, Game } from './types.js' */

const LINES = 3;

/** @type {Analysis | null} */
let latest = null;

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
  tell('');
  announce(`${sideName(game, mover(game, study.at++))} played ${cellName(game, cell)}.`);
}

/** @param {Game} game */
export function analysisScene(game) {
  const moves = onBoard();
  const found = same(latest?.moves, moves) ? latest : null;
  const isOver = Boolean(found?.outcome);
  const scene = new Scene(game, moves, (cell) => {
    const { mark, looks } = scene.at(cell);
    if (isOver) return tell('The round ends here. Step back to try another move.');
    if (mark || looks.includes('forbidden')) return tell(`${cellName(game, cell)} is ${mark ? 'taken' : 'forbidden'}.`);
    tryMove(game, cell);
  });
  if (found?.outcome) scene.decide(found);
  else scene.turn = mover(game, moves.length);
  ask({ command: 'analyze', lines: LINES, moves, live: true, ref: `${moves.length} moves` });
  scene.forbid(found?.forbidden ?? []);
  found?.lines.forEach((it, n) => {
    const text = { win: 'W', loss: 'L', draw: 'D' }[it.value] ?? `${Math.round(it.chance * 100)}`;
    scene.note(cellOf(it), n ? 'candidate' : 'best', `choice ${n + 1}, ${found.words[n]}`, text);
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
    const share = turn === game.black ? best.chance : 1 - best.chance;
    element('balance').style.setProperty('--share', percent(share));
    write('balance-black', `${sideName(game, game.black)} ${percent(share)}`);
    write('balance-white', `${percent(1 - Math.round(share * 100) / 100)} ${sideName(game, other(game.black))}`);
  }
  const lines = found?.lines ?? [];
  redraw(element('candidates'), [lines, study.at], () => lines.map((it, n) => html('li', {}, button(
    () => tryMove(game, cellOf(it), it),
    html('b', {}, found?.words[n] ?? ''), ' ', html('span', {}, lineName(game, it.line)),
  ))));
  element('to-main-line').hidden = same(study.line, lineOfPlay(game));
}

onClick('start-here', () => {
  abandonFor({ command: 'play_from', moves: onBoard(), opponent: typed('sparring', HTMLSelectElement).value || undefined });
  enter('game');
});
on('analysis', (event) => (latest = event));
// A quick click can play on before the program has said that the round ends there, or that the move is a foul.
on('notice', ({ ref }) => {
  if (study.at && ref === `${study.at} moves`) study.line = study.line.slice(0, --study.at);
});
on('subject', () => (latest = null));
