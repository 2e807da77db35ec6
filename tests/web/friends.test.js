// A guest and watchers, over a network that fails.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { DESKTOP, host, PHONE, start, unreliable, visit } from './harness.js';

for (const [near, far] of [[DESKTOP, PHONE], [PHONE, DESKTOP]]) {
  test(`a guest on a ${far.name} plays the host while others watch`, async (t) => {
    const owner = await host(t, '--x remote --invite --name Ada', near);
    await owner.use(owner.page.getByRole('main').getByRole('button', { name: 'Invite' }));
    await owner.shows('reach', 'not encrypted');
    const link = await owner.page.getByLabel('To play', { exact: true }).inputValue();
    assert.equal(link, await owner.program.link('guest'));
    await owner.press('Copy the link to play');
    await owner.shows('copied', /Copied|selected/);
    await owner.inspect('invite');
    await owner.answer('Close');

    const guest = await visit(t, link, far);
    const watcher = await visit(t, await owner.program.link('watch'), far);
    await guest.page.getByLabel('Your name').first().fill('<img src=x>');
    await guest.press('Set name');
    await owner.shows('score', '<img src=x>');
    await guest.use(guest.cell('a1,'));
    await guest.shows('message', "It is O's turn");
    await watcher.use(watcher.cell('a1,'));
    await watcher.shows('message', 'You are only watching');
    await owner.play('a1');
    await guest.shows('headline', 'Your move');
    await guest.inspect('guest');
    for (const [tab, cell] of [[guest, 'b2'], [owner, 'a2'], [guest, 'a3'], [owner, 'b1'], [guest, 'c1']]) await tab.play(cell);
    await guest.shows('headline', 'You won');
    await owner.shows('headline', '<img src=x> won');
    await watcher.shows('headline', '<img src=x> won');
    await watcher.inspect('watcher');
    await guest.press('Review');
    await guest.shows('judged', 'accuracy');
    await owner.press('Next');
    await guest.shows('prompt', 'Ada offers a rematch');
    await guest.shows('judged', 'accuracy');
    await guest.press('Accept');
    await owner.shows('headline', 'Your move');
    owner.program.child.kill('SIGTERM');
    for (const tab of [owner, guest, watcher]) await tab.shows('headline', 'The game is closed');
  });
}

test('a guest keeps the seat through a reload, a second tab, a dropped connection and sleep', async (t) => {
  const program = start(t, '--view json --x remote --invite --size 5');
  const network = await unreliable(t, await program.link('guest'));
  const guest = await visit(t, network.link, PHONE);
  await program.prints('stdout', /guest_joined/);
  const place = (row, column) => program.send({ command: 'place', row, column });

  place(1, 1);
  await guest.page.reload();
  await guest.play('a5');
  place(1, 3);
  const second = await guest.another();
  await second.play('c5');
  await guest.cell('c5, X').waitFor();
  await second.page.close();

  network.cut();
  place(1, 5);
  await guest.play('e5');

  network.freeze();
  place(2, 2);
  await guest.page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await guest.play('b4');
});

test('a bystander does not become the guest by a reload, and a freed seat stays free', async (t) => {
  const program = start(t, '--view json --x remote --invite');
  const guest = await visit(t, await program.link('guest'));
  await guest.shows('score', 'you');
  const stranger = await visit(t, await program.link('guest'));
  await stranger.shows('message', 'That seat is taken');
  const link = guest.page.url();
  await guest.page.goto('about:blank');
  await stranger.shows('score', 'not here');
  await stranger.page.reload();
  await stranger.press('Take the seat');
  await stranger.shows('message', 'That seat is kept for its guest');
  await guest.page.goto(link);
  await guest.shows('score', 'you');

  program.send({ command: 'free_seat', mark: 'X' });
  await guest.shows('message', 'The host has freed your seat');
  for (const tab of [guest, stranger]) {
    await tab.page.reload();
    await tab.button('Take the seat').waitFor();
  }
  await stranger.press('Take the seat');
  await stranger.shows('score', 'you');

  program.child.kill('SIGKILL');
  await stranger.shows('detail', 'or the program has ended');
  await stranger.inspect('lost');
});

