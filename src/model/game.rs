//! The state of a game, and what each event does to it.

use super::{
    Board, By, ByMark, Cell, Event, Mark, NextRound, Outcome, Player, PuzzleState, Question, Rules,
    Score, Setup, Start,
};
use crate::bus::State;

/// Everything there is to know about a game at one moment. Only events change it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(super) setup: Setup,
    pub(super) board: Board,
    pub(super) round: u64,
    pub(super) opener: Mark,
    pub(super) start: Start,
    pub(super) moves: Vec<Cell>,
    pub(super) undone: Vec<Cell>,
    pub(super) result: Option<(Outcome, By)>,
    pub(super) line: Vec<Cell>,
    pub(super) score: Score,
    /// In a practice round, who opens the next one that counts.
    pub(super) practice: Option<Mark>,
    pub(super) puzzle: Option<PuzzleState>,
    pub(super) guests: ByMark<bool>,
    pub(super) ended: bool,
    /// The format version that a reader needs to follow this game.
    pub(super) version: u64,
}

impl Game {
    /// The first round, before its first move.
    pub(crate) fn new(setup: Setup) -> Game {
        let (rules, opener) = (setup.rules(), setup.first());
        let start = Start::default().under(rules, opener);
        Game {
            board: start.board(rules, opener),
            round: 1,
            opener,
            start,
            moves: Vec::new(),
            undone: Vec::new(),
            result: None,
            line: Vec::new(),
            score: Score::default(),
            practice: None,
            puzzle: None,
            guests: ByMark::default(),
            ended: false,
            version: setup.version(),
            setup,
        }
    }

    /// The players, the tokens and the order of play.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The size, line length and rule of this round.
    pub fn rules(&self) -> Rules {
        self.board.rules()
    }

    /// The number of this round, from 1.
    pub fn round(&self) -> u64 {
        self.round
    }

    /// Who opened this round.
    pub fn opener(&self) -> Mark {
        self.opener
    }

    /// Who makes this round's move of that index, from 0.
    pub fn mover(&self, index: usize) -> Mark {
        if index.is_multiple_of(2) { self.opener } else { !self.opener }
    }

    /// The moves of this round, in order. Set-up stones are not moves.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// The moves that redo would make again, the next one last.
    pub fn undone(&self) -> &[Cell] {
        &self.undone
    }

    /// The position before this round's first move, with any set-up stones.
    pub fn start(&self) -> Board {
        self.start.board(self.rules(), self.opener)
    }

    /// The position after the first `moves` moves of this round, counting on into
    /// the undone ones.
    pub fn position_after(&self, moves: usize) -> Board {
        let mut board = self.start();
        for &cell in self.moves.iter().chain(self.undone.iter().rev()).take(moves) {
            // Each of these was legal when it was played.
            let _ = board.place(cell);
        }
        board
    }

    /// The side to move, or `None` if the round is decided, even before that is announced.
    pub fn to_move(&self) -> Option<Mark> {
        (self.result.is_none() && self.due_outcome().is_none()).then(|| self.board.to_move())
    }

    /// Whose move the game is waiting for, if anyone's.
    pub fn waiting_for(&self) -> Option<&Player> {
        self.to_move().filter(|_| !self.ended).map(|mark| self.setup.player(mark))
    }

