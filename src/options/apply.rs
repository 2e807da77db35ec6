//! From options to the game that they ask for.

use std::fmt::Display;
use std::num::NonZeroU64;

use super::{Difficulty, Options, Preset, require_open};
use crate::engine::Puzzle;
use crate::model::{
    Board, Game, Line, Mark, NextRound, Notation, Opening, Player, Question, Rule, Rules,
    RulesError, Setup, TimeControl, Win,
};
use crate::words::Style;

/// An option that will not do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {fault}")]
pub struct OptionError {
    field: &'static str,
    fault: String,
}

impl OptionError {
    pub(crate) fn new(field: &'static str, fault: impl Display) -> OptionError {
        OptionError { field, fault: fault.to_string() }
    }

    /// The name of the field of [`Options`].
    pub fn field(&self) -> &'static str {
        self.field
    }

    /// What is wrong with it.
    pub fn fault(&self) -> &str {
        &self.fault
    }
}

impl Options {
    /// `setup` with these options in it, and with the questions that they leave open.
    ///
    /// # Errors
    ///
    /// If an option is out of its range, or does not fit the others.
    pub fn apply(&self, setup: Setup) -> Result<Setup, OptionError> {
        let base = match (self.fresh, self.preset) {
            (true, _) => Setup::default(),
            (false, Some(_)) => setup.with_default_game(),
            (false, None) => setup,
        };
        let (options, was_attended) = (self.with_preset(), base.has_person());
        let setup =
            options.name_players(options.set_opening_and_clock(options.lay_board(base)?)?)?;
        let first = options.first.unwrap_or(setup.first());
        let next_round = options.next_round.unwrap_or(setup.next_round());
        // The other notations belong to the plain view, and are not saved with a game.
        let notation = options.notation.unwrap_or(setup.notation());
        let notation = if notation == Notation::Gomoku { notation } else { Notation::Any };
        let (rounds, best_of) = match (options.rounds, options.best_of) {
            (None, None) if !setup.has_person() && setup.rounds().is_none() => {
                (Some(NonZeroU64::MIN), None)
            }
            (None, None) if setup.has_person() && !was_attended => (None, None),
            (None, None) => (setup.rounds(), setup.best_of()),
            (rounds, best_of) => (rounds.or(best_of), best_of),
        };
        let questions = options.questions(&setup);
        let setup = setup.with_first(first).with_next_round(next_round).with_notation(notation);
        Ok(setup.with_rounds(rounds).with_best_of(best_of).with_questions(&questions))
    }

    /// The game that these options make of `setup`, before it has begun. `at_hand` is the round
    /// that [`Options::from_round`] means.
    ///
    /// # Errors
    ///
    /// As [`Options::apply`], or if one of the moves is illegal or ends the round.
    pub fn start(&self, setup: Setup, at_hand: &Line) -> Result<Game, OptionError> {
        let setup = self.apply(setup)?;
        let empty = || Board::opened_by(setup.rules(), setup.first());
        let start = if self.from_round { at_hand.start() } else { empty() };
        let game = Game::starting_at(setup.clone(), Line::new(start.clone()));
        let Some(moves) = &self.moves else { return Ok(game) };
        let names = Style::PLAIN.with_notation(self.with_preset().notation).names(&game);
        let line =
            moves.line(start, names).and_then(|line| require_open(&line, names).and(Ok(line)));
        Ok(Game::starting_at(setup, line.map_err(|fault| OptionError::new("moves", fault))?))
    }

    /// The player that is given for `mark`.
    pub fn player(&self, mark: Mark) -> Option<&Player> {
        if mark == Mark::O { self.o.as_ref() } else { self.x.as_ref() }
    }

    fn lay_board(&self, setup: Setup) -> Result<Setup, OptionError> {
        if (self.size, self.win, self.rule) == (None, None, None) {
            return Ok(setup);
        }
        let (win, mut size) = (self.win.unwrap_or(setup.win()), setup.rules().board_size());
        size = self.size.unwrap_or(size);
        if let Some(Win::Marks(marks)) = self.win.filter(|_| Rules::SIZES.contains(&size)) {
            // Where the size is still to be chosen, a long line is meant for that later board.
            match (self.preset, self.size) {
                (Some(Preset::Parametric), None) => size = size.max(marks),
                (Some(Preset::Levels), None) if marks <= Difficulty::Hard.board_size() => {}
                _ => _ = Rules::new(size, marks).map_err(|error| OptionError::new("win", error))?,
            }
        }
        let rule = self.rule.unwrap_or(setup.rules().rule());
        let setup = setup.with_rule(Rule::Freestyle).and_then(|setup| setup.with_board(size, win));
        setup.and_then(|setup| setup.with_rule(rule)).map_err(|error| match error {
            RulesError::Size { .. } => OptionError::new("size", error),
            RulesError::Win { .. } => OptionError::new("win", error),
            RulesError::Renju { .. } => OptionError::new("rule", error),
        })
    }

