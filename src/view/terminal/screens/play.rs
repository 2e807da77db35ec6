//! A round being played or watched, and the end of a match.

use super::confirm::Confirm;
use super::cursor::Cursor;
use super::hint::HintOverlay;
use super::prelude::*;
use crate::model::Proposal;

#[derive(Debug)]
pub struct PlayScreen {
    cursor: Cursor,
    hint: HintOverlay,
}

impl Screen for PlayScreen {
    fn keymap(&self) -> &'static Keymap {
        &keymap::PLAY
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let is_decided = scene.game.has_ended() && scene.game.is_played_out();
        let has_pane = is_decided && canvas.window().width >= 60;
        let area = if has_pane { draw_match(canvas, scene) } else { pane::round(canvas, scene) };
        let (result, tint) = status::result(scene).unzip();
        let has_cursor =
            scene.is_player() && scene.game.waiting_for().is_some() && scene.options().is_empty();
        let cursor = has_cursor.then(|| self.cursor.shown(scene));
        let picture = Picture::of_round(scene, tint).cursor(cursor);
        let card = self.hint.on(picture).draw(canvas, area, &mut self.cursor.corner);
        header::draw(canvas, scene);
        let line = match result {
            Some(result) if is_decided && !has_pane && scene.game.proposal().is_none() => {
                Line::raw(format!("{result} {}.", scene.legend().match_result()))
            }
            _ => self.describe(canvas, scene),
        };
        status::draw(canvas, card, line, tint);
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let (game, legend) = (scene.game, scene.legend());
        let ask =
            |text: &str, verb, command| Confirm::ask(scene, text, verb, command).over_board(scene);
        let abandon = |command| {
            if !scene.is_under_way() {
                return Step::Send(command);
            }
            ask("Abandon this round?", "Abandon", command)
        };
        let mut options = scene.options();
        match action {
            Action::Type(digit) if !options.is_empty() => {
                let index = ('1'..).take(options.len()).position(|it| it == digit);
                index.map_or(Step::Stay, |index| Step::Send(options.swap_remove(index).1))
            }
            Action::Enter if game.outcome().is_some() && scene.allows(&Command::Accept) => {
                Step::Send(Command::Accept)
            }
            // The other side may still be looking at the result.
            Action::Enter if game.outcome().is_some() && has_company(game) => {
                Step::Send(Command::Propose(Proposal::Rematch))
            }
            Action::Enter if game.has_ended() && scene.role == Role::Host => {
                scene.ui.start(Command::NewGame(Box::default()), None);
                Step::Stay
            }
            Action::Enter if game.outcome().is_some() => Step::Send(Command::NewRound),
            Action::NewRound => abandon(Command::NewRound),
            Action::Level(level) if scene.has_levels() => abandon(Command::Difficulty(level)),
            Action::Resign => {
                let side = scene.own_side().unwrap_or(game.turn().mark);
                let question = format!("Give this round to {}?", legend.player(!side));
                ask(&question, "Resign", Command::Resign)
            }
            Action::FreeSeat => {
                let seat = scene.seat_to_free().unwrap_or(Mark::X);
                let question = format!("Take the seat from {}?", legend.player(seat));
                ask(&question, "Free it", Command::FreeSeat { mark: seat })
            }
            Action::OfferDraw => Step::Send(Command::Propose(Proposal::Draw)),
            Action::Accept => Step::Send(Command::Accept),
            Action::Decline => Step::Send(Command::Decline),
            Action::Undo => Step::Send(undo(game)),
            Action::Redo => Step::Send(Command::Redo),
            Action::Hint => self.hint.press(),
            Action::Type(_) if !scene.digits_are_cells() => self.cursor.steer(action),
            _ => self.cursor.act(action),
        }
    }

    fn show(&mut self, update: &Update, ui: &mut Ui) -> bool {
        self.cursor.follow(update.game());
        self.cursor.cell = self.hint.show(update, ui).unwrap_or(self.cursor.cell);
        true
    }

    fn supports(&self, action: Action, scene: &Scene<'_>) -> bool {
        use Action::*;
        let has_guest = scene.game.setup().has_remote();
        match action {
            Left | First | PageUp | Enter | Place | Type(_) | Prompt => scene.is_player(),
            Resign | NewRound | Undo | OfferDraw => scene.is_player(),
            Accept | Decline => scene.allows(&Command::Accept),
            Redo | Hint => scene.is_player() && !has_guest,
            Level(_) => scene.has_levels(),
            Links => scene.ui.links.is_some() || scene.can_invite_here(),
            FreeSeat => has_guest && scene.role == Role::Host,
            _ => true,
        }
    }

    fn offers(&self, action: Action, scene: &Scene<'_>) -> bool {
        let (game, is_over) = (scene.game, scene.game.outcome().is_some());
        match action {
            Action::Left => game.waiting_for().is_some() && scene.options().is_empty(),
            Action::Enter => scene.is_our_move() && scene.options().is_empty(),
            Action::Review => is_over && scene.allows(&Command::Review),
            Action::Analysis => is_over && scene.can_analyze(),
            Action::Undo => scene.allows(&undo(game)),
            Action::OfferDraw => has_company(game) && game.waiting_for().is_some(),
            Action::Hint => scene.allows(&Command::Hint),
            // Alone, a person has undo and a new round; against a guest this is the way out.
            Action::Resign => game.setup().has_remote() && scene.allows(&Command::Resign),
            Action::Links => !is_over && (scene.ui.links.is_some() || scene.ui.join.is_none()),
            _ => true,
        }
    }
}

