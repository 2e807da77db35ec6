//! Runs the two searches on a board, with bit sets as wide as that board needs.

use super::attack::Attack;
use super::cache::Cache;
use super::defence::{self, Defence, Tables};
use super::meter::{Found, Meter};
use super::position::{Position, Side};
use super::win::MoveSet;
use crate::engine::search::Searcher;
use crate::model::{Board, Cell, Mark, Rules};

/// The cap on all tables together, unless the caller sets another.
pub(crate) const DEFAULT_MEMORY: usize = 256 << 20;

/// One search about one side's chances.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    /// For its win within that many moves, at least one.
    Attack(u32, MoveSet),
    /// For a defence against it, trying that many replies to each of its moves.
    Defend(usize),
}

/// What such a search found out.
#[derive(Clone, Debug)]
pub(crate) enum Answer {
    /// It wins, and takes no longer than in this `line` of both sides' moves.
    Wins { line: Vec<Cell> },
    /// It cannot win. If the other side is to move, `defence` is a move that holds.
    CannotWin { defence: Option<Cell> },
}

/// The two searches for one set of rules. They keep their proofs from one position to the next.
pub(crate) trait Prover: Send {
    /// The heuristic search that guides them. The computer plays with the same one.
    fn searcher(&mut self) -> &mut Searcher;

    /// Takes `step` for `side`, on a `board` on which the game is not over.
    fn run(&mut self, board: &Board, side: Mark, step: Step, meter: &mut Meter) -> Found<Answer>;
}

/// A prover for `rules` whose tables never take more than `memory` bytes.
pub(crate) fn prover(rules: Rules, memory: usize) -> Box<dyn Prover> {
    match rules.area() {
        ..=64 => Box::new(Searches::<1>::new(rules, memory)),
        65..=256 => Box::new(Searches::<4>::new(rules, memory)),
        _ => Box::new(Searches::<11>::new(rules, memory)),
    }
}

struct Searches<const W: usize> {
    position: Position<W>,
    guide: Searcher,
    cache: Cache<W>,
    tables: Tables<W>,
}

impl<const W: usize> Searches<W> {
    fn new(rules: Rules, memory: usize) -> Self {
        // Defences are the bulk of the work on small boards, and are seldom found on large ones.
        let eighths = if W == 1 { [2, 2, 4] } else { [4, 3, 1] };
        let [guide, attack, defence] = eighths.map(|eighths| memory / 8 * eighths);
        Searches {
            position: Position::new(rules),
            guide: Searcher::new(rules, guide),
            cache: Cache::new(attack),
            tables: defence::tables(defence),
        }
    }
}

impl<const W: usize> Prover for Searches<W> {
    fn searcher(&mut self) -> &mut Searcher {
        &mut self.guide
    }

    fn run(&mut self, board: &Board, side: Mark, step: Step, meter: &mut Meter) -> Found<Answer> {
        let Searches { position, guide, cache, tables } = self;
        position.load(board, side);
        let (is_to_move, cell) = (board.to_move() == side, |index| board.rules().cell(index));
        let holds = |defence: Option<usize>| Answer::CannotWin { defence: defence.map(cell) };
        match step {
            Step::Attack(moves, move_set) => {
                let mut attack = Attack { position, cache, root: board, guide, meter };
                let win = if is_to_move {
                    attack.attacker_moves(moves, move_set)?
                } else {
                    attack.defender_moves(moves, move_set)?
                };
                Ok(win.map(|win| Answer::Wins { line: win.line.cells().map(cell).collect() }))
            }
            // Zones would be unsound here, so every move is tried instead.
            Step::Defend(_) if position.is_late() => {
                let moves = position.free.len();
                let mut attack = Attack { position, cache, root: board, guide, meter };
                Ok(if is_to_move {
                    attack.attacker_moves(moves, MoveSet::All)?.is_none().then(|| holds(None))
                } else {
                    attack.holding_move()?.map(|index| holds(Some(index)))
                })
            }
            Step::Defend(replies) => {
                if !position.is_monotone() {
                    // Black may be forbidden the very cell that blocks.
                    let is_free = position.side_with_fouls() != Some(Side::Defender);
                    position.load_for_blocking(board, side);
                    if !is_free || position.lines(Side::Attacker, 0).next().is_some() {
                        return Ok(None);
                    }
                }
                let threads = meter.threads_worth_starting();
                let mut defence = Defence { position, tables, meter, replies, threads };
                Ok(if is_to_move {
                    defence.attacker_moves()?.map(|_| holds(None))
                } else {
                    defence.defender_moves()?.map(|(index, _)| holds(Some(index)))
                })
            }
        }
    }
}
