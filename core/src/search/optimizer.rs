//! The best solution by a chosen method, with a bound on how far off it may be.

use std::{fmt, marker::PhantomData};

use super::Stepped;
use super::mode::{Beam, LocalSearch};
use crate::control::{Controls, Outcome, Reply, drive};
#[cfg(feature = "checkpoint")]
use crate::optimize::bounds::BestFor;
use crate::optimize::bounds::{Best, Bounds, Optimize};
use crate::optimize::incumbent::Incumbent;
use crate::optimize::{beam::Grouping, local_search::Tuning};
use crate::problem::{BestOf, Dominance, Objective, follow, score_of};
#[cfg(feature = "checkpoint")]
use crate::store::{Checkpoint, Error, Identity, Jobs, Merged, Resumable};

/// A search for the best solution: say what is known already, then ask for the [`best`](Self::best).
///
/// | Made by | Suits | Proves |
/// |---|---|---|
/// | [`Search::beam`](crate::Search::beam) | Solutions that are built a step at a time, above all with [`Dominance`] | Yes |
/// | [`Search::branch_and_bound`](crate::Search::branch_and_bound) | Tight bounds, little memory, clusters | Yes |
/// | [`Search::local_search`](crate::Search::local_search) | States that are whole solutions | No |
///
/// ```
/// use ransack::{Search, Stop};
#[doc = crate::problem::rod!()]
///
/// let stopped = Search::new(Rod(30)).node_limit(500).beam().best();
/// let (score, bound) = (stopped.value.solution.unwrap().score, stopped.value.bound.unwrap());
/// assert!(stopped.stop == Stop::NodeLimit && score <= 59_049 && 59_049 <= bound);
///
/// let unbeaten = Search::new(Rod(10)).branch_and_bound().beat(36).best().complete()?;
/// assert_eq!((unbeaten.solution, unbeaten.bound), (None, Some(36)));
///
/// let known = Search::new(Rod(10)).beam().start_from(&[3, 4, 3])?;
/// assert_eq!(known.best().complete()?.solution.unwrap().score, 36);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "an optimizer does nothing until it is asked for the `best`"]
pub struct Optimizer<'a, P: Objective, Method> {
    problem: P,
    controls: Controls<'a>,
    settings: Settings<'a, P>,
    build: Build<P>,
    method: PhantomData<Method>,
}

pub(super) struct Settings<'a, P: Objective> {
    pub bounds: Bounds<'a, P>,
    pub only_width: Option<usize>,
    pub grouping: Option<Grouping<P>>,
    pub tuning: Tuning,
}

/// Makes the strategy. It is captured where the puzzle is known to have the traits for the method
/// and its threads. The second argument only tells the compiler that `P` outlives the strategy.
type Build<P> = for<'s> fn(Settings<'s, P>, PhantomData<&'s P>) -> Box<dyn AnyMethod<'s, P> + 's>;

/// The strategy of an optimizer.
pub(super) trait AnyMethod<'a, P: Objective>: Optimize<'a, P> {
    #[cfg(feature = "checkpoint")]
    fn resumable(&mut self) -> Option<Saved<'_, P>> {
        None
    }
}

#[cfg(feature = "checkpoint")]
pub(super) type Saved<'s, P> = &'s mut dyn Resumable<P, Answer = BestFor<P>>;

/// The moves given to [`Optimizer::start_from`] do not lead from the start to a scored solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotASolution {
    /// The puzzle does not offer the move at this index.
    #[error("the known solution's move at index {0} is not legal")]
    IllegalMove(usize),
    /// The last state is no solution, or scores NaN.
    #[error("the known solution's moves are legal, but do not solve the puzzle")]
    Unsolved,
}

impl<'a, P: Objective, Method> Optimizer<'a, P, Method> {
    pub(super) fn new(problem: P, controls: Controls<'a>, seed: u64, build: Build<P>) -> Self {
        let tuning = Tuning { seed, width: 32, patience: 28 };
        let settings = Settings { bounds: Bounds::new(), only_width: None, grouping: None, tuning };
        Optimizer { problem, controls, settings, build, method: PhantomData }
    }

