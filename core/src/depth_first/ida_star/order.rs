//! Tells which of two segments comes first in move order, from their numbers.
//!
//! Segments are numbered as they are made, and a new one comes straight after the one that it was
//! split from. If 1 and then 2 are split from 0, and 3 from 1, the order is 0, 2, 1, 3. So to compare
//! two segments, put the newer one's parent in its place, until the two meet.

use std::sync::{Arc, Mutex};

use hashbrown::HashMap;

use crate::control::lock;

/// A pass begins below this number, which leaves it more numbers than it has memory to use.
const MOST_SEGMENTS: u32 = u32::MAX / 2;

/// Where one segment stands among those of its pass.
pub(super) struct Place {
    number: u32,
    /// The number of the pass's first segment. Lower ones belong to earlier passes.
    first: u32,
    /// The parent of each later segment of the pass.
    parents: Arc<Mutex<Vec<u32>>>,
    /// The answers of `follows` so far.
    known: HashMap<u32, bool>,
}

impl Place {
    pub fn first() -> Self {
        Place::beginning_at(0)
    }

    fn beginning_at(first: u32) -> Self {
        Place { number: first, first, parents: Arc::default(), known: HashMap::new() }
    }

    /// `None` once the numbers are used up.
    pub fn next_pass(&self) -> Option<Self> {
        let first = self.first + lock(&self.parents).len() as u32 + 1;
        (first < MOST_SEGMENTS).then(|| Place::beginning_at(first))
    }

    pub fn fork(&self) -> Self {
        let mut parents = lock(&self.parents);
        parents.push(self.number);
        let number = self.first + parents.len() as u32;
        Place { number, first: self.first, parents: self.parents.clone(), known: HashMap::new() }
    }

    #[inline(always)]
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Whether what this segment does next comes after all that `other` has done, in the same pass.
    #[inline(always)]
    pub fn follows(&mut self, other: u32) -> bool {
        other == self.number || other >= self.first && self.follows_another(other)
    }

    fn follows_another(&mut self, other: u32) -> bool {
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
        let (mut random, mut list) = (fastrand::Rng::with_seed(1), vec![Place::first()]);
        let mut earlier_passes = Vec::new();
        for _ in 0..3 {
            for _ in 0..60 {
                let at = random.usize(..list.len());
                list.insert(at + 1, list[at].fork());
            }
            let numbers = Vec::from_iter(list.iter().map(Place::number));
            for (at, place) in list.iter_mut().enumerate() {
                assert!((0..numbers.len()).all(|it| place.follows(numbers[it]) == (it <= at)));
                assert!(!earlier_passes.iter().any(|&number| place.follows(number)));
            }
            earlier_passes.extend(numbers);
            list = vec![list[0].next_pass().unwrap()];
        }
        assert!(Place::beginning_at(MOST_SEGMENTS - 1).next_pass().is_none());
    }
}
