//! Dijkstra's algorithm: every state with its least cost, cheapest first.

use super::expansion::Expansion;
use super::labels::Labels;
use super::paths::{ByDepthLimit, Entry, OnePerState, Paths};
use super::query::{OpenOf, Query, Reached};
use super::queue::Priority;
use crate::control::{Limits, Monitor, Stop, Strategy};
use crate::problem::{Cost, Weighted};
use crate::seen::StateMap;

/// Shows `receive` each state that `starts` lead to. The states are kept in the map `M`.
pub(crate) fn dijkstra<P: Weighted, M, I, F>(
    starts: I,
    receive: F,
    limits: &Limits,
) -> impl Strategy<P, Answer = ()> + use<P, M, I, F>
where
    M: StateMap<P, Entry<P::Cost>>,
    I: IntoIterator<Item = P::State>,
    F: FnMut(&P::State, P::Cost) -> Result<(), Stop>,
{
    ByDepthLimit::new(
        limits,
        (Some(starts), EachState(receive)),
        |(starts, each)| Dijkstra(Expansion::<P, M, OnePerState, _>::new(each), starts),
        |(starts, each)| Dijkstra(Expansion::<P, M, Labels<_>, _>::new(each), starts),
    )
}

/// The expansion loop, and the start states, which `start` takes out.
struct Dijkstra<E, I>(E, Option<I>);

struct EachState<F>(F);

impl<P: Weighted, F: FnMut(&P::State, P::Cost) -> Result<(), Stop>> Query<P> for EachState<F> {
    type Note = ();

    #[inline(always)]
    fn heuristic(_: &P, _: &P::State) -> P::Cost {
        Cost::ZERO
    }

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
        is_cheapest: bool,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        if !is_cheapest {
            return Ok(());
        }
        monitor.solutions += u64::from(problem.is_solution(&open.state));
        (self.0)(&open.state, open.cost)?;
        if monitor.solutions < monitor.limits.solutions { Ok(()) } else { Err(Stop::SolutionLimit) }
    }

    fn cut(&mut self, _: &P, _: &OpenOf<P, ()>) -> Result<(), Stop> {
        Ok(())
    }
}

impl<P: Weighted, M, L, Q: Query<P>, I> Strategy<P> for Dijkstra<Expansion<P, M, L, Q>, I>
where
    M: StateMap<P, Entry<P::Cost>>,
    L: Paths<P::Cost>,
    I: IntoIterator<Item = P::State>,
{
    type Answer = ();

    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        // Unlike A*, it cannot start again at the depth limit: states have been shown by then.
        self.0.start(problem, self.1.take().into_iter().flatten(), true, monitor)
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.0.round(problem, monitor)
    }

    fn finish(&mut self, _: &P) {}
}
