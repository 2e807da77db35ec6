//! What each command does in a study.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::event_loop::EventLoop;
use super::refusal::{Refusal, require};
use crate::model::{Help, Mark};
use crate::protocol::{Command, Reply, Role};
use crate::study::{Study, StudyAction};
use crate::text;
use crate::words::Style;

/// A guest's study takes the host's memory, so it holds only this many nodes, and as many
/// bytes of notes on each.
const GUEST_NODES: usize = 5_000;

impl EventLoop {
    /// Does a command that [is a step](Command::is_step).
    pub(super) fn step_in_study(&mut self, command: &Command) -> Result<(), Refusal> {
        match *command {
            Command::Place(cell) if self.study().child(Some(cell)).is_none() => {
                return self.edit(|study| study.play(Some(cell)));
            }
            Command::Place(cell) => self.study().play(Some(cell))?,
            Command::Seek(moves) => self.study().seek(moves),
            Command::Step { by } => self.study().step(by),
            _ => {
                let (was_at, is_back) = (self.study().node(), *command == Command::Undo);
                self.study().step(if is_back { -1 } else { 1 });
                let why = if is_back { "this is the start" } else { "this is the end of the line" };
                require(self.study().node() != was_at, why)?;
            }
        }
        Ok(())
    }

    pub(super) fn comment(&mut self, text: &str) -> Result<(), Refusal> {
        let is_guest = self.session.origin.seat.is_some();
        require(!is_guest || text.len() <= GUEST_NODES, "that is too long for a guest's comment")?;
        self.change(|study| study.comment(text))
    }

    pub(super) fn act_in_study(&mut self, action: &StudyAction) -> Result<(), Refusal> {
        use StudyAction::*;
        if let Label { cell, .. } | Mark { cell } = action {
            require(self.session.game().rules().index(*cell).is_some(), "that is off the board")?;
        }
        match action {
            Open => _ = self.study(),
            Close => self.session.studies.close(self.session.origin.seat),
            Go { node } => self.study().go(*node)?,
            Branch { by } => self.study().branch(*by)?,
            Better => self.study().explain(true)?,
            Refutation => self.study().explain(false)?,
            Pass => {
                require(self.study().position().outcome().is_none(), "this line is over")?;
                self.edit(|study| study.play(None))?;
            }
            Promote => self.change(Study::promote)?,
            Delete => self.edit(Study::delete)?,
            Restore => self.edit(Study::restore)?,
            Label { cell, text } => {
                require(text.chars().count() <= 16, "a label is at most 16 letters long")?;
                self.change(|study| study.label(*cell, text))?;
            }
            Mark { cell } => self.change(|study| study.mark(*cell))?,
            AddLine { rank } => self.edit(|study| study.add_line(*rank))?,
            TryAgain => self.try_again(),
            Paste { text } => self.paste(text)?,
            Export { path: Some(path) } => self.export(&text::expand_home(path))?,
            Export { path: None } => {
                let text = self.study().tree.to_sgf();
                self.session.reply(Reply::Sgf { text });
            }
            Explore { paths } => {
                self.study();
                self.explorer.load(&self.session, paths)?;
            }
            StopLoading => self.explorer.stop(&mut self.session),
        }
        Ok(())
    }

    /// The asker's study, which is opened if it is not open.
    fn study(&mut self) -> &mut Study {
        let session = &mut self.session;
        session.count_help(Help::Analysis);
        &mut session.studies.desk(session.origin.seat, session.model.game(), session.role).study
    }

    /// Changes the asker's study, and has the host's saved.
    fn edit(&mut self, edit: impl FnOnce(&mut Study) -> Result<(), String>) -> Result<(), Refusal> {
        let seat = self.session.origin.seat;
        require(
            seat.is_none() || self.study().tree.size() < GUEST_NODES,
            "a guest's study is full",
        )?;
        edit(self.study())?;
        let (is_saving, session) = (self.session.is_saving(), &mut self.session);
        let desk = session.studies.desk(seat, session.model.game(), session.role);
        if let Some(archive) =
            self.archive.as_mut().filter(|_| seat.is_none() && (is_saving || desk.has_file))
        {
            archive.save_study(&desk.study.to_save(), !std::mem::replace(&mut desk.has_file, true));
        }
        Ok(())
    }

    /// An [edit](EventLoop::edit) that cannot fail.
    fn change(&mut self, change: impl FnOnce(&mut Study)) -> Result<(), Refusal> {
        self.edit(|study| {
            change(study);
            Ok(())
        })
    }

    fn try_again(&mut self) {
        let (game, is_ours) = (self.session.game().clone(), self.activity.has_our_players());
        let is_theirs = |mark: Mark| {
            !is_ours || Role::Host.plays(&game, mark) || !Role::Host.plays(&game, !mark)
        };
        let line = self.study().retry(is_theirs);
        self.practice(&line);
    }

    fn paste(&mut self, text: &str) -> Result<(), Refusal> {
        // No list of moves has a letter before a square bracket.
        let is_property = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1] == b'[';
        if text.as_bytes().windows(2).any(is_property) {
            let asker = self.session.origin.asker;
            self.context(asker).authorize(&Command::NewStudy(Box::default()))?;
            self.switch(self.session.library()?.paste(text)?);
            return self.change(|_| ());
        }
        let game = self.session.game().clone();
        self.edit(|study| study.play_list(text, Style::PLAIN.names(&game)))
    }

    fn export(&mut self, path: &Path) -> Result<(), Refusal> {
        require(path.extension().is_some_and(|end| end == "sgf"), "give a name that ends in .sgf")?;
        let (sgf, name) = (self.study().tree.to_sgf(), text::path(path));
        let written = File::create_new(path).and_then(|mut file| file.write_all(sgf.as_bytes()));
        written.map_err(|error| format!("{name}: {error}"))?;
        self.session.notice(&format!("the study is written to {name}"));
        Ok(())
    }
}
