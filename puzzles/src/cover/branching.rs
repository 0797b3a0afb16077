//! The search tree: which item a state branches on, and what choosing an option does.
//!
//! An option is *live* while it can still be chosen. A primary item is *open* while it is in too few
//! of the chosen options, and a state without open items is a solution.
//!
//! An item with bounds may be in several chosen options, which must not be found again in another
//! order. So a move means "this is the *first* of the item's live options that the solution has",
//! and removes those before it. If `x` needs two of the options 1, 4 and 6:
//!
//! ```text
//! choose 1 ─┬─ choose 4
//!           └─ choose 6, and remove 4
//! choose 4, and remove 1 ─── choose 6
//! ```
//!
//! Option 6 cannot be the first of two, so it is no move. A solution can have live options too, if
//! all their items have room. They are its moves, and each removes all those before it.

use super::bit_set::{self, WORD_BITS};
use super::matrix::Matrix;

/// The open item that a state branches on, and how many moves that gives. The least `Branch` is
/// the one to take: the fewest moves, and then the first item.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Branch(u64);

impl Branch {
    /// No item is open, and every live option is a move.
    pub const SOLVED: Branch = Branch(u64::MAX);

    #[inline(always)]
    pub fn new(item: usize, moves: u32) -> Branch {
        Branch(u64::from(moves) << 32 | item as u64)
    }

    #[inline(always)]
    pub fn item(self) -> Option<usize> {
        (self != Branch::SOLVED).then_some(self.0 as u32 as usize)
    }

    /// How many of the item's live options are moves, from the first on.
    #[inline(always)]
    pub fn moves(self) -> usize {
        (self.0 >> 32) as usize
    }

    /// The best branch among the `open` items, given how many moves each would have.
    #[inline(always)]
    pub fn best(open: &[u64], moves_of: impl Fn(usize) -> u32) -> Branch {
        let mut best = Branch::SOLVED;
        for (at, &word) in open.iter().enumerate() {
            let mut rest = word;
            while rest != 0 {
                let item = at * WORD_BITS + rest.trailing_zeros() as usize;
                let moves = moves_of(item);
                if moves == 0 {
                    return Branch::new(item, 0);
                }
                best = Branch(best.0.min(Branch::new(item, moves).0));
                rest &= rest - 1;
            }
        }
        best
    }
}

/// How many more options than one the open `item` needs. That many of its live options are not
/// moves. `uses` says how many chosen options have each of the items with bounds.
#[inline(always)]
pub fn further_need(matrix: &Matrix, uses: &[u64], item: usize) -> u32 {
    let need = |index: usize| matrix.bounds[index].least.saturating_sub(uses[index] as u32 + 1);
    matrix.bounds_index(item).map_or(0, need)
}

/// Adds `change` to the `uses` of each item of `option` that has bounds.
#[inline(always)]
pub fn count_uses(matrix: &Matrix, uses: &mut [u64], option: usize, change: i64) {
    for &item in matrix.entries(option).bounded {
        if let Some(index) = matrix.bounds_index(item as usize) {
            uses[index] = uses[index].wrapping_add_signed(change);
        }
    }
}

/// The changes that a move makes, which each form of a state carries out in its own way.
pub trait Edit {
    /// Notes that an open item is now in enough of the chosen options.
    fn close(&mut self, item: usize);

    /// Removes the options of `item`.
    fn remove(&mut self, item: usize);

    /// Removes the options of `item` that are not in the row `colour`.
    fn remove_other_colours(&mut self, item: usize, colour: usize);

    /// Removes `last` and the options before it: those of `item`, or else all.
    fn remove_up_to(&mut self, item: Option<usize>, last: usize);
}

/// Chooses `option`, one of the moves of `branch`. `uses` must count it already.
#[inline(always)]
pub fn choose(matrix: &Matrix, branch: Branch, option: usize, uses: &[u64], edit: &mut impl Edit) {
    let entries = matrix.entries(option);
    for &item in entries.primary {
        edit.close(item as usize);
        edit.remove(item as usize);
    }
    for &item in entries.secondary {
        edit.remove(item as usize);
    }
    for &[item, colour] in entries.coloured {
        edit.remove_other_colours(item as usize, colour as usize);
    }
    if uses.is_empty() {
        return;
    }
    for index in entries.bounded.iter().filter_map(|&item| matrix.bounds_index(item as usize)) {
        let bounds = matrix.bounds[index];
        if uses[index] == u64::from(bounds.least) {
            edit.close(bounds.item);
        }
        if uses[index] == u64::from(bounds.most) {
            edit.remove(bounds.item);
        }
    }
    edit.remove_up_to(branch.item(), option);
}

/// The items that are open at the start.
pub fn open_all(matrix: &Matrix, open: &mut [u64]) {
    (0..matrix.primary_items).for_each(|item| bit_set::insert(open, item));
    let optional = matrix.bounds.iter().filter(|bounds| bounds.least == 0);
    optional.for_each(|bounds| bit_set::remove(open, bounds.item));
}
