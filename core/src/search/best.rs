//! The solution with the best score.

use super::{Search, mode::EveryPath, threads::SharesTree};
use crate::control::{Outcome, Reply, drive};
use crate::optimize::bounds::Bounds;
use crate::optimize::branch_and_bound::{Bounding, BranchAndBound};
use crate::problem::{Objective, Problem, ScoredOf};

/// # Branch and bound
impl<P: Problem, T, O> Search<'_, P, T, O> {
    /// The solution with the best [score](Objective::score); of several, the first in move order.
    ///
    /// It is proven best if the outcome [is complete](Outcome::is_complete). A stopped search
    /// gives the best so far. For a bound beside it, or for a large problem, see
    /// [`Optimizer`](crate::Optimizer).
    ///
    /// ```
    /// use ransack::{Goal, Moves, Objective, Problem, Search};
    ///
    /// /// Cut a rod into pieces whose lengths have the largest product.
    /// struct Rod(u32);
    ///
    /// impl Problem for Rod {
    ///     type State = (u32, u32); // the length left, and the product so far
    ///     type Move = u32;
    ///     fn start(&self) -> (u32, u32) { (self.0, 1) }
    ///     fn moves(&self, &(left, _): &(u32, u32), out: &mut impl Moves<u32>) { out.extend(1..=left) }
    ///     fn apply(&self, &(left, product): &(u32, u32), cut: &u32) -> (u32, u32) {
    ///         (left - cut, product * cut)
    ///     }
    ///     fn is_solution(&self, &(left, _): &(u32, u32)) -> bool { left == 0 }
    /// }
    ///
    /// impl Objective for Rod {
    ///     type Score = u32;
    ///     fn goal(&self) -> Goal { Goal::Maximize }
    ///     fn score(&self, &(_, product): &(u32, u32)) -> u32 { product }
    ///     fn bound(&self, &(left, product): &(u32, u32)) -> Option<u32> { Some(product << left) }
    /// }
    ///
    /// let best = Search::new(Rod(10)).best().complete()?.unwrap();
    /// assert_eq!((best.score, best.moves), (36, vec![2, 2, 3, 3]));
    ///
    /// let mut scores = Vec::new();
    /// Search::new(Rod(5)).best_with(|better| scores.push(better.score)).complete()?;
    /// assert_eq!(scores, [1, 2, 3, 4, 6]);
    /// # Ok::<(), ransack::Stop>(())
    /// ```
    pub fn best<S>(self) -> Outcome<Option<ScoredOf<P, S>>>
    where
        P: Objective<Score = S>,
        O: EveryPath<P>,
        T: SharesTree<P, O, Bounding<P>>,
    {
        self.best_within(Bounds::new())
    }

    /// As [`best`](Self::best), calling `on_improvement` on this thread with each solution that beats
    /// all before it. It may [reply](Reply) with a break, when a solution is good enough. In
    /// parallel, the solutions on the way to the best may vary from run to run.
    pub fn best_with<S, R: Reply>(
        self,
        mut on_improvement: impl FnMut(&ScoredOf<P, S>) -> R,
    ) -> Outcome<Option<ScoredOf<P, S>>>
    where
        P: Objective<Score = S>,
        O: EveryPath<P>,
        T: SharesTree<P, O, Bounding<P>>,
    {
        let mut bounds = Bounds::new();
        bounds.on_improvement = Some(Box::new(|better| on_improvement(better).decide()));
        self.best_within(bounds)
    }

    fn best_within(self, bounds: Bounds<'_, P>) -> Outcome<Option<ScoredOf<P, P::Score>>>
    where
        P: Objective,
        T: SharesTree<P, O, Bounding<P>>,
    {
        let mut search = BranchAndBound::<P, _, T::Loop>::without_bound(self.threads, bounds);
        drive(&self.problem, &mut search, self.controls).map(|best| best.solution)
    }
}
