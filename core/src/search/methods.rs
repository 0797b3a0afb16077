//! The methods that an [`Optimizer`] can have.

use super::Search;
use super::mode::{self, EveryPath, Plain};
use super::optimizer::{Optimizer, Runs, Settings};
use crate::breadth_first::{beam::Beam, local_search::LocalSearch};
use crate::control::{Parallel, Sequential, drive};
use crate::depth_first::best::{Bounding, BranchAndBound};
use crate::problem::{Keyed, Objective, Problem};

/// The runs of the strategy that `$strategy` makes of the settings.
macro_rules! runs {
    (|$settings:pat_param| $strategy:expr) => {
        Runs {
            afresh: |problem, $settings, controls| drive(problem, $strategy, controls),
            #[cfg(feature = "checkpoint")]
            resumable: None,
        }
    };
    (resumable |$settings:pat_param| $strategy:expr) => {
        Runs {
            afresh: |problem, $settings, controls| drive(problem, $strategy, controls),
            #[cfg(feature = "checkpoint")]
            resumable: Some(|problem, $settings, controls, file| {
                file.drive(problem, $strategy, controls)
            }),
        }
    };
}

/// # Branch and bound, with a bound
impl<'a, P: Problem, O> Search<'a, P, Sequential, O> {
    /// The depth-first search of [`best`](Self::best), with all that an [`Optimizer`] adds. Of
    /// several best solutions it gives the first in move order.
    pub fn branch_and_bound(self) -> Optimizer<'a, P, mode::BranchAndBound>
    where
        P: Objective,
        O: EveryPath<P>,
    {
        let runs = runs! { resumable |it| {
            BranchAndBound::<P, _, O::Loop<Bounding<P>>>::new(Sequential, it.standing)
        }};
        Optimizer::new(self.problem, self.controls, runs, 0)
    }
}

impl<'a, P: Problem<State: Send + Sync, Move: Send + Sync> + Sync, O> Search<'a, P, Parallel, O> {
    /// Depth-first branch and bound. Threads share the incumbent.
    pub fn branch_and_bound(self) -> Optimizer<'a, P, mode::BranchAndBound>
    where
        P: Objective<Score: Send + Sync>,
        O: EveryPath<P>,
    {
        let runs = runs! { resumable |it| {
            BranchAndBound::<P, _, O::SharedLoop<Bounding<P>>>::new(Parallel, it.standing)
        }};
        Optimizer::new(self.problem, self.controls, runs, 0)
    }
}

/// # The best solution, with a bound
impl<'a, P: Problem, O> Search<'a, P, Sequential, O> {
    /// Anytime beam search: a good solution at once, better ones as it widens, and a proof in the
    /// end.
    ///
    /// A pass goes layer by layer, and keeps in each the states with the best [guide](Objective::guide)
    /// or [bound](Objective::bound). The first keeps one, and each further pass four times as many.
    /// Where a pass does not fit the memory limit, it tries one of half the width, and ends with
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
    {
        let runs = runs! { resumable |Settings { standing, only_width, grouping, .. }| {
            Beam::new(Sequential, standing, only_width, grouping)
        }};
        Optimizer::new(self.problem, self.controls, runs, 0)
    }

    /// Local search, for a puzzle whose states are whole solutions and whose moves are small
    /// changes. One `seed` gives one answer.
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
    {
        let runs = runs!(|it| LocalSearch::new(Sequential, it.standing, it.tuning));
        Optimizer::new(self.problem, self.controls, runs, seed)
    }
}

/// # The best solution, with a bound, in parallel
///
/// A search that no limit stops gives exactly the answer of its sequential namesake.
impl<'a, P: Problem<State: Send + Sync, Move: Send + Sync> + Sync, O> Search<'a, P, Parallel, O> {
    /// Anytime beam search. Threads share each layer.
    pub fn beam(self) -> Optimizer<'a, P, mode::Beam>
    where
        P: Objective<Score: Send + Sync>,
        O: Plain,
    {
        let runs = runs! { resumable |Settings { standing, only_width, grouping, .. }| {
            Beam::new(Parallel, standing, only_width, grouping)
        }};
        Optimizer::new(self.problem, self.controls, runs, 0)
    }

    /// Local search. Threads share the moves of each state, which pays where scoring is slow.
    pub fn local_search(self, seed: u64) -> Optimizer<'a, P, mode::LocalSearch>
    where
        P: Objective<Score: Send + Sync> + Keyed<Key: Send>,
        O: Plain,
    {
        let runs = runs!(|it| LocalSearch::new(Parallel, it.standing, it.tuning));
        Optimizer::new(self.problem, self.controls, runs, seed)
    }
}
