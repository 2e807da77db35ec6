//! What the plain view prints, and in which order.

use std::io;
use std::sync::Arc;

use super::grid::grid;
use super::speech;
use crate::controller::Context;
use crate::engine::Verdict;
use crate::model::{Cell, Event, Game, Notation, Opening, Question, Reason};
use crate::protocol::{Reply, Role, Update};
use crate::study::StudyState;
use crate::view::stdio::print;
use crate::words::{self, Names, Style, stats};

const RETRY: &str = "The inserted field is not valid. Try again:";
/// How much can pile up behind the stats before it is dropped.
const BACKLOG: usize = 64 * 1024;

/// Text that is yet to be printed.
///
/// The grid, the result and the prompt are only marked as due, and written when something must
/// follow them. So two undos print one grid, and "Press enter" appears only where it is true.
#[derive(Debug, Default)]
pub(super) struct Page {
    pub(super) style: Style,
    /// True if each move is said, and the grid is printed only when it is asked for.
    pub(super) no_grid: bool,
    /// The question that is being asked. The game waits behind it.
    pub(super) question: Option<Question>,
    /// The move that was typed last, which need not be said back.
    pub(super) typed: Option<Cell>,
    has_greeted: bool,
    verdicts: Vec<Verdict>,
    /// True while the moves that a practice round starts after are being made.
    pub(super) is_setting_up: bool,
    players: Option<String>,
    /// As they were last told of.
    study: Option<Arc<StudyState>>,
    rating: Option<String>,
    /// True while the stats hold the screen, and the game's text waits.
    pub(super) paused: bool,
    text: String,
    grid: Option<String>,
    result: Option<String>,
    prompt_shown: bool,
    retrying: bool,
}

impl Page {
    pub(super) fn say(&mut self, line: &str) {
        self.write_due();
        self.text.extend([line, "\n"]);
        self.prompt_shown = false;
        self.retrying = false;
    }

    pub(super) fn show(&mut self, update: &Update) {
        let (game, names) = (update.game(), self.style.names(update.game()));
        let is_host = update.role() == Some(Role::Host);
        if let Some(greeting) = names.greeting().filter(|_| is_host && !self.has_greeted) {
            self.has_greeted = true;
            self.say(&greeting);
        }
        let question = game.questions().first().copied().filter(|_| is_host);
        let is_answered = std::mem::replace(&mut self.question, question).is_some();
        if question.is_some() && !update.is_answer() {
            self.prompt_shown = false;
            return;
        }
        match *update.event() {
            Event::Snapshot => {
                self.start_afresh(names, update.role());
                if is_answered && game.moves().is_empty() {
                    self.announce_round(game);
                }
            }
            Event::RoundStarted { practice, .. } => {
                self.announce_round(game);
                self.is_setting_up = practice && update.role() != Some(Role::Replay);
            }
            Event::MarkPlaced { .. } if self.is_setting_up => self.redraw(game),
            Event::MarkPlaced { mark, cell, took, .. } => {
                if self.typed.take() != Some(cell) || self.no_grid {
                    let time = took.map(|time| format!(" ({:.1} s)", time.as_secs_f64()));
                    let move_made = speech::move_made(names, mark, cell);
                    self.say(&format!("{move_made}.{}", time.unwrap_or_default()));
                }
                self.redraw(game);
                self.text.extend(self.grid.take());
            }
            Event::MoveUndone { mark, cell, .. } => {
                self.grid = None;
                self.say(&format!("Took back {}.", speech::mark_at(names, mark, cell)));
                self.redraw(game);
            }
            Event::Decided { .. } | Event::DecisionUndone { .. } => {
                self.grid = None;
                self.typed = None;
                self.say_answer(update);
                self.redraw(game);
            }
            Event::RoundWon { .. } | Event::RoundDrawn { .. } => {
                self.result = speech::result(names);
                self.prompt_shown = false;
            }
            _ => self.say_answer(&update.worded(self.style)),
        }
    }

    /// Says what there is to say of an update that leaves the grid as it is.
    fn say_answer(&mut self, update: &Update) {
        let (event, names) = (update.event(), self.style.names(update.game()));
        let sentence = match (event, update.reply()) {
            (Event::MoveRejected { reason, message, .. }, _) => {
                self.say(message);
                self.typed = None;
                self.retrying = !matches!(reason, Reason::NotYourTurn | Reason::Stale);
                return;
            }
            (Event::Notice { message }, _) => Some(message.clone()),
            (Event::Hint { line, .. }, _) => names.hint(event).map(|hint| match line.len() {
                0 | 1 => hint,
                _ => format!("{hint}\nThe line: {}", names.cells(line)),
            }),
            (Event::Puzzle, _) => update.puzzle().and_then(|state| speech::puzzle(names, state)),
            (_, Some(Reply::Analysis { analysis, .. })) => Some(speech::analysis(names, analysis)),
            (_, Some(Reply::Advice { message, .. })) => Some(message.clone()),
            (_, Some(Reply::Threats { threats })) => Some(speech::threats(names, threats)),
            (_, Some(Reply::Review(reviewed))) => {
                self.verdicts.retain(|earlier| earlier.number < reviewed.verdict.number);
                self.verdicts.push(reviewed.verdict.clone());
                let studied = self.study.as_ref().map(|study| study.review.nodes.len());
                let is_last =
                    reviewed.verdict.number == studied.unwrap_or(names.game.moves().len());
                is_last.then(|| speech::review(names, &self.verdicts))
            }
            _ => names.guest_news(event).or(names.decision_news(event)).map(|news| news + "."),
        };
        if let Some(sentence) = sentence {
            self.say(&sentence);
        }
    }

