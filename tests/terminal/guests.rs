//! A guest at another terminal, or in a browser.

use super::start;
use crate::common::Home;
use crate::common::terminal::{ESC, Terminal};

fn footer(terminal: &Terminal) -> String {
    terminal.text().lines().last().unwrap().trim().to_owned()
}

#[test]
fn the_host_says_how_to_join_and_can_free_the_seat_but_not_wipe_the_round() {
    let home = Home::new();
    let mut host = start(&home, "--x remote --share game.sock");
    host.sees("tictactoe join game.sock");
    let mut guest = Terminal::game(&home, "join game.sock --name Bo");
    guest.sees("You play X");
    assert_eq!(footer(&guest), "←↑↓→ move  x resign  = draw  / home  ? help  e exit");
    host.sees("Bo joined")
        .keys("5")
        .sees("X to move")
        .keys("n")
        .sees("must be finished or resigned");
    assert_eq!(
        footer(guest.sees("X to move")),
        "←↑↓→ move  enter place  x resign  = draw  / home  ? help  e exit"
    );
    guest.keys("e").sees("Exit in mid-round?").keys(ESC).sees("enter place");
    guest.keys("t").sees("analysis is off").keys("xx").sees("Bo resigned. O won, you lost.");
    host.sees("O won!").keys("f").sees("Take the seat from Bo?").keys("\r").sees("Bo left");
}

#[test]
fn a_takeback_a_draw_and_a_rematch_are_offered_and_answered() {
    let home = Home::new();
    let mut host = Terminal::game(&home, "--o remote --share game.sock --name Ada --rounds 1");
    host.sees("seat is empty");
    let mut guest = Terminal::game(&home, "join game.sock --name Bo");
    guest.sees("O to move").keys("5").sees("u undo").keys("u").sees("Bo asks for a takeback");
    host.sees("Bo asks for a takeback").sees("y accept  z decline").keys("y").sees("O to move");
    guest.sees("O to move").keys("=");
    host.sees("Bo offers a draw").keys("z");
    guest.sees("Ada declines the draw");
    host.keys("=");
    guest.sees("Ada offers a draw").keys("y").sees("Both sides agreed");
    guest.sees("enter to offer a rematch").keys("\r");
    host.sees("It's a draw").sees("Bo offers a rematch").keys("\r").sees("Draws: 0");
    guest.sees("Draws: 0").keys("1").sees("X to move");
}

#[cfg(feature = "web")]
#[test]
fn one_key_invites_the_guest_of_a_resumed_game_again() {
    let home = Home::new();
    let mut host = start(&home, "--x remote --share game.sock");
    host.keys("5").sees("seat is empty").keys("\x03").finish();
    let mut host = Terminal::game(&home, "--listen 127.0.0.1:0");
    host.sees("Go on").keys("r").sees("press w to send a link").keys("w").sees("not encrypted");
    host.keys("\r").sees("on this machine alone").keys(ESC).sees("X's seat is empty");

    // Home's form starts the game that it shows.
    host.keys("/wlw").sees("not encrypted").keys("\r").sees("on this machine alone");
    host.keys(ESC).sees("5 in a row");
}

#[cfg(feature = "web")]
#[test]
fn a_guests_move_closes_the_links() {
    let home = Home::new();
    let mut host = Terminal::game(&home, "--x remote --invite --share game.sock");
    host.sees("guest: http");
    let mut guest = Terminal::game(&home, "join game.sock");
    host.sees("joined").keys("5").sees("X to move").keys("w").sees("guest: http");
    guest.sees("X to move").keys("1");
    host.sees("O to move");
}

#[test]
fn the_host_is_told_that_a_guest_sees_a_study() {
    let home = Home::new();
    let mut host = start(&home, "--x remote --share game.sock");
    let _guest = Terminal::game(&home, "join game.sock --name Bo");
    host.sees("Bo joined").keys("/on").sees("Study").sees("sees this");
}
