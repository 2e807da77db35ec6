// Starts the page. Each module wires its own part; this one picks what the board shows.

import './actions.js';
import './banner.js';
import './drawer.js';
import './games.js';
import './invite.js';
import './new-game.js';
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

onClick('numbers', () => (showsNumbers = !showsNumbers));

paint((game) => {
  follow(game);
  const scene = SCENES[study.mode](game);
  press('numbers', showsNumbers);
  for (const spot of showsNumbers ? scene.spots : []) spot.text ??= spot.number?.toString();
  show(scene);
  // A button that has gone hands the focus to the board.
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.closest('[hidden]')) focusBoard();
});

connect();
