//! Searches that save to a checkpoint, and resume from it.

use super::lockstep::Loop;
use super::mode::{Distinct, Layout, Lockstep};
use super::{Search, counted, mode::EveryPath};
use crate::control::{Outcome, Parallel, Sequential, Standing};
use crate::depth_first::best::{Bounding, BranchAndBound};
use crate::depth_first::engine::{Pass, Recursion, Scheduler, Traversal};
use crate::depth_first::enumerate::Count;
use crate::problem::{BestOf, Masked, Objective, Problem, ScoredOf};
use crate::store::{Checkpoint, Error};

impl<P: Problem, S, O> Search<'_, P, S, O> {
    fn count_with<T: Traversal<P, Count>>(self, file: &Checkpoint) -> Result<Outcome<u64>, Error>
    where
        S: Scheduler<P, T, Count>,
    {
        let pass = Pass { keeps_paths: true, ..Pass::new(self.threads, Count) };
        file.drive(&self.problem, pass, self.controls).map(counted)
    }

    fn resume_best<T>(self, file: &Checkpoint) -> Result<Outcome<Option<BestOf<P>>>, Error>
    where
        P: Objective,
        T: Traversal<P, Bounding<P>>,
        S: Scheduler<P, T, Bounding<P>>,
    {
        let search = BranchAndBound::<P, _, T>::without_bound(self.threads, Standing::new());
        Ok(file.drive(&self.problem, search, self.controls)?.map(|best| best.solution))
    }

    fn count_in_lockstep<L: Layout<P>>(self, checkpoint: &Checkpoint) -> Result<Outcome<u64>, Error>
    where
        P: Masked,
        S: Scheduler<P, Loop<P, L>, Count> + Scheduler<P, Recursion<P>, Count>,
    {
        match self.controls.limits.depth {
            None => self.count_with::<Loop<P, L>>(checkpoint),
            Some(_) => self.count_with::<Recursion<P>>(checkpoint),
        }
    }
}

/// # Checkpoints
///
/// With the `checkpoint` feature; [`store`](crate::store) has an example. A file resumes on any
/// number of threads, in place, in lockstep or neither. The statistics' nodes and solutions are totals
/// over all runs, while limits count afresh. A solution limit is ignored, and a depth limit must be
/// the same in every run.
impl<P: Problem, O: EveryPath<P>> Search<'_, P, Sequential, O> {
    /// As [`count`](Self::count), saving to `checkpoint` and resuming from it.
    ///
    /// # Errors
    /// If the file is damaged, another search's or in use, or cannot be read or written.
    pub fn count_resumable(self, checkpoint: &Checkpoint) -> Result<Outcome<u64>, Error> {
        self.count_with::<O::Loop<Count>>(checkpoint)
    }
}

impl<P: Problem, O> Search<'_, P, Sequential, O> {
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
    {
        self.resume_best::<O::Loop<Bounding<P>>>(checkpoint)
    }
}

impl<P: Problem<State: Send + Sync, Move: Send + Sync> + Sync, O: EveryPath<P>>
    Search<'_, P, Parallel, O>
{
    /// Counts in parallel, saving to `checkpoint` and resuming from it.
    ///
    /// # Errors
    /// If the file cannot be used.
    pub fn count_resumable(self, checkpoint: &Checkpoint) -> Result<Outcome<u64>, Error> {
        self.count_with::<O::SharedLoop<Count>>(checkpoint)
    }
}

impl<P: Problem<State: Send + Sync, Move: Send + Sync> + Sync, O> Search<'_, P, Parallel, O> {
    /// Finds the best solution in parallel, saving to `checkpoint` and resuming from it.
    ///
    /// # Errors
    /// If the file cannot be used.
    pub fn best_resumable<S>(
        self,
        checkpoint: &Checkpoint,
    ) -> Result<Outcome<Option<ScoredOf<P, S>>>, Error>
    where
        P: Objective<Score = S>,
        S: Send + Sync,
        O: EveryPath<P>,
    {
        self.resume_best::<O::SharedLoop<Bounding<P>>>(checkpoint)
    }
}

impl<P: Masked, L: Layout<P>> Search<'_, P, Sequential, Lockstep<L>> {
    /// Counts in lockstep, saving to `checkpoint` and resuming from it.
    ///
    /// # Errors
    /// If the file cannot be used.
    pub fn count_resumable(self, checkpoint: &Checkpoint) -> Result<Outcome<u64>, Error> {
        self.count_in_lockstep::<L>(checkpoint)
    }
}

impl<P: Masked<State: Send + Sync, Move: Send + Sync> + Sync, L: Layout<P, Stack: Send>>
    Search<'_, P, Parallel, Lockstep<L>>
{
    /// Counts in lockstep and in parallel, saving to `checkpoint` and resuming from it.
    ///
    /// # Errors
    /// If the file cannot be used.
    pub fn count_resumable(self, checkpoint: &Checkpoint) -> Result<Outcome<u64>, Error> {
        self.count_in_lockstep::<L>(checkpoint)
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
