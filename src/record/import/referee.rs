//! Playing a transcript under our rules, and saying where the file differs.

use super::input::CHARSET_ADVICE;
use super::transcript::{Ply, PlyKind, Transcript, is_caro, quote, result_of_score, rule_named};
use crate::model::{
    Board, Cell, Event, EventError, Foul, Game, Mark, MoveError, Notation, Opening, Outcome, Rule,
    Score, Termination,
};
use crate::record::error::Fault;
use crate::record::{ReadOptions, Round};
use crate::study::sgf::{rule_name, usual_notation};
use crate::words::Style;

/// Why the replay ends before the file's game does.
enum Stop {
    /// Our rules have ended the game.
    Decided,
    Foul(Cell, Foul),
    /// The next move cannot be made, for this reason.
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
    let mut transcript = Transcript::new(rules);
    transcript.start = transcript.start.with_turn(start.to_move()).with_black(start.black());
    for (cell, mark) in rules.cells().filter_map(|cell| Some((cell, start.get(cell)?))) {
        transcript.start.put(cell, mark).map_err(|error| Fault::file(error.to_string()))?;
    }
    for (n, (&cell, &took)) in game.moves().iter().zip(&round.times).enumerate() {
        transcript.push(game.line().mover(n), PlyKind::Place(cell), took);
    }
    transcript.rule = Some(rule);
    transcript.notes = round.notes;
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
        if self.notes.texts().any(|text| text.contains(char::REPLACEMENT_CHARACTER)) {
            self.caveats.push(format!("Some text is garbled{CHARSET_ADVICE}."));
        }
        let usual = usual_notation(self.start.rules());
        let notation = options.notation.or(self.notation).unwrap_or(usual);
        // A game keeps only these two. The others belong to a view.
        let kept = if notation == Notation::Gomoku { notation } else { Notation::Any };
        let control = self.time_control();
        if (game.setup().notation(), game.setup().time_control()) != (kept, control) {
            *game =
                game.reopened(game.setup().clone().with_notation(kept).with_time_control(control));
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
        let start = self.opening();
        let refused = |error| Fault::file(format!("game {number}: {error}"));
        game.follow(&Event::round_from(&start, number, false)).map_err(refused)?;
        game.conclude();
        let play = |(number, turn): (usize, &Ply)| {
            make(turn, game, notation)?;
            let mut clock = game.clock;
            clock.left[turn.mark] =
                self.notes.left.get(&number).copied().unwrap_or(clock.left[turn.mark]);
            game.keep_clock(
                game.time_control().filter(|_| !self.notes.left.is_empty()).map(|_| clock),
            );
            Ok(())
        };
        let mut stop = (1..).zip(&self.turns).try_for_each(play).err();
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
        let how_it_ends = stop.as_ref().map(|stop| self.explain(stop, game, notation));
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

    fn explain(&self, stop: &Stop, game: &Game, notation: Notation) -> String {
        let (number, rules) = (game.moves().len() + 1, game.rules());
        match *stop {
            Stop::Decided => self.plays_on(game, notation),
            Stop::Refused(ref fault) => format!("Stopped at move {number}: {fault}."),
            Stop::Foul(cell, foul) => format!(
                "Move {number}, {} at {}, is forbidden: {foul}. It loses the game.{}",
                game.board().black(),
                notation.name(cell, rules),
                if self.count > number { " The file's game goes on." } else { "" }
            ),
        }
    }

    /// Says how the file goes on after what our rules call the end.
    fn plays_on(&self, game: &Game, notation: Notation) -> String {
        let played = game.moves().len();
        let illegal = self.first_illegal().map(|(number, mark, error)| {
            let error = Style::PLAIN.with_notation(Some(notation)).names(game).move_error(error);
            format!(" It ends on an illegal move, {mark}'s move {number}: {error}.")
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
        Ok(match (claim, game.outcome()) {
            (Some((claim, by)), None) => {
                declare(game, claim, by)?;
                let claim = words(claim) + if by == Termination::Time { " on time" } else { "" };
                Some(format!("The file's result is {claim}{stated}, with no line on the board."))
            }
            (None, None) if self.is_decisive => {
                let winner = !self.forfeiter();
                declare(game, Outcome::Won(winner), Termination::File)?;
                Some(format!(
                    "The file says that someone won, and {winner} made the last legal move."
                ))
            }
            (None, None) => {
                Some(format!("The game stops with no line on the board, and no result{stated}."))
            }
            (Some((claim, _)), Some(ours)) if claim != ours => {
                let (claim, ours) = (words(claim), words(ours));
                Some(format!("The file's result is {claim}{stated}, but the board shows {ours}."))
            }
            (_, Some(_)) => None,
        })
    }
}

fn make(turn: &Ply, game: &mut Game, notation: Notation) -> Result<(), Stop> {
    let refused = |fault: &str| Err(Stop::Refused(format!("{} {fault}", turn.mark)));
    if game.outcome().is_some() {
        return Err(Stop::Decided);
    }
    match turn.action {
        PlyKind::Pass => refused("passes, which our rules do not allow"),
        PlyKind::Edit => refused("would move after set-up stones, which can only start a game"),
        PlyKind::Place(_) if turn.mark != game.board().to_move() => refused("moves twice in a row"),
        PlyKind::Place(cell) => match game.line.play(cell) {
            Ok(()) => {
                game.conclude();
                Ok(())
            }
            Err(MoveError::Forbidden { foul, .. }) => Err(Stop::Foul(cell, foul)),
            Err(error) => {
                let names = Style::PLAIN.with_notation(Some(notation)).names(game);
                refused(&format!(
                    "at {} is illegal: {}",
                    names.cells(&[cell]),
                    names.move_error(error)
                ))
            }
        },
    }
}

/// Ends the round by something other than a line.
fn declare(game: &mut Game, outcome: Outcome, by: Termination) -> Result<(), EventError> {
    game.follow(&game.result_event(outcome, by))
}

/// The outcome that an SGF result claims.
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

fn words(outcome: Outcome) -> String {
    match outcome {
        Outcome::Won(mark) => format!("a win for {mark}"),
        Outcome::Drawn => "a draw".to_owned(),
    }
}
