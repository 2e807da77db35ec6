//! Studies: the tree and its edits, its file, and the review that grows in it.

mod explorer;
mod files;

use proptest::prelude::*;
use serde_json::{Value, json};
use tictactoe::study::{NodeId, Ply, Tree};
use tictactoe::{Board, Cell, Line, Mark, Notation, Rules};

use crate::common::party::{Party, RECORD, command, square_3x3};
use crate::common::terminal::Terminal;
use crate::common::{Home, hold_to_schema, seeded};

fn act(action: &str) -> Value {
    json!({"command": "study", "action": action})
}

fn paste(text: &str) -> Value {
    json!({"command": "study", "action": "paste", "text": text})
}

fn comment(text: &str) -> Value {
    json!({"command": "comment", "text": text})
}

/// The study's moves and notes, without its root.
fn moves(party: &mut Party) -> String {
    let sgf = party.does(act("export"))["text"].as_str().unwrap().replace('\n', "");
    let start = sgf[2..].find(['(', ';']).map_or(sgf.len() - 1, |at| at + 2);
    sgf[start..sgf.len() - 1].to_owned()
}

#[test]
fn a_move_follows_or_adds_a_branch_and_nothing_is_lost() {
    let home = Home::new();
    let mut party = Party::program(&home, "study h8i9j7");
    party.does(command("undo"));
    party.does(json!({"command": "place", "row": 9, "column": 7}));
    party.does(comment("a ] note"));
    assert_eq!(moves(&mut party), r";B[hh];W[ig](;B[ji])(;B[gi]C[a \] note])");
    party.does(act("promote"));
    party.does(act("pass"));
    party.does(json!({"command": "study", "action": "label", "row": 1, "column": 1, "text": "A"}));
    party.does(json!({"command": "study", "action": "mark", "row": 1, "column": 2}));
    let whole = r";B[hh];W[ig](;B[gi]C[a \] note];W[]LB[aa:A]TR[ba])(;B[ji])";
    assert_eq!(moves(&mut party), whole);
    assert_eq!(party.study()["to_move"], "O");

    party.does(json!({"command": "seek", "move": 2}));
    let letters = party.study()["labels"].clone();
    assert_eq!(letters[0], json!({"cell": [9, 7], "text": "a", "is_next": true}));
    assert_eq!(letters[1]["text"], "b");
    party.does(act("delete"));
    assert_eq!(moves(&mut party), ";B[hh]");
    party.does(act("restore"));
    assert_eq!(moves(&mut party), whole);
    assert!(party.refusal(act("restore")).contains("nothing has been deleted"));
    assert!(
        party.refusal(json!({"command": "study", "action": "go", "node": 99})).contains("no such")
    );
    hold_to_schema(&party.quit().iter().map(|line| format!("{line}\n")).collect::<String>());
}

#[test]
fn a_pasted_list_is_played_whole_or_not_at_all_and_sgf_opens_as_a_study() {
    let home = Home::new();
    let mut party = Party::program(&home, "study");
    party.does(paste("1. h8 i9 2. j7"));
    party.does(paste("H8, I9, G7"));
    assert!(party.refusal(paste("a1 h8")).contains("move 2: h8 is taken"));
    assert_eq!(moves(&mut party), ";B[hh];W[ig](;B[ji])(;B[gi])");
    party.does(paste("(;SZ[9](;B[aa]XY[kept])(;B[bb]))"));
    assert_eq!(moves(&mut party), "(;B[aa]XY[kept])(;B[bb])");
    assert_eq!(party.game()["board_size"], 9);
}

#[test]
fn a_forbidden_cell_takes_no_stone_and_a_finished_line_shows_its_five() {
    let home = Home::new();
    let mut party = Party::program(&home, "study --preset renju f8a1g8a3h7a5h6a7");
    assert_eq!(party.study()["forbidden"], json!([[8, 8]]));
    assert!(
        party.refusal(json!({"command": "place", "row": 8, "column": 8})).contains("forbidden")
    );
    party.does(json!({"command": "analyze", "lines": 1}));
    party.does(paste("o1 a2 o3 a4"));
    let study = party.study();
    assert_eq!((&study["outcome"], &study["analysis"]), (&json!("X"), &Value::Null));
    assert_eq!(study["line"].as_array().unwrap().len(), 5);
}

#[test]
fn the_engines_line_is_added_with_its_proof() {
    let home = Home::new();
    let mut party = Party::program(&home, "study h8a1i8a15j8o1");
    assert!(party.refusal(act("add_line")).contains("not been analysed"));
    party.does(json!({"command": "analyze", "lines": 1}));
    party.does(act("add_line"));
    let study = party.study();
    assert_eq!((&study["proved"], &study["length"]), (&json!("O"), &json!(9)));
}

