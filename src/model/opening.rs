//! The opening rules, each a table of steps.

use serde::{Deserialize, Serialize};

use super::Choice::{AddTwo, Black, OfferTen, White};
use super::OpeningFault::{Asks, Mirrors, NotOffered, Offered, Outside};
use super::{Action, Ask, Cell, Choice, Mark, OpeningFault, Pending, Rule, Rules};

/// How the first stones are placed and the colours are settled. It prints as its name on the
/// command line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Opening {
    /// The opener is Black, and every move is free.
    #[default]
    None,
    /// The opener places three stones. The other takes a colour, or adds two and lets the opener.
    Swap2,
    /// Three stones and a swap; a fourth, a number and a swap; that many fifth moves to pick from.
    #[serde(rename = "soosyrv-8")]
    Soosyrv8,
    /// A swap after each of five stones, or ten fifth moves to pick from.
    #[serde(rename = "taraguchi-10")]
    Taraguchi10,
}

/// The colour whose holder acts, and what is asked.
type Step = (Choice, Ask);

const SWAP: Ask = Ask::Choose { options: &[Black, White] };
/// The count follows from the steps before.
const OFFER: Ask = Ask::Offer { count: 0 };

const fn within(side: usize) -> Ask {
    Ask::Place { within: Some(side) }
}

const SWAP2: &[Step] = &[
    (Black, Ask::MOVE),
    (Black, Ask::MOVE),
    (Black, Ask::MOVE),
    (White, Ask::Choose { options: &[Black, White, AddTwo] }),
];
const ADD_TWO: &[Step] = &[(White, Ask::MOVE), (White, Ask::MOVE), (Black, SWAP)];
const SOOSYRV: &[Step] = &[
    (Black, within(1)),
    (Black, within(3)),
    (Black, within(5)),
    (White, SWAP),
    (White, Ask::MOVE),
    (White, Ask::Declare { most: 8 }),
    (Black, SWAP),
    (Black, OFFER),
    (White, Ask::Pick),
];
const TARAGUCHI: &[Step] = &[
    (Black, within(1)),
    (White, SWAP),
    (White, within(3)),
    (Black, SWAP),
    (Black, within(5)),
    (White, SWAP),
    (White, within(7)),
    (Black, Ask::Choose { options: &[Black, White, OfferTen] }),
    (Black, within(9)),
    (White, SWAP),
];
const OFFER_TEN: &[Step] = &[(Black, OFFER), (White, Ask::Pick)];

pub(super) struct Progress {
    pub(super) steps: Vec<(Mark, Action)>,
    /// `None` once it is over.
    pub(super) next: Option<Pending>,
    pub(super) black: Mark,
    pub(super) offered: Vec<Cell>,
    /// How many fifth moves are to be offered in all.
    pub(super) fifths: usize,
}

impl Opening {
    /// Every opening rule.
    pub const ALL: &[Opening] =
        &[Opening::None, Opening::Swap2, Opening::Soosyrv8, Opening::Taraguchi10];

    /// No opening rule places more stones.
    pub(super) const MOST_STONES: usize = 5;

