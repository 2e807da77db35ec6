//! The analysis board. It keeps a line of play of its own, and asks the Controller about each
//! position; the game underneath is left as it is.

use super::confirm;
use super::cursor::Cursor;
use super::prelude::*;
use crate::engine::{Analysis, Candidate};
use crate::model::{self, Board, Outcome, Value};
use crate::options::MoveList;
use crate::protocol::{Query, Reply};

#[derive(Debug)]
pub struct AnalysisScreen {
    line: model::Line,
    /// The latest analysis of that position.
    analysis: Option<Analysis>,
    /// The first move of the line that is shown as ghosts. The lines change places as they improve.
    picked: Option<Cell>,
    cursor: Cursor,
}

impl Screen for AnalysisScreen {
    fn keymap(&self) -> &'static Keymap {
        &keymap::ANALYSIS_BOARD
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let (board, legend) = (self.line.board(), scene.legend());
        let (area, pane) = pane::split(canvas, scene, "Best lines");
        self.draw_pane(canvas, pane, board, legend);
        let cursor =
            (board.outcome().is_none() && self.picked.is_none()).then(|| self.cursor.shown(scene));
        let picture = Picture::new(scene, board, self.line.played()).cursor(cursor);
        let sign = |(rank, line): (usize, &Candidate)| match rank {
            0 => (line.cell, Sign::Best(label(line))),
            _ => (line.cell, Sign::Candidate(label(line))),
        };
        let picture = match self.picked_line() {
            Some(picked) => picture.ghosts(&picked.line),
            None => picture.signs(self.lines().iter().enumerate().map(sign)),
        };
        let card = picture.draw(canvas, area, &mut self.cursor.corner);
        header::titled(canvas, scene, "Analysis", &words::board(board.rules()));

        let mut line = match board.outcome() {
            Some(Outcome::Won(mark)) => status::turn(scene, mark, " has won"),
            Some(_) => Line::raw("It's a draw"),
            None => status::turn(scene, board.to_move(), " to move"),
        };
        status::add(
            &mut line,
            format!("move {} of {}", self.shown(), self.line.moves().len()),
            PLAIN,
        );
        let advice = self.picked.map(|_| "enter walks this line".into());
        status::finish(&mut line, canvas, scene, advice);
        status::draw(canvas, card, line, None);
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let picked = self.picked_line().map(|picked| picked.line.clone());
        let rank = self.lines().iter().position(|line| Some(line.cell) == self.picked);
        match (action, picked) {
            (Action::Undo, _) => self.go(self.shown().saturating_sub(1), scene.ui),
            (Action::Redo, _) => self.go(self.shown() + 1, scene.ui),
            (Action::ToStart, _) => self.go(0, scene.ui),
            (Action::ToEnd, _) => self.go(usize::MAX, scene.ui),
            (Action::NextLine, _) => self.pick(rank.map_or(0, |rank| rank + 1)),
            (Action::Row(index), Some(line)) if rank == Some(index) => self.play(&line, scene),
            (Action::Row(index), _) => self.pick(index),
            (Action::Enter, Some(line)) => self.play(&line, scene),
            (Action::Back, Some(_)) => self.picked = None,
            (Action::NewRound, _) => return self.start_game(scene),
            _ => match self.cursor.played(action) {
                Some(cell) => self.play(&[cell], scene),
                None => {
                    let step = self.cursor.steer(action);
                    if !matches!(step, Step::Pass) {
                        self.picked = None;
                    }
                    return step;
                }
            },
        }
        Step::Stay
    }

    fn show(&mut self, update: &Update, ui: &mut Ui) -> bool {
        if let Some(Reply::Analysis { moves, analysis, .. }) = update.reply()
            && moves == self.line.played()
        {
            self.analysis = Some(analysis.clone());
        }
        match update.event() {
            Event::RoundStarted { .. } | Event::Snapshot
                if update.game().line().start() != self.line.start() =>
            {
                return false;
            }
            // A move in the game underneath has cancelled the analysis.
            _ if changes_position(update) => self.ask(ui),
            _ => {}
        }
        true
    }

    fn offers(&self, action: Action, scene: &Scene<'_>) -> bool {
        match action {
            Action::Enter | Action::NextLine => self.line.outcome().is_none(),
            Action::NewRound => {
                self.line.outcome().is_none() && scene.allows(&Command::NewGame(Box::default()))
            }
            _ => true,
        }
    }

    fn takes_cells(&self, _: &Scene<'_>) -> bool {
        true
    }

    fn close(&mut self, ui: &mut Ui) {
        ui.send(Command::StopAnalysis);
    }
}

impl AnalysisScreen {
    /// Opens on the round's moves, with `shown` of them on the board.
    pub fn open(scene: &mut Scene<'_>, shown: usize) -> Step {
        if !scene.can_analyze() {
            // The Controller says why not.
            return Step::Send(Command::Threats);
        }
        let (line, cursor) = (scene.line_of_play().at(shown), Cursor::new(scene.game));
        let study = AnalysisScreen { line, analysis: None, picked: None, cursor };
        study.ask(scene.ui);
        Step::Open(Box::new(study))
    }

    fn shown(&self) -> usize {
        self.line.played().len()
    }

    fn lines(&self) -> &[Candidate] {
        self.analysis.as_ref().map_or(&[], |analysis| &analysis.lines)
    }

    fn picked_line(&self) -> Option<&Candidate> {
        self.lines().iter().find(|line| Some(line.cell) == self.picked)
    }

    fn pick(&mut self, rank: usize) {
        self.picked = self.lines().get(rank).map(|line| line.cell);
    }

