//! Branch and bound.
//!
//! Each segment prunes by the scores that it knows. An improvement ends the round; the caller's
//! thread then picks the incumbent and tells every segment. A segment that lies *before* the
//! incumbent in move order must still accept a tie, and a segment after the incumbent must not. So
//! on any number of threads, the answer is the best solution that comes first in move order.
//!
//! A search for every solution of at least some score is the same, with a threshold that stays put.

use std::time::Duration;

use super::bounds::{BestFor, Bounds, Optimize};
use super::incumbent::{Incumbent, Kept, Way};
use crate::control::{Fork, Instant, Monitor, Node, Stop, Strategy};
use crate::depth_first::engine::frontier::Frontier;
use crate::depth_first::engine::{Action, Admit, Observer, Pass, Scheduler, Status, Traversal};
use crate::problem::{Cursor, Objective, Restoration, allows_more, bound_of};

/// The most moves, and the most time, that go into tightening the bound of a stopped search.
const MOVES_FOR_BOUND: usize = 4096;
const TIME_FOR_BOUND: Duration = Duration::from_millis(15);
/// Kept solutions are held against the memory limit between rounds, so a segment with this many
/// bytes of them waits for the next.
const KEPT_PER_ROUND: usize = 128 << 10;

/// The score that a segment's solutions are held against.
#[derive(Clone)]
struct Threshold<V> {
    score: V,
    accepts_tie: bool,
}

pub(crate) struct Bounding<P: Objective> {
    threshold: Option<Threshold<P::Score>>,
    /// Whether the threshold stays put, so that all that reach it are kept.
    keeps_all: bool,
    kept: Vec<Kept<P>>,
    kept_bytes: usize,
    /// Whether a callback wants each improvement. If not, only the last is held.
    reports_each: bool,
    improvements: Vec<Incumbent<P>>,
}

impl<P: Objective> Bounding<P> {
    #[inline(never)]
    fn take(&mut self, problem: &P, node: Node<'_, P::State, P::Move>, score: P::Score) -> Action {
        if self.keeps_all {
            let kept = Kept::new(node.to_solution(), score, node.indices());
            self.kept_bytes += kept.bytes(problem);
            self.kept.push(kept);
            return if self.kept_bytes >= KEPT_PER_ROUND { Action::Wait } else { Action::Continue };
        }
        self.threshold = Some(Threshold { score: score.clone(), accepts_tie: false });
        if !self.reports_each {
            self.improvements.clear();
        }
        self.improvements
            .push(Incumbent { score, way: Way::Reached(node.to_path(), node.state.clone()) });
        Action::Announce
    }

    /// False where `score` is NaN.
    #[inline(always)]
    fn falls_short(&self, problem: &P, score: &P::Score) -> bool {
        self.threshold.as_ref().is_some_and(|threshold| {
            // Most scores that are asked about are better, which one comparison settles.
            !problem.goal().prefers(score, &threshold.score)
                && (problem.goal().prefers(&threshold.score, score)
                    || (!threshold.accepts_tie && threshold.score == *score))
        })
    }
}

impl<P: Objective> Observer<P> for Bounding<P> {
    const EXPECTS_CHAINS: bool = true;
    const SOLUTIONS_ONLY: bool = true;

    #[inline(always)]
    fn admit(&mut self, problem: &P, state: &P::State, _: usize) -> Admit {
        let hopeless = self.threshold.is_some()
            && problem.bound(state).is_some_and(|bound| self.falls_short(problem, &bound));
        if hopeless { Admit::Reject } else { Admit::Visit }
    }

    #[inline(always)]
    fn see(&mut self, problem: &P, node: Node<'_, P::State, P::Move>) -> Action {
        if !node.is_solution() {
            return Action::Continue;
        }
        let score = problem.score(node.state());
        if score.partial_cmp(&score).is_none() || self.falls_short(problem, &score) {
            return Action::Continue;
        }
        self.take(problem, node, score)
    }

    fn backlog(&self) -> usize {
        self.kept_bytes
    }

    #[inline(always)]
    fn prepare(&self, problem: &P, state: &P::State) -> bool {
        problem.prepare_bounds(state)
    }
}

impl<P: Objective> Fork for Bounding<P> {
    fn fork(&self) -> Self {
        Bounding {
            threshold: self.threshold.clone(),
            kept: Vec::new(),
            kept_bytes: 0,
            improvements: Vec::new(),
            ..*self
        }
    }
    fn merge(&mut self, mut later: Self) {
        self.improvements.append(&mut later.improvements);
        self.kept.append(&mut later.kept);
    }
}

/// The loosest bound among some unsearched subtrees.
pub(crate) struct OpenBound<V> {
    /// `None` while there is no subtree.
    loosest: Option<Option<V>>,
    moves_left: usize,
    time_spent: Duration,
}

impl<V: PartialOrd> OpenBound<V> {
    pub fn new() -> Self {
        OpenBound { loosest: None, moves_left: MOVES_FOR_BOUND, time_spent: Duration::ZERO }
    }