    /// Shows a game afresh. A replay says itself who played.
    fn start_afresh(&mut self, names: Names<'_>, role: Option<Role>) {
        let players = speech::players(names).filter(|_| role != Some(Role::Replay));
        self.grid = None;
        if let Some(players) = players.as_ref().filter(|_| players != self.players) {
            self.say(players);
        }
        self.players = players;
        if self.no_grid && !names.game.moves().is_empty() {
            self.say(&speech::last(names));
        }
        self.redraw(names.game);
    }

    fn announce_round(&mut self, game: &Game) {
        let practice = if game.is_practice() { ", practice" } else { "" };
        let opening =
            game.is_in_opening().then(|| format!(", {}", words::opening(game.setup().opening())));
        let (rules, opening) = (game.rules(), opening.unwrap_or_default());
        let heading = format!("Round {}: {rules}{opening}{practice}\n", game.round());
        self.grid = None;
        // A new size ends the questions with a snapshot, and then starts the round.
        if !self.text.ends_with(&heading) {
            self.say(heading.trim_end());
        }
        self.redraw(game);
    }

    /// Says what the game is waiting for, unless that is the last thing said.
    pub(super) fn prompt(&mut self, context: &Context<'_>) {
        let (study, rating) = (context.study().cloned(), context.rating().map(String::from));
        self.prompt_shown &= std::mem::replace(&mut self.study, study) == self.study;
        let is_news = std::mem::replace(&mut self.rating, rating) != self.rating;
        if let Some(rating) = self.rating.clone().filter(|_| is_news) {
            self.say(&format!("{rating}."));
        }
        if self.prompt_shown {
            return;
        } else if context.role() == Role::Watcher || context.game().has_ended() {
            return self.write_due();
        }
        let prompt = self.awaited(context);
        let is_our_move = context.is_our_move() && !self.retrying;
        let (game, names) = (context.game(), self.style.names(context.game()));
        let has_colours = game.setup().opening() != Opening::None;
        let colours = has_colours.then(|| speech::colours(names));
        let notes =
            [colours, speech::offers(names), speech::forbidden(names), speech::clocks(names)];
        let notes = notes.into_iter().flatten().filter(|_| is_our_move);
        let unsaved = context.is_unsaved().then(|| "The game is not saved.".to_owned());
        self.result = None;
        self.write_due();
        self.text.extend(notes.chain(unsaved).chain([prompt]).map(|line| line + "\n"));
        self.prompt_shown = true;
    }

    fn awaited(&self, context: &Context<'_>) -> String {
        let (game, names) = (context.game(), self.style.names(context.game()));
        let (mark, size) = (game.turn().mark, game.board().board_size());
        let token = names.side(mark);
        if let Some(question) = self.question {
            question.prompt(game.setup())
        } else if let Some(pending) = game.pending().filter(|it| context.plays(it.mark))
            && let Some(asked) = names.proposal().or(names.prompt())
        {
            format!("{asked}. Type {}:", speech::answers(pending.ask))
        } else if let Some(study) = context.study() {
            speech::study(names, study)
        } else if let Some(result) = speech::result(names) {
            format!("{result}. Press enter to start a new round")
        } else if game.is_seat_empty(mark) {
            format!("Waiting for {token}, whose seat is empty: tictactoe join")
        } else if let Some(prompt) = names.prompt().filter(|_| !context.is_our_move()) {
            format!("Waiting for {prompt}.")
        } else if !context.is_our_move() {
            format!("Waiting for {token} to move.")
        } else if self.retrying {
            RETRY.to_owned()
        } else if names.notation() == Notation::Number {
            format!("{token}: please enter the number of your square (1-{}):", size * size)
        } else if names.notation() == Notation::Gomoku {
            let centre = names.cell(game.rules().middle());
            format!("{token}: please enter the position of your mark (such as {centre}):")
        } else {
            format!("{token}: please enter the position of your mark (row:column):")
        }
    }

    /// The grid, to be said in place of any that is due.
    pub(super) fn take_grid(&mut self, game: &Game) -> String {
        self.grid = None;
        grid(game, self.style.names(game).notation()).trim_end().to_owned()
    }

    /// Prints the stats, and holds back the game's text until [`Page::resume`].
    pub(super) fn pause(&mut self, game: &Game) -> io::Result<()> {
        self.flush()?;
        self.paused = true;
        let stats = stats(game.setup(), game.score()).join("\n");
        print(&(stats + "\nPress enter to return to the game\n"))
    }

    pub(super) fn resume(&mut self, game: &Game) {
        // A move made in the meantime has brought its own grid.
        if self.text.is_empty() && self.question.is_none() {
            self.grid = self.grid_of(game);
        }
        self.paused = false;
        self.prompt_shown = false;
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        if !self.paused && !self.text.is_empty() {
            print(&self.text)?;
        }
        if !self.paused || self.text.len() > BACKLOG {
            self.text.clear();
        }
        Ok(())
    }

    pub(super) fn write_due(&mut self) {
        self.text.extend(self.grid.take());
        self.text.extend(self.result.take().map(|result| result + ".\n"));
    }

    fn grid_of(&self, game: &Game) -> Option<String> {
        (!self.no_grid).then(|| grid(game, self.style.names(game).notation()))
    }

    fn redraw(&mut self, game: &Game) {
        self.grid = self.grid_of(game);
        self.prompt_shown = false;
        self.retrying = false;
    }
}
