//! The manual's pictures, drawn from the real program's screens.
//! `UPDATE_PICTURE=1 cargo test picture::` draws them again.

use vt100::Color;

use crate::common::Home;
use crate::common::terminal::Terminal;

/// A character cell, and the margin of a window, in pixels.
const WIDTH: u16 = 8;
const HEIGHT: u16 = 16;
const MARGIN: u16 = 12;
const PAPER: &str = "#16181d";
const INK: &str = "#e4e4e4";

/// Blocks and lines are drawn as shapes, since no font makes them meet.
const QUARTERS: &str = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
const EIGHTHS: &str = "▁▂▃▄▅▆▇";
/// The lines that reach the left, the right, the top and the bottom of their cell.
const ARMS: [&str; 4] = ["─┼┬┴┤╮╯┐┘", "─┼┬┴├╭╰┌└", "│┼├┤┴╰╯└┘", "│┼├┤┬╭╮┌┐"];

#[test]
fn the_readme_shows_todays_boards() {
    let home = Home::new();
    let mut small = Terminal::shell(&home, "exec tictactoe --name Ada", (52, 24));
    small.sees("O to move").keys("5219347").sees("Ada won!");
    let mut large =
        Terminal::shell(&home, "exec tictactoe --preset gomoku --names Ada,Bo", (92, 24));
    large.sees("Black to move").keys("b\r");
    for cell in "h8 i9 g9 i7 i8 j8 h10 f8 i11 j12 h9 h7 g7 k7 l6 j7 l7 j9 j6".split(' ') {
        large.keys(format!("{cell}\r"));
    }
    large.sees("Black played j6");
    draw("picture.svg", [&small, &large]);
}

#[test]
fn the_guide_shows_home_and_an_opening() {
    let home = Home::new();
    let mut start = Terminal::shell(&home, "exec tictactoe", (64, 24));
    start.sees("More games");
    let mut opening = Terminal::game(&home, "--preset renju --opening soosyrv-8 --names Ada,Bo");
    opening.sees("place stone 1").keys("h8\rh9\r").sees("place stone 3");
    draw("home.svg", [&start, &opening]);
}

#[test]
fn the_guide_shows_a_review_and_a_study() {
    let home = Home::new();
    let mut review = Terminal::game(&home, "--preset gomoku --moves h8h9i9g7i8g8i7i10j8a1k8b1");
    review.sees("Black to move").keys("l8\r").sees("won!").keys("v").sees("White: accuracy");
    review.keys("!").sees("move 10, White");
    let mut study = Terminal::game(&home, "study --preset renju h8h9i9");
    study.sees("Best lines").keys("sg7\r,i7\r,j10\ri8\r,,").sees("move 3 of 5");
    study.keys("\"Three defences to prepare.\r").sees("3 i9*");
    draw("study.svg", [&review, &study]);
}

/// Holds the picture of that `name` to two windows side by side.
fn draw(name: &str, windows: [&Terminal; 2]) {
    let [left, right] = windows.map(|it| it.screen().size().1.get() * WIDTH + 2 * MARGIN);
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {} {}' font-size='13.3' \
         font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' text-anchor='middle'>\n{}{}</svg>\n",
        left + MARGIN + right,
        24 * HEIGHT + 2 * MARGIN,
        window(windows[0], 0),
        window(windows[1], left + MARGIN),
    );
    let path = format!("{}/docs/{name}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("UPDATE_PICTURE").is_some() {
        std::fs::write(&path, &svg).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == svg, "{name} is out of date");
}

fn window(terminal: &Terminal, left: u16) -> String {
    let columns = terminal.screen().size().1.get();
    // One path for each colour keeps the file small: backgrounds, then shapes, then text.
    let mut layers = [(); 2].map(|()| std::collections::BTreeMap::<String, String>::new());
    let mut text = String::new();
    for (column, row) in (0..24).flat_map(|row| (0..columns).map(move |column| (column, row))) {
        let cell = terminal.cell((column, row));
        let (x, y) = (left + MARGIN + column * WIDTH, MARGIN + row * HEIGHT);
        let colours = (colour(cell.fgcolor(), INK), colour(cell.bgcolor(), PAPER));
        let (ink, paper) = if cell.inverse() { (colours.1, colours.0) } else { colours };
        let mut fill =
            |layer: usize, colour: &str, (dx, dy, width, height): (u16, u16, u16, u16)| {
                *layers[layer].entry(colour.into()).or_default() +=
                    &format!("M{} {}h{width}v{height}h-{width}z", x + dx, y + dy);
            };
        if paper != PAPER {
            fill(0, &paper, (0, 0, if cell.is_wide() { 2 * WIDTH } else { WIDTH }, HEIGHT));
        }
        let glyph = cell.contents().chars().next().unwrap_or(' ');
        let (half_width, half_height) = (WIDTH / 2, HEIGHT / 2);
        if let Some(bits) = QUARTERS.chars().position(|quarters| quarters == glyph) {
            let inked = (0..4).filter(|quarter| bits >> quarter & 1 == 1);
            inked.for_each(|n| {
                fill(1, &ink, (n % 2 * half_width, n / 2 * half_height, half_width, half_height))
            });
        } else if let Some(step) = EIGHTHS.chars().position(|bar| bar == glyph) {
            let height = (step as u16 + 1) * HEIGHT / 8;
            fill(1, &ink, (0, HEIGHT - height, WIDTH, height));
        } else if ARMS.concat().contains(glyph) {
            let arms = [
                (0, half_height, half_width + 1, 1),
                (half_width, half_height, half_width, 1),
                (half_width, 0, 1, half_height),
                (half_width, half_height, 1, half_height),
            ];
            ARMS.iter()
                .zip(arms)
                .filter(|(lines, _)| lines.contains(glyph))
                .for_each(|(_, arm)| fill(1, &ink, arm));
        } else if "⚫⚪".contains(glyph) {
            let (x, y) = (x + WIDTH, y + half_height);
            let fill = if glyph == '⚫' { "#000" } else { "#fff" };
            text += &format!("<circle cx='{x}' cy='{y}' r='7' fill='{fill}'/>");
        } else if "●◉".contains(glyph) {
            let (x, y) = (x + half_width, y + half_height);
            text += &format!("<circle cx='{x}' cy='{y}' r='5' fill='{ink}'/>");
        } else {
            let bold = if cell.bold() { " font-weight='bold'" } else { "" };
            let glyph = glyph.to_string().replace('&', "&amp;").replace('<', "&lt;");
            text += &format!(
                "<text x='{}' y='{}' fill='{ink}'{bold}>{glyph}</text>",
                x + half_width,
                y + 13
            );
        }
    }
    let (width, height) = (columns * WIDTH + 2 * MARGIN, 24 * HEIGHT + 2 * MARGIN);
    let paths = layers
        .iter()
        .flatten()
        .map(|(colour, path)| format!("<path fill='{colour}' d='{path}'/>\n"));
    format!(
        "<rect x='{left}' width='{width}' height='{height}' rx='8' fill='{PAPER}'/>\n{}{text}\n",
        paths.collect::<String>()
    )
}

/// One of xterm's 256 colours, from the cube or the greys.
fn colour(colour: Color, default: &str) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        Color::Idx(index @ 232..) => [8 + 10 * (index - 232); 3],
        Color::Idx(index @ 16..) => [36, 6, 1].map(|unit| level((index - 16) / unit % 6)),
        _ => return default.to_owned(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}
