//! The one path of every command: it is authorized, executed, and answered to its asker.

use log::Level;

use super::activities::puzzles::{Source, launch as puzzles};
use super::event_loop::EventLoop;
use super::handle::{Access, Asker};
use super::refusal::{Refusal, require};
use super::studies::seat;
use crate::model::{Action, Event, Proposal, Reason};
use crate::options::Options;
use crate::protocol::{Actor, Answer, Command, Reply, Request, Role};
use crate::text;

const COMMAND: &str = "tictactoe::command";

impl EventLoop {
    pub(super) fn handle_request(&mut self, asker: Asker, request: &Request) {
        let Request { command, envelope } = request;
        self.check_flag();
        let context = self.context(asker);
        let (role, is_host) = (context.role(), context.state.access == Access::Host);
        let seat = seat(context.state.access, role);
        let is_for_study = context.is_studying() && command.is_step();
        let is_current = envelope.after.is_none_or(|seen| seen >= self.session.changed_at);
        let permission =
            require(is_current, "the game has moved on since then, so that did nothing")
                .map_err(|stale| stale.of_move(Reason::Stale, None))
                .and_then(|()| context.authorize(command));
        // The Model's events would otherwise copy the game that the context holds.
        drop(context);

        let actor = if is_host { Actor::View } else { Actor::Guest };
        let id = self.session.begin(actor, asker, envelope.reference.clone());
        self.session.origin.seat = seat;
        let is_forwarded =
            is_host && !is_for_study && self.activity.forward(&mut self.session, request);
        let result = if is_forwarded {
            Ok(())
        } else if is_for_study {
            permission.and_then(|()| self.step_in_study(command))
        } else {
            permission.and_then(|()| self.execute(asker, role, request))
        };
        self.refresh_studies();

        // The log is shown the refusals of this process's views, but not those of the host's page.
        let is_unseen = result.is_err() && is_host && asker != Asker::Local;
        let level = if is_unseen { Level::Info } else { Level::Debug };
        log_command(level, id, actor, command, result.as_ref().err());
        match result {
            Ok(()) if envelope.ack && !is_forwarded => self.session.reply(Reply::Done),
            Ok(()) => {}
            Err(refusal) => {
                let (event, answer) = refusal.to_answer(command);
                self.session.answer(event, answer);
            }
        }
        self.publish();
    }

    /// Does what someone in `role` is allowed to do.
    fn execute(&mut self, asker: Asker, role: Role, request: &Request) -> Result<(), Refusal> {
        use Command::*;
        let (session, is_live) = (&mut self.session, request.envelope.live);
        if matches!(request.command, Join { .. } | Resign | NewRound | Propose(_)) {
            self.clients.check_allowance(asker)?;
        }
        match &request.command {
            Propose(what) => self.propose(role, *what)?,
            Accept => self.accept()?,
            // Practice can follow a match's last round, and after that comes the rematch.
            NewRound if session.game().is_played_out() => self.new_game(&Options::default())?,
            Place(_)
            | Choose(_)
            | Declare(_)
            | Decline
            | NewRound
            | Resign
            | Undo
            | Redo
            | Difficulty(_)
            | Answer(..)
            | Seek(_)
            | Step { .. }
            | Autoplay
            | NextRound
            | PreviousRound => self.activity.execute(session, role, &request.command)?,
            Practice(moves) => self.practice(&self.session.game().line().at(*moves)),
            Hint => self.coach.hint(session)?,
            Threats => self.coach.threats(session),
            Analyze(query) => self.coach.analyze(session, query, is_live)?,
            Review => self.coach.review(session, is_live)?,
            StopAnalysis => {
                self.coach.stop(asker);
                session.reply(Reply::AnalysisStopped);
            }
            NewGame(options) => self.new_game(options)?,
            PlayFrom { moves, opponent } => self.play_from(moves, opponent.as_ref())?,
            Puzzle(options) => self.switch(puzzles(&options.for_puzzles(), Source::SelfPlay)?),
            Mistakes => self.switch(puzzles(&Options::default(), Source::Mistakes)?),
            Problems(path) => {
                let mut faults = Vec::new();
                let problems =
                    session.library()?.problems(&text::expand_home(path), &mut faults)?;
                self.switch(puzzles(&Options::default(), Source::Problems(problems))?);
                self.session.warn_of(&faults);
            }
            Progress => self.tracker.report(session)?,
            NewStudy(options) => self.new_study(options)?,
            Study(action) => self.act_in_study(action)?,
            Comment(text) => self.comment(text)?,
            OpenFile(file) => self.open_file(file)?,
            ListGames => self.list_games(None)?,
            DeleteGame(id) => self.list_games(Some(id))?,
            ResumeGame(id) => self.resume_game(id.as_deref())?,
            ReplayGame(id) => self.replay_game(id)?,
            Invite { network } => {
                if let Some(invite) = &mut self.inviter {
                    session.reply(Reply::Invitation(invite(*network)?));
                }
            }
            Join { mark, name, pass } => self.clients.join(session, *mark, name, pass)?,
            FreeSeat { mark } => {
                session.studies.remove(Some(*mark));
                self.clients.free_seat(session, *mark);
            }
            Snapshot => session.answer(Event::Snapshot, self::Answer::default()),
            Status => {
                let report = self.context(asker).report();
                self.clients.follow_status(asker, &report);
                self.session.reply(Reply::Status(report));
            }
            Reject(reason, message) => {
                let (reason, message) = (*reason, text::message(message));
                let event = Event::MoveRejected { reason, message, cell: None, foul: None };
                session.answer(event, self::Answer::default());
            }
            Warn(message) if asker == Asker::Local && request.envelope.reference.is_none() => {
                session.tell_hosts(Event::warning(message));
            }
            Warn(message) => session.answer(Event::warning(message), self::Answer::default()),
            Quit => self.quit(asker),
        }
        Ok(())
    }

    /// A program has to think only about a draw.
    fn propose(&mut self, role: Role, what: Proposal) -> Result<(), Refusal> {
        let mark = role.proposer(self.session.game(), what);
        self.session.model.propose(mark, what)?;
        let is_program = !self.session.game().setup().player(!mark).is_person();
        if is_program && what != Proposal::Draw { self.accept() } else { Ok(()) }
    }

    fn accept(&mut self) -> Result<(), Refusal> {
        let game = self.session.game();
        if game.outcome().is_some() && game.is_played_out() {
            return self.new_game(&Options::default());
        }
        Ok(self.session.model.act(Action::Accept)?)
    }
}

fn log_command(level: Level, id: u64, sender: Actor, command: &Command, refusal: Option<&Refusal>) {
    if log::log_enabled!(target: COMMAND, level) {
        let (command, mut fields) = command.to_fields();
        fields.retain(|name, _| name != "pass");
        let why = refusal.map(|refusal| &*refusal.message);
        let result = if why.is_some() { "refused" } else { "done" };
        log::log!(target: COMMAND, level, id, sender:serde, command, fields:serde, result, why; "");
    }
}
