//! A hash table of keys that knows its size, and will not grow past a limit.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::control::Stop;

/// What an allocator is taken to add to each block.
const BLOCK_OVERHEAD: usize = 16;

pub(crate) struct Table<K, V> {
    entries: HashTable<(K, V)>,
    hasher: DefaultHashBuilder,
    key_heap_bytes: usize,
}

impl<K: Eq + Hash, V> Default for Table<K, V> {
    fn default() -> Self {
        Table::new()
    }
}

impl<K: Eq + Hash, V> Table<K, V> {
    pub fn new() -> Self {
        Table {
            entries: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            key_heap_bytes: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.entries.allocation_size() + self.key_heap_bytes
    }

    #[inline(always)]
    pub fn get(&self, key: &K) -> Option<&V> {
        self.entries.find(self.hasher.hash_one(key), |entry| entry.0 == *key).map(|entry| &entry.1)
    }

    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let hash = self.hasher.hash_one(key);
        self.entries.find_mut(hash, |entry| entry.0 == *key).map(|entry| &mut entry.1)
    }

    /// Inserts `value` if `key` is new, and otherwise returns the value that it has.
    /// `room` is how many more bytes may be used.
    #[inline(always)]
    pub fn insert_new(&mut self, key: K, value: V, room: u64) -> Result<Option<&mut V>, Stop> {
        if self.entries.len() == self.entries.capacity() {
            self.grow(room)?;
        }
        let hasher = &self.hasher;
        let rehash = |entry: &(K, V)| hasher.hash_one(&entry.0);
        match self.entries.entry(hasher.hash_one(&key), |entry| entry.0 == key, rehash) {
            hashbrown::hash_table::Entry::Occupied(entry) => Ok(Some(&mut entry.into_mut().1)),
            hashbrown::hash_table::Entry::Vacant(entry) => {
                self.key_heap_bytes += heap_bytes(&key);
                entry.insert((key, value));
                Ok(None)
            }
        }
    }

    /// The old table lives on while the new one, of twice its size, is filled.
    #[cold]
    fn grow(&mut self, room: u64) -> Result<(), Stop> {
        if 2 * self.entries.allocation_size() as u64 > room {
            return Err(Stop::MemoryLimit);
        }
        let rehash = |entry: &(K, V)| self.hasher.hash_one(&entry.0);
        self.entries.try_reserve(1, rehash).map_err(|_| Stop::MemoryLimit)
    }
}

/// Estimates the heap memory of a key, such as a `Vec` or a `String`, by how much of it is hashed.
#[inline(always)]
pub(crate) fn heap_bytes<K: Hash>(key: &K) -> usize {
    struct Length(usize);

    impl Hasher for Length {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }
        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }

    if !std::mem::needs_drop::<K>() {
        return 0;
    }
    let mut length = Length(BLOCK_OVERHEAD);
    key.hash(&mut length);
    length.0
}
