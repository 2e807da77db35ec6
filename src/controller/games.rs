//! Going from one activity to the next: a new game, a saved one, a file, a study or puzzles.

use std::io;

use super::activities::{Launch, play, study};
use super::archive::Archive;
use super::event_loop::EventLoop;
use super::refusal::{Refusal, require};
use crate::model::{ByMark, Event, Game, Level, Line, Mark, Opening, Player, Setup};
use crate::options::{MoveList, OptionError, Options, require_open};
use crate::protocol::{Answer, Reply, Role};
use crate::study::{FileChoice, Study, StudyAction};
use crate::words::{self, Style};

const BEST: Player = Player::Computer(Level::Best);

impl EventLoop {
    pub(super) fn new_game(&mut self, options: &Options) -> Result<(), Refusal> {
        let at_hand = self.session.game();
        let last = if self.session.role == Role::Host { at_hand.setup() } else { &self.last_setup };
        let game = options.start(last.clone(), at_hand.line())?;
        // No command starts a program, so an engine plays on only where it is seated already.
        for (mark, field) in Mark::ALL.into_iter().zip(["o", "x"]) {
            let stays = options.player(mark).is_none()
                && self.session.opponents.is_seated(mark)
                && game.rules().win_length() == last.rules().win_length();
            if matches!(game.setup().player(mark), Player::Engine(_)) && !stays {
                let fault = "a new game seats no engine; give another player";
                return Err(OptionError::new(field, fault).into());
            }
        }
        self.session.opponents.adjust(options);
        self.host(game, true);
        Ok(())
    }

    /// Starts a game from a position of the round at hand, or of its open study.
    pub(super) fn play_from(
        &mut self,
        moves: &MoveList,
        opponent: Option<&Player>,
    ) -> Result<(), Refusal> {
        let names = Style::PLAIN.names(self.session.game());
        let studied = self.session.studies.open(None).map(|study| study.position().start());
        let line = moves.line(studied.unwrap_or_else(|| names.game.line().start()), names)?;
        require_open(&line, names)?;
        let is_here = !matches!(opponent, Some(Player::Engine(_) | Player::Remote));
        require(is_here, "opponent: give human or a level of the computer")?;
        let setup = self.seat_person(&line, opponent);
        self.host(Game::starting_at(setup, line), true);
        self.introduce_opponent();
        Ok(())
    }

    /// Starts a practice round at the place of `line`: in this game or, from a file or a study, in
    /// a new one. The study stays, to take what is played as a branch.
    pub(super) fn practice(&mut self, line: &Line) {
        self.session.studies.close(None);
        if self.session.role == Role::Host {
            return play::practice(&mut self.session.model, line);
        }
        let (setup, line) = (self.seat_person(line, None), line.without_ahead());
        let studies = std::mem::take(&mut self.session.studies);
        self.switch(play::launch(Game::starting_at(setup, line.at(0))));
        self.session.studies = studies;
        self.session.model.practice_from(&line);
        self.introduce_opponent();
    }

    /// The players for a game from `line`. Two people here stay as they are. Otherwise the person
    /// takes the side to move, with their own name, against the computer.
    fn seat_person(&self, line: &Line, opponent: Option<&Player>) -> Setup {
        let at_hand = self.session.game().setup();
        let is_ours = self.activity.has_our_players();
        let ours = if is_ours { at_hand } else { &self.last_setup };
        let mut setup = Setup { rounds: None, best_of: None, questions: vec![], ..at_hand.clone() };
        setup = setup.with_first(line.mover(0));
        setup = setup.with_opening(Opening::None).with_time_control(None);
        let is_person = |mark: &Mark| *ours.player(*mark) == Player::Human;
        if is_ours && Mark::ALL.iter().all(is_person) && opponent.is_none_or(Player::is_person) {
            return setup;
        }
        let side = line.board().to_move();
        let computer =
            [!side, side].map(|mark| ours.player(mark)).into_iter().find(|it| it.is_computer());
        let person = [side, !side].into_iter().find(is_person);
        setup.names = ByMark::default();
        setup.name = None;
        setup.names[side] = person.and_then(|mark| ours.player_name(mark)).map(String::from);
        let opponent = opponent.or(computer).unwrap_or(&BEST);
        setup.with_player(side, Player::Human).with_player(!side, opponent.clone())
    }

