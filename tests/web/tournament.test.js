// Opening rules and the clock.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { host, PHONE, visit } from './harness.js';

test('a host and a guest on a phone follow each step of an opening', async (t) => {
  const owner = await host(t, '--preset tournament-renju --opening soosyrv-8 --x remote --invite --names Ada,Bo');
  const guest = await visit(t, await owner.program.link('guest'), PHONE);
  await owner.shows('prompt', 'Ada: place stone 1 (black) on the centre');
  await owner.play('h8 h9');
  await owner.shows('prompt', 'central 5×5');
  assert.equal(await owner.page.getByRole('button', { name: 'in the allowed square' }).count(), 25);
  await owner.inspect('square');
  await owner.play('h10');
  await guest.button('Take Black').waitFor();
  assert(await owner.button('Take Black').isHidden());
  assert(await guest.button('Take White').evaluate((it) => it.getBoundingClientRect().bottom <= innerHeight));
  await guest.inspect('choose');
  await guest.press('Take Black');
  for (const tab of [owner, guest]) await tab.shows('detail', 'Bo is Black and Ada is White');
  await owner.cell('h8, Black').waitFor();
  await owner.play('h7');
  await owner.press('2 fifth moves');
  await guest.press('Take White');
  await owner.shows('prompt', 'Ada: offer fifth move 1 of 2');
  await owner.use(owner.cell('g8,'));
  await owner.cell('g8, empty, offer 1').waitFor();
  await owner.use(owner.cell('i8,'));
  await owner.shows('message', /mirror.*g8/);
  await owner.use(owner.cell('i9,'));
  await guest.page.reload();
  await guest.shows('headline', 'Your move');
  await guest.use(guest.cell('i9, empty, offer 2'));
  await guest.button('Play i9').waitFor();
  await guest.inspect('pick');
  await guest.press('Play i9');
  await owner.cell('i9, Black').waitFor();
  await owner.page.locator('#decision').waitFor({ state: 'hidden' });
});

test('Home starts a tournament game against the computer, which takes a colour', async (t) => {
  const tab = await host(t, '--think 20', PHONE);
  await tab.choose('Five in a row');
  await tab.set('preset', 'tournament-gomoku');
  await tab.inspect('five');
  await tab.choose('Play White');
  await tab.button('Take White').waitFor();
  // The computer's clock stands now, with what its three stones added.
  await tab.page.locator('#clocks b:not(.running)').filter({ hasText: /^10:\d\d$/ }).waitFor();
  await tab.press('Hint');
  await tab.shows('message', /take (Black|White)|add two/i);
  await tab.press('Take White');
  await tab.shows('detail', 'Computer is Black');
  await tab.shows('headline', 'Your move');
});

test('a clock counts down by itself, and shows tenths and a warning near the end', async (t) => {
  const tab = await host(t, '--clock 5 --names Ada,Bo');
  // The page's time is moved by hand, so that no reading can pass unseen.
  await tab.page.clock.install();
  await tab.page.reload();
  await tab.shows('clocks', 'Ada5:00Bo5:00');
  await tab.play('b2');
  await tab.page.locator('#clocks .running:not(.short)').waitFor();
  await tab.page.clock.fastForward('04:50');
  await tab.page.locator('#clocks .running.short').filter({ hasText: /^0:0\d\.\d$/ }).waitFor();
  await tab.shows('spoken', 'Bo is short of time');
});

test('a flag that falls loses the round', async (t) => {
  const tab = await host(t, '--clock 0.01 --names Ada,Bo');
  await tab.shows('clocks', 'Ada0:00.6Bo0:00.6');
  await tab.play('b2');
  await tab.shows('detail', 'Bo ran out of time');
  await tab.shows('clocks', /Bo0:00\.0/);
  await tab.inspect('flag');
});