    /// Seeks only solutions that are strictly better than `score`. A complete search that finds
    /// none has proven that there is none.
    ///
    /// Files record the score's `Debug` text, and refuse a search with another score to beat.
    pub fn beat(mut self, score: P::Score) -> Self
    where
        P::Score: fmt::Debug,
    {
        let (text, bounds) = (format!("{score:?}"), &mut self.settings.bounds);
        let known = bounds.incumbent.take();
        (bounds.beat, bounds.kept) = (Some((score, text)), None);
        known.into_iter().for_each(|known| bounds.offer(&self.problem, known));
        self
    }

    /// Takes the solution that `moves` lead to as the best so far. Local search climbs from it,
    /// unless it falls short of a score to [`beat`](Self::beat).
    ///
    /// # Errors
    /// If they are not a solution.
    pub fn start_from(mut self, moves: &[P::Move]) -> Result<Self, NotASolution>
    where
        P::Move: PartialEq,
    {
        let (problem, mut path) = (&self.problem, Vec::new());
        let at = follow(problem, moves, &mut path);
        if path.len() < moves.len() {
            return Err(NotASolution::IllegalMove(path.len()));
        }
        let score = score_of(problem, &at.state).ok_or(NotASolution::Unsolved)?;
        self.settings.bounds.offer(problem, Incumbent::at(path, score));
        Ok(self)
    }

    /// Calls `report` on this thread, up to 25 times a second, with the best score so far and the
    /// [bound](Best::bound).
    pub fn on_gap(mut self, report: impl FnMut(Option<&P::Score>, Option<&P::Score>) + 'a) -> Self {
        self.settings.bounds.on_gap = Some(Box::new(report));
        self
    }

    /// The best solution, with a bound. It is proven best if the outcome
    /// [is complete](Outcome::is_complete).
    pub fn best(self) -> Outcome<Best<P::State, P::Move, P::Score>> {
        drive(&self.problem, &mut *(self.build)(self.settings, PhantomData), self.controls)
    }

    /// As [`best`](Self::best), a step at a time. After `parallel`, each step uses the pool.
    ///
    /// ```
    /// use ransack::{Search, StepLimit};
    #[doc = crate::problem::rod!()]
    ///
    /// let mut beam = Search::new(Rod(30)).beam().best_stepped();
    /// assert!(beam.step(StepLimit::Nodes(500)).is_pending());
    /// let so_far = beam.value();
    /// assert!(so_far.solution.unwrap().score <= 59_049 && so_far.bound >= Some(59_049));
    /// ```
    pub fn best_stepped(self) -> Stepped<'a, Best<P::State, P::Move, P::Score>>
    where
        P: 'a,
    {
        let method = (self.build)(self.settings, PhantomData);
        Stepped::new(self.problem, method, self.controls, |problem, method, _| {
            method.bounds(problem).to_best(problem)
        })
    }

    /// As [`best`](Self::best), calling `on_improvement` on this thread with solutions that beat
    /// all before them. It may [reply](Reply) with a break, when one is good enough. Each call
    /// copies the moves of its solution.
    pub fn best_with<R: Reply>(
        self,
        mut on_improvement: impl FnMut(&BestOf<P>) -> R,
    ) -> Outcome<Best<P::State, P::Move, P::Score>> {
        let mut settings = self.settings;
        settings.bounds.on_improvement = Some(Box::new(|better| on_improvement(better).decide()));
        drive(&self.problem, &mut *(self.build)(settings, PhantomData), self.controls)
    }

    /// As [`best`](Self::best), saving to `checkpoint` and resuming from it, on any number of
    /// threads. The method, the width and the score to beat must be the same in every run.
    ///
    /// # Errors
    /// If the file is damaged, another search's or in use, or cannot be read or written.
    #[cfg(feature = "checkpoint")]
    pub fn best_resumable(self, checkpoint: &Checkpoint) -> Result<Outcome<BestFor<P>>, Error>
    where
        Method: super::mode::Exact,
    {
        let mut method = (self.build)(self.settings, PhantomData);
        let resumable = method.resumable().expect("every exact method can be saved");
        checkpoint.drive(&self.problem, resumable, self.controls)
    }
}

