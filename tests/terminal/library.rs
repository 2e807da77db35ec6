//! The view in a program of someone else's. The test program stands in for that one.

use std::io;

use tictactoe::view::TerminalView;
use tictactoe::{Command, Controller, Invitation, Model};

use super::HOME;
use crate::common::Home;
use crate::common::terminal::{ESC, Terminal};

/// Runs `program` at a terminal, by starting the test `name` again there.
fn at_terminal(home: &Home, name: &str, program: impl FnOnce(TerminalView)) -> Terminal {
    if std::env::var_os("AT_TERMINAL").is_some() {
        program(TerminalView::new().unwrap());
        std::process::exit(0);
    }
    let tests = std::env::current_exe().unwrap();
    let script = format!("AT_TERMINAL=1 exec '{}' --nocapture library::{name}", tests.display());
    Terminal::shell(home, &script, (80, 24))
}

#[test]
fn home_warns_before_it_invites_and_then_shows_the_links_and_a_code() {
    const GUEST: &str = "http://192.0.2.1:8080/#0123456789abcdef0123456789abcdef";
    let home = Home::new();
    let mut terminal = at_terminal(&home, "home_warns", |view| {
        let invite = |network| match network {
            true => Ok(Invitation { guest: GUEST.into(), watch: GUEST.replace('0', "f") }),
            false => Err(io::Error::other("Home asks for the network")),
        };
        Controller::new(Model::default()).inviter(invite).view(view.on_home(false)).run().unwrap();
    });
    terminal.sees(HOME).keys("wlw").sees("local network").sees("not encrypted").keys("\r");
    terminal.sees("Scan this to play").sees(&format!("guest: {GUEST}"));

    let code = qrcode::QrCode::with_error_correction_level(GUEST, qrcode::EcLevel::L).unwrap();
    let (left, top) = terminal.find("██")[0];
    let is_dark = |x: u16, y: u16| {
        let glyph = terminal.cell((left + 2 + x, top + 1 + y / 2)).contents();
        !["█", if y.is_multiple_of(2) { "▀" } else { "▄" }].contains(&glyph)
    };
    let side = code.width() as u16;
    let shown: Vec<bool> = (0..side * side).map(|n| is_dark(n % side, n / side)).collect();
    assert!(code.to_colors().iter().map(|colour| colour.select(true, false)).eq(shown));

    terminal.keys("\t").sees("Scan this to watch").keys(ESC).sees("5 in a row");
    terminal.sees("waiting for a guest to open the link").keys("w").sees("Scan this to play");
}

#[test]
fn a_link_that_no_phone_can_open_has_no_code_and_one_key_opens_it_to_the_network() {
    let home = Home::new();
    let mut terminal = at_terminal(&home, "a_link_that", |view| {
        let invite = |network| {
            let link = format!("http://{}:8080/", if network { "192.0.2.1" } else { "127.0.0.1" });
            Ok(Invitation { guest: link.clone(), watch: link })
        };
        let controller = Controller::new(Model::default()).inviter(invite).view(view);
        controller.handle().send(Command::Invite { network: false });
        controller.run().unwrap();
    });
    terminal.sees("on this machine alone").sees("guest: http://127.0.0.1");
    assert_eq!(terminal.find("██"), []);
    terminal.keys("n").sees("local network").keys("\r");
    terminal.sees("Scan this to play").sees("guest: http://192.0.2.1");
    terminal.keys(ESC).sees("O to move");
}

#[cfg(feature = "web")]
#[test]
fn the_plain_view_prints_the_code_white_on_black() {
    let home = Home::new();
    let script = "NO_COLOR= tictactoe --view plain --invite --x remote";
    let mut terminal = Terminal::shell(&home, script, (80, 60));
    let corner = terminal.sees("watch: ").find("██")[0];
    assert_eq!(corner.0, 0, "{}", terminal.text());
    assert_eq!(terminal.cell(corner).bgcolor(), vt100::Color::Idx(0));
}
