//! The states that a memoized search has met, and their values.

use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::control::{Stop, cpu, push};
use crate::seen::{heap_bytes, push_numbered};

/// In place of the number of a value: the state is still being worked out.
pub(super) const OPEN: u32 = u32::MAX;

pub(crate) struct Memo<K, V> {
    /// The number of each key's value. Under a depth limit a value depends on the depth too, and
    /// each depth has a table of its own.
    tables: Vec<HashTable<(K, u32)>>,
    is_by_depth: bool,
    hasher: DefaultHashBuilder,
    /// Children come before their parents, so the start's is last.
    pub values: Vec<V>,
    pub bytes: usize,
}

/// Where an open state is in its table, for as long as that has so many buckets.
#[derive(Clone, Copy)]
pub(super) struct Place {
    bucket: usize,
    buckets: usize,
}

impl<K: Eq + Hash, V> Memo<K, V> {
    pub fn new(is_by_depth: bool) -> Self {
        let (tables, hasher, values, bytes) = Default::default();
        Memo { tables, is_by_depth, hasher, values, bytes }
    }

    pub fn get(&self, key: &K, depth: usize) -> Option<&V> {
        self.values.get(self.find(self.hash(key), key, depth)? as usize)
    }

    /// How many depths can have values of their own.
    pub fn depths(&self) -> usize {
        self.tables.len()
    }

    #[inline(always)]
    fn table_at(&self, depth: usize) -> usize {
        if self.is_by_depth { depth } else { 0 }
    }

    #[inline(always)]
    pub(super) fn hash(&self, key: &K) -> u64 {
        self.hasher.hash_one(key)
    }

    /// The number of the key's value, or `OPEN`.
    #[inline(always)]
    pub(super) fn find(&self, hash: u64, key: &K, depth: usize) -> Option<u32> {
        let number = self.tables.get(self.table_at(depth))?.find(hash, |it| it.0 == *key)?.1;
        cpu::prefetch(self.values.as_ptr().wrapping_add(number as usize));
        Some(number)
    }

    /// Adds a new key as open. `room` is how many more bytes may be used.
    #[inline(always)]
    pub(super) fn open(
        &mut self,
        hash: u64,
        key: K,
        depth: usize,
        room: u64,
    ) -> Result<Place, Stop> {
        let at = self.table_at(depth);
        if self.tables.get(at).is_none_or(|table| table.len() == table.capacity()) {
            self.grow(at, room)?;
        }
        self.bytes += heap_bytes(&key);
        let table = &mut self.tables[at];
        let entry = table.insert_unique(hash, (key, OPEN), |_| unreachable!("the table has room"));
        Ok(Place { bucket: entry.bucket_index(), buckets: table.num_buckets() })
    }

    /// Gives an open state its value, and returns the value's number.
    #[inline(always)]
    pub(super) fn close(
        &mut self,
        place: Place,
        key: impl FnOnce() -> K,
        depth: usize,
        value: V,
    ) -> Result<u32, Stop> {
        let (number, at) = (push_numbered(&mut self.values, value)?, self.table_at(depth));
        self.bytes += size_of::<V>();
        let table = &mut self.tables[at];
        let entry = if table.num_buckets() == place.buckets {
            table.get_bucket_mut(place.bucket)
        } else {
            let key = key();
            table.find_mut(self.hasher.hash_one(&key), |it| it.0 == key)
        };
        entry.expect("`Keyed::key` must give the same key every time").1 = number;
        Ok(number)
    }

    /// The old table lives on while the new one, of twice its size, is filled.
    #[cold]
    fn grow(&mut self, at: usize, room: u64) -> Result<(), Stop> {
        if at == self.tables.len() {
            push(&mut self.tables, HashTable::new())?;
            self.bytes += size_of::<HashTable<(K, u32)>>();
        }
        let (table, hasher) = (&mut self.tables[at], &self.hasher);
        let before = table.allocation_size();
        if 2 * before as u64 > room || table.try_reserve(1, |it| hasher.hash_one(&it.0)).is_err() {
            return Err(Stop::MemoryLimit);
        }
        self.bytes += table.allocation_size() - before;
        Ok(())
    }
}
