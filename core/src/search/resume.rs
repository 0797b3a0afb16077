//! Searches that save to a checkpoint, and resume from it.

use serde::{Serialize, de::DeserializeOwned};

use super::lockstep::{Loop, SharesStates};
use super::mode::{Distinct, EveryPath, Layout, Lockstep};
use super::{Run, Search, counted, threads::SharesTree};
use crate::control::{Node, Outcome, Sequential};
use crate::depth_first::engine::{Pass, Recursion, Scheduler, Traversal};
use crate::depth_first::enumerate::{Fold, Visit, VisitStates};
use crate::depth_first::stream::Buffer;
use crate::depth_first::totals::{Count, CountStates};
use crate::optimize::bounds::Bounds;
use crate::optimize::branch_and_bound::{Bounding, BranchAndBound};
use crate::problem::{Masked, Objective, Problem, ScoredOf, SolutionOf};
use crate::store::{Checkpoint, Error, HasCount, Kind, SavedFold, Total};

/// A fold that can fork, with the closures `F`, `I` and `M`.
type Forking<'f, V, F, I, M> = Fold<V, &'f F, (&'f I, &'f M)>;

/// # Checkpoints
///
/// With the `checkpoint` feature; [`store`](crate::store) has an example. A file resumes on any
/// number of threads, and with or without `in_place` or `lockstep`. The statistics' nodes and
/// solutions are totals over all runs, while each run gets the whole of its limits. A solution
/// limit is ignored, and a depth limit must be the same in every run.
impl<P: Problem, T, O: EveryPath<P>> Search<'_, P, T, O> {
    /// As [`count`](Self::count), saving to `checkpoint` and resuming from it.
    ///
    /// # Errors
    /// If the file is damaged, another search's or in use, or cannot be read or written.
    pub fn count_resumable(self, checkpoint: &Checkpoint) -> Result<Outcome<u64>, Error>
    where
        T: SharesTree<P, O, Count>,
    {
        let (problem, run) = self.into_run();
        run.saved_count::<_, T::Loop, _>(&problem, Count::default(), checkpoint)
    }

    /// As the parallel [`fold`](Self::fold), on any threads, saving to `checkpoint` and resuming from
    /// it. The total may be of any type that serde can write and read back. The file records `name`,
    /// and refuses a fold of another name.
    ///
    /// Keep the whole result in the total. Work since the last save is done again after a crash, so
    /// anything that `step` or the puzzle adds up elsewhere would be wrong.
    ///
    /// ```
    /// use ransack::store::{Checkpoint, Identity};
    /// use ransack::{Node, Search, from_fn};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("countdown.json");
    /// let countdown = from_fn(12, |&n| 0..n, |_, &lower| lower, |&n| n == 0);
    /// let file = Checkpoint::new(path, Identity::new("countdown", 1, vec!["12".into()]));
    /// let add = |moves: usize, node: Node<_, _>| moves + node.depth();
    /// let run = |nodes| {
    ///     Search::new(countdown).node_limit(nodes).fold_resumable(&file, "moves", || 0, add, |a, b| a + b)
    /// };
    /// assert!(!run(1000)?.is_complete());
    /// assert_eq!(run(u64::MAX)?.complete()?, 13_312);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`count_resumable`](Self::count_resumable), or if the total cannot be written or read.
    pub fn fold_resumable<V, I, F, M>(
        self,
        checkpoint: &Checkpoint,
        name: &str,
        identity: I,
        step: F,
        merge: M,
    ) -> Result<Outcome<V>, Error>
    where
        V: Serialize + DeserializeOwned,
        I: Fn() -> V,
        F: Fn(V, Node<'_, P::State, P::Move>) -> V,
        M: Fn(V, V) -> V,
        T: for<'f> SharesTree<P, O, Visit<Forking<'f, V, F, I, M>>>,
    {
        let (problem, run) = self.into_run();
        let fold = Visit(Fold::new(identity(), &step, (&identity, &merge)));
        let saved = run.saved_in_order(&problem, fold, Kind::Fold(name.into()), checkpoint);
        Ok(saved?.map(|it| it.0.into_value()))
    }
}

