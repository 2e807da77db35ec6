// Each page gets its own answers, and a command does nothing once the game has moved on.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { host, PHONE, start, unreliable, visit } from './harness.js';

const GOMOKU = 'h8 h9 i9 g7 i8 g8 i7 i10 j8 a1 k8 b1 l8';

/** A program that replays a file of `moves`. */
function replay(t, moves, options) {
  const folder = start(t, '--version');
  writeFileSync(join(folder.home, 'game.txt'), moves);
  return start(t, `replay game.txt --view web ${options}`, folder);
}

test('two tabs show one study, and neither hears the other or stops its search', async (t) => {
  const first = await host(t, '--preset gomoku --moves h8h9');
  const second = await visit(t, first.page.url());
  await first.press('Study');
  await second.press('Back');
  for (const tab of [first, second]) await tab.shows('outlook', /White to move · [\d,]+ positions/);
  await second.press('Explorer');
  await second.use(second.cell('h8,'));
  await second.shows('message', 'h8 is taken');
  const soFar = await first.page.locator('#outlook').textContent();
  await first.page.locator('#outlook').filter({ hasNotText: soFar }).waitFor();
  assert.doesNotMatch(await first.page.locator('#events').textContent(), /move_rejected/);
});

test('Next, pressed in two tabs, starts one round', async (t) => {
  const tab = await host(t, '--moves a1b1a2b2');
  const network = await unreliable(t, tab.page.url());
  const other = await visit(t, network.link);
  await tab.play('a3');
  await other.button('Next').waitFor();
  network.delay();
  await tab.press('Next');
  await tab.shows('detail', 'Round 2');
  await other.press('Next');
  network.deliver();
  await other.shows('message', 'The game has moved on');
  for (const each of [tab, other]) await each.shows('detail', 'Round 2');
  assert.equal(await tab.page.locator('#message').textContent(), '');
});

test('Next, pressed by both players, skips no round', async (t) => {
  const owner = await host(t, '--x remote --invite');
  const network = await unreliable(t, await owner.program.link('guest'));
  const guest = await visit(t, network.link);
  await owner.play('a1');
  await guest.press('Resign');
  await guest.answer('Resign');
  await guest.button('Next').waitFor();
  network.delay();
  await owner.press('Next');
  await owner.shows('prompt', 'offers a rematch');
  await guest.press('Next');
  network.deliver();
  await guest.press('Accept');
  for (const tab of [owner, guest]) await tab.shows('detail', 'Round 2');
});

test('a Resign dialog that was left open does not resign the next round', async (t) => {
  const tab = await host(t, '--moves a1b1a2b2');
  const other = await visit(t, tab.page.url());
  await tab.press('Resign');
  await other.play('a3');
  await other.press('Next');
  await tab.shows('detail', 'Round 2');
  await tab.answer('Resign');
  await tab.shows('message', 'The game has moved on');
  await tab.shows('score', /O +1.*X +0/);
});

test('a tap is not played on a position that the page has not seen', async (t) => {
  const program = start(t, '--view json --x remote --invite --preset gomoku');
  const network = await unreliable(t, await program.link('guest'));
  const guest = await visit(t, network.link, PHONE);
  await guest.shows('score', 'you');
  network.delay();
  program.send({ command: 'place', row: 8, column: 8 });
  await program.prints('stdout', /mark_placed/);
  await guest.use(guest.cell('a1,'));
  network.deliver();
  await guest.shows('message', 'The game has moved on');
  await guest.shows('moves', /^h8$/);
});

test('quick steps through a replay all count', async (t) => {
  const network = await unreliable(t, await replay(t, GOMOKU, '--size 15').link());
  const tab = await visit(t, network.link);
  await tab.shows('step', '0 / 13');
  network.delay();
  for (const key of '.....,..') await tab.page.keyboard.press(key);
  network.deliver();
  await tab.shows('step', '6 / 13');
  await tab.shows('events', /(mark_placed.*){7}/);
});

test('the page names the turning point that `review` does', async (t) => {
  // Each side throws a win away, so there are several mistakes to choose from.
  const program = replay(t, 'a1 b1 c1 c2 b3 a2 a3 b2', '--size 3');
  const tab = await visit(t, await program.link());
  const move = await start(t, 'review game.txt --size 3', program).prints('stdout', /turning point was move (\d+)/);
  await tab.press('Review');
  await tab.shows('judged', 'accuracy');
  assert.match(await tab.page.getByRole('button', { name: 'turning point' }).textContent(), new RegExp(`^${move}\\. `));
});
