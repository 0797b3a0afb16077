//! What lockstep asks of its stack.

use crate::control::StateVisitor;
use crate::control::cpu::InstructionSet;
use crate::problem::{Masked, bits};

/// A set of positions within a batch, eight to a byte.
pub type Positions = [u8; 32];

/// The set of the bits of `word`.
#[inline(always)]
pub(super) fn positions(word: u64) -> Positions {
    bytemuck::cast([word.to_le(), 0, 0, 0])
}

pub(super) fn members(set: &Positions) -> impl Iterator<Item = usize> {
    let words = set.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
    words.enumerate().flat_map(|(at, word)| bits(word).map(move |it| 64 * at + it as usize))
}

/// How many members of `set` are less than `end`.
pub(super) fn count_below(set: &Positions, end: usize) -> usize {
    let words = set.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
    let below = |at: usize| !u64::MAX.unbounded_shl(end.saturating_sub(64 * at).min(64) as u32);
    words.enumerate().map(|(at, word)| (word & below(at)).count_ones() as usize).sum()
}

/// As [`bits`], in a counted loop, which the compiler removes if its body does nothing.
#[inline(always)]
pub(super) fn counted_bits(mut set: u64) -> impl Iterator<Item = usize> {
    (0..set.count_ones()).map(move |_| {
        let bit = set.trailing_zeros() as usize % 64;
        set &= set.wrapping_sub(1);
        bit
    })
}

/// What came of some new states.
#[derive(Debug, Default)]
pub struct Children {
    pub solutions: u64,
    pub stop_requested: bool,
}

/// States with the moves that they have left, and room for a batch of children that wait to join
/// them. Public only as the bound of a sealed trait.
pub trait Stack<P: Masked>: Default {
    /// The most entries in a batch.
    const BATCH: usize;

    fn height(&self) -> usize;

    fn bytes(&self) -> usize;

    fn pop(&mut self, problem: &P) -> Option<(P::State, P::Mask)>;

    /// Makes `states` the children, of which there must be one to [`BATCH`](Self::BATCH).
    fn set_children(&mut self, problem: &P, states: impl Iterator<Item = P::State>);

    /// Makes the children, by one move of each of the top `count` entries. Adds to `stayed`
    /// the parents that have more moves. Returning the set would copy it, and stall on its bytes.
    fn make_children(
        &mut self,
        cpu: impl InstructionSet,
        problem: &P,
        count: usize,
        stayed: &mut Positions,
    );

    /// Shows `visitor` the `count` children, stacks those that are to be searched, and adds them to
    /// `stacked`.
    fn push_children<V: StateVisitor<P::State>>(
        &mut self,
        cpu: impl InstructionSet,
        problem: &P,
        visitor: &mut V,
        count: usize,
        stacked: &mut Positions,
    ) -> Children;
}

#[test]
fn counting_below_any_end_agrees_with_listing_the_members() {
    let mut random = fastrand::Rng::with_seed(1);
    for end in (0..=300).chain([usize::MAX]) {
        let set = std::array::from_fn(|_| random.u8(..));
        assert_eq!(count_below(&set, end), members(&set).filter(|&at| at < end).count());
    }
}
