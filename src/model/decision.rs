//! What a player can be asked, and can answer.

use serde::{Deserialize, Serialize};

use super::{Cell, Mark};

/// A decision that the game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pending {
    /// The player who must make it.
    pub mark: Mark,
    /// What is asked.
    pub ask: Ask,
}

/// What a player is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "asks", rename_all = "snake_case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Ask {
    /// To place the next stone, whichever colour that has.
    Place {
        /// The side of the central square that it must be in, if there is one.
        #[serde(skip_serializing_if = "Option::is_none")]
        within: Option<usize>,
    },
    /// To take a colour, or a branch of the opening.
    Choose {
        /// What there is to choose from.
        options: &'static [Choice],
    },
    /// To say how many fifth moves Black must offer.
    Declare {
        /// The highest number allowed. The lowest is 1.
        most: usize,
    },
    /// To offer a fifth move.
    Offer {
        /// How many are still to be offered.
        count: usize,
    },
    /// To keep one of the offers as the fifth move.
    Pick,
    /// To accept or decline a proposal.
    #[serde(skip)]
    Answer(Proposal),
}

/// What a player does about an [`Ask`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Action {
    /// Places a stone, or keeps an offer.
    Place(Cell),
    /// Takes a colour or a branch.
    Choose(Choice),
    /// Declares the number of fifth moves.
    Declare(usize),
    /// Offers a fifth move.
    Offer(Cell),
    /// Accepts the proposal.
    Accept,
    /// Declines it.
    Decline,
}

/// An option of [`Ask::Choose`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Choice {
    /// Play Black.
    Black,
    /// Play White.
    White,
    /// Under Swap2, place two more stones and let the opener choose.
    AddTwo,
    /// Under Taraguchi-10, stay Black and offer ten fifth moves.
    OfferTen,
}

/// What one side can propose to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Proposal {
    /// To end the round as a draw.
    Draw,
    /// To go back to before the proposer's last move.
    Takeback,
    /// To play again, once the round is over.
    Rematch,
}

impl Ask {
    /// An ordinary move.
    pub const MOVE: Ask = Ask::Place { within: None };
}

impl Action {
    /// The cell of a stone or an offer.
    pub fn cell(self) -> Option<Cell> {
        if let Action::Place(cell) | Action::Offer(cell) = self { Some(cell) } else { None }
    }

    /// True if it puts a stone on the board.
    pub fn is_move(self) -> bool {
        matches!(self, Action::Place(_))
    }
}

impl Proposal {
    /// Every proposal.
    pub const ALL: [Proposal; 3] = [Proposal::Draw, Proposal::Takeback, Proposal::Rematch];
}

crate::text::display_by_name!(Proposal);
