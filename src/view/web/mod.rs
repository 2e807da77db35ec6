//! The game in a browser: a page that speaks the JSON view's protocol to a [`Hub`].

mod address;
mod client;
mod files;
mod routes;
mod server;
mod site;
mod words;

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::{fmt, io};

use tokio::sync::watch;

use crate::controller::{Handle, View};
use crate::lock;
use crate::protocol::{Invitation, Update};
use crate::share::{Access, Hub};
use server::Server;
use site::Site;

/// Serves the game to browsers. It needs the feature `web`. Its clones are the same view.
///
/// It listens from the first call for a link, and until then costs no thread and no port.
/// Each link holds a key for one role, which is good for as long as the view is open.
///
/// ```no_run
/// use tictactoe::{Controller, Model, view::WebView};
///
/// let web = WebView::new();
/// println!("{}", web.link()?);
/// Controller::new(Model::default()).view(web.clone()).inviter(move |to| web.invite(to)).run()?;
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct WebView {
    hub: Hub,
    address: Option<SocketAddr>,
    has_game: watch::Sender<bool>,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    server: Option<Server>,
    has_host: bool,
}

impl WebView {
    /// A view that will listen on `127.0.0.1` and a free port.
    pub fn new() -> WebView {
        WebView::default()
    }

    /// A view that will listen on `address`, and nowhere else.
    pub fn on(address: SocketAddr) -> WebView {
        WebView { address: Some(address), ..WebView::default() }
    }

    /// The link for the person at this process, who may do all that a view may.
    /// From now on the view [stays open](View::stays_open).
    ///
    /// # Errors
    ///
    /// If it cannot listen. The message names the address.
    pub fn link(&self) -> io::Result<String> {
        let (site, at) = self.listen(false)?;
        lock(&self.state).has_host = true;
        Ok(site.link(at, Access::Host))
    }

    /// The links for a guest and for watchers: what [`Controller::inviter`] asks for. With
    /// `network` they are for the local network, and otherwise for this machine.
    ///
    /// [`Controller::inviter`]: crate::Controller::inviter
    ///
    /// # Errors
    ///
    /// As [`WebView::link`], or if the links are for a local network and there is none.
    pub fn invite(&self, network: bool) -> io::Result<Invitation> {
        let (site, at) = self.listen(network)?;
        Ok(Invitation {
            guest: site.link(at, Access::Guest),
            watch: site.link(at, Access::Watcher),
        })
    }

    /// Listens, on the local `network` or else to this machine alone, and says where browsers
    /// find the site.
    fn listen(&self, network: bool) -> io::Result<(Arc<Site>, SocketAddr)> {
        let wish = match (self.address, network) {
            (Some(address), _) => address,
            (None, true) => (address::on_network()?, 0).into(),
            (None, false) => (Ipv4Addr::LOCALHOST, 0).into(),
        };
        let (state, has_game) = (&mut *lock(&self.state), self.has_game.subscribe());
        let server = match &mut state.server {
            Some(server) => server,
            none => none.insert(Server::new(Site::new(self.hub.clone())?, has_game)?),
        };
        Ok((server.site.clone(), address::for_links(server.listen(wish)?)))
    }
}

impl View for WebView {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        self.hub.open(handle)
    }

    fn show(&mut self, _: &Update) -> io::Result<()> {
        self.has_game.send_if_modified(|has_game| !std::mem::replace(has_game, true));
        Ok(())
    }

    fn stays_open(&self) -> bool {
        lock(&self.state).has_host
    }

    fn close(&mut self) -> io::Result<()> {
        lock(&self.state).server = None;
        Ok(())
    }
}

impl fmt::Debug for WebView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WebView").field("address", &self.address).finish_non_exhaustive()
    }
}
