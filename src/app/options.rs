//! From options and presets to a [`Setup`].

use std::num::NonZeroU64;

use anyhow::Result;

use super::args::{BoardArgs, GameArgs, Preset, ViewArgs, ViewKind};
use super::usage;
use crate::controller::Difficulty;
use crate::model::{Level, Mark, NextRound, Notation, Player, Rules, Setup, Win};
use crate::view::Question;

/// Fills in the options that the preset sets and the command line does not.
pub fn apply_preset(game: &mut GameArgs, view: &mut ViewArgs) {
    let Some(preset) = game.preset else { return };
    if matches!(preset, Preset::Classic | Preset::RumVodka | Preset::Levels) {
        game.next_round.get_or_insert(NextRound::Same);
    }
    if matches!(preset, Preset::RumVodka | Preset::Rounds) {
        view.view.get_or_insert(ViewKind::Plain);
    }
    match preset {
        Preset::Classic => _ = game.board.win.get_or_insert(Win::Marks(3)),
        Preset::RumVodka => {
            view.notation.get_or_insert(Notation::Number);
            game.tokens.get_or_insert(("rum".into(), "vodka".into()));
            game.choose_token = true;
        }
        Preset::Rounds => {
            view.notation.get_or_insert(Notation::RowColumn);
            game.first.get_or_insert(Mark::X);
        }
        Preset::Parametric => _ = game.board.win.get_or_insert(Win::Line),
        Preset::Levels => {
            let is_easy = game.board.size.is_none_or(|size| size == Difficulty::Easy.board_size());
            game.x.get_or_insert(Player::Computer(if is_easy {
                Level::Casual
            } else {
                Level::Best
            }));
            game.board.win.get_or_insert(Win::Marks(3));
        }
    }
}

impl BoardArgs {
    pub fn rules(self) -> Result<Rules> {
        let (size, win) = (self.size.unwrap_or(3), self.win.unwrap_or_default());
        match win {
            Win::Marks(marks) if marks > size => Err(usage(format!(
                "--win {marks} does not fit on a {size}x{size} board; lower it, or raise --size"
            ))),
            _ => Ok(win.on(size)?),
        }
    }
}

impl GameArgs {
    /// The setup of a new game.
    pub fn new_setup(&self) -> Result<Setup> {
        let win = self.board.win.unwrap_or_default();
        // Where the size is still to be chosen, a long line is meant for that later board.
        let size = match (self.preset, self.board.size, win) {
            (Some(Preset::Parametric), None, Win::Marks(marks)) => marks.max(3),
            (Some(Preset::Levels), None, Win::Marks(marks))
                if marks <= Difficulty::Hard.board_size() =>
            {
                Difficulty::Easy.board_size()
            }
            _ => self.board.rules()?.board_size(),
        };
        self.adjust(
            Setup::default().with_board(size, win)?.with_first(self.first.unwrap_or(Mark::O)),
        )
    }

    /// `setup` with the options that can also be given to a resumed game.
    pub fn adjust(&self, mut setup: Setup) -> Result<Setup> {
        for mark in Mark::ALL {
            if let Some(player) = self.player(mark) {
                setup = setup.with_player(mark, player.clone());
            }
        }
        if let Some((o, x)) = &self.tokens {
            setup = setup.with_tokens(o, x).map_err(|error| usage(format!("--tokens: {error}")))?;
        }
        if let Some(name) = &self.name {
            setup = setup.with_name(name).map_err(|error| usage(format!("--name: {error}")))?;
        }
        let next_round = self.next_round.unwrap_or(setup.next_round());
        let unattended = (!setup.has_person()).then_some(NonZeroU64::MIN);
        let rounds = self.rounds.or(setup.rounds()).or(unattended);
        Ok(setup.with_next_round(next_round).with_rounds(rounds))
    }

    pub fn player(&self, mark: Mark) -> Option<&Player> {
        match mark {
            Mark::O => self.o.as_ref(),
            Mark::X => self.x.as_ref(),
        }
    }

    /// What is left to ask the person.
    pub fn questions(&self) -> Vec<Question> {
        let open = [
            (Question::Name, self.preset == Some(Preset::Levels) && self.name.is_none()),
            (Question::Size, self.preset == Some(Preset::Parametric) && self.board.size.is_none()),
            (Question::Token, self.choose_token),
        ];
        open.into_iter().filter_map(|(question, is_open)| is_open.then_some(question)).collect()
    }
}
