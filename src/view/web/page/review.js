// The review of the study's main line. A mistake's better line and refutation are branches of it.

import { abandonFor } from './dialogs.js';
import { button, element, html, onClick, redraw, write } from './dom.js';
import { drawGraph } from './graph.js';
import { announce } from './messages.js';
import { state } from './store.js';
import { act, ask, studyScene } from './study.js';
import { capital, cellName, cellOf, of, other, percent, sideName } from './words.js';

/** @import { Game, ReviewState, StudyState } from './types.js' */

/** @type {(game: Game, study: StudyState) => import('./scene.js').Scene} */
export function reviewScene(game, study) {
  const { review } = study;
  const [scene, verdict] = [studyScene(game, study), review.verdicts[review.number - 1]];
  ask(review.verdicts.includes(null) ? { command: 'review', live: true } : null, review.nodes);
  if (verdict?.better && review.nodes[review.number - 1] === study.node) {
    scene.note(cellOf(verdict), 'mistake', 'the mistake');
    scene.note(cellOf(verdict.better), 'advised missed', 'the better move');
  }
  const text = capital(state.status.words?.verdict ?? (review.number ? 'Judging this move…' : 'The start of the round.'));
  if (write('verdict', text)) announce(text);
  element('lesson').hidden = !verdict?.better;
  drawMistakes(game, review);
  drawGraph(game, review);
  return scene;
}

/** @type {(game: Game, review: ReviewState) => void} */
function drawMistakes(game, { nodes, verdicts, number, turning_point: turningPoint }) {
  const judged = verdicts.flatMap((it) => it ?? []);
  const [isDone, accuracy] = [judged.length === nodes.length, state.status.words?.accuracy];
  const sides = [game.black, other(game.black)].map((mark) => `${sideName(game, mark)}: ${accuracy && of(accuracy, mark)}.`);
  write('judged', isDone ? sides.join(' ') : `Judged ${judged.length} of ${nodes.length} moves…`);
  const mistakes = judged.filter((it) => it.better);
  redraw(element('mistakes'), [mistakes, isDone, number], () => mistakes.map((it) => {
    const what = `${sideName(game, it.mark)}, ${percent(it.chance_before)} to ${percent(it.chance)}`;
    const made = button(
      () => act('go', { node: nodes[it.move - 1] }),
      html('b', {}, `${it.move}. ${cellName(game, cellOf(it))}`), ' ', html('span', {}, what),
      isDone && it.move === turningPoint ? html('em', {}, ' turning point') : '',
    );
    made.setAttribute('aria-current', `${it.move === number}`);
    return html('li', {}, made);
  }));
}

onClick('try-again', () => abandonFor({ command: 'study', action: 'try_again' }));
// On a phone, these buttons lie a screen below the board.
for (const id of ['lesson', 'mistakes']) onClick(id, () => element('board').scrollIntoView({ block: 'nearest' }));
