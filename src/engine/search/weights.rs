//! The weights as they are stored: rows of [`WIDTH`] little-endian `i16`.

use std::sync::OnceLock;

use super::network::Network;
use super::shape::{Role, Threat};

/// The number of features of a cell as one side sees it, and the width of the hidden layer.
pub(crate) const WIDTH: usize = 32;
/// The stored form of a weight of 1.
pub(crate) const ONE: f32 = 256.0;
/// The threats whose presence anywhere on the board the network is told of.
pub(super) const SIGNALS: [Threat; 5] =
    [Threat::DoubleThree, Threat::Four, Threat::FourThree, Threat::OpenFour, Threat::Foul];

/// The first row of each part.
pub(crate) mod layout {
    use super::{Role, SIGNALS, WIDTH};
    use crate::engine::search::pattern::PATTERNS;

    /// A *context* has a row for each role of the mover, and for each signal of either side.
    const CONTEXT: usize = Role::COUNT + 2 * SIGNALS.len();

    /// The value's vector for each role of the viewer, and each pattern as it sees it.
    pub const VALUE_LINES: usize = 0;
    /// The same for the policy, with the mover as the viewer.
    pub const POLICY_LINES: usize = VALUE_LINES + Role::COUNT * PATTERNS;
    /// What each unit of the accumulator adds to the hidden layer, the mover's first.
    pub const HIDDEN_WEIGHTS: usize = POLICY_LINES + Role::COUNT * PATTERNS;
    /// What the context adds to it.
    pub const HIDDEN_CONTEXT: usize = HIDDEN_WEIGHTS + 2 * WIDTH;
    /// What each hidden unit adds to the value.
    pub const VALUE_WEIGHTS: usize = HIDDEN_CONTEXT + CONTEXT;
    /// What each hidden unit adds to the policy's query.
    pub const QUERY_WEIGHTS: usize = VALUE_WEIGHTS + 1;
    /// What the context adds to it.
    pub const QUERY_CONTEXT: usize = QUERY_WEIGHTS + WIDTH;
    /// For each role, the log odds of winning that a score of `SCORE_SCALE` stands for.
    pub const CHANCE: usize = QUERY_CONTEXT + CONTEXT;
    /// How many rows there are.
    pub const ROWS: usize = CHANCE + 1;

    /// The row for `pattern`, as a viewer in `role` sees it, of the lines that begin at `first`.
    pub fn line(first: usize, role: Role, pattern: usize) -> usize {
        first + role as usize * PATTERNS + pattern
    }

    /// The rows of the context at `first` for the mover's `role` and `signals`.
    pub fn own(first: usize, role: Role, signals: usize) -> impl Iterator<Item = usize> {
        set(first + Role::COUNT, signals).chain([first + role as usize])
    }

    /// The rows of the context at `first` for the other side's `signals`.
    pub fn other(first: usize, signals: usize) -> impl Iterator<Item = usize> {
        set(first + Role::COUNT + SIGNALS.len(), signals)
    }

    fn set(first: usize, signals: usize) -> impl Iterator<Item = usize> {
        (0..SIGNALS.len()).filter(move |bit| signals >> bit & 1 == 1).map(move |bit| first + bit)
    }
}

/// Every row of the [`layout`], and the network for each rule, which is built on first use.
pub(crate) struct Weights {
    bytes: &'static [u8],
    /// By the role of O.
    networks: [OnceLock<Network>; Role::COUNT],
}

/// The weights that self-play made.
pub(crate) static BUILT_IN: Weights = Weights::new(BYTES);
const BYTES: &[u8; 2 * WIDTH * layout::ROWS] = include_bytes!("weights.bin");

impl Weights {
    pub(crate) const fn new(bytes: &'static [u8]) -> Weights {
        Weights { bytes, networks: [const { OnceLock::new() }; Role::COUNT] }
    }

    /// The network for O and X in these `roles`.
    pub(super) fn network(&self, roles: [Role; 2]) -> &Network {
        self.networks[roles[0] as usize].get_or_init(|| Network::new(self, roles))
    }

    /// The row with this `number`.
    pub(crate) fn row(&self, number: usize) -> [i16; WIDTH] {
        let pairs = &self.bytes.as_chunks().0[number * WIDTH..][..WIDTH];
        std::array::from_fn(|n| i16::from_le_bytes(pairs[n]))
    }
}
