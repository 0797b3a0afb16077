//! A search shared out as a folder of jobs.

use std::path::{Path, PathBuf};

use super::file::{self, Writer};
use super::format::{self, Choice, JobTag, Kind, Manifest, Owner, Snapshot, Subtrees};
use super::{Checkpoint, Error, Identity, balance, paths, saved::Unfit, saved_fold};
use crate::depth_first::totals::Count;
use crate::problem::Problem;

const MANIFEST: &str = "jobs.json";

/// A folder of jobs that together count one puzzle's solutions, [fold](Jobs::split_fold) or
/// [tally](crate::Tally::split) them, or find its [best](crate::Optimizer::split).
///
/// Each job is a checkpoint of some subtrees, so it can run on any machine that sees the folder,
/// and can be killed and run again.
///
/// ```
/// use ransack::store::{Identity, Jobs};
/// use ransack::{Search, from_fn};
///
/// # let shared = tempfile::tempdir()?;
/// # let folder = shared.path().join("jobs");
/// let countdown = from_fn(12, |&n| 0..n, |_, &lower| lower, |&n| n == 0);
/// Jobs::split(&countdown, &folder, Identity::new("countdown", 1, vec!["12".into()]), 4)?;
///
/// let jobs = Jobs::open(&folder)?;
/// for job in [0, 1, 3] {
///     Search::new(countdown).count_resumable(&jobs.checkpoint(job)?)?.complete()?;
/// }
/// assert_eq!(jobs.merge()?.missing, [2]);
///
/// Search::new(countdown).count_resumable(&jobs.checkpoint(2)?)?.complete()?;
/// assert_eq!(jobs.merge()?.count, 2048);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Jobs {
    folder: PathBuf,
    identity: Identity,
    manifest: Manifest,
}

/// What a folder's jobs are to answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// How many solutions there are.
    Count,
    /// Which solution is best.
    #[non_exhaustive]
    Best {
        /// The `Debug` text of the score to [beat](crate::Optimizer::beat).
        beat: Option<String>,
    },
    /// Which solutions reach a score.
    #[non_exhaustive]
    AtLeast {
        /// The `Debug` text of the score given to [`at_least`](crate::Optimizer::at_least).
        score: String,
    },
    /// How many solutions each bucket has.
    Tally,
    /// What a fold of the solutions comes to.
    #[non_exhaustive]
    Fold {
        /// The name given to [`split_fold`](Jobs::split_fold).
        name: String,
    },
}

/// A question as files have it, with its score to beat.
type Asked = (Kind, Option<String>);

/// The work of each job, and what was done above them.
pub(super) struct Split {
    pub pending: Vec<Vec<Subtrees>>,
    pub nodes: u64,
    pub solutions: u64,
    pub surplus: i128,
    pub best: Option<Vec<Choice>>,
    /// Solutions above the jobs, which the first job keeps.
    pub kept: Vec<Vec<Choice>>,
}

impl Split {
    pub fn of<P: Problem>(problem: &P, plan: &balance::Plan<P>) -> Option<Split> {
        let pending = plan.jobs.iter().map(|frames| paths::store(problem, frames.iter()));
        let pending = pending.collect::<Option<_>>()?;
        let (nodes, solutions) = (plan.nodes, plan.solutions.len() as u64);
        Some(Split { pending, nodes, solutions, surplus: 0, best: None, kept: Vec::new() })
    }
}

/// The sum of a folder's jobs, with the saved progress of the unfinished ones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Merged {
    /// The solutions met. For a count, each is counted with its multiplicity, and this is the final
    /// answer once no job is missing.
    pub count: u64,
    /// The moves applied.
    pub nodes: u64,
    /// The numbers of the unfinished jobs.
    pub missing: Vec<usize>,
}

impl Jobs {
    /// The most jobs that a search can be split into.
    pub const MAX: usize = 10_000;

