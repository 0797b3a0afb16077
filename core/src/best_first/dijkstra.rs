//! Dijkstra's algorithm: every state with its least cost, cheapest first.

use super::expansion::{Expansion, OpenOf, Query};
use super::paths::{Arrival, Entry};
use crate::control::{Monitor, Stop, Strategy};
use crate::problem::{Cost, Weighted};
use crate::seen::StateMap;

pub(crate) struct Dijkstra<P: Weighted, M, I, F> {
    expansion: Expansion<P, M>,
    starts: Option<I>,
    each: EachState<F>,
}

struct EachState<F>(F);

impl<P: Weighted, F: FnMut(&P::State, P::Cost) -> Result<(), Stop>> Query<P> for EachState<F> {
    #[inline(always)]
    fn heuristic(_: &P, _: &P::State) -> P::Cost {
        Cost::ZERO
    }

    #[inline(always)]
    fn see(
        &mut self,
        problem: &P,
        open: &OpenOf<P>,
        arrival: Arrival,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        if arrival != Arrival::Cheapest {
            return Ok(());
        }
        monitor.solutions += u64::from(problem.is_solution(&open.state));
        (self.0)(&open.state, open.cost)?;
        if monitor.solutions < monitor.limits.solutions { Ok(()) } else { Err(Stop::SolutionLimit) }
    }

    fn cut(&mut self, _: &P, _: &OpenOf<P>) -> Result<(), Stop> {
        Ok(())
    }
}

impl<P: Weighted, M: StateMap<P, Entry<P::Cost>>, I, F> Dijkstra<P, M, I, F> {
    pub fn new(starts: I, receive: F) -> Self
    where
        F: FnMut(&P::State, P::Cost) -> Result<(), Stop>,
    {
        Dijkstra { expansion: Expansion::new(), starts: Some(starts), each: EachState(receive) }
    }
}

impl<P: Weighted, M: StateMap<P, Entry<P::Cost>>, I, F> Strategy<P> for Dijkstra<P, M, I, F>
where
    I: IntoIterator<Item = P::State>,
    F: FnMut(&P::State, P::Cost) -> Result<(), Stop>,
{
    type Answer = ();

    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        // Unlike A*, it cannot start again at the depth limit: states have been shown by then.
        let starts = self.starts.take().into_iter().flatten();
        self.expansion.start::<EachState<F>>(problem, starts, true, monitor)
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.expansion.round(problem, &mut self.each, monitor)
    }

    fn finish(&mut self, _: &P) {}
}