impl<P: Problem, T, O> Search<'_, P, T, O> {
    /// As [`first`](Self::first), saving to `checkpoint` and resuming from it.
    ///
    /// # Errors
    /// As for [`count_resumable`](Self::count_resumable).
    pub fn first_resumable(
        self,
        checkpoint: &Checkpoint,
    ) -> Result<Outcome<Option<SolutionOf<P>>>, Error>
    where
        O: EveryPath<P>,
        T: SharesTree<P, O, Buffer<P>>,
    {
        let mut pass = self.threads.pass(Buffer::FIRST);
        let outcome = checkpoint.drive(&self.problem, &mut pass, self.controls)?;
        // A solution from the file has a segment of its own, which one thread does not merge.
        Ok(outcome.map(|mut first| first.pop().or_else(|| pass.segments.pop()?.observer.pop())))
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
        T: for<'p> SharesStates<P, L, CountStates<'p, P>, Count>,
    {
        let ((problem, run), count) = (self.into_run(), Count::default());
        if run.suits_lockstep() {
            run.saved_count::<_, Loop<P, L>, _>(&problem, CountStates(count, &problem), checkpoint)
        } else {
            run.saved_count::<_, Recursion<P>, _>(&problem, count, checkpoint)
        }
    }

    /// Folds the solved states in lockstep, saving to `checkpoint` and resuming from it. There is no
    /// move order, so `merge` must be commutative too.
    ///
    /// # Errors
    /// If the file cannot be used, or the total cannot be written or read.
    pub fn fold_resumable<V, I, F, M>(
        self,
        checkpoint: &Checkpoint,
        name: &str,
        identity: I,
        step: F,
        merge: M,
    ) -> Result<Outcome<V>, Error>
    where
        V: Serialize + DeserializeOwned,
        I: Fn() -> V,
        F: Fn(V, &P::State) -> V,
        M: Fn(V, V) -> V,
        T: for<'f> SharesStates<
                P,
                L,
                Forking<'f, V, F, I, M>,
                VisitStates<Forking<'f, V, F, I, M>>,
            >,
    {
        let ((problem, run), question) = (self.into_run(), Kind::Fold(name.into()));
        let fold = Fold::new(identity(), &step, (&identity, &merge));
        Ok(match run.suits_lockstep() {
            true => run.saved::<_, Loop<P, L>, _>(&problem, fold, question, checkpoint)?,
            false => run
                .saved::<_, Recursion<P>, _>(&problem, VisitStates(fold), question, checkpoint)?
                .map(|it| it.0),
        }
        .map(Fold::into_value))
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

impl<T, O> Run<'_, T, O> {
    fn saved_count<P: Problem, L: Traversal<P, W>, W: HasCount>(
        self,
        problem: &P,
        count: W,
        file: &Checkpoint,
    ) -> Result<Outcome<u64>, Error>
    where
        T: Scheduler<P, L, W>,
    {
        let mut pass = Pass { keeps_paths: true, ..Pass::new(self.threads, count) };
        Ok(counted(file.drive(problem, &mut pass, self.controls)?.map(|mut it| *it.count())))
    }

    pub(super) fn saved<P: Problem, L: Traversal<P, W>, W: Total<P>>(
        self,
        problem: &P,
        empty: W,
        question: Kind,
        file: &Checkpoint,
    ) -> Result<Outcome<W>, Error>
    where
        T: Scheduler<P, L, W>,
    {
        file.drive(
            problem,
            &mut SavedFold::<L, W, T>::new(question, self.threads, empty),
            self.controls,
        )
    }

    pub(super) fn saved_in_order<P: Problem, W: Total<P>>(
        self,
        problem: &P,
        empty: W,
        question: Kind,
        file: &Checkpoint,
    ) -> Result<Outcome<W>, Error>
    where
        T: SharesTree<P, O, W>,
    {
        self.saved::<P, T::Loop, W>(problem, empty, question, file)
    }
}
