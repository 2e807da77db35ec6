//! What every activity works with: the Model, and the way to answer whoever asked.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use super::archive::Library;
use super::handle::{Asker, Handle};
use super::opponents::Opponents;
use super::studies::Studies;
use crate::model::{Event, Game, Help, Mark, Model};
use crate::protocol::{
    Actor, Answer, Cause, PuzzleState, Reference, Reply, Role, Subscription, Update,
};

pub(crate) struct Session {
    pub(crate) model: Model,
    pub(crate) handle: Handle,
    pub(super) opponents: Opponents,
    /// What this process is to the game.
    pub(crate) role: Role,
    pub(crate) puzzle: Option<Arc<PuzzleState>>,
    pub(crate) studies: Studies,
    pub(super) library: Option<Arc<dyn Library>>,
    /// Who is behind what happens now.
    pub(crate) origin: Origin,
    /// How often the round has changed, and the `seq` of the last time.
    pub(super) revision: u64,
    pub(super) changed_at: u64,
    facts: Subscription,
    /// The answers that are due, each behind the facts that came before it.
    outgoing: VecDeque<(Update, Audience)>,
    last_id: u64,
}

/// A command or a decision, as far as its effects and answers need to know it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    pub(super) asker: Asker,
    pub(super) cause: Cause,
    pub(super) reference: Option<Reference>,
    /// The seat of a client that is a guest, which has a study of its own.
    pub(super) seat: Option<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Audience {
    Everyone,
    /// The views of this process, and the host's own pages.
    Hosts,
    Only(Asker),
}

impl Session {
    pub(super) fn new(model: Model, role: Role, handle: Handle) -> Session {
        Session {
            facts: model.on(),
            model,
            handle,
            opponents: Opponents::default(),
            role,
            puzzle: None,
            studies: Studies::default(),
            library: None,
            origin: Origin::default(),
            revision: 0,
            changed_at: 0,
            outgoing: VecDeque::new(),
            last_id: 0,
        }
    }

    pub(crate) fn game(&self) -> &Game {
        self.model.game()
    }

    /// Makes a new command or decision the cause of what follows, and returns its id in the log.
    pub(super) fn begin(
        &mut self,
        actor: Actor,
        asker: Asker,
        reference: Option<Reference>,
    ) -> u64 {
        self.last_id += 1;
        let cause = Cause { actor: Some(actor), id: Some(self.last_id) };
        self.origin = Origin { asker, cause, reference, seat: None };
        self.last_id
    }

    /// Makes a file, or another process, the cause of what follows.
    pub(crate) fn follow(&mut self, actor: Option<Actor>) {
        self.origin = Origin { cause: Cause { actor, id: None }, ..Origin::default() };
    }

    pub(crate) fn answer(&mut self, event: Event, answer: Answer) {
        let answer = Answer { reference: self.origin.reference.clone(), ..answer };
        self.queue(event, answer, Audience::Only(self.origin.asker));
    }

    pub(crate) fn reply(&mut self, reply: Reply) {
        self.answer(Event::Reply, reply.into());
    }

    pub(crate) fn notice(&mut self, message: &str) {
        self.answer(Event::notice(message), Answer::default());
    }

    /// Makes a remark that nobody asked for. It may name a file, so no guest gets it.
    pub(crate) fn tell_hosts(&mut self, remark: Event) {
        self.queue(remark, Answer::default(), Audience::Hosts);
    }

    /// Warns the hosts of each of `faults`, or of the first few.
    pub(super) fn warn_of(&mut self, faults: &[String]) {
        const MOST_NAMED: usize = 5;
        let mut named: Vec<String> = faults.iter().take(MOST_NAMED).cloned().collect();
        faults.iter().skip(MOST_NAMED).for_each(|fault| log::warn!("{fault}"));
        if faults.len() > MOST_NAMED {
            named.push(format!("{} more", faults.len() - MOST_NAMED));
        }
        if !named.is_empty() {
            self.tell_hosts(Event::warning(&format!("passed over {}", named.join("; "))));
        }
    }

    pub(super) fn library(&self) -> io::Result<Arc<dyn Library>> {
        self.library.clone().ok_or_else(|| io::Error::other("no file can be opened here"))
    }

    /// True if new games, studies and attempts are written.
    pub(super) fn is_saving(&self) -> bool {
        self.library.as_ref().is_some_and(|library| library.is_saving())
    }

    /// Notes that a round which is being played here has had `help`.
    pub(super) fn count_help(&mut self, help: Help) {
        let game = self.game();
        let is_open =
            matches!(self.role, Role::Host | Role::Puzzle) && game.waiting_for().is_some();
        if is_open && !game.help().contains(&help) {
            self.model.trigger_or_log(Event::HelpUsed { help });
        }
    }

    pub(super) fn next_update(&mut self) -> Option<(Update, Audience)> {
        self.outgoing.pop_front().or_else(|| Some((self.next_fact()?, Audience::Everyone)))
    }

    /// A snapshot of the game after the last fact that was taken.
    pub(super) fn latest(&self) -> Update {
        self.stamp(self.facts.latest())
    }

    /// Does `work`, whose events leave the position as it is, and so make no command stale.
    pub(super) fn restate(&mut self, work: impl FnOnce(&mut Model)) {
        self.queue_facts();
        let changed_at = self.changed_at;
        work(&mut self.model);
        self.queue_facts();
        self.changed_at = changed_at;
    }

    fn queue(&mut self, event: Event, answer: Answer, audience: Audience) {
        self.queue_facts();
        self.outgoing.push_back((self.latest().answered(event, answer), audience));
    }

    fn queue_facts(&mut self) {
        while let Some(fact) = self.next_fact() {
            self.outgoing.push_back((fact, Audience::Everyone));
        }
    }

    fn next_fact(&mut self) -> Option<Update> {
        let fact = self.facts.try_recv().ok()?;
        if fact.event().changes_round() {
            self.revision += 1;
            self.changed_at = fact.seq();
        }
        Some(self.stamp(fact))
    }

    fn stamp(&self, update: Update) -> Update {
        let (role, cause, puzzle) = (Some(self.role), self.origin.cause, self.puzzle.clone());
        Update { role, cause, puzzle, ..update }
    }
}
