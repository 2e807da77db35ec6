//! The computer's steps under an opening rule, and its answer to a proposal.
//!
//! There is no book. Whoever places a stone before the other side may swap is left with the
//! worse colour, so such a stone is chosen to make the two equal.

use std::time::Duration;

use fastrand::Rng;

use super::tactics::after;
use super::{Budget, Chance, Computer, analyze};
use crate::model::{
    Action, Ask, Board, Cell, Choice, Game, Level, Opening, Pending, Proposal, mirror_images,
};

/// How many cells are tried for a balanced stone, and how far from the other stones they lie.
const SAMPLE: usize = 32;
const REACH: usize = 3;
/// Chances within this many thousandths of a half count as even.
const EVEN_MARGIN: u16 = 30;
/// A draw is judged on the proposer's time as well, so quickly.
const DRAW_TIME: Duration = Duration::from_millis(300);
const MEMORY: usize = 16 << 20;

/// What to do about a decision.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// One action, or all the offers that are still to be made.
    pub actions: Vec<Action>,
    /// Black's expected score after them, if that was judged.
    pub black: Option<Chance>,
}

/// What the player that `game` waits for should do, in the opening or about a proposal.
/// `None` if it waits for an ordinary move, or for nothing.
///
/// The stones vary with `seed`. A limit of nodes in `budget` holds for each position that is judged.
pub fn plan(game: &Game, seed: u64, budget: &Budget) -> Option<Plan> {
    let Pending { mark, ask } = game.pending()?;
    let judge = Computer::new(Level::Best, seed).with_memory(MEMORY);
    let mut planner = Planner { game, judge, rng: Rng::with_seed(seed) };
    let (action, black) = match ask {
        Ask::Answer(Proposal::Draw) => {
            let black = planner.judge(game.board(), &budget.at_most(DRAW_TIME));
            let own = if mark == game.board().black() { black } else { !black };
            let stands_better = own.above(Chance::EVEN) > EVEN_MARGIN;
            (if stands_better { Action::Decline } else { Action::Accept }, Some(black))
        }
        Ask::Answer(Proposal::Takeback | Proposal::Rematch) => (Action::Accept, None),
        Ask::Place { .. } if !game.is_in_opening() => return None,
        Ask::Place { .. } => planner.place(budget)?,
        Ask::Choose { options } => planner.choose(options, budget),
        Ask::Declare { most } => {
            let counts = (1..).zip(planner.fifths(most, budget));
            let (count, (_, black)) = counts.min_by_key(|&(_, (_, black))| imbalance(black))?;
            (Action::Declare(count), Some(black))
        }
        Ask::Offer { count } => {
            let fifths = planner.fifths(count, budget);
            let actions = fifths.iter().map(|&(cell, _)| Action::Offer(cell)).collect();
            return Some(Plan { actions, black: fifths.last().map(|&(_, black)| black) });
        }
        Ask::Pick => planner.narrow(game.offered(), budget, |black| black.above(Chance::LOST))?,
    };
    Some(Plan { actions: vec![action], black })
}

struct Planner<'a> {
    game: &'a Game,
    judge: Computer,
    rng: Rng,
}

