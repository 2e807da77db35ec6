//! A stand-in for the Controller, for testing a view.

use std::io;

use super::activities::play::Play;
use super::event_loop::EventLoop;
use super::handle::Asker;
use super::queue::{Outbox, Updates, queue};
use super::view::View;
use crate::model::{Event, Game, Model};
use crate::protocol::{Answer, Command, Role, Update};

/// Drives a view through a scripted game, with no thread, clock or terminal.
///
/// The view is called as the [`View`] contract says, under the real permissions. No program
/// moves and nothing is searched: play the other side with [`Kit::step`].
///
/// ```
/// use tictactoe::view::Kit;
/// use tictactoe::{Command, Context, Model, Update, View};
///
/// struct FirstFree;
///
/// impl View for FirstFree {
///     fn show(&mut self, _: &Update) -> std::io::Result<()> {
///         Ok(())
///     }
///
///     fn poll(&mut self, context: &Context<'_>) -> std::io::Result<Option<Command>> {
///         Ok(context.game().board().legal_moves().next().map(Command::Place))
///     }
/// }
///
/// let mut kit = Kit::new(FirstFree, Model::default())?;
/// assert_eq!(kit.run()?.len(), 7);
/// assert_eq!(kit.game().score().rounds(), 1);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Kit<V> {
    view: V,
    game: EventLoop,
    updates: Updates,
}

/// It stands in for the view at the Controller's end, since the Kit keeps the view itself.
impl View for Outbox {
    fn show(&mut self, update: &Update) -> io::Result<()> {
        self.send(update.clone());
        Ok(())
    }
}

impl<V: View> Kit<V> {
    /// Opens `view` as the host's, and shows it the start of the game of `model`.
    ///
    /// # Errors
    ///
    /// Here and in every other method, if the view fails.
    pub fn new(mut view: V, model: Model) -> io::Result<Kit<V>> {
        let (outbox, updates) = queue();
        let mut game = EventLoop::new(model, Role::Host, Box::new(Play::default()));
        game.views.push(outbox.into());
        view.open(game.session.handle.clone())?;
        game.open();
        let mut kit = Kit { view, game, updates };
        kit.step(|_| ()).map(|()| kit)
    }

    /// Polls the view in another role from now on.
    #[must_use]
    pub fn with_role(mut self, role: Role) -> Kit<V> {
        self.game.session.role = role;
        self
    }

    /// Changes the game as someone else would, and shows the view the events.
    pub fn step<T>(&mut self, change: impl FnOnce(&mut Model) -> T) -> io::Result<T> {
        let result = change(&mut self.game.session.model);
        self.game.publish();
        while let Ok(update) = self.updates.try_recv() {
            self.view.show(&update)?;
        }
        Ok(result)
    }

    /// Shows the view an event or an answer that is given as a line of JSON, such as a hint.
    pub fn show(&mut self, json: &str) -> io::Result<()> {
        let (session, event) = (&mut self.game.session, serde_json::from_str(json)?);
        match event {
            Event::Unknown => session.reply(serde_json::from_str(json)?),
            _ if event.is_answer() => session.answer(event, Answer::default()),
            _ => {
                session.puzzle = serde_json::from_str(json).ok().map(std::sync::Arc::new);
                session.model.trigger(event).map_err(io::Error::other)?;
            }
        }
        self.step(|_| ())
    }

    /// Polls the view and carries out its commands, until it has none or quits, and returns them.
    /// One that needs a search is only returned.
    pub fn run(&mut self) -> io::Result<Vec<Command>> {
        use Command::{Analyze, Hint, Puzzle, Quit, Review};
        let mut commands = Vec::new();
        while commands.last() != Some(&Quit)
            && let Some(request) = self.view.request(&self.game.context(Asker::Local))?
        {
            if !matches!(request.command, Hint | Review | Analyze(_) | Puzzle(_)) {
                self.game.handle_request(Asker::Local, &request);
                self.step(|_| ())?;
            }
            commands.push(request.command);
        }
        Ok(commands)
    }

    /// The game now.
    pub fn game(&self) -> &Game {
        self.game.session.game()
    }

    /// The view, to give it input or see what it drew.
    pub fn view(&mut self) -> &mut V {
        &mut self.view
    }

    /// Ends the game, closes the view and returns it.
    pub fn close(mut self) -> io::Result<V> {
        self.step(|model| model.end(false))?;
        self.view.close().map(|()| self.view)
    }
}

crate::text::debug_by_name!(Kit<V>);
