//! Who must act in a round, and the steps that led there.
//!
//! A step is a move, or one of an opening's decisions: a choice, a number or an offer.

use super::opening::Progress;
use super::{Action, Ask, Cell, Game, Line, Mark, MoveError, Opening, Pending, Proposal};

impl Game {
    /// What the game waits for: the answer to a proposal, or else the next step of the round.
    pub fn pending(&self) -> Option<Pending> {
        let answer = |(by, what): (Mark, _)| Pending { mark: !by, ask: Ask::Answer(what) };
        self.proposal.map(answer).or_else(|| self.to_move().map(|_| self.turn()))
    }

    /// Whose turn it is and what is asked, whatever is proposed and even after a result.
    #[inline]
    pub fn turn(&self) -> Pending {
        self.opening_step().unwrap_or(Pending { mark: self.board().to_move(), ask: Ask::MOVE })
    }

    /// The open proposal, and who made it.
    pub fn proposal(&self) -> Option<(Mark, Proposal)> {
        self.proposal
    }

    /// True while the opening rule says what comes next.
    pub fn is_in_opening(&self) -> bool {
        self.result.is_none() && self.opening_step().is_some()
    }

    /// The fifth moves that are on offer, in order.
    pub fn offered(&self) -> Vec<Cell> {
        self.progress().filter(|it| it.next.is_some()).map(|it| it.offered).unwrap_or_default()
    }

    /// The cells of the central square that the next stone must be in, if there is one.
    pub fn allowed_square(&self) -> Vec<Cell> {
        let side = match self.turn().ask {
            Ask::Place { within: Some(side) } if self.waiting_for().is_some() => side,
            _ => return Vec::new(),
        };
        self.rules().cells().filter(|&cell| self.rules().is_central(cell, side)).collect()
    }

    /// How many fifth moves Black must offer, once that is settled.
    pub fn fifths(&self) -> Option<usize> {
        self.progress().map(|it| it.fifths).filter(|&count| count > 0)
    }

    /// How many steps have been taken in this round.
    pub fn steps(&self) -> usize {
        self.moves().len() + self.decided
    }

    /// Each step of this round with who took it, and then those that lie ahead.
    pub fn history(&self) -> Vec<(Mark, Action)> {
        let moves = self.line.moves();
        let (mut steps, first) = match self.follow_opening(moves, &self.decisions) {
            Some(opening) => (opening.steps, opening.black),
            None => (Vec::new(), self.opener),
        };
        let placed = steps.iter().filter(|(_, action)| action.is_move()).count();
        let all = [first, !first].into_iter().cycle().zip(moves.iter().copied().map(Action::Place));
        steps.extend(all.skip(placed));
        steps
    }

    /// How many moves of `line` were made under this round's opening rule. Whoever places a stone
    /// before a swap, or picks among offers, does not want the best one.
    pub(crate) fn balancing_stones(&self, line: &Line) -> usize {
        let history = self.history();
        let decided = history.iter().rposition(|(_, action)| !action.is_move());
        let is_cut_short = self.steps() == history.len() && self.opening_step().is_some();
        let last = if is_cut_short { history.len() } else { decided.unwrap_or(0) };
        let placed = history[..last].iter().filter(|(_, action)| action.is_move()).count();
        let picked = usize::from(matches!(history.get(last), Some((_, Action::Offer(_)))));
        let shared = line.moves().iter().zip(self.line.moves()).take_while(|(a, b)| a == b);
        shared.count().min(placed + picked)
    }

    /// The step that redo would take.
    pub fn step_ahead(&self) -> Option<Action> {
        let &(_, action) = self.history().get(self.steps())?;
        self.check_action(action).is_ok().then_some(action)
    }

    /// How many steps there were before the last one of a player that `is_meant`.
    pub(crate) fn last_step_by(&self, is_meant: impl Fn(Mark) -> bool) -> Option<usize> {
        self.history().iter().take(self.steps()).rposition(|&(mark, _)| is_meant(mark))
    }

