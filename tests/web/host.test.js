// Whole games at the host's page.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { DESKTOP, host, PHONE } from './harness.js';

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
    await tab.press('Quit');
    await tab.answer('Quit');
    await tab.shows('headline', 'The program has ended');
    await tab.inspect('ended');
    assert.deepEqual(await tab.program.exit, [0, null]);
  });

  test(`levels greets, and asks before a round is lost, on a ${device.name}`, async (t) => {
    const tab = await host(t, '--preset levels --think 20', device);
    await tab.page.getByRole('textbox', { name: 'What is your name?' }).fill('<b>Ada</b>');
    await tab.inspect('question');
    await tab.answer('OK');
    await tab.shows('detail', 'Hello, <b>Ada</b>!');
    await tab.play('b2');
    await tab.shows('spoken', /O played b2\..*X played [a-c][1-3]\./);
    await tab.press('Hard');
    await tab.shows('confirm', 'Abandon this round?');
    await tab.inspect('confirm');
    await tab.answer('Abandon');
    await tab.cell('e5, empty').waitFor();
    await tab.press('Resign');
    await tab.answer('Resign');
    await tab.shows('headline', 'Computer won');
    assert.equal(await colour(tab), 'orange');
    await tab.inspect('loss');
  });
}

test('a game is played by keys alone, and two tabs agree', async (t) => {
  const tab = await host(t, '');
  const second = await tab.another();
  await tab.page.bringToFront();
  await tab.shows('headline', 'O to move');
  const turns = [['Tab'], ['ArrowUp'], ['ArrowLeft'], ['End'], ['PageDown']];
  for (const [n, keys] of turns.entries()) {
    for (const key of [...keys, n % 2 ? 'Space' : 'Enter']) await tab.page.keyboard.press(key);
    await tab.page.locator('#grid .taken').nth(n).waitFor();
  }
  await second.shows('headline', 'O won');
  await tab.page.keyboard.press('u');
  await second.cell('c3, empty').waitFor();
  await tab.page.getByText('Events').click();
  await tab.shows('events', /move_undone mark=O row=3 column=3.*round_won/);
  await tab.inspect('events');
  await tab.page.reload();
  await tab.cell('c1, X, last move').waitFor();
});

test('a tap on a large board aims first, and a forbidden cell is explained', async (t) => {
  const tab = await host(t, '--preset renju --moves h8a1i8a3j9a5j10o1', PHONE);
  await tab.cell('j8, empty, forbidden').waitFor();
  await tab.shows('headline', 'Black to move');
  await tab.use(tab.cell('j7,'));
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

test('new games are set up on the page, and saved ones opened', async (t) => {
  const tab = await host(t, '', PHONE);
  const choose = (name, value) => tab.page.locator(`#new [name=${name}]`).selectOption(value);
  const type = (name, text) => tab.page.locator(`dialog[open] [name=${name}]`).fill(text);
  await tab.play('b2');
  await tab.press('New game');
  await choose('preset', 'custom');
  await choose('opponent', 'computer:3');
  await type('size', '99');
  await tab.answer('Start');
  await tab.shows('new', /Size: .*26/);
  await tab.inspect('new-game');
  await type('size', '26');
  await choose('rule', 'standard');
  await tab.answer('Start');
  await tab.shows('detail', '26×26, exactly 5 in a row');
  await tab.shows('score', 'level 3');
  await tab.inspect('largest');

  await tab.press('New game');
  await choose('preset', 'rum-vodka');
  await choose('opponent', 'human');
  await choose('side', 'X');
  await choose('first', 'They');
  await type('name', 'Ada');
  await tab.answer('Start');
  await tab.answer('vodka');
  await tab.shows('headline', 'Player 1 to move');
  await tab.shows('score', /vodka: .*Player 1.*rum: .*Ada/);
  await tab.play('a1 b2');
  await tab.inspect('tokens');

  await tab.press('New game');
  await choose('preset', 'parametric');
  await tab.answer('Start');
  await type('answer', '2');
  await tab.answer('OK');
  await tab.shows('question', 'The size is a number from 3');
  await type('answer', '4');
  await tab.answer('OK');
  await tab.shows('detail', '4×4, 4 in a row');

  await tab.press('Saved');
  await tab.shows('saved', '3×3');
  await tab.inspect('saved');
  await tab.answer('Resume');
  await tab.cell('b2, O').waitFor();
});
