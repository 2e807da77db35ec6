//! The screens, and what opens them.

mod confirm;
mod contents;
mod cursor;
mod form;
mod games;
mod help;
mod hint;
mod home;
mod invite;
mod launch;
mod menus;
mod play;
mod prelude;
mod progress;
mod prompt;
mod puzzle;
mod question;
mod replay;
mod study;
mod text;

use crate::model::Question;
use crate::view::terminal::scene::Pane;
use prelude::*;

/// The screen at the bottom of the stack, which the game decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bottom {
    Play,
    Replay,
    Puzzle,
    Study,
    Question(Question),
}

impl Bottom {
    pub fn of(scene: &Scene<'_>) -> Bottom {
        match (scene.role, scene.game.questions()) {
            _ if scene.context.is_studying() => Bottom::Study,
            (Role::Replay, _) => Bottom::Replay,
            (Role::Puzzle, _) => Bottom::Puzzle,
            (Role::Host, &[question, ..]) => Bottom::Question(question),
            _ => Bottom::Play,
        }
    }

    pub fn screen(self, scene: &Scene<'_>) -> Box<dyn Screen> {
        match self {
            Bottom::Play => Box::new(play::PlayScreen::new(scene.game)),
            Bottom::Replay => Box::new(replay::ReplayScreen::default()),
            Bottom::Puzzle => Box::new(puzzle::PuzzleScreen::new(scene)),
            Bottom::Study => Box::new(study::StudyScreen::new(scene)),
            Bottom::Question(question) => Box::new(question::QuestionScreen::new(question)),
        }
    }
}

/// Does what an action means on every screen that has a key for it.
pub fn act(action: Action, screen: &dyn Screen, scene: &mut Scene<'_>) -> Step {
    let toggle = |switch: &mut bool| {
        *switch ^= true;
        Step::Stay
    };
    match action {
        Action::Exit => confirm::exit(scene),
        Action::Back => Step::Close,
        Action::Column(letter) => prompt::Prompt::column(letter, screen, scene),
        Action::Home => Step::Unwind(Box::new(home::HomeScreen::new(scene))),
        Action::Help => Step::Open(Box::new(help::Popup::help(screen, scene))),
        Action::Stats => Step::Open(Box::new(help::Popup::Stats)),
        Action::Review => study::StudyScreen::open(scene, Pane::Review),
        Action::Analysis => study::StudyScreen::open(scene, Pane::Lines),
        Action::Node(node) => Step::Send(Command::Study(crate::study::StudyAction::Go { node })),
        Action::Contents => Step::Open(Box::new(contents::ContentsScreen {
            games: std::mem::take(&mut scene.ui.contents),
            selected: 0,
        })),
        Action::Links => invite::InviteScreen::links(scene),
        Action::Events => toggle(&mut scene.ui.shows_events),
        Action::Numbers => toggle(&mut scene.ui.shows_numbers),
        Action::Threats if scene.can_analyze() && !scene.ui.shows_threats => {
            scene.ui.shows_threats = true;
            Step::Send(Command::Threats)
        }
        Action::Threats if scene.can_analyze() => toggle(&mut scene.ui.shows_threats),
        // The Controller says why not.
        Action::Threats => Step::Send(Command::Threats),
        _ => Step::Stay,
    }
}
