//! Playing a transcript under our rules, and saying where the file differs.

use super::input::CHARSET_ADVICE;
use super::transcript::{Transcript, Turn, is_caro, quote, result_of_score, rule_named};
use crate::model::{
    Board, Cell, Event, EventError, Foul, Game, Mark, MoveError, Notation, Opening, Outcome, Rule,
    Score, Setup, Start, Termination,
};
use crate::record::error::Fault;
use crate::record::{ReadOptions, Round};
use crate::study::sgf::{rule_name, usual_notation};
use crate::words::{Names, Style};

enum Stop {
    Decided,
    Foul(Cell, Foul),
    Refused(String),
}

/// A round of our own, played again under another rule.
pub(in crate::record) fn rejudge(round: Round, options: &ReadOptions) -> Result<Round, Fault> {
    let (game, start) = (&round.game, round.game.line().start());
    let Some(rule) = options.rule.filter(|&rule| rule != game.rules().rule()) else {
        return Ok(round);
    };
    let rules = game.rules().with_rule(rule);
    let rules = rules.map_err(|error| Fault::file(format!("round {}: {error}", round.number)))?;
    let start = Start::of(&start).board(rules, start.to_move()).with_black(start.black());
    let mut transcript =
        Transcript { start, rule: Some(rule), notes: round.notes, ..Transcript::default() };
    for (n, (&cell, &took)) in game.moves().iter().zip(&round.times).enumerate() {
        transcript.push(game.line().mover(n), Some(cell), took);
    }
    // A line is judged afresh. A resignation stands.
    let claim = game.outcome().zip(game.termination()).filter(|&(_, by)| by != Termination::Line);
    let notation = options.notation.unwrap_or(game.setup().notation());
    let mut judged = Game::new(game.played_by().clone().with_opening(Opening::None));
    let mut judged = transcript.judge(round.number, claim, notation, &mut judged)?;
    if game.is_practice() {
        judged.game.practice = game.practice;
        judged.game.score = Score::default();
    }
    Ok(judged)
}

impl Transcript {
    /// Plays this game as round `number` of `game`, as far as our rules allow.
    pub(in crate::record) fn play(
        mut self,
        number: u64,
        options: &ReadOptions,
        game: &mut Game,
    ) -> Result<Round, Fault> {
        let rule = self.start.rules().rule();
        if options.rule.is_some() && self.rule != Some(rule) {
            self.rule = Some(rule);
            self.is_decisive = false;
            self.notes.rule = Some(rule_name(rule).to_owned());
        } else if let (None, Some(name)) = (self.rule, &self.notes.rule) {
            self.caveats.push(format!(
                "The file's rule is {}, which tictactoe does not know. It is replayed as \
                 freestyle; --rule picks another.",
                quote(name)
            ));
        } else {
            self.notes.rule.take_if(|name| rule_named(name) != Some(rule));
        }
        if !self.left_out.is_empty() {
            self.caveats.push(format!("Not read: {}.", self.left_out.join(", ")));
        }
        if self.notes.is_garbled() {
            self.caveats.push(format!("Some text is garbled{CHARSET_ADVICE}."));
        }
        let usual = usual_notation(self.start.rules());
        let notation = options.notation.or(self.notation).unwrap_or(usual);
        let control = self.time_control();
        if (game.setup().notation, game.setup().time_control()) != (notation.kept(), control) {
            let setup = Setup { notation: notation.kept(), ..game.setup().clone() };
            *game = game.reopened(setup.with_time_control(control));
        }
        let claim = self.notes.result.as_deref().and_then(claim);
        self.judge(number, claim, notation, game)
    }

    fn judge(
        self,
        number: u64,
        claim: Option<(Outcome, Termination)>,
        notation: Notation,
        game: &mut Game,
    ) -> Result<Round, Fault> {
        let (start, style) = (self.opening(), Style::FILE.with_notation(Some(notation)));
        let refused = |error| Fault::file(format!("game {number}: {error}"));
        game.follow(&Event::round_from(&start, number, false)).map_err(refused)?;
        game.conclude();
        let has_times = self.turns.iter().any(|turn| turn.left.is_some());
        let play = |turn: &Turn| {
            self.make(turn, game, style)?;
            let mut clock = game.clock;
            clock.left[turn.mark] = turn.left.unwrap_or(clock.left[turn.mark]);
            game.keep_clock(game.time_control().filter(|_| has_times).map(|_| clock));
            Ok(())
        };
        let mut stop = self.turns.iter().try_for_each(play).err();
        let is_disputed = matches!(stop, Some(Stop::Decided))
            || claim.zip(game.outcome()).is_some_and(|((claim, _), ours)| claim != ours);
        if is_disputed && self.notes.rule.as_deref().is_some_and(is_caro) {
            *game = game.without_result();
            game.line.seek(game.moves().len().saturating_sub(1));
            stop = Some(Stop::Refused("its line wins here, but not in caro".to_owned()));
        }
        if let Some(Stop::Foul(..)) = stop {
            declare(game, Outcome::Won(!start.black()), Termination::Foul).map_err(refused)?;
        }
        let how_it_ends = stop.as_ref().map(|stop| self.explain(stop, style.names(game)));
        let how_it_ends = how_it_ends.or_else(|| self.long_line(game));
        let result = self.settle(claim, game).map_err(refused)?;
        let after = [how_it_ends, result].into_iter().flatten().collect();

        let times = self.turns.iter().map(|turn| turn.took).collect();
        Ok(Round {
            notes: self.notes,
            foul: if let Some(Stop::Foul(cell, _)) = stop { Some(cell) } else { None },
            plays_on: matches!(stop, Some(Stop::Decided)),
            before: self.caveats,
            after,
            ..Round::of(number, game, times)
        })
    }

