// Starts the page. Each module wires its own part; this one picks what the board shows.

import './actions.js';
import './banner.js';
import './clocks.js';
import './decision.js';
import './drawer.js';
import './games.js';
import './home.js';
import './seat.js';
import './stepper.js';
import { analysisScene } from './analysis.js';
import { connect } from './connection.js';
import { onClick, press } from './dom.js';
import { playScene } from './play.js';
import { focusBoard, show } from './pointing.js';
import { reviewScene } from './review.js';
import { paint } from './store.js';
import { follow, study } from './study.js';

const SCENES = { game: playScene, review: reviewScene, analysis: analysisScene };
let showsNumbers = false;
/** What had the focus last. @type {Element | null} */
let focused = null;

onClick('numbers', () => (showsNumbers = !showsNumbers));

paint((game) => {
  follow(game);
  const scene = SCENES[study.mode](game);
  press('numbers', showsNumbers);
  for (const spot of showsNumbers ? scene.spots : []) spot.text ??= spot.number?.toString();
  show(scene);
  // A control that has gone hands the focus to its dialog, or else to the board.
  if (!focused || focused.getClientRects().length) return;
  const inDialog = [...document.querySelectorAll('dialog[open] footer button:not([hidden])')].at(-1);
  if (inDialog instanceof HTMLElement) inDialog.focus();
  else focusBoard();
});

document.addEventListener('focusin', () => (focused = document.activeElement));
if (document.documentElement.classList.contains('supported')) connect();
