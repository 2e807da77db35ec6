//! A study: the board and the tree of moves, beside the engine's lines, the review or the explorer.

mod panes;

use super::confirm;
use super::cursor::Cursor;
use super::prelude::*;
use super::prompt::{Prompt, Wanted};
use crate::model::{self, Outcome};
use crate::options::MoveList;
use crate::protocol::Query;
use crate::study::{FileChoice, NodeId, StudyAction, StudyState};
use crate::view::terminal::scene::Pane;
use crate::view::terminal::widgets::tree;
use panes::Panel;

#[derive(Debug)]
pub struct StudyScreen {
    pane: Pane,
    cursor: Cursor,
    /// The node that `picked` and `scroll` are about.
    node: Option<NodeId>,
    /// The row of the pane that Enter takes.
    picked: Option<usize>,
    /// How many rows of the comment are above its room.
    scroll: u16,
    /// What the engine was last asked for.
    work: Option<Work>,
}

#[derive(Debug, PartialEq)]
enum Work {
    Lines(model::Line),
    Review(Vec<NodeId>),
}

impl Screen for StudyScreen {
    fn keymap(&self) -> &'static Keymap {
        if self.pane == Pane::Review { &keymap::REVIEW } else { &keymap::STUDY }
    }

    fn follow(&mut self, scene: &mut Scene<'_>, is_seen: bool) {
        let Some(study) = scene.context.study() else { return };
        self.cursor.follow(scene.game);
        if study.explorer.is_some() && !std::mem::replace(&mut scene.ui.has_explorer, true) {
            scene.ui.pane = Pane::Explorer;
        }
        let has_moved = self.node.replace(study.node) != Some(study.node);
        if std::mem::replace(&mut self.pane, scene.ui.pane) != self.pane || has_moved {
            self.picked = None;
            self.scroll = 0;
        }
        let work = match self.pane {
            Pane::Lines if is_seen && study.outcome.is_none() => {
                Some(Work::Lines(study.position.clone()))
            }
            Pane::Review if study.review.verdicts.contains(&None) => {
                Some(Work::Review(study.review.nodes.clone()))
            }
            _ => None,
        };
        if work != self.work {
            scene.ui.send(Command::StopAnalysis);
            let query = Query::default().with_lines(scene.ui.lines);
            match work {
                Some(Work::Lines(_)) => scene.ui.send(Command::Analyze(query).live()),
                Some(Work::Review(_)) => scene.ui.send(Command::Review.live()),
                None => {}
            }
            self.work = work;
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let Some(study) = scene.context.study() else { return };
        let panel = self.panel(scene, study);
        let (area, side) = pane::wide(canvas, scene, &panel.title());
        let rest = panel.draw(canvas, side);
        tree::draw(canvas, rest, study, self.scroll, scene);

        let has_cursor =
            study.outcome.is_none() && self.picked.is_none() && self.pane != Pane::Review;
        let picture = Picture::new(scene, study.position.board(), study.position.played());
        let picture = picture.cursor(has_cursor.then(|| self.cursor.shown(scene)));
        let card = panel.on(picture).draw(canvas, area, &mut self.cursor.corner);
        let title = if self.pane == Pane::Review { "Review" } else { "Study" };
        let title = format!("{title}{}", if study.saved { "" } else { " (not saved)" });
        let rules = words::board(scene.game.rules());
        let about =
            [Some(&study.about).filter(|it| !it.is_empty()), study.opening.as_ref(), Some(&rules)];
        let about: Vec<&str> = about.into_iter().flatten().map(String::as_str).collect();
        header::titled(canvas, scene, &title, &about.join(" · "));
        status::draw(canvas, card, self.describe(canvas, scene, study), None);
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let Some(study) = scene.context.study() else { return Step::Pass };
        let cell = self.cursor.cell;
        Step::Send(Command::Study(match action {
            Action::Undo => return Step::Send(Command::Step { by: -1 }),
            Action::Redo => return Step::Send(Command::Step { by: 1 }),
            Action::ToStart => return Step::Send(Command::Seek(0)),
            Action::ToEnd => return Step::Send(Command::Seek(usize::MAX)),
            Action::NextGame => StudyAction::Branch { by: 1 },
            Action::PreviousGame => StudyAction::Branch { by: -1 },
            Action::Pass => StudyAction::Pass,
            Action::Promote => StudyAction::Promote,
            Action::Delete if study.node != crate::study::Tree::ROOT => {
                scene.ui.remark("deleted; z brings it back");
                StudyAction::Delete
            }
            Action::Restore => StudyAction::Restore,
            Action::Mark => StudyAction::Mark { cell },
            Action::Label => return Prompt::open(Wanted::Label(cell), ""),
            Action::Comment => return Prompt::open(Wanted::Comment, &study.comment),
            Action::Export => return Prompt::open(Wanted::Export, ""),
            Action::Open => return Prompt::open(Wanted::Open, ""),
            Action::Add if self.pane == Pane::Explorer => return Prompt::open(Wanted::Explore, ""),
            Action::Add => StudyAction::AddLine { rank: self.picked.unwrap_or(0) },
            Action::Explorer if study.explorer.is_none() => {
                StudyAction::Explore { paths: Vec::new() }
            }
            Action::Back if study.explorer.as_ref().is_some_and(|it| it.loading.is_some()) => {
                StudyAction::StopLoading
            }
            Action::Back if self.picked.is_none() && scene.role != Role::Study => {
                StudyAction::Close
            }
            Action::NewRound => return start_game(scene, study),
            _ if self.pane == Pane::Review => return self.act_in_review(action, scene, study),
            _ => return self.act_on_board(action, scene, study),
        }))
    }

    fn supports(&self, action: Action, scene: &Scene<'_>) -> bool {
        match action {
            Action::NewRound | Action::Open => scene.allows(&Command::NewGame(Box::default())),
            Action::Stats => scene.role != Role::Study,
            _ => true,
        }
    }

    fn offers(&self, action: Action, scene: &Scene<'_>) -> bool {
        let Some(study) = scene.context.study() else { return true };
        let is_mistake = study.review.verdict().is_some_and(|it| it.better.is_some());
        match (action, self.pane) {
            (Action::Enter, Pane::Review) => scene.allows(&Command::Study(StudyAction::TryAgain)),
            (Action::NextLine | Action::Solution, Pane::Review) => is_mistake,
            (Action::NextMistake, _) => study.review.turning_point.is_some(),
            (Action::Add, pane) => pane != Pane::Notes,
            _ => true,
        }
    }
}

