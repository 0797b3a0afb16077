//! A fold or a tally as a folder of jobs.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::format::{self, Kind};
use super::jobs::Split;
use super::saved::Unfit;
use super::{Error, Identity, Jobs, Merged, balance, paths};
use crate::problem::Problem;

impl Jobs {
    /// As [`split`](Jobs::split), for the fold called `name`. Run each job with
    /// [`fold_resumable`](crate::Search::fold_resumable), under the same name.
    ///
    /// ```
    /// use ransack::store::{Identity, Jobs};
    /// use ransack::{Node, Search, from_fn};
    ///
    /// # let shared = tempfile::tempdir()?;
    /// # let folder = shared.path().join("jobs");
    /// let countdown = from_fn(12, |&n| 0..n, |_, &lower| lower, |&n| n == 0);
    /// let identity = Identity::new("countdown", 1, vec!["12".into()]);
    /// let jobs = Jobs::split_fold(&countdown, &folder, identity, 3, "longest")?;
    ///
    /// let longer = |most: usize, node: Node<_, _>| most.max(node.depth());
    /// for job in [2, 0, 1] {
    ///     let file = jobs.checkpoint(job)?;
    ///     Search::new(countdown).fold_resumable(&file, "longest", || 0, longer, usize::max)?.complete()?;
    /// }
    /// let (longest, merged) = jobs.merge_fold("longest", || 0, usize::max)?;
    /// assert_eq!((longest, merged.missing), (12, vec![]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`split`](Jobs::split).
    pub fn split_fold<P: Problem>(
        problem: &P,
        folder: impl AsRef<Path>,
        identity: Identity,
        count: usize,
        name: &str,
    ) -> Result<Jobs, Error> {
        Jobs::split_total(problem, folder.as_ref(), identity, count, Kind::Fold(name.into()))
    }

    /// Joins the jobs' totals with `merge`, in move order, starting from `identity`. Once no job is
    /// [missing](Merged::missing), that is the answer of a sequential fold. It may be called while
    /// the jobs run.
    ///
    /// # Errors
    /// If the jobs are not of the fold called `name`, or a job's file is missing, damaged, from
    /// another split, or has a total of another type.
    pub fn merge_fold<T: DeserializeOwned>(
        &self,
        name: &str,
        identity: impl FnOnce() -> T,
        merge: impl FnMut(T, T) -> T,
    ) -> Result<(T, Merged), Error> {
        self.merge_total(Kind::Fold(name.into()), identity(), merge)
    }

    pub(crate) fn split_total<P: Problem>(
        problem: &P,
        folder: &Path,
        identity: Identity,
        count: usize,
        question: Kind,
    ) -> Result<Jobs, Error> {
        Jobs::write(folder, identity, (question, None), count, &mut || {
            let plan = balance::plan(problem, count, u64::MAX, |_| true);
            let store = |path: &crate::problem::Path<P::Move>| {
                paths::store_path(problem, &path.indices_from(0))
            };
            let kept = plan.solutions.iter().map(store).collect::<Option<_>>()?;
            Some(Split { kept, ..Split::of(problem, &plan)? })
        })
    }

    pub(crate) fn merge_total<T: DeserializeOwned>(
        &self,
        question: Kind,
        empty: T,
        merge: impl FnMut(T, T) -> T,
    ) -> Result<(T, Merged), Error> {
        let mut parts = Vec::new();
        let merged = self.add_up((question, None), &mut |job| {
            for stretch in &job.stretches {
                let Some(text) = &stretch.total else { continue };
                parts
                    .push((stretch.place.clone(), format::read_total(text).map_err(Unfit::Total)?));
            }
            Ok(())
        })?;
        // Stable, since the stretches of one place are in move order already.
        parts.sort_by(|a, b| a.0.cmp(&b.0));
        Ok((parts.into_iter().map(|(_, total)| total).fold(empty, merge), merged))
    }
}
