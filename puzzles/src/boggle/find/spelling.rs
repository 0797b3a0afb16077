//! A word against a board: which cells touch, and which tiles match where.
//!
//! A *place* is a cell's index in reading order, and a *position* counts the word's letters.

use std::ops::Range;

use crate::boggle::{Board, Tile};

const EIGHT_WAYS: &[(i32, i32)] =
    &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
const FOUR_WAYS: &[(i32, i32)] = &[(-1, 0), (0, -1), (0, 1), (1, 0)];

pub struct Spelling<'a> {
    board: &'a Board,
    letters: Vec<char>,
    ways: &'static [(i32, i32)],
}

impl<'a> Spelling<'a> {
    pub fn new(board: &'a Board, word: &str, orthogonal: bool) -> Self {
        let ways = if orthogonal { FOUR_WAYS } else { EIGHT_WAYS };
        Spelling { board, letters: word.chars().collect(), ways }
    }

    pub fn letters(&self) -> &[char] {
        &self.letters
    }

    pub fn places(&self) -> Range<u32> {
        0..(self.board.rows() * self.board.cols()) as u32
    }

    pub fn row_and_col(&self, place: u32) -> (u32, u32) {
        let cols = self.board.cols() as u32;
        (place / cols, place % cols)
    }

    /// The places next to `place`, in reading order.
    pub fn neighbours(&self, place: u32) -> impl Iterator<Item = u32> {
        let (rows, cols) = (self.board.rows() as u32, self.board.cols() as u32);
        let (row, col) = self.row_and_col(place);
        self.ways.iter().filter_map(move |&(down, right)| {
            let (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            (row < rows && col < cols).then(|| row * cols + col)
        })
    }

    /// How many letters the tile on `place` spells.
    pub fn width(&self, place: u32) -> usize {
        match self.board.tile(place as usize) {
            Tile::Letters(letters) => letters.chars().count(),
            _ => 1,
        }
    }

    /// The position at which the tile on `place` begins, if it spells the word just up to `end`.
    pub fn fits_before(&self, place: u32, end: usize) -> Option<usize> {
        let start = end.checked_sub(self.width(place))?;
        let wanted = &self.letters[start..end];
        let fits = match self.board.tile(place as usize) {
            Tile::Letter(letter) => wanted[0] == letter,
            Tile::Letters(letters) => letters.chars().eq(wanted.iter().copied()),
            Tile::Blank => true,
            Tile::Hole => false,
        };
        fits.then_some(start)
    }
}
