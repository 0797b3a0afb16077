//! A lower bound on the depth of lockstep's entries, which do not carry their depths.
//!
//! On an endless spine the stack does not grow, so its height cannot show a cycle. But a batch keeps
//! the parents that stay in their order, below all its children. So mark the entries from some
//! `floor` up as *old*. Once none of those is left, everything from the floor up descends from one
//! of them, and is at least one move deeper. Those entries then become the old ones.

use super::stack::{Positions, count_below};

/// A search begins to count after this many moves, so that a small one pays nothing.
const FIRST_CHOICE: u64 = 1 << 14;

#[derive(Clone, Copy, Default)]
pub(super) struct Generations {
    /// A depth that all the work has reached, on the stack and on the frontier.
    settled: usize,
    /// How much deeper than that the entries from `floor` up are.
    count: usize,
    floor: usize,
    /// The old entries lie from `floor` to here. It is 0 until the counting begins.
    old_end: usize,
    /// The floor only falls by itself. It is raised to the top when the moves have doubled.
    moves: u64,
    last_choice: u64,
}

impl Generations {
    pub fn depth(&self) -> usize {
        self.settled + self.count
    }

    /// The count once the stack has been emptied, or topped up. The next batch sets the floor.
    pub fn forgotten(&self) -> Self {
        Generations {
            count: 0,
            floor: usize::MAX,
            old_end: if self.old_end == 0 { 0 } else { usize::MAX },
            ..*self
        }
    }

    /// Hears that a stack of `height` is to make some more `moves`.
    #[inline]
    pub fn draw(&mut self, moves: u64, height: usize) {
        self.moves += moves;
        if self.moves >= FIRST_CHOICE.max(2 * self.last_choice) {
            self.last_choice = self.moves;
            (self.count, self.floor, self.old_end) = (0, height.max(1), height.max(1));
        }
    }

    /// Whether a batch from `base` matters to the count.
    #[inline(always)]
    pub fn is_touched(&self, base: usize) -> bool {
        base < self.old_end
    }

    /// Hears of such a batch, after which the stack has `height` entries, and `is_all` of the work.
    pub fn after_batch(&mut self, base: usize, stayed: &Positions, height: usize, is_all: bool) {
        if base < self.floor {
            (self.count, self.floor, self.old_end) = (0, base, height.max(base + 1));
            return;
        }
        self.old_end = base + count_below(stayed, self.old_end - base);
        if self.old_end == self.floor {
            (self.count, self.old_end) = (self.count + 1, height.max(base + 1));
            if self.floor == 0 && is_all {
                self.settled += std::mem::take(&mut self.count);
            }
        }
    }
}