    fn ask(&self, ui: &mut Ui) {
        let query = Query::default().with_lines(ui.lines).with_moves(self.line.played());
        let is_over = self.line.outcome().is_some();
        ui.send(if is_over {
            Command::StopAnalysis.into()
        } else {
            Command::Analyze(query).live()
        });
    }

    fn go(&mut self, shown: usize, ui: &mut Ui) {
        if shown.min(self.line.moves().len()) != self.shown() {
            self.line.seek(shown);
            self.analysis = None;
            self.picked = None;
            self.ask(ui);
        }
    }

    /// Plays the first of `cells`, and keeps the rest to be stepped through.
    fn play(&mut self, cells: &[Cell], scene: &mut Scene<'_>) {
        let (shown, Some(&first)) = (self.shown(), cells.first()) else { return };
        let played = cells.iter().try_for_each(|&cell| self.line.play(cell));
        self.line.seek(shown);
        match played {
            Err(_) if self.line.outcome().is_some() => {
                scene.ui.remark("this line is over; step back to try another");
            }
            Err(error) => scene.ui.remark(scene.legend().move_error(error)),
            Ok(()) => {
                self.cursor.cell = first;
                self.go(shown + 1, scene.ui);
            }
        }
    }

    /// The person plays the side to move. A board that was only analysed has no opponent, so it
    /// gets the one that was chosen last at Home.
    fn start_game(&self, scene: &mut Scene<'_>) -> Step {
        if self.line.outcome().is_some() {
            scene.ui.remark("this line is over; step back to play on");
            return Step::Stay;
        }
        let has_computer =
            Mark::ALL.iter().any(|&mark| scene.game.setup().player(mark).is_computer());
        let last = &scene.ui.memory.settings.last;
        let chosen =
            Mark::ALL.iter().filter_map(|&mark| last.player(mark)).find(|it| it.is_computer());
        let opponent = (!has_computer)
            .then(|| chosen.cloned().unwrap_or(Player::Computer(model::Level::Best)));
        let moves = MoveList::Cells(self.line.played().to_vec());
        confirm::start(scene, Command::PlayFrom { moves, opponent }, None)
    }

    /// The bar, the lines, and the moves so far with those still to step through.
    fn draw_pane(&self, canvas: &mut Canvas, area: Rect, board: &Board, legend: Legend<'_>) {
        if let Some(best) = self.lines().first() {
            graph::bar(canvas, below(area, 1), legend, graph::for_o(board.to_move(), best.chance));
        }
        if self.analysis.is_none() && board.outcome().is_none() {
            canvas.put(row(area, 1), Line::styled("Thinking…", FAINT));
        }
        let lines = below(area, 4);
        let moves_height = if lines.height >= 12 { lines.height / 3 } else { 0 };
        let each = ((lines.height - moves_height) / self.lines().len().max(1) as u16).clamp(1, 4);
        let tops = (0..lines.height - moves_height).step_by(each.into());
        let places = tops.map(|top| rows(lines, top, each));
        for ((rank, line), place) in self.lines().iter().enumerate().zip(places) {
            let style = if Some(line.cell) == self.picked { CHOSEN } else { BOLD };
            let colour = if rank == 0 { style::BEST } else { style::OTHER };
            let head = Span::styled(format!(" {:4}", legend.cell(line.cell)), colour);
            let head = Line::from_iter([head, " ".into(), Span::styled(words::worth(line), style)]);
            let rest = Line::styled(legend.cells(line.line.get(1..).unwrap_or_default()), FAINT);
            canvas.put(row(place, 0), head);
            canvas.put(rows(place, 1, 2), wrapped(rest));
            canvas.target(place, &[Action::Row(rank)]);
        }
        if moves_height > 0 {
            let place = below(area, area.height - moves_height);
            canvas.put(row(place, 0), Line::styled("Moves", BOLD));
            // The moves around this position, as many as surely fit.
            let room = usize::from(moves_height - 1)
                * usize::from(area.width / if legend.is_lettered() { 4 } else { 6 });
            let first = self
                .shown()
                .saturating_sub(room / 2)
                .min(self.line.moves().len().saturating_sub(room));
            let name = |(number, &cell): (usize, &Cell)| {
                let style = if number < self.shown() { PLAIN } else { FAINT };
                let style = if number == self.shown() { CHOSEN } else { style };
                [Span::styled(legend.cell(cell), style), " ".into()]
            };
            let moves: Line<'_> = (1..).zip(self.line.moves()).skip(first).flat_map(name).collect();
            canvas.put(below(place, 1), wrapped(moves));
        }
        if let Some(analysis) = &self.analysis
            && area.width >= 24
        {
            let title = Rect { y: area.y - 1, height: 1, ..area };
            canvas.put(title, Span::styled(nodes(analysis.nodes), FAINT).into_right_aligned_line());
        }
    }
}

/// A candidate's worth in the two or three columns of a cell.
fn label(line: &Candidate) -> String {
    let moves = line.wins_in.map(|moves| moves.to_string()).unwrap_or_default();
    match line.value {
        Value::Win => format!("W{moves}"),
        Value::Loss => format!("L{moves}"),
        Value::Draw => "=".into(),
        _ => format!("{}%", line.chance.percent().min(99)),
    }
}

fn nodes(count: u64) -> String {
    match count {
        0..10_000 => format!("{count} nodes"),
        10_000..10_000_000 => format!("{}k nodes", count / 1000),
        _ => format!("{}M nodes", count / 1_000_000),
    }
}
