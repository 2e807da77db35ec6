// The review: a verdict on each move, and for a mistake the better line and the refutation.

import { tryMove } from './analysis.js';
import { abandonFor } from './dialogs.js';
import { button, element, html, onClick, press, redraw, write } from './dom.js';
import { drawGraph } from './graph.js';
import { announce } from './messages.js';
import { Scene } from './scene.js';
import { on, state } from './store.js';
import { ask, enter, study } from './study.js';
import { capital, cellName, cellOf, lineName, percent, same, sideName } from './words.js';

/** @import { Game, Verdict } from './types.js' */

/** By the number of the move. @type {Map<number, Verdict>} */
const verdicts = new Map();
/** Which line of which move is on the board. */
let shown = '';
let said = '';
/** The number of the move that decided the round. @type {number | null} */
let turningPoint = null;

/** @param {Game} game */
export function reviewScene(game) {
  if (verdicts.size < study.line.length) ask({ command: 'review', live: true });
  const verdict = verdicts.get(study.at);
  const [showsBetter, showsRefutation] = ['better', 'refutation'].map((id) => {
    press(id, shown === id + study.at);
    return shown === id + study.at;
  });
  const moves = study.line.slice(0, study.at - Number(showsBetter));
  const scene = new Scene(game, moves, (cell) => {
    if (scene.isDecided || moves.some((move) => same(move, cell))) return;
    study.at = moves.length;
    tryMove(game, cell);
  });
  const line = (showsBetter && verdict?.line) || (showsRefutation && verdict?.refutation) || [];
  scene.foresee(line);
  if (verdict?.better && !showsBetter) scene.note(cellOf(verdict), 'mistake', 'the mistake');
  if (verdict?.better && !line.length) scene.note(cellOf(verdict.better), 'advised', 'the better move');
  if (same(moves, game.moves) && !line.length) scene.decide();

  const words = verdict ? capital(verdict.message) : study.at ? 'Judging this move…' : 'The start of the round.';
  const text = line.length ? `${words}. The line: ${lineName(game, line)}` : words;
  write('verdict', text);
  if (text !== said) announce(text);
  said = text;
  element('lesson').hidden = !verdict?.better;
  drawMistakes(game);
  drawGraph(game, verdicts);
  return scene;
}

/** @param {Game} game */
function drawMistakes(game) {
  const mistakes = [...verdicts.values()].filter((it) => it.better).toSorted((a, b) => a.move - b.move);
  const isDone = verdicts.size >= study.line.length;
  const count = ['No mistakes', '1 mistake'][mistakes.length] ?? `${mistakes.length} mistakes`;
  write('progress', isDone ? count : `Judged ${verdicts.size} of ${study.line.length} moves…`);
  redraw(element('mistakes'), [mistakes, isDone, study.at], () => mistakes.map((it) => {
    const what = `${sideName(game, it.mark)}, ${percent(it.chance_before)} to ${percent(it.chance)}`;
    const made = button(
      () => (study.at = it.move),
      html('b', {}, `${it.move}. ${cellName(game, cellOf(it))}`), ' ', html('span', {}, what),
      isDone && it.move === turningPoint ? html('em', {}, ' turning point') : '',
    );
    made.setAttribute('aria-current', `${it.move === study.at}`);
    return html('li', {}, made);
  }));
}

for (const id of ['better', 'refutation']) onClick(id, () => (shown = shown === id + study.at ? '' : id + study.at));
onClick('try-again', () => {
  abandonFor({ command: 'practice', move: study.at - 1 });
  enter('game');
});
on('review', (verdict) => {
  const isOurs = verdict.round === state.game?.round && same(study.line[verdict.move - 1], cellOf(verdict));
  if (study.mode !== 'review' || !isOurs) return;
  verdicts.set(verdict.move, verdict);
  turningPoint = verdict.turning_point;
});
on('subject', () => {
  verdicts.clear();
  shown = '';
});
