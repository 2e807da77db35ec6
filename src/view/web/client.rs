//! One browser's WebSocket, joined to the [`Hub`](crate::share::Hub). A message is a JSON line.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, close_code};
use axum::response::Response;
use tokio::sync::{Notify, mpsc};
use tokio::time::{Instant, sleep_until, timeout};

use super::server::Site;
use crate::controller::Command;
use crate::model::{Event, NoUpdate, Subscription};
use crate::share::{Access, Peer};

/// The most bytes in a message. The longest list of moves takes a third of it.
const MESSAGE_LIMIT: usize = 16 * 1024;
/// The most messages from one client in a second.
const RATE_LIMIT: usize = 100;
/// After this much silence a client is pinged, and after as much again it is dropped.
/// It has as long to take a message.
const PATIENCE: Duration = Duration::from_secs(20);
/// How long a client has to answer the closing message.
const CLOSING_TIME: Duration = Duration::from_secs(1);

/// Why a client is sent away.
enum End {
    /// The program has ended, or the client said `quit`.
    Over,
    Full,
    TooFast,
    Unreadable,
    /// It went away, or stalled.
    Lost,
}

struct Client {
    socket: WebSocket,
    /// When the second began whose messages are being counted, and how many it has had.
    second: (Instant, usize),
}

pub(super) fn welcome(upgrade: WebSocketUpgrade, site: Arc<Site>, access: Access) -> Response {
    let upgrade = upgrade.max_message_size(MESSAGE_LIMIT).max_frame_size(MESSAGE_LIMIT);
    upgrade.read_buffer_size(4096).on_upgrade(move |socket| async move {
        let _served = site.clients.subscribe();
        let mut client = Client { socket, second: (Instant::now(), 0) };
        let end = match site.hub.connect(access) {
            Ok((peer, updates)) => {
                let (lines, to_hear) = mpsc::channel(RATE_LIMIT);
                tokio::task::spawn_blocking(move || hear(peer, access, to_hear));
                let Err(end) = client.serve(updates, lines).await;
                end
            }
            Err(refusal) => client.send(Message::text(refusal)).await.err().unwrap_or(End::Full),
        };
        let _ = timeout(CLOSING_TIME, client.close(end)).await;
    })
}

/// A peer waits for the Controller, so it has a thread of its own.
fn hear(mut peer: Peer, access: Access, mut lines: mpsc::Receiver<Utf8Bytes>) {
    while lines.blocking_recv().is_some_and(|line| peer.hear(&line)) {}
    // A closed tab must not leave a search running. A guest's ends with the seat.
    if access == Access::Host {
        peer.obey(Command::StopAnalysis);
    }
}

impl Client {
    async fn serve(
        &mut self,
        mut updates: Subscription,
        lines: mpsc::Sender<Utf8Bytes>,
    ) -> Result<std::convert::Infallible, End> {
        let news = Arc::new(Notify::new());
        let bell = news.clone();
        updates.wake_with(move || bell.notify_one());
        let (mut heard, mut is_pinged) = (Instant::now(), false);
        loop {
            tokio::select! {
                () = news.notified() => self.pass_on(&mut updates).await?,
                message = self.socket.recv() => {
                    (heard, is_pinged) = (Instant::now(), false);
                    self.take(message.ok_or(End::Lost)?.map_err(|_| End::Unreadable)?, &lines)?;
                }
                () = sleep_until(heard + PATIENCE) => {
                    if is_pinged {
                        return Err(End::Lost);
                    }
                    (heard, is_pinged) = (Instant::now(), true);
                    self.send(Message::Ping(Default::default())).await?;
                }
            }
        }
    }

    /// Sends the events that are waiting, and then a snapshot of the game that they leave.
    /// The page draws from snapshots alone, and so never has to know what an event does.
    async fn pass_on(&mut self, updates: &mut Subscription) -> Result<(), End> {
        let mut is_stale = false;
        let rest = loop {
            let update = match updates.try_recv() {
                Ok(update) => update,
                Err(rest) => break rest,
            };
            let event = update.event();
            is_stale = *event != Event::Snapshot && (is_stale || !event.is_passing());
            self.send(Message::text(update.to_json_line())).await?;
        };
        if is_stale {
            self.send(Message::text(updates.latest().to_json_line())).await?;
        }
        if rest == NoUpdate::Over { Err(End::Over) } else { Ok(()) }
    }

    fn take(&mut self, message: Message, lines: &mpsc::Sender<Utf8Bytes>) -> Result<(), End> {
        if self.second.0.elapsed() >= Duration::from_secs(1) {
            self.second = (Instant::now(), 0);
        }
        self.second.1 += 1;
        if self.second.1 > RATE_LIMIT {
            return Err(End::TooFast);
        }
        match message {
            Message::Text(line) => match lines.try_send(line) {
                Err(mpsc::error::TrySendError::Full(_)) => Err(End::TooFast),
                // A peer that has gone ends its subscription, whose last events are still due.
                _ => Ok(()),
            },
            Message::Binary(_) => Err(End::Unreadable),
            Message::Close(_) => Err(End::Lost),
            Message::Ping(_) | Message::Pong(_) => Ok(()),
        }
    }

    async fn send(&mut self, message: Message) -> Result<(), End> {
        let sent = timeout(PATIENCE, self.socket.send(message)).await;
        sent.ok().and_then(Result::ok).ok_or(End::Lost)
    }

    async fn close(mut self, end: End) {
        let (code, reason) = match end {
            End::Over => (close_code::NORMAL, "the game has ended".into()),
            End::Full => (close_code::AGAIN, "the game has no room for another client".into()),
            End::TooFast => (close_code::POLICY, format!("at most {RATE_LIMIT} messages a second")),
            End::Unreadable => {
                (close_code::SIZE, format!("a message is text of at most {MESSAGE_LIMIT} bytes"))
            }
            End::Lost => (close_code::AWAY, String::new()),
        };
        let _ = self.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await;
        // Closing with input unread would reset the connection, and the reason would be lost.
        while let Some(Ok(_)) = self.socket.recv().await {}
    }
}
