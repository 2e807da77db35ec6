//! The saved games, and the person's record against the computer.

use ratatui::layout::{Constraint, Layout, Margin};
use ratatui::widgets::{Paragraph, Wrap};

use super::confirm::{self, Confirm};
use super::home;
use super::prelude::*;
use crate::model::{Event, Mark, Notation, Player, Rules, SavedGame, Update, Win};
use crate::view::terminal::settings;
use crate::view::words::date;

/// The rows under the list, for the record.
const RECORD_ROWS: u16 = 5;

#[derive(Debug)]
pub struct Games {
    games: Vec<SavedGame>,
    selected: usize,
}

/// The rounds that the person won, lost and drew against each level that they have met.
type Record = Vec<(Player, [u64; 3])>;

impl Screen for Games {
    fn keymap(&self) -> &'static Keymap {
        &keymap::GAMES
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let (window, count) = (canvas.window(), self.games.len());
        header::titled(canvas, scene, "Games", &format!("{count} saved"));
        let body =
            centred(Rect { y: 2, height: window.height - 4, ..window }, 100, window.height - 4)
                .inner(Margin::new(1, 0));
        let record_rows = if body.height > 2 * RECORD_ROWS { RECORD_ROWS } else { 0 };
        if let Some(game) = self.games.get(self.selected) {
            let heads = ["Last played", "Players", "Board", "Score", "Round"]
                .map(|head| Line::styled(head, FAINT));
            draw_row(canvas, row(body, 0), heads);
            let area = Rect { y: body.y + 1, height: body.height - 1 - record_rows, ..body };
            for (index, place) in list::rows(canvas, area, count, self.selected, true) {
                draw_row(canvas, place, cells(&self.games[index]).map(Line::raw));
                canvas.buffer.set_style(place, if index == self.selected { CHOSEN } else { PLAIN });
            }
            if record_rows > 0 {
                self.draw_record(
                    canvas,
                    Rect { y: area.bottom(), height: record_rows, ..body },
                    game.rules,
                );
            }
        } else {
            let words = Paragraph::new("No saved games yet. A game is saved from its first move.");
            canvas.put(centred(body, body.width, 3), words.centered().wrap(Wrap { trim: true }));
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
                let question = format!("Delete the game of {}, for good?", date(game));
                Confirm::ask(scene, question, "Delete", Command::DeleteGame(id)).open(scene)
            }
            Action::NewRound => {
                let rules = game.rules;
                let mut options = scene.ui.memory.settings.against(suggest(&self.record(rules)));
                (options.size, options.win) =
                    (Some(rules.board_size()), Some(Win::Marks(rules.win_length())));
                options.rule = Some(rules.rule());
                options.notation =
                    (rules.board_size() >= legend::LARGE).then_some(Notation::Gomoku);
                home::play(scene, options)
            }
            _ => {
                let Some(index) = list::seek(self.selected, action) else { return Step::Pass };
                self.selected = index.min(self.games.len() - 1);
                Step::Stay
            }
        }
    }

    fn show(&mut self, update: &Update, _: &mut Ui) -> bool {
        if let Event::Games { games, .. } = update.event() {
            self.games.clone_from(games);
            self.selected = self.selected.min(games.len().saturating_sub(1));
        }
        true
    }

    fn offers(&self, action: Action, _: &Scene<'_>) -> bool {
        !self.games.is_empty() || matches!(action, Action::Back | Action::Help | Action::Exit)
    }
}

impl Games {
    pub fn open(scene: &mut Scene<'_>) -> Step {
        scene.ui.commands.push_back(Command::ListGames);
        match scene.allows(&Command::ListGames) {
            true => Step::Open(Box::new(Games { games: Vec::new(), selected: 0 })),
            false => Step::Stay,
        }
    }

