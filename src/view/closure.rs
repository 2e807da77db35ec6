//! A closure as a view.

use std::io;

use crate::controller::View;
use crate::protocol::Update;

/// A view that only watches: it calls `show` with each update.
///
/// ```
/// use tictactoe::{Controller, Model, view};
///
/// let printer = view::from_fn(|update| Ok(println!("{update}")));
/// let controller = Controller::new(Model::default()).view(printer);
/// ```
pub fn from_fn(show: impl FnMut(&Update) -> io::Result<()> + Send) -> impl View {
    Closure(show)
}

struct Closure<F>(F);

impl<F: FnMut(&Update) -> io::Result<()> + Send> View for Closure<F> {
    fn show(&mut self, update: &Update) -> io::Result<()> {
        (self.0)(update)
    }
}
