// What is asked besides a move: a step of the opening, or the answer to a proposal.

import { change } from './connection.js';
import { button, element, enable, onClick, redraw, write } from './dom.js';
import { announce } from './messages.js';
import { allows, paint, state } from './store.js';
import { capital } from './words.js';

/** @import { Command, Game } from './types.js' */

/** The label and the command of each answer that this page can give. @type {(game: Game) => [string, Command][]} */
function answers(game) {
  if (game.proposal) return [['Accept', { command: 'accept' }], ['Decline', { command: 'decline' }]];
  return game.words.options.map(([label, { choose, declare }]) =>
    [label, choose ? { command: 'choose', option: choose } : { command: 'declare', count: declare }]);
}

for (const what of /** @type {const} */ (['draw', 'takeback'])) {
  onClick(what, () => change({ command: 'propose', what }));
  paint(() => enable(element(what), allows('propose') && state.status.proposals.includes(what)));
}

paint((game) => {
  const open = answers(game).filter(([, { command }]) => allows(command));
  const isWaiting = game.proposal && !open.length;
  const text = `${game.words.proposal ?? game.words.prompt ?? ''}${isWaiting ? '. Waiting for the answer…' : ''}`;
  element('decision').hidden = !text;
  const isNew = write('prompt', text);
  if (isNew && text) announce(text);
  redraw(element('options'), open, () => open.map(([label, command]) => button(() => change(command), capital(label))));
  // On a phone the answers lie below the board.
  if (isNew && open.length) element('decision').scrollIntoView({ block: 'nearest' });
});
