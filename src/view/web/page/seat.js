// A guest's seat and name. The browser keeps a pass, so that a reload or a second tab gets the same seat.

import { send } from './connection.js';
import { element, onClick, typed } from './dom.js';
import { allows, on, paint, state } from './store.js';
import { MARKS, of } from './words.js';

/** @import { Mark } from './types.js' */

const nameField = typed('guest-name', HTMLInputElement);
/** @type {{pass: string, mark?: Mark, name?: string}} */
const own = { pass: crypto.getRandomValues(new Uint32Array(4)).join('-') };
/** The seat is asked for once. After a refusal, or if the host frees it, that takes a click. */
let hasAsked = false;
let isSeated = false;
let wishedName = '';

/** @param {Partial<typeof own>} news */
function remember(news) {
  try {
    Object.assign(own, JSON.parse(localStorage.getItem('seat') ?? '{}'), news);
    localStorage.setItem('seat', JSON.stringify(own));
  } catch {
    // A browser that stores nothing keeps the seat for as long as the tab is open.
    Object.assign(own, news);
  }
}

/** @param {{mark?: Mark, name?: string}} wish */
function join(wish) {
  remember({});
  send({ command: 'join', pass: own.pass, name: own.name, ...wish });
}

on('connected', () => (hasAsked = isSeated = false));
on('seated', ({ mark }) => {
  isSeated = true;
  remember(wishedName ? { mark, name: wishedName } : { mark });
  nameField.value = own.name ?? '';
});
on(['seated', 'refused'], () => (wishedName = ''));
on('status', ({ role }) => {
  if (allows('join') && !hasAsked) {
    remember({});
    join({ mark: own.mark && state.game && of(state.game.players, own.mark) === 'remote' ? own.mark : undefined });
  }
  hasAsked = allows('join') || role === 'guest';
});

onClick('take-seat', () => join({}));
element('naming').addEventListener('submit', (event) => {
  event.preventDefault();
  wishedName = nameField.value.trim();
  if (wishedName) join({ name: wishedName });
});

paint((game) => {
  const isEmpty = MARKS.some((mark) => of(game.players, mark) === 'remote' && !of(game.guests, mark));
  element('take-seat').hidden = !(allows('join') && isEmpty && !game.ended);
  element('naming').hidden = !(isSeated && state.status.role === 'guest');
});
