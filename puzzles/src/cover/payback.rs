//! Decides when a new table is worth building. Only speed depends on this, never the search tree.
//!
//! Times are in *steps*. A step is what it takes to count one word of one item's options.

use super::bit_set::{self, words_for};
use super::matrix::{Matrix, ROW_SET_BITS};
use super::sparse::Sparse;
use super::table::{Table, width_for};

/// A table gives way only to one that is at least so many times narrower.
pub const LEAST_SHRINKING: usize = 3;
/// A move in a table of this many steps beats a sparse move, however few options that removes.
const CHEAP_MOVE: usize = 1024;
/// A table may take this many words, and four for each entry of its options.
const SMALL_TABLE: usize = 16 << 10;

/// Depths that are this far apart share a balance.
const DEPTHS: usize = 64;
/// The most that a balance can hold, in costs of a table, so that it soon follows a change.
const MOST_CREDIT: i64 = 16;
/// A depth that is in debt still tries a table about once in so many chances.
const RETRY_AFTER: i64 = 32;

/// Whether a table of the live options would be faster than `sparse`, and not much larger.
#[inline(always)]
pub fn suits_a_table(matrix: &Matrix, sparse: &Sparse) -> bool {
    let (options, width) = (sparse.live_options, width_for(sparse.live_options));
    let entries = options * matrix.rows_per_option;
    let most_levels = options.min(sparse.open_items.saturating_add(matrix.most_uses));
    let levels = most_levels.saturating_mul(width + words_for(matrix.primary_items));
    let words = matrix.row_count().saturating_mul(width).saturating_add(levels);
    sparse.open_items.saturating_mul(width) <= CHEAP_MOVE + entries
        && words <= SMALL_TABLE + 4 * entries
}

/// For each depth, the steps that smaller tables have saved, less what they took to build.
///
/// A smaller table pays only if enough moves are made in it, which cannot be known beforehand:
/// queens gain from a table of one word, while pentominoes reach a dead end too soon. But the
/// subtrees of one depth are alike.
pub struct Payback([i64; DEPTHS]);

impl Payback {
    pub fn new() -> Payback {
        Payback([0; DEPTHS])
    }

    /// Whether the state at `depth`, which is in `table`, should have a table of its own.
    #[inline(always)]
    pub fn suits_a_smaller_table(&mut self, matrix: &Matrix, table: &Table, depth: usize) -> bool {
        let options = bit_set::len(table.live());
        if LEAST_SHRINKING * width_for(options) > table.width() {
            return false;
        }
        let balance = &mut self.0[depth % DEPTHS];
        if *balance < 0 {
            *balance += cost(matrix, options) / RETRY_AFTER;
        }
        *balance >= 0
    }

    /// Notes how `table` turned out, which the state at `depth` had in place of `outer`.
    pub fn record(&mut self, matrix: &Matrix, table: &Table, outer: &Table, depth: usize) {
        let saving_per_move = bit_set::len(table.open()) * (outer.width() - table.width());
        let saving = u64::from(table.moves_made).saturating_mul(saving_per_move as u64);
        let (balance, cost) = (&mut self.0[depth % DEPTHS], cost(matrix, table.option_count()));
        *balance = (*balance - cost).saturating_add_unsigned(saving).min(MOST_CREDIT * cost);
    }
}

/// Roughly how many steps it takes to build a table of so many options. The factors were measured.
#[inline(always)]
fn cost(matrix: &Matrix, options: usize) -> i64 {
    let rows = matrix.row_count();
    let writes = if rows <= ROW_SET_BITS { 3 * words_for(rows) } else { matrix.rows_per_option };
    4 * (50 + options * (2 + writes) + rows * width_for(options) / 8) as i64
}
