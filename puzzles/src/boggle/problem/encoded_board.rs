//! A board of any size in a dictionary's symbols, with a border so that every cell has neighbours.

use std::collections::HashMap;

use super::matcher::{BLANK, HAS_TAIL, NOTHING};
use super::packed_path::{PackedStep, window_bit};
use crate::boggle::{Adjacency, Board, Cell, Dictionary, Rules, Tile};

/// A row is read eight symbols at a time, which may run this far past the last cell.
const OVERRUN: usize = 8;

/// How often the board has each symbol, and how many more its blanks could stand for.
#[derive(Clone)]
pub struct SymbolCounts {
    pub symbols: [u32; 32],
    pub spare: u32,
}

impl SymbolCounts {
    /// The count that a use of `symbol` comes out of: its own, or else that of the blanks.
    pub fn supply(&mut self, symbol: u32, is_on_board: bool) -> &mut u32 {
        if is_on_board { &mut self.symbols[symbol as usize] } else { &mut self.spare }
    }
}

#[derive(Clone)]
pub struct EncodedBoard {
    /// The first symbol of each tile. A *place* is an index here.
    symbols: Vec<u8>,
    pub width: u32,
    /// For each place, an index into `tails`; empty while there is at most one tail. That is the usual
    /// case, of Qu, and spares a cache miss.
    tail_at: Vec<u32>,
    /// The other symbols of tiles that have several.
    tails: Vec<Vec<u8>>,
    pub counts: SymbolCounts,
    /// The step to each bit of a path's window.
    pub(super) steps: [PackedStep; 32],
    /// The bits of the window that a path may step to.
    pub(super) directions: u32,
    /// The directions in which a used cell is closed: all, or under reuse none.
    pub(super) closed_if_used: u32,
}

impl EncodedBoard {
    pub fn new(board: &Board, dictionary: &Dictionary, rules: &Rules) -> EncodedBoard {
        let directions = Adjacency::of(rules).directions().map(window_bit).sum();
        let width = board.cols() + 2;
        let mut encoded = EncodedBoard {
            symbols: vec![NOTHING; (board.rows() + 2) * width + OVERRUN],
            width: width as u32,
            tail_at: Vec::new(),
            tails: Vec::new(),
            counts: SymbolCounts { symbols: [0; 32], spare: 0 },
            steps: std::array::from_fn(|bit| PackedStep::to_bit(bit as u8, width as u32)),
            directions,
            closed_if_used: if rules.allows_reuse() { 0 } else { directions },
        };
        let (mut long_tiles, mut tiles) = (HashMap::new(), board.tiles());
        for row in 0..board.rows() {
            let first = encoded.place(Cell { row, col: 0 }) as usize;
            for (place, tile) in (first..first + board.cols()).zip(tiles.by_ref()) {
                let code =
                    if let Tile::Letter(it) = tile { dictionary.alphabet().code(it) } else { None };
                match (tile, code) {
                    (_, Some(code)) if code.is_single() => encoded.put(place, code.first(), None),
                    (Tile::Blank, _) => {
                        encoded.symbols[place] = BLANK;
                        encoded.counts.spare += dictionary.alphabet().longest_code() as u32;
                    }
                    (Tile::Hole, _) | (Tile::Letter(_), None) => {}
                    _ => {
                        let known = long_tiles.entry(tile);
                        if let Some((first, tail)) =
                            *known.or_insert_with(|| encoded.add_long_tile(tile, dictionary))
                        {
                            encoded.put(place, first, Some(tail));
                        }
                    }
                }
            }
        }
        encoded
    }

    /// Stores the tail of a tile of several symbols. Returns its first symbol and the tail's index.
    fn add_long_tile(&mut self, tile: Tile<'_>, dictionary: &Dictionary) -> Option<(u8, u32)> {
        let mut symbols = match tile {
            Tile::Letter(letter) => dictionary.spell(letter.encode_utf8(&mut [0; 4]))?,
            Tile::Letters(letters) => dictionary.spell(letters)?,
            Tile::Blank | Tile::Hole => return None,
        };
        let first = symbols.remove(0);
        if self.tails.len() == 1 {
            self.tail_at = vec![0; self.symbols.len()];
        }
        self.tails.push(symbols);
        Some((first, self.tails.len() as u32 - 1))
    }

    #[inline]
    fn put(&mut self, place: usize, first: u8, tail: Option<u32>) {
        self.symbols[place] = first;
        self.counts.symbols[usize::from(first)] += 1;
        if let Some(tail) = tail {
            self.symbols[place] |= HAS_TAIL;
            if let Some(index) = self.tail_at.get_mut(place) {
                *index = tail;
            }
            for &symbol in &self.tails[tail as usize] {
                let count = &mut self.counts.symbols[usize::from(symbol)];
                *count = count.saturating_add(1);
            }
        }
    }

    pub fn place(&self, cell: Cell) -> u32 {
        (cell.row as u32 + 1) * self.width + cell.col as u32 + 1
    }

    pub fn cell(&self, place: u32) -> Cell {
        cell_at(place, self.width)
    }

    pub fn symbols(&self) -> Symbols<'_> {
        Symbols { all: &self.symbols, width: self.width }
    }

    /// The symbols after `first`, of the tile at `place`.
    #[inline(always)]
    pub fn tail(&self, place: u32, first: u8) -> Option<&[u8]> {
        let index = || self.tail_at.get(place as usize).map_or(0, |&index| index as usize);
        (first & HAS_TAIL != 0).then(|| &self.tails[index()][..])
    }

    pub fn has_blanks(&self) -> bool {
        self.counts.spare > 0
    }
}

/// The cell at `place`, where a row with its border is `width` long.
pub fn cell_at(place: u32, width: u32) -> Cell {
    Cell { row: (place / width - 1) as usize, col: (place % width - 1) as usize }
}

/// A board's first symbols, in a form that a hot loop can keep in registers.
#[derive(Clone, Copy)]
pub struct Symbols<'a> {
    all: &'a [u8],
    width: u32,
}

impl Symbols<'_> {
    #[inline(always)]
    pub fn at(self, place: u32) -> u8 {
        self.all[place as usize]
    }

    /// Three rows of eight symbols, of which `place` is the second of the second.
    #[inline(always)]
    pub fn around(self, place: u32) -> [u64; 4] {
        let (first, width) = ((place - 1 - self.width) as usize, self.width as usize);
        let rows = &self.all[first..first + 2 * width + OVERRUN];
        let row = |at: usize| rows[at..at + OVERRUN].try_into().map_or(0, u64::from_le_bytes);
        [row(0), row(width), row(2 * width), 0]
    }
}