    /// Takes in a frontier. Frames near the start come first: they have the loosest bounds, and the
    /// bounds of the children that they have left may be much tighter.
    pub fn cover<P: Objective<Score = V>, K: Restoration<P>>(
        &mut self,
        problem: &P,
        frontier: &Frontier<P, K>,
    ) {
        let (goal, mut cursor) = (problem.goal(), None);
        for frame in frontier.frames().rev() {
            let state = K::held(&frame.state).unwrap_or_else(|| {
                cursor.get_or_insert_with(|| Cursor::start(problem)).seek::<K>(problem, &frame.path)
            });
            let mut bound = bound_of(problem, state);
            if self.loosest.as_ref().is_some_and(|loosest| !allows_more(goal, &bound, loosest)) {
                continue;
            }
            if let Some(left) = self.moves_left.checked_sub(frame.moves.len()) {
                self.moves_left = left;
                // A child that there is no time for may allow anything.
                let bounds = frame.moves.iter().map(|mv| {
                    let began = (self.time_spent < TIME_FOR_BOUND).then(Instant::now)?;
                    let bound = bound_of(problem, &problem.apply(state, mv));
                    self.time_spent += began.elapsed();
                    bound
                });
                let loosest = bounds.reduce(|a, b| if allows_more(goal, &b, &a) { b } else { a });
                bound = loosest.filter(|it| allows_more(goal, &bound, it)).unwrap_or(bound);
            }
            if self.loosest.as_ref().is_none_or(|loosest| allows_more(goal, &bound, loosest)) {
                self.loosest = Some(bound);
            }
        }
    }

    /// Tells `bounds` that nothing else is left to search.
    pub fn tighten<P: Objective<Score = V>>(self, problem: &P, bounds: &mut Bounds<'_, P>) {
        match self.loosest {
            Some(bound) => bounds.tighten(problem, bound),
            None => bounds.is_proven = true,
        }
    }
}

/// The threshold for a segment. `comes_first` says whether it goes on before a solution.
fn threshold<P: Objective>(
    bounds: &Bounds<'_, P>,
    comes_first: impl FnOnce(&Incumbent<P>) -> bool,
) -> Option<Threshold<P::Score>> {
    if let (Some(_), Some((least, _))) = (&bounds.kept, &bounds.beat) {
        return Some(Threshold { score: least.clone(), accepts_tie: true });
    }
    let accepts_tie = bounds.incumbent.as_ref().is_some_and(comes_first);
    Some(Threshold { score: bounds.threshold()?.clone(), accepts_tie })
}

/// Branch and bound on the threads `S`, with the loop `T`.
pub(crate) struct BranchAndBound<'a, P: Objective, S, T> {
    pub pass: Pass<T, Bounding<P>, S>,
    pub bounds: Bounds<'a, P>,
    wants_bound: bool,
}

impl<'a, P: Objective, S, T: Traversal<P, Bounding<P>>> BranchAndBound<'a, P, S, T> {
    pub fn new(threads: S, bounds: Bounds<'a, P>) -> Self {
        let (keeps_all, reports_each) = (bounds.kept.is_some(), bounds.on_improvement.is_some());
        let (threshold, kept, kept_bytes, improvements) = Default::default();
        let bounding =
            Bounding { threshold, keeps_all, kept, kept_bytes, reports_each, improvements };
        BranchAndBound { pass: Pass::new(threads, bounding), bounds, wants_bound: true }
    }

    /// For a caller that wants only the solution. No moves are then applied to tighten the final
    /// bound.
    pub fn without_bound(threads: S, bounds: Bounds<'a, P>) -> Self {
        BranchAndBound { wants_bound: false, ..Self::new(threads, bounds) }
    }

    /// Takes in the segments' improvements, and gives them all the score to beat.
    pub fn share_incumbent(&mut self, problem: &P) {
        let (segments, bounds) = (&mut self.pass.segments, &mut self.bounds);
        for segment in &mut *segments {
            segment.stop_waiting();
            let Bounding { improvements, kept, kept_bytes, .. } = &mut segment.observer;
            improvements.drain(..).for_each(|found| bounds.offer(problem, found));
            bounds.keep(problem, std::mem::take(kept));
            *kept_bytes = 0;
        }
        for segment in segments {
            let next = segment.work.frontier().frames().next();
            let comes_first =
                |best: &Incumbent<P>| next.is_some_and(|it| best.comes_after(&it.path, it.next));
            segment.observer.threshold = threshold(bounds, comes_first);
        }
    }

    fn tighten(&mut self, problem: &P) {
        self.bounds.bound_by_start(problem);
        let segments = &self.pass.segments;
        // The depth limit and a halt both leave subtrees that are on no frontier.
        if !segments.iter().any(|it| it.counts.cut || matches!(it.status, Status::Halted(_))) {
            let mut open = OpenBound::new();
            segments.iter().for_each(|segment| open.cover(problem, segment.work.frontier()));
            open.tighten(problem, &mut self.bounds);
        }
    }
}

impl<P: Objective, S, T: Traversal<P, Bounding<P>>> Strategy<P> for BranchAndBound<'_, P, S, T>
where
    S: Scheduler<P, T, Bounding<P>>,
{
    type Answer = BestFor<P>;

    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.pass.segments[0].observer.threshold =
            threshold(&self.bounds, |best| best.is_after(&[]));
        self.pass.start(problem, monitor)
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let all_memory = monitor.limits.memory;
        monitor.limits.memory = all_memory.saturating_sub(self.bounds.kept_bytes as u64);
        let searched = self.pass.round(problem, monitor);
        monitor.limits.memory = all_memory;
        self.share_incumbent(problem);
        if self.bounds.is_report_due() {
            self.tighten(problem);
            self.bounds.report_if_due(problem);
        }
        searched?;
        self.bounds.requested.map_or(monitor.room(self.bounds.kept_bytes).map(drop), Err)
    }

    fn finish(&mut self, problem: &P) -> Self::Answer {
        self.bounds(problem).take_best(problem)
    }
}

impl<'a, P: Objective, S, T: Traversal<P, Bounding<P>>> Optimize<'a, P>
    for BranchAndBound<'a, P, S, T>
where
    S: Scheduler<P, T, Bounding<P>>,
{
    fn bounds(&mut self, problem: &P) -> &mut Bounds<'a, P> {
        self.share_incumbent(problem);
        if self.wants_bound {
            self.tighten(problem);
        }
        &mut self.bounds
    }
}
