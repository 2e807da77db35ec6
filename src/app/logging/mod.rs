//! The command's logger: what it lets through, and where that goes.

mod line;
mod sink;

use std::env;
use std::io::{self, IsTerminal};
use std::sync::Mutex;

use anyhow::{Context, Result};
use env_logger::{Builder, Target};
use log::LevelFilter;

use super::args::GlobalArgs;
use super::messages::tell;
use crate::protocol::Role;
use crate::{lock, text};
use sink::Sink;

/// `None` in a tool that shows no game.
static ROLE: Mutex<Option<Role>> = Mutex::new(None);

/// Starts the log if it is asked for. It never lands on the full screen.
pub fn start(args: &GlobalArgs, is_full_screen: bool) -> Result<()> {
    let wish = env::var("RUST_LOG").unwrap_or_default();
    let mut logger = Builder::new();
    // A filter that is meant for other crates, or only silences a part, leaves the rest at info.
    if args.log_file.is_some() && !wish.split([',', '/']).any(selects_ours) {
        logger.filter_level(LevelFilter::Info);
    } else if wish.is_empty() {
        return Ok(());
    }
    let file = args.log_file.as_deref().map(|path| {
        sink::append_to(path)
            .with_context(|| format!("cannot open the log file {}", text::path(path)))
    });
    let file = file.transpose()?;
    let is_terminal = file.as_ref().map_or(io::stderr().is_terminal(), IsTerminal::is_terminal);
    let is_diverted = is_full_screen && is_terminal;
    let file = file.zip(args.log_file.clone()).filter(|_| !is_diverted);
    let is_own = is_diverted || file.is_some();
    let target = if is_own { Target::Pipe(Box::new(Sink::new(file))) } else { Target::Stderr };
    let format = args.log_format.unwrap_or_default();
    logger.parse_filters(&wish).target(target).format(move |out, record| {
        // The WebSocket library quotes whole messages, and some hold keys.
        if record.target().contains("tungstenite") {
            return Ok(());
        }
        let role = lock(&ROLE).map_or("tool".into(), |role| role.to_string());
        io::Write::write_all(out, line::of(record, &role, format).as_bytes())
    });
    if logger.try_init().is_err() && args.log_file.is_some() {
        tell("warning: this program has a logger of its own, so --log-file stays empty");
    }
    Ok(())
}

pub fn set_role(role: Role) {
    *lock(&ROLE) = Some(role);
}

/// True for a part of `RUST_LOG` that asks for this crate, or one of its targets, at info or finer.
fn selects_ours(directive: &str) -> bool {
    let (target, level) = directive.trim().split_once('=').unwrap_or((directive.trim(), ""));
    let silences = level.trim().parse().is_ok_and(|level: LevelFilter| level < LevelFilter::Info);
    target.split(':').next() == Some(env!("CARGO_CRATE_NAME")) && !silences
}
