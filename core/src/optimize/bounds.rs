//! What a search for the best knows of the optimum: its best solution, and a proven bound.

use std::time::Duration;

use super::incumbent::{Incumbent, Kept, best_first};
use crate::control::{Instant, Stop, Strategy};
use crate::problem::{BestOf, Objective, Scored};
use crate::problem::{allows_more, bound_of, may_beat};

/// The least time between two reports of the score and the bound.
const REPORT_EVERY: Duration = Duration::from_millis(40);

/// The best solution that an [`Optimizer`](crate::Optimizer) found, and how far off it may be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Best<State, Move, Score> {
    /// The best solution so far.
    pub solution: Option<Scored<State, Move, Score>>,
    /// After [`at_least`](crate::Optimizer::at_least), the solutions so far that reach that score:
    /// best first, and equals in move order. Otherwise empty.
    pub all: Vec<Scored<State, Move, Score>>,
    /// A score that no solution beats. After a complete search it is the solution's score, or else
    /// the score that was to be beaten. `None` where the puzzle's own bounds prove nothing.
    pub bound: Option<Score>,
    /// For beam search, the width of the widest pass that it finished, or that ended the proof.
    pub width: Option<usize>,
    /// For `ransack-cli`: the index of each move of `solution`.
    #[doc(hidden)]
    pub path: Vec<usize>,
}

pub(crate) type BestFor<P> = Best<
    <P as crate::problem::Problem>::State,
    <P as crate::problem::Problem>::Move,
    <P as Objective>::Score,
>;

/// A strategy that seeks the best score.
pub(crate) trait Optimize<'a, P: Objective>: Strategy<P, Answer = BestFor<P>> {
    /// Its bounds, brought up to date.
    fn bounds(&mut self, problem: &P) -> &mut Bounds<'a, P>;
}

type OnImprovement<'a, P> = Box<dyn FnMut(&BestOf<P>) -> Result<(), Stop> + 'a>;
type OnGap<'a, V> = Box<dyn FnMut(Option<&V>, Option<&V>) + 'a>;

pub(crate) struct Bounds<'a, P: Objective> {
    pub incumbent: Option<Incumbent<P>>,
    /// The score to beat, and the text that stands for it in a file.
    pub beat: Option<(P::Score, String)>,
    /// Every solution that matches or beats `beat`, where those are wanted, in runs that are not empty.
    pub kept: Option<Vec<Vec<Kept<P>>>>,
    pub kept_bytes: usize,
    /// Called with each solution that beats all before it.
    pub on_improvement: Option<OnImprovement<'a, P>>,
    pub on_gap: Option<OnGap<'a, P::Score>>,
    /// Why `on_improvement` wants the search to end. Once this is set, the callback is not called
    /// again.
    pub requested: Option<Stop>,
    /// Whether nothing is left that could beat the threshold.
    pub is_proven: bool,
    /// The tightest bound so far on the solutions that beat the threshold.
    open_bound: Option<P::Score>,
    /// See [`Best::width`].
    pub width: Option<usize>,
    reported: Option<Instant>,
}

impl<'a, P: Objective> Bounds<'a, P> {
    pub fn new() -> Self {
        Bounds {
            incumbent: None,
            beat: None,
            kept: None,
            kept_bytes: 0,
            on_improvement: None,
            on_gap: None,
            requested: None,
            is_proven: false,
            open_bound: None,
            width: None,
            reported: None,
        }
    }

    /// The score that a solution must beat to be of interest.
    pub fn threshold(&self) -> Option<&P::Score> {
        self.incumbent.as_ref().map(|it| &it.score).or(self.beat.as_ref().map(|it| &it.0))
    }

    pub fn is_beaten_by(&self, problem: &P, score: &P::Score) -> bool {
        self.threshold().is_none_or(|threshold| problem.goal().prefers(score, threshold))
    }

    /// Takes `found` if it is better than the incumbent, or as good and earlier in move order.
    pub fn offer(&mut self, problem: &P, found: Incumbent<P>) {
        if self.is_beaten_by(problem, &found.score) {
            if let (Some(report), None) = (&mut self.on_improvement, self.requested) {
                self.requested = report(&found.to_scored(problem)).err();
            }
            self.incumbent = Some(found);
        } else if let Some(best) = &mut self.incumbent
            && best.score == found.score
            && best.is_after(&found.indices())
        {
            *best = found;
        }
    }

