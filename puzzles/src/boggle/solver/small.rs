//! A small board as a problem for lockstep and lanes.

use ransack::{Masked, Moves, Packed, Problem, bits};

use super::lookup::{Cells, Lookup};
use super::small_board::{MAX_CELLS, SmallBoard};
use crate::boggle::dictionary::{ROOT, Trie};
use crate::boggle::problem::matcher::Matcher;

/// In lanes, a prefix's last cell takes this many bits of a word, and its node the others.
const CELL_BITS: u32 = 5;
pub const MOST_NODES_IN_LANES: usize = 1 << (u32::BITS - CELL_BITS);

/// Paths that begin words. The first moves are the start cells; a move is the set of one cell.
pub struct SmallBoggle<'a, L, M> {
    lookup: L,
    trie: Trie<'a>,
    matcher: M,
    symbols: [[u64; 4]; 2],
    neighbours: &'a [u64; MAX_CELLS],
}

#[derive(Clone, Copy)]
pub struct Prefix<C> {
    pub node: u32,
    pub used: C,
    /// The number of its last cell.
    pub last: u32,
}

impl<'a, L: Lookup, M: Matcher> SmallBoggle<'a, L, M> {
    #[inline]
    pub fn new(board: &'a SmallBoard, lookup: L, trie: Trie<'a>, matcher: M) -> Self {
        let eight = |at: usize| u64::from_le_bytes(board.symbols.as_chunks().0[at]);
        let symbols = [[0, 1, 2, 3].map(eight), [4, 5, 6, 7].map(eight)];
        SmallBoggle { lookup, trie, matcher, symbols, neighbours: &board.neighbours }
    }

    /// Those cells `among` the board's whose tiles begin with a child of `node`.
    #[inline(always)]
    fn continuing(&self, node: u32, among: u64) -> L::Cells {
        let node = self.trie.node(node);
        L::expect_children(self.trie, node);
        let children = node.mask();
        let mut cells = u64::from(self.matcher.matching(children, self.symbols[0], among as u32));
        if size_of::<L::Cells>() > size_of::<u32>() {
            let high = self.matcher.matching(children, self.symbols[1], (among >> 32) as u32);
            cells |= u64::from(high) << 32;
        }
        Cells::narrow(cells)
    }
}

impl<L: Lookup, M: Matcher> Problem for SmallBoggle<'_, L, M> {
    type State = Prefix<L::Cells>;
    type Move = L::Cells;

    fn start(&self) -> Self::State {
        Prefix { node: ROOT, used: Cells::narrow(0), last: 0 }
    }

    #[inline(always)]
    fn moves(&self, prefix: &Self::State, out: &mut impl Moves<L::Cells>) {
        let cells = match prefix.node {
            ROOT => self.continuing(ROOT, u64::MAX),
            _ => self.mask(prefix),
        };
        out.extend(bits(cells).map(|cell| self.move_at(prefix, cell)));
    }

    #[inline(always)]
    fn apply(&self, prefix: &Self::State, &cell: &L::Cells) -> Self::State {
        Prefix {
            node: self.lookup.child(self.trie, prefix.node, cell),
            used: prefix.used | cell,
            last: L::number(cell),
        }
    }

    #[inline(always)]
    fn is_solution(&self, prefix: &Self::State) -> bool {
        self.trie.node(prefix.node).is_word()
    }
}

impl<L: Lookup, M: Matcher> Masked for SmallBoggle<'_, L, M> {
    type Mask = L::Cells;

    #[inline(always)]
    fn mask(&self, prefix: &Self::State) -> L::Cells {
        let around = self.neighbours[prefix.last as usize % MAX_CELLS];
        self.continuing(prefix.node, around & !prefix.used.into())
    }

    #[inline(always)]
    fn move_at(&self, _: &Self::State, cell: u32) -> L::Cells {
        Cells::only(cell)
    }
}

impl<L: Lookup<Cells = u32>, M: Matcher> Packed<2> for SmallBoggle<'_, L, M> {
    #[inline(always)]
    fn pack(&self, prefix: &Prefix<u32>) -> [u32; 2] {
        [prefix.node << CELL_BITS | prefix.last, prefix.used]
    }

    #[inline(always)]
    fn unpack(&self, [both, used]: [u32; 2]) -> Prefix<u32> {
        Prefix { node: both >> CELL_BITS, used, last: both % (1 << CELL_BITS) }
    }
}
