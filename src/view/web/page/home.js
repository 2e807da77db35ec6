// Home, the dialogs that it leads to, and those that ask a preset's questions.

import { request } from './connection.js';
import { dialog, open, submit } from './dialogs.js';
import { element, html, onClick, onSubmit, redraw, typed, write } from './dom.js';
import { invite } from './invite.js';
import { allows, on, paint, state } from './store.js';
import { emptySeats, MARKS, of } from './words.js';

/** @import { Game } from './types.js' */

/** Each one's fields are options of `new_game`. The person here is O. */
const FORMS = ['tic-tac-toe', 'five', 'friend', 'more'];
const preset = typed('preset', HTMLSelectElement);
let isNew = true;
/** What was saved last, which Go on opens until there is a game at hand. */
let latest = '';

/** @param {string | undefined} text */
const number = (text) => (text ? Number(text) : undefined);

for (const list of document.querySelectorAll('.levels')) {
  const levels = [...Array.from({ length: 10 }, (_, n) => n + 1), 'novice', 'casual', 'strong', 'best'];
  list.append(...levels.map((level) =>
    new Option(`Computer, ${Number(level) ? 'level ' : ''}${level}`, `computer:${level}`, false, level === 3 && list.id !== 'sparring')));
}

for (const list of document.querySelectorAll('select')) {
  const shared = list.dataset.options ? element(list.dataset.options).children : [];
  list.append(...[...shared].map((option) => option.cloneNode(true)));
}

for (const id of FORMS) {
  onSubmit(id, ({ preset: kind, size, win, best_of: rounds, name, other, ...options }) => {
    submit(id, {
      command: 'new_game', fresh: true, ...options, preset: kind === 'custom' ? undefined : kind,
      size: number(size), win: number(win), best_of: number(rounds),
      ...(other ? { names: [name ?? 'Player 1', other] } : { name }),
    });
  });
}
on('done', ({ ref }) => FORMS.includes(`${ref}`) && state.game && emptySeats(state.game).length && invite());

on('games', ({ ref, words: [last] }) => ref === 'latest' && last && (latest = `${last.title} · ${last.rules}`));
onClick('go-on', () => (latest ? submit('home', { command: 'resume_game' }) : dialog('home').close()));

onSubmit('puzzles', ({ command, rule, moves, path = '' }) => {
  submit('puzzles', command === 'puzzle' ? { command, rule, moves_to_win: number(moves) } : { command: command ?? '', path });
});
onSubmit('library', ({ preset: kind }) => submit('library', { command: 'new_study', preset: kind }));

/** @param {string} [answer] */
const reply = (answer) => submit('question', { command: 'answer', question: state.game?.questions?.[0]?.question, answer });

onSubmit('question', ({ answer = '' }) => reply(answer));
// Escape takes the default, as the question would only come back.
dialog('question').addEventListener('cancel', (event) => {
  event.preventDefault();
  reply();
});

/** @param {Game} game */
function askQuestion(game) {
  const first = state.status.role === 'host' && state.link === 'open' ? game.questions?.[0] : undefined;
  redraw(element('answers'), first ?? null, () => {
    if (first?.question === 'token') {
      return MARKS.map((mark) => of(game.tokens, mark))
        .map((token) => html('button', { class: 'primary', name: 'answer', value: token }, token));
    }
    const inputmode = first?.question === 'size' ? 'numeric' : 'text';
    const input = html('input', { name: 'answer', inputmode, autocomplete: 'off', 'aria-labelledby': 'question-title' });
    return [input, html('button', { class: 'primary' }, 'OK')];
  });
  if (!first) return dialog('question').close();
  write('question-title', first.prompt);
  if (!dialog('question').open) open('question');
}

paint((game) => {
  typed('custom', HTMLFieldSetElement).disabled = preset.value !== 'custom';
  typed('opponent', HTMLFieldSetElement).disabled = preset.value === 'levels';
  // A program that was started with no game in mind opens on Home.
  const isUntouched = game.words.is_default && game.round === 1 && !game.moves.length && !game.questions;
  if (!isUntouched || state.status.role !== 'host') latest = '';
  else if (isNew) {
    open('home');
    if (allows('list_games')) request({ command: 'list_games', ref: 'latest' });
  }
  write('at-hand', latest || `${state.status.study?.open ? 'the study' : game.words.puzzle ?? game.words.round} · ${game.words.rules}`);
  isNew &&= !state.status.role;
  askQuestion(game);
});
