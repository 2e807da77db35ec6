//! One browser's WebSocket, joined to the [`Hub`](crate::share::Hub). A message is a JSON line.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, close_code};
use axum::response::Response;
use tokio::sync::{Notify, mpsc, oneshot};
use tokio::time::{Instant, sleep_until, timeout};

use super::site::Site;
use super::words;
use crate::controller::Updates;
use crate::model::{Event, Notation};
use crate::protocol::{NoUpdate, Reply, Request, Update};
use crate::share::Access;
use crate::words::Style;

/// The most bytes in a message. The longest list of moves takes a third of it.
const MESSAGE_LIMIT: usize = 16 * 1024;
/// The most messages from one client in a second.
const RATE_LIMIT: usize = 100;
/// After this much silence a client is pinged, and after as much again it is dropped.
/// It has as long to take a message.
const PATIENCE: Duration = Duration::from_secs(20);
/// How long a client has to answer the closing message.
const CLOSING_TIME: Duration = Duration::from_secs(1);

/// Why a client is sent away: the code and the reason of the closing message.
type End = (u16, &'static str);

/// The program has ended, or the client said `quit`.
const OVER: End = (close_code::NORMAL, "the game has ended");
const FULL: End = (close_code::AGAIN, "the game has no room for another client");
const TOO_FAST: End = (close_code::POLICY, "at most 100 messages a second");
const TOO_LONG: End = (close_code::SIZE, "a message is text of at most 16384 bytes");
const NOT_TEXT: End = (close_code::UNSUPPORTED, "a message is text");
/// It went away, or stalled.
const LOST: End = (close_code::AWAY, "");

struct Client {
    socket: WebSocket,
    style: Style,
    /// When the second began whose messages are being counted, and how many it has had.
    second: (Instant, usize),
}

/// `notation` is the one that the link asks for, in place of the game's own.
pub(super) fn welcome(
    upgrade: WebSocketUpgrade,
    site: Arc<Site>,
    access: Access,
    notation: Option<Notation>,
) -> Response {
    let upgrade = upgrade.max_message_size(MESSAGE_LIMIT).max_frame_size(MESSAGE_LIMIT);
    upgrade.read_buffer_size(4096).on_upgrade(move |socket| async move {
        let _served = site.clients.subscribe();
        let style = Style::PAGE.with_notation(notation);
        let mut client = Client { socket, style, second: (Instant::now(), 0) };
        let ((lines, mut heard), (connected, updates)) =
            (mpsc::channel::<Utf8Bytes>(RATE_LIMIT), oneshot::channel());
        // A peer can wait for the Controller, so it has a thread of its own.
        tokio::task::spawn_blocking(move || {
            let Some((peer, updates)) = site.hub.connect(access) else { return };
            let _ = connected.send(updates);
            while heard.blocking_recv().is_some_and(|line| peer.send(Request::from_json(&line))) {}
        });
        let Err(end) = async { client.serve(updates.await.map_err(|_| OVER)?, lines).await }.await;
        let _ = timeout(CLOSING_TIME, client.close(end)).await;
    })
}

impl Client {
    async fn serve(
        &mut self,
        mut updates: Updates,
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
                    self.take(message.ok_or(LOST)?.map_err(|_| TOO_LONG)?, &lines)?;
                }
                () = sleep_until(heard + PATIENCE) => {
                    if is_pinged {
                        return Err(LOST);
                    }
                    (heard, is_pinged) = (Instant::now(), true);
                    self.send(Message::Ping(Default::default())).await?;
                }
            }
        }
    }

    /// Sends the events that are waiting, and then a snapshot of the game that they leave.
    /// The page draws from snapshots alone, and so never has to know what an event does.
    async fn pass_on(&mut self, updates: &mut Updates) -> Result<(), End> {
        let (mut last_fact, mut is_full) = (None, false);
        let rest = loop {
            let update = match updates.try_recv() {
                Ok(update) => update,
                Err(rest) => break rest,
            };
            // An answer is about the game that the facts before it have left.
            if let Some(fact) = last_fact.take_if(|_| update.is_answer()) {
                self.show(&Update::to_snapshot(&fact)).await?;
            }
            self.show(&update).await?;
            is_full = update.seq() == 0 && matches!(update.reply(), Some(Reply::Refused { .. }));
            last_fact =
                (!update.is_answer() && *update.event() != Event::Snapshot).then_some(update);
        };
        if let Some(fact) = last_fact {
            self.show(&fact.to_snapshot()).await?;
        }
        match rest {
            _ if is_full => Err(FULL),
            NoUpdate::Over => Err(OVER),
            NoUpdate::NotYet => Ok(()),
        }
    }

    async fn show(&mut self, update: &Update) -> Result<(), End> {
        self.send(Message::text(words::line(update, self.style))).await
    }

    fn take(&mut self, message: Message, lines: &mpsc::Sender<Utf8Bytes>) -> Result<(), End> {
        if self.second.0.elapsed() >= Duration::from_secs(1) {
            self.second = (Instant::now(), 0);
        }
        self.second.1 += 1;
        if self.second.1 > RATE_LIMIT {
            return Err(TOO_FAST);
        }
        match message {
            Message::Text(line) => match lines.try_send(line) {
                Err(mpsc::error::TrySendError::Full(_)) => Err(TOO_FAST),
                // A peer that has gone ends its subscription, whose last events are still due.
                _ => Ok(()),
            },
            Message::Binary(_) => Err(NOT_TEXT),
            Message::Close(_) => Err(LOST),
            Message::Ping(_) | Message::Pong(_) => Ok(()),
        }
    }

    async fn send(&mut self, message: Message) -> Result<(), End> {
        let sent = timeout(PATIENCE, self.socket.send(message)).await;
        sent.ok().and_then(Result::ok).ok_or(LOST)
    }

    async fn close(mut self, (code, reason): End) {
        let _ = self.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await;
        // Closing with input unread would reset the connection, and the reason would be lost.
        while let Some(Ok(_)) = self.socket.recv().await {}
    }
}
