//! Counting the solutions of each bucket.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::Zero;
#[cfg(feature = "checkpoint")]
use serde::{Serialize, de::DeserializeOwned};

use super::Search;
use super::lockstep::{Loop, SharesStates};
#[cfg(feature = "checkpoint")]
use super::mode::EveryPath;
use super::mode::{Layout, Lockstep, Order, Plain};
use super::threads::SharesTree;
use crate::control::{Outcome, drive};
use crate::depth_first::engine::Recursion;
use crate::depth_first::totals::{Buckets, Sums};
use crate::dynamic::layers::{Layers, SharesCounts};
use crate::problem::{Keyed, Masked, Problem, Tallied};
#[cfg(feature = "checkpoint")]
use crate::store::{Checkpoint, Error, Identity, Jobs, Kind, Merged};

type ByBucket<P> = BTreeMap<<P as Tallied>::Bucket, BigUint>;

/// A [`Search`] that keeps a separate count for each [bucket](Tallied). It comes from
/// [`Search::tally`].
///
/// Each method gives the buckets that have solutions, with counts that are exact at any size. The
/// memory limit does not count the buckets.
#[derive(Clone, Debug)]
#[must_use = "a tally does nothing until it is asked to `count`"]
pub struct Tally<'a, P, Threads, Traversal>(Search<'a, P, Threads, Traversal>);

/// # Tallies
impl<'a, P: Problem, T, O> Search<'a, P, T, O> {
    /// ByBucket the solutions of each bucket separately. This call comes last before the question,
    /// after the limits and any `parallel` or `lanes`. [`Tallied`] has an example.
    pub fn tally(self) -> Tally<'a, P, T, O>
    where
        P: Tallied,
    {
        Tally(self)
    }
}

fn widened<B: Ord>(sums: Sums<B>) -> BTreeMap<B, BigUint> {
    sums.into_iter().map(|(bucket, count)| (bucket, count.into())).collect()
}

impl<P: Tallied, T, O: Order<P>> Tally<'_, P, T, O> {
    /// As [`Search::count`], for each bucket.
    pub fn count(self) -> Outcome<ByBucket<P>>
    where
        T: for<'p> SharesTree<P, O, Buckets<'p, P>>,
    {
        let Search { problem, controls, threads, .. } = self.0;
        drive(&problem, &mut threads.pass(Buckets::new(&problem)), controls)
            .map(|it| widened(it.sums))
    }
}

impl<P: Tallied + Masked, T, L: Layout<P>> Tally<'_, P, T, Lockstep<L>> {
    /// As [`Search::count`], for each bucket, in lockstep.
    pub fn count(self) -> Outcome<ByBucket<P>>
    where
        T: for<'p> SharesStates<P, L, Buckets<'p, P>, Buckets<'p, P>>,
    {
        let (problem, run) = self.0.into_run();
        let buckets = Buckets::new(&problem);
        match run.suits_lockstep() {
            true => run.in_any_order::<_, Loop<P, L>, _>(&problem, buckets),
            false => run.in_any_order::<_, Recursion<P>, _>(&problem, buckets),
        }
        .map(|it| widened(it.sums))
    }
}

impl<P: Tallied, T, O> Tally<'_, P, T, O> {
    /// As [`Search::count_by_layers`], for each bucket.
    pub fn count_by_layers(self) -> Outcome<ByBucket<P>>
    where
        P: Keyed,
        T: SharesCounts<P>,
        O: Plain,
    {
        let (Search { problem, controls, threads, .. }, mut counts) =
            (self.0, ByBucket::<P>::new());
        let mut add = |solved: &P::State, count: BigUint| {
            if !count.is_zero() {
                *counts.entry(problem.bucket(solved)).or_default() += count;
            }
        };
        let ended =
            drive(&problem, &mut Layers::new(threads, threads.count(), Some(&mut add)), controls);
        ended.map(|_| counts)
    }
}

#[cfg(feature = "checkpoint")]
impl<P: Tallied<Bucket: Serialize + DeserializeOwned>, T, O: EveryPath<P>> Tally<'_, P, T, O> {
    /// As [`count`](Self::count), saving to `checkpoint` and resuming from it. It also runs a job.
    ///
    /// # Errors
    /// As for [`Search::count_resumable`].
    pub fn count_resumable(self, checkpoint: &Checkpoint) -> Result<Outcome<ByBucket<P>>, Error>
    where
        T: for<'p> SharesTree<P, O, Buckets<'p, P>>,
    {
        let (problem, run) = self.0.into_run();
        let saved = run.saved_in_order(&problem, Buckets::new(&problem), Kind::Tally, checkpoint);
        Ok(saved?.map(|it| widened(it.sums)))
    }
}

#[cfg(feature = "checkpoint")]
impl<P, T, L: Layout<P>> Tally<'_, P, T, Lockstep<L>>
where
    P: Tallied<Bucket: Serialize + DeserializeOwned> + Masked,
{
    /// Tallies in lockstep, saving to `checkpoint` and resuming from it. It also runs a job.
    ///
    /// # Errors
    /// As for [`Search::count_resumable`].
    pub fn count_resumable(self, checkpoint: &Checkpoint) -> Result<Outcome<ByBucket<P>>, Error>
    where
        T: for<'p> SharesStates<P, L, Buckets<'p, P>, Buckets<'p, P>>,
    {
        let (problem, run) = self.0.into_run();
        let buckets = Buckets::new(&problem);
        let saved = match run.suits_lockstep() {
            true => run.saved::<_, Loop<P, L>, _>(&problem, buckets, Kind::Tally, checkpoint),
            false => run.saved::<_, Recursion<P>, _>(&problem, buckets, Kind::Tally, checkpoint),
        };
        Ok(saved?.map(|it| widened(it.sums)))
    }
}

#[cfg(feature = "checkpoint")]
impl<P: Tallied<Bucket: DeserializeOwned>, T, O> Tally<'_, P, T, O> {
    /// As [`Jobs::split`], for a tally. Run each job with `count_resumable` on its
    /// [checkpoint](Jobs::checkpoint).
    ///
    /// # Errors
    /// As for [`Jobs::split`].
    pub fn split(
        self,
        folder: impl AsRef<std::path::Path>,
        identity: Identity,
        count: usize,
    ) -> Result<Jobs, Error> {
        Jobs::split_total(&self.0.problem, folder.as_ref(), identity, count, Kind::Tally)
    }

    /// The tally of the jobs so far, which is whole once none is [missing](Merged::missing).
    ///
    /// # Errors
    /// If a job's file is missing, damaged, or from another split or search.
    pub fn merge(self, jobs: &Jobs) -> Result<(ByBucket<P>, Merged), Error> {
        let (sums, merged) = jobs.merge_total(Kind::Tally, Sums::new(), |mut sums, later| {
            crate::depth_first::totals::add_sums(&mut sums, later);
            sums
        })?;
        Ok((widened(sums), merged))
    }
}
