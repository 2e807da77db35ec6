//! The saved games, and the person's record against the computer.

use std::cmp::Ordering;

use ratatui::layout::{Constraint, Layout};

use super::confirm::{self, Confirm};
use super::launch;
use super::prelude::*;
use crate::model::{Outcome, Rules, Win};
use crate::protocol::{Reply, SavedGame};

/// The rows under the list, for the record.
const RECORD_ROWS: u16 = 5;

#[derive(Debug)]
pub struct GamesScreen {
    games: Vec<SavedGame>,
    selected: usize,
}

/// The rounds that the person won, lost and drew against each level that they have met.
type Record = Vec<(Player, [u64; 3])>;

impl Screen for GamesScreen {
    fn keymap(&self) -> &'static Keymap {
        &keymap::GAMES
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let (window, count) = (canvas.window(), self.games.len());
        header::titled(canvas, scene, "Games", &format!("{count} saved"));
        let body = centred(window, 100, window.height - 4).inner(Margin::new(1, 0));
        let record_rows = if body.height > 2 * RECORD_ROWS { RECORD_ROWS } else { 0 };
        if let Some(game) = self.games.get(self.selected) {
            let heads = ["Last played", "Players", "Board", "Score", "Round"]
                .map(|head| Line::styled(head, FAINT));
            draw_row(canvas, row(body, 0), heads);
            let area = rows(body, 1, body.height - 1 - record_rows);
            for (index, place) in list::rows(canvas, area, count, self.selected) {
                draw_row(canvas, place, cells(&self.games[index]).map(Line::raw));
                canvas.buffer.set_style(place, if index == self.selected { CHOSEN } else { PLAIN });
            }
            if record_rows > 0 {
                self.draw_record(canvas, below(body, body.height - record_rows), game.rules);
            }
        } else {
            let words = wrapped("No saved games yet. A game is saved from its first move.");
            canvas.put(centred(body, body.width, 3), words.centered());
        }
        status::remark(canvas, scene.ui.note());
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let Some(game) = self.games.get(self.selected) else { return Step::Pass };
        let id = game.id.clone();
        match action {
            Action::Enter => confirm::start(scene, Command::ResumeGame(Some(id)), None),
            Action::Replay => confirm::start(scene, Command::ReplayGame(id), None),
            Action::Review => confirm::start(scene, Command::ReplayGame(id), Some(Action::Review)),
            Action::Delete => {
                let question =
                    format!("Delete the game of {}, for good?", words::date(game.played));
                Confirm::ask(scene, &question, "Delete", Command::DeleteGame(id)).open(scene)
            }
            Action::NewRound => {
                let rules = game.rules;
                let options = scene.ui.memory.settings.custom.against(suggest(&self.record(rules)));
                let (size, win) = (rules.board_size(), Win::Marks(rules.win_length()));
                launch::play(scene, settings::on_board(options, size, win, rules.rule()))
            }
            _ => {
                let Some(index) = list::seek(self.selected, action) else { return Step::Pass };
                self.selected = index.min(self.games.len() - 1);
                Step::Stay
            }
        }
    }

    fn show(&mut self, update: &Update, _: &mut Ui) -> bool {
        if let Some(Reply::Games { games }) = update.reply() {
            self.games.clone_from(games);
            self.selected = self.selected.min(games.len().saturating_sub(1));
        }
        true
    }

    fn offers(&self, action: Action, _: &Scene<'_>) -> bool {
        !self.games.is_empty() || matches!(action, Action::Back | Action::Help | Action::Exit)
    }
}

impl GamesScreen {
    pub fn open(scene: &mut Scene<'_>) -> Step {
        scene.ui.send(Command::ListGames);
        if !scene.allows(&Command::ListGames) {
            return Step::Stay;
        }
        Step::Open(Box::new(GamesScreen { games: Vec::new(), selected: 0 }))
    }

