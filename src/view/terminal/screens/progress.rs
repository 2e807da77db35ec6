//! The person's rating as a graph, their record against each level, and their puzzles.

use super::prelude::*;
use super::{confirm, launch};
use crate::model::{Rules, Win};
use crate::progress::Progress;

#[derive(Debug, Default)]
pub struct ProgressScreen {
    /// Which kind of game is shown.
    kind: usize,
}

impl Screen for ProgressScreen {
    fn keymap(&self) -> &'static Keymap {
        &keymap::PROGRESS
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        header::titled(canvas, scene, "Progress", "");
        let (all, Some(progress)) = (page::body(canvas), &scene.ui.progress) else { return };
        let body = Rect { height: all.height.saturating_sub(3), ..all };
        let puzzles = below(all, body.height + 1);
        canvas.button(puzzles, wrapped(progress.puzzles.to_string()).style(BOLD), Action::Enter);
        status::remark(canvas, scene);
        let (rules, kinds) = (self.rules(progress), progress.kinds().len());
        let even = format!("An even game: {}", launch::opponent(&progress.even_game(rules).0));
        let mut lines: Vec<_> = progress.records(rules).into_iter().map(Line::raw).collect();
        lines.extend([Line::default(), Line::styled(even, FAINT)]);
        let text = below(body, body.height.saturating_sub(lines.len() as u16).max(2));
        canvas.put(text, wrapped(lines));
        let mut headline = Line::from(Span::styled(progress.headline(rules), BOLD));
        if kinds > 1 {
            headline += Span::styled(format!("   ‹ {} of {kinds} ›", self.kind + 1), FAINT);
        }
        canvas.put(row(body, 0), headline);
        let room = rows(body, 2, (text.y - body.y).saturating_sub(3).min(12));
        match progress.rating(rules) {
            Some(rating) => graph::rating(canvas, room, &rating.history),
            None => canvas.put(room, wrapped(Progress::HOW_TO_BEGIN)),
        }
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let Some(progress) = &scene.ui.progress else { return Step::Pass };
        match action {
            Action::Left | Action::Right => {
                self.kind =
                    list::around(self.kind, progress.kinds().len().max(1), action == Action::Right);
                Step::Stay
            }
            Action::Enter if progress.puzzles.due > 0 => {
                confirm::start(scene, Command::Mistakes, None)
            }
            Action::Enter => confirm::start(scene, Command::Puzzle(Box::default()), None),
            Action::NewRound => {
                let rules = self.rules(progress);
                let (level, first) = progress.even_game(rules);
                let against = scene.ui.memory.settings.custom.against(level);
                let options = Options { first: Some(first), ..against };
                let (size, win) = (rules.board_size(), Win::Marks(rules.win_length()));
                launch::play(scene, settings::on_board(options, size, win, rules.rule()))
            }
            _ => Step::Pass,
        }
    }

    fn offers(&self, action: Action, scene: &Scene<'_>) -> bool {
        action != Action::Left || scene.ui.progress.as_ref().is_some_and(|it| it.kinds().len() > 1)
    }
}

impl ProgressScreen {
    fn rules(&self, progress: &Progress) -> Rules {
        progress.kinds().get(self.kind).copied().unwrap_or(launch::GOMOKU.setup().rules())
    }
}
