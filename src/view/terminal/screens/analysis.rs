//! The analysis board. It keeps a line of play of its own, and asks the Controller about each
//! position; the game underneath is left as it is.

use ratatui::widgets::{Paragraph, Wrap};

use super::confirm;
use super::cursor::Cursor;
use super::prelude::*;
use crate::controller::{Options, Query};
use crate::model::{
    Analysis, Board, Candidate, Cell, Event, Level, Mark, Outcome, Player, Update, Value,
};

#[derive(Debug)]
pub struct Study {
    /// The position before the first move.
    start: Board,
    moves: Vec<Cell>,
    /// How many of them are on the board.
    shown: usize,
    /// The latest word on that position.
    analysis: Option<Analysis>,
    /// The first move of the line that is shown as ghosts. The lines change places as they improve.
    picked: Option<Cell>,
    cursor: Cursor,
}

impl Screen for Study {
    fn keymap(&self) -> &'static Keymap {
        &keymap::STUDY
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let (board, legend) = (self.board(), scene.legend());
        let (area, pane) = pane::split(canvas, scene, "Best lines");
        self.draw_pane(canvas, pane, &board, legend);
        let cursor =
            (board.outcome().is_none() && self.picked.is_none()).then(|| self.cursor.shown(scene));
        let picture = Picture::new(scene, &board, &self.moves[..self.shown]).cursor(cursor);
        let sign = |(rank, line): (usize, &Candidate)| {
            (
                line.cell,
                if rank == 0 { Sign::Best(label(line)) } else { Sign::Candidate(label(line)) },
            )
        };
        let picture = match self.picked_line() {
            Some(picked) => picture.ghosts(&picked.line),
            None => picture.signs(self.lines().iter().enumerate().map(sign)),
        };
        let card = picture.draw(canvas, area, &mut self.cursor.corner);
        header::titled(canvas, scene, "Analysis", &legend::board(board.rules()));

        let mut line = match board.outcome() {
            Some(Outcome::Won(mark)) => status::turn(scene, mark, " has won"),
            Some(_) => Line::raw("It's a draw"),
            None => status::turn(scene, board.to_move(), " to move"),
        };
        status::add(&mut line, format!("move {} of {}", self.shown, self.moves.len()), PLAIN);
        status::finish(
            &mut line,
            canvas,
            scene,
            self.picked.map(|_| "enter walks this line".into()),
        );
        status::draw(canvas, card, line, None);
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let picked = self.picked_line().map(|picked| picked.line.clone());
        let rank = self.lines().iter().position(|line| Some(line.cell) == self.picked);
        match (action, picked) {
            (Action::Undo, _) => self.go(self.shown.saturating_sub(1), scene.ui),
            (Action::Redo, _) => self.go(self.shown + 1, scene.ui),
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
                    self.picked.take_if(|_| !matches!(step, Step::Pass));
                    return step;
                }
            },
        }
        Step::Stay
    }

    fn show(&mut self, update: &Update, ui: &mut Ui) -> bool {
        match update.event() {
            Event::Analysis { moves, analysis, .. } if moves[..] == self.moves[..self.shown] => {
                self.analysis = Some(Analysis::clone(analysis));
            }
            Event::RoundStarted { .. } | Event::Snapshot if update.game().start() != self.start => {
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
            Action::Enter | Action::NextLine => self.board().outcome().is_none(),
            Action::NewRound => {
                self.board().outcome().is_none() && scene.allows(&Command::NewGame(Box::default()))
            }
            _ => true,
        }
    }

    fn takes_cells(&self, _: &Scene<'_>) -> bool {
        true
    }

    fn close(&mut self, ui: &mut Ui) {
        ui.commands.push_back(Command::StopAnalysis);
    }
}

impl Study {
    /// Opens on the round's moves, with `shown` of them on the board.
    pub fn open(scene: &mut Scene<'_>, shown: usize) -> Step {
        if !super::can_analyze(scene) {
            // The Controller says why not.
            return Step::Send(Command::Threats);
        }
        let moves = scene.line_of_play();
        let (start, cursor) = (scene.game.start(), Cursor::new(scene.game));
        let study = Study {
            start,
            shown: shown.min(moves.len()),
            moves,
            analysis: None,
            picked: None,
            cursor,
        };
        study.ask(scene.ui);
        Step::Open(Box::new(study))
    }

    fn board(&self) -> Board {
        let mut board = self.start.clone();
        // Each of these was legal when it was added.
        self.moves[..self.shown].iter().for_each(|&cell| _ = board.place(cell));
        board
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
        let mut query = Query::default();
        (query.lines, query.moves, query.live) =
            (ui.lines, Some(self.moves[..self.shown].to_vec()), true);
        let is_over = self.board().outcome().is_some();
        ui.commands.push_back(if is_over {
            Command::StopAnalysis
        } else {
            Command::Analyze(query)
        });
    }

    fn go(&mut self, shown: usize, ui: &mut Ui) {
        let shown = shown.min(self.moves.len());
        if shown != self.shown {
            (self.shown, self.analysis, self.picked) = (shown, None, None);
            self.ask(ui);
        }
    }

