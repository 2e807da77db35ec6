//! A study's own file, and the libraries of other programs.

use serde_json::json;

use super::{act, comment, moves, paste};
use crate::common::Home;
use crate::common::party::Party;
use crate::common::terminal::{ESC, Terminal};

/// RenLib's header for its format 3.4.
const HEADER: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
/// h8 with a comment, and then h9 with a label, or i9 with a mark.
const NODES: &[u8] = b"\x78\x08Start\x08more\0\0\x68\xc1\0\x01A\0\x69\x50";

#[test]
fn a_library_opens_with_its_branches_comments_and_labels() {
    let home = Home::new();
    home.write("book.lib", [HEADER, NODES].concat());
    let sgf = home.run("export book.lib", "").says("RU[Renju]").out.clone();
    assert!(sgf.contains(";B[hh]C[Start\nmore]LB[hg:A](;W[hg])(;W[ig]MA[ig])"), "{sgf}");
    home.write("unnamed", [HEADER, NODES].concat());
    assert_eq!(home.run("export unnamed", "").out, sgf);

    home.write("chinese.lib", [HEADER, b"\x78\x48\xba\xda\xb7\xbd\0\0"].concat());
    home.run("export chinese.lib --charset GBK", "").says("C[黑方]");
}

#[test]
fn a_bad_library_gets_its_cause() {
    let home = Home::new();
    let deep: Vec<u8> = [0x78, 0].repeat(20_000);
    for (content, cause) in [
        (Vec::new(), "empty"),
        (b"plain text".to_vec(), "does not start as a RenLib library"),
        ([HEADER, &NODES[..6]].concat(), "ends in the middle"),
        ([HEADER, b"\xf1\0"].concat(), "off the board"),
        ([&HEADER[..8], b"\x04\0", &HEADER[10..]].concat(), "3.4 is the newest"),
        ([HEADER, &deep].concat(), "over 10000 deep"),
    ] {
        home.write("bad.lib", content);
        home.run("export bad.lib", "").fails(1, cause);
    }
}

#[test]
fn changes_go_to_the_record_and_never_to_the_file_that_was_opened() {
    let home = Home::new();
    let original = "(;GN[Prepared]ZZ[unknown];B[hh](;W[ig]C[Usual])(;W[hg]))";
    home.write("opened.sgf", original);
    let mut party = Party::program(&home, "study opened.sgf --record kept.sgf");
    party.does(paste("h8 g7"));
    party.does(comment("New\u{1b}[2J"));
    party.quit();
    assert_eq!(home.read("opened.sgf"), original);
    let kept = home.read("kept.sgf");
    assert!(kept.contains("(;W[ig]C[Usual])(;W[hg])(;W[gi]C[New?\\[2J])"), "{kept}");
    assert!(kept.contains("GN[Prepared]") && kept.contains("ZZ[unknown]"), "{kept}");
    home.run("study --record kept.sgf", "").fails(1, "exists");
    assert_eq!(home.read("kept.sgf"), kept);
}

#[test]
fn a_killed_study_leaves_a_whole_file() {
    let home = Home::new();
    let mut party = Party::program(&home, "study h8i9 --record kept.sgf");
    for number in 0..50 {
        party.does(comment(&format!("{number} {}", "long ".repeat(2000))));
    }
    drop(party);
    let mut party = Party::program(&home, "study kept.sgf");
    assert!(moves(&mut party).starts_with(";B[hh];W[ig]"));
}

#[test]
fn export_from_a_study_overwrites_nothing() {
    let home = Home::new();
    let mut party = Party::program(&home, "study h8");
    let export = json!({"command": "study", "action": "export", "path": "out.sgf"});
    party.does(export.clone());
    party.does(act("delete"));
    assert!(party.refusal(export).contains("exists"));
    assert!(home.read("out.sgf").contains(";B[hh]"));
}

#[test]
fn a_file_of_several_games_is_listed_and_one_can_be_chosen() {
    let home = Home::new();
    home.write("two.sgf", "(;PB[Ada]PW[Bo];B[hh])(;PB[Cy]PW[Di];B[aa];W[bb])");
    let mut party = Party::program(&home, "");
    let listed = party.does(json!({"command": "open_file", "path": "two.sgf"}));
    assert_eq!(listed["games"][1]["title"], "Cy – Di · two.sgf, game 2");
    party.does(json!({"command": "open_file", "path": "two.sgf", "game": 2}));
    party.does(json!({"command": "step", "by": 1}));
    assert_eq!(party.game()["moves"], json!([[1, 1]]));
    party.does(act("open"));
    party.does(json!({"command": "open_file", "path": "two.sgf", "game": 1}));
    assert_eq!(party.study()["open"], true);
    assert!(
        party.refusal(json!({"command": "open_file", "path": "none.sgf"})).contains("none.sgf")
    );
}

#[test]
fn an_opening_that_was_prepared_at_a_terminal_is_found_again() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "study --preset renju");
    terminal.sees("move 0 of 0").keys("h8\rh9\ri9\r").sees("D4 Kagetsu");
    terminal.keys("\"").sees("Comment").keys("Black wins\r").sees("Black wins");
    terminal.keys(",j10\r").sees("D3 Sosei").keys("/").sees("back to the study");
    assert!(terminal.keys("\x03").finish().success());

    let saved = home.run("history --json", "").events().remove(0);
    let id = saved["id"].as_str().unwrap();
    home.run(&format!("export {id}"), "").says("(;B[ig]C[Black wins])(;B[jf])");
    let mut terminal = Terminal::game(&home, "");
    terminal.sees("Your games").keys("oo").sees("D4 Kagetsu").keys("\r").sees("D3 Sosei");
    terminal
        .keys("[")
        .sees("Black wins")
        .keys("]")
        .sees("D3 Sosei")
        .keys("g9\r")
        .sees("move 4 of 4");
    terminal.keys(ESC).sees("back to the study").keys("\x03").finish();
    assert_eq!(home.saved_games().len(), 1);
    home.run(&format!("export {id}"), "").says(";B[jf];W[gg]");
}

#[test]
fn a_piped_or_unsaved_study_writes_nothing() {
    let home = Home::new();
    Party::program(&home, "study").does(paste("h8 i9"));
    let mut terminal = Terminal::game(&home, "study --no-save");
    terminal.sees("not saved").keys("h8\r").sees("move 1 of 1").keys("\x03").finish();
    assert!(!home.path("tictactoe").exists());
}