    fn introduce_opponent(&mut self) {
        let game = self.session.game();
        let opponent = game.setup().player(!game.board().to_move());
        if opponent.is_computer() {
            let message = format!("you play against {}", words::titled("the computer", opponent));
            self.session.notice(&message);
        }
    }

    pub(super) fn new_study(&mut self, options: &Options) -> Result<(), Refusal> {
        let game = options.or_gomoku().start(Setup::default(), self.session.game().line())?;
        self.switch(study::launch(Study::of(&game), game.setup(), false));
        Ok(())
    }

    pub(super) fn open_file(&mut self, file: &FileChoice) -> Result<(), Refusal> {
        let library = self.session.library()?;
        let file = &FileChoice { path: crate::text::expand_home(&file.path), ..file.clone() };
        let games = library.contents(file)?;
        if games.is_empty() {
            let was_studying = self.session.studies.open(None).is_some();
            self.switch(library.open(file)?);
            if was_studying {
                self.act_in_study(&StudyAction::Open)?;
            }
        } else {
            self.session.reply(Reply::Contents { games });
        }
        Ok(())
    }

    /// Lists the saved games, having deleted the one with the id `doomed`.
    pub(super) fn list_games(&mut self, doomed: Option<&str>) -> Result<(), Refusal> {
        if let Some(id) = doomed {
            self.archive()?.delete(id)?;
        }
        let (games, unreadable) = self.archive()?.list()?;
        self.session.reply(Reply::Games { games });
        if unreadable > 0 {
            let message = format!("{unreadable} more cannot be read; `tictactoe history` says why");
            self.session.answer(Event::warning(&message), Answer::default());
        }
        Ok(())
    }

    pub(super) fn resume_game(&mut self, id: Option<&str>) -> Result<(), Refusal> {
        if let Some(study) = self.archive()?.study(id)? {
            self.switch(study);
            return Ok(());
        }
        let saved = self.archive()?.resume(id)?;
        let mut setup = setup_to_resume(&saved);
        let is_engine = |player: &&mut Player| matches!(player, Player::Engine(_));
        let players = [&mut setup.players.o, &mut setup.players.x];
        let engines = players.into_iter().filter(is_engine).map(|engine| *engine = BEST).count();
        self.host(saved.reopened(setup), false);
        if engines > 0 {
            let message = "a saved game starts no engine, so the computer plays in its place";
            self.session.notice(message);
        }
        Ok(())
    }

    pub(super) fn replay_game(&mut self, id: &str) -> Result<(), Refusal> {
        let replay = self.archive()?.replay(id)?;
        self.switch(replay);
        Ok(())
    }

    fn host(&mut self, game: Game, is_new: bool) {
        self.switch(play::launch(game));
        self.session.restate(|model| play::begin(model, is_new));
    }

    fn archive(&mut self) -> io::Result<&mut Box<dyn Archive>> {
        self.archive.as_mut().ok_or_else(|| io::Error::other("no game is saved here"))
    }

    /// Ends the activity at hand, and starts the next. Only the clients are carried over.
    pub(super) fn switch(&mut self, Launch { mut game, role, activity, study }: Launch) {
        self.activity = activity;
        self.coach.cancel_all(&mut self.session);
        self.clients.keep_seats(&mut self.session, &mut game, role);
        if self.session.role == Role::Host {
            self.last_setup = self.session.game().setup().clone();
        }
        self.session.model.end(true);
        self.publish();
        if let Some(archive) = &mut self.archive {
            archive.end();
            if role == Role::Host {
                archive.begin();
            }
        }
        self.session.role = role;
        self.session.puzzle = None;
        self.session.studies.start(study, role);
        self.session.model.load(game);
        if role != Role::Host && self.clients.has_onlookers() {
            self.session.tell_hosts(Event::notice("a guest or watcher sees this"));
        }
    }
}

/// The setup to go on with, without a limit that would end a person's game again at once.
pub(crate) fn setup_to_resume(saved: &Game) -> Setup {
    let setup = saved.setup().clone();
    let is_lifted = saved.is_played_out() && setup.has_person();
    if is_lifted { Setup { rounds: None, best_of: None, ..setup } } else { setup }
}
