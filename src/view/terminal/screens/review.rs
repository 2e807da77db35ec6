//! The review of a round, read while the Controller works it out.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::prelude::*;
use super::replay::seek;
use crate::controller::Role;
use crate::engine::Verdict;
use crate::model::{Cell, Event, Game, Mark, Update, Value};
use crate::view::words;

#[derive(Debug)]
pub struct Review {
    /// Each move, with its verdict once that is in.
    moves: Vec<(Cell, Option<Verdict>)>,
    selected: usize,
    own: Option<Mark>,
    /// Until the person picks a move, the selection goes to their first mistake, or anyone's.
    picked: bool,
    corner: Option<Cell>,
}

impl Screen for Review {
    fn keymap(&self) -> &'static Keymap {
        &keymap::REVIEW
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let (game, all) = (scene.game, self.moves.len());
        let (area, list) = match self.moves.iter().filter(|(_, verdict)| verdict.is_some()).count()
        {
            judged if judged < all => {
                pane::split(canvas, &format!("Review: {judged} of {all} judged"))
            }
            _ => pane::split(canvas, "Review (~ is estimated)"),
        };
        self.list(canvas, list, game);
        let (last, verdict) =
            self.moves.get(self.selected).map(|(cell, v)| (*cell, v.as_ref())).unzip();
        let (board, now) = (&game.position_after(self.selected + 1), Picture::of(game));
        let (focus, better) = (last.unwrap_or(now.focus), verdict.flatten().and_then(|v| v.better));
        let picture = Picture { board, focus, last, better, line: &[], ..now };
        let card = picture.draw(canvas, area, &mut self.corner);
        header::draw(canvas, scene);
        let verdict = verdict.flatten().map(|v| words::in_tokens(&v.to_string(), game.setup()));
        let words = scene.ui.note().or(verdict.as_deref()).unwrap_or("Judging…");
        status::draw(canvas, card, Line::raw(words), None);
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let index = match action {
            Action::Enter => {
                // A move of the computer's is kept, so that it is the person who gets to try again.
                let is_theirs = self.own == Some(!scene.game.mover(self.selected));
                return Step::Send(Command::Retry(self.selected + usize::from(is_theirs)));
            }
            Action::NextMistake => {
                self.mistakes().find(|&i| i > self.selected).or(self.mistakes().next())
            }
            _ => seek(self.selected, action),
        };
        let Some(index) = index else { return Step::Pass };
        (self.selected, self.picked) = (index.min(self.moves.len().saturating_sub(1)), true);
        Step::Stay
    }

    fn show(&mut self, update: &Update, _: &mut Ui) -> bool {
        if let Event::Review { verdict, .. } = update.event()
            && let Some((_, slot)) = self.moves.get_mut(verdict.number.wrapping_sub(1))
        {
            *slot = Some(Verdict::clone(verdict));
            let is_own = |&index: &usize| self.moves[index].1.as_ref().map(|v| v.mark) == self.own;
            let first = self.mistakes().find(is_own).or_else(|| self.mistakes().next());
            self.selected = first.filter(|_| !self.picked).unwrap_or(self.selected);
        }
        !changes_position(update)
    }

    fn offers(&self, action: Action, scene: &Scene<'_>) -> bool {
        action != Action::Stats && (action != Action::Enter || scene.allows(&Command::Retry(0)))
    }
}

impl Review {
    pub fn open(scene: &mut Scene<'_>) -> Step {
        if scene.game.outcome().is_none() && scene.role != Role::Replay {
            scene.ui.remark("a round can be reviewed once it is over".into());
            return Step::Stay;
        }
        scene.ui.commands.push_back(Command::LiveReview);
        let moves: Vec<_> = scene.all_moves().into_iter().map(|cell| (cell, None)).collect();
        let (selected, own) = (moves.len().saturating_sub(1), scene.own_side());
        Step::Open(Box::new(Review { moves, selected, own, picked: false, corner: None }))
    }

    fn mistakes(&self) -> impl Iterator<Item = usize> + '_ {
        let is_mistake = |&i: &usize| self.moves[i].1.as_ref().is_some_and(|v| v.better.is_some());
        (0..self.moves.len()).filter(is_mistake)
    }

    fn list(&self, canvas: &mut Canvas, area: Rect, game: &Game) {
        let height = usize::from(area.height);
        let first =
            self.selected.saturating_sub(height / 2).min(self.moves.len().saturating_sub(height));
        for (n, (index, (cell, verdict))) in
            (0..area.height).zip(self.moves.iter().enumerate().skip(first))
        {
            let mark = game.mover(index);
            let spans = [
                Span::styled(format!("{:2} ", index + 1), FAINT),
                Span::styled(game.setup().token(mark), look::ink(mark)),
                Span::raw(format!(" {:5} ", cell.to_string())),
                verdict.as_ref().map_or(Span::styled("…", FAINT), summary),
            ];
            let spans =
                spans.map(|span| if index == self.selected { span.style(CHOSEN) } else { span });
            canvas.put(row(area, n), Line::from_iter(spans));
            canvas.target(row(area, n), &[Action::Row(index)]);
        }
    }
}

fn summary(verdict: &Verdict) -> Span<'static> {
    let word =
        |value: Value| if value == Value::Unknown { "open".to_owned() } else { value.to_string() };
    let (before, after) = (word(verdict.before), word(verdict.after));
    let (text, style) = match verdict.better {
        Some(better) => (format!("{before}→{after}, try {better}"), BOLD),
        None => (after, if verdict.proved { PLAIN } else { FAINT }),
    };
    if verdict.proved {
        Span::styled(text, style)
    } else {
        Span::styled(format!("~{text}"), style.italic())
    }
}