    /// Writes exactly `count` jobs of similar size into `folder`, which is created if need be.
    /// Some are empty if the tree is too small. A folder that holds this split already keeps its
    /// progress, and a job whose file is lost starts afresh.
    ///
    /// # Errors
    /// If `count` is not 1 to [`Jobs::MAX`], or the folder holds other jobs or cannot be written.
    pub fn split<P: Problem>(
        problem: &P,
        folder: impl AsRef<Path>,
        identity: Identity,
        count: usize,
    ) -> Result<Jobs, Error> {
        Jobs::write(folder.as_ref(), identity, (Kind::Count, None), count, &mut || {
            let plan = balance::plan(problem, count, u64::MAX, |_| true);
            Some(Split { surplus: plan.count.surplus, ..Split::of(problem, &plan)? })
        })
    }

    /// `split` gives `None` if the puzzle's moves vary.
    pub(super) fn write(
        folder: &Path,
        identity: Identity,
        asked: Asked,
        count: usize,
        split: &mut dyn FnMut() -> Option<Split>,
    ) -> Result<Jobs, Error> {
        if !(1..=Self::MAX).contains(&count) {
            return Err(Error::JobCount { count });
        }
        let path = folder.join(MANIFEST);
        std::fs::create_dir_all(folder)
            .map_err(|source| Error::Write { path: folder.into(), source })?;
        let earlier = file::read::<Manifest>(&path)?;
        if let Some(manifest) = &earlier {
            if !identity.0.is_named_as(&manifest.puzzle) || manifest.jobs != count {
                let found = format!("{} in {} jobs", manifest.puzzle, manifest.jobs);
                let expected = format!("{identity} in {count}");
                return Err(Error::Mismatch { path, found, expected });
            }
            let jobs = Self::open(folder)?;
            jobs.confirm(asked.clone())?;
            jobs.changes(&identity)?;
            if (0..count).all(|job| jobs.path(job).exists()) {
                return Ok(jobs);
            }
        }
        let writer = Writer::lock(&path)?;
        let Split { pending, nodes, solutions, surplus, best, mut kept } =
            split().ok_or_else(|| Error::MovesChanged { path: path.clone() })?;
        let puzzle = earlier.as_ref().map_or(&identity.0, |earlier| &earlier.puzzle).clone();
        let (identity, (question, beat)) = (Identity(puzzle.clone()), asked);
        let split = format::checksum(&pending);
        let manifest =
            Manifest { puzzle, jobs: count, split, nodes, solutions, surplus, question, beat };
        if earlier.is_some_and(|earlier| earlier.split != manifest.split) {
            let found = "a split that has lost a job".to_owned();
            let expected = "this one, which cuts the tree elsewhere; use a new folder".to_owned();
            return Err(Error::Mismatch { path, found, expected });
        }
        let jobs = Jobs { folder: folder.into(), identity, manifest };
        for (job, pending) in pending.into_iter().enumerate() {
            let (best, kept) = (best.clone(), std::mem::take(&mut kept));
            let empty = Snapshot::new(jobs.owner(job), Vec::new());
            let snapshot = if jobs.manifest.question.has_total() {
                Snapshot { stretches: saved_fold::stretches_of(pending, kept), ..empty }
            } else {
                Snapshot { best, kept, pending, ..empty }
            };
            jobs.create(job, snapshot)?;
        }
        // Written last, so that a folder with a manifest has all its jobs.
        writer.write(&jobs.manifest)?;
        writer.retire();
        Ok(jobs)
    }

    /// Opens a folder that [`split`](Jobs::split) wrote.
    ///
    /// # Errors
    /// If the folder's index is missing or damaged.
    pub fn open(folder: impl AsRef<Path>) -> Result<Jobs, Error> {
        Jobs::read(folder.as_ref())
    }

    fn read(folder: &Path) -> Result<Jobs, Error> {
        let path = folder.join(MANIFEST);
        let manifest: Manifest = file::read(&path)?.ok_or_else(|| file::missing(&path))?;
        if !(1..=Self::MAX).contains(&manifest.jobs) {
            return Err(Error::Damaged { path, reason: format!("it has {} jobs", manifest.jobs) });
        }
        let identity = Identity(manifest.puzzle.clone());
        Ok(Jobs { folder: folder.into(), identity, manifest })
    }

    /// The puzzle that the jobs belong to. A worker builds its problem from the arguments, and
    /// must check that the name and the revision are its own.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// The inputs whose [advisory fingerprints](Identity::advisory_fingerprint) differ in `now`
    /// from those of the split. A worker whose puzzle has inputs calls this before it runs a job.
    ///
    /// # Errors
    /// If any other fingerprint differs.
    pub fn changes(&self, now: &Identity) -> Result<Vec<String>, Error> {
        now.0.changes_since(&self.manifest.puzzle, &self.folder)
    }

