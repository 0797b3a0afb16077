//! What a search for the best knows of the optimum: its best solution, and a proven bound.

use std::time::Duration;

use crate::control::{Instant, Stop, Strategy};
use crate::problem::{BestOf, Objective, Scored, Solution, SolutionOf, solution_at};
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

/// A solution, with its place in move order.
pub(crate) struct Incumbent<P: Objective> {
    pub score: P::Score,
    pub path: Vec<usize>,
    /// `None` until it is needed, as it takes a replay of `path`.
    pub solution: Option<SolutionOf<P>>,
}

impl<P: Objective> Clone for Incumbent<P> {
    fn clone(&self) -> Self {
        Incumbent {
            score: self.score.clone(),
            path: self.path.clone(),
            solution: self.solution.clone(),
        }
    }
}

impl<P: Objective> Incumbent<P> {
    pub fn at(path: Vec<usize>, score: P::Score) -> Self {
        Incumbent { score, path, solution: None }
    }

    fn take_scored(&mut self, problem: &P) -> BestOf<P> {
        let replayed = || solution_at(problem, self.path.iter().copied());
        let Solution { state, moves } = (self.solution.take().or_else(replayed))
            .expect("a puzzle gives the same moves on every call");
        Scored { state, moves, score: self.score.clone() }
    }
}

type OnImprovement<'a, P> = Box<dyn FnMut(&BestOf<P>) -> Result<(), Stop> + 'a>;
type OnGap<'a, V> = Box<dyn FnMut(Option<&V>, Option<&V>) + 'a>;

pub(crate) struct Bounds<'a, P: Objective> {
    pub incumbent: Option<Incumbent<P>>,
    /// The score to beat, and the text that stands for it in a file.
    pub beat: Option<(P::Score, String)>,
    /// Every solution that matches or beats `beat`, where those are wanted.
    pub kept: Option<Vec<Incumbent<P>>>,
    pub kept_bytes: usize,
    /// Called with each solution that beats all before it.
    pub on_improvement: Option<OnImprovement<'a, P>>,
    pub on_gap: Option<OnGap<'a, P::Score>>,
    /// Why `on_improvement` wants the search to end. It is not called again.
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
    pub fn offer(&mut self, problem: &P, mut found: Incumbent<P>) {
        if self.is_beaten_by(problem, &found.score) {
            if let (Some(report), None) = (&mut self.on_improvement, self.requested) {
                let scored = found.take_scored(problem);
                self.requested = report(&scored).err();
                found.solution = Some(scored.into());
            }
            self.incumbent = Some(found);
        } else if let Some(best) = &mut self.incumbent
            && best.score == found.score
            && found.path < best.path
        {
            *best = found;
        }
    }

    /// As `offer`, for a solution that the search meets once: it is kept too, if that is wanted.
    pub fn keep(&mut self, problem: &P, mut found: Incumbent<P>) {
        if let Some(kept) = &mut self.kept
            && self.beat.as_ref().is_none_or(|it| !problem.goal().prefers(&it.0, &found.score))
        {
            let scored = found.take_scored(problem);
            // The list may have twice the room that it uses, and is copied into the answer.
            self.kept_bytes += 3 * size_of_val(&found)
                + size_of_val(&*found.path)
                + size_of_val(&*scored.moves)
                + problem.heap_size(&scored.state);
            let (path, score) = (found.path.clone(), found.score.clone());
            kept.push(Incumbent { score, path, solution: Some(scored.into()) });
        }
        self.offer(problem, found);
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
        self.best_of(problem, self.incumbent.clone(), self.kept.clone(), self.bound(problem))
    }

    /// The answer of a search that is over.
    pub fn take_best(&mut self, problem: &P) -> BestFor<P> {
        let (bound, best, kept) = (self.bound(problem), self.incumbent.take(), self.kept.take());
        self.best_of(problem, best, kept, bound)
    }

    fn best_of(
        &self,
        problem: &P,
        best: Option<Incumbent<P>>,
        kept: Option<Vec<Incumbent<P>>>,
        bound: Option<P::Score>,
    ) -> BestFor<P> {
        let mut kept = kept.unwrap_or_default();
        let is_better =
            |a: &Incumbent<P>, b: &Incumbent<P>| problem.goal().prefers(&a.score, &b.score);
        kept.sort_unstable_by(|a, b| {
            is_better(b, a).cmp(&is_better(a, b)).then_with(|| a.path.cmp(&b.path))
        });
        let path = best.as_ref().or(kept.first()).map_or(Vec::new(), |it| it.path.clone());
        let all = Vec::from_iter(kept.into_iter().map(|mut it| it.take_scored(problem)));
        // A solution that only matches the least score is no incumbent.
        let best = best.map(|mut best| best.take_scored(problem));
        Best {
            solution: best.or_else(|| all.first().cloned()),
            all,
            bound,
            width: self.width,
            path,
        }
    }
}
