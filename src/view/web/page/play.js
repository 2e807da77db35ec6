// The game at hand as a scene, with its aids: the hint, both sides' threats and move numbers.

import { change, request, send } from './connection.js';
import { element, enable, onClick, press } from './dom.js';
import { CHANGES, tell } from './messages.js';
import { Scene } from './scene.js';
import { allows, on, repaint, state } from './store.js';
import { cellName, cellOf, lineName, mover, same, sideName } from './words.js';

/** @import { Cell, Events, Game, ThreatAt } from './types.js' */

/** The sign and the words for each threat. */
const THREATS = { win: ['!!!', 'would win'], fork: ['!!', 'would fork'], four: ['!', 'would threaten'] };

/** How many moves show why a try was wrong, and for how long. More would bury the puzzle. */
const [REFUTATION, REFUTATION_TIME] = [6, 3000];
/** @type {Cell[]} */
let refutation = [];

/** @type {Events['hint'] | null} */
let hint = null;
let showsLine = false;
let showsThreats = false;
/** The position that the threats were asked about. */
let asked = '';
/** @type {ThreatAt[]} */
let threats = [];

/** @param {Game} game */
export function playScene(game) {
  const scene = new Scene(game, game, game.moves, sendMove);
  scene.turn = allows('place') ? mover(game, game.moves.length) : null;
  scene.showOpening();
  if (state.sent && !state.sent.isLost) scene.note(state.sent.cell, 'sent', 'sent');
  if (hint && showsLine) scene.foresee(hint.line);
  else if (hint) scene.note(cellOf(hint), 'advised', 'the hint');
  else scene.foresee(refutation);
  if (game.puzzle?.stage === 'shown') game.puzzle.line.forEach((cell, n) => scene.at(cell).mark && (scene.at(cell).text = `${n + 1}`));
  noteThreats(scene);
  return scene;
}

/** @param {Cell} cell */
function sendMove(cell) {
  // One that is not allowed is sent too, for the reason why not.
  const ref = allows('place') ? 'move' : undefined;
  if (ref) state.sent = { cell, isLost: false };
  change({ command: 'place', row: cell[0], column: cell[1], ref });
}

/** @param {Scene} scene */
function noteThreats(scene) {
  const { game } = scene;
  press('threats', showsThreats);
  enable(element('threats'), allows('threats'));
  const position = showsThreats && allows('threats') ? JSON.stringify(game.board) : '';
  if (position !== asked) {
    [asked, threats] = [position, []];
    if (position) send({ command: 'threats' });
  }
  for (const { mark, threat, ...place } of threats) {
    const [sign, words] = THREATS[threat];
    const look = mark === game.to_move ? 'chance' : 'danger';
    if (!scene.at(cellOf(place)).mark) scene.note(cellOf(place), look, `${sideName(game, mark)} ${words}`, sign);
  }
}

onClick('hint', () => {
  if (!hint) tell('Looking for a hint…');
  if (!hint || !state.game) return request({ command: 'hint' });
  showsLine = !showsLine;
  if (showsLine) tell(`The line: ${lineName(state.game, hint.line)}`);
});

onClick('threats', () => {
  if (!allows('threats')) return request({ command: 'threats' });
  showsThreats = !showsThreats;
  tell(showsThreats ? 'Green marks a threat for the side to move, and red one for the other.' : '');
});

on('hint', (event) => {
  [hint, showsLine] = [event, false];
  tell(event.words);
});
on('threats', (event) => (threats = asked ? event.threats : []));
on([...CHANGES, 'puzzle'], () => ([hint, refutation] = [null, []]));
on('puzzle', ({ stage, line }) => {
  const shown = stage === 'wrong' ? line.slice(0, REFUTATION) : [];
  refutation = shown;
  setTimeout(() => {
    if (refutation === shown) refutation = [];
    repaint();
  }, REFUTATION_TIME);
});
on(['done', 'move_rejected', 'notice'], ({ ref }) => ref === 'move' && (state.sent = null));
// No answer comes over a new connection, so its first snapshot has to show the move.
on('connected', () => state.sent && (state.sent.isLost = true));
on('snapshot', (game) => {
  if (!state.sent?.isLost) return;
  const { cell } = state.sent;
  state.sent = null;
  const hasCome = [...game.moves, ...(game.offered ?? [])].some((it) => same(it, cell));
  if (!hasCome) tell(`${cellName(game, cell)} did not reach the host. Play it again.`);
});
on('connected', () => (asked = ''));
