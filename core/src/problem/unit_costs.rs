//! Any puzzle, with its moves counted as its cost.

use super::{Keyed, Moves, Problem, Undoable, Weighted};

/// IDA\* on this puzzle is iterative deepening on `P`.
pub(crate) struct UnitCosts<P>(pub P);

#[warn(clippy::missing_trait_methods)]
impl<P: Problem> Problem for UnitCosts<P> {
    type State = P::State;
    type Move = P::Move;

    fn start(&self) -> P::State {
        self.0.start()
    }
    #[inline(always)]
    fn moves(&self, state: &P::State, out: &mut impl Moves<P::Move>) {
        self.0.moves(state, out);
    }
    #[inline(always)]
    fn apply(&self, state: &P::State, mv: &P::Move) -> P::State {
        self.0.apply(state, mv)
    }
    #[inline(always)]
    fn is_solution(&self, state: &P::State) -> bool {
        self.0.is_solution(state)
    }
    fn heap_size(&self, state: &P::State) -> usize {
        self.0.heap_size(state)
    }
    fn multiplicity(&self, state: &P::State) -> u64 {
        self.0.multiplicity(state)
    }
}

impl<P: Problem> Weighted for UnitCosts<P> {
    type Cost = usize;

    #[inline(always)]
    fn cost(&self, _: &P::State, _: &P::Move) -> usize {
        1
    }
    /// With a heuristic of zero, each pass would make the moves of its last level only to reject
    /// them.
    #[inline(always)]
    fn heuristic(&self, state: &P::State) -> usize {
        usize::from(!self.0.is_solution(state))
    }
}

impl<P: Keyed> Keyed for UnitCosts<P> {
    type Key = P::Key;

    #[inline(always)]
    fn key(&self, state: &P::State) -> P::Key {
        self.0.key(state)
    }
}

impl<P: Undoable> Undoable for UnitCosts<P> {
    #[inline(always)]
    fn make(&self, state: &mut P::State, mv: &P::Move) {
        self.0.make(state, mv);
    }
    #[inline(always)]
    fn undo(&self, state: &mut P::State, mv: &P::Move) {
        self.0.undo(state, mv);
    }
}
