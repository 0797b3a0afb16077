//! The problem in numbers: which items each option has, and which options each item has.
//!
//! A *row* is a set of options. There is one for each primary item, then one for each secondary
//! item, and then one for each colour that some option gives to an item.

use super::bit_set::{self, WORD_BITS};
use super::cpu::Cpu;

pub const ROW_SET_BITS: usize = 2 * WORD_BITS;

/// How many of the chosen options may have an item, where that is not exactly one.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub item: usize,
    pub least: u32,
    pub most: u32,
}

/// The rows that one option is in.
pub struct Entries<'a> {
    /// Primary items that have [`Bounds`].
    pub bounded: &'a [u32],
    /// The other primary items.
    pub primary: &'a [u32],
    /// Secondary items without a colour.
    pub secondary: &'a [u32],
    /// Secondary items, each with the row of its colour.
    pub coloured: &'a [[u32; 2]],
}

/// Every option's [`Entries`], end to end.
#[derive(Clone, Default)]
pub struct Options {
    rows: Vec<u32>,
    /// For each option, where its four lists begin in `rows`, and where the last ends.
    spans: Vec<[u32; 5]>,
}

impl Options {
    pub fn push(&mut self, Entries { bounded, primary, secondary, coloured }: Entries<'_>) {
        let lists = [&[], bounded, primary, secondary, coloured.as_flattened()];
        self.spans.push(lists.map(|list| {
            self.rows.extend(list);
            self.rows.len() as u32
        }));
    }

    /// Each option with each of its rows.
    fn entries(&self) -> impl Iterator<Item = (usize, usize)> {
        self.spans.iter().enumerate().flat_map(|(option, &[start, .., end])| {
            self.rows[start as usize..end as usize].iter().map(move |&row| (option, row as usize))
        })
    }

    /// Gives each row the number that `numbers` has for it.
    pub fn renumber_rows(&mut self, numbers: &[u32]) {
        self.rows.iter_mut().for_each(|row| *row = numbers[*row as usize]);
    }
}

/// A word of a row that is not zero. Rows leave out the others, so that their memory grows with the
/// problem's text, and not with items times options.
#[derive(Clone, Copy, Default)]
pub struct Word {
    pub at: usize,
    pub bits: u64,
}

#[derive(Clone)]
pub struct Matrix {
    pub primary_items: usize,
    /// In the order of their items.
    pub bounds: Vec<Bounds>,
    /// For each primary item, its index in `bounds`. Empty if `bounds` is.
    bounds_index: Vec<Option<u32>>,
    options: Options,
    words: Vec<Word>,
    /// Where each row begins in `words`, and where the last ends.
    row_starts: Vec<u32>,
    /// For each option, the set of those of its rows that are among the first [`ROW_SET_BITS`].
    /// Empty if the primary items alone are more.
    pub row_sets: Vec<[u64; 2]>,
    /// The mean number of rows that an option is in, rounded up.
    pub rows_per_option: usize,
    /// The sum of the upper bounds in `bounds`.
    pub most_uses: usize,
    pub cpu: Cpu,
}

impl Matrix {
    pub fn new(primary_items: usize, bounds: Vec<Bounds>, rows: usize, options: Options) -> Self {
        let mut bounds_index = vec![None; if bounds.is_empty() { 0 } else { primary_items }];
        for (index, bounds) in (0..).zip(&bounds) {
            bounds_index[bounds.item] = Some(index);
        }
        let (words, row_starts) = rows_as_words(rows, &options);
        let mut row_sets = Vec::new();
        if primary_items <= ROW_SET_BITS {
            row_sets.resize(options.spans.len(), [0; 2]);
            for (option, row) in options.entries().filter(|&(_, row)| row < ROW_SET_BITS) {
                bit_set::insert(&mut row_sets[option], row);
            }
        }
        Matrix {
            primary_items,
            rows_per_option: options.rows.len().div_ceil(options.spans.len().max(1)),
            most_uses: bounds.iter().fold(0, |sum, it| sum.saturating_add(it.most as usize)),
            bounds,
            bounds_index,
            options,
            words,
            row_starts,
            row_sets,
            cpu: Cpu::detect(),
        }
    }

    #[inline(always)]
    pub fn option_count(&self) -> usize {
        self.options.spans.len()
    }

    #[inline(always)]
    pub fn row_count(&self) -> usize {
        self.row_starts.len() - 1
    }

    #[inline(always)]
    pub fn has_bounds(&self) -> bool {
        !self.bounds.is_empty()
    }

    /// Where `bounds` has the primary item `item`, if it does.
    #[inline(always)]
    pub fn bounds_index(&self, item: usize) -> Option<usize> {
        self.bounds_index.get(item).copied().flatten().map(|index| index as usize)
    }

    #[inline(always)]
    pub fn entries(&self, option: usize) -> Entries<'_> {
        let span = &self.options.spans[option];
        let list = |at: usize| &self.options.rows[span[at] as usize..span[at + 1] as usize];
        let coloured = list(3).as_chunks().0;
        Entries { bounded: list(0), primary: list(1), secondary: list(2), coloured }
    }

    /// All the rows that `option` is in.
    #[inline(always)]
    pub fn rows_of(&self, option: usize) -> &[u32] {
        let [start, .., end] = self.options.spans[option];
        &self.options.rows[start as usize..end as usize]
    }

    /// For an option without bounded items: those that it shares with no other option, and those
    /// that it gives a colour, each with the colour's row.
    #[inline(always)]
    pub fn plain_and_coloured(&self, option: usize) -> (&[u32], &[[u32; 2]]) {
        let (rows, [start, .., middle, end]) = (&self.options.rows, self.options.spans[option]);
        let plain = &rows[start as usize..middle as usize];
        // Most problems have no colours, and are spared the checks of a second range.
        (plain, if middle == end { &[] } else { rows[middle as usize..end as usize].as_chunks().0 })
    }

    /// The primary items of `option`, with or without bounds.
    #[inline(always)]
    pub fn primary_items_of(&self, option: usize) -> &[u32] {
        let [start, _, end, ..] = self.options.spans[option];
        &self.options.rows[start as usize..end as usize]
    }

    pub fn is_left_out(&self, option: usize) -> bool {
        self.primary_items_of(option).is_empty()
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[Word] {
        &self.words[self.row_starts[row] as usize..self.row_starts[row + 1] as usize]
    }

    /// How many options of `row` are in the set `live`.
    #[inline(always)]
    pub fn count(&self, row: usize, live: &[u64]) -> u32 {
        let mut count = 0;
        for word in self.row(row) {
            count += (word.bits & live[word.at]).count_ones();
        }
        count
    }
}

/// The words of all the rows, and where each row begins among them.
fn rows_as_words(rows: usize, options: &Options) -> (Vec<Word>, Vec<u32>) {
    let (mut starts, mut last_word) = (vec![0; rows + 1], vec![None; rows]);
    for (option, row) in options.entries() {
        let at = (option / WORD_BITS) as u32;
        starts[row + 1] += u32::from(last_word[row].replace(at) != Some(at));
    }
    for row in 0..rows {
        starts[row + 1] += starts[row];
    }

    let (mut words, mut filling) = (vec![Word::default(); starts[rows] as usize], starts.clone());
    for (option, row) in options.entries() {
        let (at, word) = (option / WORD_BITS, words[filling[row] as usize]);
        filling[row] += u32::from(word.bits != 0 && word.at != at);
        let word = &mut words[filling[row] as usize];
        *word = Word { at, bits: word.bits | bit_set::bit(option) };
    }
    (words, starts)
}
