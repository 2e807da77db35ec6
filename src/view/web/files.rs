//! The page's files, compiled into the binary.

pub(super) const PAGE: &str = include_str!("page/index.html");
pub(super) const WRONG_LINK: &str = include_str!("page/wrong-link.html");
pub(super) const SVG: &str = "image/svg+xml";

macro_rules! files {
    ($($name:literal)*) => {
        [$((concat!("/", $name), include_str!(concat!("page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &files! {
    "actions.js" "analysis.js" "banner.js" "board.css" "board.js" "check.js" "clocks.js"
    "connection.js" "decision.js" "dialogs.js" "dom.js" "drawer.js" "explorer.js" "games.js"
    "graph.js" "home.js" "icon.svg" "invite.js" "layout.css" "main.js" "messages.js" "piece.js"
    "play.js" "pointing.js" "progress.js" "review.js" "scene.js" "seat.js" "store.js" "study.js"
    "theme.css" "tree.js" "words.js"
};

/// The media type and the text of the file at `path`.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let &(name, text) = FILES.iter().find(|(name, _)| *name == path)?;
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => SVG,
    };
    Some((kind, text))
}
