//! Our own records and logs, as rounds.

use super::*;

/// Each round's number and moves.
fn numbered(file: impl AsRef<[u8]>) -> Vec<String> {
    let rounds = read_with(ReadOptions::default(), file).into_iter().map(Result::unwrap);
    rounds.map(|round| format!("{} {}", round.number(), cells(&round))).collect()
}

/// Plays in the JSON view. `1:2` is a move, and any other word a command.
fn script(home: &Home, args: &str, words: &str) {
    let line = |word: &str| match word.split_once(':') {
        Some(("practice", moves)) => format!(r#"{{"command":"practice","move":{moves}}}"#),
        Some((row, column)) => common::place(row.parse().unwrap(), column.parse().unwrap()),
        None => format!(r#"{{"command":"{word}"}}"#),
    } + "\n";
    home.run(&format!("--view json {args}"), words.split(' ').map(line).collect::<String>())
        .says("");
}

#[test]
fn rounds_count_on_through_resumes_practice_and_new_games() {
    let home = Home::new();
    script(&home, "--record game --log-file log", "1:1 resign new_round new_round 2:2");
    script(&home, "--resume game --log-file log", "3:3 resign practice:1 1:2 new_game 2:1");
    let expected = ["1 1:1", "2 2:2 3:3", "3 2:2 1:2", "4 2:1"];
    assert_eq!(numbered(home.read("game")), expected);
    assert_eq!(numbered(home.read("log")), expected);
    home.play("export game --game 4", "").says(";B[ab])");
    home.play("export game --game 2", "").says("RE[B+R]");
    home.play("export log --game 6", "").fails(1, "its last is game 4");
}

#[test]
fn a_log_replays_as_its_record_does_in_either_format() {
    for format in ["text", "json"] {
        let home = Home::new();
        let args =
            format!("--record game --log-file log --log-format {format} --tokens a=\"b,null");
        home.play(&args, "1:1 x=\"]_tictactoe::event] 2:2 undo 2:1 1:2 2:2 1:3").says("won");
        let replayed = |file| home.play(&format!("replay {file} --view json"), "").events();
        let (refusals, facts): (Vec<_>, _) =
            replayed("log").into_iter().partition(|line| line["event"] == "move_rejected");
        assert_eq!((refusals.len(), facts), (1, replayed("game")));
        assert!(round(home.read("log")).times().iter().all(Option::is_some));

        let other =
            "{\"level\":\"info\"}\n[2026-01-01T00:00:00Z INFO  other] seq=2 event=game_ended\n";
        home.write(
            "mixed",
            other.to_owned() + &home.read("log").replace('\n', &format!("\r\n{other}")),
        );
        assert_eq!(replayed("mixed"), replayed("log"));

        let log = home.read("log");
        let mut lines: Vec<&str> = log.lines().collect();
        let gone = lines.iter().position(|line| line.contains("move_undone")).unwrap();
        let torn = lines[..gone].join("\n") + "\n" + &lines[gone][..lines[gone].len() - 12];
        assert_eq!(games(torn), ["1:1 2:2"]);
        lines.remove(gone);
        replay("", lines.join("\n")).fails(1, &format!("line {}: events are missing", gone + 1));
    }
}

#[test]
fn processes_that_share_a_log_are_told_apart() {
    let log = |moves: &str, role: &str| {
        let home = Home::new();
        home.play("--log-file log", moves);
        let log = home.read("log").replace("role=host", &format!("role={role}"));
        log.lines().map(|line| format!("{line}\n")).collect::<Vec<_>>()
    };
    let mix = |logs: &[&Vec<String>]| -> String {
        (0..20).flat_map(|n| logs.iter().filter_map(move |log| log.get(n).cloned())).collect()
    };
    let (host, other) = (log("1:1 1:2", "host"), log("3:3 3:2 3:1", "host"));
    let [guest, watcher, replayed] = ["guest", "watcher", "replay"].map(|role| log("2:2", role));
    assert_eq!(numbered(mix(&[&host, &other])), ["1 1:1 1:2", "2 3:3 3:2 3:1"]);
    assert_eq!(numbered(mix(&[&watcher, &guest, &host]) + &replayed.concat()), ["1 1:1 1:2"]);
    assert_eq!(numbered(mix(&[&watcher, &guest]) + &host.concat()), ["1 2:2", "2 1:1 1:2"]);
    assert_eq!(numbered(replayed.concat()), ["1 2:2"]);

    let without =
        |word| host.iter().filter(|line| !line.contains(word)).cloned().collect::<String>();
    replay("", without("event=snapshot")).fails(1, "events are missing: no snapshot");
    replay("", without("tictactoe::event")).fails(1, "a log with no events");
}

#[test]
fn a_given_rule_judges_a_record_afresh() {
    let home = Home::new();
    let six = cells(&round_with(under(Rule::Freestyle), SIX));
    home.play("--size 15 --record game", &six).says("O won");
    let judged = |rule| result(&round_with(under(rule), home.read("game")));
    assert_eq!(judged(Rule::Freestyle), won(Mark::O, Termination::Line));
    assert_eq!(
        (judged(Rule::Standard), judged(Rule::Renju)),
        (None, won(Mark::X, Termination::Foul))
    );
}

#[test]
fn moves_keep_the_time_that_they_took() {
    let ms = |ms| Some(Duration::from_millis(ms));
    assert_eq!(round(PSQ).times()[..3], [ms(0), ms(5), ms(9)]);
    assert_eq!(round("(;B[aa]C[opening];W[bb]C[578ms])").times(), [None, ms(578)]);

    let home = Home::new();
    home.play("--record game", "1:1 2:2 undo 3:3");
    let stamp = |(n, line): (usize, &str)| {
        let mut line = common::parse(line);
        line["at"] = format!("2026-01-01T00:00:{:02}Z", n * n).into();
        format!("{line}\n")
    };
    let record: String = home.read("game").lines().enumerate().map(stamp).collect();
    assert_eq!(round(record).times(), [ms(3000), ms(9000)]);
}
