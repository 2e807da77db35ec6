//! Runs the two searches on a board, with bit sets as wide as that board needs.

use super::attack::Attack;
use super::defence::{Defence, Limits};
use super::guide::Guide;
use super::meter::{Meter, Stopped};
use super::position::{Position, Side};
use super::win::MoveSet;
use crate::engine::search::Searcher;
use crate::model::{Board, Cell, Mark, Rules};

/// What a search found out about one side's chances.
#[derive(Clone, Debug)]
pub(super) enum Answer {
    /// It wins, and takes no longer than in this `line` of both sides' moves.
    Wins { line: Vec<Cell> },
    /// It cannot win. If the other side is to move, `defence` is a move that holds.
    CannotWin { defence: Option<Cell> },
}

/// The two searches, for boards on which the game is not over. `None` means no proof.
pub(super) trait Prover: Send {
    /// The heuristic search that [`MoveSet::Guided`] asks.
    fn searcher(&mut self) -> &mut Searcher;

    /// The line of a win by `side` within `moves`, at least one.
    fn attack(
        &mut self,
        board: &Board,
        side: Mark,
        moves: u32,
        move_set: MoveSet,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Cell>>, Stopped>;

    /// Looks for a defence against `side`, trying that many `replies` to each of its moves.
    fn defend(
        &mut self,
        board: &Board,
        side: Mark,
        replies: usize,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stopped>;
}

/// A prover for `rules` whose tables never take more than `memory` bytes.
pub(super) fn prover(rules: Rules, memory: usize) -> Box<dyn Prover> {
    match rules.area() {
        ..=64 => Box::new(Searches::<1>::new(rules, memory)),
        65..=256 => Box::new(Searches::<4>::new(rules, memory)),
        _ => Box::new(Searches::<11>::new(rules, memory)),
    }
}

struct Searches<const W: usize> {
    position: Position<W>,
    attack: Attack<W>,
    defence: Defence<W>,
}

impl<const W: usize> Searches<W> {
    fn new(rules: Rules, memory: usize) -> Self {
        // Defences are the bulk of the work on small boards, and are seldom found on large ones.
        let eighths = if W == 1 { [2, 2, 4] } else { [4, 3, 1] };
        let [guide, attack, defence] = eighths.map(|eighths| memory / 8 * eighths);
        Searches {
            position: Position::new(rules),
            attack: Attack::new(attack, Guide::new(rules, guide)),
            defence: Defence::new(rules, defence),
        }
    }

    /// Shows that `side` cannot win a late position, by trying all that it can do.
    fn exhaust(
        &mut self,
        board: &Board,
        side: Mark,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stopped> {
        let Searches { position, attack, .. } = self;
        let moves = position.free.len();
        let mut holds = |position: &mut Position<W>| {
            attack.attacker_moves(position, moves, MoveSet::All, meter).map(|w| w.is_none())
        };
        if board.to_move() == side {
            return Ok(holds(position)?.then_some(Answer::CannotWin { defence: None }));
        }
        let wins = position.within(Side::Defender, 1);
        for cell in wins.iter().chain(position.moves(position.free)) {
            if wins.contains(cell)
                || position.allows(Side::Defender, cell)
                    && position.after(Side::Defender, cell, &mut holds)?
            {
                return Ok(Some(Answer::CannotWin { defence: Some(board.rules().cell(cell)) }));
            }
        }
        Ok(None)
    }
}

impl<const W: usize> Prover for Searches<W> {
    fn searcher(&mut self) -> &mut Searcher {
        self.attack.guide.searcher()
    }

    fn attack(
        &mut self,
        board: &Board,
        side: Mark,
        moves: u32,
        move_set: MoveSet,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Cell>>, Stopped> {
        self.position.load(board, side);
        if move_set == MoveSet::Guided {
            self.attack.guide.root.clone_from(board);
        }
        let win = if board.to_move() == side {
            self.attack.attacker_moves(&mut self.position, moves, move_set, meter)?
        } else {
            self.attack.defender_moves(&mut self.position, moves, move_set, meter)?
        };
        Ok(win.map(|win| win.line.cells().map(|cell| board.rules().cell(cell)).collect()))
    }

    fn defend(
        &mut self,
        board: &Board,
        side: Mark,
        replies: usize,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stopped> {
        let position = &mut self.position;
        position.load(board, side);
        if position.is_late() {
            return self.exhaust(board, side, meter);
        }
        if !position.is_monotone() {
            // Black may be forbidden the very cell that blocks.
            let is_free = position.side_with_fouls() != Some(Side::Defender);
            position.load_for_blocking(board, side);
            if !is_free || position.lines(Side::Attacker, 0).next().is_some() {
                return Ok(None);
            }
        }
        let limits = Limits { replies, threads: meter.threads_worth_starting() };
        let defence = if board.to_move() == side {
            self.defence.attacker_moves(position, limits, meter)?.map(|_| None)
        } else {
            let held = self.defence.defender_moves(position, limits, meter)?;
            held.map(|(cell, _)| Some(board.rules().cell(cell)))
        };
        Ok(defence.map(|defence| Answer::CannotWin { defence }))
    }
}