impl StudyScreen {
    pub fn new(scene: &Scene<'_>) -> StudyScreen {
        let (pane, cursor) = (scene.ui.pane, Cursor::new(scene.game));
        StudyScreen { pane, cursor, node: None, picked: None, scroll: 0, work: None }
    }

    /// Opens the study of the round, with `pane` beside it.
    pub fn open(scene: &mut Scene<'_>, pane: Pane) -> Step {
        let (game, is_review) = (scene.game, pane == Pane::Review);
        let is_playing =
            game.outcome().is_none() && !game.is_practice() && scene.role != Role::Replay;
        if is_review && is_playing && !scene.is_studying() {
            return Step::Remark("a round can be reviewed once it is over".into());
        } else if is_review && !scene.allows(&Command::Review) && !game.is_practice() {
            // The Controller says why not.
            return Step::Send(Command::Review);
        }
        scene.ui.pane = pane;
        scene.ui.send(Command::Study(StudyAction::Open));
        if is_review && scene.role == Role::Replay && game.moves().is_empty() {
            scene.ui.send(Command::Seek(usize::MAX));
        }
        Step::Stay
    }

    fn panel<'a>(&self, scene: &Scene<'a>, study: &'a StudyState) -> Panel<'a> {
        Panel { pane: self.pane, picked: self.picked, study, legend: scene.legend() }
    }

    fn act_on_board(&mut self, action: Action, scene: &mut Scene<'_>, study: &StudyState) -> Step {
        let rows = self.panel(scene, study).count();
        match (action, self.picked) {
            (Action::Analysis, _) if self.pane == Pane::Lines => scene.ui.pane = Pane::Notes,
            (Action::Explorer, _) => scene.ui.pane = Pane::Explorer,
            (Action::ScrollUp, _) => self.scroll = self.scroll.saturating_sub(3),
            (Action::ScrollDown, _) => self.scroll = self.scroll.saturating_add(3),
            (Action::NextLine, picked) => {
                self.picked = Some(picked.map_or(0, |it| it + 1)).filter(|&it| it < rows)
            }
            (Action::Row(row), picked) if picked != Some(row) => self.picked = Some(row),
            (Action::Row(_) | Action::Enter, Some(row)) => return self.take(row, scene, study),
            (Action::Back, Some(_)) => self.picked = None,
            _ => {
                let step = self.cursor.act(action);
                self.picked.take_if(|_| !matches!(step, Step::Pass));
                return step;
            }
        }
        Step::Stay
    }

