// Starts the page. Each module wires its own part; this one picks what the board shows.

import './actions.js';
import './banner.js';
import './clocks.js';
import './decision.js';
import './drawer.js';
import './games.js';
import './home.js';
import './progress.js';
import './seat.js';
import './tree.js';
import { analysisScene } from './analysis.js';
import { connect } from './connection.js';
import { onClick, press } from './dom.js';
import { explorerScene } from './explorer.js';
import { playScene } from './play.js';
import { focusBoard, show } from './pointing.js';
import { reviewScene } from './review.js';
import { paint, state } from './store.js';
import { follow, mode, opened } from './study.js';

const SCENES = { game: playScene, review: reviewScene, analysis: analysisScene, explorer: explorerScene };
let showsNumbers = false;
/** What had the focus last. @type {Element | null} */
let focused = null;

onClick('numbers', () => (showsNumbers = !showsNumbers));

paint((game) => {
  follow();
  const study = opened();
  const scene = study ? SCENES[mode()](game, study) : playScene(game);
  for (const { cell, text, is_next: isNext } of state.status.study?.labels ?? []) {
    scene.note(cell, 'label', isNext ? `branch ${text}` : `label ${text}`, text);
  }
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
