// Whole games at the host's page.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { DESKTOP, host, PHONE, start, visit } from './harness.js';

/** Which of blue, orange and purple the result is shown in. */
async function colour({ page }) {
  const shown = await page.locator('#headline').evaluate((headline) => getComputedStyle(headline).color);
  const [red, green, blue] = shown.match(/\d+/g).map(Number);
  return red > blue ? 'orange' : red > green ? 'purple' : 'blue';
}

for (const device of [DESKTOP, PHONE]) {
  test(`two people play a match on a ${device.name}`, async (t) => {
    const tab = await host(t, '--names Ada,Bob --rounds 2', device);
    await tab.shows('headline', 'Ada to move');
    await tab.play('b2 a1');
    await tab.use(tab.cell('a1, X'));
    await tab.shows('message', 'a1 is taken by X');
    await tab.press('Undo');
    await tab.cell('a1, empty').waitFor();
    await tab.press('Redo');
    await tab.cell('a1, X').waitFor();
    await tab.press('Hint');
    await tab.shows('message', /^Hint: [a-c][1-3], .*keeps the draw \(proved\)/);
    await tab.inspect('hint');
    await tab.play('c1 a3 a2 c2 b1 b3 c3');
    await tab.shows('headline', 'A draw');
    assert.equal(await colour(tab), 'purple');
    await tab.inspect('draw');
    await tab.press('Next');
    await tab.shows('detail', 'Round 2 of 2');
    await tab.focuses('#grid button');
    await tab.play('a1 b1 b2 c1 c3');
    await tab.shows('headline', 'Ada won the match');
    await tab.shows('score', /Ada +1.*Bob +0.*Draws +1/);
    assert.equal(await colour(tab), 'blue');
    assert.equal(await tab.page.getByRole('button', { name: 'in the winning line' }).count(), 3);
    const score = await tab.page.locator('#score').boundingBox();
    assert(score.y < 20 && score.x <= (await tab.page.locator('#board').boundingBox()).x);
    await tab.inspect('match');
    await tab.press('Rematch');
    await tab.shows('score', /Ada +0.*Bob +0.*Draws +0/);
    await tab.focuses('#grid button');
    await tab.press('Quit');
    await tab.answer('Quit');
    await tab.shows('headline', 'The game is closed');
    await tab.inspect('ended');
    assert.deepEqual(await tab.program.exit, [0, null]);
  });

  test(`levels greets, and asks before a round is lost, on a ${device.name}`, async (t) => {
    const tab = await host(t, '--preset levels --think 20', device);
    await tab.page.getByRole('textbox', { name: 'What is your name?' }).fill('<b>Ada</b>');
    await tab.inspect('question');
    await tab.answer('OK');
    await tab.shows('detail', 'Hello, <b>Ada</b>!');
    await tab.focuses('#grid button');
    await tab.page.getByRole('button', { name: 'Easy', pressed: true }).waitFor();
    await tab.play('b2');
    await tab.shows('spoken', /O played b2\..*X played [a-c][1-3]\./);
    await tab.press('Hard');
    await tab.shows('confirm', 'Abandon this round?');
    await tab.inspect('confirm');
    await tab.answer('Abandon');
    await tab.cell('e5, empty').waitFor();
    await tab.press('Hint');
    await tab.shows('message', 'Hint: ');
    await tab.press('Resign');
    await tab.shows('confirm', 'Resign for <b>Ada</b>, and give this round to Computer?');
    await tab.answer('Resign');
    await tab.shows('headline', 'Computer won');
    assert.equal(await tab.page.locator('#grid .advised, #message:not(:empty)').count(), 0);
    assert.equal(await colour(tab), 'orange');
    await tab.inspect('loss');
  });
}

test('a game is played by keys alone, and two tabs agree', async (t) => {
  const tab = await host(t, '--first x');
  const second = await tab.another();
  await tab.page.bringToFront();
  await tab.shows('headline', 'X to move');
  const turns = [['Tab'], ['ArrowUp'], ['ArrowLeft'], ['End'], ['PageDown']];
  for (const [n, keys] of turns.entries()) {
    for (const key of [...keys, n % 2 ? 'Space' : 'Enter']) await tab.page.keyboard.press(key);
    await tab.page.locator('#grid .taken').nth(n).waitFor();
  }
  await second.shows('headline', 'X won');
  await tab.page.keyboard.press('u');
  await second.cell('c3, empty').waitFor();
  await tab.page.getByText('Events').click();
  await tab.shows('events', /move_undone mark=X row=3 column=3.*round_won/);
  await tab.inspect('events');
  await tab.page.reload();
  await tab.cell('c1, O, last move').waitFor();
  await tab.shows('events', /move_undone/);
  await tab.cell('c3, empty').press('Enter');
  await tab.shows('headline', 'X won');
  await tab.page.keyboard.press('Enter');
  await tab.shows('detail', 'Round 2');
});

