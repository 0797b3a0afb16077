//! A puzzle whose states also hold the cost of reaching them.

use std::marker::PhantomData;

use super::Repeats;
use crate::problem::{Cost, CostFault, Moves, Problem, Undoable, Weighted, plus_move};

/// `R` says what else a state keeps of its path, and `T` what it keeps for undoing.
pub(crate) struct WithCost<P, R = super::Forgetful, T = ()>(pub P, PhantomData<fn() -> (R, T)>);

/// The cost of a path, and whether its last move was free.
pub(crate) type Spent<P, R> =
    (Result<<P as Weighted>::Cost, CostFault>, <R as Repeats<P>>::WasFree);

pub(super) type CostState<P, R, T> = (<P as Problem>::State, Spent<P, R>, T);

/// What was [`Spent`] before each move that is not yet undone: nothing, where states are copied.
pub(crate) trait Trail: Clone + Default {
    fn bytes(&self) -> usize;
}

impl Trail for () {
    fn bytes(&self) -> usize {
        0
    }
}

impl<S: Clone> Trail for Vec<S> {
    fn bytes(&self) -> usize {
        self.capacity() * size_of::<S>()
    }
}

impl<P: Weighted, R: Repeats<P>, T> WithCost<P, R, T> {
    pub fn new(problem: P) -> Self {
        WithCost(problem, PhantomData)
    }

    #[inline(always)]
    fn spend(&self, state: &P::State, &(before, _): &Spent<P, R>, mv: &P::Move) -> Spent<P, R> {
        let after = before.and_then(|before| plus_move(before, self.0.cost(state, mv)));
        (after, R::was_free(matches!((before, after), (Ok(before), Ok(after)) if after <= before)))
    }
}

#[warn(clippy::missing_trait_methods)]
impl<P: Weighted, R: Repeats<P>, T: Trail> Problem for WithCost<P, R, T> {
    type State = CostState<P, R, T>;
    type Move = P::Move;

    fn start(&self) -> Self::State {
        (self.0.start(), (Ok(Cost::ZERO), R::was_free(false)), T::default())
    }
    #[inline(always)]
    fn moves(&self, (state, ..): &Self::State, out: &mut impl Moves<P::Move>) {
        self.0.moves(state, out);
    }
    #[inline(always)]
    fn apply(&self, (state, spent, _): &Self::State, mv: &P::Move) -> Self::State {
        (self.0.apply(state, mv), self.spend(state, spent, mv), T::default())
    }
    #[inline(always)]
    fn is_solution(&self, (state, ..): &Self::State) -> bool {
        self.0.is_solution(state)
    }
    #[inline]
    fn heap_size(&self, (state, _, trail): &Self::State) -> usize {
        self.0.heap_size(state) + trail.bytes()
    }
    fn multiplicity(&self, (state, ..): &Self::State) -> u64 {
        self.0.multiplicity(state)
    }
}

impl<P: Weighted + Undoable, R: Repeats<P>> Undoable for WithCost<P, R, Vec<Spent<P, R>>> {
    #[inline(always)]
    fn make(&self, (state, spent, trail): &mut Self::State, mv: &P::Move) {
        let after = self.spend(state, spent, mv);
        trail.push(std::mem::replace(spent, after));
        self.0.make(state, mv);
    }
    #[inline(always)]
    fn undo(&self, (state, spent, trail): &mut Self::State, mv: &P::Move) {
        self.0.undo(state, mv);
        *spent = trail.pop().expect("the move was made");
    }
}
