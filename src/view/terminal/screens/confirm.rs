//! The question before anything that throws something away, or opens the game to a network.

use super::prelude::*;

#[derive(Debug)]
pub struct Confirm {
    question: String,
    /// The word on the button that says yes.
    verb: &'static str,
    command: Command,
    /// What to do on the new game, if the command starts one.
    then: Option<Action>,
    /// The key that asked, which also says yes.
    key: Option<char>,
    /// True over a board, where what looks like an answer can be a cell.
    is_over_board: bool,
}

impl Confirm {
    pub fn ask(scene: &Scene<'_>, question: &str, verb: &'static str, command: Command) -> Self {
        let question = question.to_owned();
        let key = scene.ui.key.filter(char::is_ascii_alphabetic);
        Confirm { question, verb, command, then: None, key, is_over_board: false }
    }

    pub fn over_board(self, scene: &Scene<'_>) -> Step {
        Confirm { is_over_board: true, ..self }.open(scene)
    }

    /// A command that would be refused is sent without asking, so that the refusal says why.
    pub fn open(self, scene: &Scene<'_>) -> Step {
        if scene.allows(&self.command) {
            Step::Open(Box::new(self))
        } else {
            Step::Send(self.command)
        }
    }
}

/// Starts another game, having asked first if that leaves a round that is under way.
pub fn start(scene: &mut Scene<'_>, command: Command, then: Option<Action>) -> Step {
    // A round that was only opened to be looked at is left without asking.
    if scene.is_under_way() && scene.ui.played_round == Some(scene.game.round()) {
        let confirm = Confirm::ask(scene, "Leave the round that is under way?", "Leave", command);
        return Confirm { then, ..confirm }.open(scene);
    }
    scene.ui.start(command, then);
    Step::Stay
}

/// Has the links served, after a warning that no slip of a key can skip.
pub fn invite(scene: &Scene<'_>) -> Step {
    let question = "The link is open to everyone on your local network
who has it, and it is not encrypted.
Invite a friend, who scans a code and plays in a browser?";
    let confirm = Confirm::ask(scene, question, "Invite", Command::Invite { network: true });
    Confirm { key: None, ..confirm }.open(scene)
}

/// Exits, having asked first if moves would be lost. A typed key also asks where it can be a slip
/// in a cell, or would end a guest's round.
pub fn exit(scene: &Scene<'_>) -> Step {
    if scene.is_unsaved() {
        let question = "Exit, and lose the moves that are not saved?";
        return Confirm::ask(scene, question, "Exit", Command::Quit).open(scene);
    }
    let game = scene.game;
    let is_risky = game.rules().board_size() > 3 || game.setup().has_remote();
    let is_playing = scene.is_player() && game.waiting_for().is_some() && scene.role != Role::Study;
    let is_idle = scene.puzzle().is_some_and(|puzzle| !puzzle.is_open());
    if scene.ui.key.is_none() || !is_risky || !is_playing || is_idle {
        return Step::Send(Command::Quit);
    }
    Confirm::ask(scene, "Exit in mid-round?", "Exit", Command::Quit).over_board(scene)
}

impl Screen for Confirm {
    fn keymap(&self) -> &'static Keymap {
        &keymap::CONFIRM
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene<'_>) {
        let how =
            self.key.map_or("press enter".into(), |key| format!("press {key} again, or enter"));
        let how = Line::styled(format!("If so, {how}."), FAINT);
        let question = self.question.lines().map(|line| Line::styled(line, BOLD).centered());
        let lines = question.chain([how.centered(), Line::default(), Line::default()]).collect();
        let inside = popup::draw(canvas, "Are you sure?", lines);
        let buttons = [(self.verb, Action::Enter), ("Cancel", Action::Back)];
        list::buttons(canvas, row(inside, inside.height - 1), &buttons, Some(0));
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let is_again = self.key.is_some() && self.key == scene.ui.key;
        match action {
            Action::Type(_) | Action::Column(_) if self.is_over_board => {
                return Step::Return(action);
            }
            _ if action == Action::Enter || is_again => {
                scene.ui.start(self.command.clone(), self.then)
            }
            Action::Exit if self.command == Command::Quit && scene.ui.key.is_none() => {
                return Step::Send(Command::Quit);
            }
            Action::Exit | Action::Home => return Step::Return(action),
            _ => {}
        }
        Step::Close
    }

    /// Once the round is over, the question is about something else.
    fn show(&mut self, update: &Update, _: &mut Ui) -> bool {
        use Event::{RoundDrawn, RoundStarted, RoundWon};
        !(self.is_over_board
            && matches!(update.event(), RoundStarted { .. } | RoundWon { .. } | RoundDrawn { .. }))
    }

    fn supports(&self, action: Action, _: &Scene<'_>) -> bool {
        let is_cell = self.is_over_board && matches!(action, Action::Type(_));
        is_cell || matches!(action, Action::Enter | Action::Back)
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
