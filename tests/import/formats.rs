//! Nothing in a file is dropped or misread without a word: passes, charsets, rules and results.

use encoding_rs::{SHIFT_JIS, UTF_16LE};

use super::*;

const PASS: &str = include_str!("../data/inputs/playok-pass.txt");
const CARO: &str = include_str!("../data/inputs/caro.psq");
const REC: &str = include_str!("../data/inputs/old-gomocup.rec");
const SJIS: &[u8] = include_bytes!("../data/inputs/sjis-no-charset.sgf");

fn export(name: &str, file: impl AsRef<[u8]>) -> Run {
    let home = Home::new();
    home.write(name, file);
    home.play(&format!("export {name}"), "")
}

fn names(round: &Round) -> [Option<&str>; 2] {
    Mark::ALL.map(|mark| round.name(mark))
}

#[test]
fn dashes_after_the_choice_of_colour_are_a_pass() {
    let game = round(PASS);
    assert_eq!((names(&game), game.game().moves().len()), ([Some("first"), Some("second")], 6));
    assert_eq!(result(&game), won(Mark::X, Termination::File));
    assert!(remarks(&game).contains("Stopped at move 7: Black passes"));
    for (opening, black) in [("-- black", "first"), ("-- white --", "second")] {
        let game = round(PLAYOK.replace("white 3. -- g9 4. h9", &format!("g9 h9 {opening} a1")));
        assert_eq!((game.name(Mark::O), game.game().moves().len()), (Some(black), 6));
    }
    assert!(remarks(&round("h8 i9 j7 g9 h9 -- a1")).contains("move 6: White passes"));
    assert!(games("h8 i9 j7 g9 h9 a1 white")[0].contains("too late"));
}

#[test]
fn an_undeclared_charset_never_costs_a_move() {
    export("file", SJIS).fails(1, "--charset");
    export("file", b"(;B[hh]C[\x95\x5c])").fails(1, "--charset");
    export("file", "(;CA[GBK]B[hh]C[é黑];W[aa])").fails(1, "--charset");
    let given = |charset| ReadOptions { charset: Some(charset), ..Default::default() };
    let game = round_with(given(SHIFT_JIS), SJIS);
    assert_eq!(
        (names(&game), game.game().moves().len()),
        ([Some("山田太郎"), Some("佐藤花子")], 5)
    );
    assert_eq!(round_with(given(SHIFT_JIS), "(;CA[UTF-8]PB[é];B[aa])").name(Mark::O), Some("é"));
    for file in [PSQ, REC, PLAYOK, RIF, SGF] {
        let wide: Vec<u8> = file.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(games(&wide)[0].contains("--charset"));
        let first = read_with(given(UTF_16LE), &wide).remove(0).unwrap();
        assert_eq!(cells(&first), games(file)[0]);
    }

    let home = Home::new();
    home.write("file", SJIS);
    for tool in ["export file", "replay file", "file", "review --think 1 file", "--from file"] {
        home.play(&format!("{tool} --charset Shift_JIS"), "").says("");
    }
    home.play("export file --charset Elvish", "").fails(2, "such as Shift_JIS");
}

#[test]
fn a_missing_semicolon_or_an_odd_player_is_no_reason_to_refuse() {
    let game = round(include_str!("../data/inputs/first-node-no-semicolon.sgf"));
    assert_eq!((&*cells(&game), names(&game)), ("8:8 8:9 9:9", [Some("first"), Some("second")]));
    assert!(
        game.to_sgf().contains("RD[2020-01-02]GC[Spring cup") && !game.to_sgf().contains("TE[")
    );
    let game = round(include_str!("../data/inputs/player-x.sgf"));
    assert_eq!((&*cells(&game), result(&game)), ("8:7 8:6 8:11", won(Mark::O, Termination::Line)));
    assert!(remarks(&game).contains("Not read: PL[X]"));
}

