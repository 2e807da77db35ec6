//! A whole game as JSON fields, and back.

use serde::{Deserialize, Serialize};

use super::wire::pairs;
use super::{
    By, ByMark, Cell, Event, Game, Mark, Outcome, PuzzleState, Question, Score, Setup, Start,
};
use crate::bus::State;

#[derive(Serialize, Deserialize)]
pub(super) struct Snapshot {
    version: u64,
    board: Vec<Vec<i8>>,
    turn: i8,
    score: Score,
    #[serde(flatten)]
    setup: Setup,
    round: u64,
    opener: Mark,
    #[serde(with = "pairs")]
    moves: Vec<Cell>,
    #[serde(with = "pairs")]
    undone: Vec<Cell>,
    outcome: Option<Outcome>,
    #[serde(with = "pairs")]
    line: Vec<Cell>,
    guests: ByMark<bool>,
    ended: bool,
    #[serde(flatten)]
    start: Start,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    by: Option<By>,
    #[serde(default)]
    practice: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    next_opener: Option<Mark>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    puzzle: Option<PuzzleState>,
    /// Only the host can answer them, so nobody reads them back.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    questions: Vec<Asked>,
}

#[derive(Serialize)]
struct Asked {
    question: Question,
    prompt: String,
}

impl Snapshot {
    pub(super) fn of(game: &Game) -> Snapshot {
        let ask = |&question: &Question| Asked { question, prompt: question.prompt(&game.setup) };
        Snapshot {
            version: game.version,
            board: game.board.cells().to_vec(),
            turn: game.board.turn(),
            score: game.score,
            setup: game.setup.clone(),
            round: game.round,
            opener: game.opener,
            moves: game.moves.clone(),
            undone: game.undone.clone(),
            outcome: game.outcome(),
            line: game.line.clone(),
            guests: game.guests,
            ended: game.ended,
            start: game.start.clone(),
            by: game.won_by(),
            practice: game.is_practice(),
            next_opener: game.practice,
            puzzle: game.puzzle.clone(),
            questions: game.questions().iter().map(ask).collect(),
        }
    }

    /// Plays the round again, so that no snapshot can hold a game that could not have happened.
    pub(super) fn into_game(self) -> Result<Game, String> {
        let mut game = Game::new(self.setup.checked().map_err(|error| error.to_string())?);
        let follow =
            |game: &mut Game, event: Event| game.check(&event).map(|()| game.apply(&event));
        let play = |game: &mut Game, &cell: &Cell| {
            follow(game, Event::MarkPlaced { mark: game.board.to_move(), cell, took: None })
                .map_err(|error| format!("the move {cell} is illegal: {error}"))
        };
        let Snapshot { round, opener: mark, practice, start, .. } = self;
        let started = Event::RoundStarted { round, rules: game.rules(), mark, practice, start };
        let version = self.version.max(game.version).max(started.version());
        follow(&mut game, started).map_err(|error| error.to_string())?;
        self.moves.iter().try_for_each(|cell| play(&mut game, cell))?;
        let mut redone = game.clone();
        self.undone.iter().rev().try_for_each(|cell| play(&mut redone, cell))?;
        let result = self.outcome.map(|end| game.result_event(end, self.by.unwrap_or_default()));
        if result.is_some_and(|result| follow(&mut game, result).is_err())
            || game.board.cells() != self.board
            || game.board.turn() != self.turn
        {
            return Err("the snapshot's board does not match its moves".into());
        }
        let practice = practice.then_some(self.next_opener.unwrap_or(mark));
        let Snapshot { undone, score, guests, ended, puzzle, .. } = self;
        Ok(Game { undone, score, guests, ended, puzzle, practice, version, ..game })
    }
}
