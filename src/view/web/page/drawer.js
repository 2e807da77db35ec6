// The drawer that shows the bus's events as they happen.

import { element, html } from './dom.js';
import { on } from './store.js';

const MOST_LINES = 200;
/** Answers to this page or to the host alone, which may hold keys. */
const UNLISTED = ['status', 'invitation', 'games', 'done', 'sgf', 'contents', 'progress'];

const list = element('events');
let last = { event: '', seq: -1 };

/** @param {string[]} line The event's number, its name and its fields. */
function add([seq = '', event = '', text = '']) {
  list.prepend(html('li', {}, html('i', {}, seq), ' ', html('b', {}, event), ' ', html('span', {}, text)));
  if (list.childElementCount > MOST_LINES) list.lastElementChild?.remove();
}

// The tab keeps the list through a reload.
try {
  for (const line of JSON.parse(sessionStorage.getItem(location.search) ?? '[]')) add(line);
  const lines = () => [...list.children].map((line) => [...line.children].map((it) => it.textContent));
  addEventListener('pagehide', () => sessionStorage.setItem(location.search, JSON.stringify(lines().toReversed())));
} catch {
  // In a browser that stores nothing, the list starts afresh.
}

on('any', ({ event, seq, ...fields }) => {
  delete fields.words;
  // The snapshots that the server adds for the page to draw from were never on the bus.
  const isEcho = event === 'snapshot' && seq === last.seq && last.event !== 'game_ended';
  if (isEcho || UNLISTED.includes(event)) return;
  last = { event, seq };
  const text = event === 'snapshot' ? '' : Object.entries(fields)
    .map(([key, value]) => `${key}=${typeof value === 'string' ? value : JSON.stringify(value)}`).join(' ');
  add([`${seq}`, event, text.slice(0, 200)]);
});