#[test]
fn each_line_is_a_game_where_they_cannot_be_one() {
    let fives = "h8 a1 i8 c1 j8 e1 k8 g1 l8\n\na2 h9 c2 i9 e2 j9 g2 k9 o15 l9\nThanks\n";
    let rounds = read_with(ReadOptions::default(), fives).into_iter().flatten();
    let results: Vec<_> = rounds.map(|round| result(&round)).collect();
    assert_eq!(results, [won(Mark::O, Termination::Line), won(Mark::X, Termination::Line)]);
    assert_eq!(
        games("a15 b15 c15\nd15 e15 f15\na15 b14"),
        ["1:1 1:2 1:3", "1:4 1:5 1:6", "1:1 2:2"]
    );
    let joined = round(include_str!("../data/inputs/one-game-a-line.txt"));
    assert!(joined.game().moves().len() == 10 && remarks(&joined).contains("joined into one game"));
    assert!(!remarks(&round("1. h8 i9 2. j7\ng9 3. h9")).contains("joined"));
}

#[test]
fn a_five_that_caro_does_not_count_wins_nothing() {
    for file in [CARO.to_owned(), CARO.replace("Caro", "Standard Caro")] {
        let game = round(file);
        assert_eq!(
            (result(&game), game.game().moves().len()),
            (won(Mark::X, Termination::File), 8)
        );
        assert!(remarks(&game).contains("not in caro"));
        assert_eq!(result(&round(game.to_sgf())), result(&game));
    }
    assert_eq!(result(&round(PSQ.replace("Friendly", "Caro"))), won(Mark::O, Termination::Line));
    assert_eq!(result(&round_with(under(Rule::Freestyle), CARO)), won(Mark::O, Termination::Line));
}

#[test]
fn rec_pos_and_sav() {
    let game = round(REC);
    assert_eq!((game.game().rules().board_size(), &cells(&game)[..9]), (20, "11:11 2:2"));
    assert_eq!(
        (game.name(Mark::O), result(&game)),
        (Some("alpha"), won(Mark::O, Termination::Line))
    );
    export("0102AlBe02.rec", REC).says("PB[beta]PW[alpha]RE[B+]");

    export("a.pos", b"\x03\x70\x01\xe0").says(";B[hh];W[ba];B[oo])");
    export("a.POS", b"\x03\x70\xf0\x01").says("White passes");
    export("a.pos", b"\x01\x70\x01").says("Not read: what follows");
    export("a.pos", b"\x03\x70").fails(1, "ends after 1 of its 3 moves");
    export("a.pos", [1; 2000]).fails(1, "over 1 KiB");

    export("a.sav", "20\r\n20\r\n2\r\n0 1\r\n19 7\r\n").says("SZ[20]").says(";B[ba];W[ht])");
    export("a.sav", "15\n20\n0\n").fails(1, "20x15");
    export("a.sav", "15\n15\n1\n7 x\n").fails(1, "line 4: \"x\" is not a number");
    export("a.sav", "1 ".repeat(9 << 20)).fails(1, "over 16 MiB");
}

#[test]
fn results_that_other_programs_spell_their_own_way() {
    let drawn = round("(;RE[B+Draw];B[hh])");
    assert!(
        result(&drawn) == Some((Outcome::Drawn, Termination::File))
            && drawn.to_sgf().contains("RE[0]")
    );
    let stopped = |trailer| round(PSQ[..PSQ.find("7,1,40").unwrap()].to_owned() + trailer);
    for (trailer, stated) in [("15", "RE[W+T]"), ("a\nb\n15", "on time"), ("a\nb\n-2", "RE[W+F]")] {
        let game = stopped(trailer);
        let by = if trailer.ends_with("15") { Termination::Time } else { Termination::File };
        assert!(result(&game) == won(Mark::X, by) && game.to_sgf().contains(stated));
    }
    assert_eq!(result(&stopped("a\nb\n0")), None);
}

#[test]
fn what_is_left_over_is_kept_or_named() {
    for (file, said) in [
        (PSQ.replace("-1", "a note\n-1"), "Not read: line 13."),
        ("Title\nSubtitle\nh8 1-0\nThanks".into(), "Not read: line 1, line 2, line 4."),
        ("(;B[hh]LB[aa:A]TE[1] good)".into(), "Not read: text outside"),
        ("(;B[hh]) W[aa]".into(), "Not read: text outside"),
        (PLAYOK.replace("[Result", "[Time \"11:27\"]\n[BlackElo \"9\"]\n[Result"), "Time: 11:27"),
    ] {
        assert!(round(&file).to_sgf().contains(said), "{}", round(&file).to_sgf());
    }
    assert!(games("h8 i9 1-0 j7")[0].contains("\"j7\" follows the result"));
}

