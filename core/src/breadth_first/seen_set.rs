//! The two sets in which breadth-first search remembers states: by key, and by rank.

use std::hash::Hash;

use crate::control::{Monitor, Stop, push};
use crate::problem::{Keyed, Problem, Ranked};
use crate::seen::{Bitmap, Table};

const FEW_STARTS: usize = 64;

/// A set of seen states.
pub(crate) trait Seen<P: Problem>: Default {
    /// What stands for a state: its key or its rank.
    type Mark: Hash;

    /// Takes the memory that it needs from the start.
    fn allocate(&mut self, _problem: &P, _memory_limit: u64) -> Result<(), Stop> {
        Ok(())
    }
    fn mark(problem: &P, state: &P::State) -> Self::Mark;
    fn contains(&self, mark: &Self::Mark) -> bool;
    /// Returns whether the mark is new.
    fn insert(&mut self, mark: Self::Mark, room: u64) -> Result<bool, Stop>;
    fn bytes(&self) -> usize;
    fn fraction(&self, seen: u64) -> Option<f64>;

    /// Makes this the set of `starts`, and gives those states without repeats.
    fn start(
        &mut self,
        problem: &P,
        starts: impl Iterator<Item = P::State>,
        monitor: &mut Monitor<'_>,
    ) -> Result<Vec<P::State>, Stop> {
        self.allocate(problem, monitor.limits.memory)?;
        let (mut distinct, mut bytes) = (Vec::new(), 0);
        for (number, start) in starts.enumerate() {
            // Only a long list is cut short, so that even a search with no time knows its starts.
            if number >= FEW_STARTS {
                monitor.tick_aside()?;
            }
            if self.insert(Self::mark(problem, &start), monitor.room(self.bytes() + bytes)?)? {
                bytes += size_of::<P::State>() + problem.heap_size(&start);
                push(&mut distinct, start)?;
            }
        }
        Ok(distinct)
    }
}

pub(crate) type Keys<P> = Table<<P as Keyed>::Key, ()>;

impl<P: Keyed> Seen<P> for Keys<P> {
    type Mark = P::Key;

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

    fn allocate(&mut self, problem: &P, memory_limit: u64) -> Result<(), Stop> {
        Bitmap::new(problem, memory_limit).map(|bitmap| *self = bitmap)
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
