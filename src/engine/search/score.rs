//! Scores, for the side to move. A win counts for less the further it is from the root.

/// Above every score.
pub(super) const INFINITE: i32 = 32_000;

/// The least that a win scores. Estimates stay well below.
pub(super) const WON: i32 = 30_000;

/// The score of a win whose last mark is move number `ply` from the root.
pub(super) fn win_at(ply: usize) -> i32 {
    INFINITE - ply as i32
}

/// True for a win or a loss, as opposed to an estimate.
pub(super) fn is_decided(score: i32) -> bool {
    score.abs() >= WON
}

/// `score` as seen from `plies` moves further down the tree.
pub(super) fn seen_from(score: i32, plies: i32) -> i32 {
    if is_decided(score) { score + score.signum() * plies } else { score }
}

/// The winner's moves to the end of the game, negative if the winner is the other side.
pub(super) fn wins_in(score: i32) -> Option<i32> {
    is_decided(score).then(|| score.signum() * ((INFINITE - score.abs() + 1) / 2))
}
