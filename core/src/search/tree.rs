//! Depth-first search in move order.

use super::mode::{EveryPath, Order};
use super::threads::{SharesSolutions, SharesTree};
use super::{Search, counted};
use crate::control::{Node, Outcome, Parallel, Reply, Sequential, Stop, Visitor, drive, push};
use crate::depth_first::enumerate::{Fold, Visit};
use crate::depth_first::{stream::Buffer, totals::Count};
use crate::problem::{Problem, SolutionOf, Uniqueness, solution_bytes};

/// # Depth-first search, in move order
///
/// The examples count down from 3 to 0, by any steps.
impl<P: Problem, T, O> Search<'_, P, T, O> {
    #[inline]
    fn observe<W>(self, observer: W) -> Outcome<W>
    where
        T: SharesTree<P, O, W>,
    {
        drive(&self.problem, &mut self.threads.pass(observer), self.controls)
    }

    /// The first solution. `None` means that there is none only if the outcome
    /// [is complete](Outcome::is_complete). A parallel search that is stopped may give a later one.
    ///
    /// ```
    /// # use ransack::{Search, from_fn};
    /// let countdown = from_fn(3, |&n| 1..=n, |n, step| n - step, |&n| n == 0);
    /// assert_eq!(Search::new(countdown).first().value.unwrap().moves, [1, 1, 1]);
    /// ```
    pub fn first(self) -> Outcome<Option<SolutionOf<P>>>
    where
        O: Order<P>,
        T: SharesTree<P, O, Buffer<P>>,
    {
        self.observe(Buffer::FIRST).map(|mut first| first.pop())
    }

    /// Every solution. A parallel search that is stopped gives only the solutions that come before
    /// the first unsearched subtree.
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
        T: SharesSolutions<P, O>,
    {
        let mut all = Vec::new();
        let mut keep = |solution| {
            let bytes = solution_bytes(&self.problem, &solution);
            push(&mut all, solution).map(|()| bytes)
        };
        self.threads.deliver(&self.problem, &mut keep, self.controls).map(|()| all)
    }

    /// Whether there is exactly one solution. It ends at the second, and is then complete. A search
    /// that is stopped gives what it has met so far, which proves nothing.
    ///
    /// Two paths to one state are two solutions, unless the search is [`distinct`](Search::distinct).
    /// A solution that [stands for several](Problem::multiplicity) is one.
    ///
    /// ```
    /// # use ransack::{Search, Uniqueness, from_fn};
    /// let countdown = |from| from_fn(from, |&n| 1..=n, |n, step| n - step, |&n| n == 0);
    /// assert!(matches!(Search::new(countdown(1)).unique().complete(), Ok(Uniqueness::One(_))));
    /// assert!(matches!(Search::new(countdown(3)).unique().complete(), Ok(Uniqueness::Several(..))));
    /// ```
    pub fn unique(self) -> Outcome<Uniqueness<P::State, P::Move>>
    where
        O: Order<P>,
        T: SharesSolutions<P, O>,
    {
        let most = self.controls.limits.solutions.min(2);
        let Outcome { value, stop, stats } = self.solution_limit(most).all();
        let mut found = value.into_iter();
        match (found.next(), found.next()) {
            (Some(a), Some(b)) => Outcome::new(Uniqueness::Several(a, b), Stop::Found, stats),
            (only, _) => Outcome::new(only.map_or(Uniqueness::None, Uniqueness::One), stop, stats),
        }
    }

    /// Calls `receive` with each solution as it is found. It may [reply](Reply) with a break.
    ///
    /// A parallel search calls it on this thread, in move order. However slow `receive` is, no more
    /// than about 64 MiB of solutions wait for it.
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
        T: SharesSolutions<P, O>,
    {
        self.threads.deliver(
            &self.problem,
            &mut |it| receive(it).decide().map(|()| 0),
            self.controls,
        )
    }
}

/// # Counting, folding and visiting, in move order
impl<P: Problem, T, O: Order<P>> Search<'_, P, T, O> {
    /// The number of solutions. A state that several paths reach counts once for each, unless the
    /// search is [`distinct`](Search::distinct). If [multiplicities](Problem::multiplicity) take
    /// the count past `u64`, it ends as `u64::MAX` with [`Stop::Overflow`].
    ///
    /// ```
    /// # use ransack::{Search, from_fn};
    /// let countdown = from_fn(3, |&n| 1..=n, |n, step| n - step, |&n| n == 0);
    /// assert_eq!(Search::new(countdown).count().value, 4);
    /// ```
    pub fn count(self) -> Outcome<u64>
    where
        T: SharesTree<P, O, Count>,
    {
        counted(self.observe(Count::default()))
    }

    /// Shows every node to `visitor`, which can skip subtrees or stop, and gives it back.
    ///
    /// In parallel, each stretch of the search has a [fork](crate::Fork) of the visitor, and they
    /// come back merged. When one fork answers `Flow::Stop`, the search finishes what comes before
    /// that node in move order, and drops the forks that saw what comes after.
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
    pub fn visit<V: Visitor<P::State, P::Move>>(self, visitor: V) -> Outcome<V>
    where
        T: SharesTree<P, O, Visit<V>>,
    {
        self.observe(Visit(visitor)).map(|visit| visit.0)
    }
}

impl<P: Problem, O: Order<P>> Search<'_, P, Sequential, O> {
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
}

impl<P: Problem<State: Send + Sync, Move: Send + Sync> + Sync, O: EveryPath<P>>
    Search<'_, P, Parallel, O>
{
    /// Folds the solutions into one value, in parallel.
    ///
    /// Each stretch of the search starts from `identity` and is folded with `step`. Neighbouring
    /// stretches are joined by `merge`, earlier first, so it must be associative.
    ///
    /// ```
    /// # use ransack::{Search, from_fn};
    /// let countdown = from_fn(12, |&n| 1..=n, |n, step| n - step, |&n| n == 0);
    /// let search = Search::new(countdown).parallel();
    /// assert_eq!(search.fold(|| 0, |most, node| node.depth().max(most), usize::max).value, 12);
    /// ```
    pub fn fold<T: Send>(
        self,
        identity: impl Fn() -> T + Sync,
        step: impl Fn(T, Node<'_, P::State, P::Move>) -> T + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> Outcome<T> {
        self.visit(Fold::new(identity(), &step, (&identity, &merge))).map(Fold::into_value)
    }
}
