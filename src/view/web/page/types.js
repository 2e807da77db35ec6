// The JSON that the page reads, for the type checker alone. It is never served.

/** @typedef {'O' | 'X'} Mark */
/** @typedef {[row: number, column: number]} Cell Both count from 1, from the top left. */
/** @typedef {{row: number, column: number}} Place */
/** @typedef {{o: number, x: number, draws: number}} Score */
/** @typedef {{board_size: number, win_length: number, rule: string}} Rules */
/** @typedef {{command: string} & Record<string, unknown>} Command */

/**
 * @template T
 * @typedef {{o: T, x: T}} ByMark
 */

/**
 * @typedef {object} Standing
 * @property {number[][]} board
 * @property {Score} score
 * @property {number} round
 * @property {Mark} black
 * @property {Cell[]} moves
 * @property {Cell[]} undone
 * @property {ByMark<Cell[]>} [stones]
 * @property {Mark | null} to_move
 * @property {string | null} waiting_for
 * @property {Cell[]} [forbidden]
 * @property {Mark | 'draw' | null} outcome
 * @property {Cell[]} line
 * @property {ByMark<string>} players
 * @property {ByMark<string>} tokens
 * @property {ByMark<boolean>} guests
 * @property {boolean} ended
 * @property {ByMark<number>} [clock]
 * @property {Mark} [running]
 * @property {string} [asks]
 * @property {Cell[]} [offered]
 * @property {{mark: Mark, what: string}} [proposal]
 * @property {Puzzle} [puzzle]
 * @property {{question: string, prompt: string}[]} [questions]
 * @property {Words} words
 */

/**
 * What the program calls the parts of a game.
 * @typedef {object} Words
 * @property {string[]} columns
 * @property {string[]} rows
 * @property {ByMark<string>} sides
 * @property {ByMark<string>} players
 * @property {ByMark<string | null>} levels
 * @property {ByMark<string>} who The players, by names that a change of colours leaves alone.
 * @property {string} rules
 * @property {string | null} terms
 * @property {string | null} colours
 * @property {string | null} prompt
 * @property {[label: string, {choose?: string, declare?: number}][]} options
 * @property {Cell[]} square
 * @property {string | null} proposal
 * @property {number} short_of_time
 * @property {Mark} first_stone
 * @property {boolean} is_default
 * @property {[easy: boolean, hard: boolean] | null} difficulty
 * @property {string} round
 * @property {string | null} greeting
 * @property {string | null} result
 * @property {string | null} termination
 * @property {string} match
 * @property {string | null} puzzle
 * @property {string | null} task
 */

/** @typedef {Rules & Standing} Game */
/** @typedef {{role: string, plays: Mark[], unsaved: boolean, allows: string[], proposals: string[], seat_to_free?: Mark, rating?: string, study?: Study, words?: StudyWords}} Status */
/** @typedef {{stage: string, wins_in: number, streak: number, line: Cell[], message: string}} Puzzle */
/** @typedef {Place & {line: Cell[], words: string}} Hint */
/** @typedef {Place & {mark: Mark, threat: string}} Threat */
/** @typedef {Place & {value: string, chance: number, line: Cell[]}} Candidate */

/**
 * @typedef {object} Study
 * @property {boolean} open
 * @property {boolean} saved
 * @property {string} about
 * @property {number} node
 * @property {(Cell | null)[]} path
 * @property {Cell[]} moves
 * @property {number} length
 * @property {number[][]} board
 * @property {Mark | null} to_move
 * @property {Cell[]} forbidden
 * @property {Mark | 'draw' | null} outcome
 * @property {Cell[]} line
 * @property {string} comment
 * @property {{cell: Cell, text: string, is_next: boolean}[]} labels
 * @property {Row[]} rows
 * @property {boolean} can_restore
 * @property {{lines: Candidate[], nodes: number} | null} analysis
 * @property {Review} review
 * @property {string | null} opening
 * @property {{games: number, moves: Place[], examples: GameLink[], loading: number[] | null} | null} explorer
 */

/** @typedef {{heading: string | null, moves: string, lines: string[], verdict: string | null, accuracy: ByMark<string>, tallies: string[]}} StudyWords */
/** @typedef {{number: number, node: number, branches: {node: number, cell: Cell | null, text: string}[]}} Row */
/** @typedef {{nodes: number[], verdicts: (Verdict | null)[], number: number, turning_point: number | null}} Review */
/** @typedef {Place & {move: number, mark: Mark, better: Place | null, chance_before: number, chance: number}} Verdict */
/** @typedef {{title: string, path: string, game: number}} GameLink */
/** @typedef {{label: string, options: object}} EvenGame */
/** @typedef {{rules: Rules, headline: string, history: number[], records: string[], even: EvenGame}} Kind */
/** @typedef {{puzzles: {due: number}, words: {begin: string | null, kinds: Kind[], presets: Record<string, EvenGame>, puzzles: string}}} Progress */
/** @typedef {{id: string, played: number, score: Score, moves: number, unfinished: boolean, study?: string}} SavedGame */
/** @typedef {{title: string, players: ByMark<string>, rules: string}} SavedWords */
/** @typedef {{message: string, ref?: string}} Refusal */

/**
 * Each event by its name. `any` hears them all, and `connected` is the page's own.
 * @typedef {object} Events
 * @property {{event: string, seq: number, words?: unknown}} any
 * @property {{}} connected
 * @property {Game} snapshot
 * @property {Status} status
 * @property {{round: number}} round_started
 * @property {Place & {mark: Mark}} mark_placed
 * @property {Place & {mark: Mark}} move_undone
 * @property {{}} game_ended
 * @property {Refusal} move_rejected
 * @property {Refusal} notice
 * @property {Refusal} warning
 * @property {{message: string}} refused
 * @property {{mark: Mark}} seated
 * @property {{ref?: string}} done
 * @property {{words: string}} guest_joined
 * @property {{words: string}} guest_left
 * @property {{words: string}} decided
 * @property {{words: string}} decision_undone
 * @property {{words: string}} declined
 * @property {{message: string}} advice
 * @property {{}} round_won
 * @property {{}} round_drawn
 * @property {Hint} hint
 * @property {{threats: Threat[]}} threats
 * @property {{games: GameLink[]}} contents
 * @property {{text: string}} sgf
 * @property {Progress} progress
 * @property {Puzzle} puzzle
 * @property {{games: SavedGame[], words: SavedWords[]}} games
 * @property {{guest: string, watch: string}} invitation
 */
