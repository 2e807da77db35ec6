//! Scores, for the side to move. A win counts for less the further it is from the root.

/// Above every score.
pub(crate) const INFINITE: i32 = 32_000;

/// The least that a win scores. Estimates stay well below.
pub(crate) const WON: i32 = 30_000;

/// The score of a win whose last mark is move number `ply` from the root.
pub(crate) fn win_at(ply: usize) -> i32 {
    INFINITE - ply as i32
}

/// True for a win or a loss, as opposed to an estimate.
pub(crate) fn is_decided(score: i32) -> bool {
    score.abs() >= WON
}

/// `score` as seen from `plies` moves further down the tree.
pub(crate) fn shifted_by(score: i32, plies: i32) -> i32 {
    if is_decided(score) { score + score.signum() * plies } else { score }
}

/// The winner's moves to the end of the game, negative if the winner is the other side.
pub(crate) fn wins_in(score: i32) -> Option<i32> {
    is_decided(score).then(|| score.signum() * ((INFINITE - score.abs() + 1) / 2))
}
