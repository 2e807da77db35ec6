//! What a programmer's own view gets: the channel, closures, the test kit, seats and opponents.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crossbeam_channel::unbounded;
use tictactoe::engine::Budget;
use tictactoe::view::{self, Kit, Port};
use tictactoe::{
    Cell, Command, Context, Controller, Difficulty, Event, Game, Level, Mark, Model, MoveList,
    NoUpdate, Opponent, Opponents, Options, Player, Preset, Query, Question, Reason, Request, Role,
    Running, Setup, Update, View,
};

use crate::common;
use crate::common::PATIENCE;

fn at(row: i32, column: i32) -> Command {
    Command::Place(Cell::new(row - 1, column - 1))
}

fn against(player: Player) -> Model {
    Model::new(Setup::default().with_player(Mark::X, player))
}

fn through_channel(controller: Controller) -> (Port, Running) {
    let (view, port) = view::channel();
    (port, controller.view(view).spawn().unwrap())
}

/// Reads on to an update whose log line holds `text`.
#[track_caller]
fn until(port: &mut Port, text: &str) -> Update {
    loop {
        let update = port.recv_timeout(PATIENCE).unwrap();
        if update.to_string().contains(text) {
            return update;
        }
    }
}

/// Gives its commands in order, and keeps the lines that it is shown.
#[derive(Default)]
struct Script(Vec<Command>, Vec<String>);

impl View for Script {
    fn show(&mut self, update: &Update) -> io::Result<()> {
        self.1.push(update.to_string());
        Ok(())
    }

    fn poll(&mut self, _: &Context<'_>) -> io::Result<Option<Command>> {
        Ok((!self.0.is_empty()).then(|| self.0.remove(0)))
    }
}

/// What `kit` shows in answer to `command`.
fn answer(kit: &mut Kit<Script>, command: Command) -> String {
    *kit.view() = Script(vec![command.clone()], Vec::new());
    assert_eq!(kit.run().unwrap(), [command]);
    kit.view().1.join("\n")
}

fn every_command() -> Vec<Command> {
    let mut options = Options::default();
    (options.preset, options.names) = (Some(Preset::Renju), Some(("A, B".into(), "C".into())));
    let mut query = Query::default().with_lines(2);
    query.moves = Some(tictactoe::MoveList::Cells(vec![Cell::new(0, 1)]));
    vec![
        at(2, 3),
        Command::NewRound,
        Command::Undo,
        Command::Redo,
        Command::PlayFrom { moves: MoveList::Text("2:2".into()), opponent: None },
        Command::Practice(99),
        Command::Resign,
        Command::Hint,
        Command::Threats,
        Command::Review,
        Command::Step { by: -1 },
        Command::Join { mark: None, name: Some("Bo".into()), pass: None },
        Command::Analyze(query),
        Command::StopAnalysis,
        Command::Difficulty(Difficulty::Easy),
        Command::Difficulty(Difficulty::Hard),
        Command::NewGame(options.into()),
        Command::Puzzle(Box::default()),
        Command::Answer(Question::Size, "4".into()),
        Command::Seek(2),
        Command::Autoplay,
        Command::NextRound,
        Command::PreviousRound,
        Command::ListGames,
        Command::ResumeGame(None),
        Command::ReplayGame("a".into()),
        Command::DeleteGame("a".into()),
        Command::Invite { network: false },
        Command::Invite { network: true },
        Command::FreeSeat { mark: Mark::X },
        Command::Snapshot,
        Command::Status,
        Command::Reject(Reason::Unreadable, "what".into()),
        Command::Warn("look".into()),
        Command::Quit,
    ]
}

#[test]
fn every_command_has_a_json_form_that_the_schema_knows() {
    let lines: Vec<String> =
        every_command().into_iter().map(|command| Request::from(command).to_json()).collect();
    assert_eq!(
        lines.iter().map(|line| Request::from_json(line).command).collect::<Vec<_>>(),
        every_command()
    );
    common::hold_to_schema(&lines.join("\n"));
}

