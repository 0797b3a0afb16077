//! How a search of a small board learns what is on a cell, and what is around it.

use std::marker::PhantomData;

use super::small_board::{MAX_CELLS, SmallBoard};
use crate::boggle::adjacency::Shifts;
use crate::boggle::dictionary::{Node, Trie};
use crate::boggle::problem::loads::{Clamped, prefetch};

/// A set of cells.
pub trait Cells: ransack::Mask + Into<u64> {
    /// Those of `cells` that the type has room for.
    fn narrow(cells: u64) -> Self;
}

impl Cells for u32 {
    #[inline(always)]
    fn narrow(cells: u64) -> u32 {
        cells as u32
    }
}

impl Cells for u64 {
    #[inline(always)]
    fn narrow(cells: u64) -> u64 {
        cells
    }
}

pub trait Lookup {
    type Cells: Cells;

    /// Cell `number`, as the other methods take it.
    fn cell(number: u32) -> u32;

    /// The node that the tile on `cell` leads to from `node`, which has its first symbol as a child.
    fn child(&self, node: u32, cell: u32) -> u32;

    /// The cells `used` with `cell` added, and the other cells next to it.
    fn enter(&self, used: Self::Cells, cell: u32) -> (Self::Cells, Self::Cells);

    /// Called on a node whose children may be wanted soon.
    #[inline(always)]
    fn expect_children(&self, _node: Node) {}
}

/// By tables, for any small board whose cells fit `C`.
pub struct Tables<'a, C> {
    board: &'a SmallBoard,
    trie: Trie<'a>,
    long: u64,
    cells: PhantomData<C>,
}

impl<'a, C> Tables<'a, C> {
    #[inline]
    pub fn new(board: &'a SmallBoard, trie: Trie<'a>) -> Self {
        Tables { board, trie, long: board.long, cells: PhantomData }
    }
}

impl<C: Cells> Lookup for Tables<'_, C> {
    type Cells = C;

    #[inline(always)]
    fn cell(number: u32) -> u32 {
        number
    }

    #[inline(always)]
    fn child(&self, node: u32, cell: u32) -> u32 {
        let at = cell as usize % MAX_CELLS;
        let mut node = self.trie.node(node).child(self.board.symbols[at]);
        if self.long >> at & 1 == 1 {
            node = self.trie.follow(node, &self.board.tails[at]);
        }
        prefetch(self.trie.nodes(), node);
        node
    }

    #[inline(always)]
    fn enter(&self, used: C, cell: u32) -> (C, C) {
        let (at, used) = (cell as usize % MAX_CELLS, used.into());
        (C::narrow(used | 1 << at), C::narrow(self.board.neighbours[at] & !used))
    }
}

/// By arithmetic alone, so that lanes make eight moves at once; tables are read one at a time.
/// It serves up to 32 cells, whose tiles have one symbol each.
pub struct Arithmetic<'a> {
    nodes: Clamped<'a, [u8; 8]>,
    trie: Trie<'a>,
    /// For each of a symbol's five bits, the cells where it is set.
    planes: [u32; 5],
    shifts: Shifts,
}

impl<'a> Arithmetic<'a> {
    #[inline]
    pub fn new(board: &SmallBoard, trie: Trie<'a>) -> Self {
        const LOW_BITS: u64 = u64::MAX / 0xff;
        // The product gathers the low bit of each byte in its top byte.
        let gather =
            |eight: u64| ((eight & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        let eight = |at: usize| u64::from_le_bytes(board.symbols.as_chunks().0[at]);
        let plane = |bit| u32::from_le_bytes(std::array::from_fn(|at| gather(eight(at) >> bit)));
        let planes = std::array::from_fn(plane);
        Arithmetic { nodes: Clamped::new(trie.nodes()), trie, planes, shifts: board.shifts }
    }
}

impl Lookup for Arithmetic<'_> {
    type Cells = u32;

    /// The set of that one cell. Counting bits to get the number would be slow in lanes.
    #[inline(always)]
    fn cell(number: u32) -> u32 {
        1 << number
    }

    #[inline(always)]
    fn child(&self, node: u32, cell: u32) -> u32 {
        let has = |bit: usize| u32::from(self.planes[bit] & cell != 0);
        let symbol = (0..5).fold(0, |symbol, bit| symbol | has(bit) << bit);
        Node::from_halves(self.nodes.get(node)).child(symbol)
    }

    #[inline(always)]
    fn enter(&self, used: u32, cell: u32) -> (u32, u32) {
        (used | cell, self.shifts.around(cell) & !used)
    }

    /// Its moves are made in a later batch, by when most of their nodes are in the cache.
    #[inline(always)]
    fn expect_children(&self, node: Node) {
        prefetch(self.trie.nodes(), node.child(0_u8));
    }
}
