//! A\*: the cheapest solution, by always expanding the state of least estimated cost.

use super::expansion::{Expansion, OpenOf, Query};
use super::paths::{Arrival, Entry};
use crate::control::{Monitor, Stop, Strategy};
use crate::problem::{CheapestOf, Weighted, plus_heuristic};
use crate::seen::StateMap;

/// Under a depth limit it first keeps only the cheapest path to each state, so that a limit that is
/// never reached costs little. If the limit hides a move, it starts again and keeps shorter ones too.
pub(crate) struct AStar<P: Weighted, M> {
    expansion: Expansion<P, M>,
    cheapest: Cheapest<P::Cost>,
}

struct Cheapest<C> {
    /// The number and the cost of the path to a solution.
    found: Option<(u32, C)>,
    weighs_depth: bool,
    /// The lowest estimated cost of a state whose moves the depth limit hid.
    cut: Option<C>,
}

impl<P: Weighted> Query<P> for Cheapest<P::Cost> {
    #[inline(always)]
    fn heuristic(problem: &P, state: &P::State) -> P::Cost {
        problem.heuristic(state)
    }

    #[inline(always)]
    fn see(
        &mut self,
        problem: &P,
        open: &OpenOf<P>,
        _: Arrival,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        if !problem.is_solution(&open.state) {
            return Ok(());
        }
        (self.found, monitor.solutions) = (Some((open.path, open.cost)), 1);
        Err(Stop::Found)
    }

    fn cut(&mut self, problem: &P, open: &OpenOf<P>) -> Result<(), Stop> {
        let estimate = plus_heuristic(open.cost, problem.heuristic(&open.state));
        let estimate = estimate.unwrap_or(open.cost);
        self.cut = self.cut.filter(|&cut| cut < estimate).or(Some(estimate));
        if self.weighs_depth { Ok(()) } else { Err(Stop::DepthLimit) }
    }
}

impl<P: Weighted, M: StateMap<P, Entry<P::Cost>>> AStar<P, M> {
    pub fn new() -> Self {
        let cheapest = Cheapest { found: None, weighs_depth: false, cut: None };
        AStar { expansion: Expansion::new(), cheapest }
    }

    pub fn answer(&self, problem: &P) -> Option<CheapestOf<P>> {
        self.cheapest.found.map(|(path, _)| self.expansion.paths.solution(problem, path))
    }
}

impl<P: Weighted, M: StateMap<P, Entry<P::Cost>>> Strategy<P> for AStar<P, M> {
    type Answer = Option<CheapestOf<P>>;

    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let weighs_depth = self.cheapest.weighs_depth;
        self.expansion.start::<Cheapest<_>>(problem, [problem.start()], weighs_depth, monitor)
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let Err(stop) = self.expansion.round(problem, &mut self.cheapest, monitor) else {
            return Ok(());
        };
        match (stop, self.cheapest.cut, self.cheapest.found) {
            (Stop::DepthLimit, ..) if !self.cheapest.weighs_depth => {
                self.cheapest = Cheapest { found: None, weighs_depth: true, cut: None };
                self.start(problem, monitor)
            }
            (Stop::Found, Some(cut), Some((_, cost))) if cut < cost => Err(Stop::DepthLimit),
            _ => Err(stop),
        }
    }

    fn finish(&mut self, problem: &P) -> Self::Answer {
        self.answer(problem)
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
            let whole = drive(&ladder, &mut AStar::<_, KeyMap<_, _>>::new(), controls.clone());
            let mut stepped = AStar::<_, KeyMap<_, _>>::new();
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
