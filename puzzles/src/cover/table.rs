//! The form of a state that suits few live options, as most states of a search have.
//!
//! A table numbers the options that were live when it was built from 0, in their order, and holds
//! each row as a whole bit set of those. Choosing an option is then an `and` for each of its items,
//! and counting an item's options is a `popcount`:
//!
//! ```text
//! options   3 8 9 12 40        live                1 1 0 1 1
//! row a     1 1 0  0  0        live & !a           0 0 0 1 1    after choosing an option of a
//! row b     0 1 1  1  0        live & !a & b       0 0 0 1 0    b has one option left
//! ```

use ransack::{Moves, bits};

use super::bit_set::{self, WORD_BITS, words_for};
use super::branching::{self, Branch, Edit};
use super::capacity_bytes;
use super::matrix::Matrix;
use super::transpose::fill_rows;

/// A set of up to this many words is held in registers. A longer one is cut into such chunks.
pub const CHUNK: usize = 8;

#[derive(Default)]
pub struct Table {
    /// The problem's number for each option of the table.
    options: Vec<u32>,
    /// The words in a set of options.
    width: usize,
    rows: Vec<u64>,
    /// A *level* is the set of the live options and then that of the open items. There is one for
    /// the state that the table was built for, and one for each move since.
    levels: Vec<u64>,
    level_size: usize,
    /// Where the last level begins.
    top: usize,
    /// How many moves have been made in it. As a `u64`, it would be updated in one vector with `top`,
    /// and loading that just after `undo` has stored half of it stalls the processor.
    pub moves_made: u32,
}

/// The width of a table of so many options: one of those that have a loop of their own.
#[inline(always)]
pub fn width_for(options: usize) -> usize {
    match words_for(options) {
        words @ ..=CHUNK => words.next_power_of_two(),
        words => words.next_multiple_of(CHUNK),
    }
}

impl Table {
    /// Makes this the table of the `live` options, which `number` translates into the problem's.
    #[inline(always)]
    pub fn build(
        &mut self,
        matrix: &Matrix,
        live: &[u64],
        open: &[u64],
        number: impl Fn(usize) -> u32,
    ) {
        self.options.resize(bit_set::len(live), 0);
        let mut filled = 0;
        for (at, &word) in live.iter().enumerate() {
            for option in bit_set::members_of_word(at, word) {
                self.options[filled] = number(option);
                filled += 1;
            }
        }
        let width = width_for(self.options.len());
        (self.width, self.level_size, self.top) = (width, width + open.len(), 0);
        self.moves_made = 0;

        match width {
            // A constant width lets the compiler unroll the loops.
            1 => fill_rows(&mut self.rows, matrix, &self.options, 1),
            2 => fill_rows(&mut self.rows, matrix, &self.options, 2),
            4 => fill_rows(&mut self.rows, matrix, &self.options, 4),
            CHUNK => fill_rows(&mut self.rows, matrix, &self.options, CHUNK),
            _ => fill_rows(&mut self.rows, matrix, &self.options, width),
        }

        if self.levels.len() < self.level_size {
            self.levels.resize(self.level_size, 0);
        }
        for (at, word) in self.levels[..width].iter_mut().enumerate() {
            *word = self.options.len().checked_sub(1).map_or(0, |last| bit_set::up_to(last, at));
        }
        self.levels[width..self.level_size].copy_from_slice(open);
    }

    pub fn heap_size(&self) -> usize {
        capacity_bytes(&self.options) + capacity_bytes(&self.rows) + capacity_bytes(&self.levels)
    }

    #[inline(always)]
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn option_count(&self) -> usize {
        self.options.len()
    }

    /// The problem's number for an option of the table.
    #[inline(always)]
    pub fn number(&self, option: usize) -> u32 {
        self.options[option]
    }

    #[inline(always)]
    pub fn live(&self) -> &[u64] {
        &self.levels[self.top..self.top + self.width]
    }