    /// What this rule needs, if `rules` lack it.
    pub fn lacks(self, rules: Rules) -> Option<&'static str> {
        match self {
            Opening::None => None,
            Opening::Swap2 => (!rules.is_large() || rules.win_length() < 4)
                .then_some("a board from 9x9 up, and four or more in a row"),
            Opening::Soosyrv8 | Opening::Taraguchi10 => (rules.rule() != Rule::Renju
                || rules.board_size() != 15)
                .then_some("the rule renju on 15x15"),
        }
    }

    /// Goes through the table with a round's `stones` and its other steps, the `decisions`.
    /// `None` if they do not fit it.
    pub(super) fn follow(
        self,
        rules: Rules,
        opener: Mark,
        stones: &[Cell],
        decisions: &[Action],
    ) -> Option<Progress> {
        let mut table = match self {
            Opening::None => return None,
            Opening::Swap2 => SWAP2,
            Opening::Soosyrv8 => SOOSYRV,
            Opening::Taraguchi10 => TARAGUCHI,
        };
        let (mut placed, mut decisions) = (0, decisions.iter().copied());
        let mut now =
            Progress { steps: vec![], next: None, black: opener, offered: vec![], fifths: 0 };
        while let &[(colour, ask), ref rest @ ..] = table {
            let mark = if colour == Black { now.black } else { !now.black };
            let count = now.fifths - now.offered.len();
            let ask = if ask == OFFER { Ask::Offer { count } } else { ask };
            let action = match ask {
                Ask::Place { .. } | Ask::Pick => stones.get(placed).copied().map(Action::Place),
                _ => decisions.next(),
            };
            let Some(action) = action else {
                now.next = Some(Pending { mark, ask });
                break;
            };
            ask.check(action, rules, &stones[..placed], &now.offered).ok()?;
            now.steps.push((mark, action));
            if !matches!(ask, Ask::Offer { count: 2.. }) {
                table = rest;
            }
            match action {
                Action::Place(_) => placed += 1,
                Action::Choose(Black) => now.black = mark,
                Action::Choose(White) => now.black = !mark,
                Action::Choose(AddTwo) => table = ADD_TWO,
                Action::Choose(OfferTen) => {
                    table = OFFER_TEN;
                    now.fifths = 10;
                }
                Action::Declare(count) => now.fifths = count,
                Action::Offer(cell) => now.offered.push(cell),
                Action::Accept | Action::Decline => return None,
            }
        }
        let has_used_all = now.next.is_none() || placed == stones.len();
        (has_used_all && decisions.next().is_none()).then_some(now)
    }
}

crate::text::display_by_name!(Opening);

impl Ask {
    /// Says why `action` is no answer to this, after those `stones` and offers.
    pub(super) fn check(
        self,
        action: Action,
        rules: Rules,
        stones: &[Cell],
        offered: &[Cell],
    ) -> Result<(), OpeningFault> {
        let fault = match (self, action) {
            (Ask::Place { within }, Action::Place(cell)) => {
                within.filter(|&side| !rules.is_central(cell, side)).map(|side| Outside(cell, side))
            }
            (Ask::Choose { options }, Action::Choose(it)) if options.contains(&it) => None,
            (Ask::Declare { most }, Action::Declare(count)) if (1..=most).contains(&count) => None,
            (Ask::Offer { .. }, Action::Offer(cell)) if offered.contains(&cell) => {
                Some(Offered(cell))
            }
            (Ask::Offer { .. }, Action::Offer(cell))
                if rules.index(cell).is_some() && !stones.contains(&cell) =>
            {
                let twin = mirror_images(stones, cell).find(|image| offered.contains(image));
                twin.map(|twin| Mirrors(cell, twin))
            }
            (Ask::Pick, Action::Place(cell)) => {
                (!offered.contains(&cell)).then_some(NotOffered(cell))
            }
            _ => Some(Asks(self)),
        };
        fault.map_or(Ok(()), Err)
    }
}

/// Where `cell` goes under each turn or reflection that maps the `stones` onto themselves,
/// colour for colour. Their shape counts, and their distance to the edge does not.
pub(crate) fn mirror_images(stones: &[Cell], cell: Cell) -> impl Iterator<Item = Cell> + '_ {
    // Coordinates are multiplied by the number of stones, so that their centroid is whole.
    let n = stones.len().max(1) as i32;
    let (ci, cj) = stones.iter().fold((0, 0), |(i, j), stone| (i + stone.i(), j + stone.j()));
    let image = move |symmetry: u8, cell: Cell| {
        let offset = Cell::new(n * cell.i() - ci, n * cell.j() - cj).image(symmetry, 0);
        let (i, j) = (ci + offset.i(), cj + offset.j());
        (i % n == 0 && j % n == 0).then(|| Cell::new(i / n, j / n))
    };
    let colour = |cell| stones.iter().position(|&stone| Some(stone) == cell).map(|index| index % 2);
    let keeps_stones = move |&symmetry: &u8| {
        stones.iter().all(|&stone| colour(image(symmetry, stone)) == colour(Some(stone)))
    };
    (1..8).filter(keeps_stones).filter_map(move |symmetry| image(symmetry, cell))
}