/// Both sides go wrong: X with moves 2 and 4, and O with move 3.
const BLUNDERS: [i64; 7] = [1, 2, 3, 4, 5, 6, 7];

#[test]
fn a_review_has_branches_and_outlasts_trying_again() {
    let home = Home::new();
    let mut host = Party::host(&home, "");
    host.plays(&BLUNDERS);
    host.does(act("open"));
    host.does(command("review"));
    let review = host.study()["review"].clone();
    let go = |number: usize| json!({"command": "study", "action": "go", "node": review["nodes"][number - 1]});
    assert!(review["accuracy"]["x"]["blunders"].as_u64() >= Some(1), "{review}");

    // A refutation comes a move at a time, after the mistake that it refutes.
    host.does(go(2));
    host.does(act("refutation"));
    let study = host.study();
    assert_eq!(study["name"], "Refutation, move 2");
    assert_eq!(study["path"].as_array().unwrap()[..2], [json!([1, 1]), json!([1, 2])]);
    assert_eq!(study["path"].as_array().unwrap().len(), 3);
    host.does(act("better"));
    assert_eq!(host.study()["path"], json!([[1, 1], [2, 2]]));

    host.does(go(2));
    host.does(act("try_again"));
    assert_eq!(host.game()["moves"], json!([[1, 1]]));
    host.does(square_3x3(9));
    host.does(act("open"));
    assert_eq!(host.study()["review"]["verdicts"], review["verdicts"]);
    assert!(moves(&mut host).contains("(;W[cc])"));
    assert_eq!(host.game()["score"]["o"], 1);
}

#[test]
fn a_review_judges_no_move_that_was_only_foreseen_or_tried() {
    let home = Home::new();
    let judged = |party: &mut Party| {
        party.does(command("review"));
        party.study()["review"]["verdicts"].as_array().unwrap().len()
    };
    let mut host = Party::host(&home, "");
    // The last move is a mistake, so its refutation goes on where the game ends.
    host.plays(&[1, 2]);
    host.does(act("open"));
    assert_eq!([judged(&mut host), judged(&mut host)], [2, 2]);
    host.does(act("close"));
    host.plays(&[5]);
    host.does(command("resign"));
    host.does(act("open"));
    host.does(square_3x3(9));
    assert_eq!(judged(&mut host), 3);
    host.does(act("promote"));
    assert_eq!(judged(&mut host), 7);
    host.quit();

    let mut study = Party::program(&home, "study --size 3 1:1 1:2");
    assert_eq!([judged(&mut study), judged(&mut study)], [2, 2]);
    let file = home.write("short.sgf", "(;GM[4]SZ[5];B[aa];W[ba])");
    let mut replay = Party::program(&home, "");
    replay.does(json!({"command": "open_file", "path": file, "move": 2}));
    replay.does(act("open"));
    replay.does(square_3x3(9));
    assert_eq!([judged(&mut replay), judged(&mut replay)], [2, 2]);
}

#[test]
fn a_saved_study_opens_by_its_id_where_it_was_left() {
    let home = Home::new();
    Terminal::game(&home, "study --size 3").keys("159").sees("move 3 of 3").keys("q").finish();
    let id = home.run("history --json", "").events()[0]["id"].as_str().unwrap().to_owned();
    let path =
        |args: &str| Party::program(&home, &format!("study {id}{args}")).study()["path"].take();
    assert_eq!(path(""), json!([[1, 1], [2, 2], [3, 3]]));
    assert_eq!(path(" 1:2"), json!([[1, 2]]));
}

#[test]
fn trying_the_computers_mistake_again_asks_for_its_answer() {
    let home = Home::new();
    let mut host = Party::host(&home, "--x computer --moves 1,2,3,4,5,6");
    host.plays(&[7]);
    host.does(act("open"));
    host.does(command("review"));
    host.does(json!({"command": "seek", "move": 2}));
    host.does(act("try_again"));
    let game = host.game();
    assert_eq!((&game["moves"], &game["waiting_for"]), (&json!([[1, 1], [1, 2]]), &json!("human")));
}

#[test]
fn a_replay_tells_its_event_and_comments_and_a_study_stops_autoplay() {
    let home = Home::new();
    let file =
        home.write("cup.sgf", "(;EV[Cup]DT[2020-01-02]PB[Ada]PW[Bo];B[hh]C[Usual];W[ig];B[ji])");
    let mut party = Party::program(&home, "");
    party.does(json!({"command": "open_file", "path": file, "move": 1}));
    let study = party.study();
    assert_eq!(study["about"], "Ada – Bo · Cup · 2020-01-02");
    assert_eq!((&study["comment"], &study["open"]), (&json!("Usual"), &json!(false)));
    assert_eq!(study["rows"].as_array().unwrap().len(), 3);
    party.send(&format!("{}\n{}", command("autoplay"), act("open")));
    assert_eq!(party.study()["open"], true);
    assert_eq!(party.does(command("status"))["busy"], false);
}

