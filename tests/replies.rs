//! Who hears what: facts reach everyone, and an answer only whoever asked.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::common::party::{Party, RECORD, command, square_3x3};
use crate::common::{self, Home};

const ANSWERS: [&str; 12] = [
    "move_rejected",
    "notice",
    "hint",
    "analysis",
    "analysis_stopped",
    "review",
    "threats",
    "games",
    "status",
    "seated",
    "refused",
    "done",
];

fn table(home: &Home, args: &str) -> [Party; 3] {
    let host = Party::host(home, &format!("--x remote {args}"));
    let mut guest = Party::client(home, "guest");
    guest.does(json!({"command": "join", "name": "Bo"}));
    [host, guest, Party::client(home, "watcher")]
}

/// Asserts that `party` heard its own answers alone, and every fact in order.
#[track_caller]
fn check_hearing(name: &str, heard: &[Value]) {
    for line in heard {
        let is_answer = ANSWERS.contains(&line["event"].as_str().unwrap());
        match line["ref"].as_str() {
            Some(reference) => assert!(reference.starts_with(name), "{name} heard {line}"),
            // A client that has asked for its status is told of each change.
            None if line["event"] == "status" => {}
            None => assert!(!is_answer || name == "host", "{name} heard {line}"),
        }
    }
    for pair in heard.windows(2) {
        let event = pair[1]["event"].as_str().unwrap();
        let is_fact = !ANSWERS.contains(&event) && !["snapshot", "warning"].contains(&event);
        let due = pair[0]["seq"].as_u64().unwrap() + u64::from(is_fact);
        assert_eq!(pair[1]["seq"], due, "{name} heard {} after {}", pair[1], pair[0]);
    }
}

