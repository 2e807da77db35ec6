//! The view that the person sees, and running a Controller behind it.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::args::{GlobalArgs, ViewArgs, ViewKind};
use super::messages::{at_terminal, is_dumb, tell, usage, warn};
use super::trace::{self, Trace};
use super::{logging, paths, shutdown};
use crate::controller::{Context, Controller, Ending, Error, View};
use crate::disk;
use crate::model::{Event, Notation};
use crate::protocol::{Command, Role, Update};
use crate::record::LateWarning;
use crate::view::{JsonView, LogView, PlainView, TerminalView};

/// What every command starts from: a view if the caller gave one, and a log that is yet to start.
pub struct Launcher<'a> {
    given: Option<Box<dyn View>>,
    global: &'a GlobalArgs,
    pub notation: Option<Notation>,
}

pub struct Frontend {
    pub no_save: bool,
    pub view: ChosenView,
    #[cfg(feature = "web")]
    browsers: super::web::Browsers,
}

pub enum ChosenView {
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

fn chosen_kind(args: &ViewArgs) -> ViewKind {
    let fills_screen = at_terminal() && !is_dumb() && !args.no_grid;
    args.view.unwrap_or(if fills_screen { ViewKind::Terminal } else { ViewKind::Plain })
}

impl<'a> Launcher<'a> {
    pub fn new(given: Option<Box<dyn View>>, global: &'a GlobalArgs) -> Launcher<'a> {
        Launcher { given, global, notation: global.notation }
    }

    /// True if the view is the full screen.
    pub fn fills_screen(&self, view: &ViewArgs) -> bool {
        self.given.is_none() && chosen_kind(view) == ViewKind::Terminal
    }

    /// True if it is that, or the page.
    pub fn is_interactive(&self, view: &ViewArgs) -> bool {
        self.given.is_none() && !matches!(chosen_kind(view), ViewKind::Plain | ViewKind::Json)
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
    ) -> Result<Frontend> {
        logging::set_role(role);
        let view = match self.given.take() {
            Some(view) => Ok(ChosenView::Given(view)),
            None => self.built_in(args),
        };
        self.start_log(files, view.as_ref().is_ok_and(ChosenView::is_full_screen))?;
        let view = view?;
        Ok(Frontend {
            no_save: args.no_save,
            #[cfg(feature = "web")]
            browsers: super::web::Browsers::new(args, view.place(), self.notation)?,
            view,
        })
    }

    fn built_in(&self, args: &ViewArgs) -> Result<ChosenView> {
        Ok(match chosen_kind(args) {
            ViewKind::Terminal if !at_terminal() => {
                let fault = "--view terminal needs a terminal for input and output";
                return Err(usage(format!("{fault}; try --view plain")));
            }
            ViewKind::Terminal => {
                let view =
                    self.notation.into_iter().fold(TerminalView::new()?, TerminalView::notation);
                let view = paths::settings().into_iter().fold(view, TerminalView::settings);
                ChosenView::Terminal(Box::new(if args.ascii { view.ascii() } else { view }))
            }
            ViewKind::Plain => {
                let view = self.notation.into_iter().fold(PlainView::new(), PlainView::notation);
                ChosenView::Plain(Box::new(if args.no_grid { view.no_grid() } else { view }))
            }
            ViewKind::Json => ChosenView::Json(JsonView::new()),
            #[cfg(feature = "web")]
            ViewKind::Web => ChosenView::Web,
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
        Some((disk::identity(path.parent()?)?, path.file_name()?.to_owned()))
    };
    disk::identity(a).is_some_and(|file| Some(file) == disk::identity(b))
        || place(a).is_some_and(|there| Some(there) == place(b))
}

impl Frontend {
    /// True if a person looks on as the game goes, and does not read it afterwards.
    pub fn is_live(&self) -> bool {
        match &self.view {
            ChosenView::Plain(_) | ChosenView::Json(_) => false,
            ChosenView::Given(view) => view.stays_open(),
            _ => true,
        }
    }

    /// False for a script on a pipe, whose games are not saved.
    pub fn has_person(&self) -> bool {
        !matches!(self.view, ChosenView::Plain(_) | ChosenView::Json(_)) || at_terminal()
    }

    /// Applies `change` if this is the terminal view.
    pub fn with_terminal(mut self, change: impl FnOnce(TerminalView) -> TerminalView) -> Frontend {
        self.view = match self.view {
            ChosenView::Terminal(view) => ChosenView::Terminal(Box::new(change(*view))),
            other => other,
        };
        self
    }

    /// Runs the game to its end, with this view added last.
    pub fn run(self, controller: Controller) -> Result<Ending, Error> {
        let handle = controller.handle();
        shutdown::quit_through(handle.clone());
        let warnings =
            Warnings { held: self.view.is_full_screen().then(Vec::new), ..Warnings::default() };
        let controller = controller.view(Trace::default()).view(LogView::new()).view(warnings);
        #[cfg(feature = "web")]
        let controller = self.browsers.serve(controller)?;
        let controller = match self.view {
            ChosenView::Terminal(view) => controller.view(*view),
            ChosenView::Plain(view) => controller.view(*view),
            ChosenView::Json(view) => controller.view(view),
            ChosenView::Given(view) => controller.view(view),
            #[cfg(feature = "web")]
            ChosenView::Web => controller,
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

impl ChosenView {
    #[cfg(feature = "web")]
    fn place(&self) -> super::web::LinksGoTo {
        use super::web::LinksGoTo;
        match self {
            ChosenView::Web => LinksGoTo::Browser,
            ChosenView::Terminal(_) => LinksGoTo::FullScreen,
            ChosenView::Given(_) => LinksGoTo::OwnView,
            ChosenView::Plain(_) | ChosenView::Json(_) => LinksGoTo::Text,
        }
    }

    fn is_full_screen(&self) -> bool {
        match self {
            ChosenView::Given(view) => view.stays_open() && at_terminal(),
            other => matches!(other, ChosenView::Terminal(_)),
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
