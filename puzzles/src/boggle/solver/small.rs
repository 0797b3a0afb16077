//! A board of up to 64 cells without blanks, as a lockstep problem. Sets of cells are bit masks.

use ransack::{Mask, Masked, Moves, Problem, bits};

use super::matcher::{Matcher, NOTHING};
use crate::boggle::dictionary::{DEAD_END, ROOT, Trie};
use crate::boggle::{Board, Dictionary, Rules, Tile};

pub const MAX_CELLS: usize = 64;

/// A set of cells. The narrower one makes a smaller state, which is faster.
pub trait Cells: Mask + Into<u64> {
    const CAPACITY: usize;
    fn narrow(cells: u64) -> Self;
}

impl Cells for u32 {
    const CAPACITY: usize = 32;

    #[inline(always)]
    fn narrow(cells: u64) -> u32 {
        cells as u32
    }
}

impl Cells for u64 {
    const CAPACITY: usize = 64;

    #[inline(always)]
    fn narrow(cells: u64) -> u64 {
        cells
    }
}

/// A board in a dictionary's symbols. One is reused for many boards.
pub struct SmallBoard {
    shape: (usize, usize),
    neighbours: [u64; MAX_CELLS],
    /// The first symbol of each tile.
    symbols: [u8; MAX_CELLS],
    /// The cells whose tiles have more symbols, which are in `tails`.
    long: u64,
    tails: [Vec<u8>; MAX_CELLS],
}

impl SmallBoard {
    pub fn new() -> Self {
        SmallBoard {
            shape: (0, 0),
            neighbours: [0; MAX_CELLS],
            symbols: [NOTHING; MAX_CELLS],
            long: 0,
            tails: [const { Vec::new() }; MAX_CELLS],
        }
    }

    /// Takes on `board`, unless it is too large or has a blank.
    #[inline]
    pub fn load(&mut self, board: &Board, dictionary: &Dictionary, rules: &Rules) -> bool {
        if board.rows() * board.cols() > MAX_CELLS {
            return false;
        }
        if self.shape != (board.rows(), board.cols()) {
            self.reshape(board.rows(), board.cols(), rules.is_orthogonal());
        }
        self.long = 0;
        for (cell, tile) in board.tiles().enumerate() {
            self.symbols[cell] = match tile {
                Tile::Letter(letter) => match dictionary.alphabet().code(letter) {
                    Some(code) if code.is_single() => code.first(),
                    _ => self.load_long(cell, letter.encode_utf8(&mut [0; 4]), dictionary),
                },
                Tile::Letters(letters) => self.load_long(cell, letters, dictionary),
                Tile::Hole => NOTHING,
                Tile::Blank => return false,
            };
        }
        true
    }

    fn load_long(&mut self, cell: usize, letters: &str, dictionary: &Dictionary) -> u8 {
        let Some(mut symbols) = dictionary.spell(letters) else { return NOTHING };
        let first = symbols.remove(0);
        self.tails[cell] = symbols;
        self.long |= 1 << cell;
        first
    }

    fn reshape(&mut self, rows: usize, cols: usize, orthogonal: bool) {
        self.shape = (rows, cols);
        self.symbols = [NOTHING; MAX_CELLS];
        for cell in 0..rows * cols {
            let touches = |other: &usize| {
                let apart =
                    ((cell / cols).abs_diff(other / cols), (cell % cols).abs_diff(other % cols));
                matches!(apart, (0, 1) | (1, 0)) || (apart == (1, 1) && !orthogonal)
            };
            self.neighbours[cell] = (0..rows * cols).filter(touches).map(|other| 1 << other).sum();
        }
    }
}

/// Paths that begin words. The first moves are the start cells; a move is a cell's number.
pub struct SmallBoggle<'a, C, M> {
    board: &'a SmallBoard,
    trie: Trie<'a>,
    matcher: M,
    symbols: [[u64; 4]; 2],
    long: C,
    /// The cells that a path uses up: all of them, or under reuse none.
    usable_once: C,
}

#[derive(Clone, Copy)]
pub struct Prefix<C> {
    pub node: u32,
    cell: u32,
    used: C,
}

impl<'a, C: Cells, M: Matcher> SmallBoggle<'a, C, M> {
    #[inline]
    pub fn new(board: &'a SmallBoard, trie: Trie<'a>, matcher: M, reuse: bool) -> Self {
        let eight = |at: usize| u64::from_le_bytes(board.symbols.as_chunks().0[at]);
        let symbols = [[0, 1, 2, 3].map(eight), [4, 5, 6, 7].map(eight)];
        let usable_once = C::narrow(if reuse { 0 } else { u64::MAX });
        SmallBoggle { board, trie, matcher, symbols, long: C::narrow(board.long), usable_once }
    }

    #[inline(always)]
    fn continuing(&self, node: u32, among: u64) -> C {
        let children = self.trie.node(node).children();
        let mut cells = u64::from(self.matcher.matching(children, self.symbols[0], among as u32));
        if C::CAPACITY > 32 {
            let high = self.matcher.matching(children, self.symbols[1], (among >> 32) as u32);
            cells |= u64::from(high) << 32;
        }
        C::narrow(cells)
    }
}

impl<C: Cells, M: Matcher> Problem for SmallBoggle<'_, C, M> {
    type State = Prefix<C>;
    type Move = u32;

    fn start(&self) -> Prefix<C> {
        Prefix { node: ROOT, cell: 0, used: C::narrow(0) }
    }

    #[inline(always)]
    fn moves(&self, prefix: &Prefix<C>, out: &mut impl Moves<u32>) {
        match prefix.node {
            ROOT => {
                let cells = 0..(self.board.shape.0 * self.board.shape.1) as u32;
                let children = u64::from(self.trie.node(ROOT).children());
                out.extend(
                    cells.filter(|&cell| children >> self.board.symbols[cell as usize] & 1 == 1),
                );
            }
            DEAD_END => {}
            _ => out.extend(bits(self.mask(prefix))),
        }
    }

    #[inline(always)]
    fn apply(&self, prefix: &Prefix<C>, &cell: &u32) -> Prefix<C> {
        let (at, bit) = (cell as usize % C::CAPACITY, 1_u64 << cell);
        let mut node = self.trie.node(prefix.node).child(self.board.symbols[at]);
        if self.long.into() & bit != 0 {
            node = self.trie.follow(node, &self.board.tails[at]);
        }
        Prefix { node, cell, used: C::narrow(prefix.used.into() | (bit & self.usable_once.into())) }
    }

    #[inline(always)]
    fn is_solution(&self, prefix: &Prefix<C>) -> bool {
        self.trie.node(prefix.node).is_word()
    }
}

impl<C: Cells, M: Matcher> Masked for SmallBoggle<'_, C, M> {
    type Mask = C;

    #[inline(always)]
    fn mask(&self, prefix: &Prefix<C>) -> C {
        let neighbours = self.board.neighbours[prefix.cell as usize % C::CAPACITY];
        self.continuing(prefix.node, neighbours & !prefix.used.into())
    }

    #[inline(always)]
    fn move_at(&self, _: &Prefix<C>, cell: u32) -> u32 {
        cell
    }
}
