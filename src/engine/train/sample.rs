//! The positions of a game as the network sees them, with what it should answer.

use super::games::{Game, Turn};
use super::sigmoid;
use crate::engine::search::network::{SCORE_SCALE, signals};
use crate::engine::search::pattern::seen_by;
use crate::engine::search::position::Position;
use crate::engine::search::sight::{Sight, Sights};
use crate::engine::search::spot::Spot;
use crate::engine::search::tuning::FOURS_EFFORT;
use crate::engine::search::weights::layout;
use crate::model::{Board, Mark};

/// How much of a position's worth is taken from the next one, where the search saw further.
const HINDSIGHT: f32 = 0.7;
/// With a smaller chance than this every move loses, and none is worth learning.
const HOPELESS: f32 = 0.01;

/// The rows of weights that the four lines of a cell pick.
pub(super) type Lines = [u16; 4];

/// One position. It is told by how it differs from the one before, as most cells do not.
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
    let spot = |number| Spot::from(game.rules.cell(number));
    let mut position = Position::new(&Board::new(game.rules));
    let (board, mut last) = (*position.free(), position.sights().clone());
    game.opening.iter().for_each(|&played| position.play(spot(played)));
    let sample = |(&Turn(played, best, _), chance)| {
        let is_open = position.verdict().is_none()
            && position.forced_block().is_none()
            && position.win_by_fours(None, &mut { FOURS_EFFORT }).is_none();
        let sample = is_open.then(|| {
            let cells = catch_up(&mut last, &position, board);
            Sample::new(&position, cells, spot(best), chance)
        });
        position.play(spot(played));
        sample
    };
    game.turns.iter().zip(chances(game)).filter_map(sample).collect()
}

/// The mover's chance at each turn, with hindsight wherever the search's move was played.
fn chances(game: &Game) -> Vec<f32> {
    let mut chances: Vec<f32> =
        game.turns.iter().map(|turn| sigmoid(turn.2 as f32 / SCORE_SCALE)).collect();
    for later in (1..chances.len()).rev() {
        let Turn(played, best, _) = game.turns[later - 1];
        if played == best {
            chances[later - 1] += HINDSIGHT * (1.0 - chances[later] - chances[later - 1]);
        }
    }
    chances
}

/// Makes `last` the sights of `position` on the cells of the `board`, and says what changed.
fn catch_up(
    last: &mut Sights,
    position: &Position,
    board: impl IntoIterator<Item = Spot>,
) -> Vec<([Lines; 2], f32)> {
    let views = |sights| Mark::ALL.map(|side| lines(layout::VALUE_LINES, position, side, sights));
    let mut cells = Vec::with_capacity(128);
    for spot in board {
        let now = position.sights()[spot];
        if last[spot] != now {
            cells.extend([(views(now), 1.0), (views(last[spot]), -1.0)]);
            last[spot] = now;
        }
    }
    cells
}

#[inline(always)]
fn lines(first: usize, position: &Position, viewer: Mark, sights: [Sight; 4]) -> Lines {
    let row = |n: usize| {
        layout::line(first, position.role(viewer), seen_by(viewer, sights[n].pattern())) as u16
    };
    [row(0), row(1), row(2), row(3)]
}

impl Sample {
    fn new(position: &Position, cells: Vec<([Lines; 2], f32)>, best: Spot, chance: f32) -> Sample {
        let mover = position.turn();
        let own = layout::own(0, position.role(mover), signals(position, mover));
        let context = own.chain(layout::other(0, signals(position, !mover))).collect();
        let others = position.candidates().into_iter().filter(|&spot| spot != best);
        let spots = [best].into_iter().chain(others).filter(|_| chance > HOPELESS);
        let rows = |spot| lines(layout::POLICY_LINES, position, mover, position.sights()[spot]);
        Sample { mover, context, cells, chance, moves: spots.map(rows).collect() }
    }
}
