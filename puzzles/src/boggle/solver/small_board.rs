//! A board of up to 64 cells without blanks, in a dictionary's symbols. Sets of cells are bit masks.
//!
//! Two boards of up to 16 cells may be joined, as two parts that do not touch. One such board has
//! too few paths to fill the engine's batches.

use crate::boggle::dictionary::Alphabet;
use crate::boggle::problem::matcher::NOTHING;
use crate::boggle::{Adjacency, Board, Dictionary, Rules, Tile, count_letters};

pub const MAX_CELLS: usize = 64;
/// The first cell of a second board.
pub const SECOND: usize = 16;

/// One is reused for many boards.
pub struct SmallBoard {
    shape: (usize, usize),
    pub neighbours: [u64; MAX_CELLS],
    /// The first symbol of each tile, and [`NOTHING`] beyond the last.
    pub symbols: [u8; MAX_CELLS],
    /// The cells whose tiles have more symbols, which are in `tails`.
    pub long: u64,
    pub tails: [Vec<u8>; MAX_CELLS],
    /// The cells whose tiles have two letters.
    pub doubles: u64,
    has_longer_tile: bool,
}

impl SmallBoard {
    pub fn new() -> Self {
        SmallBoard {
            shape: (0, 0),
            neighbours: [0; MAX_CELLS],
            symbols: [NOTHING; MAX_CELLS],
            long: 0,
            doubles: 0,
            has_longer_tile: false,
            tails: [const { Vec::new() }; MAX_CELLS],
        }
    }

    #[inline]
    pub fn can_hold(board: &Board) -> bool {
        board.rows() * board.cols() <= MAX_CELLS && !board.has_blank()
    }

    #[inline]
    pub fn can_join(a: &Board, b: &Board) -> bool {
        (a.rows(), a.cols()) == (b.rows(), b.cols())
            && a.rows() * a.cols() <= SECOND
            && !(a.has_blank() || b.has_blank())
    }

    /// Takes on a board that it can hold, or two that it can join.
    #[inline]
    pub fn load(&mut self, boards: &[&Board], dictionary: &Dictionary, rules: &Rules) {
        let shape = (boards[0].rows(), boards[0].cols());
        if self.shape != shape {
            self.reshape(shape.0, shape.1, Adjacency::of(rules));
        }
        (self.long, self.doubles, self.has_longer_tile) = (0, 0, false);
        self.symbols[SECOND..2 * SECOND].fill(NOTHING);
        for (board, first) in boards.iter().zip([0, SECOND]) {
            self.load_tiles(first, board, dictionary);
        }
    }

    #[inline]
    fn load_tiles(&mut self, first: usize, board: &Board, dictionary: &Dictionary) {
        let is_a_to_z = matches!(dictionary.alphabet(), Alphabet::AToZ);
        if is_a_to_z && board.write_a_to_z(&mut self.symbols[first..]) {
            return;
        }
        for (cell, tile) in (first..).zip(board.tiles()) {
            self.symbols[cell] = match tile {
                Tile::Letter(letter) => match dictionary.alphabet().code(letter) {
                    Some(code) if code.is_single() => code.first(),
                    _ => self.load_long(cell, letter.encode_utf8(&mut [0; 4]), dictionary),
                },
                Tile::Letters(letters) => self.load_long(cell, letters, dictionary),
                Tile::Hole => NOTHING,
                Tile::Blank => unreachable!("a small board has no blank"),
            };
        }
    }

    fn cells(&self) -> usize {
        self.shape.0 * self.shape.1
    }

    /// Whether a set of cells fits a word, and tells the length of the path that has them.
    pub fn suits_lanes(&self) -> bool {
        self.cells() <= u32::BITS as usize && !self.has_longer_tile
    }

    fn load_long(&mut self, cell: usize, letters: &str, dictionary: &Dictionary) -> u8 {
        let Some(mut symbols) = dictionary.spell(letters) else { return NOTHING };
        let first = symbols.remove(0);
        self.tails[cell] = symbols;
        self.long |= 1 << cell;
        let letters = count_letters(letters);
        self.doubles |= u64::from(letters == 2) << cell;
        self.has_longer_tile |= letters > 2;
        first
    }

    fn reshape(&mut self, rows: usize, cols: usize, adjacency: Adjacency) {
        self.shape = (rows, cols);
        self.symbols = [NOTHING; MAX_CELLS];
        self.neighbours = adjacency.masks(rows as u32, cols as u32);
        if self.cells() <= SECOND {
            for cell in 0..SECOND {
                self.neighbours[SECOND + cell] = self.neighbours[cell] << SECOND;
            }
        }
    }
}
