//! The screens, and what opens them.

mod confirm;
mod cursor;
mod form;
mod games;
mod help;
mod hint;
mod home;
mod launch;
mod links;
mod menus;
mod play;
mod prelude;
mod progress;
mod prompt;
mod puzzle;
mod question;
mod replay;
mod row;
mod study;

use crate::model::Question;
use crate::protocol::Reply;
use crate::view::terminal::scene::Pane;
use prelude::*;

/// The screen at the bottom of the stack, which the game decides.
pub fn bottom(scene: &Scene<'_>, question: Option<Question>) -> Box<dyn Screen> {
    match (scene.role, question) {
        _ if scene.is_studying() => Box::new(study::StudyScreen::new(scene)),
        (Role::Replay, _) => Box::new(replay::ReplayScreen::default()),
        (Role::Puzzle, _) => Box::new(puzzle::PuzzleScreen::new(scene)),
        (_, Some(question)) => {
            Box::new(question::QuestionScreen { question, typed: String::new() })
        }
        _ => Box::new(play::PlayScreen::new(scene.game)),
    }
}

pub fn opened_by(update: &Update) -> Option<Box<dyn Screen>> {
    let Reply::Contents { games } = update.reply()? else { return None };
    Some(Box::new(games::ContentsScreen { games: games.clone(), selected: 0 }))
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
        Action::Home => Step::Unwind(Box::new(home::HomeScreen::new(row::Menu::Top, scene))),
        Action::Help => Step::Open(Box::new(help::Popup::help(screen, scene))),
        Action::Stats => Step::Open(Box::new(help::Popup::Stats)),
        Action::Review => study::StudyScreen::open(scene, Pane::Review),
        Action::Analysis => study::StudyScreen::open(scene, Pane::Lines),
        Action::Node(node) => Step::Send(Command::Study(crate::study::StudyAction::Go { node })),
        Action::Links if scene.ui.links.is_some() => {
            Step::Open(Box::new(links::LinksScreen { shown: 0 }))
        }
        Action::Links if scene.can_invite_here() => confirm::invite(scene),
        Action::Links => Step::Remark("nobody is invited; Home can invite a friend".into()),
        Action::Events => toggle(&mut scene.ui.shows_events),
        Action::Numbers => toggle(&mut scene.ui.shows_numbers),
        Action::Threats if scene.shows_threats() => toggle(&mut scene.ui.shows_threats),
        // The Controller counts them as help, or says why not.
        Action::Threats => {
            scene.ui.shows_threats |= scene.can_analyze();
            Step::Send(Command::Threats)
        }
        _ => Step::Stay,
    }
}
