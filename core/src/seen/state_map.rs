//! Maps that give each state a number, and keep a value for it.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::ranks::index_of;
use super::table::heap_bytes;
use crate::control::{Stop, reserve};
use crate::problem::{Keyed, Problem, Ranked};

/// Numbers are below this. The rest are left free, for callers to use as marks.
pub(crate) const MOST_STATES: u32 = u32::MAX - 2;
/// How many ranks' values are allocated together.
const PAGE: usize = 512;
/// Unused values between pages, so that the cells of a grid's column do not share a cache set.
const PAGE_GAP: usize = 8;
const MOST_SPARE_BYTES: u64 = 4 << 20;

pub(crate) trait StateMap<P: Problem, V>: Default {
    /// Takes the memory that it needs from the start. Call it before anything else.
    fn allocate(&mut self, problem: &P, most_bytes: u64) -> Result<(), Stop>;

    fn find(&self, problem: &P, state: &P::State) -> Option<u32>;

    /// The number and the value of `state`, which gets the value `new` if it had none.
    fn number(
        &mut self,
        problem: &P,
        state: &P::State,
        new: V,
        most_bytes: u64,
    ) -> Result<(u32, V), Stop>;

    /// Whether any value passes `test`. It may also see some that are still `new`.
    fn any(&self, test: impl FnMut(&V) -> bool) -> bool;

    fn value(&self, number: u32) -> &V;
    fn value_mut(&mut self, number: u32) -> &mut V;
    fn bytes(&self) -> usize;
}

/// Adds `item` to a list that is indexed by `u32`, and returns its index.
#[inline(always)]
pub(crate) fn push_numbered<T>(list: &mut Vec<T>, item: T) -> Result<u32, Stop> {
    if list.len() == MOST_STATES as usize || reserve(list, 1).is_err() {
        return Err(Stop::MemoryLimit);
    }
    list.push(item);
    Ok(list.len() as u32 - 1)
}

/// The hash table holds only numbers, so its empty slots cost little however large a key is.
pub(crate) struct KeyMap<K, V> {
    numbers: HashTable<u32>,
    entries: Vec<(K, V)>,
    hasher: DefaultHashBuilder,
    key_heap_bytes: usize,
}

impl<K, V> Default for KeyMap<K, V> {
    fn default() -> Self {
        let (numbers, hasher) = Default::default();
        KeyMap { numbers, entries: Vec::new(), hasher, key_heap_bytes: 0 }
    }
}

impl<K: Eq + std::hash::Hash, V> KeyMap<K, V> {
    #[inline(always)]
    pub fn hash(&self, key: &K) -> u64 {
        self.hasher.hash_one(key)
    }

    #[inline(always)]
    pub fn value_at(&mut self, number: u32) -> &mut V {
        &mut self.entries[number as usize].1
    }

    #[inline(always)]
    pub fn look_up(&self, hash: u64, key: &K) -> Option<(u32, &V)> {
        let number = *self.numbers.find(hash, |&it| self.entries[it as usize].0 == *key)?;
        Some((number, &self.entries[number as usize].1))
    }

    /// The keys and their values, in the order of their numbers.
    pub fn into_entries(self) -> Vec<(K, V)> {
        self.entries
    }

    #[inline]
    pub fn held(&self) -> usize {
        self.numbers.allocation_size() + size_of_val(&*self.entries) + self.key_heap_bytes
    }

    #[inline]
    pub fn insert(&mut self, hash: u64, key: K, value: V, most_bytes: u64) -> Result<u32, Stop> {
        let room = most_bytes.checked_sub(self.held() as u64).ok_or(Stop::MemoryLimit)?;
        if self.numbers.len() == self.numbers.capacity() {
            self.grow(room)?;
        }
        self.key_heap_bytes += heap_bytes(&key);
        let number = push_numbered(&mut self.entries, (key, value))?;
        self.numbers.insert_unique(hash, number, |_| unreachable!("the table has room"));
        Ok(number)
    }

    /// Fills a new table from the list. That reads the keys in order, and frees the old one first.
    #[cold]
    fn grow(&mut self, room: u64) -> Result<(), Stop> {
        if self.numbers.allocation_size() as u64 > room {
            return Err(Stop::MemoryLimit);
        }
        let no_rehash = |_: &u32| unreachable!("the table has room");
        self.numbers = HashTable::new();
        let capacity = (2 * self.entries.len()).max(28);
        self.numbers.try_reserve(capacity, no_rehash).map_err(|_| Stop::MemoryLimit)?;
        for (number, (key, _)) in (0..).zip(&self.entries) {
            self.numbers.insert_unique(self.hasher.hash_one(key), number, no_rehash);
        }
        Ok(())
    }
}

