//! What the routes and the clients have in common.

use std::sync::Mutex;

use tokio::sync::watch;

use super::keys::Keys;
use crate::share::Hub;

/// What every request shares.
pub(super) struct Site {
    pub(super) hub: Hub,
    pub(super) keys: Keys,
    /// The latest invitation's link for a guest.
    pub(super) guest_link: Mutex<Option<String>>,
    /// Has a receiver for each client that is still being served.
    pub(super) clients: watch::Sender<()>,
}
