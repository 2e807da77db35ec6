//! The state of a game, and what each event does to it.

use std::num::NonZeroU64;
use std::sync::Arc;

use super::{
    Action, Board, ByMark, Cell, Clock, Event, FinishedRound, Help, Line, Mark, NextRound, Outcome,
    Player, Proposal, Question, Rules, Score, Setup, Termination,
};
use crate::bus::State;

/// Everything there is to know about a game at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(crate) setup: Arc<Setup>,
    pub(crate) round: u64,
    pub(crate) opener: Mark,
    pub(crate) line: Line,
    /// The opening's steps that are no moves. As in the line, those after `decided` lie ahead.
    pub(crate) decisions: Vec<Action>,
    pub(crate) decided: usize,
    pub(crate) proposal: Option<(Mark, Proposal)>,
    /// As it stood at the last event, and after each step.
    pub(crate) clock: Clock,
    pub(crate) clocks: Vec<ByMark<u64>>,
    /// With the setup as it was then, since players come and go.
    pub(crate) result: Option<(Outcome, Termination, Arc<Setup>)>,
    pub(crate) help: Vec<Help>,
    pub(crate) score: Score,
    /// In a practice round, who opens the next one that counts.
    pub(crate) practice: Option<Mark>,
    pub(crate) guests: ByMark<bool>,
    pub(crate) ended: bool,
}

impl Game {
    /// The first round, before its first move.
    pub fn new(setup: Setup) -> Game {
        let line = Line::new(Board::opened_by(setup.rules, setup.first));
        Game::starting_at(setup, line)
    }

    /// A game whose first round has the rules of `line`, and stands where that does.
    pub fn starting_at(mut setup: Setup, line: Line) -> Game {
        setup.rules = line.board().rules();
        let base = setup.time_control().unwrap_or_default().base;
        Game {
            setup: Arc::new(setup),
            round: 1,
            opener: line.mover(0),
            decisions: Vec::new(),
            decided: 0,
            proposal: None,
            clock: Clock::started(ByMark::from_fn(|_| base)),
            clocks: Vec::new(),
            result: None,
            help: Vec::from_iter((!line.board().is_empty()).then_some(Help::Position)),
            line,
            score: Score::default(),
            practice: None,
            guests: ByMark::default(),
            ended: false,
        }
    }

    /// The players, the tokens and the order of play.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The same as it was at this round's result, once there is one.
    pub fn played_by(&self) -> &Setup {
        self.result.as_ref().map_or(&self.setup, |(.., setup)| setup)
    }

    /// The position.
    pub fn board(&self) -> &Board {
        self.line.board()
    }

    /// The size, line length and rule of this round.
    pub fn rules(&self) -> Rules {
        self.board().rules()
    }

    /// The number of this round, from 1.
    pub fn round(&self) -> u64 {
        self.round
    }

    /// This round's moves, with those that redo would make again ahead.
    pub fn line(&self) -> &Line {
        &self.line
    }

    /// The moves on the board, in order. Set-up stones are not moves.
    pub fn moves(&self) -> &[Cell] {
        self.line.played()
    }

    /// Who opened this round.
    pub fn opener(&self) -> Mark {
        self.opener
    }

    /// The player who must act, or `None` if the round is decided, even before that is announced.
    /// In an opening, that need not be the side whose stone comes next.
    pub fn to_move(&self) -> Option<Mark> {
        (self.result.is_none() && self.line.outcome().is_none()).then(|| self.turn().mark)
    }

    /// Whose move the game is waiting for, if anyone's.
    pub fn waiting_for(&self) -> Option<&Player> {
        self.to_move().filter(|_| !self.ended).map(|mark| self.setup.player(mark))
    }

