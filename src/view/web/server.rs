//! The ports, and the one thread that serves them all.

use std::collections::VecDeque;
use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::sync::{mpsc, watch};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::routes;
use super::site::Site;
use crate::worker::Worker;

/// The most connections to a port that are not clients yet. One more closes the oldest, so that
/// those that stall keep nobody out.
const MOST_VISITS: usize = 64;
/// How long such a connection lasts.
const VISIT_TIME: Duration = Duration::from_secs(30);
/// The most bytes in the head of a request. It leaves room for other programs' cookies.
const HEAD_LIMIT: usize = 32 * 1024;
/// How long the clients get, in all, to take the last events.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(500);

/// Dropping it closes the ports, and waits for the clients to take the last events.
pub(super) struct Server {
    pub(super) site: Arc<Site>,
    /// Each address that was asked for, and the one that it became.
    bound: Vec<(SocketAddr, SocketAddr)>,
    /// The thread ends when this closes, so it is dropped first.
    ports: mpsc::UnboundedSender<TcpListener>,
    _thread: Worker<()>,
}

impl Server {
    /// Starts the thread. Browsers wait to be accepted until it `has_game` to show them.
    pub(super) fn new(site: Site, has_game: watch::Receiver<bool>) -> io::Result<Server> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (site, (ports, mut listeners)) = (Arc::new(site), mpsc::unbounded_channel());
        let shared = site.clone();
        let serve = async move {
            while let Some(listener) = listeners.recv().await {
                tokio::spawn(accept(listener, shared.clone(), has_game.clone()));
            }
            let _ = timeout(DRAIN_TIMEOUT, shared.clients.closed()).await;
        };
        let _thread = Worker::spawn("web", || (), move |_| runtime.block_on(serve))?;
        Ok(Server { site, bound: Vec::new(), ports, _thread })
    }

    /// Takes the port of `wish`, unless it has it already.
    pub(super) fn listen(&mut self, wish: SocketAddr) -> io::Result<SocketAddr> {
        if let Some(&(_, bound)) = self.bound.iter().find(|(asked, _)| *asked == wish) {
            return Ok(bound);
        }
        let listener = TcpListener::bind(wish).map_err(|error| {
            let why = match error.kind() {
                io::ErrorKind::AddrInUse => format!("port {} is in use", wish.port()),
                io::ErrorKind::AddrNotAvailable => "that is no address of this machine".into(),
                _ => error.to_string(),
            };
            io::Error::new(error.kind(), format!("cannot listen on {wish}: {why}"))
        })?;
        listener.set_nonblocking(true)?;
        let bound = listener.local_addr()?;
        self.bound.push((wish, bound));
        let _ = self.ports.send(listener);
        Ok(bound)
    }
}

async fn accept(
    listener: TcpListener,
    site: Arc<Site>,
    mut has_game: watch::Receiver<bool>,
) -> io::Result<()> {
    has_game.wait_for(|&has_game| has_game).await.map_err(io::Error::other)?;
    let router = routes::router(site, listener.local_addr()?.ip());
    let mut listener = tokio::net::TcpListener::from_std(listener)?;
    let mut visits: VecDeque<JoinHandle<()>> = VecDeque::new();
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        // A burst of connections must not close those before it unheard.
        tokio::task::yield_now().await;
        visits.retain(|visit| !visit.is_finished());
        if visits.len() == MOST_VISITS {
            visits.pop_front().inspect(JoinHandle::abort);
        }
        visits.push_back(tokio::spawn(visit(stream, router.clone())));
    }
}

/// Answers requests until the connection ends, or becomes a client's WebSocket.
async fn visit(stream: tokio::net::TcpStream, router: Router) {
    let _ = stream.set_nodelay(true);
    let connection = http1::Builder::new()
        .max_header_size(HEAD_LIMIT)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router));
    let _ = timeout(VISIT_TIME, connection.with_upgrades()).await;
}
