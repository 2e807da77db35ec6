// The engine's best lines for the study's position.

import { abandonFor } from './dialogs.js';
import { button, element, html, onClick, redraw, typed, write } from './dom.js';
import { state } from './store.js';
import { act, ask, opened, studyScene } from './study.js';
import { cellOf, lineName, other, percent, sideName } from './words.js';

/** @import { Game, StudyState } from './types.js' */

const LINES = 3;

/** @type {(game: Game, study: StudyState) => import('./scene.js').Scene} */
export function analysisScene(game, study) {
  const scene = studyScene(game, study);
  const [lines, worths] = [study.analysis?.lines ?? [], state.status.words?.lines ?? []];
  ask(study.to_move && { command: 'analyze', lines: LINES, live: true }, [study.node, study.board]);
  lines.forEach((it, n) => {
    const text = { win: '+', loss: '−', draw: '=', unknown: `${Math.round(it.chance * 100)}` }[it.value];
    scene.note(cellOf(it), n ? 'candidate' : 'best', `choice ${n + 1}, ${worths[n]}`, text);
  });
  const work = study.analysis ? `${study.analysis.nodes.toLocaleString('en')} positions` : 'thinking…';
  write('outlook', study.to_move ? `${sideName(game, study.to_move)} to move · ${work}` : 'The round ends here.');
  element('balance').classList.toggle('stale', !lines[0]);
  const chance = lines[0]?.chance ?? (study.outcome && study.outcome !== 'draw' ? 1 : 0.5);
  const share = (study.to_move ?? study.outcome) === game.black ? chance : 1 - chance;
  const isKnown = Boolean(lines[0] ?? study.outcome);
  element('balance').style.setProperty('--share', percent(share));
  write('balance-black', `${sideName(game, game.black)} ${isKnown ? percent(share) : ''}`);
  write('balance-white', `${isKnown ? percent(1 - Math.round(share * 100) / 100) : ''} ${sideName(game, other(game.black))}`);
  redraw(element('candidates'), lines, () => lines.map((it, rank) => html('li', {}, button(
    () => act('add_line', { rank }),
    html('b', {}, worths[rank] ?? ''), ' ', html('span', {}, lineName(game, it.line)),
  ))));
  return scene;
}

onClick('start-here', () => {
  const opponent = typed('sparring', HTMLSelectElement).value || undefined;
  abandonFor({ command: 'play_from', moves: opened()?.moves, opponent });
});
