// The dialogs that start a game or puzzles, and that ask a preset's questions.

import { dialog, onSubmit, open, submit } from './dialogs.js';
import { element, html, onClick, redraw, typed, write } from './dom.js';
import { paint, state } from './store.js';
import { MARKS, of } from './words.js';

/** @import { Game } from './types.js' */

const preset = typed('preset', HTMLSelectElement);

/** @param {string | undefined} text */
const number = (text) => (text ? Number(text) : undefined);

element('ladder').append(...Array.from({ length: 10 }, (_, n) =>
  html('option', { value: `computer:${n + 1}` }, `Computer, level ${n + 1}`)));
for (const option of dialog('new').querySelectorAll('option[value^=computer]')) element('sparring').append(option.cloneNode(true));

onClick('open-new', () => open('new'));
onSubmit('new', ({ preset: kind, opponent, side, size, win, rule, first, best_of: rounds, name, other }) => {
  /** From yours and theirs to O's and X's, or back. @type {<T>(pair: T[]) => T[]} */
  const ordered = (pair) => (side === 'X' ? pair.toReversed() : pair);
  const [o, x] = opponent ? ordered(['human', opponent]) : [];
  // Of two people at one screen, a lone name would go to O.
  const needsBoth = other ?? (name && side === 'X' && o === 'human');
  submit('new', {
    command: 'new_game', fresh: true, preset: kind === 'custom' ? undefined : kind,
    size: number(size), win: number(win), rule, best_of: number(rounds),
    o, x, first: first && ordered(MARKS)[Number(first)],
    ...(needsBoth ? { names: ordered([name, other]).map((given, n) => given ?? `Player ${n + 1}`) } : { name }),
  });
});

onClick('open-puzzles', () => open('puzzles'));
onSubmit('puzzles', ({ rule, moves }) => submit('puzzles', { command: 'puzzle', rule, moves_to_win: number(moves) }));

onSubmit('question', ({ answer = '' }) => {
  submit('question', { command: 'answer', question: state.game?.questions?.[0]?.question, answer });
});
// Escape takes the default, as the question would only come back.
dialog('question').addEventListener('cancel', (event) => {
  event.preventDefault();
  submit('question', { command: 'answer', question: state.game?.questions?.[0]?.question });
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
  typed('players', HTMLFieldSetElement).disabled = preset.value === 'levels';
  askQuestion(game);
});
