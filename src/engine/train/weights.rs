//! The weights that play and are fitted.

use std::borrow::Cow;
use std::path::Path;
use std::{fmt, fs, io};

use crate::engine::search::network::{BUILT_IN, Networks};
use crate::engine::search::weights::{self, WIDTH, layout};

/// The network's weights for every rule. The default is those that the computer plays with.
#[derive(Clone, Copy)]
pub struct Weights(pub(super) &'static Networks);

impl Weights {
    /// The weights in a file that [`Fit`](super::Fit) wrote. They are never freed.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or has not the length of a set of weights.
    pub fn read(path: &Path) -> io::Result<Weights> {
        let (length, expected) = (fs::metadata(path)?.len(), (2 * WIDTH * layout::ROWS) as u64);
        if length != expected {
            let message = format!("a file of weights has {expected} bytes, not {length}");
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        let weights = Networks::new(weights::Weights(Cow::Owned(fs::read(path)?)));
        Ok(Weights(Box::leak(Box::new(weights))))
    }
}

impl Default for Weights {
    fn default() -> Weights {
        Weights(&BUILT_IN)
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").finish_non_exhaustive()
    }
}