    /// Offers some solutions that the search meets only once, and keeps those that are wanted.
    pub fn keep(&mut self, problem: &P, mut run: Vec<Kept<P>>) {
        for Kept { scored: Scored { score, .. }, indices } in &run {
            let is_earlier_tie =
                |best: &Incumbent<P>| best.score == *score && best.is_after(indices);
            if self.is_beaten_by(problem, score)
                || self.incumbent.as_ref().is_some_and(is_earlier_tie)
            {
                self.offer(problem, Incumbent::at(indices.clone(), score.clone()));
            }
        }
        run.retain(|it| {
            self.beat
                .as_ref()
                .is_none_or(|least| !problem.goal().prefers(&least.0, &it.scored.score))
        });
        if let Some(kept) = self.kept.as_mut().filter(|_| !run.is_empty()) {
            run.shrink_to_fit();
            self.kept_bytes += run.iter().map(|it| it.bytes(problem)).sum::<usize>();
            kept.push(run);
        }
    }

    /// Records that no solution beats both `bound` and the threshold.
    pub fn tighten(&mut self, problem: &P, bound: Option<P::Score>) {
        if allows_more(problem.goal(), &self.open_bound, &bound) {
            self.open_bound = bound;
        }
    }

    /// Records what the puzzle itself says of all its solutions.
    pub fn bound_by_start(&mut self, problem: &P) {
        self.tighten(problem, bound_of(problem, &problem.start()));
    }

    /// Whether a solution that beats the threshold may exist.
    pub fn has_gap(&self, problem: &P) -> bool {
        !self.is_proven && may_beat(problem.goal(), &self.open_bound, self.threshold())
    }

    /// Why the search is over, if that is a matter of scores.
    pub fn verdict(&self, problem: &P) -> Result<(), Stop> {
        match self.requested {
            Some(stop) => Err(stop),
            None if self.has_gap(problem) => Ok(()),
            None => Err(Stop::Exhausted),
        }
    }

    #[cfg(feature = "checkpoint")]
    pub fn beat_text(&self) -> Option<String> {
        self.beat.as_ref().map(|beat| beat.1.clone())
    }

    fn bound(&self, problem: &P) -> Option<P::Score> {
        if self.has_gap(problem) { self.open_bound.clone() } else { self.threshold().cloned() }
    }

    pub fn is_report_due(&self) -> bool {
        self.on_gap.is_some() && self.reported.is_none_or(|at| at.elapsed() >= REPORT_EVERY)
    }

    pub fn report_if_due(&mut self, problem: &P) {
        if self.is_report_due() {
            self.reported = Some(Instant::now());
            let (score, bound) = (self.incumbent.as_ref().map(|it| &it.score), self.bound(problem));
            self.on_gap.iter_mut().for_each(|report| report(score, bound.as_ref()));
        }
    }

    /// The answer so far, for a search that may go on.
    pub fn to_best(&self, problem: &P) -> BestFor<P> {
        self.best_with(problem, self.kept.clone())
    }

    /// The answer of a search that is over.
    pub fn take_best(&mut self, problem: &P) -> BestFor<P> {
        let kept = self.kept.take();
        self.best_with(problem, kept)
    }

    fn best_with(&self, problem: &P, kept: Option<Vec<Vec<Kept<P>>>>) -> BestFor<P> {
        let kept = kept.map_or(Vec::new(), |runs| best_first(problem, runs));
        let (solution, path) = match (&self.incumbent, kept.first()) {
            (Some(best), _) => (Some(best.to_scored(problem)), best.indices()),
            // A solution that only matches the least score is no incumbent.
            (None, Some(first)) => (Some(first.scored.clone()), first.indices.clone()),
            (None, None) => (None, Vec::new()),
        };
        let all = kept.into_iter().map(|it| it.scored).collect();
        Best { solution, all, bound: self.bound(problem), width: self.width, path }
    }
}