impl<P: Keyed, V: Copy> StateMap<P, V> for KeyMap<P::Key, V> {
    fn allocate(&mut self, _: &P, _: u64) -> Result<(), Stop> {
        Ok(())
    }
    fn find(&self, problem: &P, state: &P::State) -> Option<u32> {
        let key = problem.key(state);
        Some(self.look_up(self.hash(&key), &key)?.0)
    }
    #[inline(always)]
    fn number(
        &mut self,
        problem: &P,
        state: &P::State,
        new: V,
        most: u64,
    ) -> Result<(u32, V), Stop> {
        let key = problem.key(state);
        let hash = self.hash(&key);
        match self.look_up(hash, &key) {
            Some((number, &value)) => Ok((number, value)),
            None => Ok((self.insert(hash, key, new, most)?, new)),
        }
    }
    fn any(&self, test: impl FnMut(&V) -> bool) -> bool {
        self.entries.iter().map(|entry| &entry.1).any(test)
    }
    #[inline(always)]
    fn value(&self, number: u32) -> &V {
        &self.entries[number as usize].1
    }
    #[inline(always)]
    fn value_mut(&mut self, number: u32) -> &mut V {
        self.value_at(number)
    }
    fn bytes(&self) -> usize {
        self.held()
    }
}

/// An array by rank, in pages that are allocated when first used, so that a search that stays near
/// its start is quick however many ranks there are. A state's number is its rank.
pub(crate) struct RankMap<V> {
    /// For each page, where it ends in `values`, or 0.
    ends: Vec<usize>,
    values: Vec<V>,
    ranks: usize,
}

impl<V> Default for RankMap<V> {
    fn default() -> Self {
        RankMap { ends: Vec::new(), values: Vec::new(), ranks: 0 }
    }
}

impl<V: Copy> RankMap<V> {
    /// Where the value of `rank` is; past every value, if its page is not allocated.
    #[inline(always)]
    fn place(&self, rank: usize) -> usize {
        (self.ends[rank / PAGE] + rank % PAGE).wrapping_sub(PAGE)
    }

    fn held(&self) -> usize {
        size_of_val(&*self.ends) + size_of_val(&*self.values)
    }

    #[cold]
    fn add_page(&mut self, page: usize, new: V, most_bytes: u64) -> Result<(), Stop> {
        let added = PAGE + PAGE_GAP;
        let bytes = self.held() + added * size_of::<V>();
        let room = most_bytes.checked_sub(bytes as u64).ok_or(Stop::MemoryLimit)?;
        if self.values.capacity() - self.values.len() < added {
            // Small steps leave holes in the heap, which a series of searches must fault in anew.
            let spare = (room / 8).min(MOST_SPARE_BYTES) as usize / size_of::<V>().max(1);
            let unused = self.ends.len() * added - self.values.len();
            let more = spare.min(unused).min(3 * self.values.len()).max(added);
            reserve(&mut self.values, more)?;
        }
        self.values.resize(self.values.len() + added, new);
        self.ends[page] = self.values.len();
        Ok(())
    }
}

impl<P: Ranked, V: Copy> StateMap<P, V> for RankMap<V> {
    fn allocate(&mut self, problem: &P, most_bytes: u64) -> Result<(), Stop> {
        self.ranks = problem.rank_count() as usize;
        let pages = self.ranks.div_ceil(PAGE);
        let bytes = pages * size_of::<usize>();
        if problem.rank_count() > MOST_STATES.into() || bytes as u64 > most_bytes {
            return Err(Stop::MemoryLimit);
        }
        self.ends = bytemuck::allocation::try_zeroed_vec(pages).map_err(|()| Stop::MemoryLimit)?;
        Ok(())
    }
    fn find(&self, problem: &P, state: &P::State) -> Option<u32> {
        Some(index_of(problem.rank(state), self.ranks) as u32)
    }
    #[inline(always)]
    fn number(
        &mut self,
        problem: &P,
        state: &P::State,
        new: V,
        most: u64,
    ) -> Result<(u32, V), Stop> {
        let rank = index_of(problem.rank(state), self.ranks);
        match self.values.get(self.place(rank)) {
            Some(&value) => Ok((rank as u32, value)),
            None => self.add_page(rank / PAGE, new, most).map(|()| (rank as u32, new)),
        }
    }
    fn any(&self, test: impl FnMut(&V) -> bool) -> bool {
        self.values.iter().any(test)
    }
    #[inline(always)]
    fn value(&self, number: u32) -> &V {
        &self.values[self.place(number as usize)]
    }
    #[inline(always)]
    fn value_mut(&mut self, number: u32) -> &mut V {
        let place = self.place(number as usize);
        &mut self.values[place]
    }
    fn bytes(&self) -> usize {
        self.held()
    }
}
