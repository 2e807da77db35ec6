//! The positions of a game as the network sees them, with what it should answer.

use super::games::{Game, Turn};
use super::math::sigmoid;
use crate::engine::search::network::{SCORE_SCALE, signals};
use crate::engine::search::pattern::seen_by;
use crate::engine::search::position::Position;
use crate::engine::search::square::{Bitboard, Square};
use crate::engine::search::tactics::VCF_NODES;
use crate::engine::search::view::{View, Views};
use crate::engine::search::weights::layout;
use crate::model::{Board, Mark};

/// The λ of TD(λ): how much of a position's target comes from the next one.
const LAMBDA: f32 = 0.7;
/// With a smaller chance than this every move loses, and none is worth learning.
const MIN_CHANCE: f32 = 0.01;

/// The rows of weights that the four lines of a cell pick.
pub(super) type Lines = [u16; 4];

/// One position. It is stored as how it differs from the one before, as most cells do not.
pub(super) struct Sample {
    pub(super) mover: Mark,
    /// The rows of a context that apply, counted from its first.
    pub(super) context: Vec<usize>,
    /// Cells as O and as X see them, with 1 if they are new and −1 if they are gone.
    pub(super) cells: Vec<([Lines; 2], f32)>,
    pub(super) chance: f32,
    /// The candidates, the best first.
    pub(super) moves: Vec<Lines>,
}

/// The samples of `game`: all its turns but those that tactics settle without the network.
pub(super) fn samples(game: &Game) -> Vec<Sample> {
    let square = |number| Square::from(game.rules.cell(number));
    let mut position = Position::new(&Board::new(game.rules), &[]);
    let (board, mut last) = (position.free, position.views.clone());
    for &played in &game.opening {
        position.play(square(played));
    }
    let sample = |(&Turn(played, best, _), chance)| {
        let is_open = position.tactical_score().is_none()
            && position.forced_block().is_none()
            && position.vcf(VCF_NODES, &mut 0).is_none();
        let sample = is_open.then(|| Sample {
            mover: position.turn,
            context: context(&position),
            cells: diff_views(&mut last, &position, board),
            chance,
            moves: if chance > MIN_CHANCE { moves(&position, square(best)) } else { Vec::new() },
        });
        position.play(square(played));
        sample
    };
    game.turns.iter().zip(chances(game)).filter_map(sample).collect()
}

/// The mover's chance at each turn, blended with later ones wherever the search's move was played.
fn chances(game: &Game) -> Vec<f32> {
    let mut chances: Vec<f32> =
        game.turns.iter().map(|turn| sigmoid(turn.2 as f32 / SCORE_SCALE)).collect();
    for later in (1..chances.len()).rev() {
        let Turn(played, best, _) = game.turns[later - 1];
        if played == best {
            chances[later - 1] += LAMBDA * (1.0 - chances[later] - chances[later - 1]);
        }
    }
    chances
}

fn context(position: &Position) -> Vec<usize> {
    let mover = position.turn;
    let own = layout::own(0, position.role(mover), signals(position, mover));
    own.chain(layout::other(0, signals(position, !mover))).collect()
}

fn moves(position: &Position, best: Square) -> Vec<Lines> {
    let others = position.candidates().squares().filter(|&square| square != best);
    let views = [best].into_iter().chain(others).map(|square| position.views[square]);
    views.map(|views| lines(layout::POLICY_LINES, position, position.turn, views)).collect()
}

/// Makes `last` the views of `position` on the cells of the `board`, and says what changed.
fn diff_views(last: &mut Views, position: &Position, board: Bitboard) -> Vec<([Lines; 2], f32)> {
    let views = |views| Mark::ALL.map(|side| lines(layout::VALUE_LINES, position, side, views));
    let mut cells = Vec::with_capacity(128);
    for square in board.squares() {
        let now = position.views[square];
        if last[square] != now {
            cells.extend([(views(now), 1.0), (views(last[square]), -1.0)]);
            last[square] = now;
        }
    }
    cells
}

#[inline(always)]
fn lines(first: usize, position: &Position, viewer: Mark, views: [View; 4]) -> Lines {
    let row = |n: usize| {
        layout::line(first, position.role(viewer), seen_by(viewer, views[n].pattern())) as u16
    };
    [row(0), row(1), row(2), row(3)]
}
