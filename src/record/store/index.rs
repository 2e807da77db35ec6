//! Listing the saved games. An index spares reading the records that have not changed.
//!
//! It is only ever a cache: one that is missing, damaged or cannot be written costs time.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::SystemTime;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::folder::Folder;
use crate::disk;
use crate::model::SavedGame;
use crate::record::{Error, load};

/// Fewer records than this are read faster than anyone can tell.
const WORTH_INDEXING: usize = 100;

/// A saved game with its record, or why the record cannot be read.
pub(crate) type Listed = Result<(SavedGame, PathBuf), Error>;

#[derive(Serialize, Deserialize)]
struct Known<G> {
    played: SystemTime,
    length: u64,
    game: G,
}

/// The latest first.
pub(super) fn list(folder: &Folder) -> io::Result<Vec<Listed>> {
    let path = folder.path.join(concat!("index/", env!("CARGO_PKG_VERSION"), ".json"));
    let mut index: HashMap<String, Known<SavedGame>> = fs::read(&path)
        .ok()
        .and_then(|json| serde_json::from_slice(&json).ok())
        .unwrap_or_default();
    let (entries, mut unknown) = (folder.entries()?, 0);
    let games = entries.iter().map(|entry| {
        let game = match index.remove(&entry.id) {
            Some(known) if (known.played, known.length) == (entry.played, entry.length) => {
                known.game
            }
            _ => {
                let model = load(&entry.path)?;
                unknown += 1;
                SavedGame::new(entry.id.clone(), entry.played, model.game())
            }
        };
        Ok((game, entry.path.clone()))
    });
    let games: Vec<Listed> = games.collect();

    if unknown + index.len() >= WORTH_INDEXING {
        let known = entries.iter().zip(&games).filter_map(|(entry, listed)| {
            let game = &listed.as_ref().ok()?.0;
            Some((&entry.id, Known { played: entry.played, length: entry.length, game }))
        });
        let _ = disk::replace(&path, &serde_json::to_vec(&known.collect::<HashMap<_, _>>())?);
    }
    Ok(games)
}
