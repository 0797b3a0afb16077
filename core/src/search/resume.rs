//! Searches that save to a checkpoint, and resume from it.

use super::lockstep::{LOCKSTEP_PAYS, Loop, SharesStates};
use super::mode::{Distinct, EveryPath, Layout, Lockstep};
use super::{Search, counted, threads::SharesTree};
use crate::control::{Outcome, Sequential};
use crate::depth_first::engine::{Pass, Recursion, Scheduler, Traversal};
use crate::depth_first::enumerate::Count;
use crate::optimize::bounds::Bounds;
use crate::optimize::branch_and_bound::{Bounding, BranchAndBound};
use crate::problem::{Masked, Objective, Problem, ScoredOf};
use crate::store::{Checkpoint, Error};

/// # Checkpoints
///
/// With the `checkpoint` feature; [`store`](crate::store) has an example. A file resumes on any
/// number of threads, in place, in lockstep or neither. The statistics' nodes and solutions are totals
/// over all runs, while limits count afresh. A solution limit is ignored, and a depth limit must be
/// the same in every run.
impl<P: Problem, T, O: EveryPath<P>> Search<'_, P, T, O> {
    /// As [`count`](Self::count), saving to `checkpoint` and resuming from it.
    ///
    /// # Errors
    /// If the file is damaged, another search's or in use, or cannot be read or written.
    pub fn count_resumable(self, checkpoint: &Checkpoint) -> Result<Outcome<u64>, Error>
    where
        T: SharesTree<P, O, Count>,
    {
        self.count_with::<T::Loop>(checkpoint)
    }
}

impl<P: Problem, T, O> Search<'_, P, T, O> {
    fn count_with<L: Traversal<P, Count>>(self, file: &Checkpoint) -> Result<Outcome<u64>, Error>
    where
        T: Scheduler<P, L, Count>,
    {
        let mut pass = Pass { keeps_paths: true, ..Pass::new(self.threads, Count) };
        file.drive(&self.problem, &mut pass, self.controls).map(counted)
    }

    /// As [`best`](Self::best), saving to `checkpoint` and resuming from it.
    ///
    /// # Errors
    /// As for [`count_resumable`](Self::count_resumable).
    pub fn best_resumable<S>(
        self,
        checkpoint: &Checkpoint,
    ) -> Result<Outcome<Option<ScoredOf<P, S>>>, Error>
    where
        P: Objective<Score = S>,
        O: EveryPath<P>,
        T: SharesTree<P, O, Bounding<P>>,
    {
        let mut search =
            BranchAndBound::<P, _, T::Loop>::without_bound(self.threads, Bounds::new());
        Ok(checkpoint.drive(&self.problem, &mut search, self.controls)?.map(|best| best.solution))
    }
}

impl<P: Masked, T, L: Layout<P>> Search<'_, P, T, Lockstep<L>> {
    /// Counts in lockstep, saving to `checkpoint` and resuming from it.
    ///
    /// # Errors
    /// If the file cannot be used.
    pub fn count_resumable(self, checkpoint: &Checkpoint) -> Result<Outcome<u64>, Error>
    where
        T: SharesStates<P, L, Count, Count>,
    {
        match LOCKSTEP_PAYS && self.controls.limits.depth.is_none() {
            true => self.count_with::<Loop<P, L>>(checkpoint),
            false => self.count_with::<Recursion<P>>(checkpoint),
        }
    }
}

impl<P: Problem> Search<'_, P, Sequential, Distinct> {
    /// Can never be called: it is here for the advice of its bound.
    #[doc(hidden)]
    pub fn count_resumable(self, _: &Checkpoint) -> Result<Outcome<u64>, Error>
    where
        // Without the binder, a bound that cannot hold would be an error here.
        for<'a> Distinct: EveryPath<P>,
    {
        unreachable!("a distinct search does not follow every path")
    }
}