    #[inline(always)]
    pub fn open(&self) -> &[u64] {
        &self.levels[self.top + self.width..self.top + self.level_size]
    }

    #[inline(always)]
    pub fn has_moves_to_undo(&self) -> bool {
        self.top > 0
    }

    #[inline(always)]
    pub fn undo(&mut self) {
        self.top -= self.level_size;
    }

    #[inline(always)]
    pub fn moves(&self, matrix: &Matrix, branch: Branch, out: &mut impl Moves<usize>) {
        let number = |option: usize| self.options[option] as usize;
        let Some(item) = branch.item() else {
            // Without bounds, a solution has no live options.
            if matrix.has_bounds() {
                out.extend(bit_set::members(self.live()).map(number));
            }
            return;
        };
        if self.width == 2 && !matrix.has_bounds() {
            let (live, row) =
                (&self.levels[self.top..self.top + 2], self.rows.as_chunks::<2>().0[item]);
            let options = u128::from(live[1] & row[1]) << WORD_BITS | u128::from(live[0] & row[0]);
            return out.extend(bits(options).map(|option| number(option as usize)));
        }
        if self.width == 1 && !matrix.has_bounds() {
            let options = self.levels[self.top] & self.rows[item];
            return out.extend(bits(options).map(|option| number(option as usize)));
        }
        match self.width {
            4 => self.first_options::<4>(item, branch.moves(), out),
            CHUNK => self.first_options::<CHUNK>(item, branch.moves(), out),
            _ => {
                let words = self.live().iter().zip(&self.rows[item * self.width..]).enumerate();
                let options = words.flat_map(|(at, (a, b))| bit_set::members_of_word(at, a & b));
                out.extend(options.take(branch.moves()).map(number));
            }
        }
    }

    /// Pushes the first `count` live options of `item`, in a table of `N` words. Which words hold
    /// them cannot be predicted, so nothing branches on that.
    #[inline(always)]
    fn first_options<const N: usize>(
        &self,
        item: usize,
        count: usize,
        out: &mut impl Moves<usize>,
    ) {
        let (live, row) = (&self.levels[self.top..][..N], self.rows.as_chunks::<N>().0[item]);
        let mut words: [u64; N] = std::array::from_fn(|at| live[at] & row[at]);
        let mut non_zero = (0..N).fold(0_u32, |set, at| set | u32::from(words[at] != 0) << at);
        for _ in 0..count {
            let at = non_zero.trailing_zeros() as usize % N;
            let option = at * WORD_BITS + words[at].trailing_zeros() as usize;
            words[at] &= words[at].wrapping_sub(1);
            non_zero &= !(u32::from(words[at] == 0) << at);
            out.push(self.options[option] as usize);
        }
    }

    /// Chooses `option`, which `uses` counts already, and gives the next branch. The table's width
    /// must be `N`, or if `CHUNKED` a multiple of it.
    #[inline(always)]
    pub fn make<const N: usize, const CHUNKED: bool>(
        &mut self,
        matrix: &Matrix,
        branch: Branch,
        option: usize,
        uses: &[u64],
    ) -> Branch {
        let chunks = if CHUNKED { self.width / N } else { 1 };
        self.moves_made = self.moves_made.wrapping_add(1);
        let (parent, level) = push_level(&mut self.levels, &mut self.top, self.level_size);
        level.copy_from_slice(parent);
        let (live, open) = level.split_at_mut(N * chunks);
        let (rows, options) = (self.rows.as_chunks::<N>().0, &self.options[..]);
        let live = live.as_chunks_mut::<N>().0;
        for (chunk, live) in live.iter_mut().enumerate() {
            let mut editor = Editor { live: *live, open, rows, options, chunk, chunks };
            branching::choose(matrix, branch, option, uses, &mut editor);
            *live = editor.live;
        }
        Branch::best(
            open,
            #[inline(always)]
            |item| {
                let further_need = branching::further_need(matrix, uses, item);
                count(&rows[item * chunks..][..chunks], live).saturating_sub(further_need)
            },
        )
    }

