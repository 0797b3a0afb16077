//! Branch and bound.
//!
//! Each segment prunes by the scores that it knows. An improvement ends the round; the caller's
//! thread then picks the incumbent and tells every segment. A segment that lies *before* the
//! incumbent in move order must still accept a tie, and one after it must not. That makes the
//! answer the first of the best on any number of threads.

use crate::engine::{Admit, Crew, Gate, Recursion, Run, Verdict, Watcher, Work};
use crate::mode::Parallel;
use crate::monitor::Monitor;
use crate::{BestOf, Fork, Node, Objective, Outcome, Problem, Reply, Scored, ScoredOf, Search};

/// A solution, with its place in move order.
pub(crate) struct Incumbent<P: Objective> {
    pub solution: BestOf<P>,
    pub path: Vec<usize>,
}

/// The score that a segment's solutions are held against.
#[derive(Clone)]
struct Bar<V> {
    score: V,
    accepts_tie: bool,
}

pub(crate) struct Bounding<P: Objective> {
    bar: Option<Bar<P::Score>>,
    improvements: Vec<Incumbent<P>>,
}

impl<P: Objective> Bounding<P> {
    pub fn new() -> Self {
        Bounding { bar: None, improvements: Vec::new() }
    }

    /// False where `score` is NaN.
    #[inline(always)]
    fn falls_short(&self, problem: &P, score: &P::Score) -> bool {
        self.bar.as_ref().is_some_and(|bar| {
            problem.goal().prefers(&bar.score, score) || (!bar.accepts_tie && bar.score == *score)
        })
    }
}

impl<P: Objective> Gate<P> for Bounding<P> {
    #[inline(always)]
    fn admit(&mut self, problem: &P, state: &P::State, _: usize) -> Admit {
        let hopeless = self.bar.is_some()
            && problem.bound(state).is_some_and(|bound| self.falls_short(problem, &bound));
        if hopeless { Admit::Reject } else { Admit::Visit }
    }
}

impl<P: Objective> Watcher<P> for Bounding<P> {
    #[inline(always)]
    fn see(&mut self, problem: &P, node: Node<'_, P::State, P::Move>) -> Verdict {
        if !node.is_solution() {
            return Verdict::Continue;
        }
        let score = problem.score(node.state());
        if score.partial_cmp(&score).is_none() || self.falls_short(problem, &score) {
            return Verdict::Continue;
        }
        self.bar = Some(Bar { score: score.clone(), accepts_tie: false });
        let solution = Scored { state: node.state().clone(), moves: node.moves(), score };
        self.improvements.push(Incumbent { solution, path: node.indices() });
        Verdict::Announce
    }
}

impl<P: Objective> Fork for Bounding<P> {
    fn fork(&self) -> Self {
        Bounding { bar: self.bar.clone(), improvements: Vec::new() }
    }
    fn merge(&mut self, mut later: Self) {
        self.improvements.append(&mut later.improvements);
    }
}

pub(crate) type BestRun<P> = Run<Recursion<P>, Bounding<P>>;

/// Between rounds: takes in the segments' improvements, and gives them all the incumbent's score.
pub(crate) fn share_incumbent<P: Objective>(
    problem: &P,
    run: &mut BestRun<P>,
    incumbent: &mut Option<Incumbent<P>>,
    on_improvement: &mut impl FnMut(&BestOf<P>),
) {
    for found in run.segments.iter_mut().flat_map(|it| it.watcher.improvements.drain(..)) {
        let score = &found.solution.score;
        match incumbent {
            Some(best) if best.solution.score == *score && found.path < best.path => {}
            Some(best) if !problem.goal().prefers(score, &best.solution.score) => continue,
            _ => on_improvement(&found.solution),
        }
        *incumbent = Some(found);
    }
    let Some(best) = incumbent else { return };
    for segment in &mut run.segments {
        let next = Work::<P, Bounding<P>>::frontier(&segment.work).next_path();
        let accepts_tie = next.is_some_and(|next| next < best.path);
        segment.watcher.bar = Some(Bar { score: best.solution.score.clone(), accepts_tie });
    }
}

