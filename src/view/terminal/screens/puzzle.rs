//! Puzzles: find the win in so many moves.

use super::cursor::Cursor;
use super::hint::HintOverlay;
use super::prelude::*;
use crate::engine::{self, Goal};
use crate::model::Win;
use crate::protocol::{PuzzleStage, PuzzleState};

#[derive(Debug)]
pub struct PuzzleScreen {
    cursor: Cursor,
    hint: HintOverlay,
    /// How many moves these puzzles take, once one has come.
    length: Option<u32>,
    /// A wrong move and its refutation, until the next key.
    refutation: Vec<Cell>,
}

impl Screen for PuzzleScreen {
    fn keymap(&self) -> &'static Keymap {
        &keymap::PUZZLE
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let Some(state) = scene.puzzle() else { return };
        let length = self.length.filter(|_| state.goal == Goal::Fastest && state.place.is_none());
        let title = length.map_or("Puzzle".into(), |moves| format!("Win in {moves}"));
        let (area, pane) = pane::split(canvas, scene, &title);
        let tint = (state.stage == PuzzleStage::Solved).then_some(style::WIN);
        let has_cursor = state.is_open() && self.refutation.is_empty();
        let cursor = has_cursor.then(|| self.cursor.shown(scene));
        let picture = self.hint.on(Picture::of_round(scene, tint).cursor(cursor));
        let shown = (1..).zip(&state.line).filter(|_| state.stage == PuzzleStage::Shown);
        let numbered = |(n, &cell)| Some((cell, Sign::Move(n, scene.game.board().get(cell)?)));
        let picture = picture.signs(shown.filter_map(numbered));
        let card = picture.ghosts(&self.refutation).draw(canvas, area, &mut self.cursor.corner);
        let title = format!("{} · Streak: {}", state.heading(), state.streak);
        header::titled(canvas, scene, &title, &words::board(scene.game.rules()));

        let (headline, style) = match state.stage {
            PuzzleStage::Preparing => ("Making a puzzle…", FAINT),
            PuzzleStage::Right => ("Right. Go on.", style::GOOD),
            PuzzleStage::Wrong => ("Not that one.", style::BAD),
            PuzzleStage::Solved => ("Solved!", style::GOOD),
            PuzzleStage::Shown => ("This is the solution.", BOLD),
            PuzzleStage::Failed => ("No puzzle", style::BAD),
            _ => ("Your move.", BOLD),
        };
        let faint = |text| Line::styled(text, FAINT);
        let detail = match (state.stage, state.goal) {
            (PuzzleStage::Wrong | PuzzleStage::Failed, _) => Line::raw(&state.message),
            (PuzzleStage::Ready, Goal::Fastest) => faint("Any move that wins as fast is right."),
            (PuzzleStage::Ready, _) => faint("Any move that is proved to work is right."),
            _ => Line::default(),
        };
        let lines = vec![Line::styled(headline, style), Line::default(), detail];
        canvas.put(below(pane, 1), wrapped(lines));

        let next = match state.place {
            Some((place, all)) if place == all => "There are no more; / leads Home",
            None if state.stage == PuzzleStage::Failed => "/ leads Home",
            _ => "Press enter for the next puzzle",
        };
        let mut line = match state.stage {
            PuzzleStage::Preparing => Line::raw("One moment"),
            PuzzleStage::Solved => Line::raw(format!("Solved. {next}")),
            _ if state.is_open() => {
                let task = format!(" to move and {}", state.task());
                status::turn(scene, scene.game.board().to_move(), task)
            }
            _ => Line::raw(next),
        };
        match (&scene.ui.note, &self.hint.words) {
            (None, Some(words)) => status::add(&mut line, words, BOLD),
            (None, None) if state.is_open() && scene.is_busy() => {
                status::add(&mut line, "checking…", FAINT)
            }
            _ => status::finish(&mut line, canvas, scene, status::last_move(scene)),
        }
        status::draw(canvas, card, line, tint);
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let is_open = scene.puzzle().is_some_and(PuzzleState::is_open);
        let was_refuted = !std::mem::take(&mut self.refutation).is_empty();
        match action {
            Action::Enter | Action::Place | Action::Back if was_refuted => Step::Stay,
            Action::Enter if !is_open => Step::Send(Command::NewRound),
            Action::NextGame => Step::Send(Command::NewRound),
            Action::Solution => Step::Send(Command::Resign),
            Action::Hint => self.hint.press(),
            Action::Shorter | Action::Longer if self.supports(action, scene) => {
                let rules = scene.game.rules();
                let asked = scene.puzzle().map_or(1, |state| state.wins_in);
                let length = self.length.unwrap_or(asked);
                let length =
                    if action == Action::Longer { length + 1 } else { length.saturating_sub(1) };
                let (size, win) = (rules.board_size(), Win::Marks(rules.win_length()));
                let mut options = settings::on_board(Options::default(), size, win, rules.rule());
                options.notation = Some(scene.game.setup().notation());
                options.moves_to_win = Some(length.clamp(1, engine::Puzzle::MOST_MOVES));
                scene.ui.start(Command::Puzzle(options.into()), None);
                Step::Stay
            }
            Action::Analysis if is_open => {
                Step::Remark("the study opens once the puzzle is over".into())
            }
            _ => self.cursor.act(action),
        }
    }

    fn show(&mut self, update: &Update, ui: &mut Ui) -> bool {
        self.cursor.follow(update.game());
        self.cursor.cell = self.hint.show(update, ui).unwrap_or(self.cursor.cell);
        if let (Event::Puzzle, Some(state)) = (update.event(), update.puzzle()) {
            self.refutation =
                if state.stage == PuzzleStage::Wrong { state.line.clone() } else { Vec::new() };
            if state.stage == PuzzleStage::Ready {
                self.length = Some(state.wins_in);
                self.cursor = Cursor::new(update.game());
            }
        }
        true
    }

    /// A collection has its own lengths.
    fn supports(&self, action: Action, scene: &Scene<'_>) -> bool {
        let is_made = scene.puzzle().is_none_or(|state| state.place.is_none());
        is_made || !matches!(action, Action::Shorter | Action::Longer)
    }

    fn offers(&self, action: Action, scene: &Scene<'_>) -> bool {
        let is_open = scene.puzzle().is_some_and(PuzzleState::is_open);
        match action {
            Action::Enter | Action::Hint | Action::Solution => is_open,
            Action::Analysis => !is_open,
            Action::Left => false,
            _ => true,
        }
    }
}

impl PuzzleScreen {
    pub fn new(scene: &Scene<'_>) -> PuzzleScreen {
        let ready = scene.puzzle().filter(|state| state.stage == PuzzleStage::Ready);
        let (cursor, length) = (Cursor::new(scene.game), ready.map(|state| state.wins_in));
        PuzzleScreen { cursor, hint: HintOverlay::default(), length, refutation: Vec::new() }
    }
}
