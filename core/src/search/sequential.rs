//! Depth-first search on the calling thread.

use super::{Search, mode::Order};
use super::{collect_into, counted};
use crate::control::{Controls, Node, Outcome, Reply, Sequential, Visitor, drive};
use crate::depth_first::engine::{Observer, Pass};
use crate::depth_first::enumerate::{Count, Each, First, Fold, Visit};
use crate::problem::{Problem, SolutionOf};

fn search<P: Problem, O: Order<P>, W: Observer<P>>(
    problem: &P,
    observer: W,
    controls: Controls<'_>,
) -> Outcome<W> {
    let pass = Pass::<O::Loop<_>, _, _>::new(Sequential, (O::pruner(&controls), observer));
    drive(problem, pass, controls).map(|(_, observer)| observer)
}

/// # Depth-first search, in move order
///
/// The examples count down from 3 to 0, by any steps.
impl<P: Problem, O> Search<'_, P, Sequential, O> {
    /// The first solution. `None` means that there is none only if the outcome
    /// [is complete](Outcome::is_complete).
    ///
    /// ```
    /// # use ransack::{Search, from_fn};
    /// let countdown = from_fn(3, |&n| 1..=n, |n, step| n - step, |&n| n == 0);
    /// assert_eq!(Search::new(countdown).first().value.unwrap().moves, [1, 1, 1]);
    /// ```
    pub fn first(self) -> Outcome<Option<SolutionOf<P>>>
    where
        O: Order<P>,
    {
        search::<P, O, _>(&self.problem, First(None), self.controls).map(|first| first.0)
    }

    /// Every solution.
    ///
    /// ```
    /// # use ransack::{Search, from_fn};
    /// let countdown = from_fn(3, |&n| 1..=n, |n, step| n - step, |&n| n == 0);
    /// let all = Search::new(countdown).all().value;
    /// assert!(all.iter().map(|it| &it.moves[..]).eq([&[1, 1, 1][..], &[1, 2], &[2, 1], &[3]]));
    /// ```
    pub fn all(self) -> Outcome<Vec<SolutionOf<P>>>
    where
        O: Order<P>,
    {
        let mut all = Vec::new();
        let keep = Each(collect_into(&mut all, &self.problem, self.controls.limits.memory));
        search::<P, O, _>(&self.problem, keep, self.controls).map(drop).map(|()| all)
    }

    /// Calls `receive` with each solution as it is found. It may [reply](Reply) with a break.
    ///
    /// ```
    /// # use std::ops::ControlFlow;
    /// # use ransack::{Search, Stop, from_fn};
    /// let countdown = from_fn(3, |&n| 1..=n, |n, step| n - step, |&n| n == 0);
    /// let outcome = Search::new(countdown).for_each(|solution| match solution.moves.len() {
    ///     2 => ControlFlow::Break(()),
    ///     _ => ControlFlow::Continue(()),
    /// });
    /// assert_eq!((outcome.stop, outcome.stats.solutions), (Stop::Requested, 2));
    /// ```
    pub fn for_each<R: Reply>(self, mut receive: impl FnMut(SolutionOf<P>) -> R) -> Outcome<()>
    where
        O: Order<P>,
    {
        let each = Each(|solution| receive(solution).decide());
        search::<P, O, _>(&self.problem, each, self.controls).map(drop)
    }
}

/// # Counting, folding and visiting, in move order
impl<P: Problem, O: Order<P>> Search<'_, P, Sequential, O> {
    /// The number of solutions. A state that several paths reach counts once for each, unless the
    /// search is [`distinct`](Search::distinct).
    ///
    /// ```
    /// # use ransack::{Search, from_fn};
    /// let countdown = from_fn(3, |&n| 1..=n, |n, step| n - step, |&n| n == 0);
    /// assert_eq!(Search::new(countdown).count().value, 4);
    /// ```
    pub fn count(self) -> Outcome<u64> {
        counted(search::<P, O, _>(&self.problem, Count, self.controls))
    }

    /// Folds the solutions into one value. Their moves are copied only if `step` asks for them.
    ///
    /// ```
    /// # use ransack::{Search, from_fn};
    /// let countdown = from_fn(3, |&n| 1..=n, |n, step| n - step, |&n| n == 0);
    /// assert_eq!(Search::new(countdown).fold(0, |moves, node| moves + node.depth()).value, 8);
    /// ```
    pub fn fold<T>(
        self,
        initial: T,
        step: impl FnMut(T, Node<'_, P::State, P::Move>) -> T,
    ) -> Outcome<T> {
        self.visit(Fold::new(initial, step, ())).map(Fold::into_value)
    }

    /// Shows every node to `visitor`, which can skip subtrees or stop, and gives it back.
    ///
    /// ```
    /// # use ransack::{Flow, Node, Search, from_fn};
    /// let countdown = from_fn(3, |&n| 1..=n, |n, step| n - step, |&n| n == 0);
    /// let mut states = Vec::new();
    /// let _ = Search::new(countdown).visit(|node: Node<_, _>| {
    ///     states.push(*node.state());
    ///     if *node.state() == 2 { Flow::Skip } else { Flow::Continue }
    /// });
    /// assert_eq!(states, [3, 2, 1, 0, 0]);
    /// ```
    pub fn visit<V: Visitor<P::State, P::Move>>(self, visitor: V) -> Outcome<V> {
        search::<P, O, _>(&self.problem, Visit(visitor), self.controls).map(|visit| visit.0)
    }
}
