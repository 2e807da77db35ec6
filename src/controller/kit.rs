//! A stand-in for the Controller, for testing a view.

use std::{fmt, io};

use super::event_loop::EventLoop;
use super::{Command, Context, View};
use crate::model::{Event, Game, Model, Role, Subscription};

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
    updates: Subscription,
    role: Role,
}

impl<V: View> Kit<V> {
    /// Opens `view` as the host's, and shows it the start of the game of `model`.
    ///
    /// # Errors
    ///
    /// Here and in every other method, if the view fails.
    pub fn new(mut view: V, model: Model) -> io::Result<Kit<V>> {
        let (updates, game) = (model.on(), EventLoop::new(model, None));
        view.open(game.handle.clone())?;
        let mut kit = Kit { view, game, updates, role: Role::Host };
        kit.step(|model| model.begin(model.seq() == 0))?;
        Ok(kit)
    }

    /// Polls the view in another role from now on.
    #[must_use]
    pub fn with_role(self, role: Role) -> Kit<V> {
        Kit { role, ..self }
    }

    /// Changes the game as someone else would, and shows the view the events.
    pub fn step<T>(&mut self, change: impl FnOnce(&mut Model) -> T) -> io::Result<T> {
        let result = change(&mut self.game.model);
        std::iter::from_fn(|| self.updates.try_next())
            .try_for_each(|next| self.view.show(&next))?;
        Ok(result)
    }

    /// Shows the view an event that is given as a line of JSON, such as a hint.
    pub fn show(&mut self, json: &str) -> io::Result<()> {
        let event: Event = serde_json::from_str(json)?;
        self.step(|model| model.trigger(event))?.map_err(io::Error::other)
    }

    /// Polls the view once, and returns its command without carrying it out.
    pub fn poll(&mut self) -> io::Result<Option<Command>> {
        let context = Context { game: self.game.model.game(), facts: self.game.facts() };
        self.view.poll(&context.seen_by(self.role))
    }

    /// Polls the view and carries out its commands, until it has none or quits, and returns them.
    /// One that needs a search is only returned.
    pub fn run(&mut self) -> io::Result<Vec<Command>> {
        use Command::{Analyze, Hint, LiveReview, Puzzle, Quit, Review};
        let mut commands = Vec::new();
        while commands.last() != Some(&Quit)
            && let Some(command) = self.poll()?
        {
            if !matches!(command, Hint | Review | LiveReview | Analyze(_) | Puzzle(_)) {
                self.game.obey_as(self.role, command.clone()).map_err(io::Error::other)?;
                self.step(|_| ())?;
            }
            commands.push(command);
        }
        Ok(commands)
    }

    /// The game now.
    pub fn game(&self) -> &Game {
        self.game.model.game()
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

impl<V> fmt::Debug for Kit<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Kit").field("role", &self.role).finish_non_exhaustive()
    }
}
