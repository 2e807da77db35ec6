//! Home's menus, and what a row of one can be.

use super::launch::Draft;
use super::prelude::*;
use super::prompt::Wanted;
use crate::model::Level;
use crate::view::terminal::settings::Custom;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    Top,
    TicTacToe,
    FiveInARow,
    Friend,
    Puzzles,
    Library,
    More,
    Custom,
}

pub struct Row {
    /// Chooses the row at once. It must have no other meaning on Home.
    pub key: Option<char>,
    pub label: &'static str,
    /// What the row leads to, or a setting's value.
    pub detail: String,
    pub choice: Choice,
}

pub enum Choice {
    Open(Menu),
    /// Steps a setting onward, or with false back.
    Change(fn(&mut Draft, bool)),
    Type(fn(&mut Custom) -> &mut String),
    /// Starts this game, and remembers it.
    Play(Box<Options>),
    /// Plays tic-tac-toe against this level, and remembers that too.
    Level(Level),
    Start(Command),
    /// Closes Home, and hands the action to the game under it.
    Return(Action),
    Games,
    Progress,
    /// Asks for the name of a file.
    File(Wanted),
    Invite,
}

impl Choice {
    /// What the Controller has to allow for it, which it does not for a guest's new game.
    pub fn needs(&self) -> Option<Command> {
        match self {
            Choice::Open(Menu::Custom) | Choice::Play(_) | Choice::Level(_) => {
                Some(Command::NewGame(Box::default()))
            }
            Choice::Open(_) | Choice::Change(_) | Choice::Type(_) | Choice::Return(_) => None,
            Choice::Start(command) => Some(command.clone()),
            Choice::Games | Choice::Progress | Choice::File(_) => Some(Command::ListGames),
            Choice::Invite => Some(Command::Invite { network: true }),
        }
    }
}
