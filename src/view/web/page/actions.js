// The buttons that stand for a command, and the keys that stand for a button.

import { change, send } from './connection.js';
import { abandonFor, confirm, confirmChange } from './dialogs.js';
import { element, enable, onClick, press } from './dom.js';
import { allows, paint, state } from './store.js';

/** @import { Game } from './types.js' */

/** @type {Record<string, () => void>} */
const ACTIONS = {
  undo: () => change({ command: 'undo' }),
  redo: () => change({ command: 'redo' }),
  new_round: () => abandonFor({ command: 'new_round' }),
  easy: () => abandonFor({ command: 'easy' }),
  hard: () => abandonFor({ command: 'hard' }),
  resign: () => state.game?.puzzle
    ? change({ command: 'resign' })
    : confirmChange('Resign this round?', 'Resign', { command: 'resign' }),
};

for (const button of document.querySelectorAll('button')) {
  const { command, needs = command, roles } = button.dataset;
  // One that is not allowed is sent too, and the program says why not.
  if (command) button.addEventListener('click', () => ((allows(command) && ACTIONS[command]) || (() => send({ command })))());
  if (needs) paint(() => enable(button, allows(needs)));
  if (roles) paint(() => (button.hidden = !roles.split(' ').includes(state.status.role)));
}

/** Easy and Hard are offered on the two boards that they set up. @param {Game} game */
function offerLevels({ board_size: size }) {
  element('levels').hidden = !((size === 3 || size === 5) && allows('easy') && allows('hard'));
  press('easy', size === 3);
  press('hard', size === 5);
}

paint((game) => {
  offerLevels(game);
  const isOver = Boolean(game.outcome) || game.puzzle?.stage === 'failed';
  element('next-round').hidden = !(isOver && allows('new_round'));
  element('rematch').hidden = !(game.ended && state.status.role === 'host' && allows('new_game'));
  element('free-seat').hidden = !allows('free_seat');
});

onClick('rematch', () => change({ command: 'new_game' }));
onClick('quit', () => {
  const question = state.status.unsaved ? 'The latest moves are not saved. End the program?' : 'End the program?';
  confirm(question, 'Quit', { command: 'quit' });
});
onClick('free-seat', () => confirm('Send the guest away from the seat?', 'Free the seat', {
  command: 'free_seat', mark: state.game?.guests.x ? 'X' : 'O',
}));

document.addEventListener('keydown', (event) => {
  const isTyping = event.target instanceof Element && event.target.matches('dialog *, input:not([type=range])');
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const buttons = [...document.querySelectorAll('button')];
  buttons.find((it) => it.getAttribute('aria-keyshortcuts') === event.key && it.offsetParent)?.click();
});
