// The review's graph of who stood better after each move.

import { redraw, svg, typed } from './dom.js';
import { act, opened } from './study.js';
import { other, sideName } from './words.js';

/** @import { Game, Mark, ReviewState, Verdict } from './types.js' */

const [WIDTH, HEIGHT, MARGIN] = [320, 110, 8];
const graph = typed('graph', SVGElement);

/**
 * Where a point lies in a graph, from shares of its width and height.
 * @type {(across: number, up: number) => [number, number]}
 */
export const plot = (across, up) => [MARGIN + across * (WIDTH - 2 * MARGIN), HEIGHT - MARGIN - up * (HEIGHT - 2 * MARGIN)];

/** A line, and what its top and bottom stand for. @type {(points: number[][], top: string, bottom: string) => Element[]} */
export const curve = (points, top, bottom) => [
  svg('polyline', { points: points.join(' ') }),
  svg('text', { x: MARGIN + 4, y: 22 }, top),
  svg('text', { x: MARGIN + 4, y: HEIGHT - 15 }, bottom),
];

/** @type {(game: Game, review: ReviewState) => void} */
export function drawGraph(game, { verdicts, number }) {
  const known = verdicts.flatMap((it) => it ?? []);
  /** @type {(verdict: Verdict, move?: number, chance?: number) => [number, number]} */
  const place = (it, move = it.move, chance = it.chance) => plot(move / verdicts.length, it.mark === game.black ? chance : 1 - chance);
  /** @type {(mark: Mark) => string} */
  const better = (mark) => `${sideName(game, mark)} better`;
  redraw(graph, [known, number, better(game.black)], () => {
    const points = [...known.slice(0, 1).map((it) => place(it, it.move - 1, it.chance_before)), ...known.map((it) => place(it))];
    const ends = [points.at(-1), points[0]].flatMap((point) => (point ? [[point[0], HEIGHT / 2]] : []));
    return [
      svg('path', { class: 'even', d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
      svg('polygon', { points: [...points, ...ends].join(' ') }),
      svg('path', { class: 'now', d: `M${plot(number / (verdicts.length || 1), 0)[0]} 0V${HEIGHT}` }),
      ...curve(points, better(game.black), better(other(game.black))),
      ...known.filter((it) => it.better).map((it) => svg('circle', { cx: place(it)[0], cy: place(it)[1], r: 4 })),
    ];
  });
}

graph.addEventListener('click', ({ clientX }) => {
  const [{ left, width }, nodes] = [graph.getBoundingClientRect(), opened()?.review.nodes ?? []];
  const share = (((clientX - left) / width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN);
  act('go', { node: nodes[Math.round(Math.min(share, 1) * nodes.length) - 1] ?? 0 });
});
