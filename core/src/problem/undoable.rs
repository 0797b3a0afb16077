//! The opt-in trait of searches in place.

use super::{Problem, forward_to_pointee};

/// Changes one state in place, for a puzzle whose states are too large to copy at every move.
///
/// What a move overwrites goes on a stack in the state, a *trail*, for `undo` to take back. Write
/// [`Problem::apply`] as a clone and a `make`: it serves the searches that keep many states.
///
/// [`Search::in_place`](crate::Search::in_place) has an example.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot undo its moves",
    label = "this search changes one state in place",
    note = "implement `ransack::Undoable`, or leave out `.in_place()`"
)]
pub trait Undoable: Problem {
    /// Turns `state` into the one that [`Problem::apply`] gives for `mv`.
    fn make(&self, state: &mut Self::State, mv: &Self::Move);

    /// Takes back `mv`, the last move that was made and not yet undone. The state must be as it
    /// was, down to the order of its moves.
    fn undo(&self, state: &mut Self::State, mv: &Self::Move);
}

forward_to_pointee!(Undoable {
    fn make(&self, state: &mut P::State, mv: &P::Move);
    fn undo(&self, state: &mut P::State, mv: &P::Move);
});