    fn act_in_review(&mut self, action: Action, scene: &mut Scene<'_>, study: &StudyState) -> Step {
        let (review, send) = (&study.review, |action| Step::Send(Command::Study(action)));
        let is_aside = review.number > 0 && !panes::is_at_reviewed_move(study);
        let mut mistakes =
            review.verdicts.iter().flatten().filter(|it| it.better.is_some()).map(|it| it.number);
        let number = match action {
            Action::Enter => return send(StudyAction::TryAgain),
            Action::Review if scene.role != Role::Study => return send(StudyAction::Close),
            Action::At(cell) => return Step::Send(Command::Place(cell)),
            Action::NextLine | Action::Solution if is_aside => Some(review.number),
            Action::NextLine => return send(StudyAction::Better),
            Action::Solution => return send(StudyAction::Refutation),
            Action::NextMistake => {
                mistakes.clone().find(|&it| it > review.number).or(mistakes.next())
            }
            Action::TurningPoint => review.turning_point,
            _ => match list::seek(review.number, action) {
                None => return Step::Pass,
                number => number,
            },
        };
        let Some(number) = number else {
            return Step::Remark("no mistake has been found".into());
        };
        let node = review.nodes.get(number.max(1) - 1).or(review.nodes.last());
        node.map_or(Step::Stay, |&node| send(StudyAction::Go { node }))
    }

    /// Adds the engine's line of that row, plays the explorer's move, or opens its game.
    fn take(&mut self, row: usize, scene: &mut Scene<'_>, study: &StudyState) -> Step {
        let Some(explorer) = study.explorer.as_ref().filter(|_| self.pane == Pane::Explorer) else {
            return Step::Send(Command::Study(StudyAction::AddLine { rank: row }));
        };
        let moves = &explorer.explored.moves;
        match (moves.get(row), explorer.examples.get(row.wrapping_sub(moves.len()))) {
            (Some(next), _) => Step::Send(Command::Place(next.cell)),
            (None, Some(game)) => {
                let file = FileChoice { moves: study.path.len(), ..game.into() };
                confirm::start(scene, Command::OpenFile(file), None)
            }
            (None, None) => Step::Stay,
        }
    }

    fn describe<'a>(&self, canvas: &Canvas, scene: &'a Scene<'_>, study: &StudyState) -> Line<'a> {
        let (legend, review) = (scene.legend(), &study.review);
        if self.pane == Pane::Review && panes::is_at_reviewed_move(study) {
            let verdict = review.verdict().map_or("Judging…".into(), |it| legend.verdict(it));
            return Line::raw(scene.ui.note.clone().unwrap_or(verdict));
        }
        let mut line = match study.outcome {
            Some(Outcome::Won(mark)) => status::turn(scene, mark, " has won"),
            Some(Outcome::Drawn) => Line::raw("It's a draw"),
            None => status::turn(scene, study.position.board().to_move(), " to move"),
        };
        status::add(&mut line, format!("move {} of {}", study.path.len(), study.length), PLAIN);
        if scene.game.running().is_some() && scene.role != Role::Replay {
            status::add(&mut line, "the game's clock is running", style::BAD);
        }
        let advice = self.picked.map(|_| "enter takes this row".into());
        status::finish(&mut line, canvas, scene, advice.or(study.heading(*legend)));
        line
    }
}

/// The person plays the side to move. A board that was only analysed has no opponent, so it
/// gets the one that was chosen last at Home.
fn start_game(scene: &mut Scene<'_>, study: &StudyState) -> Step {
    if study.outcome.is_some() {
        return Step::Remark("this line is over; step back to play on".into());
    }
    let has_computer = scene.game.setup().has_computer();
    let last = &scene.ui.memory.settings.last;
    let chosen = Mark::ALL.iter().filter_map(|&mark| last.player(mark)).find(|it| it.is_computer());
    let opponent =
        (!has_computer).then(|| chosen.cloned().unwrap_or(Player::Computer(model::Level::Best)));
    let moves = MoveList::Cells(study.position.played().to_vec());
    confirm::start(scene, Command::PlayFrom { moves, opponent }, None)
}
