//! The review of a round, read while the Controller works it out.

use super::analysis::AnalysisScreen;
use super::prelude::*;
use crate::engine::Verdict;
use crate::model::{self, Value};
use crate::protocol::{Reply, Reviewed};

#[derive(Debug)]
pub struct ReviewScreen {
    line: model::Line,
    /// One for each move, once it is in.
    verdicts: Vec<Option<Verdict>>,
    selected: usize,
    /// For a mistake: the line that was better, in place of the one that refutes it.
    shows_better: bool,
    corner: Option<Cell>,
}

impl Screen for ReviewScreen {
    fn keymap(&self) -> &'static Keymap {
        &keymap::REVIEW
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let (judged, all) = (self.verdicts.iter().flatten().count(), self.verdicts.len());
        let title = if judged < all {
            format!("Review: {judged} of {all} judged")
        } else {
            "Review (~ is estimated)".into()
        };
        let (area, pane) = pane::split(canvas, scene, &title);
        self.draw_pane(canvas, pane, scene);

        let (legend, verdict) = (scene.legend(), self.verdicts[self.selected].as_ref());
        let mistake = verdict.filter(|verdict| verdict.better.is_some());
        let better = if self.shows_better { mistake } else { None };
        let shown = self.selected + usize::from(better.is_none());
        let position = self.line.at(shown);
        let mut picture = Picture::new(scene, position.board(), position.played());
        if let Some(mistake) = mistake {
            let line = if self.shows_better { &mistake.line } else { &mistake.refutation };
            // The better move is often one that the line plays too.
            let number = |cell| line.iter().position(|&c| c == cell).map(|n| (n + 1).to_string());
            let label = |cell| format!("*{}", number(cell).unwrap_or_default());
            let better = mistake.better.map(|cell| (cell, Sign::Best(label(cell))));
            picture = picture.ghosts(line).signs(better);
        }
        let card = picture.draw(canvas, area, &mut self.corner);
        header::draw(canvas, scene);
        let words = match (better, verdict) {
            (Some(better), _) => {
                format!("In place of {}: {}", legend.cell(better.cell), legend.cells(&better.line))
            }
            (None, Some(verdict)) => legend.verdict(verdict),
            (None, None) => "Judging…".into(),
        };
        status::draw(canvas, card, Line::raw(scene.ui.note().unwrap_or(&words)), None);
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let index = match action {
            Action::Enter => {
                // A move of the computer's is kept, so that it is the person who gets to try again.
                let is_theirs = scene.context.own_side() == Some(!self.line.mover(self.selected));
                let last =
                    self.verdicts.len() - usize::from(self.line.at(usize::MAX).outcome().is_some());
                let kept = self.selected + usize::from(is_theirs);
                let kept = if kept > last { self.selected.saturating_sub(1) } else { kept };
                return Step::Send(Command::Practice(kept));
            }
            Action::Analysis => {
                let shown = self.selected + usize::from(!self.shows_better);
                return AnalysisScreen::open(scene, shown);
            }
            Action::NextLine => {
                self.shows_better = !self.shows_better && self.mistake().is_some();
                return Step::Stay;
            }
            Action::NextMistake => {
                self.mistakes().find(|&index| index > self.selected).or(self.mistakes().next())
            }
            Action::TurningPoint => self.turning_point(),
            _ => match list::seek(self.selected, action) {
                None => return Step::Pass,
                index => index,
            },
        };
        match index {
            Some(index) => {
                self.selected = index.min(self.verdicts.len() - 1);
                self.shows_better = false;
            }
            None => scene.ui.remark("no mistake has been found"),
        }
        Step::Stay
    }

    fn show(&mut self, update: &Update, _: &mut Ui) -> bool {
        if let Some(Reply::Review(Reviewed { verdict, .. })) = update.reply()
            && let Some(slot) = self.verdicts.get_mut(verdict.number.wrapping_sub(1))
        {
            *slot = Some(verdict.clone());
        }
        !changes_position(update)
    }

    fn offers(&self, action: Action, scene: &Scene<'_>) -> bool {
        match action {
            Action::Enter => scene.allows(&Command::Practice(0)),
            Action::NextLine => self.mistake().is_some(),
            Action::NextMistake => self.mistakes().next().is_some(),
            Action::Analysis => self.mistake().is_none(),
            _ => true,
        }
    }

    fn close(&mut self, ui: &mut Ui) {
        if self.verdicts.contains(&None) {
            ui.send(Command::StopAnalysis);
        }
    }
}