test('a move is shown as sent until the host confirms it, and is not lost without a word', async (t) => {
  const program = start(t, '--view json --o remote --invite');
  const network = await unreliable(t, await program.link('guest'));
  const guest = await visit(t, network.link, PHONE);
  await guest.shows('headline', 'Your move');
  network.delay();
  await guest.use(guest.cell('a1,'));
  await guest.cell('a1, empty, sent').waitFor();
  await guest.shows('headline', 'Sending a1…');
  network.deliver();
  await guest.cell('a1, O').waitFor();

  program.send({ command: 'place', row: 2, column: 2 });
  await guest.shows('headline', 'Your move');
  network.freeze();
  network.delay();
  await guest.use(guest.cell('c3,'));
  await guest.shows('headline', 'Reconnecting');
  await guest.use(guest.cell('c1,'));
  await guest.shows('message', 'There is no connection');
  network.deliver();
  await guest.shows('headline', 'Your move');
  await guest.shows('message', 'c3 did not reach the host');
  await guest.play('c3');
  await guest.press('Leave');
  await guest.answer('Leave');
  await guest.shows('headline', 'The game is closed');
});

test('a takeback, a draw and a rematch are offered and answered, also after a reload', async (t) => {
  const owner = await host(t, '--o remote --invite --preset gomoku --rounds 2 --next-round alternate');
  const guest = await visit(t, await owner.program.link('guest'), PHONE);
  await guest.shows('headline', 'Your move');
  await guest.use(guest.cell('h8,'));
  await guest.press('Play h8', 'Take back');
  for (const tab of [owner, guest]) await tab.page.reload();
  await guest.shows('prompt', 'Guest asks for a takeback. Waiting');
  await owner.press('Accept');
  await guest.cell('h8, empty').waitFor();
  await owner.press('Offer draw');
  await guest.button('Decline').waitFor();
  await guest.inspect('proposal');
  await guest.press('Decline');
  await owner.shows('message', 'Guest declines the draw');
  for (const [next, detail] of [['Next', 'Player 2 is Black and Guest is White'], ['Rematch', 'Round 1']]) {
    await guest.press('Offer draw');
    await owner.press('Accept');
    await guest.shows('headline', /draw/);
    await guest.page.reload();
    await guest.shows('score', 'you');
    await guest.press(next);
    await owner.shows('prompt', 'offers a rematch');
    await owner.press('Accept');
    await guest.shows('detail', detail);
  }
});

test('a game on a Unix socket is joined and watched in the browser', async (t) => {
  const program = start(t, '--view json --o remote --share');
  await program.prints('stdout', /round_started/);
  const guest = await visit(t, await start(t, 'join --view web --name Bob', program).link());
  const watcher = await visit(t, await start(t, 'watch --view web', program).link());
  await guest.play('b2');
  await watcher.cell('b2, O').waitFor();
  await watcher.shows('score', 'Bob');
  await watcher.shows('detail', 'Watching');
});

test('the page invites a friend, who stays for the next game, and then replays it', async (t) => {
  const owner = await host(t, '--think 20');
  async function startGame(preset) {
    await owner.choose('With a friend');
    await owner.set('preset', preset);
    await owner.choose('Send a link');
  }
  await startGame('');
  await owner.shows('reach', 'this computer alone');
  const guest = await visit(t, await owner.page.getByLabel('To play', { exact: true }).inputValue());
  await owner.page.locator('#invite').waitFor({ state: 'hidden' });
  await owner.play('a1');
  await guest.press('Resign');
  await guest.answer('Resign');
  await owner.shows('detail', 'Guest resigned');
  await owner.press('Home');
  await startGame('gomoku');
  await owner.play('h8');
  await guest.play('h9');
  await owner.press('Free seat');
  await owner.answer('Free the seat');
  await guest.button('Take the seat').waitFor();

  await owner.press('Home');
  await owner.choose('Your games', 'Saved games');
  await owner.use(owner.page.getByRole('group', { name: '15×15' }).getByRole('button', { name: 'Replay' }));
  await owner.press('Play/pause');
  await owner.shows('step', '2 / 2');
  await owner.press('Take over');
  await owner.shows('detail', 'Practice');
  await owner.focuses('#grid button');
});