    /// How this round ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.result.as_ref().map(|&(outcome, ..)| outcome)
    }

    /// What decided this round, once it is over.
    pub fn termination(&self) -> Option<Termination> {
        self.result.as_ref().map(|&(_, by, _)| by)
    }

    /// The help that this round has had.
    pub fn help(&self) -> &[Help] {
        &self.help
    }

    /// This round, if it is over and counts.
    pub fn finished_round(&self) -> Option<FinishedRound> {
        let (outcome, by, setup) = self.result.as_ref().filter(|_| !self.is_practice())?;
        Some(FinishedRound {
            rules: self.rules(),
            players: setup.players.clone(),
            names: setup.player_names(),
            black: self.board().black(),
            outcome: *outcome,
            by: *by,
            help: self.help.clone(),
            at: None,
        })
    }

    /// The score, counting this round if it is over.
    pub fn score(&self) -> Score {
        self.score
    }

    /// True in a round that counts for nobody.
    pub fn is_practice(&self) -> bool {
        self.practice.is_some()
    }

    /// What is left for the person to answer. Once a person has moved, the defaults stand.
    pub fn questions(&self) -> &[Question] {
        &self.setup.questions
    }

    /// True while `mark` is a remote seat with no guest in it.
    pub fn is_seat_empty(&self, mark: Mark) -> bool {
        *self.setup.player(mark) == Player::Remote && !self.guests[mark]
    }

    /// True while either seat is so.
    pub fn lacks_guest(&self) -> bool {
        Mark::ALL.into_iter().any(|mark| self.is_seat_empty(mark))
    }

    /// True while a guest is seated at `mark`.
    pub fn has_guest(&self, mark: Mark) -> bool {
        self.guests[mark]
    }

    /// True once the game has ended, by its last round or because someone quit.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// True if the rounds that were asked for are finished, or the match is decided.
    pub fn is_played_out(&self) -> bool {
        let left = |limit: NonZeroU64| limit.get().saturating_sub(self.score.rounds());
        let lead = self.score.wins(Mark::O).abs_diff(self.score.wins(Mark::X));
        self.setup.rounds.map(left) == Some(0)
            || self.setup.best_of.map(left).is_some_and(|left| left == 0 || lead > left)
    }

    /// This game, open for more play by the players of `setup`, whose board is ignored. The
    /// remote seats are empty, and the clock goes on from now.
    #[must_use]
    pub fn reopened(&self, mut setup: Setup) -> Game {
        let mut game = self.clone();
        if setup.players != self.setup.players {
            game.substitute();
        }
        setup.rules = self.rules();
        game.setup = Arc::new(setup);
        game.clock = Clock::started(self.left_now());
        if game.time_control() != self.time_control() {
            game.clocks.clear();
            game.clock.left = game.left_after(0);
        }
        Game { ended: false, guests: ByMark::default(), ..game }
    }

    pub(crate) fn without_result(&self) -> Game {
        let mut game = self.clone();
        game.withdraw_result();
        game.reset_clock();
        game
    }

    /// This round as a replay starts it: with every step that was taken ahead, and no time passing.
    pub(crate) fn rewound(&self) -> Game {
        let mut game = self.without_result().reopened(self.played_by().clone());
        game.drop_ahead();
        game.line.seek(0);
        game.seek_decision(0);
        game.clock = Clock { left: game.left_after(0), since: None };
        Game { help: self.help.clone(), ..game }
    }

    /// Who opens the next round. One that was abandoned, or was practice, passes nothing on.
    pub(super) fn next_opener(&self) -> Mark {
        self.practice.unwrap_or(match (self.outcome(), self.setup.next_round()) {
            (None, _) => self.opener(),
            (Some(_), NextRound::Alternate) => !self.opener(),
            (Some(Outcome::Won(winner)), NextRound::Loser) => !winner,
            (Some(_), NextRound::Loser | NextRound::Same) => self.setup.first,
        })
    }

    pub(super) fn score_with(&self, outcome: Outcome, change: i64) -> Score {
        if self.is_practice() { self.score } else { self.score.counting(outcome, change) }
    }

    pub(crate) fn add_help(&mut self, help: Help) {
        if self.result.is_none() && !self.help.contains(&help) {
            self.help.push(help);
        }
    }

    fn substitute(&mut self) {
        if !self.moves().is_empty() {
            self.add_help(Help::Substitution);
        }
    }

    fn withdraw_result(&mut self) {
        if let Some((outcome, ..)) = self.result.take() {
            self.score = self.score_with(outcome, -1);
        }
        self.proposal = None;
        self.add_help(Help::Undo);
    }
}

/// What each event does to a game. Every one has passed [`Game::check`].
impl State for Game {
    type Event = Event;

    fn apply(&mut self, event: &Event) {
        if event.changes_round() && !matches!(event, Event::Snapshot) {
            self.proposal = None;
        }
        match *event {
            Event::RoundStarted { round, rules, mark, practice, ref start } => {
                self.practice = practice.then(|| self.next_opener());
                self.round = round;
                self.result = None;
                self.opener = mark;
                self.line.clear();
                self.decisions.clear();
                self.decided = 0;
                self.clocks.clear();
                self.reset_clock();
                start.lay_out(&mut self.line.board, rules, mark);
                self.help.clear();
                self.help.extend(start.stones().next().map(|_| Help::Position));
                if self.setup.rules != rules {
                    Arc::make_mut(&mut self.setup).rules = rules;
                }
            }
            Event::MarkPlaced { mark, cell, clock, .. } => {
                if self.line.ahead().first() != Some(&cell) {
                    self.decisions.truncate(self.decided);
                }
                self.line.push(cell);
                self.keep_clock(clock);
                if !self.questions().is_empty() && self.setup.player(mark).is_person() {
                    Arc::make_mut(&mut self.setup).questions.clear();
                }
            }
            Event::MoveUndone { clock, .. } => {
                self.line.seek(self.moves().len().saturating_sub(1));
                self.withdraw_result();
                self.set_clock(clock);
            }
            Event::Decided { action, clock, .. } => {
                self.push_decision(action);
                self.keep_clock(clock);
            }
            Event::DecisionUndone { clock, .. } => {
                self.seek_decision(self.decided - 1);
                self.withdraw_result();
                self.set_clock(clock);
            }
            Event::Proposed { mark, what } => self.proposal = Some((mark, what)),
            Event::Declined { .. } => self.proposal = None,
            Event::RoundWon { mark, score, by, clock, .. } => {
                self.set_clock(clock);
                self.result = Some((Outcome::Won(mark), by, self.setup.clone()));
                self.score = score;
            }
            Event::RoundDrawn { score, by, clock } => {
                self.set_clock(clock);
                self.result = Some((Outcome::Drawn, by, self.setup.clone()));
                self.score = score;
            }
            Event::HelpUsed { help } => self.add_help(help),
            // Records of the first two versions have the hint itself.
            Event::Hint { .. } => self.add_help(Help::Hint),
            Event::PlayerChanged { mark, ref player } => {
                Arc::make_mut(&mut self.setup).players[mark] = player.clone();
                self.substitute();
            }
            Event::GuestJoined { mark, ref name } => {
                self.guests[mark] = true;
                if name.is_some() {
                    Arc::make_mut(&mut self.setup).names[mark].clone_from(name);
                }
            }
            Event::GuestLeft { mark } => self.guests[mark] = false,
            Event::GameEnded { clock, .. } => {
                self.set_clock(clock);
                self.ended = true;
            }
            Event::Snapshot | Event::Thinking { .. } | Event::Puzzle | Event::Unknown => {}
            Event::MoveRejected { .. } | Event::Notice { .. } | Event::Warning { .. } => {}
            Event::Reply => {}
        }
    }
}
