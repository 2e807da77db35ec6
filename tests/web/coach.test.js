// Review, analysis, replays and puzzles.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { DESKTOP, host, PHONE, start, visit } from './harness.js';

const nameOf = ([row, column]) => String.fromCharCode(96 + column) + (16 - row);

for (const device of [DESKTOP, PHONE]) {
  test(`a lost round is reviewed, analysed and tried again on a ${device.name}`, async (t) => {
    const tab = await host(t, '', device);
    await tab.choose('Go on');
    await tab.play('a1 b1 b2 c3 a3 a2 c1');
    await tab.press('Review');
    await tab.shows('judged', /X: accuracy \d+%, 1 blunder/);
    await tab.use(tab.page.getByRole('button', { name: 'turning point' }));
    await tab.shows('verdict', 'Move 2, X at b1, turned a draw into a loss; b2 held');
    await tab.page.locator('#grid [aria-label^="b2"][aria-label*="the better move"]').waitFor();
    await tab.press('Refutation');
    await tab.shows('about', 'Refutation, move 2');
    assert.equal(await tab.page.locator('#grid .taken').count(), 3);
    await tab.inspect('refutation');

    await tab.press('Back', 'Back', 'Study');
    await tab.shows('candidates', /^draw/);
    await tab.play('c3');
    await tab.shows('candidates', /^win in 3/);
    await tab.use(tab.page.locator('#candidates button').first());
    await tab.shows('about', 'O wins, proved');
    await tab.press('Last move');
    await tab.shows('outlook', 'The round ends here');
    await tab.shows('balance-black', '100%');
    await tab.press('Review');
    await tab.use(tab.page.getByRole('button', { name: 'turning point' }));
    await tab.press('Try again');
    await tab.shows('detail', 'Practice');
    await tab.shows('score', /O +1/);
    assert.equal(await tab.page.locator('#grid .taken').count(), 1);
  });

  test(`a gomoku file is stepped through on a ${device.name}`, async (t) => {
    const folder = start(t, '--version');
    writeFileSync(join(folder.home, 'game.txt'), 'h8 h9 i9 g7 i8 g8 i7 i10 j8 a1 k8 b1 l8');
    const program = start(t, 'replay game.txt --view web --size 15 --notation gomoku', folder);
    const tab = await visit(t, await program.link(), device);
    await tab.shows('step', '0 / 13');
    await tab.press('Forward');
    await tab.cell('h8, Black, last move').waitFor();
    await tab.press('Last move');
    await tab.shows('headline', 'Black won');
    await tab.inspect('replay');
    await tab.page.getByRole('slider').fill('6');
    await tab.shows('step', '6 / 13');
    await tab.press('Study');
    await tab.page.getByRole('button', { name: 'choice 3' }).waitFor();
    await tab.inspect('analysis');
  });
}

test('the review of a gomoku game draws a graph that can be clicked', async (t) => {
  const tab = await host(t, '--preset gomoku --think 100 --moves h8h9i9g7i8g8i7i10j8a1k8b1');
  await tab.play('l8');
  await tab.press('Review');
  await tab.shows('judged', 'accuracy');
  await tab.page.locator('#graph').click({ position: { x: 245, y: 50 } });
  await tab.shows('verdict', 'Move 10, White at a1');
  await tab.inspect('review');
});

test('the analysis board stops at a win, and starts a game from where it stands', async (t) => {
  const tab = await host(t, '--moves a1b1a2 --think 20');
  await tab.press('Study');
  await tab.play('b2 a3');
  await tab.shows('outlook', 'The round ends here');
  await tab.page.locator('#sparring').selectOption('computer:casual');
  await tab.press('Back', 'Back', 'Play from here');
  await tab.answer('Abandon');
  await tab.shows('headline', 'Your move');
  await tab.shows('score', /Computer.*X you/);
  await tab.shows('moves', /^a1b1a2$/);
});

test('a puzzle shows why a move is wrong, and counts a streak', async (t) => {
  const options = 'puzzle --moves-to-win 2 --seed 1';
  const puzzle = JSON.parse(await start(t, `${options} --json --count 1`).prints('stdout', /(.*)\n/));
  const tab = await visit(t, await start(t, `${options} --view web`).link());
  await tab.shows('headline', 'to move and win in 2');
  await tab.play(nameOf(puzzle.line[0]));
  await tab.shows('headline', 'Right');
  // The defence blocks one of the two cells that win.
  const open = puzzle.line.slice(1).map((cell) => tab.cell(`${nameOf(cell)}, empty`));
  await tab.page.locator('#board.playable').waitFor();
  await tab.use(open[0].or(open[1]));
  await tab.shows('headline', 'Solved');
  await tab.shows('score', /Streak +1/);
  await tab.press('Next');
  await tab.shows('headline', 'to move and win in 2');
  await tab.use(tab.cell('a1, empty'));
  await tab.shows('message', /^a1 .* Try again/);
  await tab.shows('score', /Streak +0/);
  await tab.inspect('puzzle');
  await tab.press('Solution');
  await tab.shows('headline', 'This is the solution');
});
