//! The view that the person sees, and running a Controller behind it.

use std::env;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::args::{AnalyzeArgs, GlobalArgs, ViewArgs, ViewKind};
use super::trace::{self, Trace};
use super::{logging, paths, shutdown, tell, usage, warn};
use crate::controller::{Command, Context, Controller, Ending, Error, View};
use crate::model::{Event, Notation, Role, Setup, Update};
use crate::record::{self, LateWarning};
use crate::view::{JsonView, LogView, PlainView, TerminalView};

/// What every command starts from: a view if the caller gave one, and a log that is yet to start.
pub struct Stage<'a> {
    given: Option<Box<dyn View>>,
    global: &'a GlobalArgs,
    pub notation: Option<Notation>,
}

pub struct Front {
    pub shown: Shown,
    #[cfg(feature = "web")]
    browsers: super::web::Browsers,
}

pub enum Shown {
    Terminal(Box<TerminalView>),
    Plain(Box<PlainView>),
    Json(JsonView),
    /// A view that has a place of its own, so that it is played by a person even on a pipe.
    Given(Box<dyn View>),
    /// The browser view alone.
    #[cfg(feature = "web")]
    Web,
}

/// Repeats warnings on standard error: at once, or when the full screen has gone.
#[derive(Default)]
struct Warnings {
    held: Option<Vec<String>>,
    was_unsaved: bool,
    is_unsaved: bool,
}

/// True when a person is at both ends.
pub fn at_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// True if the terminal can only print lines.
pub fn is_dumb() -> bool {
    env::var_os("TERM").is_some_and(|term| term == "dumb")
}

fn chosen_kind(args: &ViewArgs) -> ViewKind {
    let fills_screen = at_terminal() && !is_dumb() && !args.no_grid;
    args.view.unwrap_or(if fills_screen { ViewKind::Terminal } else { ViewKind::Plain })
}

impl<'a> Stage<'a> {
    pub fn new(given: Option<Box<dyn View>>, global: &'a GlobalArgs) -> Stage<'a> {
        Stage { given, global, notation: global.notation }
    }

    /// True if `analyze` has the full screen, and so prints no answer.
    pub fn opens_board(&self, args: &AnalyzeArgs) -> bool {
        !args.position.json && self.given.is_none() && chosen_kind(&args.view) == ViewKind::Terminal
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
    pub fn open(
        mut self,
        args: &ViewArgs,
        role: Role,
        files: &[&Option<PathBuf>],
    ) -> Result<Front> {
        logging::set_role(role);
        let shown = match self.given.take() {
            Some(view) => Ok(Shown::Given(view)),
            None => self.built_in(args),
        };
        self.start_log(files, shown.as_ref().is_ok_and(Shown::is_full_screen))?;
        let shown = shown?;
        Ok(Front {
            #[cfg(feature = "web")]
            browsers: super::web::Browsers::new(args, &shown, self.notation)?,
            shown,
        })
    }

    fn built_in(&self, args: &ViewArgs) -> Result<Shown> {
        Ok(match chosen_kind(args) {
            ViewKind::Terminal if !at_terminal() => {
                let fault = "--view terminal needs a terminal for input and output";
                return Err(usage(format!("{fault}; try --view plain")));
            }
            ViewKind::Terminal => {
                let view =
                    self.notation.into_iter().fold(TerminalView::new()?, TerminalView::notation);
                let view = paths::settings().into_iter().fold(view, TerminalView::settings);
                Shown::Terminal(Box::new(if args.ascii { view.ascii() } else { view }))
            }
            ViewKind::Plain => {
                let view = self.notation.into_iter().fold(PlainView::new(), PlainView::notation);
                Shown::Plain(Box::new(if args.no_grid { view.no_grid() } else { view }))
            }
            ViewKind::Json => Shown::Json(JsonView::new()),
            #[cfg(feature = "web")]
            ViewKind::Web => Shown::Web,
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

/// True if the two lead to one file, or will once it is made.
fn is_same(a: &Path, b: &Path) -> bool {
    let place = |path: &Path| {
        let path = Path::new(".").join(path);
        Some((record::identity(path.parent()?)?, path.file_name()?.to_owned()))
    };
    record::identity(a).is_some_and(|file| Some(file) == record::identity(b))
        || place(a).is_some_and(|there| Some(there) == place(b))
}

impl Front {
    /// True if a person looks on as the game goes, and does not read it afterwards.
    pub fn is_live(&self) -> bool {
        match &self.shown {
            Shown::Plain(_) | Shown::Json(_) => false,
            Shown::Given(view) => view.stays_open(),
            _ => true,
        }
    }

    /// False for a script on a pipe, whose games are not saved.
    pub fn has_person(&self) -> bool {
        !matches!(self.shown, Shown::Plain(_) | Shown::Json(_)) || at_terminal()
    }

    /// The plain view asks its questions before the game, and the person may leave there.
    /// Every other view finds them in the game.
    pub fn ask(&mut self, setup: Setup) -> io::Result<Result<Setup, Ending>> {
        let Shown::Plain(view) = &mut self.shown else { return Ok(Ok(setup)) };
        let answered = view.ask(setup.clone(), setup.questions())?;
        Ok(answered.ok_or(if view.has_quit() { Ending::Quit } else { Ending::EndOfInput }))
    }

    /// Applies `change` if this is the terminal view.
    pub fn with_terminal(mut self, change: impl FnOnce(TerminalView) -> TerminalView) -> Front {
        self.shown = match self.shown {
            Shown::Terminal(view) => Shown::Terminal(Box::new(change(*view))),
            other => other,
        };
        self
    }

    /// Runs the game to its end, with this view added last.
    pub fn run(self, controller: Controller) -> Result<Ending, Error> {
        let handle = controller.handle();
        shutdown::quit_through(handle.clone());
        let warnings =
            Warnings { held: self.shown.is_full_screen().then(Vec::new), ..Warnings::default() };
        let controller = controller.view(Trace::default()).view(LogView::new()).view(warnings);
        #[cfg(feature = "web")]
        let controller = self.browsers.serve(controller, &self.shown)?;
        let controller = match self.shown {
            Shown::Terminal(view) => controller.view(*view),
            Shown::Plain(view) => controller.view(*view),
            Shown::Json(view) => controller.view(view),
            Shown::Given(view) => controller.view(view),
            #[cfg(feature = "web")]
            Shown::Web => controller,
        };
        match controller.run() {
            Err(Error::Io(error)) if error.get_ref().is_some_and(|e| e.is::<LateWarning>()) => {
                warn(&error.to_string());
            }
            result => _ = result?,
        }
        Ok(handle.ending())
    }
}

impl Shown {
    fn is_full_screen(&self) -> bool {
        match self {
            Shown::Given(view) => view.stays_open() && at_terminal(),
            other => matches!(other, Shown::Terminal(_)),
        }
    }
}

impl View for Warnings {
    fn show(&mut self, update: &Update) -> io::Result<()> {
        const MOST_HELD: usize = 8;
        if let Event::Warning { message, .. } = update.event() {
            match &mut self.held {
                Some(held) if held.len() < MOST_HELD => held.push(message.clone()),
                Some(_) => {}
                None => tell(&format!("warning: {message}")),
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
        self.held.iter().flatten().for_each(|message| tell(&format!("warning: {message}")));
        if self.held.is_some() && self.was_unsaved && !self.is_unsaved {
            tell("Saving caught up after that.");
        }
        Ok(())
    }
}
