//! A question before the game.

use std::io;

use termion::event::Key;

use super::device::{Act, Device};
use super::draw::{self, Target};
use super::field;
use super::ui::Overlay;
use crate::view::Question;
use crate::{Mark, Role, Score, Setup};

/// `setup` with the answer in it, or `None` if the person left.
/// As in the plain view, the answers `e` and `p` exit and show the stats.
pub(super) fn run(
    device: &mut Device,
    setup: &Setup,
    question: Question,
) -> io::Result<Option<Setup>> {
    let tokens = Mark::ALL.map(|mark| setup.token(mark));
    let choices = if question == Question::Token { &tokens[..] } else { &[] };
    let (mut typed, mut fault, mut overlay) = (String::new(), None, None);
    loop {
        device.paint(|canvas| {
            draw::question(canvas, &question.prompt(setup), &typed, choices, fault.as_deref());
            draw::overlay(canvas, overlay, setup, Score::default(), Role::Host);
        })?;
        let answer = match device.next() {
            Act::Interrupt | Act::Hit(Target::Key(Key::Ctrl('d'))) => return Ok(None),
            Act::Hit(_) if overlay.take().is_some() => continue,
            Act::Hit(Target::Row(index, _)) => tokens[index].to_owned(),
            Act::Hit(Target::Key(Key::Char('\n'))) => match typed.trim().to_lowercase().as_str() {
                "e" | "q" | "exit" | "quit" => return Ok(None),
                "p" => {
                    (typed, overlay) = (String::new(), Some(Overlay::Stats));
                    continue;
                }
                _ => std::mem::take(&mut typed),
            },
            act => {
                field::edit(&mut typed, &act);
                continue;
            }
        };
        match question.answer(setup, answer.trim()) {
            Ok(setup) => return Ok(Some(setup)),
            Err(reason) => fault = Some(reason),
        }
    }
}
