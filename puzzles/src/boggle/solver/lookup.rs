//! How a search of a small board learns where a step to a cell leads.

use std::{marker::PhantomData, ops::BitOr};

use super::small_board::{MAX_CELLS, SmallBoard};
use crate::boggle::dictionary::{Node, Trie};
use crate::boggle::problem::loads::{Clamped, prefetch};

/// A set of cells.
pub trait Cells: ransack::Mask + Into<u64> + BitOr<Output = Self> {
    /// Those of `cells` that the type has room for.
    fn narrow(cells: u64) -> Self;

    fn only(cell: u32) -> Self;
}

impl Cells for u32 {
    #[inline(always)]
    fn narrow(cells: u64) -> u32 {
        cells as u32
    }

    #[inline(always)]
    fn only(cell: u32) -> u32 {
        1 << cell
    }
}

impl Cells for u64 {
    #[inline(always)]
    fn narrow(cells: u64) -> u64 {
        cells
    }

    #[inline(always)]
    fn only(cell: u32) -> u64 {
        1 << cell
    }
}

pub trait Lookup {
    type Cells: Cells;

    /// The number of the one cell of the set `cell`.
    fn number(cell: Self::Cells) -> u32;

    /// The node that the tile on `cell` leads to from `node`, which has its first symbol as a child.
    fn child(&self, trie: Trie<'_>, node: u32, cell: Self::Cells) -> u32;

    /// Called on a node whose children may be wanted soon.
    #[inline(always)]
    fn expect_children(_trie: Trie<'_>, _node: Node) {}
}

/// By tables, for any small board whose cells fit `C`.
pub struct Tables<'a, C> {
    board: &'a SmallBoard,
    long: u64,
    cells: PhantomData<C>,
}

impl<'a, C> Tables<'a, C> {
    #[inline]
    pub fn new(board: &'a SmallBoard) -> Self {
        Tables { board, long: board.long, cells: PhantomData }
    }
}

impl<C: Cells> Lookup for Tables<'_, C> {
    type Cells = C;

    #[inline(always)]
    fn number(cell: C) -> u32 {
        cell.into().trailing_zeros()
    }

    #[inline(always)]
    fn child(&self, trie: Trie<'_>, node: u32, cell: C) -> u32 {
        let at = Self::number(cell) as usize % MAX_CELLS;
        let mut node = trie.node(node).child(self.board.symbols[at]);
        if self.long & cell.into() != 0 {
            node = trie.follow(node, &self.board.tails[at]);
        }
        prefetch(trie.nodes(), node);
        node
    }
}

/// By arithmetic alone, so that lanes make eight moves at once; tables are read one at a time.
/// It serves up to 32 cells, whose tiles have one symbol each.
pub struct Arithmetic {
    /// For each of a symbol's five bits, the cells where it is set.
    planes: [u32; 5],
}

impl Arithmetic {
    #[inline]
    pub fn new(board: &SmallBoard) -> Self {
        const LOW_BITS: u64 = u64::MAX / 0xff;
        // The product gathers the low bit of each byte in its top byte.
        let gather =
            |eight: u64| ((eight & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        let eight = |at: usize| u64::from_le_bytes(board.symbols.as_chunks().0[at]);
        let plane = |bit| u32::from_le_bytes(std::array::from_fn(|at| gather(eight(at) >> bit)));
        Arithmetic { planes: std::array::from_fn(plane) }
    }
}

impl Lookup for Arithmetic {
    type Cells = u32;

    /// By the exponent of a float, since counting bits is slow in lanes.
    #[inline(always)]
    fn number(cell: u32) -> u32 {
        const BIAS: u32 = 127;
        ((cell.cast_signed() as f32).to_bits() >> 23).wrapping_sub(BIAS) % u32::BITS
    }

    #[inline(always)]
    fn child(&self, trie: Trie<'_>, node: u32, cell: u32) -> u32 {
        let has = |bit: usize| u32::from(self.planes[bit] & cell != 0);
        let symbol = (0..5).fold(0, |symbol, bit| symbol | has(bit) << bit);
        Node::from_halves(Clamped::new(trie.nodes()).get(node)).child(symbol)
    }

    /// Its moves are made in a later batch, by when most of their nodes are in the cache.
    #[inline(always)]
    fn expect_children(trie: Trie<'_>, node: Node) {
        prefetch(trie.nodes(), node.child(0_u8));
    }
}
