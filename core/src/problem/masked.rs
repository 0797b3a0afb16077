//! The opt-in traits of lockstep and lanes.

use super::{Mask, Problem, forward_to_pointee};

/// Gives a state's moves as the bits of an integer, for the lockstep traversal.
///
/// The set bits, lowest first, must name the moves that [`Problem::moves`] pushes, in the same
/// order. The start state is exempt: its moves always come from `moves`, so it may have more moves
/// than the mask has bits. Mark these methods, `apply` and `is_solution` `#[inline(always)]`.
///
/// [`Search::lockstep`](crate::Search::lockstep) has an example.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not give its moves as a bit mask",
    label = "lockstep traversal needs one",
    note = "implement `ransack::Masked`, or leave out `.lockstep()`"
)]
pub trait Masked: Problem {
    /// An unsigned integer with a bit for each possible move.
    type Mask: Mask;

    /// The legal moves of `state`.
    fn mask(&self, state: &Self::State) -> Self::Mask;

    /// The move that bit number `bit` of the mask of `state` stands for.
    fn move_at(&self, state: &Self::State, bit: u32) -> Self::Move;
}

/// Gives a state as `N` words of 32 bits, so that lockstep can search eight states at a time.
///
/// The engine calls the puzzle's methods in loops that the compiler turns into vector code. So mark
/// `pack`, `unpack`, `mask`, `move_at`, `apply` and `is_solution` `#[inline(always)]`, and keep
/// them free of anything that can panic, and of loops whose length depends on the state. An `if`
/// that chooses between two values is fine. Fewer words are faster; a `u64` is two, `n as u32` and
/// `(n >> 32) as u32`.
///
/// [`Search::lanes`](crate::Search::lanes) has an example.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not pack its states into words",
    label = "lanes hold a state as a few `u32`s",
    note = "implement `ransack::Packed<N>` beside `ransack::Masked`, or use `.lockstep()`"
)]
pub trait Packed<const N: usize>: Masked {
    /// The words of `state`. The start is exempt: it is never packed.
    fn pack(&self, state: &Self::State) -> [u32; N];

    /// The state that was packed into `words`.
    fn unpack(&self, words: [u32; N]) -> Self::State;
}

forward_to_pointee!(Masked<Mask> {
    fn mask(&self, state: &P::State) -> P::Mask;
    fn move_at(&self, state: &P::State, bit: u32) -> P::Move;
});

forward_to_pointee!(Packed[N] {
    fn pack(&self, state: &P::State) -> [u32; N];
    fn unpack(&self, words: [u32; N]) -> P::State;
});
