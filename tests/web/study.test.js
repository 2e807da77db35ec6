// Studies, the explorer and Progress.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { DESKTOP, host, PHONE, start, visit } from './harness.js';

const NOTE = '<img src=x onerror=alert(1)> wins';

test('an opening with three branches and notes is found again on a phone', async (t) => {
  const tab = await host(t, '', PHONE);
  await tab.choose('Your games', 'Study renju');
  const play = async (name) => {
    await tab.use(tab.cell(`${name}, empty`));
    await tab.press(`Play ${name}`);
    await tab.cell(`${name}, empty`).waitFor({ state: 'detached' });
  };
  for (const name of ['h8', 'h9', 'i9']) await play(name);
  await tab.shows('about', 'D4 Kagetsu');
  for (const name of ['g7', 'i7', 'j10']) {
    await play(name);
    await tab.page.getByRole('textbox', { name: 'Comment' }).fill(`${name} ${NOTE}`);
    await tab.shows('tree', `${name}*`);
    await tab.press('Back');
  }
  await tab.page.reload();
  await tab.shows('tree', 'g7*i7*j10*');
  await tab.inspect('study');
  await tab.press('Quit');
  await tab.answer('Quit');
  await tab.program.exit;

  const later = await visit(t, await start(t, '--view web', tab.program).link(), PHONE);
  await later.shows('at-hand', 'D4 Kagetsu');
  await later.use(later.page.locator('#go-on'));
  await later.shows('step', '4 / 4');
  assert.equal(await later.page.getByRole('textbox', { name: 'Comment' }).inputValue(), `j10 ${NOTE}`);
  await later.press('i7*');
  await later.cell('i7, White').waitFor();
  assert.equal(await later.page.getByRole('textbox', { name: 'Comment' }).inputValue(), `i7 ${NOTE}`);

  await later.press('Home');
  await later.choose('Your games', 'Saved games');
  await later.shows('saved', 'D4 Kagetsu');
  await later.use(later.page.locator('#saved button').first());
  await later.cell('j10, White').waitFor();
});

test('a study takes a paste, deletes with a way back, explores and exports', async (t) => {
  const program = start(t, 'study --view web');
  writeFileSync(join(program.home, 'games.txt'), '1. h8 h9 2. i9 g7 1-0\n1. h8 i8 2. i7 g9 0-1\n');
  const tab = await visit(t, await program.link(), DESKTOP);
  await tab.press('Paste');
  await tab.page.locator('#paste textarea').fill('h8 h9 i9');
  await tab.answer('Add');
  await tab.shows('step', '3 / 3');
  await tab.press('Delete');
  await tab.shows('step', '2 / 2');
  await tab.press('Restore', 'Explorer');
  await tab.page.getByRole('textbox', { name: 'A file or folder of games' }).fill('games.txt');
  await tab.press('Add games');
  await tab.shows('continuations', 'g7 2 games: 1–1–0');
  await tab.inspect('explorer');
  await tab.use(tab.page.locator('#continuations button'));
  await tab.shows('step', '4 / 4');
  await tab.page.getByRole('textbox', { name: 'Comment' }).fill('long '.repeat(5000));
  await tab.shows('message', 'over 16 KiB');
  const [download] = await Promise.all([tab.page.waitForEvent('download'), tab.press('Export')]);
  assert.match(readFileSync(await download.path(), 'utf8'), /;B\[hh];W\[hg];B\[ig];W\[gi]/);
});

test('a rated round shows in Progress, and its missed win comes back', async (t) => {
  const tab = await host(t, '', PHONE);
  await tab.choose('Your games', 'Progress');
  await tab.shows('begin', 'No rating yet');
  await tab.answer('Back');
  await tab.answer('Back');
  await tab.choose('Five in a row', 'An even game');
  await tab.shows('detail', 'Rated');
  await tab.press('Resign');
  await tab.answer('Resign');
  await tab.shows('detail', /Rating \d+ \(-\d+\)/);
  await tab.press('Home');
  await tab.choose('With a friend');
  // A second tap on the same spot would count as a double one.
  await tab.page.getByRole('button', { name: 'Take turns' }).press('Enter');
  await tab.play('a1 a2 b1 b2 c3 c2');
  await tab.press('Home');
  await tab.choose('Your games', 'Progress');
  await tab.shows('kinds', 'level 3: 0 won, 1 lost');
  await tab.inspect('progress');
  await tab.press('Start those that are due');
  await tab.shows('headline', 'to move and');
});
