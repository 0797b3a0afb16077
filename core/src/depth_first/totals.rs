//! Counts and tallies, in which each solution has its multiplicity.

use std::collections::BTreeMap;

use super::engine::{Action, Observer, Pass, Traversal};
use crate::control::{Flow, Fork, Monitor, Node, Sequential, StateVisitor, Stop, Strategy};
use crate::problem::{Problem, Tallied};

/// The loops count the solutions that they meet. This observer adds up only the surplus: a solution
/// of multiplicity 3 adds 2. So for a puzzle without multiplicities it compiles to nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Count {
    pub surplus: i128,
}

impl Count {
    #[inline(always)]
    pub fn add<P: Problem>(&mut self, problem: &P, solved: &P::State) {
        match problem.multiplicity(solved) {
            1 => {}
            multiplicity => self.surplus += i128::from(multiplicity) - 1,
        }
    }

    /// The count, once so many `solutions` have been met, if it fits.
    pub fn total(&self, solutions: u64) -> Option<u64> {
        self.surplus.checked_add(solutions.into())?.try_into().ok()
    }
}

impl<P: Problem> Observer<P> for Count {
    #[inline(always)]
    fn see(&mut self, problem: &P, node: Node<'_, P::State, P::Move>) -> Action {
        if node.is_solution() {
            self.add(problem, node.state());
        }
        Action::Continue
    }
}

impl Fork for Count {
    fn fork(&self) -> Self {
        Count::default()
    }
    fn merge(&mut self, later: Self) {
        self.surplus += later.surplus;
    }
}

/// [`Count`] for lockstep, whose visitors are not shown the puzzle.
pub(crate) struct CountStates<'p, P>(pub Count, pub &'p P);

impl<P: Problem> StateVisitor<P::State> for CountStates<'_, P> {
    const SOLUTIONS_ONLY: bool = true;

    #[inline(always)]
    fn visit(&mut self, state: &P::State, _: bool) -> Flow {
        self.0.add(self.1, state);
        Flow::Continue
    }
}

impl<P> Fork for CountStates<'_, P> {
    fn fork(&self) -> Self {
        CountStates(Count::default(), self.1)
    }
    fn merge(&mut self, later: Self) {
        self.0.merge(later.0);
    }
}

/// A count that is read between rounds, and so must end by itself once it is too large.
pub(crate) struct RunningCount<T>(pub Pass<T, Count, Sequential>);

impl<T> RunningCount<T> {
    pub fn total(&self, solutions: u64) -> Option<u64> {
        self.0.segments[0].observer.total(solutions)
    }
}

impl<P: Problem, T: Traversal<P, Count>> Strategy<P> for RunningCount<T> {
    type Answer = ();

    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.0.start(problem, monitor)
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let searched = self.0.round(problem, monitor);
        self.total(monitor.solutions).map_or(Err(Stop::Overflow), |_| searched)
    }

    fn finish(&mut self, _: &P) {}
}

/// Fewer than 2^64 solutions are met, each of less than 2^64, so no sum here can wrap.
pub(crate) type Sums<B> = BTreeMap<B, u128>;

pub(crate) fn add_sums<B: Ord>(sums: &mut Sums<B>, later: Sums<B>) {
    later.into_iter().for_each(|(bucket, count)| *sums.entry(bucket).or_default() += count);
}

/// A tally, on any of the loops.
pub(crate) struct Buckets<'p, P: Tallied> {
    problem: &'p P,
    pub sums: Sums<P::Bucket>,
}

impl<'p, P: Tallied> Buckets<'p, P> {
    pub fn new(problem: &'p P) -> Self {
        Buckets { problem, sums: Sums::new() }
    }

    #[inline(never)]
    pub fn add(&mut self, solved: &P::State) {
        let multiplicity = self.problem.multiplicity(solved);
        if multiplicity > 0 {
            let (bucket, count) = (self.problem.bucket(solved), u128::from(multiplicity));
            // The bucket is nearly always there, and `entry` would be slower.
            match self.sums.get_mut(&bucket) {
                Some(sum) => *sum += count,
                None => drop(self.sums.insert(bucket, count)),
            }
        }
    }
}

impl<P: Tallied> Observer<P> for Buckets<'_, P> {
    #[inline(always)]
    fn see(&mut self, _: &P, node: Node<'_, P::State, P::Move>) -> Action {
        if node.is_solution() {
            self.add(node.state());
        }
        Action::Continue
    }
}

impl<P: Tallied> StateVisitor<P::State> for Buckets<'_, P> {
    const SOLUTIONS_ONLY: bool = true;

    #[inline(always)]
    fn visit(&mut self, state: &P::State, _: bool) -> Flow {
        self.add(state);
        Flow::Continue
    }
}

impl<P: Tallied> Fork for Buckets<'_, P> {
    fn fork(&self) -> Self {
        Buckets::new(self.problem)
    }
    fn merge(&mut self, later: Self) {
        add_sums(&mut self.sums, later.sums);
    }
}
