//! From options to the game that they ask for.

use std::fmt::Display;
use std::num::NonZeroU64;

use super::{Difficulty, Options, Preset, require_open};
use crate::engine::Puzzle;
use crate::label;
use crate::model::{
    Board, ByMark, Game, Line, Mark, NextRound, Notation, Opening, Player, Question, Rule, Rules,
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

impl From<RulesError> for OptionError {
    fn from(error: RulesError) -> OptionError {
        let field = match error {
            RulesError::Size(_) => "size",
            RulesError::Win(..) => "win",
            RulesError::Renju(_) => "rule",
        };
        OptionError::new(field, error)
    }
}

impl Options {
    /// `setup` with these options in it, and with the questions that they leave open.
    ///
    /// # Errors
    ///
    /// If an option is out of its range, or does not fit the others.
    pub fn apply(&self, mut setup: Setup) -> Result<Setup, OptionError> {
        if self.fresh {
            setup = Setup::default();
        } else if self.preset.is_some() {
            let Setup { players, name, names, rounds, best_of, .. } = setup;
            setup = Setup { players, name, names, rounds, best_of, ..Setup::default() };
        }
        let (options, was_attended) = (self.with_preset(), setup.has_person());
        options.lay_board(&mut setup)?;
        setup.opening = options.opening.unwrap_or(setup.opening);
        if let Some(need) = setup.opening.lacks(setup.rules) {
            let fault = format!("{} needs {need}, and this game is {}", setup.opening, setup.rules);
            return Err(OptionError::new("opening", fault));
        }
        setup = options.name_players(setup)?;
        setup.time_control = options.clock.unwrap_or(setup.time_control);
        setup.first = options.first.unwrap_or(setup.first);
        setup.next_round = options.next_round.unwrap_or(setup.next_round);
        setup.notation = options.notation.unwrap_or(setup.notation).kept();
        (setup.rounds, setup.best_of) = match (options.rounds, options.best_of) {
            (None, None) if !setup.has_person() && setup.rounds.is_none() => {
                (Some(NonZeroU64::MIN), None)
            }
            (None, None) if setup.has_person() && !was_attended => (None, None),
            (None, None) => (setup.rounds, setup.best_of),
            (rounds, best_of) => (rounds.or(best_of), best_of),
        };
        Ok(Setup { questions: options.questions(&setup), ..setup })
    }

    /// The game that these options make of `setup`, before it has begun. `at_hand` is the round
    /// that [`Options::from_round`] means.
    pub(crate) fn start(&self, setup: Setup, at_hand: &Line) -> Result<Game, OptionError> {
        let setup = self.apply(setup)?;
        let empty = || Board::opened_by(setup.rules, setup.first);
        let start = if self.from_round { at_hand.start() } else { empty() };
        let game = Game::starting_at(setup.clone(), Line::new(start.clone()));
        let Some(moves) = &self.moves else { return Ok(game) };
        let names = Style::PLAIN.with_notation(self.with_preset().notation).names(&game);
        let line =
            moves.line(start, names).and_then(|line| require_open(&line, names).and(Ok(line)));
        Ok(Game::starting_at(setup, line.map_err(|fault| OptionError::new("moves", fault))?))
    }

    pub(crate) fn player(&self, mark: Mark) -> Option<&Player> {
        if mark == Mark::O { self.o.as_ref() } else { self.x.as_ref() }
    }

    fn lay_board(&self, setup: &mut Setup) -> Result<(), OptionError> {
        if (self.size, self.win, self.rule) == (None, None, None) {
            return Ok(());
        }
        let mut size = self.size.unwrap_or(setup.rules.board_size());
        if let Some(Win::Marks(marks)) = self.win.filter(|_| Rules::SIZES.contains(&size)) {
            // Where the size is still to be chosen, a long line is meant for that later board.
            match (self.preset, self.size) {
                (Some(Preset::Parametric), None) => size = size.max(marks),
                (Some(Preset::Levels), None) if marks <= Difficulty::Hard.board_size() => {}
                _ => _ = Rules::new(size, marks)?,
            }
        }
        setup.win = self.win.unwrap_or(setup.win);
        let rule = self.rule.unwrap_or(setup.rules.rule());
        setup.rules = setup.win.on(size)?.with_rule(rule)?;
        Ok(())
    }

    fn name_players(&self, mut setup: Setup) -> Result<Setup, OptionError> {
        let check = |field, name| label::name(name).map_err(|error| OptionError::new(field, error));
        setup.players =
            ByMark::from_fn(|mark| self.player(mark).unwrap_or(setup.player(mark)).clone());
        if let Some((o, x)) = &self.tokens {
            setup = setup.with_tokens(o, x).map_err(|error| OptionError::new("tokens", error))?;
        }
        if let Some(name) = &self.name {
            setup.name = Some(check("name", name)?);
        }
        if let Some((o, x)) = &self.names {
            setup.names = ByMark { o: Some(check("names", o)?), x: Some(check("names", x)?) };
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
            Preset::Gomoku => {}
            Preset::Renju => _ = all.rule.get_or_insert(Rule::Renju),
            Preset::TournamentGomoku => {
                all.rule.get_or_insert(Rule::Standard);
                all.opening.get_or_insert(Opening::Swap2);
            }
            Preset::TournamentRenju => {
                all.rule.get_or_insert(Rule::Renju);
                all.opening.get_or_insert(Opening::Taraguchi10);
            }
        }
        let is_timed = matches!(preset, Preset::TournamentGomoku | Preset::TournamentRenju);
        if is_timed || matches!(preset, Preset::Gomoku | Preset::Renju) {
            all.size.get_or_insert(15);
            all.win.get_or_insert(Win::Marks(5));
            all.notation.get_or_insert(Notation::Gomoku);
            all.clock = all.clock.or(TimeControl::from_seconds(600.0, 5.0).filter(|_| is_timed));
        }
        all
    }
}
