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
 */

/** @typedef {Rules & Standing} Game */
/** @typedef {{role: string, plays: Mark[], unsaved: boolean, allows: string[], proposals: string[], seat_to_free?: Mark}} Status */
/** @typedef {{stage: string, wins_in: number, streak: number, line: Cell[], message: string}} Puzzle */
/** @typedef {Place & {line: Cell[], words: string}} Hint */
/** @typedef {Place & {mark: Mark, threat: string}} Threat */
/** @typedef {Place & {value: string, chance: number, line: Cell[]}} Candidate */

/**
 * @typedef {object} Analysis
 * @property {Candidate[]} lines
 * @property {string[]} words What each of them is worth.
 * @property {number} nodes
 * @property {Cell[]} moves
 * @property {Cell[]} forbidden
 * @property {Mark | 'draw' | null} outcome
 * @property {Cell[]} line
 * @property {boolean} done
 */

/**
 * @typedef {object} Judged
 * @property {number} round
 * @property {number} move
 * @property {Mark} mark
 * @property {Place | null} better
 * @property {string} message
 * @property {number} chance_before
 * @property {number} chance
 * @property {Cell[]} line
 * @property {Cell[]} refutation
 * @property {number | null} turning_point
 */

/** @typedef {Place & Judged} Verdict */
/** @typedef {{id: string, played: number, score: Score, moves: number, unfinished: boolean}} SavedGame */
/** @typedef {{players: ByMark<string>, rules: string}} SavedWords */
/** @typedef {{message: string, ref?: string}} Refusal */

/**
 * Each event by its name. `any` hears them all, and the next two are the page's own.
 * @typedef {object} Events
 * @property {{event: string, seq: number, words?: unknown}} any
 * @property {{}} connected
 * @property {{}} subject The round, or its moves, have changed.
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
 * @property {Analysis} analysis
 * @property {{}} analysis_stopped
 * @property {Verdict} review
 * @property {Puzzle} puzzle
 * @property {{games: SavedGame[], words: SavedWords[]}} games
 * @property {{guest: string, watch: string}} invitation
 */