    /// The same as `make`, but faster, for a problem that has no bounds and whose
    /// primary items fit in `OPEN` words, which are one or two.
    #[inline(always)]
    pub fn make_without_bounds<const N: usize, const OPEN: usize>(
        &mut self,
        matrix: &Matrix,
        option: usize,
    ) -> Branch {
        self.moves_made = self.moves_made.wrapping_add(1);
        let (parent, level) = push_level(&mut self.levels, &mut self.top, N + OPEN);
        let mut live: [u64; N] = std::array::from_fn(|at| parent[at]);
        let primary_items = matrix.row_sets[option];
        let open: [u64; OPEN] = std::array::from_fn(|at| parent[N + at] & !primary_items[at]);

        let rows = self.rows.as_chunks::<N>().0;
        let (plain, coloured) = matrix.plain_and_coloured(option);
        for &item in plain {
            let row = rows[item as usize];
            live = std::array::from_fn(|at| live[at] & !row[at]);
        }
        for &[item, colour] in coloured {
            let (row, kept) = (rows[item as usize], rows[colour as usize]);
            live = std::array::from_fn(|at| live[at] & !(row[at] & !kept[at]));
        }
        level[..N].copy_from_slice(&live);
        level[N..].copy_from_slice(&open);
        Branch::best(
            &open,
            #[inline(always)]
            |item| count(&[rows[item]], &[live]),
        )
    }
}

/// Adds a level of `size` words, and gives the one before it too.
#[inline(always)]
fn push_level<'a>(
    levels: &'a mut Vec<u64>,
    top: &mut usize,
    size: usize,
) -> (&'a mut [u64], &'a mut [u64]) {
    #[cold]
    fn grow(levels: &mut Vec<u64>, words: usize) {
        levels.resize(words, 0);
    }

    let (parent, end) = (*top, *top + 2 * size);
    *top += size;
    if levels.len() < end {
        grow(levels, end);
    }
    levels[parent..end].split_at_mut(size)
}

#[inline(always)]
fn count<const N: usize>(row: &[[u64; N]], live: &[[u64; N]]) -> u32 {
    let mut count = 0;
    for (row, live) in row.iter().zip(live) {
        for at in 0..N {
            count += (row[at] & live[at]).count_ones();
        }
    }
    count
}

/// Edits one chunk of the live options.
struct Editor<'a, const N: usize> {
    live: [u64; N],
    open: &'a mut [u64],
    rows: &'a [[u64; N]],
    options: &'a [u32],
    chunk: usize,
    chunks: usize,
}

impl<const N: usize> Editor<'_, N> {
    #[inline(always)]
    fn row(&self, row: usize) -> [u64; N] {
        self.rows[row * self.chunks + self.chunk]
    }

    #[inline(always)]
    fn remove_words(&mut self, word: impl Fn(usize) -> u64) {
        for at in 0..N {
            self.live[at] &= !word(at);
        }
    }
}

impl<const N: usize> Edit for Editor<'_, N> {
    #[inline(always)]
    fn close(&mut self, item: usize) {
        bit_set::remove(self.open, item);
    }

    #[inline(always)]
    fn remove(&mut self, item: usize) {
        let row = self.row(item);
        self.remove_words(|at| row[at]);
    }

    #[inline(always)]
    fn remove_other_colours(&mut self, item: usize, colour: usize) {
        let (row, kept) = (self.row(item), self.row(colour));
        self.remove_words(|at| row[at] & !kept[at]);
    }

    #[inline(always)]
    fn remove_up_to(&mut self, item: Option<usize>, last: usize) {
        let last = self.options.partition_point(|&option| (option as usize) < last);
        let (row, first_word) = (item.map_or([u64::MAX; N], |item| self.row(item)), self.chunk * N);
        self.remove_words(|at| row[at] & bit_set::up_to(last, first_word + at));
    }
}
