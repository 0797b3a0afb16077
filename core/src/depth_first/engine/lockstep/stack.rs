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
