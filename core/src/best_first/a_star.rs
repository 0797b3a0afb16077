//! A\*: the cheapest solution, by always expanding the state of least estimated cost.

use super::expansion::Expansion;
use super::labels::Labels;
use super::paths::{ByDepthLimit, Entry, OnePerState, Paths};
use super::query::{OpenOf, Query, Reached};
use super::queue::Priority;
use crate::control::{Limits, Monitor, Stop, Strategy};
use crate::problem::{CheapestOf, Cost, Weighted, lower, plus_heuristic};
use crate::seen::StateMap;

/// Plain A\*, with its states in the map `M`. Its `finish` leaves it able to go on.
pub(crate) fn a_star<P: Weighted, M: StateMap<P, Entry<P::Cost>>>(
    limits: &Limits,
) -> impl Strategy<P, Answer = Option<CheapestOf<P>>> + use<P, M> {
    let (without, with) = (AStar::<P, M, OnePerState, _>::new, AStar::<P, M, Labels<_>, _>::new);
    ByDepthLimit::new(limits, FirstSolution::NONE, without, with)
}

/// Under a depth limit it first keeps only the cheapest path to each state, so that a limit that is
/// never reached costs little. If the limit hides a move, it starts again and keeps shorter ones too.
pub(super) struct AStar<P: Weighted, M, L, Q: Query<P>>(pub Expansion<P, M, L, Q>);

/// The query that ends at the first solution to leave the queue.
pub(super) struct FirstSolution<C> {
    /// The number and the cost of the path to that solution.
    pub found: Option<(u32, C)>,
    weighs_depth: bool,
    /// The lowest estimated cost of a state whose moves the depth limit hid.
    pub cut: Option<C>,
}

/// [`FirstSolution`], or a query that is built around one.
pub(super) trait SolutionQuery<P: Weighted>: Query<P> {
    fn first_solution(&mut self) -> &mut FirstSolution<P::Cost>;

    /// Forgets the numbers of states and paths, as the search starts again.
    fn forget_numbers(&mut self) {}
}

impl<C: Cost> FirstSolution<C> {
    pub const NONE: Self = FirstSolution { found: None, weighs_depth: false, cut: None };

    #[inline(always)]
    pub fn stop_if_solved<P: Weighted<Cost = C>, N>(
        &mut self,
        problem: &P,
        open: &OpenOf<P, N>,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        if !problem.is_solution(&open.state) {
            return Ok(());
        }
        (self.found, monitor.solutions) = (Some((open.path, open.cost)), 1);
        Err(Stop::Found)
    }

    pub fn note_cut(&mut self, estimate: C) -> Result<(), Stop> {
        self.cut = Some(lower(self.cut, estimate));
        if self.weighs_depth { Ok(()) } else { Err(Stop::DepthLimit) }
    }
}

impl<P: Weighted> Query<P> for FirstSolution<P::Cost> {
    type Note = ();

    #[inline(always)]
    fn prioritize(&mut self, reached: Reached<P::Cost>) -> (Priority<P::Cost>, ()) {
        (Priority::Estimate(reached.estimate), ())
    }

    #[inline(always)]
    fn see(
        &mut self,
        problem: &P,
        open: &OpenOf<P, ()>,
        _: u32,
        _: bool,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        self.stop_if_solved(problem, open, monitor)
    }

    fn cut(&mut self, problem: &P, open: &OpenOf<P, ()>) -> Result<(), Stop> {
        let estimate = plus_heuristic(open.cost, problem.heuristic(&open.state));
        self.note_cut(estimate.unwrap_or(open.cost))
    }
}

impl<P: Weighted> SolutionQuery<P> for FirstSolution<P::Cost> {
    fn first_solution(&mut self) -> &mut Self {
        self
    }
}

impl<P: Weighted, M: StateMap<P, Entry<P::Cost>>, L: Paths<P::Cost>, Q: Query<P>>
    AStar<P, M, L, Q>
{
    pub fn new(query: Q) -> Self {
        AStar(Expansion::new(query))
    }
}

impl<P: Weighted, M, L, Q: SolutionQuery<P>> Strategy<P> for AStar<P, M, L, Q>
where
    M: StateMap<P, Entry<P::Cost>>,
    L: Paths<P::Cost>,
{
    type Answer = Option<CheapestOf<P>>;

    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let weighs_depth = self.0.query.first_solution().weighs_depth;
        self.0.start(problem, [problem.start()], weighs_depth, monitor)
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let Err(stop) = self.0.round(problem, monitor) else { return Ok(()) };
        let first = self.0.query.first_solution();
        match (stop, first.cut, first.found) {
            (Stop::DepthLimit, ..) if !first.weighs_depth => {
                *first = FirstSolution { weighs_depth: true, ..FirstSolution::NONE };
                self.0.query.forget_numbers();
                self.0.clear();
                self.start(problem, monitor)
            }
            (Stop::Found, Some(cut), Some((_, cost))) if cut < cost => Err(Stop::DepthLimit),
            _ => Err(stop),
        }
    }

    fn finish(&mut self, problem: &P) -> Self::Answer {
        let (path, _) = self.0.query.first_solution().found?;
        Some(self.0.moves_along(problem, path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::control::{Controls, Driver, StepLimit, drive};
    use crate::problem::from_successors;
    use crate::seen::KeyMap;

    #[test]
    fn a_search_that_is_stopped_at_every_move_loses_nothing() {
        let next = |&n: &u32| [(n + 1, 2), (2 * n, 3), (n / 3, 1)];
        let ladder = from_successors(1, next, |&n| n == 77);
        for controls in [Controls::new(), Controls::new().depth_limit(9)] {
            let search = || a_star::<_, KeyMap<_, _>>(&controls.limits);
            let (whole, mut stepped) = (drive(&ladder, &mut search(), controls.clone()), search());
            let mut driver = Driver::start(&ladder, &mut stepped, controls);
            while driver.stop.is_none() {
                driver.step(StepLimit::Nodes(1), &mut |driver| {
                    driver.round(&ladder, &mut stepped);
                    true
                });
            }
            assert!(whole.value.is_some() && whole.stats.nodes > 100);
            assert_eq!(
                (stepped.finish(&ladder), driver.monitor.nodes),
                (whole.value, whole.stats.nodes)
            );
        }
    }
}
