// What the page knows of the game, who hears of each event, and when the page is painted.

/** @import { Cell, Events, Game, Status } from './types.js' */

export const state = {
  /** The latest snapshot. The server sends one after every change. @type {Game | null} */
  game: null,
  /** The number of the last event that was painted. */
  seq: 0,
  /** A move that the host has yet to confirm. It is lost with its connection. */
  sent: /** @type {{cell: Cell, isLost: boolean} | null} */ (null),
  /** @type {Status} */
  status: { role: '', plays: [], busy: false, unsaved: false, allows: [], proposals: [] },
  /** @type {'connecting' | 'open' | 'lost' | 'full' | 'ended'} */
  link: 'connecting',
};

/** @type {[names: string[], listener: (event: any) => void][]} */
const listeners = [];
/** @type {((game: Game) => void)[]} */
const painters = [];
let isDue = false;
let latest = 0;

/**
 * @template {keyof Events} Name
 * @param {Name | Name[]} names
 * @param {(event: Events[Name]) => void} listener
 */
export function on(names, listener) {
  listeners.push([Array.isArray(names) ? names : [names], listener]);
}

/**
 * @param {string} name
 * @param {object} event
 */
export function trigger(name, event) {
  for (const [names, listener] of listeners) if (names.includes(name)) listener(event);
  repaint();
}

/**
 * Has `painter` bring its part of the page up to date whenever anything may have changed.
 * @param {(game: Game) => void} painter
 */
export function paint(painter) {
  painters.push(painter);
}

/** Events come in bursts. A timer, unlike an animation frame, also runs in a hidden tab. */
export function repaint() {
  if (isDue) return;
  isDue = true;
  setTimeout(() => {
    isDue = false;
    state.seq = latest;
    for (const painter of painters) if (state.game) painter(state.game);
  }, 8);
}

/** @param {string} command */
export function allows(command) {
  return state.link === 'open' && state.status.allows.includes(command);
}

on('any', ({ seq }) => (latest = seq));
on('snapshot', (game) => (state.game = game));
on('status', (status) => (state.status = status));
on('connected', () => (state.status = { ...state.status, allows: [] }));
for (const input of ['click', 'input', 'keydown', 'close', 'visibilitychange']) {
  document.addEventListener(input, repaint, { capture: true });
}
