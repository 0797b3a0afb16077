//! The methods that an [`Optimizer`] can have.

use super::mode::{self, EveryPath, Plain};
#[cfg(feature = "checkpoint")]
use super::optimizer::Saved;
use super::optimizer::{AnyMethod, Optimizer};
use super::{Search, threads::SharesTree};
use crate::depth_first::engine::{Scheduler, Traversal};
use crate::optimize::beam::{Beam, SharesBeam};
use crate::optimize::branch_and_bound::{Bounding, BranchAndBound};
use crate::optimize::local_search::{LocalSearch, SharesMoves};
use crate::problem::{Keyed, Objective, Problem};

impl<'a, P: Objective, S, T: Traversal<P, Bounding<P>>> AnyMethod<'a, P>
    for BranchAndBound<'a, P, S, T>
where
    S: Scheduler<P, T, Bounding<P>>,
{
    #[cfg(feature = "checkpoint")]
    fn resumable(&mut self) -> Option<Saved<'_, P>> {
        Some(self)
    }
}

impl<'a, P: Objective, S: SharesBeam<P>> AnyMethod<'a, P> for Beam<'a, P, S> {
    #[cfg(feature = "checkpoint")]
    fn resumable(&mut self) -> Option<Saved<'_, P>> {
        Some(self)
    }
}

impl<'a, P: Objective + Keyed, S: SharesMoves<P>> AnyMethod<'a, P> for LocalSearch<'a, P, S> {}

/// # The best solution, with a bound
///
/// A search that no limit stops gives the same answer on any number of threads.
impl<'a, P: Problem, T, O> Search<'a, P, T, O> {
    /// The depth-first search of [`best`](Self::best), with all that an [`Optimizer`] adds. Of
    /// several best solutions it gives the first in move order.
    pub fn branch_and_bound(self) -> Optimizer<'a, P, mode::BranchAndBound>
    where
        P: Objective,
        O: EveryPath<P>,
        T: SharesTree<P, O, Bounding<P>>,
    {
        Optimizer::new(self.problem, self.controls, 0, |settings, _| {
            Box::new(BranchAndBound::<P, T, T::Loop>::new(T::MARKER, settings.bounds))
        })
    }

    /// Anytime beam search: a good solution at once, better ones as it widens, and a proof in the
    /// end.
    ///
    /// A pass goes layer by layer, and keeps in each the states with the best [guide](Objective::guide)
    /// or [bound](Objective::bound). The first pass keeps one state a layer, and each later pass
    /// four times as many as the pass before. Where a pass does not fit the memory limit, the
    /// search tries a pass of half the width, and ends with
    /// [`Stop::MemoryLimit`](crate::Stop::MemoryLimit).
    ///
    /// ```
    /// use ransack::{Search, Stop};
    #[doc = crate::problem::rod!()]
    ///
    /// let best = Search::new(Rod(10)).beam().best().complete()?;
    /// assert_eq!((best.solution.unwrap().score, best.bound), (36, Some(36)));
    /// assert_eq!(Search::new(Rod(10)).beam().width(2).best().stop, Stop::WidthLimit);
    /// # Ok::<(), Stop>(())
    /// ```
    pub fn beam(self) -> Optimizer<'a, P, mode::Beam>
    where
        P: Objective,
        O: Plain,
        T: SharesBeam<P>,
    {
        Optimizer::new(self.problem, self.controls, 0, |settings, _| {
            Box::new(Beam::new(T::MARKER, settings.bounds, settings.only_width, settings.grouping))
        })
    }

    /// Local search, for a puzzle whose states are whole solutions and whose moves are small
    /// changes. One `seed` gives one answer. Threads share the moves of each state, which pays
    /// where scoring is slow.
    ///
    /// A *climb* keeps the best distinct states that it has met, and tries all the moves of each,
    /// best first. It passes over states that are not solutions. Each further climb begins 2 to 128
    /// random moves away from the best state so far. The search ends with
    /// [`Stop::Stalled`](crate::Stop::Stalled), or is complete if a score meets the start's bound.
    ///
    /// States with equal [keys](Keyed) must have equal scores: up to 128 MiB of scores are
    /// remembered, so that a state is scored once. Keep scratch space for scoring in a
    /// `thread_local!`.
    ///
    /// ```
    /// use ransack::{Goal, Keyed, Moves, Objective, Problem, Search, Stop};
    ///
    /// /// Seat 0 to 7 in a row, so that neighbours differ as much as they can.
    /// struct Row;
    ///
    /// impl Problem for Row {
    ///     type State = [u8; 8];
    ///     type Move = (usize, usize);
    ///     fn start(&self) -> [u8; 8] { [0, 1, 2, 3, 4, 5, 6, 7] }
    ///     fn moves(&self, _: &[u8; 8], out: &mut impl Moves<(usize, usize)>) {
    ///         out.extend((0..8).flat_map(|a| (0..a).map(move |b| (a, b))))
    ///     }
    ///     fn apply(&self, row: &[u8; 8], &(a, b): &(usize, usize)) -> [u8; 8] {
    ///         let mut row = *row;
    ///         row.swap(a, b);
    ///         row
    ///     }
    ///     fn is_solution(&self, _: &[u8; 8]) -> bool { true }
    /// }
    ///
    /// impl Keyed for Row {
    ///     type Key = [u8; 8];
    ///     fn key(&self, row: &[u8; 8]) -> [u8; 8] { *row }
    /// }
    ///
    /// impl Objective for Row {
    ///     type Score = u8;
    ///     fn goal(&self) -> Goal { Goal::Maximize }
    ///     fn score(&self, row: &[u8; 8]) -> u8 { row.windows(2).map(|it| it[0].abs_diff(it[1])).sum() }
    /// }
    ///
    /// let climbed = Search::new(Row).local_search(1).width(4).best();
    /// assert_eq!((climbed.stop, climbed.value.solution.unwrap().score), (Stop::Stalled, 31));
    /// ```
    pub fn local_search(self, seed: u64) -> Optimizer<'a, P, mode::LocalSearch>
    where
        P: Objective + Keyed,
        O: Plain,
        T: SharesMoves<P>,
    {
        Optimizer::new(self.problem, self.controls, seed, |settings, _| {
            Box::new(LocalSearch::new(T::MARKER, settings.bounds, settings.tuning))
        })
    }
}
