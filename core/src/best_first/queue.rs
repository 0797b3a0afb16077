//! The open states, lowest estimated cost first.
//!
//! A radix heap is several times faster than a binary heap, but takes only integer priorities that
//! are no lower than the last one popped. So a binary heap stands beside it for the rest: costs of
//! the user's own type, and the falling estimates of an inconsistent heuristic.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::radix_heap::RadixHeap;
use crate::control::growth;
use crate::problem::Cost;

/// Fewer states of one estimated cost than this are taken newest first, which is nearly as good.
const FEWEST_SORTED: usize = 256;

/// A state that waits to be expanded.
pub(super) struct Open<S, C, N> {
    pub state: S,
    pub cost: C,
    /// The number of the path that reached it.
    pub path: u32,
    /// Whatever else the search keeps with it.
    pub note: N,
}

/// Where a state goes in the queue. The lowest comes first.
pub(super) enum Priority<C> {
    /// Of equals, the furthest along comes first.
    Estimate(C),
    /// Of equals, the oldest comes first.
    InTurn(C),
}

/// Of equal priorities the one of most `progress` comes first, and then the oldest.
struct Prioritized<S, C, N> {
    priority: C,
    progress: C,
    age: u64,
    open: Open<S, C, N>,
}

pub(super) struct Queue<S, C, N> {
    radix: RadixHeap<C, Open<S, C, N>>,
    binary: BinaryHeap<Prioritized<S, C, N>>,
    pushed: u64,
}

impl<S, C: Cost, N> Queue<S, C, N> {
    /// What a state takes here. It counts twice, as a bucket is copied when it is spread.
    pub const ITEM_BYTES: usize = 2 * size_of::<(C, Open<S, C, N>)>();

    pub fn new() -> Self {
        Queue { radix: RadixHeap::new(), binary: BinaryHeap::new(), pushed: 0 }
    }

    /// A state that a move of no cost reached waits behind its equals. Otherwise an endless line of
    /// such moves would keep them waiting for ever.
    #[inline(always)]
    pub fn push(&mut self, open: Open<S, C, N>, priority: Priority<C>, was_free: bool) {
        let (priority, progress) = match priority {
            Priority::Estimate(estimate) => match (estimate.radix_key(), self.radix.floor()) {
                (Some(key), floor) if key > floor || key == floor && !was_free => {
                    return self.radix.push(estimate, open);
                }
                _ => (estimate, open.cost),
            },
            Priority::InTurn(priority) => (priority, C::ZERO),
        };
        self.pushed += 1;
        if self.binary.len() == self.binary.capacity() {
            self.binary.reserve_exact(growth::<Prioritized<S, C, N>>(self.binary.len()));
        }
        self.binary.push(Prioritized { priority, progress, age: self.pushed, open });
    }

    /// In no order.
    pub fn iter(&self) -> impl Iterator<Item = &Open<S, C, N>> {
        self.radix.iter().chain(self.binary.iter().map(|it| &it.open))
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Open<S, C, N>> {
        let (floor, least) = (self.radix.floor(), self.radix.least());
        let Some(least) = least else { return self.binary.pop().map(|first| first.open) };
        if self.radix.ties().len() >= FEWEST_SORTED && least > floor {
            self.sort_ties();
        }
        let first = self.binary.peek().and_then(|first| first.priority.radix_key());
        if first.is_some_and(|key| key < least) {
            return self.binary.pop().map(|first| first.open);
        }
        self.radix.pop()
    }

    /// Puts the furthest along first, as it is likely the nearest to a solution. Ties that come
    /// later are children of the first, so they are further still, and rightly go ahead of it.
    #[inline(never)]
    fn sort_ties(&mut self) {
        let by_cost = |a: &C, b: &C| a.partial_cmp(b).unwrap_or(Ordering::Equal);
        self.radix.ties().sort_unstable_by(|(_, a), (_, b)| by_cost(&a.cost, &b.cost));
    }
}

impl<S, C: Cost, N> Ord for Prioritized<S, C, N> {
    /// Reversed, as the heap gives its greatest. No cost here is NaN.
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let order = |it: &Self| (it.priority, Reverse(it.progress), it.age);
        order(other).partial_cmp(&order(self)).unwrap_or(Ordering::Equal)
    }
}

impl<S, C: Cost, N> PartialOrd for Prioritized<S, C, N> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<S, C, N> PartialEq for Prioritized<S, C, N> {
    fn eq(&self, other: &Self) -> bool {
        self.age == other.age
    }
}

impl<S, C, N> Eq for Prioritized<S, C, N> {}
