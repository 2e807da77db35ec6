// The review's graph of who stood better after each move.

import { redraw, svg, typed } from './dom.js';
import { study } from './study.js';
import { other, sideName } from './words.js';

/** @import { Game, Verdict } from './types.js' */

const [WIDTH, HEIGHT, MARGIN] = [320, 110, 8];
const graph = typed('graph', SVGElement);

/** @param {number} move */
const xOf = (move) => MARGIN + (move / study.line.length) * (WIDTH - 2 * MARGIN);

/**
 * @param {Game} game
 * @param {Map<number, Verdict>} verdicts
 */
export function drawGraph(game, verdicts) {
  const known = [...verdicts.values()].toSorted((a, b) => a.move - b.move);
  /** @type {(verdict: Verdict, chance: number) => number} */
  const yOf = ({ mark }, chance) => MARGIN + (mark === game.black ? 1 - chance : chance) * (HEIGHT - 2 * MARGIN);
  const [top, bottom] = [game.black, other(game.black)].map((mark) => `${sideName(game, mark)} better`);
  redraw(graph, [known, study.at, top], () => {
    const start = known.slice(0, 1).map((it) => [xOf(it.move - 1), yOf(it, it.chance_before)]);
    const points = [...start, ...known.map((it) => [xOf(it.move), yOf(it, it.chance)])];
    const ends = [points.at(-1), points[0]].flatMap((point) => (point ? [[point[0], HEIGHT / 2]] : []));
    return [
      svg('path', { class: 'even', d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
      svg('polygon', { points: [...points, ...ends].join(' ') }),
      svg('polyline', { points: points.join(' ') }),
      svg('path', { class: 'now', d: `M${xOf(study.at)} 0V${HEIGHT}` }),
      ...known.filter((it) => it.better).map((it) => svg('circle', { cx: xOf(it.move), cy: yOf(it, it.chance), r: 4 })),
      svg('text', { x: MARGIN + 4, y: 22 }, top ?? ''),
      svg('text', { x: MARGIN + 4, y: HEIGHT - 15 }, bottom ?? ''),
    ];
  });
}

graph.addEventListener('click', ({ clientX }) => {
  const { left, width } = graph.getBoundingClientRect();
  const share = (((clientX - left) / width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN);
  study.at = Math.round(Math.max(0, Math.min(share, 1)) * study.line.length);
});