    /// How this round ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.result.map(|(outcome, _)| outcome)
    }

    /// What decided this round, once it is over. It is [`By::Line`] for a draw on the board too.
    pub fn won_by(&self) -> Option<By> {
        self.result.map(|(_, by)| by)
    }

    /// The cells that won this round; none unless a line did.
    pub fn winning_line(&self) -> &[Cell] {
        &self.line
    }

    /// The score, counting this round if it is over.
    pub fn score(&self) -> Score {
        self.score
    }

    /// True in a round that counts for nobody.
    pub fn is_practice(&self) -> bool {
        self.practice.is_some()
    }

    /// How the puzzle stands, if this is one.
    pub fn puzzle(&self) -> Option<&PuzzleState> {
        self.puzzle.as_ref()
    }

    /// What is left for the person to [answer](crate::Command::Answer). Once a person has
    /// moved, the defaults stand.
    pub fn questions(&self) -> &[Question] {
        &self.setup.questions
    }

    /// True while `mark` is a remote seat with no guest in it.
    pub fn is_seat_empty(&self, mark: Mark) -> bool {
        *self.setup.player(mark) == Player::Remote && !self.guests[mark]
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
        self.setup.is_played_out(self.score)
    }

    /// The setup to go on with, without a limit that would end a person's game again at once.
    pub(crate) fn setup_to_resume(&self) -> Setup {
        let setup = self.setup().clone();
        let is_lifted = self.is_played_out() && setup.has_person();
        if is_lifted { setup.with_rounds(None).with_best_of(None) } else { setup }
    }

    /// True if the next step is a program's move, or one that no person is there to ask for.
    pub(crate) fn goes_on_by_itself(&self) -> bool {
        !self.ended
            && match self.result {
                Some(_) => !self.setup.has_person() || self.is_due_to_end(),
                None => !self.setup.player(self.board.to_move()).is_person(),
            }
    }

    /// True once the last round that counts is over.
    pub(crate) fn is_due_to_end(&self) -> bool {
        self.result.is_some() && !self.is_practice() && self.is_played_out()
    }

    /// Who opens the next round. One that was abandoned, or was practice, passes nothing on.
    pub(super) fn next_opener(&self) -> Mark {
        self.practice.unwrap_or(match (self.outcome(), self.setup.next_round()) {
            (None, _) => self.opener,
            (Some(_), NextRound::Alternate) => !self.opener,
            (Some(Outcome::Won(winner)), NextRound::Loser) => !winner,
            (Some(_), NextRound::Loser | NextRound::Same) => self.setup.first(),
        })
    }

    /// The score with `change` more rounds that ended in `outcome`, unless this is practice.
    pub(super) fn score_with(&self, outcome: Outcome, change: i64) -> Score {
        if self.is_practice() { self.score } else { self.score.counting(outcome, change) }
    }

    /// This round with every move undone, ready to be stepped through by redo.
    pub(crate) fn rewound(&self) -> Game {
        let mut game = Game { undone: Vec::new(), ended: false, ..self.clone() };
        game.withdraw_result();
        while let Some(&cell) = game.moves.last() {
            game.apply(&Event::MoveUndone { mark: !game.board.to_move(), cell });
        }
        game
    }

    pub(super) fn withdraw_result(&mut self) {
        self.line.clear();
        if let Some((outcome, _)) = self.result.take() {
            self.score = self.score_with(outcome, -1);
        }
    }
}

/// The one place where a game changes. Every event has passed [`Game::check`].
impl State for Game {
    type Event = Event;

    fn apply(&mut self, event: &Event) {
        match *event {
            Event::RoundStarted { round, rules, mark, practice, ref start } => {
                self.practice = practice.then(|| self.next_opener());
                self.start = start.clone().under(rules, mark);
                self.start.lay_out(&mut self.board, rules, mark);
                (self.round, self.opener, self.result) = (round, mark, None);
                self.setup.rules = rules;
                self.moves.clear();
                self.undone.clear();
                self.line.clear();
            }
            Event::MarkPlaced { mark, cell, .. } => {
                if self.board.put(cell, mark).is_ok() {
                    self.board.set_turn(!mark);
                    self.moves.push(cell);
                }
                // Any other move than the undone one starts a new line of play.
                if self.undone.pop() != Some(cell) {
                    self.undone.clear();
                }
                if self.setup.player(mark).is_person() {
                    self.setup.questions.clear();
                }
            }
            Event::MoveUndone { cell, .. } => {
                self.board.take_back(cell);
                self.undone.extend(self.moves.pop());
                self.withdraw_result();
            }
            Event::RoundWon { mark, ref line, score, by } => {
                (self.result, self.score) = (Some((Outcome::Won(mark), by)), score);
                self.line.clone_from(line);
            }
            Event::RoundDrawn { score, by } => {
                (self.result, self.score) = (Some((Outcome::Drawn, by)), score);
            }
            Event::Puzzle { ref state } => self.puzzle = Some((**state).clone()),
            Event::PlayerChanged { mark, ref player } => self.setup.players[mark] = player.clone(),
            Event::GuestJoined { mark, ref name } => {
                self.guests[mark] = true;
                self.setup.names[mark] = name.clone().or(self.setup.names[mark].take());
            }
            Event::GuestLeft { mark } => self.guests[mark] = false,
            Event::GameEnded { .. } => self.ended = true,
            _ => {}
        }
    }
}
