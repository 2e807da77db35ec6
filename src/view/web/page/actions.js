// The buttons that stand for a command or a dialog, and the keys that stand for a button.

import { change, request } from './connection.js';
import { abandonFor, confirm, confirmChange, open } from './dialogs.js';
import { element, enable, onClick, press, write } from './dom.js';
import { allows, paint, state } from './store.js';
import { act } from './study.js';
import { emptySeats, hasRemote, other, playerName } from './words.js';

/** @type {Record<string, () => void>} */
const ACTIONS = {
  undo: () => change({ command: 'undo' }),
  redo: () => change({ command: 'redo' }),
  new_round: nextRound,
  easy: () => abandonFor({ command: 'easy' }),
  hard: () => abandonFor({ command: 'hard' }),
  resign,
};

/** True after a round against someone elsewhere, who may still be looking at it. */
function needsConsent() {
  const { game, status } = state;
  return Boolean(game && hasRemote(game) && !emptySeats(game).length && status.proposals.includes('rematch'));
}

function nextRound() {
  if (state.game?.proposal?.what === 'rematch') change({ command: 'accept' });
  else if (needsConsent()) change({ command: 'propose', what: 'rematch' });
  else abandonFor({ command: 'new_round' });
}

function resign() {
  const { game, status: { plays } } = state;
  const mark = plays.length === 1 ? plays[0] : game?.to_move;
  if (!game || !mark || game.puzzle) return change({ command: 'resign' });
  const [loser, winner] = [mark, other(mark)].map((side) => playerName(game, side));
  confirmChange(`Resign for ${loser}, and give this round to ${winner}?`, 'Resign', { command: 'resign' });
}

for (const button of document.querySelectorAll('button')) {
  const { command, action, by, opens, close, needs = command, roles } = button.dataset;
  // One that is not allowed is sent too, and the program says why not.
  if (command) button.addEventListener('click', () => ((allows(command) && ACTIONS[command]) || (() => request({ command })))());
  if (action) button.addEventListener('click', () => act(action, { by: by && Number(by) }));
  if (opens) button.addEventListener('click', () => open(opens));
  if (close === '') button.addEventListener('click', () => button.closest('dialog')?.close());
  if (needs) paint(() => enable(button, allows(needs)));
  if (roles) paint(() => (button.hidden = !roles.split(' ').includes(state.status.role)));
}

paint((game) => {
  const { difficulty } = game.words;
  element('levels').hidden = !(difficulty && allows('easy') && allows('hard'));
  press('easy', Boolean(difficulty?.[0]));
  press('hard', Boolean(difficulty?.[1]));
  const isOver = game.outcome || game.ended || ['failed', 'solved', 'shown'].includes(game.puzzle?.stage ?? '');
  const canGoOn = needsConsent() || (game.ended ? state.status.role === 'host' && allows('new_game') : allows('new_round'));
  element('next-round').hidden = !(isOver && canGoOn && !game.proposal) || Boolean(state.status.study?.open);
  write('next-round', game.ended ? 'Rematch' : 'Next');
  element('free-seat').hidden = !allows('free_seat');
  for (const id of ['undo', 'redo']) element(id).hidden ||= hasRemote(game);
  element('takeback').hidden ||= !hasRemote(game);
});

onClick('next-round', () => (state.game?.ended && !needsConsent() ? change({ command: 'new_game' }) : nextRound()));
onClick('quit', () => {
  const question = state.status.unsaved ? 'The latest moves are not saved. End the program?' : 'End the program?';
  confirm(question, 'Quit', { command: 'quit' });
});
onClick('free-seat', () => confirm('Send the guest away from the seat?', 'Free the seat', {
  command: 'free_seat', mark: state.status.seat_to_free,
}));

document.addEventListener('keydown', (event) => {
  const isTyping = event.target instanceof Element && event.target.matches('dialog *, input:not([type=range]), textarea, select');
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const buttons = [...document.querySelectorAll('button')];
  buttons.find((it) => it.getAttribute('aria-keyshortcuts') === event.key && it.offsetParent)?.click();
});
