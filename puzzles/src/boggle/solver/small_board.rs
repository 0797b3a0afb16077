//! A board of up to 64 cells without blanks, in a dictionary's symbols. Sets of cells are bit masks.

use std::hint::select_unpredictable;

use crate::boggle::adjacency::Shifts;
use crate::boggle::dictionary::{Node, Trie};
use crate::boggle::problem::loads::{Clamped, prefetch};
use crate::boggle::problem::matcher::NOTHING;
use crate::boggle::{Adjacency, Board, Dictionary, Rules, Tile, count_letters};

const MAX_CELLS: usize = 64;

/// One is reused for many boards.
pub struct SmallBoard {
    shape: (usize, usize),
    neighbours: [u64; MAX_CELLS],
    shifts: Shifts,
    /// The first symbol of each tile.
    symbols: [u8; MAX_CELLS],
    /// The cells whose tiles have more symbols, which are in `tails`.
    long: u64,
    tails: [Vec<u8>; MAX_CELLS],
    /// The cells whose tiles have two letters.
    doubles: u64,
}

impl SmallBoard {
    pub fn new() -> Self {
        SmallBoard {
            shape: (0, 0),
            neighbours: [0; MAX_CELLS],
            shifts: Shifts::default(),
            symbols: [NOTHING; MAX_CELLS],
            long: 0,
            doubles: 0,
            tails: [const { Vec::new() }; MAX_CELLS],
        }
    }

    /// Takes on `board`, unless it is too large, has a blank, or lets cells be reused.
    #[inline]
    pub fn load(&mut self, board: &Board, dictionary: &Dictionary, rules: &Rules) -> bool {
        if board.rows() * board.cols() > MAX_CELLS || rules.allows_reuse() {
            return false;
        }
        if self.shape != (board.rows(), board.cols()) {
            self.reshape(board.rows(), board.cols(), Adjacency::of(rules));
        }
        (self.long, self.doubles) = (0, 0);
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

    /// The first symbol of each cell, and [`NOTHING`] beyond the last.
    pub fn symbols(&self) -> &[u8; MAX_CELLS] {
        &self.symbols
    }

    pub fn cells(&self) -> usize {
        self.shape.0 * self.shape.1
    }

    pub fn doubles(&self) -> u64 {
        self.doubles
    }

    /// The most symbols that a tile has.
    pub fn longest_tile(&self) -> usize {
        1 + ransack::bits(self.long).map(|cell| self.tails[cell as usize].len()).max().unwrap_or(0)
    }

    fn load_long(&mut self, cell: usize, letters: &str, dictionary: &Dictionary) -> u8 {
        let Some(mut symbols) = dictionary.spell(letters) else { return NOTHING };
        let first = symbols.remove(0);
        self.tails[cell] = symbols;
        self.long |= 1 << cell;
        self.doubles |= u64::from(count_letters(letters) == 2) << cell;
        first
    }

    fn reshape(&mut self, rows: usize, cols: usize, adjacency: Adjacency) {
        self.shape = (rows, cols);
        self.symbols = [NOTHING; MAX_CELLS];
        self.neighbours = adjacency.masks(rows as u32, cols as u32);
        self.shifts = adjacency.shifts(rows as u32, cols as u32);
    }
}

/// How a search learns what is on a cell, and what is around it.
pub trait Lookup {
    type Cells: ransack::Mask + Into<u64>;

    /// The set of only cell number `at`, which is how a cell is passed. Counting bits to get the
    /// number would be slow in lanes.
    fn only(at: u32) -> Self::Cells;

    /// The cells of `cells` that the type has room for.
    fn narrow(cells: u64) -> Self::Cells;

    /// The node that the tile on `cell` leads to from `node`, which has its first symbol as a child.
    fn child(&self, trie: Trie<'_>, node: u32, cell: Self::Cells) -> u32;

    /// The cells `used` with `cell` added, and the other cells next to it.
    fn enter(&self, used: Self::Cells, cell: Self::Cells) -> (Self::Cells, Self::Cells);
}

/// By tables, for any small board.
impl Lookup for &SmallBoard {
    type Cells = u64;

