//! A rectangle of tiles.

use std::collections::HashMap;
use std::fmt::{self, Write};

use itertools::Itertools;
use unicode_normalization::{IsNormalized, is_nfc_quick};

/// A place on a board, counted from 0 at the top left. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub col: usize,
}

/// What a cell shows. Letters are in lower case and NFC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile<'a> {
    /// One letter.
    Letter(char),
    /// Several letters that are spelt together, such as `qu`.
    Letters(&'a str),
    /// Any one letter.
    Blank,
    /// A blocked cell, which no path enters.
    Hole,
}

impl fmt::Display for Tile<'_> {
    /// Writes the tile as a die shows it: `A`, `Qu`, `?` or `#`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // ß would become SS, which is another tile.
        let capital = |c: char| c.to_uppercase().exactly_one().unwrap_or(c);
        match *self {
            Tile::Letter(letter) => f.write_char(capital(letter)),
            Tile::Letters(letters) => {
                let mut letters = letters.chars();
                letters
                    .next()
                    .map(capital)
                    .into_iter()
                    .chain(letters)
                    .try_for_each(|c| f.write_char(c))
            }
            Tile::Blank => f.write_char('?'),
            Tile::Hole => f.write_char('#'),
        }
    }
}

/// A tile in four bytes: a character, or past those, Qu and then the board's other long tiles.
pub(super) type Code = u32;

pub(super) const BLANK: Code = '?' as Code;
pub(super) const HOLE: Code = '#' as Code;
pub(super) const QU: Code = char::MAX as Code + 1;
const FIRST_LONG_TILE: Code = QU + 1;

/// A Boggle board: a rectangle of [`Tile`]s, with at least one cell.
///
/// It parses from any form that [`BoardReader`](super::BoardReader) lists, and prints in a form
/// that reads back as the same board.
///
/// ```
/// use ransack_puzzles::boggle::{Board, Tile};
///
/// let board: Board = "Qu, I, Th\n?, #, É".parse()?;
/// assert_eq!((board.rows(), board.cols()), (2, 3));
/// assert_eq!(board.tile(2), Tile::Letters("th"));
/// assert_eq!(board.to_string(), "[qu]i[th]/?#é");
/// # Ok::<(), ransack_puzzles::boggle::BoardError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    rows: usize,
    cols: usize,
    codes: Vec<Code>,
    long_tiles: Vec<Box<str>>,
}

impl Board {
    /// The most rows, and the most columns, that a board may have.
    pub const MAX_SIDE: usize = 4096;

    pub(super) fn new(rows: usize, codes: Vec<Code>, long_tiles: Vec<Box<str>>) -> Board {
        Board { rows, cols: codes.len() / rows, codes, long_tiles }
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The tile at `index` in reading order, which is `row * cols + col`.
    ///
    /// # Panics
    /// If `index` is not below `rows * cols`.
    #[inline]
    pub fn tile(&self, index: usize) -> Tile<'_> {
        match self.codes[index] {
            BLANK => Tile::Blank,
            HOLE => Tile::Hole,
            QU => Tile::Letters("qu"),
            code => match char::from_u32(code) {
                Some(letter) => Tile::Letter(letter),
                None => Tile::Letters(&self.long_tiles[(code - FIRST_LONG_TILE) as usize]),
            },
        }
    }

    /// The tile on `cell`, or `None` if that is off the board.
    pub fn get(&self, cell: Cell) -> Option<Tile<'_>> {
        let is_on_board = cell.row < self.rows && cell.col < self.cols;
        is_on_board.then(|| self.tile(cell.row * self.cols + cell.col))
    }

    /// Every tile, in reading order.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = Tile<'_>> + Clone {
        (0..self.codes.len()).map(|index| self.tile(index))
    }

    #[inline]
    pub(super) fn has_blank(&self) -> bool {
        self.codes.contains(&BLANK)
    }

    /// Writes each tile's place among the letters a to z, and says whether all have one. It has no
    /// branch, and so is much quicker than going through the tiles.
    #[inline]
    pub(super) fn write_a_to_z(&self, places: &mut [u8]) -> bool {
        self.codes.iter().zip(places).fold(true, |all, (code, place)| {
            let offset = code.wrapping_sub('a' as Code);
            *place = offset as u8;
            all & (offset < 26)
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Bare, a q would read back as Qu, and a Hangul vowel would join the letter before it.
        let needs_brackets = |c| c == 'q' || is_nfc_quick([c].into_iter()) != IsNormalized::Yes;
        for (index, tile) in self.tiles().enumerate() {
            if index > 0 && index % self.cols == 0 {
                f.write_char('/')?;
            }
            match tile {
                Tile::Letter(letter) if needs_brackets(letter) => write!(f, "[{letter}]"),
                Tile::Letter(letter) => f.write_char(letter),
                Tile::Letters(letters) => write!(f, "[{letters}]"),
                Tile::Blank => f.write_char('?'),
                Tile::Hole => f.write_char('#'),
            }?;
        }
        if self.rows == 1 { f.write_char('/') } else { Ok(()) }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

/// Numbers a board's tiles of several letters in order of first use, so that equal boards have
/// equal codes.
#[derive(Default)]
pub(super) struct LongTiles(HashMap<Box<str>, Code>);

impl LongTiles {
    /// The code of the tile that spells exactly `letters`.
    pub fn code(&mut self, letters: &str) -> Code {
        let mut chars = letters.chars();
        match (chars.next(), chars.next()) {
            (Some(letter), None) => letter as Code,
            _ if letters == "qu" => QU,
            _ => self.0.get(letters).copied().unwrap_or_else(|| {
                let code = FIRST_LONG_TILE + self.0.len() as Code;
                self.0.insert(letters.into(), code);
                code
            }),
        }
    }

    pub fn tile_code(&mut self, tile: Tile) -> Code {
        match tile {
            Tile::Letter(letter) => letter as Code,
            Tile::Letters(letters) => self.code(letters),
            Tile::Blank => BLANK,
            Tile::Hole => HOLE,
        }
    }

    pub fn into_list(self) -> Vec<Box<str>> {
        let mut list = vec![Box::default(); self.0.len()];
        for (letters, code) in self.0 {
            list[(code - FIRST_LONG_TILE) as usize] = letters;
        }
        list
    }
}
