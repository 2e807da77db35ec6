//! A study with no game under it. The Model follows its path, so that any view can show it.

use super::activity::{Activity, Launch, Next};
use crate::controller::error::Error;
use crate::controller::session::Session;
use crate::model::{Game, Line, Mark, Model, Setup};
use crate::protocol::Role;
use crate::study::Study;

struct Following;

/// `like` has the notation and the tokens. With `has_file`, changes go on in the archive's last file.
pub(crate) fn launch(study: Study, like: &Setup, has_file: bool) -> Launch {
    let setup = Setup { notation: like.notation(), ..Setup::new(study.tree.rules()) };
    let setup =
        setup.clone().with_tokens(like.token(Mark::O), like.token(Mark::X)).unwrap_or(setup);
    let launch = Launch::new(game_at(setup, study.position()), Role::Study, Following);
    Launch { study: Some((study, has_file)), ..launch }
}

impl Activity for Following {
    fn is_busy(&self, _: &Session) -> bool {
        false
    }

    fn advance(&mut self, _: &mut Session) -> Result<Next, Error> {
        Ok(Next::WhenWoken)
    }
}

/// Brings the Model to `position`: by a move or its undoing if that is all, or else by a snapshot.
pub(in crate::controller) fn follow(model: &mut Model, position: &Line) {
    let (shown, wanted) = (model.game().moves().to_vec(), position.played());
    let has_start = model.game().line().start() == position.start();
    match wanted.split_last() {
        _ if has_start && shown == wanted => {}
        Some((cell, before)) if has_start && shown == before => _ = model.set(cell.i(), cell.j()),
        _ if has_start && shown.split_last().is_some_and(|(_, before)| before == wanted) => {
            _ = model.undo()
        }
        _ => model.load(game_at(model.game().setup().clone(), position.clone())),
    }
}

/// A round that counts for nobody.
fn game_at(setup: Setup, position: Line) -> Game {
    let mut game = Game { practice: Some(Mark::O), ..Game::starting_at(setup, position) };
    game.conclude();
    game
}
