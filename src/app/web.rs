//! Wiring up the browser view, and showing its links.

use std::env;
use std::io::{self, IsTerminal, Write};

use anyhow::{Result, anyhow};

use super::args::{ViewArgs, ViewKind};
use super::messages::{at_terminal, is_dumb, tell, warn};
use crate::controller::Controller;
use crate::model::Notation;
use crate::protocol::{Command, Invitation};
use crate::view::{WebView, qr_code};

/// The browser view, which every game has so that any view can invite, and the links that the
/// options ask for.
pub struct Browsers {
    view: WebView,
    /// The view that the person plays at, which decides how they get the links.
    kind: Option<ViewKind>,
    link: Option<String>,
    invitation: Option<Invitation>,
    opens: bool,
    draws: bool,
}

impl Browsers {
    /// Takes the port now, so that one in use is refused before any file is made.
    pub fn new(
        args: &ViewArgs,
        kind: Option<ViewKind>,
        notation: Option<Notation>,
    ) -> Result<Browsers> {
        let view = args.browser.listen.map_or_else(WebView::new, WebView::on);
        let advise = |error| anyhow!("{error}; give --listen another address or port");
        let link =
            (kind == Some(ViewKind::Web)).then(|| view.link()).transpose().map_err(advise)?;
        let invitation = args.browser.invite.then(|| view.invite(false)).transpose();
        let labels = if notation == Some(Notation::Gomoku) { "&notation=gomoku" } else { "" };

        Ok(Browsers {
            link: link.map(|link| link + labels),
            invitation: invitation.map_err(advise)?,
            opens: !args.browser.no_open,
            draws: !(args.ascii || args.no_grid || is_dumb()),
            view,
            kind,
        })
    }

    pub fn serve(self, controller: Controller) -> io::Result<Controller> {
        let has_person = io::stdout().is_terminal() && io::stderr().is_terminal();
        if let Some(link) = &self.link {
            writeln!(io::stdout(), "{link}")?;
            if has_person {
                tell("The game is at that link. Ctrl-C ends it.");
            }
            if self.opens && at_terminal() && open::that_detached(link).is_err() {
                warn("no browser could be started; open the link yourself");
            }
        }
        if let Some(links) = &self.invitation {
            if matches!(self.kind, Some(ViewKind::Terminal) | None) {
                controller.handle().send(Command::Invite { network: false });
            }
            // The full screen shows them itself.
            if !(has_person && self.kind == Some(ViewKind::Terminal)) {
                print_links(links, has_person, self.draws);
            }
        }
        let view = self.view;
        Ok(controller.view(view.clone()).inviter(move |network| view.invite(network)))
    }
}

fn print_links(links: &Invitation, has_person: bool, draws: bool) {
    if has_person && draws {
        qr_code(&links.guest).iter().flat_map(|code| code.lines()).for_each(tell_white_on_black);
    }
    tell(&format!("guest: {}\nwatch: {}", links.guest, links.watch));
    match (has_person, links.is_local()) {
        (false, _) => {}
        (true, true) => tell("They work on this machine alone. For a phone, see --listen."),
        (true, false) => tell("They are open to the local network, and not encrypted."),
    }
}

fn tell_white_on_black(line: &str) {
    let is_plain = env::var_os("NO_COLOR").is_some_and(|wish| !wish.is_empty());
    let (colours, reset) = if is_plain { ("", "") } else { ("\x1b[97;40m", "\x1b[0m") };
    let _ = writeln!(io::stderr(), "{colours}{line}{reset}");
}