#[test]
fn a_refusal_goes_to_its_asker_with_its_reference_and_takes_no_number() {
    let home = Home::new();
    let [mut host, mut guest, mut watcher] = table(&home, "--log-file game.log");
    host.plays(&[5]);
    assert_eq!(host.refusal(square_3x3(1)), "it is X's turn");
    assert_eq!(guest.refusal(square_3x3(5)), "2:2 is taken by O");
    assert_eq!(watcher.refusal(command("undo")), "you are only watching");
    host.send("what");
    host.send(r#"{"command":"place","row":"a","ref":7}"#);
    assert!(host.event("move_rejected").get("ref").is_none());
    assert_eq!(host.event("move_rejected")["ref"], 7);
    guest.plays(&[1]);

    for mut party in [guest, watcher] {
        party.game();
        let rejected = party.heard.iter().filter(|line| line["event"] == "move_rejected").count();
        assert_eq!(rejected, usize::from(party.name == "guest"));
        check_hearing(party.name, &party.heard);
    }
    host.quit();
    let log = home.read("game.log");
    let refusal = log.lines().find(|line| line.contains("it is X's turn")).unwrap();
    assert!(refusal.contains("event=move_rejected") && refusal.contains("cause="));
    assert!(!home.read(RECORD).contains("move_rejected"));
}

#[test]
fn each_client_has_an_analysis_of_its_own() {
    let home = Home::new();
    let [mut host, mut guest, mut watcher] = table(&home, "--size 15 --think 20");
    host.does(json!({"command": "place", "row": 8, "column": 8}));
    guest.does(command("resign"));
    let live = json!({"command": "analyze", "moves": "8:8", "live": true});
    guest.does(live.clone());
    host.does(live);
    host.does(command("stop_analysis"));
    // The guest's search goes on, and so it is the one that a new position stops.
    guest.game();
    assert!(guest.heard.iter().all(|line| line["event"] != "analysis_stopped"));
    guest.does(json!({"command": "analyze", "moves": "8:8"}));
    while guest.event("analysis")["done"] != true {}
    watcher.game();
    assert!(watcher.heard.iter().all(|line| line["event"] != "analysis"));
}

#[test]
fn a_command_from_before_the_last_change_does_nothing() {
    let home = Home::new();
    let [mut host, mut guest, _] = table(&home, "");
    let after = |mut command: Value, game: &Value| {
        command["after"] = game["seq"].clone();
        command
    };
    let start = guest.game();
    host.plays(&[5]);
    let tap = guest.ask(after(square_3x3(1), &start));
    assert_eq!((&tap[0]["event"], &tap[0]["reason"]), (&json!("move_rejected"), &json!("stale")));

    let open = guest.game();
    host.does(command("resign"));
    let over = guest.game();
    host.does(after(command("new_round"), &over));
    assert!(guest.refusal(after(command("new_round"), &over)).contains("moved on"));
    assert!(guest.refusal(after(command("resign"), &open)).contains("moved on"));
    let game = host.game();
    assert_eq!((&game["round"], &game["outcome"]), (&json!(2), &Value::Null));

    // A guest's new name is no change to the round.
    guest.does(json!({"command": "join", "name": "Cy"}));
    host.does(after(square_3x3(1), &game));
}

#[test]
fn a_seat_plays_its_mark_until_the_host_frees_it() {
    let home = Home::new();
    let [mut host, mut guest, mut next] = table(&home, "");
    assert!(guest.refusal(json!({"command": "join", "name": "\x1b[2J"})).contains("control"));
    host.plays(&[1]);
    // Neither side can wipe the other's round, or have the engine's help in it.
    for name in ["new_round", "new_game", "review", "hint", "undo"] {
        assert!(
            !host.refusal(command(name)).is_empty() && !guest.refusal(command(name)).is_empty()
        );
    }
    guest.does(command("resign"));
    assert_eq!(host.game()["by"], "resignation");
    guest.refusal(command("list_games"));
    guest.does(command("review"));

    host.does(command("new_game"));
    assert_eq!(host.game()["guests"]["x"], true);
    host.does(json!({"command": "free_seat", "mark": "X"}));
    assert_eq!(guest.refusal(command("resign")), "you are only watching");
    next.does(command("join"));
    guest.quit();
    assert_eq!(host.game()["guests"]["x"], true);
}

#[test]
fn a_guest_cannot_fill_the_hosts_disk() {
    let home = Home::new();
    let [mut host, mut guest, _] = table(&home, "");
    host.plays(&[5]);
    for n in 0..300 {
        guest.ask(json!({"command": "join", "name": format!("Bo {n}")}));
        guest.ask(json!({"command": "warn", "message": "a".repeat(900)}));
        guest.ask(square_3x3(5));
    }
    assert!(guest.refusal(json!({"command": "join", "name": "Cy"})).contains("too many"));
    guest.plays(&[1]);
    host.quit();
    assert!(home.read(RECORD).len() < 15_000);
}

/// An `id` is a place in the list of saved games.
fn any_command() -> impl Strategy<Value = Value> {
    let bare = "new_round undo redo resign hint threats review analyze stop_analysis new_game \
                list_games resume_game next_round previous_round join nonsense";
    let others = [
        json!({"command": "new_game", "x": "human"}),
        json!({"command": "new_game", "x": "remote"}),
        json!({"command": "new_game", "o": "human", "x": "computer:novice", "moves": "5"}),
        json!({"command": "puzzle", "size": 5, "win": 4, "moves_to_win": 1}),
        json!({"command": "new_game", "fresh": true}),
        json!({"command": "play_from", "moves": "1 2"}),
        json!({"command": "practice", "move": 1}),
        json!({"command": "step", "by": 1}),
        json!({"command": "seek", "move": 9}),
        json!({"command": "free_seat", "mark": "X"}),
    ];
    let saved =
        prop::sample::select(vec!["replay_game", "replay_game", "resume_game", "delete_game"]);
    prop_oneof![
        5 => (1..=9_i64).prop_map(square_3x3),
        3 => prop::sample::select(bare.split_whitespace().map(command).collect::<Vec<_>>()),
        2 => prop::sample::select(others.to_vec()),
        1 => (saved, 0..3).prop_map(|(name, nth)| json!({"command": name, "id": nth})),
    ]
}

/// What a saved game must bring back.
fn essence(game: &Value) -> Vec<Value> {
    ["board", "moves", "undone", "score", "round", "outcome", "practice"]
        .map(|key| game[key].clone())
        .into()
}

proptest! {
    #![proptest_config(common::seeded(24))]

    #[test]
    fn each_hears_its_own_answers_and_every_fact_and_what_was_played_resumes(
        steps in prop::collection::vec((prop::sample::select(vec![0, 0, 0, 0, 1, 1, 2]), any_command()), 80),
    ) {
        let home = Home::new();
        let mut parties = table(&home, "--think 5 --seed 1");
        let (mut last_played, mut is_played) = (None, false);
        for (who, mut step) in steps {
            if let Some(nth) = step["id"].as_u64() {
                let games = parties[0].games();
                step["id"] = games.get(nth as usize).map_or("none".into(), |game| game["id"].clone());
            }
            let (from, resumes) = (parties[0].heard.len(), step["command"] == "resume_game");
            parties[who].ask(step);
            let host = &mut parties[0];
            let (game, role) = (host.game(), host.does(command("status"))["role"].clone());
            for line in &host.heard[from..] {
                is_played = if line["more"] == true { resumes } else { is_played };
                is_played |= line["event"] == "mark_placed" || line["event"] == "round_won";
            }
            is_played |= game["moves"] != json!([]);
            if role == "host" && is_played {
                last_played = Some(game);
            }
        }
        let [host, clients @ ..] = parties;
        check_hearing("host", &host.quit());
        for mut client in clients {
            while client.next().is_some() {}
            check_hearing(client.name, &client.heard);
        }
        if let Some(played) = last_played {
            let run = home.run(&format!("--resume {RECORD} --no-save --o human --x human --view json"), "");
            prop_assert_eq!(essence(&run.events()[0]), essence(&played));
        }
    }
}
