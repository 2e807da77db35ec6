//! Lists of moves, PlayOK's export and RenjuNet's database.

use super::*;

#[test]
fn a_list_of_moves_as_people_write_it() {
    for list in [
        "h8 i9 j7",
        "\u{feff}H8,\r\nI9,\r\n\r\nJ7\r\n",
        "h8\ri9\rj7",
        "# my game\nh8i9 # a diagonal opening\nj7",
        "Club night, game 3: Bo won 1-0\n1. h8 i9\n2. j7 *",
        "\"h8\";\"i9\";\"j7\"",
        "```\n1.h8 i9 2.j7\n```",
        "(8, 8) (7, 9) (9, 10)",
        "8:8 7:9 9:10",
        "8,8\n7,9\n9,10",
    ] {
        assert_eq!(games(list), ["8:8 7:9 9:10"], "{list}");
    }
    assert_eq!(games("1. h8 i9\n1. a15\n"), ["8:8 7:9", "1:1"]);
    let small = ReadOptions { size: Some(3), notation: Some(Notation::Any), ..Default::default() };
    assert_eq!(result(&round_with(small, "a1 4 b1 5 c1")), won(Mark::O, Termination::Line));
    let short = ReadOptions { win: Some(Win::Marks(2)), ..Default::default() };
    assert_eq!(result(&round_with(short, "h8 a1 h9")), won(Mark::O, Termination::Line));
    let names = |list, flag| games(list)[0].ends_with(flag);
    assert!(names("h8 s19", "--size") && names("5 1 9", "--notation"));
    assert!(
        !games("h8 ?")[0].contains("--") && !games(PLAYOK.replace("h9", "s19"))[0].contains("--")
    );
}

#[test]
fn playok_names_seats_and_not_colours() {
    let kept = round(PLAYOK);
    assert_eq!(
        (kept.name(Mark::O), result(&kept)),
        (Some("first"), won(Mark::O, Termination::File))
    );
    let swapped = round(PLAYOK.replace("white 3. -- g9 4.", "black 3. g9"));
    assert_eq!(cells(&swapped), cells(&kept));
    assert_eq!(
        (swapped.name(Mark::X), result(&swapped)),
        (Some("first"), won(Mark::X, Termination::File))
    );
    assert_eq!(games(PLAYOK.to_owned() + "\n" + &PLAYOK.replace(",15", ",19"))[1][..4], *"12:8");
}

#[test]
fn a_database_gives_each_game_its_rule_players_and_event() {
    let tables = r#"<rule id="2" name="Gomoku - Swap 2" category="2">&copy; A & B</rule></rules>
        <tournament id="5" name="Cup &amp; Plate" start="2005-08-01" rule="2"/>"#;
    let file = RIF.replace("</rules>", tables).replace("id=\"9\" rule=\"1\"", "tournament='5'");
    let file =
        file.replace("h9</move>", "h9</move><info>1 &lt; 2</info>").replace("UTF-8", "latin1");
    let file: Vec<u8> = file.replace("Second", "Sécond").chars().map(|c| c as u8).collect();
    let game = |number| round_with(ReadOptions { game: Some(number), ..Default::default() }, &file);
    assert_eq!(game(1).game().rules().rule(), Rule::Renju);
    assert_eq!(result(&game(1)), Some((Outcome::Drawn, Termination::File)));
    let sgf = game(2).to_sgf();
    for part in
        ["RU[Gomoku - Swap 2]PB[Sécond Player]", "GC[1 < 2", "DT[2005-08-01]EV[Cup & Plate]"]
    {
        assert!(sgf.contains(part), "{sgf}");
    }
    assert_eq!(game(2).game().rules().rule(), Rule::Standard);
    let cut = games(&RIF[..RIF.len() - 50]);
    assert_eq!(cut, ["8:8 9:7 6:10", "line 7: the file ends in the middle of the database"]);
}
