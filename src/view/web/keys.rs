//! The secrets in the links.

use std::io;

use crate::share::Access;

/// A random key of 128 bits for each kind of access.
pub(super) struct Keys([(Access, u128); 3]);

impl Keys {
    pub(super) fn new() -> io::Result<Keys> {
        let mut keys = [Access::Host, Access::Guest, Access::Watcher].map(|access| (access, 0));
        for (_, key) in &mut keys {
            let mut bytes = [0; 16];
            getrandom::fill(&mut bytes)?;
            *key = u128::from_ne_bytes(bytes);
        }
        Ok(Keys(keys))
    }

    /// The query of a link that gives `access`.
    pub(super) fn query(&self, access: Access) -> String {
        let keys = self.0.iter().filter(|(given, _)| *given == access);
        keys.map(|(_, key)| format!("key={key:032x}")).collect()
    }

    /// What the key in `query` gives. Keys are compared as whole numbers, so that the time of
    /// an answer does not tell how many digits were right.
    pub(super) fn access(&self, query: &str) -> Option<Access> {
        let digits = query.split('&').find_map(|pair| pair.strip_prefix("key="))?;
        let given = u128::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 32)?;
        self.0.iter().find(|(_, key)| *key == given).map(|&(access, _)| access)
    }
}