impl Planner<'_> {
    /// Black's expected score on `board`.
    fn judge(&mut self, board: &Board, budget: &Budget) -> Chance {
        let chance = match self.judge.decide(board, budget) {
            Some(decision) => match decision.chance {
                Some(chance) => chance,
                // A forced block is played without a search.
                None => return self.judge(&after(board, decision.cell), budget),
            },
            None => Chance::EVEN,
        };
        if board.to_move() == board.black() { chance } else { !chance }
    }

    /// A balanced stone, or for variety any, where a later one can make up for it.
    fn place(&mut self, budget: &Budget) -> Option<(Action, Option<Chance>)> {
        let (game, rules) = (self.game, self.game.rules());
        let size = rules.board_size();
        let is_near = |cell: &Cell| match game.moves() {
            // From the middle, Black often leads by more than any third stone gives back.
            [] if game.setup().opening() == Opening::Swap2 => {
                rules.is_central(*cell, size - 2) && !rules.is_central(*cell, size - 6)
            }
            [] => true,
            stones => stones.iter().any(|&stone| stone.distance(*cell) <= REACH),
        };
        let is_allowed = |&cell: &Cell| game.check_move(cell).is_ok();
        let mut cells: Vec<Cell> = rules.cells().filter(is_near).filter(is_allowed).collect();
        self.rng.shuffle(&mut cells);
        cells.truncate(SAMPLE);
        let (first, mut next) = (Action::Place(*cells.first()?), game.clone());
        next.take_step(first).ok()?;
        if game.moves().len() < 2 || matches!(next.turn().ask, Ask::Place { .. }) {
            return Some((first, None));
        }
        self.narrow(cells, budget, imbalance)
    }

    /// The stone among `cells` with the least `cost`, by successive halving: each round drops the
    /// worse half, and so gives twice the time to each of the rest.
    fn narrow(
        &mut self,
        cells: Vec<Cell>,
        budget: &Budget,
        cost: impl Fn(Chance) -> u16,
    ) -> Option<(Action, Option<Chance>)> {
        let mut stones: Vec<_> = cells.into_iter().map(|cell| (cell, None)).collect();
        while stones.len() > 1 {
            let rounds = stones.len().next_power_of_two().ilog2();
            let each = budget.left() / rounds / stones.len() as u32;
            for (cell, black) in &mut stones {
                *black = Some(self.judge(&after(self.game.board(), *cell), &budget.at_most(each)));
            }
            stones.sort_by_key(|(_, black)| black.map(&cost));
            stones.truncate(stones.len().div_ceil(2));
        }
        stones.pop().map(|(cell, black)| (Action::Place(cell), black))
    }

    /// The better colour. Where fifth moves are offered, Black gets only the weakest of them.
    fn choose(&mut self, options: &[Choice], budget: &Budget) -> (Action, Option<Chance>) {
        // Two more swaps follow, which undo whatever is gained here.
        if self.game.moves().len() <= 2 {
            return (Action::Choose(options[self.rng.usize(..2)]), None);
        }
        let may_offer = options.contains(&Choice::OfferTen);
        let count = self.game.fifths().or(may_offer.then_some(10));
        let fifths = count.map(|count| self.fifths(count, budget)).unwrap_or_default();
        let black = match fifths[..] {
            [.., (_, weakest)] if may_offer && weakest > Chance::EVEN => {
                return (Action::Choose(Choice::OfferTen), Some(weakest));
            }
            // Black would have to place a balanced stone, and White gets the last swap.
            _ if may_offer => return (Action::Choose(Choice::White), None),
            [.., (_, weakest)] => weakest,
            [] => self.judge(self.game.board(), budget),
        };
        let option = match black {
            _ if options.contains(&Choice::AddTwo) && imbalance(black) < EVEN_MARGIN / 3 => {
                Choice::AddTwo
            }
            _ if black > Chance::EVEN => Choice::Black,
            _ => Choice::White,
        };
        (Action::Choose(option), Some(black))
    }

    /// The best `count` fifth moves that can be offered beside those so far, the best first.
    fn fifths(&mut self, count: usize, budget: &Budget) -> Vec<(Cell, Chance)> {
        let (board, stones) = (self.game.board(), self.game.moves());
        let (mut taken, middle) = (self.game.offered(), board.rules().middle());
        let twins = 1 + mirror_images(stones, middle).count();
        let best = analyze(board, (count + taken.len()) * twins, budget, |_| ()).lines;
        let best = best.into_iter().map(|line| (line.cell, line.chance));
        let is_new = |&(cell, _): &(Cell, Chance)| {
            let mut alike = mirror_images(stones, cell).chain([cell]);
            let is_new = !alike.any(|image| taken.contains(&image));
            taken.extend(is_new.then_some(cell));
            is_new
        };
        let rest = board.legal_moves().map(|cell| (cell, Chance::estimated(0.0)));
        best.chain(rest).filter(is_new).take(count).collect()
    }
}

/// How far `chance` is from a half, in thousandths.
fn imbalance(chance: Chance) -> u16 {
    chance.max(!chance).above(Chance::EVEN)
}