#[test]
fn no_command_goes_unanswered() {
    for command in every_command().into_iter().filter(|command| *command != Command::Quit) {
        let (mut port, _game) = through_channel(Controller::new(Model::default()));
        until(&mut port, "event=status");
        port.send(command.clone());
        assert!(port.recv_timeout(PATIENCE).is_ok(), "{command:?}");
    }
}

#[test]
fn a_hint_or_analysis_that_a_move_overtakes_says_so() {
    for (command, what) in
        [(Command::Hint, "hint"), (Command::Analyze(Query::default()), "analysis")]
    {
        let model = Model::new(Setup::default().with_board(15, Default::default()).unwrap());
        let opponents = Opponents::default().think(Duration::MAX);
        let (mut port, _game) = through_channel(Controller::with_opponents(model, opponents));
        [at(8, 8), at(8, 9), command, at(9, 9)]
            .into_iter()
            .for_each(|next| assert!(port.send(next)));
        until(&mut port, &format!("the {what} was cancelled"));
    }
}

#[test]
fn a_port_plays_and_knows_how_things_stand() {
    let (view, mut port) = view::channel();
    assert_eq!(port.try_recv().unwrap_err(), NoUpdate::NotYet);
    assert_eq!(port.recv_timeout(Duration::ZERO).unwrap_err(), NoUpdate::NotYet);
    assert!(port.status().is_none() && port.send(at(1, 1)));
    let game = Controller::new(against(Player::Computer(Level::Best))).view(view).spawn().unwrap();

    until(&mut port, "event=mark_placed mark=O");
    assert!(!port.status().unwrap().is_our_move());
    until(&mut port, "event=mark_placed mark=X");
    until(&mut port, "busy=false");
    let status = port.status().unwrap();
    assert!(status.role() == Role::Host && status.is_our_move() && !status.is_busy());
    assert!(
        status.allows(&Command::Undo)
            && !status.allows(&Command::Redo)
            && !status.allows(&at(1, 1))
    );

    port.send(Command::Quit);
    assert_eq!(game.wait().unwrap().moves().len(), 2);
    assert!(matches!(port.by_ref().last().unwrap().event(), Event::GameEnded { .. }));
    assert!(port.try_recv().unwrap_err() == NoUpdate::Over && !port.send(Command::Undo));
}

#[test]
fn a_waker_is_called_for_each_update_and_at_the_end() {
    let (mut model, (bell, rings)) = (Model::default(), unbounded());
    let mut updates = model.on();
    updates.wake_with(move || bell.send(()).unwrap());
    assert_eq!((rings.try_iter().count(), updates.try_recv().unwrap().seq()), (1, 0));
    model.set(0, 0).unwrap();
    assert_eq!((rings.try_iter().count(), updates.try_recv().unwrap().seq()), (1, 1));
    drop(model);
    assert_eq!((rings.try_iter().count(), updates.try_recv().unwrap_err()), (1, NoUpdate::Over));
}

#[test]
fn a_port_that_stops_reading_stalls_nothing_and_one_that_is_dropped_quits() {
    let script = Script([vec![Command::NewRound; 5000], vec![Command::Quit]].concat(), Vec::new());
    let (port, game) = through_channel(Controller::new(Model::default()).view(script));
    assert_eq!(game.wait().unwrap().round(), 1);
    let kept: Vec<Update> = port.collect();
    assert!(kept.len() <= 1024 && kept[0].missed() > 3000 && kept.last().unwrap().seq() == 5002);

    let (port, game) = through_channel(Controller::new(Model::default()));
    drop(port);
    assert!(game.wait().unwrap().has_ended());
}