    #[inline(always)]
    fn only(at: u32) -> u64 {
        1 << at
    }

    #[inline(always)]
    fn narrow(cells: u64) -> u64 {
        cells
    }

    #[inline(always)]
    fn child(&self, trie: Trie<'_>, node: u32, cell: u64) -> u32 {
        let at = cell.trailing_zeros() as usize % MAX_CELLS;
        let mut node = trie.node(node).child(self.symbols[at]);
        if self.long & cell != 0 {
            node = trie.follow(node, &self.tails[at]);
        }
        prefetch(trie.nodes(), node);
        node
    }

    #[inline(always)]
    fn enter(&self, used: u64, cell: u64) -> (u64, u64) {
        (used | cell, self.neighbours[cell.trailing_zeros() as usize % MAX_CELLS] & !used)
    }
}

/// By arithmetic alone, so that lanes make eight moves at once; tables would be read one at a time.
/// It serves up to 32 cells, whose tiles have one symbol, or with `PAIRS` up to two.
pub struct Arithmetic<'a, const PAIRS: bool> {
    nodes: Clamped<'a, [u8; 8]>,
    firsts: BitPlanes,
    seconds: BitPlanes,
    pairs: u32,
    shifts: Shifts,
}

impl<'a, const PAIRS: bool> Arithmetic<'a, PAIRS> {
    #[inline]
    pub fn new(board: &SmallBoard, trie: Trie<'a>) -> Self {
        let (pairs, mut seconds) = (if PAIRS { board.long as u32 } else { 0 }, [0; 32]);
        ransack::bits(pairs).for_each(|at| seconds[at as usize] = board.tails[at as usize][0]);
        let firsts = BitPlanes::new(&board.symbols.as_chunks().0[0]);
        let (nodes, seconds) = (Clamped::new(trie.nodes()), BitPlanes::new(&seconds));
        Arithmetic { nodes, firsts, seconds, pairs, shifts: board.shifts }
    }
}

impl<const PAIRS: bool> Lookup for Arithmetic<'_, PAIRS> {
    type Cells = u32;

    #[inline(always)]
    fn only(at: u32) -> u32 {
        1 << at
    }

    #[inline(always)]
    fn narrow(cells: u64) -> u32 {
        cells as u32
    }

    #[inline(always)]
    fn child(&self, _: Trie<'_>, node: u32, cell: u32) -> u32 {
        let child = Node::from_halves(self.nodes.get(node)).child(self.firsts.symbol(cell));
        if !PAIRS {
            return child;
        }
        // Other lanes read their parent again, which is in the cache.
        let is_pair = self.pairs & cell != 0;
        let halfway = Node::from_halves(self.nodes.get(select_unpredictable(is_pair, child, node)));
        let grandchild = halfway.child_or_dead_end(self.seconds.symbol(cell));
        select_unpredictable(is_pair, grandchild, child)
    }

    #[inline(always)]
    fn enter(&self, used: u32, cell: u32) -> (u32, u32) {
        (used | cell, self.shifts.around(cell) & !(used | cell))
    }
}

/// For each of a symbol's five bits, the cells where it is set.
struct BitPlanes([u32; 5]);

impl BitPlanes {
    #[inline]
    fn new(symbols: &[u8; 32]) -> Self {
        const LOW_BITS: u64 = u64::MAX / 0xff;
        // The product gathers the low bit of each byte in its top byte.
        let gather =
            |eight: u64| ((eight & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        let eight = |at: usize| u64::from_le_bytes(symbols.as_chunks().0[at]);
        let plane = |bit| u32::from_le_bytes(std::array::from_fn(|at| gather(eight(at) >> bit)));
        BitPlanes(std::array::from_fn(plane))
    }

    /// The symbol on the one cell of the set `cell`.
    #[inline(always)]
    fn symbol(&self, cell: u32) -> u32 {
        (0..5).fold(0, |symbol, bit| symbol | u32::from(self.0[bit] & cell != 0) << bit)
    }
}
