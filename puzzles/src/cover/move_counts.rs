//! Finds the item with the fewest moves among very many.

use super::bit_set::{self, WORD_BITS, words_for};
use super::{branching::Branch, capacity_bytes};

/// Added to the moves of an item that is not open. No item has or needs half as many options.
pub const CLOSED: i32 = 1 << 29;

type Block = [i32; WORD_BITS];

/// How many moves each item would give. The least is found without looking at them all, through
/// the least of each block of 64 items, and the least of each group of 64 blocks.
pub struct MoveCounts {
    of_items: Vec<Block>,
    of_blocks: Vec<Block>,
    of_groups: Vec<i32>,
    /// The set of the blocks that have changed since their least was found.
    changed: Vec<u64>,
}

impl MoveCounts {
    /// All the items are closed, and have no moves.
    pub fn new(items: usize) -> MoveCounts {
        let (blocks, groups) = (words_for(items), words_for(words_for(items)));
        MoveCounts {
            of_items: vec![[CLOSED; WORD_BITS]; blocks],
            of_blocks: vec![[CLOSED; WORD_BITS]; groups],
            of_groups: vec![CLOSED; groups],
            changed: vec![0; groups],
        }
    }

    pub fn heap_size(&self) -> usize {
        let blocks = capacity_bytes(&self.of_items) + capacity_bytes(&self.of_blocks);
        blocks + capacity_bytes(&self.of_groups) + capacity_bytes(&self.changed)
    }

    #[inline(always)]
    pub fn add(&mut self, item: usize, change: i32) {
        self.of_items[item / WORD_BITS][item % WORD_BITS] += change;
        bit_set::insert(&mut self.changed, item / WORD_BITS);
    }

    #[inline(always)]
    pub fn best(&mut self) -> Branch {
        for (group, changed) in self.changed.iter_mut().enumerate().filter(|it| *it.1 != 0) {
            for block in bit_set::members_of_word(group, std::mem::take(changed)) {
                self.of_blocks[group][block % WORD_BITS] = least(&self.of_items[block]);
            }
            self.of_groups[group] = least(&self.of_blocks[group]);
        }
        // An item that needs more options than it has counts below zero, and simply has no moves.
        let moves = least(&self.of_groups).max(0);
        if moves > CLOSED / 2 {
            return Branch::SOLVED;
        }
        let first = |counts: &[i32]| counts.iter().take_while(|&&count| count > moves).count();
        let group = first(&self.of_groups);
        let block = group * WORD_BITS + first(&self.of_blocks[group]);
        Branch::new(block * WORD_BITS + first(&self.of_items[block]), moves as u32)
    }
}

#[inline(always)]
fn least(counts: &[i32]) -> i32 {
    let mut least = CLOSED;
    for &count in counts {
        least = least.min(count);
    }
    least
}