#[test]
fn closures_and_boxes_are_views_and_an_opponent_takes_any_seat() {
    /// Takes the last cell that does not lose at once.
    struct Careful;
    impl Opponent for Careful {
        fn choose(&mut self, game: &Game, budget: &Budget) -> io::Result<Cell> {
            assert!(budget.left() > Duration::from_secs(600));
            let mut board = game.board().clone();
            let mut is_safe = |&cell: &Cell| {
                board.place(cell).unwrap();
                let threats = board.threats(board.to_move());
                board.take_back(cell);
                threats.iter().all(|&(_, threat)| threat != tictactoe::Threat::Win)
            };
            Ok(game.board().legal_moves().filter(&mut is_safe).last().unwrap())
        }
    }
    let seen = Arc::new(Mutex::new(Vec::new()));
    let notes = seen.clone();
    let view: Box<dyn View> = Box::new(view::from_fn(move |update| {
        if let Event::MarkPlaced { cell, .. } = update.event() {
            notes.lock().unwrap().push(format!("{cell} {:?}", update.sender().unwrap()));
        }
        Ok(())
    }));
    let opponent: Box<dyn Opponent> = Box::new(Careful);
    let opponents = Opponents::default().think(Duration::from_secs(3600)).seat(Mark::X, opponent);
    let (mut port, _game) =
        through_channel(Controller::with_opponents(Model::default(), opponents).view(view));
    for command in [at(1, 1), at(1, 2)] {
        port.send(command);
        until(&mut port, "event=mark_placed mark=X");
    }
    assert_eq!(*seen.lock().unwrap(), ["1:1 View", "3:3 Engine", "1:2 View", "1:3 Engine"]);
}

#[test]
fn the_kit_holds_a_view_to_the_real_permissions() {
    let mut kit = Kit::new(Script::default(), against(Player::Computer(Level::Best))).unwrap();
    assert!(kit.view().1[1].contains("round_started"));
    assert!(answer(&mut kit, at(1, 1)).contains("waiting_for=computer"));
    assert!(answer(&mut kit, at(1, 2)).contains("reason=not_your_turn"));
    kit.step(|model| model.set(1, 1)).unwrap().unwrap();
    assert!(answer(&mut kit, Command::Redo).contains("nothing to redo"));
    assert_eq!(answer(&mut kit, Command::Hint), "");
    kit.show(r#"{"event":"hint","row":1,"column":2,"value":"draw","reason":"fine"}"#).unwrap();
    assert!(kit.view().1[0].contains("event=hint"));

    let mut kit = kit.with_role(Role::Watcher);
    assert!(answer(&mut kit, Command::Undo).contains("only watching"));
    assert!(kit.close().unwrap().1[1].contains("game_ended"));
}

#[test]
fn a_presets_questions_reach_any_view_and_close_at_the_first_move() {
    let mut kit = Kit::new(Script::default(), Model::default()).unwrap();
    let mut start = |json: &str| answer(&mut kit, Request::from_json(json).command);
    assert!(start(r#"{"command":"new_game","preset":"parametric"}"#).contains("How large"));
    assert!(
        start(r#"{"command":"answer","question":"size","answer":99}"#).contains("from 3 to 26")
    );
    assert!(
        start(r#"{"command":"answer","question":"size","answer":6}"#)
            .contains("board_size=6 win_length=6")
    );
    assert!(start(r#"{"command":"answer","question":"size","answer":7}"#).contains("not open"));
    start(r#"{"command":"new_game","preset":"rum-vodka"}"#);
    assert!(
        start(r#"{"command":"answer","question":"token","answer":"vodka"}"#)
            .contains(r#"{"o":"vodka""#)
    );
    start(r#"{"command":"new_game","preset":"levels"}"#);
    assert_eq!(
        (kit.game().questions(), kit.game().setup().token(Mark::O)),
        (&[Question::Name][..], "O")
    );
    answer(&mut kit, at(1, 1));
    assert_eq!(kit.game().questions(), []);
}