impl PlayScreen {
    pub fn new(game: &Game) -> PlayScreen {
        PlayScreen { cursor: Cursor::new(game), hint: HintOverlay::default() }
    }

    /// Whose turn it is or how the round ended, and then a remark or the last move.
    fn describe<'a>(&'a self, canvas: &Canvas, scene: &'a Scene<'_>) -> Line<'a> {
        let (game, legend, mark) = (scene.game, scene.legend(), scene.game.turn().mark);
        let next = match (game.has_ended(), scene.role) {
            _ if game.proposal().is_some() => "",
            _ if has_company(game) && scene.allows(&Command::Propose(Proposal::Rematch)) => {
                " Press enter to offer a rematch"
            }
            (true, Role::Host) => " Press enter for a rematch",
            // A note would say that the game has ended too.
            (true, _) if game.is_played_out() || scene.ui.note.is_some() => "",
            (true, _) => " The game has ended",
            (false, _) if scene.is_player() => " Press enter to play again",
            (false, _) => "",
        };
        let mut line = match status::result(scene) {
            Some((result, _)) => Line::raw(result + next),
            None if game.has_ended() => Line::raw("The game has ended"),
            None if game.is_seat_empty(mark) => status::turn(scene, mark, "'s seat is empty"),
            None if !game.setup().player(mark).is_person() => {
                status::turn(scene, mark, " is thinking…")
            }
            None => legend.prompt().map_or(status::turn(scene, mark, " to move"), Line::raw),
        };
        let is_hosting = scene.role == Role::Host && game.waiting_for().is_some();

        if let Some(proposal) = legend.proposal() {
            status::add(&mut line, proposal, CHOSEN);
        }
        match (&scene.ui.note, &self.hint.words) {
            (None, None) if game.proposal().is_some() => {}
            (None, None) if !scene.options().is_empty() => {
                status::add(&mut line, format!("press 1 to {}", scene.options().len()), FAINT);
            }
            (None, Some(hint)) => status::add(&mut line, hint, BOLD),
            (None, None) if is_hosting && game.lacks_guest() => {
                status::add(&mut line, how_to_join(scene), PLAIN)
            }
            (None, None) if is_hosting && scene.is_busy() && scene.plays(mark) => {
                status::add(&mut line, "looking for a hint…", PLAIN);
            }
            _ => status::finish(&mut line, canvas, scene, status::last_move(scene)),
        }
        line
    }
}

/// True if the players are at two screens, and both are there.
fn has_company(game: &Game) -> bool {
    game.setup().has_remote() && !game.lacks_guest()
}

/// Against someone elsewhere, a move is taken back by asking.
fn undo(game: &Game) -> Command {
    if game.setup().has_remote() { Command::Propose(Proposal::Takeback) } else { Command::Undo }
}

fn how_to_join(scene: &Scene<'_>) -> String {
    match (&scene.ui.links, &scene.ui.join) {
        (Some(_), _) => "waiting for a guest to open the link".to_owned(),
        (None, Some(join)) => format!("waiting for a guest to run: {join}"),
        (None, None) if scene.can_invite_here() => "press w to send a link".to_owned(),
        (None, None) => "waiting for a guest".to_owned(),
    }
}

/// Draws the match's result beside the last round, and returns the room for that.
fn draw_match(canvas: &mut Canvas, scene: &Scene<'_>) -> Rect {
    let (board, area) = pane::split(canvas, scene, "The game has ended");
    let (setup, score) = (scene.game.played_by(), scene.game.score());
    let body = centred(area, 30, 10);
    let is_lost = scene.own_side().is_some_and(|own| score.leader() == Some(!own));
    let style = if is_lost { style::BAD } else { style::GOOD };
    canvas.put(rows(body, 0, 2), wrapped(scene.legend().match_result()).style(style).centered());
    let side = |mark| {
        let titled = |name| format!(" {}", words::titled(name, setup.player(mark)));
        let name = setup.player_name(mark).map(titled).unwrap_or_default();
        (status::turn(scene, mark, name), score.wins(mark))
    };
    let table = [side(Mark::O), side(Mark::X), ("Draws".into(), score.draws())];
    for (n, (who, count)) in (2..).zip(table) {
        canvas.put(row(body, n), who);
        canvas.put(row(body, n), Span::styled(format!(" {count}"), BOLD).into_right_aligned_line());
    }
    let buttons = [("Rematch", Action::Enter), ("Home", Action::Home)];
    let can_play = scene.role == Role::Host || scene.is_player();
    list::buttons(canvas, row(body, 6), &buttons[usize::from(!can_play)..], can_play.then_some(0));
    board
}
