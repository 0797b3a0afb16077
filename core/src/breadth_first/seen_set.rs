//! The two sets in which breadth-first search remembers states: by key, and by rank.

use crate::control::Stop;
use crate::problem::{Keyed, Problem, Ranked};
use crate::seen::{Bitmap, Table};

/// A set of seen states.
pub(crate) trait Seen<P: Problem>: Sized {
    /// What stands for a state: its key or its rank.
    type Mark;

    fn empty(problem: &P, memory_limit: u64) -> Result<Self, Stop>;
    fn mark(problem: &P, state: &P::State) -> Self::Mark;
    fn contains(&self, mark: &Self::Mark) -> bool;
    /// Returns whether the mark is new.
    fn insert(&mut self, mark: Self::Mark, room: u64) -> Result<bool, Stop>;
    fn bytes(&self) -> usize;
    fn fraction(&self, seen: u64) -> Option<f64>;

    /// The set of `starts`, and those states without repeats.
    fn with_starts(
        problem: &P,
        starts: impl IntoIterator<Item = P::State>,
        memory_limit: u64,
    ) -> Result<(Self, Vec<P::State>), Stop> {
        let (mut seen, mut distinct, mut bytes) = (Self::empty(problem, memory_limit)?, vec![], 0);
        for start in starts {
            let room = memory_limit.checked_sub((seen.bytes() + bytes) as u64);
            if seen.insert(Self::mark(problem, &start), room.ok_or(Stop::MemoryLimit)?)? {
                bytes += size_of::<P::State>() + problem.heap_size(&start);
                distinct.push(start);
            }
        }
        Ok((seen, distinct))
    }
}

pub(crate) type Keys<P> = Table<<P as Keyed>::Key, ()>;

impl<P: Keyed> Seen<P> for Keys<P> {
    type Mark = P::Key;

    fn empty(_: &P, _: u64) -> Result<Self, Stop> {
        Ok(Table::new())
    }
    #[inline(always)]
    fn mark(problem: &P, state: &P::State) -> P::Key {
        problem.key(state)
    }
    #[inline(always)]
    fn contains(&self, key: &P::Key) -> bool {
        self.get(key).is_some()
    }
    #[inline(always)]
    fn insert(&mut self, key: P::Key, room: u64) -> Result<bool, Stop> {
        Ok(self.insert_new(key, (), room)?.is_none())
    }
    fn bytes(&self) -> usize {
        Table::bytes(self)
    }
    fn fraction(&self, _: u64) -> Option<f64> {
        None
    }
}

impl<P: Ranked> Seen<P> for Bitmap {
    type Mark = u64;

    fn empty(problem: &P, memory_limit: u64) -> Result<Self, Stop> {
        Bitmap::new(problem, memory_limit)
    }
    #[inline(always)]
    fn mark(problem: &P, state: &P::State) -> u64 {
        problem.rank(state)
    }
    #[inline(always)]
    fn contains(&self, rank: &u64) -> bool {
        self.marks().contains(*rank)
    }
    #[inline(always)]
    fn insert(&mut self, rank: u64, _: u64) -> Result<bool, Stop> {
        Ok(self.marks().insert(rank))
    }
    fn bytes(&self) -> usize {
        Bitmap::bytes(self)
    }
    fn fraction(&self, seen: u64) -> Option<f64> {
        Bitmap::fraction(self, seen)
    }
}
