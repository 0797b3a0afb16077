//! A path on a board of any size. Nothing in it grows with the board: it holds its steps as
//! directions, and the cells that it has used as an 8 by 8 window that moves with it.

use std::cmp::Ordering;

use crate::boggle::MAX_WORD_LETTERS;

/// The window's bit for the path's last cell. The cell `row` and `col` from its upper left
/// neighbour is bit `8 * row + col`, which is also how `Symbols::around` lays cells out.
const HERE: u8 = 9;
/// The window wraps around, so on a longer path than this a far cell can share a neighbour's bit.
const EXACT_CELLS: usize = 7;
const STEP_BITS: usize = 4;
pub const CELLS_PER_WORD: usize = u64::BITS as usize / STEP_BITS;
/// The 64-bit words of a path with room for the words of most lists.
pub const SHORT_PATH: usize = 2;
/// The same for any list. A path may step onto a blank beyond the end of the longest word.
pub const LONG_PATH: usize = (MAX_WORD_LETTERS + 1).div_ceil(CELLS_PER_WORD);

/// The window's bit for the cell that is `down` and `right` of the path's last one.
pub fn window_bit((down, right): (i32, i32)) -> u32 {
    1 << (i32::from(HERE) + 8 * down + right)
}

/// A move to a cell.
#[derive(Clone, Copy, Default)]
pub struct PackedStep {
    /// What it adds to the place, wrapping.
    pub offset: u32,
    /// The cell's bit in the window: [`HERE`] for a start cell. On a blank, the symbol chosen.
    pub bit: u8,
    /// Its row and column in the window, from 1 and in two bits each. Codes sort in move order.
    code: u8,
}

impl PackedStep {
    pub fn to_start(place: u32) -> PackedStep {
        PackedStep { offset: place, ..PackedStep::to_bit(HERE, 0) }
    }

    pub fn to_bit(bit: u8, width: u32) -> PackedStep {
        let (row, col) = (bit / 8, bit % 8);
        let offset = (u32::from(row) * width + u32::from(col)).wrapping_sub(width + 1);
        PackedStep { offset, bit, code: (row + 1) << 2 | (col + 1) }
    }
}

/// What a path must also track where there are blanks, or a cell to go through.
#[derive(Clone, Copy)]
pub struct Extras {
    /// On a blank, how many symbols of its letter are still to be chosen, or [`Extras::ANY`].
    pub to_choose: u8,
    /// Whether it has passed the cell that words must go through, or there is none.
    pub has_passed: bool,
}

impl Extras {
    /// No symbol is chosen yet. The first one tells how many follow.
    pub const ANY: u8 = u8::MAX;
}

/// Stands in for [`Extras`] on an ordinary board, where leaving them out makes the search faster.
#[derive(Clone, Copy)]
pub struct Plain;

pub trait MaybeExtras: Copy + Send + Sync {
    const PRESENT: bool;
    fn new(extras: Extras) -> Self;
    fn get(self) -> Extras;
}

impl MaybeExtras for Extras {
    const PRESENT: bool = true;

    #[inline(always)]
    fn new(extras: Extras) -> Self {
        extras
    }
    #[inline(always)]
    fn get(self) -> Extras {
        self
    }
}

impl MaybeExtras for Plain {
    const PRESENT: bool = false;

    #[inline(always)]
    fn new(_: Extras) -> Self {
        Plain
    }
    #[inline(always)]
    fn get(self) -> Extras {
        Extras { to_choose: 0, has_passed: true }
    }
}

/// A path, with room for `WORDS` times [`CELLS_PER_WORD`] cells. `X` is [`Extras`] or [`Plain`].
pub struct PackedPath<X, const WORDS: usize> {
    pub place: u32,
    /// The trie node of the letters so far.
    pub node: u32,
    window: u64,
    /// The codes of its steps, the latest lowest.
    codes: [u64; WORDS],
    pub extras: X,
}

/// A derived `clone` would go field by field, where one vector move does.
impl<X: Copy, const WORDS: usize> Clone for PackedPath<X, WORDS> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<X: Copy, const WORDS: usize> Copy for PackedPath<X, WORDS> {}

