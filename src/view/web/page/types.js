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
 * @property {number | null} rounds
 * @property {number | null} best_of
 * @property {Mark} opener
 * @property {Mark} [black]
 * @property {Cell[]} moves
 * @property {Cell[]} undone
 * @property {ByMark<Cell[]>} [stones]
 * @property {Mark | null} to_move
 * @property {string | null} waiting_for
 * @property {Cell[]} [forbidden]
 * @property {Mark | 'draw' | null} outcome
 * @property {string} [by]
 * @property {Cell[]} line
 * @property {ByMark<string>} players
 * @property {ByMark<string>} tokens
 * @property {ByMark<string | null>} names
 * @property {string | null} name
 * @property {ByMark<boolean>} guests
 * @property {string} notation
 * @property {boolean} ended
 * @property {boolean} practice
 * @property {Puzzle} [puzzle]
 * @property {{question: string, prompt: string}[]} [questions]
 */

/** @typedef {Rules & Standing} Game */
/** @typedef {{role: string, plays: Mark[], unsaved: boolean, allows: string[]}} Status */
/** @typedef {{stage: string, wins_in: number, streak: number, line: Cell[], message: string}} Puzzle */
/** @typedef {Place & {value: string, reason: string, line: Cell[]}} Hint */
/** @typedef {Place & {mark: Mark, threat: string}} Threat */
/** @typedef {Place & {value: string, wins_in: number | null, chance: number, line: Cell[]}} Candidate */
/** @typedef {{lines: Candidate[], nodes: number, moves: Cell[], forbidden: Cell[], done: boolean}} Analysis */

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
 */

/** @typedef {Place & Judged} Verdict */
/** @typedef {Rules & {id: string, played: number, score: Score, unfinished: boolean, names: ByMark<string | null>}} SavedGame */

/**
 * Each event by its name. `any` hears them all, and the next two are the page's own.
 * @typedef {object} Events
 * @property {{event: string, seq: number}} any
 * @property {{}} connected
 * @property {{}} subject The round, or its moves, have changed.
 * @property {Game} snapshot
 * @property {Status} status
 * @property {{round: number}} round_started
 * @property {Place & {mark: Mark}} mark_placed
 * @property {Place & {mark: Mark}} move_undone
 * @property {{}} game_ended
 * @property {{message: string}} move_rejected
 * @property {{message: string}} notice
 * @property {{message: string}} warning
 * @property {{message: string}} refused
 * @property {{mark: Mark}} seated
 * @property {{mark: Mark, name?: string}} guest_joined
 * @property {{mark: Mark}} guest_left
 * @property {Hint} hint
 * @property {{threats: Threat[]}} threats
 * @property {Analysis} analysis
 * @property {{}} analysis_stopped
 * @property {Verdict} review
 * @property {Puzzle} puzzle
 * @property {{games: SavedGame[]}} games
 * @property {{guest: string, watch: string}} invitation
 */
