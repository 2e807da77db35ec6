//! Why a command did nothing.

use std::borrow::Cow;
use std::fmt::Display;

use crate::model::{Event, Foul, Reason};
use crate::protocol::{Answer, Command, Reply};
use crate::text;

#[derive(Debug)]
pub(crate) struct Refusal {
    pub(super) message: Cow<'static, str>,
    /// What is wrong with it as a move, if anything.
    reason: Option<Reason>,
    foul: Option<Foul>,
}

impl Refusal {
    /// For a command that an activity has no meaning for.
    pub(crate) const NOT_HERE: Refusal =
        Refusal { message: Cow::Borrowed("that cannot be done here"), reason: None, foul: None };

    pub(crate) fn new(message: impl Into<Cow<'static, str>>) -> Refusal {
        Refusal { message: message.into(), reason: None, foul: None }
    }

    pub(super) fn of_move(self, reason: Reason, foul: Option<Foul>) -> Refusal {
        Refusal { reason: Some(reason), foul, ..self }
    }

    /// What to tell the sender of `command`.
    pub(super) fn to_answer(&self, command: &Command) -> (Event, Answer) {
        let (message, foul) = (text::message(&self.message), self.foul);
        let event = match (command, self.reason) {
            (Command::Join { .. }, _) => return (Event::Reply, Reply::Refused { message }.into()),
            (&Command::Place(cell), Some(reason)) => {
                Event::MoveRejected { reason, message, cell: Some(cell), foul }
            }
            (Command::Choose(_) | Command::Declare(_), Some(reason)) => {
                Event::MoveRejected { reason, message, cell: None, foul }
            }
            _ => Event::Notice { message },
        };
        (event, Answer::default())
    }
}

pub(super) fn require(condition: bool, otherwise: &'static str) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(Refusal::new(otherwise)) }
}

/// An error, such as a thread or a file that cannot be had, stops the command and not the game.
impl<E: Display> From<E> for Refusal {
    fn from(error: E) -> Refusal {
        Refusal::new(error.to_string())
    }
}