impl<X: Copy, const WORDS: usize> PackedPath<X, WORDS> {
    /// No cell is at place 0, which is on the border.
    pub fn empty(node: u32, extras: X) -> Self {
        PackedPath { place: 0, node, window: 0, codes: [0; WORDS], extras }
    }

    #[inline(always)]
    pub fn then(&self, step: PackedStep) -> Self {
        let mut carried = u64::from(step.code);
        let shift = |word: u64| {
            word << STEP_BITS | std::mem::replace(&mut carried, word >> (64 - STEP_BITS))
        };
        PackedPath {
            place: self.place.wrapping_add(step.offset),
            node: self.node,
            window: self.window.rotate_right(step.bit.wrapping_sub(HERE).into()) | 1 << HERE,
            codes: self.codes.map(shift),
            extras: self.extras,
        }
    }

    /// Whether it has more than `cells` cells, which must be fewer than [`CELLS_PER_WORD`].
    #[inline(always)]
    pub fn is_longer_than(&self, cells: usize) -> bool {
        self.codes[0] >> (cells * STEP_BITS) != 0
    }

    /// Those of `neighbours` that the path has used. Where the window may be wrong, the steps are
    /// retraced.
    #[inline(always)]
    pub fn used_of(&self, neighbours: u32) -> u32 {
        let in_window = neighbours & self.window as u32;
        let doubtful =
            std::hint::select_unpredictable(self.is_longer_than(EXACT_CELLS), in_window, 0);
        if doubtful == 0 { in_window } else { neighbours & self.retraced_neighbours() }
    }

    #[cold]
    fn retraced_neighbours(&self) -> u32 {
        let (mut row, mut col, mut used) = (1, 1, 0);
        for (rows, cols) in self.steps_back() {
            (row, col) = (row - rows, col - cols);
            if (0..3).contains(&row) && (0..3).contains(&col) {
                used |= 1 << (8 * row + col);
            }
        }
        used
    }

    /// The rows and columns moved by each step, latest first. The step to the start cell is (0, 0).
    fn steps_back(&self) -> impl Iterator<Item = (i32, i32)> + use<X, WORDS> {
        let codes = self.codes;
        let code =
            move |at: usize| codes[at / CELLS_PER_WORD] >> (at % CELLS_PER_WORD * STEP_BITS) & 0xf;
        let steps = (0..WORDS * CELLS_PER_WORD).map(code).take_while(|&code| code != 0);
        steps.map(|step| ((step >> 2) as i32 - 2, (step & 3) as i32 - 2))
    }

    /// The path's places, last first.
    pub fn places_back(&self, width: u32) -> impl Iterator<Item = u32> + use<X, WORDS> {
        let width = width as i32;
        self.steps_back().scan(self.place, move |place, (rows, cols)| {
            Some(std::mem::replace(place, place.wrapping_add_signed(-(rows * width + cols))))
        })
    }

    #[inline]
    pub fn cells(&self) -> u32 {
        let used_bits = |word: u64| u64::BITS - word.leading_zeros();
        self.codes.iter().map(|&word| used_bits(word).div_ceil(STEP_BITS as u32)).sum()
    }

    /// The place of its first cell, found by summing the steps' codes without a loop over them.
    #[inline]
    pub fn start(&self, width: u32) -> u32 {
        const BYTES: u64 = u64::MAX / 0xff;
        let sum_of_columns = |word: u64| {
            let pairs = (word & (3 * BYTES)) + (word >> STEP_BITS & (3 * BYTES));
            (pairs.wrapping_mul(BYTES) >> 56) as u32
        };
        let moved = |word: &u64| sum_of_columns(word >> 2) * width + sum_of_columns(*word);
        self.place + 2 * (width + 1) * self.cells() - self.codes.iter().map(moved).sum::<u32>()
    }

    /// Compares in move order with a path from the same start.
    pub fn cmp_steps(&self, other: &Self) -> Ordering {
        if self.cells() == other.cells() {
            return self.codes.iter().rev().cmp(other.codes.iter().rev());
        }
        let [ours, theirs] = [self, other].map(|path| Vec::from_iter(path.steps_back()));
        ours.iter().rev().cmp(theirs.iter().rev())
    }
}