    /// The record under `rules` alone, since a level's strength depends on the board.
    fn record(&self, rules: Rules) -> Record {
        let against = |level: Player| {
            let mut counts = [0_u64; 3];
            for round in self.games.iter().flat_map(|game| &game.rounds) {
                let own = round.person_against_computer();
                let own = own.filter(|&own| round.rules == rules && round.players[!own] == level);
                match (own, round.outcome) {
                    (None, _) => {}
                    (Some(own), Outcome::Won(winner)) => counts[usize::from(winner != own)] += 1,
                    (Some(_), Outcome::Drawn) => counts[2] += 1,
                }
            }
            (counts != [0; 3]).then_some((level, counts))
        };
        levels().filter_map(against).collect()
    }

    fn draw_record(&self, canvas: &mut Canvas, area: Rect, rules: Rules) {
        let record = self.record(rules);
        let level = |player: &Player| words::level(player).unwrap_or_default();
        canvas.put(row(area, 0), Line::styled("─".repeat(area.width.into()), FAINT));
        let title = Span::styled(format!("Your record on {}", words::board(rules)), BOLD);
        canvas.put(row(area, 1), Line::from_iter([title, Span::styled("  won–lost–drawn", FAINT)]));
        let entry = |(player, [won, lost, drawn]): &(Player, [u64; 3])| {
            let style = match won.cmp(lost) {
                Ordering::Less => style::BAD,
                Ordering::Equal => BOLD,
                Ordering::Greater => style::GOOD,
            };
            Span::raw(level(player) + " ") + Span::styled(format!("{won}–{lost}–{drawn}   "), style)
        };
        let mut line: Line<'_> = record.iter().flat_map(entry).collect();
        if record.is_empty() {
            line = Line::styled("No round against the computer yet.", FAINT);
        }
        canvas.put(rows(area, 2, 2), wrapped(line));
        let key = keymap::GAMES.find(Action::NewRound).map_or("", |binding| binding.keys);
        let next = Span::raw("Try next: ") + Span::styled(level(&suggest(&record)), BOLD);
        canvas.put(row(area, 4), next + Span::styled(format!("  ({key} plays it)"), FAINT));
        canvas.target(row(area, 4), &[Action::NewRound]);
    }
}

fn levels() -> impl Iterator<Item = Player> {
    settings::all_opponents().into_iter().filter(Player::is_computer)
}

/// The level above the highest one that the person holds their own against, or else the one
/// below the lowest that they have met. The numbered levels count before the named ones, if they were played.
fn suggest(record: &Record) -> Player {
    let is_numbered = |player: &Player| matches!(player, Player::Numbered(_));
    let by_number = record.first().is_none_or(|(player, _)| is_numbered(player));
    let levels: Vec<Player> = levels().filter(|level| is_numbered(level) == by_number).collect();
    let index = |player| levels.iter().position(|level| level == player);
    let mut met = record.iter().filter_map(|(player, counts)| Some((index(player)?, counts)));
    let held = met.clone().rfind(|(_, [won, lost, _])| won > lost || *lost == 0);
    let held = held.map(|(index, _)| index + 1);
    let below =
        met.next().map(|(index, [won, lost, _])| index.saturating_sub(usize::from(lost > won)));
    levels[held.or(below).unwrap_or(0).min(levels.len() - 1)].clone()
}

fn cells(game: &SavedGame) -> [String; 5] {
    let [o, x] = Mark::ALL.map(|mark| game.score.wins(mark));
    let round = if game.unfinished { format!("move {}", game.moves) } else { "over".into() };
    [
        words::date(game.played),
        Mark::ALL.map(|mark| game.who(mark)).join(" vs "),
        words::board(game.rules),
        format!("{o}–{x}–{}", game.score.draws()),
        round,
    ]
}

/// As the window narrows, the last columns go.
fn draw_row(canvas: &mut Canvas, area: Rect, cells: [Line<'_>; 5]) {
    use Constraint::{Fill, Length};
    let widths =
        [Length(16), Fill(1), Length(if area.width >= 90 { 26 } else { 18 }), Length(7), Length(8)];
    let shown = [0, 0, 56, 64, 74].iter().filter(|&&least| area.width >= least).count();
    let places = Layout::horizontal(&widths[..shown]).spacing(2).split(area);
    for (&place, cell) in places.iter().zip(cells) {
        canvas.put(place, cell);
    }
}
