//! Which part of the Controller carries out a command, and who hears of a refusal.

use serde_json::{Map, Value};

use super::event_loop::EventLoop;
use super::handle::Request;
use super::host::permissions::{self, Permission};
use super::{Command, Context, Error, Source};
use crate::model::{Event, Role, Sender};

const COMMAND: &str = "tictactoe::command";

impl EventLoop {
    pub(super) fn answer(&mut self, request: Request) -> Result<(), Error> {
        match request {
            Request::Command(command) => self.obey_view(command)?,
            Request::Join(wish, name, reply) => {
                let id = self.model.origin.begin(Sender::Guest);
                let answer = match self.visited {
                    Some(_) => Err(Event::refused("this game has no seats")),
                    None => self.seats.join(&mut self.model, wish, name),
                };
                log_command(id, Sender::Guest, "join", Map::new(), answer.as_ref().err());
                self.show();
                let _ = reply.send(answer);
            }
            Request::Rename(ticket, name, reply) => {
                let id = self.model.origin.begin(Sender::Guest);
                let answer = ticket.rename(&mut self.model, name);
                log_command(id, Sender::Guest, "join", Map::new(), answer.as_ref().err());
                self.show();
                let _ = reply.send(answer);
            }
            Request::Guest(ticket, command, reply) => {
                let role = if ticket.is_held() { Role::Guest(ticket.mark) } else { Role::Watcher };
                let answer = self.obey(Sender::Guest, role, command)?;
                self.show();
                let _ = reply.send(answer);
            }
        }
        Ok(())
    }

    /// Obeys a command of this process, and publishes its answer.
    pub(super) fn obey_view(&mut self, command: Command) -> Result<(), Error> {
        self.obey_as(self.source().role(), command)
    }

    pub(super) fn obey_as(&mut self, role: Role, command: Command) -> Result<(), Error> {
        if !self.quitting {
            self.quitting = command == Command::Quit;
            if let Err(answer) = self.obey(Sender::View, role, command)? {
                self.remark(answer);
            }
            self.show();
        }
        Ok(())
    }

    /// Publishes an event that changes nothing.
    pub(super) fn remark(&mut self, event: Event) {
        if self.source().is_mirror() { self.model.aside(event) } else { self.model.announce(event) }
    }

    /// Carries out `command` for someone in `role`, or returns the answer that takes its place.
    fn obey(&mut self, sender: Sender, role: Role, command: Command) -> Result<Permission, Error> {
        let id = self.model.origin.begin(sender);
        let logged = log::log_enabled!(target: COMMAND, log::Level::Debug).then(|| command.clone());
        let context = Context { game: self.model.game(), facts: self.facts() }.seen_by(role);
        let is_ours = sender == Sender::View;
        let is_passed_on = is_ours && self.visited.as_mut().is_some_and(|s| s.forward(&command));
        let answer = if is_passed_on {
            Ok(())
        } else if let Err(refusal) = permissions::check(&context, &command) {
            Err(refusal)
        } else if command == Command::Status {
            Err(context.to_event())
        } else {
            self.carry_out(is_ours, role, command)?
        };
        if let Some(command) = logged {
            let is_report = matches!(command, Command::Reject(..) | Command::Warn(_));
            let refusal = answer.as_ref().err().filter(|_| !is_report);
            log_command(id, sender, &command.name(), command.arguments(), refusal);
        }
        Ok(answer)
    }

    fn carry_out(
        &mut self,
        is_ours: bool,
        role: Role,
        command: Command,
    ) -> Result<Permission, Error> {
        use Command::*;
        let asker =
            if let (false, Role::Guest(mark)) = (is_ours, role) { 1 + mark as usize } else { 0 };
        match command {
            Snapshot => return Ok(Err(Event::Snapshot)),
            Reject(reason, message) => return Ok(Err(Event::rejected(reason, &message))),
            Warn(message) => return Ok(Err(Event::warning(&message))),
            NewGame(options) => return Ok(self.new_game(&options)),
            Puzzle(options) => return Ok(self.start_puzzles(&options)),
            ListGames | ResumeGame(_) | ReplayGame(_) | DeleteGame(_) => {
                return Ok(self.use_archive(command).map_err(|e| Event::notice(&e.to_string())));
            }
            Invite(reach) => match self.inviter.as_mut().map(|invite| invite(reach)) {
                Some(Ok(links)) => self.model.announce(Event::Invitation { links: links.into() }),
                Some(Err(error)) => return Ok(Err(Event::notice(&error.to_string()))),
                None => {}
            },
            FreeSeat(mark) => self.seats.free(&mut self.model, mark),
            Quit => {
                if let (false, Role::Guest(mark)) = (is_ours, role) {
                    self.coaches[asker] = Default::default();
                    self.seats.free(&mut self.model, mark);
                }
            }
            Review | LiveReview | Analyze(_) | Threats | StopAnalysis => {
                let (coach, limits) = (&mut self.coaches[asker], &self.host.opponents);
                let answer = coach.obey(&mut self.model, role, command, limits, &self.handle)?;
                return Ok(answer.map_or(Ok(()), Err));
            }
            _ => self.play_command(role, command)?,
        }
        Ok(Ok(()))
    }

    /// Gives the source a command that is about the game.
    fn play_command(&mut self, role: Role, command: Command) -> Result<(), Error> {
        if let Some(source) = &mut self.visited {
            source.obey(&mut self.model, role, command.clone(), &self.handle)?;
            let is_handed_over =
                self.visited.take_if(|source| source.role() == Role::Host).is_some();
            if !(is_handed_over && matches!(command, Command::Practice(_))) {
                return Ok(());
            }
            self.show();
        }
        self.host.obey(&mut self.model, role, command, &self.handle)
    }
}

fn log_command(
    id: u64,
    sender: Sender,
    command: &str,
    fields: Map<String, Value>,
    answer: Option<&Event>,
) {
    let why = answer.and_then(Event::message);
    let result = if why.is_some() { "refused" } else { "done" };
    log::debug!(target: COMMAND, id, sender:serde, command, fields:serde, result, why; "");
}
