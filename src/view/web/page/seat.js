// A guest's seat and name. The browser keeps a pass, so that a reload or a second tab gets the same seat.

import { send } from './connection.js';
import { confirm } from './dialogs.js';
import { element, onClick, onSubmit, typed } from './dom.js';
import { tell } from './messages.js';
import { allows, on, paint, state } from './store.js';
import { emptySeats, hasRemote } from './words.js';

/** @import { Mark } from './types.js' */

const nameField = typed('guest-name', HTMLInputElement);
/**
 * `watches` is the link under which this browser was refused a seat, or lost it. From then on, to
 * take one needs a click, and a reload is not enough.
 * @type {{pass: string, name?: string, watches?: string}}
 */
const own = { pass: crypto.getRandomValues(new Uint32Array(4)).join('-') };
let hasAsked = false;
/** True once this connection has been given a seat. */
let isSeated = false;
let wasGuest = false;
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

on('connected', () => (hasAsked = isSeated = wasGuest = false));
on('seated', () => {
  isSeated = true;
  remember({ watches: '', name: wishedName || own.name });
  nameField.value = own.name ?? '';
});
on('refused', () => !isSeated && allows('join') && remember({ watches: location.search }));
on(['seated', 'refused'], () => (wishedName = ''));
on('status', ({ role }) => {
  if (wasGuest && role !== 'guest') {
    const isFreed = state.game && hasRemote(state.game);
    tell(isFreed ? 'The host has freed your seat.' : 'The host is playing without a guest for now.');
    if (isFreed) remember({ watches: location.search });
  } else if (allows('join') && !hasAsked) {
    remember({});
    if (own.watches !== location.search) join({});
  }
  wasGuest = role === 'guest';
  hasAsked = allows('join') || wasGuest;
});

onClick('take-seat', () => join({ mark: state.game ? emptySeats(state.game)[0] : undefined }));
onClick('leave', () => confirm('Leave the game, and give up your seat?', 'Leave', { command: 'quit' }));
onSubmit('naming', () => {
  wishedName = nameField.value.trim();
  if (wishedName) join({ name: wishedName });
});

paint((game) => {
  element('take-seat').hidden = !(allows('join') && emptySeats(game).length && !game.ended);
  element('naming').hidden = !(isSeated && state.status.role === 'guest');
});
