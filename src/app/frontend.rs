//! The view that the person sees, and running a Controller behind it.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::args::{GlobalArgs, ViewArgs, ViewKind};
use super::messages::{self, at_terminal, is_dumb, tell, tell_when_seen, usage, warn};
use super::trace::{self, Trace};
use super::{logging, paths, shutdown};
use crate::controller::{Context, Controller, Ending, Error, Opponents, View};
use crate::disk;
use crate::model::{Event, Notation};
use crate::options::Options;
use crate::protocol::{Command, Role, Update};
use crate::record::{LateWarning, Saving, Store};
use crate::view::{JsonView, LogView, PlainView, TerminalView};

/// Slow enough to follow two programs on the full screen.
const PACE: Duration = Duration::from_millis(350);

/// What every command starts from: a view if the caller gave one, and a log that is yet to start.
pub struct Launcher<'a> {
    pub given: Option<Box<dyn View>>,
    pub global: &'a GlobalArgs,
    pub notation: Option<Notation>,
}

pub struct Frontend {
    pub store: Store,
    /// True if a person looks on as the game goes, and does not read it afterwards.
    pub is_live: bool,
    is_full_screen: bool,
    terminal: Option<TerminalView>,
    /// Any other view but the browser's.
    other: Option<Box<dyn View>>,
    #[cfg(feature = "web")]
    browsers: super::web::Browsers,
}

/// Repeats warnings on standard error: at once, or when the full screen has gone.
#[derive(Default)]
struct Warnings {
    is_full_screen: bool,
    count: usize,
    was_unsaved: bool,
    is_unsaved: bool,
}

impl Launcher<'_> {
    pub fn kind(&self, args: &ViewArgs) -> Option<ViewKind> {
        let fills_screen = at_terminal() && !is_dumb() && !args.no_grid;
        let usual = if fills_screen { ViewKind::Terminal } else { ViewKind::Plain };
        self.given.is_none().then(|| args.view.unwrap_or(usual))
    }

    /// Runs a tool that shows no game, and reads `files`.
    pub fn print(
        self,
        files: &[&Option<PathBuf>],
        tool: impl FnOnce() -> Result<()>,
    ) -> Result<Ending> {
        self.start_log(files, false)?;
        trace::begin(None, None);
        tool().map(|()| Ending::Finished)
    }

    /// Picks the view, and starts the log where it gets in the way of neither that nor `files`.
    pub fn open(self, args: &ViewArgs, role: Role, files: &[&Option<PathBuf>]) -> Result<Frontend> {
        let (kind, notation) = (self.kind(args), self.notation);
        let stays_open = self.given.as_ref().is_some_and(|view| view.stays_open());
        let is_full_screen = (stays_open || kind == Some(ViewKind::Terminal)) && at_terminal();
        if is_full_screen {
            messages::hold();
        }
        logging::set_role(role);
        self.start_log(files, is_full_screen)?;
        // A game and puzzles say in their first line how to get them again.
        if !matches!(role, Role::Host | Role::Puzzle) {
            trace::begin(None, None);
        }
        let (mut terminal, mut other) = (None, self.given);
        match kind {
            Some(ViewKind::Terminal) if !at_terminal() => {
                let fault = "--view terminal needs a terminal for input and output";
                return Err(usage(format!("{fault}; try --view plain")));
            }
            Some(ViewKind::Terminal) => {
                let view = notation.into_iter().fold(TerminalView::new()?, TerminalView::notation);
                let view = paths::settings().into_iter().fold(view, TerminalView::settings);
                terminal = Some(if args.ascii { view.ascii() } else { view });
            }
            Some(ViewKind::Plain) => {
                let view = notation.into_iter().fold(PlainView::new(), PlainView::notation);
                let view = if args.no_grid { view.no_grid() } else { view };
                other = Some(Box::new(if args.quick_keys { view.quick_keys() } else { view }));
            }
            Some(ViewKind::Json) => other = Some(Box::new(JsonView::new())),
            _ => {}
        }
        let is_text = kind.is_some_and(ViewKind::is_text);
        let mut store = paths::store().unwrap_or_default();
        store.saving = match args.no_save {
            true => Saving::Nothing,
            // A script on a pipe saves nothing new.
            false if is_text && !at_terminal() => Saving::Resumed,
            false => Saving::All,
        };
        Ok(Frontend {
            store,
            is_live: stays_open || kind.is_some() && !is_text,
            is_full_screen,
            terminal,
            other,
            #[cfg(feature = "web")]
            browsers: super::web::Browsers::new(args, kind, notation)?,
        })
    }

    fn start_log(&self, files: &[&Option<PathBuf>], is_full_screen: bool) -> Result<()> {
        // Log lines would ruin a record, and a replay would never reach the end of its own log.
        let is_log = |path: &PathBuf| self.global.log_file.iter().any(|log| is_same(log, path));
        if files.iter().copied().flatten().any(is_log) {
            return Err(usage("--log-file is the game's file; give the log a file of its own"));
        }
        logging::start(self.global, is_full_screen)
    }
}