test('a tap on a large board aims first, and a forbidden cell is explained', async (t) => {
  const tab = await host(t, '--preset renju --moves h8a1i8a3j9a5j10o1', PHONE);
  await tab.cell('j8, empty, forbidden').waitFor();
  await tab.shows('headline', 'Black to move');
  await tab.use(tab.cell('h8,'));
  await tab.shows('message', 'h8 is taken');
  await tab.cell('j7,').tap({ position: { x: 1, y: 1 } });
  await tab.press('Aim up');
  await tab.button('Play j8').waitFor();
  await tab.inspect('aim');
  await tab.press('Play j8');
  await tab.shows('message', 'double three');
  await tab.use(tab.cell('g8,'));
  await tab.use(tab.cell('g8, empty, aimed at'));
  await tab.cell('g8, Black').waitFor();
  assert.equal(await tab.page.locator('#moves li').count(), 9);
  await tab.press('Threats', 'Move numbers');
  await tab.cell('f8, empty, Black would fork').waitFor();
  await tab.inspect('threats');
});

test('Home has seven rows, and a child is playing in two keys', async (t) => {
  const tab = await host(t, '');
  await tab.focuses('#home button');
  assert.equal(await tab.page.locator('#home button').count(), 7);
  await tab.inspect('home');
  await tab.page.keyboard.press('Enter');
  await tab.focuses('#tic-tac-toe button');
  await tab.inspect('tic-tac-toe');
  await tab.page.keyboard.press('Enter');
  await tab.shows('score', 'novice');
  await tab.focuses('#grid button');
  await tab.page.keyboard.press('Enter');
  await tab.cell('b2, O').waitFor();
  assert(await tab.button('Hard').isHidden());
});

test('new games are set up on the page, and saved ones opened', async (t) => {
  const tab = await host(t, '', PHONE);
  async function more(fields) {
    await tab.press('Home');
    await tab.choose('More games');
    for (const [name, value] of Object.entries(fields)) await tab.set(name, value);
    await tab.answer('Start');
  }
  await tab.choose('Go on');
  await tab.play('b2');
  await more({ size: '99' });
  await tab.shows('more', /Size: .*26/);
  await tab.inspect('more');
  await tab.set('size', '26');
  await tab.set('rule', 'standard');
  await tab.answer('Start');
  await tab.shows('detail', '26×26, exactly 5 in a row');
  await tab.shows('score', 'level 3');

  await more({ name: 'Ada', preset: 'levels' });
  await tab.shows('detail', 'Hello, Ada!');

  await more({ preset: 'parametric', x: 'human' });
  await tab.set('answer', '2');
  await tab.answer('OK');
  await tab.shows('question', 'The size is a number from 3');
  await tab.set('answer', '4');
  await tab.answer('OK');
  await tab.shows('detail', '4×4, 4 in a row');

  await tab.press('Home');
  await tab.choose('Your games', 'Saved games');
  await tab.shows('saved', 'unfinished at move 1');
  await tab.inspect('saved');
  await tab.answer('Resume');
  await tab.cell('b2, O').waitFor();
});

test('whoever chooses a token gets it, also as X', async (t) => {
  const tab = await host(t, '--preset rum-vodka --o computer --first x');
  await tab.answer('vodka');
  await tab.play('a1');
  await tab.cell('a1, vodka').waitFor();
  await tab.inspect('tokens');
});

test('a double click deletes one saved game, does nothing else, and keeps the focus', async (t) => {
  const tab = await host(t, '');
  for (const moves of ['a1', 'a1 b1 c1', 'a1 b1']) {
    await tab.choose('With a friend', 'Take turns');
    await tab.play(moves);
    await tab.press('Home');
  }
  writeFileSync(join(tab.program.home, 'tictactoe', '20200101-000000.jsonl'), 'damaged\n');
  await tab.choose('Your games', 'Saved games');
  await tab.shows('games', '1 more cannot be read');
  await tab.page.getByRole('group', { name: 'at move 3' }).getByRole('button', { name: 'Delete' }).click();
  await tab.shows('confirm', 'unfinished at move 3');
  await tab.page.locator('#confirm-yes').dblclick();
  await tab.page.getByRole('group', { name: 'at move 3' }).waitFor({ state: 'detached' });
  await tab.focuses('#saved button');
  // The second click of a double one is dropped, wherever it lands.
  await tab.page.locator('#saved').getByRole('button', { name: 'Delete' }).first().dispatchEvent('click', { detail: 2 });
  assert.deepEqual(await tab.page.locator('dialog[open]').evaluateAll((all) => all.map(({ id }) => id)), ['home', 'library', 'games']);
  assert.equal(await tab.page.locator('#saved > *').count(), 2);
});

test('a wrong link and a browser that is too old are each told so', async (t) => {
  const link = await start(t, '--view web').link();
  const tab = await visit(t, `${link}0`, PHONE);
  await tab.page.getByRole('heading', { name: 'This link does not open a game' }).waitFor();
  await tab.page.addInitScript(() => delete Intl.Segmenter);
  await tab.page.goto(link);
  await tab.shows('too-old', 'Firefox 125');
  assert(await tab.page.locator('#banner').isHidden());
});
