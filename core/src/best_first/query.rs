//! How a question plugs into the loop of A\*.

use super::queue::{Open, Priority};
use crate::control::{Monitor, Stop};
use crate::problem::{Problem, Weighted};

pub(super) type OpenOf<P, N> = Open<<P as Problem>::State, <P as Weighted>::Cost, N>;

/// A path that is about to be queued, with the numbers of its state and of itself.
pub(super) struct Reached<C> {
    pub state: u32,
    pub path: u32,
    pub cost: C,
    pub heuristic: C,
    /// The sum of those two: the least that a solution along this path can cost.
    pub estimate: C,
}

/// What a search wants of the loop. An error from any method ends the search.
pub(super) trait Query<P: Weighted> {
    /// What it keeps with each open state.
    type Note;

    #[inline(always)]
    fn heuristic(problem: &P, state: &P::State) -> P::Cost {
        problem.heuristic(state)
    }

    /// Hears of each move from one numbered state to another, with the cost of the path that it
    /// makes, and the least cost that was `known` there. The start comes from no state.
    #[inline(always)]
    fn note_move(
        &mut self,
        _from: Option<u32>,
        _to: u32,
        _cost: P::Cost,
        _known: Option<P::Cost>,
    ) -> Result<(), Stop> {
        Ok(())
    }

    /// The most that a solution may cost. Under such a limit, a path whose cost overflows is no loss.
    fn max_cost(&self) -> Option<P::Cost> {
        None
    }

    /// Whether a path of this estimate is wanted.
    #[inline(always)]
    fn admits(&mut self, _estimate: P::Cost) -> bool {
        true
    }

    fn prioritize(&mut self, reached: Reached<P::Cost>) -> (Priority<P::Cost>, Self::Note);

    /// Sees the state of number `state` before it is expanded. Unless `is_cheapest`, the path is
    /// dearer than one that was expanded before, but shorter.
    fn see(
        &mut self,
        problem: &P,
        open: &OpenOf<P, Self::Note>,
        state: u32,
        is_cheapest: bool,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop>;

    /// Hears that the depth limit hides the moves of a state.
    fn cut(&mut self, problem: &P, open: &OpenOf<P, Self::Note>) -> Result<(), Stop>;

    /// The memory that it holds.
    fn bytes(&self) -> usize {
        0
    }
}