impl ReviewScreen {
    pub fn open(scene: &mut Scene<'_>) -> Step {
        let line = scene.line_of_play();
        let count = line.moves().len();
        if scene.game.outcome().is_none() && scene.role != Role::Replay {
            scene.ui.remark("a round can be reviewed once it is over");
            return Step::Stay;
        } else if count == 0 || !scene.allows(&Command::Review) {
            return Step::Send(Command::Review);
        }
        scene.ui.send(Command::Review.live());
        let (verdicts, selected) = (vec![None; count], count - 1);
        let review = ReviewScreen { line, verdicts, selected, shows_better: false, corner: None };
        Step::Open(Box::new(review))
    }

    /// The selected move's verdict, if that was a mistake.
    fn mistake(&self) -> Option<&Verdict> {
        self.verdicts[self.selected].as_ref().filter(|verdict| verdict.better.is_some())
    }

    fn mistakes(&self) -> impl Iterator<Item = usize> + '_ {
        let judged = self.verdicts.iter().flatten();
        judged.filter(|verdict| verdict.better.is_some()).map(|verdict| verdict.number - 1)
    }

    fn turning_point(&self) -> Option<usize> {
        Verdict::turning_point(self.verdicts.iter().flatten()).map(|verdict| verdict.number - 1)
    }

    /// The graph and the turning point, if there is room, and the moves.
    fn draw_pane(&self, canvas: &mut Canvas, mut area: Rect, scene: &Scene<'_>) {
        let (legend, turning_point) = (scene.legend(), self.turning_point());
        if area.height >= 12 {
            let height = (area.height / 3).min(9);
            let chance = |verdict: &Verdict| graph::for_o(verdict.mark, verdict.chance);
            let chances: Vec<_> =
                self.verdicts.iter().map(|verdict| verdict.as_ref().map(chance)).collect();
            let mut flags: Vec<_> = self.mistakes().map(|index| (index, '•', style::BAD)).collect();
            flags.extend(turning_point.map(|index| (index, '◆', style::BAD)));
            flags.push((self.selected, '▲', BOLD));
            graph::history(canvas, Rect { height, ..area }, legend, &chances, &flags);
            if let Some(index) = turning_point {
                let words = format!(" Turning point: move {}", index + 1);
                canvas.put(row(area, height), Span::styled("◆", style::BAD) + Span::raw(words));
                canvas.target(row(area, height), &[Action::TurningPoint]);
            }
            area = below(area, height + 2);
        }
        let widest =
            self.line.moves().iter().map(|&cell| legend.cell(cell).len()).max().unwrap_or(0);
        let width = if legend.is_lettered() { 3 } else { widest };
        for (index, place) in list::rows(canvas, area, self.verdicts.len(), self.selected) {
            let (mark, is_selected) = (self.line.mover(index), index == self.selected);
            let verdict = self.verdicts[index].as_ref();
            let verdict = verdict.map_or(Span::styled("…", FAINT), |v| summary(v, legend));
            let style = if is_selected { CHOSEN } else { FAINT };
            let mut line = Line::from(Span::styled(format!("{:2} ", index + 1), style));
            line.extend(legend.badge(mark).into_iter().take(1));
            let cell = Span::raw(format!(" {:width$} ", legend.cell(self.line.moves()[index])));
            let highlight =
                |span: Span<'static>| if is_selected { span.style(CHOSEN) } else { span };
            line.extend([cell, verdict].map(highlight));
            canvas.put(place, line);
        }
    }
}

/// What the move left its side with: a proved result, or else its chance.
fn summary(verdict: &Verdict, legend: Legend<'_>) -> Span<'static> {
    let word = |value: Value, chance| match value {
        Value::Unknown => format!("{chance}"),
        _ => value.to_string(),
    };
    let (before, after) =
        (word(verdict.before, verdict.chance_before), word(verdict.after, verdict.chance));
    let tilde = if verdict.proved { "" } else { "~" };
    match verdict.better {
        Some(better) => {
            Span::styled(format!("{tilde}{before}→{after} {}", legend.cell(better)), style::BAD)
        }
        None => Span::styled(format!("{tilde}{after}"), if verdict.proved { PLAIN } else { FAINT }),
    }
}
