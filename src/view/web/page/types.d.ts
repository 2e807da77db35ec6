// What the page reads besides the protocol, for the type checker alone. It is never served.
// The protocol's own types are made from its schema, by tests/web/protocol.js.

import type { Cell, Event, Mark, StatusReport } from 'protocol';

export type * from 'protocol';
export type ByMark<T> = { o: T; x: T };
export type Command = { command: string } & Record<string, unknown>;
export type Game = Events['snapshot'];
export type Status = StatusReport & Worded['status'];

/** Each event by its name. `any` hears them all, and `connected` and `link` are the page's own. */
export type Events = { [Line in Event as Line['event']]: Line } & Worded & { any: Event & { words?: unknown }; connected: {}; link: {} };

/** The field `words`, which `words.rs` adds. */
type Worded = Record<News, { words: string }> & {
  snapshot: { words: GameWords; black: Mark; asks?: string };
  status: { words?: StudyWords };
  progress: { words: { begin: string | null; kinds: Kind[]; presets: Record<string, EvenGame>; puzzles: string } };
  games: { words: SavedWords[] };
};
type News = 'hint' | 'guest_joined' | 'guest_left' | 'decided' | 'decision_undone' | 'declined';

/** What the program calls the parts of a game. */
type GameWords = {
  columns: string[];
  rows: string[];
  sides: ByMark<string>;
  players: ByMark<string>;
  levels: ByMark<string | null>;
  /** The players, by names that a change of colours leaves alone. */
  who: ByMark<string>;
  rules: string;
  terms: string | null;
  colours: string | null;
  prompt: string | null;
  options: [label: string, action: { choose?: string; declare?: number }][];
  square: Cell[];
  proposal: string | null;
  short_of_time: number;
  first_stone: Mark;
  is_default: boolean;
  difficulty: [easy: boolean, hard: boolean] | null;
  round: string;
  greeting: string | null;
  result: string | null;
  termination: string | null;
  match: string;
  puzzle: string | null;
  task: string | null;
};

type StudyWords = { heading: string | null; moves: string; lines: string[]; verdict: string | null; accuracy: ByMark<string>; tallies: string[] };
type EvenGame = { label: string; options: object };
export type Kind = { rules: Pick<Game, 'board_size' | 'win_length' | 'rule'>; headline: string; history: number[]; records: string[]; even: EvenGame };
export type SavedWords = { title: string; players: ByMark<string>; rules: string };