#[test]
fn a_study_leaves_the_game_alone_and_waits_for_the_end_of_a_guests_round() {
    let home = Home::new();
    let mut host = Party::host(&home, "--x remote");
    let mut guest = Party::client(&home, "guest");
    guest.does(command("join"));
    host.plays(&[1]);
    assert!(host.refusal(act("open")).contains("round"));
    guest.does(command("resign"));
    host.does(comment("The host's own"));
    assert!(host.refusal(act("try_again")).contains("guest"));
    guest.does(paste("2:2 3:3"));
    assert_eq!(moves(&mut guest), ";B[aa];W[bb];B[cc]");
    assert_eq!(moves(&mut host), ";B[aa]C[The host's own]");
    assert_eq!(host.game()["moves"], json!([[1, 1]]));
    for private in [
        command("progress"),
        command("mistakes"),
        act("explore"),
        paste("(;B[aa])"),
        json!({"command": "study", "action": "export", "path": "guest.sgf"}),
        json!({"command": "open_file", "path": RECORD}),
        json!({"command": "problems", "path": RECORD}),
    ] {
        guest.refusal(private);
    }
    assert!(!home.path("guest.sgf").exists());
    assert!(guest.heard.iter().all(|line| !line.to_string().contains("host's own")));
}

#[test]
fn a_stone_that_balances_an_opening_is_no_mistake() {
    let home = Home::new();
    let verdicts = |args: &str, typed: &str| {
        std::fs::remove_file(home.path("game")).ok();
        home.play(&format!("--preset gomoku --record game {args}"), typed);
        home.run("review game --json", "").events()
    };
    assert!(!verdicts("", "h8 h9 a1")[2]["better"].is_null());
    let swapped = verdicts("--opening swap2", "h8 h9 a1 white");
    assert!(swapped.len() == 3 && swapped.iter().all(|it| it["better"].is_null()), "{swapped:?}");
    home.run("review game", "").says("at a1, was placed under the opening rule");
    assert!(verdicts("--opening swap2", "h8 h9 a1 resign")[2]["better"].is_null());
}

#[test]
fn a_flag_that_falls_closes_the_study_over_its_round() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "--preset gomoku --clock 0.1");
    terminal.sees("Black to move").keys("h8\rs").sees("the game's clock is running");
    terminal.sees("White ran out of time");
}

/// Every node in preorder, with its depth, move and properties.
fn outline(tree: &Tree) -> Vec<String> {
    let (mut lines, mut stack) = (Vec::new(), vec![(Tree::ROOT, 0)]);
    while let Some((node, depth)) = stack.pop() {
        let mut properties: Vec<_> = tree.properties(node).filter(|_| depth > 0).collect();
        properties.sort_by_key(|property| property.0);
        lines.push(format!("{depth} {:?} {properties:?}", tree.ply(node)));
        let children: Vec<_> = tree.children(node).collect();
        stack.extend(children.into_iter().rev().map(|child| (child, depth + 1)));
    }
    lines
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_edited_tree_comes_back_equal_through_sgf(
        edits in prop::collection::vec((0..9u8, any::<usize>(), 0..81usize, r"[a-c:\[\]\\();黑é]{1,4}([ \n][a-c\\\]]{1,3})?"), 1..60),
    ) {
        let rules = Rules::new(9, 5).unwrap();
        let mut tree = Tree::of(&Line::new(Board::new(rules)), Notation::Gomoku);
        let mut nodes: Vec<NodeId> = vec![Tree::ROOT];
        for (kind, pick, place, text) in edits {
            let (node, cell) = (nodes[pick % nodes.len()], Cell::new(place as i32 / 9, place as i32 % 9));
            let colour = tree.ply(node).map_or(Mark::O, |ply| !ply.colour);
            match kind {
                0..=2 => nodes.push(tree.follow(node, Ply { colour, cell: Some(cell) }).unwrap()),
                3 => nodes.push(tree.follow(node, Ply { colour, cell: None }).unwrap()),
                4 => _ = tree.reorder(node, Some(place % 3).filter(|_| place > 20)),
                _ if node == Tree::ROOT => {}
                5 => tree.set(node, "C", &text),
                6 => tree.push(node, "LB", &format!("aa:{}", text.replace('\n', " "))),
                7 => tree.push(node, "TR", "bc"),
                _ => tree.push(node, "XYZ", &text),
            }
        }
        let back = crate::import::round(tree.to_sgf()).tree();
        prop_assert_eq!(outline(&back), outline(&tree));
    }
}