    /// Plays the first move of `line`, and keeps the rest to be stepped through.
    fn play(&mut self, line: &[Cell], scene: &mut Scene<'_>) {
        let (board, Some(&first)) = (self.board(), line.first()) else { return };
        let over =
            board.outcome().map(|_| "this line is over; step back to try another".to_owned());
        if let Some(why) = over.or(scene.legend().refusal(&board, first)) {
            return scene.ui.remark(why);
        } else if !self.moves[self.shown..].starts_with(line) {
            self.moves.splice(self.shown.., line.iter().copied());
        }
        self.cursor.cell = first;
        self.go(self.shown + 1, scene.ui);
    }

    /// The person plays the side to move, against this game's computer or else the best.
    fn new_game(&self, scene: &Scene<'_>) -> Command {
        let mut players = Mark::ALL.into_iter().map(|mark| scene.game.setup().player(mark));
        let computer = players
            .find(|player| player.is_computer())
            .cloned()
            .unwrap_or(Player::Computer(Level::Best));
        let mut seats = [Some(Player::Human), Some(computer)];
        seats.rotate_left(self.board().to_move() as usize);
        let mut options = Options::default();
        [options.o, options.x] = seats;
        let moves: Vec<String> = self.moves[..self.shown].iter().map(Cell::to_string).collect();
        (options.from_round, options.moves) =
            (true, Some(moves.join(" ")).filter(|list| !list.is_empty()));
        Command::NewGame(options.into())
    }

    fn start_game(&self, scene: &mut Scene<'_>) -> Step {
        if self.board().outcome().is_some() {
            scene.ui.remark("this line is over; step back to play on".into());
            return Step::Stay;
        }
        confirm::start(scene, self.new_game(scene), None)
    }

    /// The bar, the lines, and the moves so far with those still to step through.
    fn draw_pane(&self, canvas: &mut Canvas, area: Rect, board: &Board, legend: Legend<'_>) {
        let wrapped = |line| Paragraph::new(line).wrap(Wrap { trim: true });
        if let Some(best) = self.lines().first() {
            graph::bar(
                canvas,
                Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area },
                legend,
                graph::for_o(board.to_move(), best.chance),
            );
        }
        if self.analysis.is_none() && board.outcome().is_none() {
            canvas.put(row(area, 1), Line::styled("Thinking…", FAINT));
        }
        let lines = Rect { y: area.y + 4, height: area.height.saturating_sub(4), ..area };
        let moves_height = if lines.height >= 12 { lines.height / 3 } else { 0 };
        let each = ((lines.height - moves_height) / self.lines().len().max(1) as u16).clamp(1, 4);
        let places = (0..lines.height - moves_height)
            .step_by(each.into())
            .map(|n| Rect { height: each, ..row(lines, n) });
        for ((rank, line), place) in self.lines().iter().enumerate().zip(places) {
            let style = if Some(line.cell) == self.picked { CHOSEN } else { BOLD };
            let head = Span::styled(
                format!(" {:4}", legend.cell(line.cell)),
                if rank == 0 { style::BEST } else { style::OTHER },
            );
            let head = Line::from_iter([head, " ".into(), Span::styled(worth(line), style)]);
            let rest = Line::styled(legend.cells(line.line.get(1..).unwrap_or_default()), FAINT);
            canvas.put(row(place, 0), head);
            let below = Rect { y: place.y + 1, height: (each - 1).min(2), ..place };
            canvas.put(below.intersection(area), wrapped(rest));
            canvas.target(place.intersection(area), &[Action::Row(rank)]);
        }
        if moves_height > 0 {
            let place = Rect { y: area.bottom() - moves_height, height: moves_height, ..area };
            canvas.put(row(place, 0), Line::styled("Moves", BOLD));
            // The moves around this position, as many as surely fit.
            let room = usize::from(moves_height - 1)
                * usize::from(area.width / if legend.is_lettered() { 4 } else { 6 });
            let first =
                self.shown.saturating_sub(room / 2).min(self.moves.len().saturating_sub(room));
            let name = |(number, &cell): (usize, &Cell)| {
                let style = [PLAIN, CHOSEN, FAINT][(number.cmp(&self.shown) as i8 + 1) as usize];
                [Span::styled(legend.cell(cell), style), " ".into()]
            };
            let moves: Line<'_> = (1..).zip(&self.moves).skip(first).flat_map(name).collect();
            canvas.put(Rect { y: place.y + 1, height: moves_height - 1, ..place }, wrapped(moves));
        }
        if let Some(analysis) = self.analysis.as_ref().filter(|_| area.width >= 24) {
            let title = Rect { y: area.y - 1, height: 1, ..area };
            canvas
                .put(title, Line::from(Span::styled(nodes(analysis.nodes), FAINT)).right_aligned());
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

fn worth(line: &Candidate) -> String {
    let moves = line.wins_in.map(|moves| format!(" in {moves}")).unwrap_or_default();
    match line.value {
        Value::Win => format!("wins{moves}"),
        Value::Loss => format!("loses{moves}"),
        Value::Draw => "draws".into(),
        _ => line.chance.to_string(),
    }
}

fn nodes(count: u64) -> String {
    match count {
        0..10_000 => format!("{count} nodes"),
        10_000..10_000_000 => format!("{}k nodes", count / 1000),
        _ => format!("{}M nodes", count / 1_000_000),
    }
}
