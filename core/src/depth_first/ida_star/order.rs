//! Tells which of two segments comes first in move order, from their numbers.
//!
//! Segments are numbered as they are made, and a new one comes straight after the one that it was
//! split from. If 1 and then 2 are split from 0, and 3 from 1, the order is 0, 2, 1, 3. So to compare
//! two segments, put the newer one's parent in its place, until the two meet.
//!
//! Keeping that order has a price: an earlier segment searches again below a state that a later one
//! reached first. Where that is common, threads gain nothing. So passes then become *unordered*, and
//! skip every path that is as cheap as one before, which is enough to tell whether there is a
//! solution. The pass that has one is made again in order.

use std::sync::{Arc, Mutex};

use hashbrown::HashMap;

use crate::control::lock;

/// A pass begins below this number, which leaves it more numbers than it has memory to use.
const MOST_SEGMENTS: u32 = u32::MAX / 2;

/// Passes become unordered once more than one node in so many is searched again.
const NODES_PER_REDONE: u64 = 16;

/// Where one segment stands among those of its pass.
pub(super) struct SegmentOrder {
    number: u32,
    /// The number of the pass's first segment. Lower ones belong to earlier passes.
    first: u32,
    /// The parent of each later segment of the pass.
    parents: Arc<Mutex<Vec<u32>>>,
    /// The answers of `follows` so far.
    known: HashMap<u32, bool>,
    pub is_ordered: bool,
    /// The nodes within the threshold, and those of them that a later segment had reached first.
    pub nodes: u64,
    redone: u64,
}

impl SegmentOrder {
    pub fn first() -> Self {
        SegmentOrder::new(0, 0, Arc::default(), true)
    }

    fn new(number: u32, first: u32, parents: Arc<Mutex<Vec<u32>>>, is_ordered: bool) -> Self {
        SegmentOrder {
            number,
            first,
            parents,
            known: HashMap::new(),
            is_ordered,
            nodes: 0,
            redone: 0,
        }
    }

    /// `None` once the numbers are used up.
    pub fn next_pass(&self, needs_order: bool) -> Option<Self> {
        let first = self.first + lock(&self.parents).len() as u32 + 1;
        let stays_ordered = self.is_ordered && self.redone <= self.nodes / NODES_PER_REDONE;
        let next = SegmentOrder::new(first, first, Arc::default(), needs_order || stays_ordered);
        (first < MOST_SEGMENTS).then_some(next)
    }

    pub fn fork(&self) -> Self {
        let mut parents = lock(&self.parents);
        parents.push(self.number);
        let number = self.first + parents.len() as u32;
        SegmentOrder::new(number, self.first, self.parents.clone(), self.is_ordered)
    }

    pub fn merge(&mut self, later: &Self) {
        (self.nodes, self.redone) = (self.nodes + later.nodes, self.redone + later.redone);
    }

    #[inline(always)]
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Whether this segment may skip a state that segment `other` has reached at the same cost.
    #[inline(always)]
    pub fn yields_to(&mut self, other: u32) -> bool {
        other == self.number || other >= self.first && self.yields_to_another(other)
    }

    fn yields_to_another(&mut self, other: u32) -> bool {
        let yields = !self.is_ordered || self.follows(other);
        self.redone += u64::from(!yields);
        yields
    }

    fn follows(&mut self, other: u32) -> bool {
        *self.known.entry(other).or_insert_with(|| {
            let (parents, mut own, mut other) = (lock(&self.parents), self.number, other);
            loop {
                let is_newer = own > other;
                let newer = if is_newer { &mut own } else { &mut other };
                *newer = parents[(*newer - self.first - 1) as usize];
                if own == other {
                    return is_newer;
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_compare_as_their_list_is_ordered() {
        let (mut random, mut list) = (fastrand::Rng::with_seed(1), vec![SegmentOrder::first()]);
        let mut earlier_passes = Vec::new();
        for _ in 0..3 {
            for _ in 0..60 {
                let at = random.usize(..list.len());
                list.insert(at + 1, list[at].fork());
            }
            let numbers = Vec::from_iter(list.iter().map(SegmentOrder::number));
            for (at, place) in list.iter_mut().enumerate() {
                assert!((0..numbers.len()).all(|it| place.yields_to(numbers[it]) == (it <= at)));
                assert!(!earlier_passes.iter().any(|&number| place.yields_to(number)));
            }
            earlier_passes.extend(numbers);
            list = vec![list[0].next_pass(true).unwrap()];
        }
        let last = SegmentOrder { first: MOST_SEGMENTS - 1, ..SegmentOrder::first() };
        assert!(last.next_pass(true).is_none());
    }
}
