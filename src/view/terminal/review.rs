//! The review of a round, worked out on a thread while the person reads it.

use std::io;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam_channel::{Receiver, bounded};

use crate::engine::{self, Budget, Verdict};
use crate::{Cell, Context, Handle, Mark};

const TIME_PER_MOVE: Duration = Duration::from_millis(200);

/// Dropping it stops the work.
#[derive(Debug)]
pub(super) struct Review {
    /// Each move, with its verdict once that is in.
    pub(super) moves: Vec<(Cell, Option<Verdict>)>,
    pub(super) selected: usize,
    /// The side of a person who played against someone else.
    own: Option<Mark>,
    /// Until the person picks a move, the selection goes to their first mistake, or anyone's.
    picked: bool,
    verdicts: Receiver<Verdict>,
    budget: Budget,
    thread: Option<JoinHandle<()>>,
}

impl Review {
    /// Reviews every move of the round, the undone ones of a replay included.
    pub(super) fn start(context: &Context<'_>, handle: Handle) -> io::Result<Review> {
        let game = context.game();
        let played = game.moves().iter().chain(game.undone().iter().rev());
        let (start, cells) = (game.position_after(0), played.copied().collect::<Vec<Cell>>());
        let moves: Vec<_> = cells.iter().map(|&cell| (cell, None)).collect();
        let (sender, verdicts) = bounded(cells.len());
        let budget = Budget::new(Duration::MAX);
        let shared = budget.clone();
        let thread = thread::Builder::new().name("review".into()).spawn(move || {
            engine::review(&start, &cells, TIME_PER_MOVE, &shared, |verdict| {
                let _ = sender.try_send(verdict);
                handle.wake();
            });
        })?;
        let own = Mark::ALL.into_iter().find(|&mark| context.plays(mark) && !context.plays(!mark));
        let selected = moves.len().saturating_sub(1);
        Ok(Review { moves, selected, own, picked: false, verdicts, budget, thread: Some(thread) })
    }

    /// Takes in the verdicts that have arrived.
    pub(super) fn collect(&mut self) {
        for verdict in self.verdicts.try_iter() {
            if let Some((_, slot)) = self.moves.get_mut(verdict.number.wrapping_sub(1)) {
                *slot = Some(verdict);
            }
        }
        let is_own = |&index: &usize| self.moves[index].1.as_ref().map(|v| v.mark) == self.own;
        let first = self.mistakes().find(is_own).or_else(|| self.mistakes().next());
        let first = first.filter(|_| !self.picked);
        self.selected = first.unwrap_or(self.selected);
    }

    pub(super) fn judged(&self) -> usize {
        self.moves.iter().filter(|(_, verdict)| verdict.is_some()).count()
    }

    pub(super) fn verdict(&self) -> Option<&Verdict> {
        self.moves.get(self.selected)?.1.as_ref()
    }

    pub(super) fn select(&mut self, index: usize) {
        (self.selected, self.picked) = (index.min(self.moves.len().saturating_sub(1)), true);
    }

    /// Selects the next mistake, going round to the first.
    pub(super) fn next_mistake(&mut self) {
        let next = self.mistakes().find(|&index| index > self.selected);
        let next = next.or_else(|| self.mistakes().next());
        self.select(next.unwrap_or(self.selected));
    }

    fn mistakes(&self) -> impl Iterator<Item = usize> + '_ {
        let is_mistake =
            |&index: &usize| self.moves[index].1.as_ref().is_some_and(|v| v.better.is_some());
        (0..self.moves.len()).filter(is_mistake)
    }
}

impl Drop for Review {
    fn drop(&mut self) {
        self.budget.cancel();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
