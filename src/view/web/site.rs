//! What the routes and the clients have in common, and the secrets in the links.

use std::io;
use std::net::SocketAddr;
use std::sync::Mutex;

use tokio::sync::watch;

use crate::lock;
use crate::protocol::Invitation;
use crate::share::{Access, Hub};

/// What every request shares.
pub(super) struct Site {
    pub(super) hub: Hub,
    /// A random key of 128 bits for each kind of access.
    keys: [(Access, u128); 3],
    /// The latest invitation's link for a guest.
    pub(super) guest_link: Mutex<Option<String>>,
    /// Has a receiver for each client that is still being served.
    pub(super) clients: watch::Sender<()>,
}

impl Site {
    pub(super) fn new(hub: Hub) -> io::Result<Site> {
        let mut keys = [Access::Host, Access::Guest, Access::Watcher].map(|access| (access, 0));
        for (_, key) in &mut keys {
            *key = u128::from(getrandom::u64()?) << 64 | u128::from(getrandom::u64()?);
        }
        Ok(Site { hub, keys, guest_link: Mutex::default(), clients: watch::Sender::default() })
    }

    /// The link that gives `access` to a browser that finds the site `at` that address.
    pub(super) fn link(&self, at: SocketAddr, access: Access) -> String {
        let keys = self.keys.iter().filter(|(given, _)| *given == access);
        keys.map(|(_, key)| format!("http://{at}/?key={key:032x}")).collect()
    }

    pub(super) fn invite(&self, at: SocketAddr) -> Invitation {
        let guest = self.link(at, Access::Guest);
        *lock(&self.guest_link) = Some(guest.clone());
        Invitation { guest, watch: self.link(at, Access::Watcher) }
    }

    /// What the key in `query` gives. Keys are compared as whole numbers, so that the time of
    /// an answer does not tell how many digits were right.
    pub(super) fn access(&self, query: &str) -> Option<Access> {
        let digits = query.split('&').find_map(|pair| pair.strip_prefix("key="))?;
        let given = u128::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 32)?;
        self.keys.iter().find(|(_, key)| *key == given).map(|&(access, _)| access)
    }
}