impl<P: Objective> Optimizer<'_, P, super::mode::BranchAndBound> {
    /// Seeks every solution that matches or beats `score`, and lists them in [`Best::all`]. It
    /// replaces any score given to [`beat`](Self::beat). Checkpoints and jobs record the score, and
    /// refuse another. The list is held to the memory limit.
    ///
    /// ```
    /// use ransack::Search;
    #[doc = crate::problem::rod!()]
    ///
    /// let good = Search::new(Rod(5)).branch_and_bound().at_least(5).best().complete()?;
    /// assert!(good.all.iter().map(|it| &it.moves[..]).eq([&[2, 3][..], &[3, 2], &[5]]));
    /// # Ok::<(), ransack::Stop>(())
    /// ```
    pub fn at_least(self, score: P::Score) -> Self
    where
        P::Score: fmt::Debug,
    {
        let mut optimizer = self.beat(score);
        optimizer.settings.bounds.kept = Some(Vec::new());
        optimizer
    }
}

impl<P: Objective> Optimizer<'_, P, Beam> {
    /// Makes one pass, which keeps `width` states of each layer (at least 1). It ends with
    /// [`Stop::WidthLimit`](crate::Stop::WidthLimit), unless that proves its answer.
    pub fn width(mut self, width: usize) -> Self {
        self.settings.only_width = Some(width.max(1));
        self
    }

    /// Drops each state that another of its layer [dominates](Dominance).
    pub fn dominance(mut self) -> Self
    where
        P: Dominance,
    {
        self.settings.grouping = Some(Grouping::new());
        self
    }
}

impl<P: Objective> Optimizer<'_, P, LocalSearch> {
    /// How many of the best states a climb keeps (at least 1; the default is 32). A climb ends
    /// once it has tried every move of each, so a wider one takes longer and crosses deeper dips.
    pub fn width(mut self, width: usize) -> Self {
        self.settings.tuning.width = width.max(1);
        self
    }

    /// Ends after this many climbs in a row that find nothing better; the default is 28. With 0
    /// there is one climb, and with `u64::MAX` only a limit ends the search.
    pub fn patience(mut self, climbs: u64) -> Self {
        self.settings.tuning.patience = climbs;
        self
    }
}

/// # Jobs
///
/// With the `checkpoint` feature. Run each job with [`best_resumable`](Self::best_resumable) on its
/// [checkpoint](Jobs::checkpoint). Running jobs share their best solution through the folder.
///
/// ```
/// use ransack::{Search, store::Identity};
#[doc = crate::problem::rod!()]
///
/// # let shared = tempfile::tempdir()?;
/// # let folder = shared.path().join("jobs");
/// let optimizer = || Search::new(Rod(10)).branch_and_bound();
/// let jobs = optimizer().split(&folder, Identity::new("rod", 1, vec!["10".into()]), 3)?;
/// for job in [2, 0, 1] {
///     optimizer().best_resumable(&jobs.checkpoint(job)?)?.complete()?;
/// }
/// let (best, merged) = optimizer().merge(&jobs)?;
/// assert_eq!((best.solution.unwrap().moves, merged.missing), (vec![2, 2, 3, 3], vec![]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[cfg(feature = "checkpoint")]
impl<P: Objective> Optimizer<'_, P, super::mode::BranchAndBound> {
    /// As [`Jobs::split`], for the best solution. Unless it has a solution to
    /// [start from](Self::start_from) or seeks [several](Self::at_least), it first searches a
    /// million nodes for one to prune with. It then samples the tree. A node limit shortens both;
    /// other limits are ignored.
    ///
    /// # Errors
    /// As for [`Jobs::split`].
    pub fn split(
        self,
        folder: impl AsRef<std::path::Path>,
        identity: Identity,
        count: usize,
    ) -> Result<Jobs, Error> {
        let (bounds, nodes) = (self.settings.bounds, self.controls.limits.nodes);
        Jobs::split_best(&self.problem, bounds, nodes, folder.as_ref(), identity, count)
    }

    /// The best of the jobs so far, and their totals. Once none is [missing](Merged::missing), it
    /// is the answer of [`best`](Self::best).
    ///
    /// # Errors
    /// If a job's file is missing, damaged, or from another split or search.
    pub fn merge(self, jobs: &Jobs) -> Result<(BestFor<P>, Merged), Error> {
        jobs.merge_best(&self.problem, self.settings.bounds)
    }
}

impl<P: Objective + fmt::Debug, Method> fmt::Debug for Optimizer<'_, P, Method> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Optimizer")
            .field("problem", &self.problem)
            .field("controls", &self.controls)
            .finish_non_exhaustive()
    }
}
