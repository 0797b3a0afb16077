//! Depth-first search in the current rayon pool.

use super::{Search, mode::EveryPath};
use super::{collect_into, counted};
use crate::control::{Fork, Node, Outcome, Parallel, Reply, Visitor, drive};
use crate::depth_first::engine::{Observer, Pass};
use crate::depth_first::enumerate::{Count, First, Fold, Visit};
use crate::depth_first::stream::{Buffer, Delivery};
use crate::problem::{Problem, SolutionOf};

/// # Depth-first search in parallel
///
/// A finished search gives exactly the answer of its sequential namesake.
///
/// ```
/// use ransack::{Search, from_fn};
///
/// let countdown = from_fn(12, |&n| 1..=n, |n, step| n - step, |&n| n == 0);
/// let search = Search::new(countdown);
/// assert_eq!(search.clone().parallel().first().value, search.clone().first().value);
/// assert_eq!(search.clone().parallel().all().value, search.clone().all().value);
/// let longest = search.parallel().fold(|| 0, |most, node| node.depth().max(most), usize::max);
/// assert_eq!(longest.value, 12);
/// ```
impl<P: Problem<State: Send + Sync, Move: Send + Sync> + Sync, O> Search<'_, P, Parallel, O> {
    /// The first solution in move order. A stopped search may give a later one.
    pub fn first(self) -> Outcome<Option<SolutionOf<P>>>
    where
        O: EveryPath<P>,
    {
        self.observe(First(None)).map(|first| first.0)
    }

    /// Every solution, in move order. A stopped search gives those before the first gap.
    pub fn all(self) -> Outcome<Vec<SolutionOf<P>>>
    where
        O: EveryPath<P>,
    {
        let mut all = Vec::new();
        let keep = collect_into(&mut all, &self.problem, self.controls.limits.memory);
        drive(&self.problem, Delivery::<P, _, O::SharedLoop<Buffer<P>>>::new(keep), self.controls)
            .map(|()| all)
    }

    /// Calls `receive` on this thread with each solution, in move order. It may
    /// [reply](Reply) with a break.
    ///
    /// However slow `receive` is, no more than about 64 MiB of solutions wait for it.
    pub fn for_each<R: Reply>(self, mut receive: impl FnMut(SolutionOf<P>) -> R) -> Outcome<()>
    where
        O: EveryPath<P>,
    {
        drive(
            &self.problem,
            Delivery::<P, _, O::SharedLoop<Buffer<P>>>::new(|found| receive(found).decide()),
            self.controls,
        )
    }
}

/// # Counting, folding and visiting in parallel
impl<P: Problem<State: Send + Sync, Move: Send + Sync> + Sync, O: EveryPath<P>>
    Search<'_, P, Parallel, O>
{
    fn observe<W: Observer<P> + Fork + Send>(self, observer: W) -> Outcome<W> {
        drive(&self.problem, Pass::<O::SharedLoop<W>, _, _>::new(Parallel, observer), self.controls)
    }

    /// The number of solutions.
    pub fn count(self) -> Outcome<u64> {
        counted(self.observe(Count))
    }

    /// Folds the solutions into one value.
    ///
    /// Each stretch of the search starts from `identity` and is folded with `step`. Neighbouring
    /// stretches are joined by `merge`, earlier first, so it must be associative.
    pub fn fold<T: Send>(
        self,
        identity: impl Fn() -> T + Sync,
        step: impl Fn(T, Node<'_, P::State, P::Move>) -> T + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> Outcome<T> {
        self.visit(Fold::new(identity(), &step, (&identity, &merge))).map(Fold::into_value)
    }

    /// Shows every node to `visitor` or one of its [forks](Fork), and gives them back merged.
    ///
    /// When one stops, the search finishes what comes before that node in move order, and drops
    /// the forks that saw what comes after.
    pub fn visit<V: Visitor<P::State, P::Move> + Fork + Send>(self, visitor: V) -> Outcome<V> {
        self.observe(Visit(visitor)).map(|visit| visit.0)
    }
}
