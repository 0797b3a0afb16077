//! The opt-in trait of searches for the least cost.

use super::{Cost, Problem, clock, forward_to_pointee};

/// Gives moves a cost, and states an estimate of the cost to go, for A\* and IDA\*.
///
/// ```
/// use ransack::{Search, Weighted};
#[doc = clock!()]
///
/// // The clock goes from 0 to 7, by 1 or 5 hours at a time.
/// impl Weighted for Clock {
///     type Cost = u32;
///
///     fn cost(&self, _: &u32, by: &u32) -> u32 {
///         by * by
///     }
///     fn heuristic(&self, hour: &u32) -> u32 {
///         (12 + 7 - hour) % 12
///     }
/// }
///
/// let cheapest = Search::new(Clock).ida_star().value.unwrap();
/// assert_eq!((cheapest.score, cheapest.moves), (7, vec![1; 7]));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no move costs",
    label = "this search finds the cheapest solution",
    note = "implement `ransack::Weighted` (after `from_fn`, call `with_costs`), or use `shortest` or `iterative_deepening` to find the fewest moves"
)]
pub trait Weighted: Problem {
    /// An integer, a float, a `Duration`, or a type of your own.
    type Cost: Cost;

    /// The cost of making `mv` in `state`: zero or more.
    fn cost(&self, state: &Self::State, mv: &Self::Move) -> Self::Cost;

    /// A lower bound on the cost from `state` to a solution.
    ///
    /// It must never overestimate, and need not be consistent. The default, zero, turns A\* into
    /// Dijkstra's algorithm. For a state with no solution beyond it, give the type's greatest
    /// value, such as `u32::MAX` or `f64::INFINITY`.
    fn heuristic(&self, state: &Self::State) -> Self::Cost {
        let _ = state;
        Self::Cost::ZERO
    }
}

forward_to_pointee!(Weighted<Cost> {
    fn cost(&self, state: &P::State, mv: &P::Move) -> P::Cost;
    fn heuristic(&self, state: &P::State) -> P::Cost;
});