impl<P: Problem, T> Search<'_, P, T> {
    fn branch_and_bound<R: Reply>(
        self,
        mut on_improvement: impl FnMut(&BestOf<P>) -> R,
    ) -> Outcome<Option<BestOf<P>>>
    where
        P: Objective,
        T: Crew<P, Recursion<P>, Bounding<P>>,
    {
        let (problem, mut monitor) = (&self.problem, Monitor::new(self.controls));
        let mut run = BestRun::start(problem, Bounding::new(), &mut monitor);
        let mut incumbent = None;
        loop {
            let stop = run.round(problem, self.threads, &mut monitor);
            let mut requested = None;
            share_incumbent(problem, &mut run, &mut incumbent, &mut |better| {
                requested = requested.or_else(|| on_improvement(better).decide().break_value());
            });
            if let Some(stop) = stop.or(requested) {
                return monitor.finish(incumbent.map(|best| best.solution), stop);
            }
        }
    }
}

/// # Branch and bound
impl<P: Problem> Search<'_, P> {
    /// The solution with the best [score](Objective::score); of several, the first in move order.
    ///
    /// It is proven best if the outcome [is complete](Outcome::is_complete). A stopped search
    /// gives the best so far.
    ///
    /// ```
    /// use ransack::{Goal, Moves, Objective, Problem, Search};
    ///
    /// /// Cut a rod into pieces whose lengths have the largest product.
    /// struct Rod(u32);
    ///
    /// impl Problem for Rod {
    ///     type State = (u32, u32); // the length left, and the product so far
    ///     type Move = u32;
    ///     fn start(&self) -> (u32, u32) { (self.0, 1) }
    ///     fn moves(&self, &(left, _): &(u32, u32), out: &mut impl Moves<u32>) { out.extend(1..=left) }
    ///     fn apply(&self, &(left, product): &(u32, u32), cut: &u32) -> (u32, u32) {
    ///         (left - cut, product * cut)
    ///     }
    ///     fn is_solution(&self, &(left, _): &(u32, u32)) -> bool { left == 0 }
    /// }
    ///
    /// impl Objective for Rod {
    ///     type Score = u32;
    ///     fn goal(&self) -> Goal { Goal::Maximize }
    ///     fn score(&self, &(_, product): &(u32, u32)) -> u32 { product }
    ///     fn bound(&self, &(left, product): &(u32, u32)) -> Option<u32> { Some(product << left) }
    /// }
    ///
    /// let best = Search::new(Rod(10)).best().complete()?.unwrap();
    /// assert_eq!((best.score, best.moves), (36, vec![2, 2, 3, 3]));
    ///
    /// let mut scores = Vec::new();
    /// Search::new(Rod(5)).best_with(|better| scores.push(better.score)).complete()?;
    /// assert_eq!(scores, [1, 2, 3, 4, 6]);
    /// # Ok::<(), ransack::Stop>(())
    /// ```
    pub fn best<S>(self) -> Outcome<Option<ScoredOf<P, S>>>
    where
        P: Objective<Score = S>,
    {
        self.branch_and_bound(|_| {})
    }

    /// As [`best`](Self::best), calling `on_improvement` with each solution that beats all before it.
    /// It may [reply](Reply) with a break, when that one is good enough.
    pub fn best_with<S, R: Reply>(
        self,
        on_improvement: impl FnMut(&ScoredOf<P, S>) -> R,
    ) -> Outcome<Option<ScoredOf<P, S>>>
    where
        P: Objective<Score = S>,
    {
        self.branch_and_bound(on_improvement)
    }
}

/// # Branch and bound in parallel
impl<P: Problem<State: Send + Sync, Move: Send + Sync> + Sync> Search<'_, P, Parallel> {
    /// The first in move order of the solutions with the best score. Threads share the incumbent.
    pub fn best<S>(self) -> Outcome<Option<ScoredOf<P, S>>>
    where
        P: Objective<Score = S>,
        S: Send + Sync,
    {
        self.branch_and_bound(|_| {})
    }

    /// As `best`, calling `on_improvement` on this thread with each solution that beats all before
    /// it. Which solutions those are may vary from run to run.
    pub fn best_with<S, R: Reply>(
        self,
        on_improvement: impl FnMut(&ScoredOf<P, S>) -> R,
    ) -> Outcome<Option<ScoredOf<P, S>>>
    where
        P: Objective<Score = S>,
        S: Send + Sync,
    {
        self.branch_and_bound(on_improvement)
    }
}