    fn set_opening_and_clock(&self, setup: Setup) -> Result<Setup, OptionError> {
        let opening = self.opening.unwrap_or(setup.opening());
        if let Some(need) = opening.lacks(setup.rules()) {
            let fault = format!("{opening} needs {need}, and this game is {}", setup.rules());
            return Err(OptionError::new("opening", fault));
        }
        let clock = self.clock.or(setup.time_control());
        Ok(setup.with_opening(opening).with_time_control(clock))
    }

    fn name_players(&self, mut setup: Setup) -> Result<Setup, OptionError> {
        for (mark, player) in Mark::ALL.into_iter().filter_map(|m| Some((m, self.player(m)?))) {
            setup = setup.with_player(mark, player.clone());
        }
        if let Some((o, x)) = &self.tokens {
            setup = setup.with_tokens(o, x).map_err(|error| OptionError::new("tokens", error))?;
        }
        if let Some(name) = &self.name {
            setup = setup.with_name(name).map_err(|error| OptionError::new("name", error))?;
        }
        if let Some((o, x)) = &self.names {
            setup = setup.with_names(o, x).map_err(|error| OptionError::new("names", error))?;
        }
        Ok(setup)
    }

    fn questions(&self, setup: &Setup) -> Vec<Question> {
        let is_nameless = setup.name().is_none() && self.names.is_none();
        let open = [
            (Question::Name, self.preset == Some(Preset::Levels) && is_nameless),
            (Question::Size, self.preset == Some(Preset::Parametric) && self.size.is_none()),
            (Question::Token, self.choose_token),
        ];
        open.into_iter().filter_map(|(question, is_open)| is_open.then_some(question)).collect()
    }

    /// These options, for gomoku unless they give a size or a preset.
    pub(crate) fn or_gomoku(&self) -> Options {
        let preset = self.preset.or(self.size.is_none().then_some(Preset::Gomoku));
        Options { preset, ..self.clone() }
    }

    /// These options, with a length of puzzle if they have a seed, which sets the same for everyone.
    pub(crate) fn for_puzzles(&self) -> Options {
        let moves_to_win = self.moves_to_win.or(self.seed.map(|_| Puzzle::USUAL_MOVES));
        Options { moves_to_win, ..self.clone() }
    }

    /// These options, and those of their preset that they leave out.
    #[must_use]
    pub fn with_preset(&self) -> Options {
        let mut all = self.clone();
        let Some(preset) = self.preset else { return all };
        if matches!(preset, Preset::Classic | Preset::RumVodka | Preset::Levels) {
            all.next_round.get_or_insert(NextRound::Same);
        }
        match preset {
            Preset::Classic => _ = all.win.get_or_insert(Win::Marks(3)),
            Preset::RumVodka => {
                all.notation.get_or_insert(Notation::Number);
                all.tokens.get_or_insert(("rum".into(), "vodka".into()));
                all.choose_token = true;
            }
            Preset::Rounds => {
                all.notation.get_or_insert(Notation::RowColumn);
                all.first.get_or_insert(Mark::X);
            }
            Preset::Parametric => _ = all.win.get_or_insert(Win::Line),
            Preset::Levels => {
                let is_easy = all.size.is_none_or(|size| size == Difficulty::Easy.board_size());
                let difficulty = if is_easy { Difficulty::Easy } else { Difficulty::Hard };
                all.x.get_or_insert(Player::Computer(difficulty.level()));
                all.win.get_or_insert(Win::Marks(3));
            }
            Preset::Gomoku | Preset::Renju => {
                all.size.get_or_insert(15);
                all.win.get_or_insert(Win::Marks(5));
                all.notation.get_or_insert(Notation::Gomoku);
                all.rule = all.rule.or((preset == Preset::Renju).then_some(Rule::Renju));
            }
            Preset::TournamentGomoku | Preset::TournamentRenju => {
                let is_renju = preset == Preset::TournamentRenju;
                all.rule.get_or_insert(if is_renju { Rule::Renju } else { Rule::Standard });
                all.opening.get_or_insert(if is_renju {
                    Opening::Taraguchi10
                } else {
                    Opening::Swap2
                });
                all.clock = all.clock.or(TimeControl::from_seconds(600.0, 5.0));
                all = Options { preset: Some(Preset::Gomoku), ..all }.with_preset();
                all.preset = Some(preset);
            }
        }
        all
    }
}