    /// What the jobs are to answer.
    pub fn question(&self) -> Question {
        match (self.manifest.question.clone(), self.manifest.beat.clone()) {
            (Kind::Count, _) => Question::Count,
            (Kind::Tally, _) => Question::Tally,
            (Kind::Fold(name), _) => Question::Fold { name },
            (Kind::AtLeast, Some(score)) => Question::AtLeast { score },
            (_, beat) => Question::Best { beat },
        }
    }

    /// How many jobs there are.
    pub fn job_count(&self) -> usize {
        self.manifest.jobs
    }

    /// The checkpoint of job number `job`, from 0. Run it with `count_resumable`, or
    /// with the resumable form of another [question](Jobs::question).
    ///
    /// # Errors
    /// If there is no such job.
    pub fn checkpoint(&self, job: usize) -> Result<Checkpoint, Error> {
        if job >= self.job_count() {
            return Err(Error::NoSuchJob { job, count: self.job_count() });
        }
        let checkpoint = Checkpoint::new(self.path(job), self.identity.clone());
        Ok(Checkpoint { job: self.owner(job).job, ..checkpoint })
    }

    /// Adds up the jobs. It may be called while they run.
    ///
    /// # Errors
    /// If the jobs do not count, or count more than `u64` holds, or a job's file is missing,
    /// damaged, or from another split.
    pub fn merge(&self) -> Result<Merged, Error> {
        let mut count = Count { surplus: self.manifest.surplus };
        let merged = self.add_up((Kind::Count, None), &mut |job| {
            count.surplus = count.surplus.saturating_add(job.surplus);
            Ok(())
        })?;
        let overflow = || Error::Overflow { path: self.folder.clone() };
        Ok(Merged { count: count.total(merged.count).ok_or_else(overflow)?, ..merged })
    }

    /// `take` sees each job.
    pub(super) fn add_up(
        &self,
        asked: Asked,
        take: &mut dyn FnMut(&Snapshot) -> Result<(), Unfit>,
    ) -> Result<Merged, Error> {
        self.confirm(asked)?;
        let Manifest { nodes, solutions, .. } = self.manifest;
        let mut merged = Merged { count: solutions, nodes, missing: Vec::new() };
        for job in 0..self.job_count() {
            let path = self.path(job);
            let saved = file::read_snapshot(&path, &self.owner(job))?;
            let saved = saved.ok_or_else(|| file::missing(&path))?;
            take(&saved).map_err(|it| it.at(&path))?;
            let sums = merged
                .count
                .checked_add(saved.solutions)
                .zip(merged.nodes.checked_add(saved.nodes));
            let reason = || "its counts are impossibly large".into();
            (merged.count, merged.nodes) =
                sums.ok_or_else(|| Error::Damaged { path, reason: reason() })?;
            if !saved.is_finished() {
                merged.missing.push(job);
            }
        }
        Ok(merged)
    }

    /// Refuses any question but the jobs' own.
    fn confirm(&self, (question, beat): Asked) -> Result<(), Error> {
        let own = Owner { job: None, ..self.owner(0) };
        Owner { question, beat, ..own.clone() }.claim(&own, &self.folder)
    }

    /// Writes a job's first snapshot, unless an earlier split has done so.
    fn create(&self, job: usize, snapshot: Snapshot) -> Result<(), Error> {
        let path = self.path(job);
        if path.exists() {
            return file::read_snapshot(&path, &snapshot.owner).map(drop);
        }
        let writer = Writer::lock(&path)?;
        writer.write(&snapshot)?;
        // No worker can have begun a job that had no file.
        writer.retire();
        Ok(())
    }

    fn path(&self, job: usize) -> PathBuf {
        self.folder.join(format!("job-{job}.json"))
    }

    fn owner(&self, index: usize) -> Owner {
        let job = Some(JobTag { index, split: self.manifest.split });
        let (question, beat) = (self.manifest.question.clone(), self.manifest.beat.clone());
        Owner { question, beat, ..Owner::new(self.identity.0.clone(), job) }
    }
}