    /// The position before the first move. Under renju, black is whoever opens an empty board.
    fn opening(&self) -> Board {
        let opener = self.turns.first().map_or(self.start.to_move(), |turn| turn.mark);
        let board = self.start.clone().with_turn(opener);
        if board.is_empty() && board.rules().rule() == Rule::Renju {
            board.with_black(opener)
        } else {
            board
        }
    }

    fn explain(&self, stop: &Stop, names: Names<'_>) -> String {
        let number = names.game.moves().len() + 1;
        match *stop {
            Stop::Decided => self.plays_on(names),
            Stop::Refused(ref fault) => format!("Stopped at move {number}: {fault}."),
            Stop::Foul(cell, foul) => format!(
                "Move {number}, {} at {}, is forbidden: {foul}. It loses the game.{}",
                names.side(names.game.board().black()),
                names.cells(&[cell]),
                if self.count > number { " The file's game goes on." } else { "" }
            ),
        }
    }

    fn plays_on(&self, names: Names<'_>) -> String {
        let (game, played) = (names.game, names.game.moves().len());
        let illegal = self.first_illegal().map(|(number, mark, error)| {
            let (side, error) = (names.side(mark), names.move_error(error));
            format!(" It ends on an illegal move, {side}'s move {number}: {error}.")
        });
        let marks = game.line().winning_cells().len();
        let why = if self.rule.is_none() && marks > game.rules().win_length() {
            format!(
                "this line of {marks} wins under freestyle, and the file does not give its rule. \
                 It may be exactly-five: try --rule standard"
            )
        } else if marks > 0 {
            format!("this line of {marks} wins")
        } else {
            "the board has decided the game".to_owned()
        };
        let (count, illegal) = (self.count, illegal.unwrap_or_default());
        format!("Stopped after move {played} of {count}: {why}. The file's game goes on.{illegal}")
    }

    fn long_line(&self, game: &Game) -> Option<String> {
        let marks = game.line().winning_cells().len();
        (self.rule.is_none() && game.rules().win_length() == 5 && marks > 5).then(|| {
            format!("The line has {marks} marks. That wins here, but not under --rule standard.")
        })
    }

    /// Counts the file's result unless the board has its own, and says where the two differ.
    fn settle(
        &self,
        claim: Option<(Outcome, Termination)>,
        game: &mut Game,
    ) -> Result<Option<String>, EventError> {
        let stated = self.notes.result.as_deref().map(|result| format!(" ({})", quote(result)));
        let stated = stated.unwrap_or_default();
        Ok(Some(match (claim, game.outcome()) {
            (Some((claim, by)), None) => {
                declare(game, claim, by)?;
                let claim =
                    words(claim, game) + if by == Termination::Time { " on time" } else { "" };
                format!("The file's result is {claim}{stated}, with no line on the board.")
            }
            (None, None) if self.is_decisive => {
                declare(game, Outcome::Won(!self.forfeiter()), Termination::File)?;
                let winner = Style::FILE.names(game).side(!self.forfeiter());
                format!("The file says that someone won, and {winner} made the last legal move.")
            }
            (None, None) if self.turns.is_empty() => return Ok(None),
            (None, None) => {
                format!("The game stops with no line on the board, and no result{stated}.")
            }
            (Some((claim, _)), Some(ours)) if claim != ours => {
                let (claim, ours) = (words(claim, game), words(ours, game));
                format!("The file's result is {claim}{stated}, but the board shows {ours}.")
            }
            (_, Some(_)) => return Ok(None),
        }))
    }

    fn make(&self, turn: &Turn, game: &mut Game, style: Style) -> Result<(), Stop> {
        let fault = match turn.cell {
            _ if game.outcome().is_some() => return Err(Stop::Decided),
            _ if self.edited_at == Some(game.moves().len()) => {
                "would move after set-up stones, which can only start a game".to_owned()
            }
            None => "passes, which our rules do not allow".to_owned(),
            Some(_) if turn.mark != game.board().to_move() => "moves twice in a row".to_owned(),
            Some(cell) => match game.line.play(cell).map(|()| game.conclude()) {
                Ok(()) => return Ok(()),
                Err(MoveError::Forbidden(_, foul)) => return Err(Stop::Foul(cell, foul)),
                Err(error) => {
                    let names = style.names(game);
                    format!("at {} is illegal: {}", names.cells(&[cell]), names.move_error(error))
                }
            },
        };
        Err(Stop::Refused(format!("{} {fault}", style.names(game).side(turn.mark))))
    }
}

fn declare(game: &mut Game, outcome: Outcome, by: Termination) -> Result<(), EventError> {
    game.follow(&game.result_event(outcome, by))
}

fn claim(result: &str) -> Option<(Outcome, Termination)> {
    let result = result.replace(' ', "").to_ascii_uppercase();
    let result = result_of_score(&result).unwrap_or(&result);
    let (winner, how) = result.split_once('+').unwrap_or((result, ""));
    let outcome = match winner {
        "B" | "BLACK" => Outcome::Won(Mark::O),
        "W" | "WHITE" => Outcome::Won(Mark::X),
        "0" | "DRAW" | "JIGO" => Outcome::Drawn,
        _ => return None,
    };
    let by = match (outcome, how.chars().next()) {
        (Outcome::Won(_), Some('R')) => Termination::Resignation,
        (Outcome::Won(_), Some('T')) => Termination::Time,
        _ => Termination::File,
    };
    Some((outcome, by))
}

fn words(outcome: Outcome, game: &Game) -> String {
    match outcome {
        Outcome::Won(mark) => format!("a win for {}", Style::FILE.names(game).side(mark)),
        Outcome::Drawn => "a draw".to_owned(),
    }
}
