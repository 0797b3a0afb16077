//! A small board as a problem for lockstep and lanes.

use ransack::{Masked, Moves, Packed, Problem, bits};

use super::lookup::{Cells, Lookup};
use super::small_board::SmallBoard;
use crate::boggle::dictionary::{ROOT, Trie};
use crate::boggle::problem::matcher::Matcher;

/// Paths that begin words. The first moves are the start cells; a move is a cell.
pub struct SmallBoggle<'a, L, M> {
    lookup: L,
    trie: Trie<'a>,
    matcher: M,
    symbols: [[u64; 4]; 2],
}

#[derive(Clone, Copy)]
pub struct Prefix<C> {
    pub node: u32,
    pub used: C,
    /// The unused cells next to its last; for the start, all.
    around: C,
}

impl<'a, L, M> SmallBoggle<'a, L, M> {
    #[inline]
    pub fn new(board: &SmallBoard, lookup: L, trie: Trie<'a>, matcher: M) -> Self {
        let eight = |at: usize| u64::from_le_bytes(board.symbols.as_chunks().0[at]);
        let symbols = [[0, 1, 2, 3].map(eight), [4, 5, 6, 7].map(eight)];
        SmallBoggle { lookup, trie, matcher, symbols }
    }
}

impl<L: Lookup, M: Matcher> Problem for SmallBoggle<'_, L, M> {
    type State = Prefix<L::Cells>;
    type Move = u32;

    fn start(&self) -> Self::State {
        Prefix { node: ROOT, used: Cells::narrow(0), around: Cells::narrow(u64::MAX) }
    }

    #[inline(always)]
    fn moves(&self, prefix: &Self::State, out: &mut impl Moves<u32>) {
        out.extend(bits(self.mask(prefix)).map(L::cell));
    }

    #[inline(always)]
    fn apply(&self, prefix: &Self::State, &cell: &u32) -> Self::State {
        let (used, around) = self.lookup.enter(prefix.used, cell);
        Prefix { node: self.lookup.child(prefix.node, cell), used, around }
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
        let (node, among) = (self.trie.node(prefix.node), prefix.around.into());
        self.lookup.expect_children(node);
        let children = node.mask();
        let mut cells = u64::from(self.matcher.matching(children, self.symbols[0], among as u32));
        if size_of::<L::Cells>() > size_of::<u32>() {
            let high = self.matcher.matching(children, self.symbols[1], (among >> 32) as u32);
            cells |= u64::from(high) << 32;
        }
        Cells::narrow(cells)
    }

    #[inline(always)]
    fn move_at(&self, _: &Self::State, cell: u32) -> u32 {
        L::cell(cell)
    }
}

impl<L: Lookup<Cells = u32>, M: Matcher> Packed<3> for SmallBoggle<'_, L, M> {
    #[inline(always)]
    fn pack(&self, prefix: &Prefix<u32>) -> [u32; 3] {
        [prefix.node, prefix.used, prefix.around]
    }

    #[inline(always)]
    fn unpack(&self, [node, used, around]: [u32; 3]) -> Prefix<u32> {
        Prefix { node, used, around }
    }
}

/// For a board of up to 16 cells only.
impl<L: Lookup<Cells = u32>, M: Matcher> Packed<2> for SmallBoggle<'_, L, M> {
    #[inline(always)]
    fn pack(&self, prefix: &Prefix<u32>) -> [u32; 2] {
        [prefix.node, prefix.used << 16 | prefix.around & 0xffff]
    }

    /// What stays of `used` in `around` lies beyond the board, where nothing matches.
    #[inline(always)]
    fn unpack(&self, [node, both]: [u32; 2]) -> Prefix<u32> {
        Prefix { node, used: both >> 16, around: both }
    }
}
