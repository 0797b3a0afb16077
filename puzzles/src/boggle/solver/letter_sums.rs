//! The value of the letters on any set of a small board's cells.

use std::ops::RangeInclusive;

use super::lookup::Cells;
use super::small_board::{MAX_CELLS, SECOND};
use crate::boggle::Board;
use crate::boggle::scoring::LetterValues;

/// A table for each eight cells has the sum of each of their 256 subsets. Those tables stay in the
/// nearest cache, as a table of every word's value would not.
pub struct LetterSums {
    values: LetterValues,
    /// Words of other lengths are worth nothing.
    lengths: RangeInclusive<usize>,
    tables: [[u32; 256]; MAX_CELLS / 8],
}

impl LetterSums {
    pub fn new(values: LetterValues, lengths: RangeInclusive<usize>) -> LetterSums {
        LetterSums { values, lengths, tables: [[0; 256]; MAX_CELLS / 8] }
    }

    /// Takes on the boards that a `SmallBoard` has.
    pub fn load(&mut self, boards: &[&Board]) {
        for (board, first) in boards.iter().zip([0, SECOND]) {
            for (cell, tile) in (first..).zip(board.tiles()) {
                let (without, with) = self.tables[cell / 8].split_at_mut(1 << (cell % 8));
                let value = self.values.of_tile(tile);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = *without + value);
            }
        }
    }

    /// The value of the word of that many `letters` on the cells `used`.
    #[inline(always)]
    pub fn of<C: Cells>(&self, used: C, letters: usize) -> u32 {
        let eights = used.into().to_le_bytes();
        let sum = (0..size_of::<C>()).map(|at| self.tables[at][usize::from(eights[at])]).sum();
        let counts = (*self.lengths.start() <= letters) & (letters <= *self.lengths.end());
        std::hint::select_unpredictable(counts, sum, 0)
    }
}
