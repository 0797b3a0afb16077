//! The smallest form of a state, which searches copy: a bit for each option and each primary item.

use std::fmt;

use ransack::Moves;

use super::bit_set::{self, WORD_BITS, words_for};
use super::branching::{self, Branch, Edit};
use super::matrix::Matrix;

#[derive(Clone)]
pub struct Position {
    /// The three [`Parts`], in one allocation.
    words: Box<[u64]>,
    open_start: u32,
    uses_start: u32,
    pub branch: Branch,
}

pub struct Parts<T> {
    /// The set of the live options.
    pub live: T,
    /// The set of the open items.
    pub open: T,
    /// For each item with bounds, how many of the chosen options have it.
    pub uses: T,
}

impl Position {
    pub fn start(matrix: &Matrix) -> Position {
        let open_start = words_for(matrix.option_count());
        let uses_start = open_start + words_for(matrix.primary_items);
        let mut start = Position {
            words: vec![0; uses_start + matrix.bounds.len()].into(),
            open_start: open_start as u32,
            uses_start: uses_start as u32,
            branch: Branch::SOLVED,
        };
        let Parts { live, open, .. } = start.parts_mut();
        let options = (0..matrix.option_count()).filter(|&option| !matrix.is_left_out(option));
        options.for_each(|option| bit_set::insert(live, option));
        branching::open_all(matrix, open);
        start.branch = start.best_branch(matrix);
        start
    }

    #[inline(always)]
    pub fn parts(&self) -> Parts<&[u64]> {
        let (sets, uses) = self.words.split_at(self.uses_start as usize);
        let (live, open) = sets.split_at(self.open_start as usize);
        Parts { live, open, uses }
    }

    #[inline(always)]
    pub fn parts_mut(&mut self) -> Parts<&mut [u64]> {
        let (sets, uses) = self.words.split_at_mut(self.uses_start as usize);
        let (live, open) = sets.split_at_mut(self.open_start as usize);
        Parts { live, open, uses }
    }

    pub fn heap_size(&self) -> usize {
        size_of_val(&*self.words)
    }

    #[inline]
    pub fn moves(&self, matrix: &Matrix, out: &mut impl Moves<usize>) {
        let live = self.parts().live;
        let Some(item) = self.branch.item() else { return out.extend(bit_set::members(live)) };
        let words = matrix.row(item).iter();
        let options = words.flat_map(|it| bit_set::members_of_word(it.at, it.bits & live[it.at]));
        out.extend(options.take(self.branch.moves()));
    }

    pub fn after(&self, matrix: &Matrix, option: usize) -> Position {
        let mut next = self.clone();
        matrix.cpu.call(
            &mut next,
            matrix,
            option,
            #[inline(always)]
            |next, matrix, option| {
                next.choose(matrix, option, &mut ());
                next.branch = next.best_branch(matrix);
            },
        );
        next
    }

    /// Chooses `option`, and tells `watcher` what changes. The caller must then set `branch`.
    #[inline(always)]
    pub fn choose(&mut self, matrix: &Matrix, option: usize, watcher: &mut impl Watcher) {
        let branch = self.branch;
        let Parts { live, open, uses } = self.parts_mut();
        branching::count_uses(matrix, uses, option, 1);
        branching::choose(
            matrix,
            branch,
            option,
            uses,
            &mut Editor { matrix, live, open, watcher },
        );
    }

    #[inline(always)]
    fn best_branch(&self, matrix: &Matrix) -> Branch {
        let Parts { live, open, uses } = self.parts();
        Branch::best(
            open,
            #[inline(always)]
            |item| {
                matrix.count(item, live).saturating_sub(branching::further_need(matrix, uses, item))
            },
        )
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parts { live, open, uses } = self.parts();
        f.debug_struct("State")
            .field("next_item", &self.branch.item())
            .field("open_items", &Vec::from_iter(bit_set::members(open)))
            .field("live_options", &Vec::from_iter(bit_set::members(live)))
            .field("uses", &uses)
            .finish()
    }
}

/// Hears of the changes to a [`Position`].
pub trait Watcher {
    fn closed(&mut self, _item: usize) {}

    /// The options `bits` have left word number `at` of the live set. There may be none.
    fn removed(&mut self, _at: usize, _bits: u64) {}
}

impl Watcher for () {}

struct Editor<'a, W> {
    matrix: &'a Matrix,
    live: &'a mut [u64],
    open: &'a mut [u64],
    watcher: &'a mut W,
}

impl<W: Watcher> Editor<'_, W> {
    #[inline(always)]
    fn remove_bits(&mut self, at: usize, bits: u64) {
        self.watcher.removed(at, self.live[at] & bits);
        self.live[at] &= !bits;
    }
}

impl<W: Watcher> Edit for Editor<'_, W> {
    #[inline(always)]
    fn close(&mut self, item: usize) {
        bit_set::remove(self.open, item);
        self.watcher.closed(item);
    }

    #[inline(always)]
    fn remove(&mut self, item: usize) {
        for word in self.matrix.row(item) {
            self.remove_bits(word.at, word.bits);
        }
    }

    #[inline(always)]
    fn remove_other_colours(&mut self, item: usize, colour: usize) {
        // The colour's words are some of the item's, in the same order.
        let mut kept = self.matrix.row(colour).iter().peekable();
        for word in self.matrix.row(item) {
            let kept = kept.next_if(|kept| kept.at == word.at).map_or(0, |kept| kept.bits);
            self.remove_bits(word.at, word.bits & !kept);
        }
    }

    #[inline(always)]
    fn remove_up_to(&mut self, item: Option<usize>, last: usize) {
        let last_word = last / WORD_BITS;
        let Some(item) = item else {
            return (0..=last_word).for_each(|at| self.remove_bits(at, bit_set::up_to(last, at)));
        };
        for word in self.matrix.row(item).iter().take_while(|word| word.at <= last_word) {
            self.remove_bits(word.at, word.bits & bit_set::up_to(last, word.at));
        }
    }
}
