//! Any puzzle, in a seeded move order.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use smallvec::SmallVec;

use super::{Goal, Keyed, Moves, Objective, Problem, Random, Ranked, Solution, SolutionOf};
use super::{Tallied, Undoable, Weighted, sink};

/// The puzzle `P` with its moves in a random order, which a seed fixes.
///
/// Each depth has an order of its own, so a state here is a pair: a state of `P`, and its depth. A
/// seed gives the same order on every machine and in every version. To find one solution quickly,
/// use [`first_with_restarts`](crate::Search::first_with_restarts), which tries many orders.
///
/// ```
/// use ransack::{Search, Shuffled, from_fn};
///
/// let digits = from_fn(0, |&n| 1..if n < 100 { 10 } else { 0 }, |n, d| 10 * n + d, |&n| n > 99);
/// let (number, _depth) = Search::new(Shuffled::new(digits, 7)).first().value.unwrap().state;
/// assert_eq!(number, 531);
/// assert_eq!(Search::new(Shuffled::new(digits, 7)).count().value, 9 * 9 * 9);
/// ```
#[derive(Debug)]
pub struct Shuffled<P> {
    problem: P,
    /// Only restarts change it, in their own copy and between passes.
    seed: AtomicU64,
}

impl<P: Problem> Shuffled<P> {
    /// `problem`, which may be a reference, in the order that `seed` picks.
    pub fn new(problem: P, seed: u64) -> Self {
        Shuffled { problem, seed: seed.into() }
    }

    /// Changes to the next of an endless series of orders.
    pub(crate) fn reshuffle(&self) {
        self.seed.store(Random::new(self.seed.load(Relaxed), u64::MAX).bits(), Relaxed);
    }

    pub(crate) fn plain(solution: SolutionOf<Self>) -> SolutionOf<P> {
        Solution { state: solution.state.0, moves: solution.moves }
    }
}

impl<P: Clone> Clone for Shuffled<P> {
    fn clone(&self) -> Self {
        Shuffled { problem: self.problem.clone(), seed: self.seed.load(Relaxed).into() }
    }
}

#[warn(clippy::missing_trait_methods)]
impl<P: Problem> Problem for Shuffled<P> {
    type State = (P::State, usize);
    type Move = P::Move;

    fn start(&self) -> Self::State {
        (self.problem.start(), 0)
    }
    #[inline]
    fn moves(&self, (state, depth): &Self::State, out: &mut impl Moves<P::Move>) {
        let mut moves = SmallVec::<[P::Move; 8]>::new();
        self.problem.moves(state, &mut sink(|mv| moves.push(mv)));
        Random::new(self.seed.load(Relaxed), *depth as u64).shuffle(&mut moves);
        out.extend(moves);
    }
    #[inline(always)]
    fn apply(&self, (state, depth): &Self::State, mv: &P::Move) -> Self::State {
        (self.problem.apply(state, mv), depth + 1)
    }
    #[inline(always)]
    fn is_solution(&self, (state, _): &Self::State) -> bool {
        self.problem.is_solution(state)
    }
    fn heap_size(&self, (state, _): &Self::State) -> usize {
        self.problem.heap_size(state)
    }
    fn multiplicity(&self, (state, _): &Self::State) -> u64 {
        self.problem.multiplicity(state)
    }
}

impl<P: Undoable> Undoable for Shuffled<P> {
    #[inline(always)]
    fn make(&self, (state, depth): &mut Self::State, mv: &P::Move) {
        self.problem.make(state, mv);
        *depth += 1;
    }
    #[inline(always)]
    fn undo(&self, (state, depth): &mut Self::State, mv: &P::Move) {
        self.problem.undo(state, mv);
        *depth -= 1;
    }
}

impl<P: Keyed> Keyed for Shuffled<P> {
    type Key = P::Key;

    fn key(&self, (state, _): &Self::State) -> P::Key {
        self.problem.key(state)
    }
}

impl<P: Ranked> Ranked for Shuffled<P> {
    fn rank_count(&self) -> u64 {
        self.problem.rank_count()
    }
    fn rank(&self, (state, _): &Self::State) -> u64 {
        self.problem.rank(state)
    }
}

impl<P: Tallied> Tallied for Shuffled<P> {
    type Bucket = P::Bucket;

    fn bucket(&self, (state, _): &Self::State) -> P::Bucket {
        self.problem.bucket(state)
    }
}

impl<P: Weighted> Weighted for Shuffled<P> {
    type Cost = P::Cost;

    fn cost(&self, (state, _): &Self::State, mv: &P::Move) -> P::Cost {
        self.problem.cost(state, mv)
    }
    fn heuristic(&self, (state, _): &Self::State) -> P::Cost {
        self.problem.heuristic(state)
    }
}

impl<P: Objective> Objective for Shuffled<P> {
    type Score = P::Score;

    fn goal(&self) -> Goal {
        self.problem.goal()
    }
    fn score(&self, (state, _): &Self::State) -> P::Score {
        self.problem.score(state)
    }
    fn bound(&self, (state, _): &Self::State) -> Option<P::Score> {
        self.problem.bound(state)
    }
    fn guide(&self, (state, _): &Self::State) -> f64 {
        self.problem.guide(state)
    }
    fn prepare_bounds(&self, (state, _): &Self::State) -> bool {
        self.problem.prepare_bounds(state)
    }
}