/// Small enough to type, and for any reader of JSON to keep exactly.
pub fn new_seed() -> Option<u64> {
    Some(fastrand::u32(..).into())
}

/// True if the two lead to one file, or will once it is made.
fn is_same(a: &Path, b: &Path) -> bool {
    let place = |path: &Path| {
        let path = Path::new(".").join(path);
        Some((disk::identity(path.parent()?)?, path.file_name()?.to_owned()))
    };
    disk::identity(a).is_some_and(|file| Some(file) == disk::identity(b))
        || place(a).is_some_and(|there| Some(there) == place(b))
}

impl Frontend {
    pub fn with_terminal(self, change: impl FnOnce(TerminalView) -> TerminalView) -> Frontend {
        Frontend { terminal: self.terminal.map(change), ..self }
    }

    pub fn opponents(&self, options: &Options) -> Opponents {
        let mut opponents =
            Opponents::default().pace(if self.is_live { PACE } else { Duration::ZERO });
        opponents.adjust(&Options { seed: options.seed.or_else(new_seed), ..options.clone() });
        opponents
    }

    /// Runs something other than a game of our own, from which the person can go on to one.
    pub fn visit(self, controller: Controller, options: &Options) -> Result<Ending> {
        let opponents = self.opponents(options);
        Ok(self.run(controller.opponents(opponents))?)
    }

    /// Runs the game to its end, with this view added last.
    pub fn run(self, controller: Controller) -> Result<Ending, Error> {
        let handle = controller.handle();
        shutdown::quit_through(handle.clone());
        let warnings = Warnings { is_full_screen: self.is_full_screen, ..Warnings::default() };
        let controller = controller.archive(self.store).view(Trace::default());
        let controller = controller.view(LogView::new()).view(warnings);
        #[cfg(feature = "web")]
        let controller = self.browsers.serve(controller)?;
        let controller = self.terminal.into_iter().fold(controller, Controller::view);
        match self.other.into_iter().fold(controller, Controller::view).run() {
            Err(Error::Io(error)) if error.get_ref().is_some_and(|e| e.is::<LateWarning>()) => {
                warn(&error.to_string());
            }
            result => _ = result?,
        }
        Ok(handle.ending())
    }
}

impl View for Warnings {
    fn show(&mut self, update: &Update) -> io::Result<()> {
        const MOST_HELD: usize = 8;
        if let Event::Warning { message, .. } = update.event() {
            self.count += 1;
            if !self.is_full_screen || self.count <= MOST_HELD {
                tell_when_seen(format!("warning: {message}"));
            }
        }
        Ok(())
    }

    fn poll(&mut self, context: &Context<'_>) -> io::Result<Option<Command>> {
        if context.role() == Role::Host {
            self.is_unsaved = context.is_unsaved();
            self.was_unsaved |= self.is_unsaved;
        }
        Ok(None)
    }

    fn close(&mut self) -> io::Result<()> {
        messages::release();
        if self.is_full_screen && self.was_unsaved && !self.is_unsaved {
            tell("Saving caught up after that.");
        }
        Ok(())
    }
}
