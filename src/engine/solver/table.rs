//! A transposition table that starts empty and grows to a cap.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, Hash, Hasher};

/// Growing or forgetting one shard at a time keeps each pause short.
const SHARDS: usize = 64;

/// Results by position. Keys are kept whole, so a hash collision cannot spoil a proof.
pub(super) struct Table<K, V> {
    shards: Vec<HashMap<K, V, BuildHasherDefault<MultiplyHasher>>>,
    shard_capacity: usize,
}

impl<K: Hash + Eq, V: Clone> Table<K, V> {
    /// A table that never takes more than `memory`, counting the `bytes` that each value holds
    /// elsewhere.
    pub(super) fn new(memory: usize, bytes: usize) -> Self {
        // A map has 2ⁿ slots with a control byte each, and fills seven eighths of them. One
        // shard's worth is kept back for the copy that growing makes.
        let slots = memory / (SHARDS + 1) / (size_of::<(K, V)>() + 1 + bytes);
        let shard_capacity = slots.checked_ilog2().map_or(0, |n| (1 << n) / 8 * 7);
        Table { shards: (0..SHARDS).map(|_| HashMap::default()).collect(), shard_capacity }
    }

    pub(super) fn get(&self, key: &K) -> Option<V> {
        self.shards[shard(key)].get(key).cloned()
    }

    pub(super) fn insert(&mut self, key: K, value: V) {
        let shard = &mut self.shards[shard(&key)];
        if shard.len() >= self.shard_capacity {
            shard.clear();
        }
        if self.shard_capacity > 0 {
            shard.insert(key, value);
        }
    }
}

/// Takes middle bits, because a map uses those at both ends.
fn shard(key: &impl Hash) -> usize {
    (hash_of(key) >> 32) as usize % SHARDS
}

/// The hash of `key`.
pub(super) fn hash_of(key: &impl Hash) -> u64 {
    BuildHasherDefault::<MultiplyHasher>::new().hash_one(key)
}

/// One multiplication a word; the default hasher would cost as much as the rest of a node.
#[derive(Default)]
struct MultiplyHasher(u64);

impl Hasher for MultiplyHasher {
    fn write(&mut self, bytes: &[u8]) {
        for &word in bytes.as_chunks().0 {
            let product = u128::from(self.0 ^ u64::from_ne_bytes(word)) * 0x9e37_79b9_7f4a_7c15;
            self.0 = (product >> 64) as u64 ^ product as u64;
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
