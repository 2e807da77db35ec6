//! Who plays.

/// How well the computer plays, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Overlooks threats; a child can beat it.
    Novice,
    /// Takes a win in one and blocks one, but can be forked.
    Casual,
    /// Looks a few moves ahead.
    Strong,
    /// Plays as well as it can in the time it has.
    Best,
}
