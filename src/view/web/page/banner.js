// The score, and the banner that says whose turn it is or how the round ended.

import { element, html, redraw, write } from './dom.js';
import { announce } from './messages.js';
import { look, piece } from './piece.js';
import { on, paint, state } from './store.js';
import { mode, opened } from './study.js';
import { capital, cellName, emptySeats, MARKS, of, other, playerName, sideName } from './words.js';

/** @import { Game, Mark } from './types.js' */
/** @typedef {{text: string, detail?: string | null, tone?: string, mark?: Mark | null}} Banner */

/** @type {Record<string, Banner>} */
const LINKS = {
  lost: { text: 'Reconnecting…', detail: 'No network, or the program has ended.' },
  full: { text: 'The game is full', detail: 'Waiting for someone to leave.' },
  ended: { text: 'The game is closed', detail: 'You have left, or the program has ended. Going on takes a new link.' },
};

/** True if this page plays `mark` against someone else. @param {Mark} mark */
const isOurs = (mark) => state.status.plays.length === 1 && state.status.plays[0] === mark;

/** @type {(winner: Mark, text: string, ours: string) => Banner} */
function victory(winner, text, ours) {
  return { text: isOurs(winner) ? ours : text, mark: winner, tone: isOurs(other(winner)) ? 'loss' : 'win' };
}

/** @type {(game: Game) => Banner} */
function standing(game) {
  const { score, outcome, puzzle, words, to_move: mark } = game;
  const isReplay = state.status.role === 'replay';
  if (puzzle && puzzle.stage !== 'wrong' && puzzle.stage !== 'failed') {
    const tone = { preparing: 'busy', ready: 'ours', right: 'ours', solved: 'win', shown: 'loss' }[puzzle.stage];
    return { text: capital(puzzle.message), mark, tone };
  }
  if (puzzle) return { text: puzzle.stage === 'wrong' ? `Try again: ${words.task}` : 'No puzzle', mark };
  const detail = [words.termination, state.status.rating].filter(Boolean).join(' · ') || null;
  if (game.ended && !isReplay && score.o + score.x + score.draws > 1) {
    if (score.o === score.x) return { text: words.match, tone: 'draw' };
    return victory(score.o > score.x ? 'O' : 'X', words.match, 'You won the match');
  }
  if (outcome === 'draw') return { text: 'A draw', tone: 'draw', detail };
  if (outcome) return { ...victory(outcome, words.result ?? '', 'You won'), detail };
  if (!mark || (game.ended && !isReplay)) return { text: 'The game is over' };
  if (state.sent && !state.sent.isLost && state.status.role === 'guest') {
    return { text: `Sending ${cellName(game, state.sent.cell)}…`, mark, tone: 'busy' };
  }
  if (isOurs(mark)) return { text: 'Your move', mark, tone: 'ours' };
  const name = words.prompt ? of(words.who, mark) : playerName(game, mark);
  if (!isReplay && game.waiting_for === 'computer') return { text: `${name} is thinking`, mark, tone: 'busy' };
  if (!isReplay && emptySeats(game).includes(mark)) {
    return { text: 'Waiting for a guest', mark, tone: 'busy' };
  }
  return { text: `${name} to move`, mark, tone: state.status.plays.includes(mark) ? 'ours' : '' };
}

/** A study takes the place of the game. @type {(game: Game) => Banner} */
function heading(game) {
  const [banner, study] = [standing(game), opened()];
  if (!study) return banner;
  const detail = state.status.role === 'study' ? game.words.rules : `The game: ${banner.text}`;
  return { text: mode() === 'review' ? 'Review' : 'Study', detail, tone: study.outcome ? (study.outcome === 'draw' ? 'draw' : 'win') : '', mark: study.to_move };
}

/** @param {Game} game */
function setting(game) {
  const { role } = state.status;
  const { colours, terms } = game.words;
  const round = game.words.puzzle ?? game.words.round;
  const greeting = role === 'host' && game.moves.length < 2 && game.words.greeting;
  const seat = { watcher: 'Watching', replay: 'Replay' }[role];
  // The colours change hands between rounds, and in an opening.
  const hasChanged = game.moves.length < 7 && (game.round > 1 || (game.asks && game.moves.length));
  return [greeting || seat, round, ...(hasChanged && colours ? [colours] : [game.words.rules, terms]), state.status.rating].filter(Boolean).join(' · ');
}

/** @param {Game | null} game */
function drawBanner(game) {
  const banner = LINKS[state.link] ?? (game && state.status.role ? heading(game) : null);
  if (!banner) return;
  const { text, detail, tone, mark } = banner;
  document.body.dataset.link = state.link;
  document.body.dataset.tone = tone ?? '';
  document.title = `${text} · tictactoe`;
  if (write('headline', text)) announce(`${text}.`);
  write('detail', detail ?? (game ? setting(game) : ''));
  redraw(element('turn'), game && mark && look(game, mark), () => (game && mark ? [piece(game, mark)] : []));
}

/** @type {(icon: Node | string, name: string, note: string, count: number) => HTMLElement} */
function tally(icon, name, note, count) {
  const who = html('span', { class: 'who' }, html('b', {}, name), ' ', html('small', {}, note));
  return html('li', {}, icon, who, ' ', html('strong', {}, `${count}`));
}

/** @type {(game: Game, mark: Mark) => HTMLElement} */
function side(game, mark) {
  const name = of(game.words.who, mark);
  const isAway = emptySeats(game).includes(mark) && state.status.role !== 'replay';
  const note = isOurs(mark) ? 'you' : isAway ? 'not here' : of(game.words.levels, mark);
  const made = tally(piece(game, mark), name, note ?? '', of(game.score, mark));
  if (name !== sideName(game, mark)) made.prepend(html('span', { class: 'unseen' }, `${sideName(game, mark)}: `));
  made.classList.toggle('nameless', name === mark);
  made.classList.toggle('moving', game.to_move === mark);
  return made;
}

paint((game) => {
  drawBanner(game);
  element('unsaved').hidden = !state.status.unsaved;
  redraw(element('score'), [game, state.status], () => state.status.role === 'study' ? [] : game.puzzle
    ? [tally('', 'Streak', '', game.puzzle.streak)]
    : [...MARKS.map((mark) => side(game, mark)), tally('', 'Draws', '', game.score.draws)]);
});
on('link', () => state.game ?? drawBanner(null));