    /// A level is another opponent on another board, so a record is for one set of rules.
    fn record(&self, rules: Rules) -> Record {
        let mut record: Record = settings::all_opponents()
            .into_iter()
            .filter(Player::is_computer)
            .map(|level| (level, [0; 3]))
            .collect();
        for game in self.games.iter().filter(|game| game.rules == rules) {
            let Some(own) = Mark::ALL.into_iter().find(|&mark| *game.player(mark) == Player::Human)
            else {
                continue;
            };
            if let Some((_, counts)) =
                record.iter_mut().find(|(level, _)| level == game.player(!own))
            {
                let more = [game.score.wins(own), game.score.wins(!own), game.score.draws()];
                *counts = std::array::from_fn(|n| counts[n].saturating_add(more[n]));
            }
        }
        record.retain(|(_, counts)| *counts != [0; 3]);
        record
    }

    fn draw_record(&self, canvas: &mut Canvas, area: Rect, rules: Rules) {
        let (record, level) =
            (self.record(rules), |player: &Player| legend::level(player).unwrap_or_default());
        canvas.put(row(area, 0), Line::styled("─".repeat(area.width.into()), FAINT));
        let title = Span::styled(format!("Your record on {}", legend::board(rules)), BOLD);
        canvas.put(row(area, 1), Line::from_iter([title, Span::styled("  won–lost–drawn", FAINT)]));
        let entry = |(player, [won, lost, drawn]): &(Player, [u64; 3])| {
            let style = [style::BAD, BOLD, style::GOOD][(won.cmp(lost) as i8 + 1) as usize];
            [
                Span::raw(level(player) + " "),
                Span::styled(format!("{won}–{lost}–{drawn}"), style),
                "   ".into(),
            ]
        };
        let mut line: Line<'_> = record.iter().flat_map(entry).collect();
        if record.is_empty() {
            line = Line::styled("No round against the computer yet.", FAINT);
        }
        canvas
            .put(row(area, 2).union(row(area, 3)), Paragraph::new(line).wrap(Wrap { trim: true }));
        let key = keymap::GAMES.find(Action::NewRound).map_or("", |keys| keys.0);
        let next = [
            Span::raw("Try next: "),
            Span::styled(level(&suggest(&record)), BOLD),
            Span::styled(format!("  ({key} plays it)"), FAINT),
        ];
        canvas.put(row(area, 4), Line::from_iter(next));
        canvas.target(row(area, 4), &[Action::NewRound]);
    }
}

/// The level above the highest one that the person holds their own against, or else the one
/// below the lowest that they have met. The ladder counts before the named levels, if it was played.
fn suggest(record: &Record) -> Player {
    let is_rung = |player: &Player| matches!(player, Player::Ladder(_));
    let by_ladder = record.first().is_none_or(|(player, _)| is_rung(player));
    let levels: Vec<Player> = settings::all_opponents()
        .into_iter()
        .filter(|p| p.is_computer() && is_rung(p) == by_ladder)
        .collect();
    let met = || {
        record.iter().filter_map(|(player, counts)| {
            Some((levels.iter().position(|level| level == player)?, counts))
        })
    };
    let held = met()
        .filter(|(_, [won, lost, _])| won > lost || *lost == 0)
        .map(|(index, _)| index + 1)
        .max();
    let below =
        met().next().map(|(index, [won, lost, _])| index.saturating_sub(usize::from(lost > won)));
    levels[held.or(below).unwrap_or(0).min(levels.len() - 1)].clone()
}

fn cells(game: &SavedGame) -> [String; 5] {
    let player = |mark: Mark| {
        let name = game.player_name(mark).map_or(mark.to_string(), String::from);
        legend::level(game.player(mark)).unwrap_or(name)
    };
    let [o, x] = Mark::ALL.map(|mark| game.score.wins(mark));
    let round = if game.unfinished { format!("move {}", game.moves) } else { "over".into() };
    [
        date(game),
        Mark::ALL.map(player).join(" vs "),
        legend::board(game.rules),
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
    places.iter().zip(cells).for_each(|(&place, cell)| canvas.put(place, cell));
}
