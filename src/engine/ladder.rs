//! The numbered levels: the search of `best`, with little time to look and things overlooked.

use fastrand::Rng;

use super::budget::Budget;
use super::decision::{Decision, Source};
use super::outlook::Outlook;
use super::search::{Goal, Searcher};
use crate::model::{Board, Cell, Line, NumberedLevel};

/// How each rung below the top plays. Matches set them about equally far apart.
const HANDICAPS: [Handicap; 9] = [
    Handicap { nodes: 0, oversight: 0.38, attention: 0.45, reach: 1 },
    Handicap { nodes: 0, oversight: 0.21, attention: 0.85, reach: 1 },
    Handicap { nodes: 70, oversight: 0.125, attention: 1.0, reach: 1 },
    Handicap { nodes: 180, oversight: 0.06, attention: 1.0, reach: 2 },
    Handicap { nodes: 400, oversight: 0.028, attention: 1.0, reach: 2 },
    Handicap { nodes: 900, oversight: 0.009, attention: 1.0, reach: 2 },
    Handicap { nodes: 1_600, oversight: 0.0, attention: 1.0, reach: 3 },
    Handicap { nodes: 5_000, oversight: 0.0, attention: 1.0, reach: 3 },
    Handicap { nodes: 20_000, oversight: 0.0, attention: 1.0, reach: 3 },
];

/// What holds a rung back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Handicap {
    /// The positions that it searches for a move.
    nodes: u64,
    /// The chance that it overlooks a free cell for one move, and so every line through it.
    /// A plan needs more cells the longer it is, so long plans are the first to be missed.
    oversight: f64,
    /// How often it first checks for a line that is one mark short.
    pub(super) attention: f64,
    /// How many steps from the nearest mark it plays. The cells that it overlooks look like
    /// obstacles, which would otherwise drive it away from the play.
    reach: usize,
}

impl Handicap {
    /// The table that is enough for any rung, in bytes.
    pub(super) const MEMORY: usize = 1 << 20;

    /// The handicap of `rung`. The top one has none.
    pub(super) fn of(rung: NumberedLevel) -> Option<Handicap> {
        HANDICAPS.get(usize::from(rung.get()) - 1).copied()
    }

    /// The best move among the cells that it sees, if any move is allowed.
    pub(super) fn decide(
        self,
        searcher: &mut Searcher,
        board: &Board,
        budget: &Budget,
        rng: &mut Rng,
    ) -> Option<Decision> {
        let oversight = if board.is_empty() { 0.0 } else { self.oversight };
        let mut unseen: Vec<Cell> = board.free_cells().filter(|_| rng.f64() < oversight).collect();
        let (goal, budget) = (Goal::MoveNear(self.reach), budget.at_most_nodes(self.nodes));
        let mut look = |unseen: &[Cell]| {
            searcher
                .run(board, unseen, goal, &budget, rng)
                .pop()
                .filter(|it| board.foul(it.best).is_none())
        };
        // What it overlooks can hide a foul, or every move. Then it looks again, at everything.
        let estimate = look(&unseen).or_else(|| {
            unseen.clear();
            look(&[])
        })?;
        let nodes = estimate.nodes;
        let mut decision = Decision::found(Outlook::estimated(estimate), nodes)?;
        if !unseen.is_empty() {
            decision.source = Source::Chance;
        }
        // What it overlooks can end the game, or forbid a move, sooner than it expects.
        let mut line = Line::new(board.clone());
        decision.line = decision.line.into_iter().take_while(|&it| line.play(it).is_ok()).collect();
        Some(decision)
    }
}
