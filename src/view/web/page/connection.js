// The WebSocket to the program, which comes back by itself.

import { state, trigger } from './store.js';

/** @import { Command } from './types.js' */

const [ENDED, FULL] = [1000, 1013];
/** The least time between commands, which keeps a held key within the server's limit. */
const PACE = 15;
const LONGEST_MESSAGE = 16 * 1024;
const [PROBE_EVERY, PROBE_PATIENCE, LONGEST_PAUSE] = [15_000, 5_000, 3_000];

/** @type {WebSocket | undefined} */
let socket;
/** Settles when the next command can go. */
let turn = Promise.resolve();
let failures = 0;
/** Connects afresh, unless the server is heard from first. */
let watchdog = 0;

/** @param {Command} command */
export function send(command) {
  turn = turn.then(() => {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
    return new Promise((resolve) => setTimeout(resolve, PACE));
  });
}

/** Sends what a person asked for, or says that it cannot. @param {Command} command */
export function request(command) {
  const isLong = new Blob([JSON.stringify(command)]).size > LONGEST_MESSAGE;
  const message = isLong ? 'that is over 16 KiB, the most that the page can send' : 'there is no connection, so that did nothing';
  if (state.link === 'open' && !isLong) send(command);
  else trigger('notice', { message, ref: command.ref });
}

/**
 * The same for a change to the game, which does nothing if the game has moved on unseen.
 * Silence after it is taken for a lost connection.
 * @param {Command} command
 */
export function change(command) {
  request({ after: state.seq, ack: true, ...command });
  if (state.link === 'open') retryIn(PROBE_PATIENCE);
}

export function connect() {
  socket?.close();
  const own = new WebSocket(`ws://${location.host}/socket${location.search}`);
  socket = own;
  retryIn(PROBE_PATIENCE);
  own.addEventListener('open', () => {
    trigger('connected', {});
    send({ command: 'status' });
  });
  own.addEventListener('message', ({ data }) => {
    if (socket !== own) return;
    clearTimeout(watchdog);
    const event = JSON.parse(data);
    if (event.event === 'snapshot') {
      failures = 0;
      setLink('open');
    }
    trigger('any', event);
    trigger(event.event, event);
  });
  own.addEventListener('close', ({ code }) => {
    if (socket !== own) return;
    if (code === ENDED) return setLink('ended');
    setLink(code === FULL ? 'full' : 'lost');
    retryIn(Math.min(100 * 2 ** failures++, LONGEST_PAUSE));
    if (code !== FULL) void checkKey();
  });
}

/** @param {number} time */
function retryIn(time) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    if (state.link === 'ended') return;
    if (state.link === 'open') setLink('lost');
    connect();
  }, time);
}

/** A WebSocket does not say why it was refused. Another run on this port has other keys. */
async function checkKey() {
  const answer = await fetch(location.href, { method: 'HEAD' }).catch(() => null);
  if (answer?.status === 403) setLink('ended');
}

/** A connection that died while the phone slept can look open for minutes. */
function probe() {
  if (state.link !== 'open' || document.hidden) return;
  send({ command: 'status' });
  retryIn(PROBE_PATIENCE);
}

/** @param {typeof state.link} link */
function setLink(link) {
  if (state.link === link || state.link === 'ended') return;
  state.link = link;
  trigger('link', {});
}

setInterval(probe, PROBE_EVERY);
document.addEventListener('visibilitychange', probe);
addEventListener('online', probe);