#[test]
fn a_date_is_exported_as_sgf_has_it() {
    for (given, written) in [
        ("1996-05-06,07", "DT[1996-05-06,07]"),
        ("2021.4.8", "DT[2021-04-08]"),
        ("2021.??.??", "DT[2021]"),
        ("2018年4月", "DT[2018-04]"),
        ("2026.12.25 08:56:22", "DT[2026-12-25]"),
    ] {
        assert!(round(format!("(;DT[{given}];B[hh])")).to_sgf().contains(written), "{given}");
    }
    for unclear in ["01/02/2024", "2021-13-01", "spring"] {
        let sgf = round(format!("(;DT[{unclear}];B[hh])")).to_sgf();
        assert!(!sgf.contains("DT[") && sgf.contains(&format!("Date: {unclear}")), "{sgf}");
    }
}

#[test]
fn our_own_game_is_exported_with_its_date_and_level() {
    let home = Home::new();
    home.play("--x computer:4 --record game", "5");
    let record = home.read("game");
    let today = &record[record.find("\"at\":\"").unwrap() + 6..][..13];
    home.write("game", record.replace(today, "2020-02-03T12"));
    for args in ["export game", "export game --rule standard"] {
        home.play(args, "").says("PW[Computer]").says("WR[computer:4]").says("DT[2020-02-0");
    }
}

#[test]
fn a_cell_keeps_its_name() {
    for (n, options) in ["--preset renju", "--size 9 --win 4 --notation gomoku"].iter().enumerate()
    {
        let home = Home::new();
        home.play(&format!("{options} --record game"), "h8 g7 e9 i7 d4");
        home.play(&format!("export game --output {n}.sgf"), "").says("");
        home.play(&format!("{n}.sgf"), "").says("plays g7").says("plays d4");
        home.play(&format!("review {n}.sgf --think 1"), "").says("at g7");
    }
    let home = Home::new();
    home.play("--size 15 --record game", "2:3");
    replay("", home.play("export game", "").out).says("O plays 2:3");
    home.write("list", "h8 g7");
    home.play("review list --think 1 --json", "").says("X at g7");
    replay("--size 9 --win 4", "h8 g7").says("X plays g7");
    replay("", PSQ).says("O plays c20");
    replay("--notation any", PSQ).says("O plays 1:3");
}

#[test]
fn a_file_alone_is_replayed() {
    let home = Home::new();
    home.write("game", SGF);
    for args in ["game", "game --game 1", "--view plain game", "--game 1 ./game"] {
        home.play(args, "").says("O won");
    }
    home.play("missing.sgf", "").fails(1, "missing.sgf: No such file");
    home.play("reveiw", "").fails(2, "review");
    home.play("export game game", "").fails(2, "unexpected argument");
}

#[test]
fn export_writes_only_a_new_file() {
    let home = Home::new();
    home.write("game", SGF);
    assert_eq!(home.play("export game --output new", "").tail(1), [""; 0]);
    assert_eq!(home.read("new"), home.play("export game", "").out);
    home.play("export new --output game", "").fails(1, "game: the file exists");
    assert_eq!(home.read("game"), SGF);
    home.play("export missing --output other", "").fails(1, "missing");
    assert!(!home.path("other").exists());
}

#[test]
fn a_finished_game_starts_before_its_last_move() {
    let home = Home::new();
    home.write("file", include_str!("../data/inputs/finished.txt"));
    home.play("analyze --from file --nodes 2000", "").says("O to move").says("win in 1");
    home.play("--from file", "l8").says("O won");
    home.play("analyze --from file a15", "").fails(2, "move 10: the round is over");
    let mut terminal = common::terminal::Terminal::game(&home, "analyze --from file");
    terminal.sees("Best lines").sees("move 9 of 9").keys(",").sees("win in 1");
}
