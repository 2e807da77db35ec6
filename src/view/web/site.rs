//! What the routes and the clients have in common, and the secrets in the links.

use std::{fmt, io};

use tokio::sync::watch;

use crate::share::{Access, Hub};

/// What every request shares.
pub(super) struct Site {
    pub(super) hub: Hub,
    /// A random key of 128 bits for each kind of access.
    keys: [(Access, u128); 3],
    /// Has a receiver for each client that is still being served.
    pub(super) clients: watch::Sender<()>,
}

impl Site {
    pub(super) fn new(hub: Hub) -> io::Result<Site> {
        let mut keys = [Access::Host, Access::Guest, Access::Watcher].map(|access| (access, 0));
        for (_, key) in &mut keys {
            *key = u128::from(getrandom::u64()?) << 64 | u128::from(getrandom::u64()?);
        }
        Ok(Site { hub, keys, clients: watch::Sender::default() })
    }

    /// The link that gives `access` to a browser that finds the site `at` that address.
    pub(super) fn link(&self, at: impl fmt::Display, access: Access) -> String {
        let keys = self.keys.iter().filter(|(given, _)| *given == access);
        keys.map(|(_, key)| format!("http://{at}/?key={key:032x}")).collect()
    }

    /// What a key of these `digits` gives. Keys are compared as whole numbers, so that the time
    /// of an answer does not tell how many digits were right.
    pub(super) fn access(&self, digits: &str) -> Option<Access> {
        let given = u128::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 32)?;
        self.keys.iter().find(|(_, key)| *key == given).map(|&(access, _)| access)
    }
}