    /// How many steps lead up to the move of that number, and take it in.
    pub(crate) fn steps_to(&self, moves: usize) -> usize {
        if self.decisions.is_empty() || moves == 0 {
            return moves;
        }
        let mut stones = (1..).zip(self.history()).filter(|(_, (_, action))| action.is_move());
        stones.nth(moves - 1).map_or(usize::MAX, |(steps, _)| steps)
    }

    pub(super) fn has_just_decided(&self) -> bool {
        self.decided > 0 && self.steps_to(self.moves().len()) < self.steps()
    }

    /// What a click on `cell` is now: an offer where those are asked for, and otherwise a move.
    #[inline]
    pub fn action_at(&self, cell: Cell) -> Action {
        match self.turn().ask {
            Ask::Offer { .. } => Action::Offer(cell),
            _ => Action::Place(cell),
        }
    }

    /// Checks that `action` can be the next step of the round.
    ///
    /// # Errors
    ///
    /// With why it cannot.
    #[inline]
    pub fn check_action(&self, action: Action) -> Result<(), MoveError> {
        if self.ended || self.to_move().is_none() {
            return Err(MoveError::RoundOver);
        }
        action.cell().map_or(Ok(()), |cell| self.board().check_move(cell))?;
        let checked = self.turn().ask.check(action, self.rules(), self.moves(), &self.offered());
        checked.map_err(MoveError::Opening)
    }

    pub(crate) fn check_proposal(&self, mark: Mark, what: Proposal) -> Result<(), &'static str> {
        match what {
            _ if self.proposal.is_some() => Err("a proposal is waiting for its answer"),
            Proposal::Rematch if self.result.is_none() => Err("the round is not over yet"),
            Proposal::Rematch => Ok(()),
            _ if self.waiting_for().is_none() => Err("the round is over"),
            Proposal::Takeback if self.last_step_by(|by| by == mark).is_none() => {
                Err("there is no move of yours to take back")
            }
            Proposal::Takeback | Proposal::Draw => Ok(()),
        }
    }

    /// True if the decisions, taken or ahead, fit the opening rule, the stones and their marks.
    pub(crate) fn has_sound_opening(&self) -> bool {
        self.decisions.is_empty() && self.decided == 0
            || self.follow_opening(self.line.moves(), &self.decisions).is_some()
                && self.progress().is_some_and(|it| it.black == self.board().black())
    }

    /// Takes a decision. The steps ahead stay if it is the first of them.
    pub(super) fn push_decision(&mut self, action: Action) {
        if self.decisions.get(self.decided) != Some(&action) {
            self.drop_ahead();
            self.decisions.push(action);
        }
        self.seek_decision(self.decided + 1);
    }

    /// Stands after that many decisions, with each stone under the mark that then holds its colour.
    pub(super) fn seek_decision(&mut self, decided: usize) {
        self.decided = decided;
        if self.progress().is_some_and(|it| it.black != self.board().black()) {
            self.line.board.swap_marks();
        }
    }

    pub(super) fn drop_ahead(&mut self) {
        self.decisions.truncate(self.decided);
        self.line = self.line.without_ahead();
    }

    #[inline]
    fn opening_step(&self) -> Option<Pending> {
        if self.moves().len() > Opening::MOST_STONES { None } else { self.progress()?.next }
    }

    #[inline]
    fn progress(&self) -> Option<Progress> {
        self.follow_opening(self.moves(), self.decisions.get(..self.decided)?)
    }

    /// Practice has no opening rule, and neither has a round from a position that does not fit it.
    #[inline]
    fn follow_opening(&self, stones: &[Cell], decisions: &[Action]) -> Option<Progress> {
        let (opening, board) = (self.setup.opening, self.board());
        let applies = opening != Opening::None
            && !self.is_practice()
            && opening.lacks(self.rules()).is_none()
            && board.stone_count() == self.moves().len()
            && board.black() == self.line.mover(0);
        applies.then(|| opening.follow(self.rules(), self.opener, stones, decisions))?
    }
}
