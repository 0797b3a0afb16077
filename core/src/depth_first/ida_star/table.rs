//! The transposition table: a hash table that grows up to a size, and then forgets.
//!
//! It is made of shards. Each has a lock of its own where threads share the table, and each grows
//! or forgets alone, so that neither takes long or needs much spare memory.

use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, Mutex};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::control::lock;
use crate::seen::heap_bytes;

/// A large table has between this many shards and twice as many.
const FEWEST_SHARDS: u64 = 128;
/// Smaller shards would fill unevenly.
const FEWEST_SLOTS: u64 = 512;
/// More than a hash table takes beside its slots.
const SHARD_OVERHEAD: usize = 64;

pub(super) enum Transpositions<K, V> {
    /// Locks would slow a single thread down.
    Own(Vec<Shard<K, V>>),
    Shared(Arc<[Locked<K, V>]>),
}

/// It fills one cache line, so that a thread takes only that line from another.
#[repr(align(64))]
pub(super) struct Locked<K, V>(Mutex<Shard<K, V>>);

/// A table with no room.
impl<K, V> Default for Transpositions<K, V> {
    fn default() -> Self {
        Transpositions::Own(vec![Shard::new(0)])
    }
}

impl<K: Eq + Hash, V> Transpositions<K, V> {
    pub fn new(bytes: u64, workers: usize) -> Self {
        let (count, shard_bytes) = plan(bytes, Shard::<K, V>::SLOT_BYTES as u64, workers as u64);
        let shards = (0..count).map(|_| Shard::new(shard_bytes));
        match workers {
            1 => Transpositions::Own(shards.collect()),
            _ => Transpositions::Shared(shards.map(Mutex::new).map(Locked).collect()),
        }
    }

    /// The table for another thread. One that was made for a single thread has nothing to share.
    pub fn share(&self) -> Self {
        match self {
            Transpositions::Own(_) => Transpositions::default(),
            Transpositions::Shared(shards) => Transpositions::Shared(shards.clone()),
        }
    }

    pub fn clear(&mut self) {
        let clear = |shard: &mut Shard<K, V>| *shard = Shard::new(shard.most_bytes);
        match self {
            Transpositions::Own(shards) => shards.iter_mut().for_each(clear),
            Transpositions::Shared(shards) => {
                shards.iter().for_each(|shard| clear(&mut lock(&shard.0)))
            }
        }
    }

    /// Calls `work` with the shard that `key` belongs in, the key's hash, and the key.
    #[inline(always)]
    pub fn with_shard<R>(&mut self, key: K, work: impl FnOnce(&mut Shard<K, V>, u64, K) -> R) -> R {
        let hash = hash_of(&key);
        // A shard's own table uses the lowest bits, and the top seven.
        let among = |count: usize| ((u64::from((hash >> 25) as u32) * count as u64) >> 32) as usize;
        match self {
            Transpositions::Own(shards) => {
                let at = among(shards.len());
                work(&mut shards[at], hash, key)
            }
            Transpositions::Shared(shards) => {
                work(&mut lock(&shards[among(shards.len())].0), hash, key)
            }
        }
    }
}

/// The number of shards, and the bytes of each. A shard's slots are a power of two, so it is their
/// number that fits the table to its size. A worker needs the room of one more to rebuild a shard.
fn plan(bytes: u64, slot_bytes: u64, workers: u64) -> (usize, usize) {
    let slots = 1 << (bytes / FEWEST_SHARDS / slot_bytes).max(FEWEST_SLOTS).ilog2();
    let places = (bytes / (slots * slot_bytes + SHARD_OVERHEAD as u64)).max(2);
    let count = places - workers.min(places / 2);
    (count as usize, (bytes / places).try_into().unwrap_or(usize::MAX))
}

/// The seed is fixed, so that a full table forgets the same states in every run.
#[inline(always)]
fn hash_of(key: &impl Hash) -> u64 {
    FixedState::default().hash_one(key)
}

pub(super) struct Shard<K, V> {
    entries: HashTable<(K, V)>,
    key_heap_bytes: usize,
    most_bytes: usize,
    pub has_lost_entries: bool,
}

impl<K, V> Shard<K, V> {
    const SLOT_BYTES: usize = size_of::<(K, V)>() + 1;

    fn new(most_bytes: usize) -> Self {
        Shard { entries: HashTable::new(), key_heap_bytes: 0, most_bytes, has_lost_entries: false }
    }
}

impl<K: Eq + Hash, V> Shard<K, V> {
    /// Whether `key` has a value that passes `test`.
    pub fn has(&self, hash: u64, key: &K, test: impl Fn(&V) -> bool) -> bool {
        self.entries.find(hash, |it| it.0 == *key && test(&it.1)).is_some()
    }

    /// A value of `key` that passes `test`. If there is none, it adds `new`, unless even forgetting
    /// leaves no room for that.
    #[inline(always)]
    pub fn find_or_insert(
        &mut self,
        hash: u64,
        key: K,
        test: impl Fn(&V) -> bool,
        new: V,
    ) -> Option<&mut V> {
        if let Some(at) = self.entries.find_bucket_index(hash, |it| it.0 == key && test(&it.1)) {
            return self.entries.get_bucket_mut(at).map(|it| &mut it.1);
        }
        let key_bytes = heap_bytes(&key);
        if self.has_room(key_bytes) || self.make_room(key_bytes) {
            self.key_heap_bytes += key_bytes;
            self.entries.insert_unique(hash, (key, new), |it| hash_of(&it.0));
        }
        None
    }

    #[inline(always)]
    fn has_room(&self, key_bytes: usize) -> bool {
        self.entries.len() < self.entries.capacity()
            && (key_bytes == 0 || self.fits(self.entries.allocation_size(), key_bytes))
    }

    #[inline(always)]
    fn fits(&self, table_bytes: usize, key_bytes: usize) -> bool {
        table_bytes + self.key_heap_bytes + key_bytes <= self.most_bytes
    }

    #[cold]
    fn make_room(&mut self, key_bytes: usize) -> bool {
        let doubled =
            (2 * self.entries.allocation_size()).max(4 * Self::SLOT_BYTES + SHARD_OVERHEAD);
        if !self.fits(doubled, key_bytes)
            || self.entries.try_reserve(1, |it| hash_of(&it.0)).is_err()
        {
            self.forget_some();
        }
        self.has_room(key_bytes)
    }

    /// Forgets one entry in eight, as good as at random. Keeping the states nearest the start does
    /// worse: they fill the table, and the search below them has none. The rest are put back
    /// afresh, because removing entries would leave marks that take up room.
    fn forget_some(&mut self) {
        (self.key_heap_bytes, self.has_lost_entries) = (0, true);
        for (at, entry) in Vec::from_iter(self.entries.drain()).into_iter().enumerate() {
            if at % 8 > 0 {
                self.key_heap_bytes += heap_bytes(&entry.0);
                self.entries.insert_unique(hash_of(&entry.0), entry, |it| hash_of(&it.0));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_holds_most_of_the_entries_that_its_bytes_could_before_it_forgets() {
        for bytes in [300_000, 1 << 20, 3_000_000] {
            let mut table = Transpositions::<u64, u32>::new(bytes, 1);
            let held = (0..).find(|&key| {
                table.with_shard(key, |shard, hash, key| {
                    shard.find_or_insert(hash, key, |_| true, 0);
                    shard.has_lost_entries
                })
            });
            let could = bytes / Shard::<u64, u32>::SLOT_BYTES as u64;
            assert!((could * 7 / 10..could).contains(&held.unwrap()), "{held:?} of {could}");
        }
    }
}
