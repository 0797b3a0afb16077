//! The opt-in trait of tallies.

use super::{Problem, forward_to_pointee};

/// Sorts the solutions into buckets, which [`Search::tally`](crate::Search::tally) counts
/// separately.
///
/// ```
/// use ransack::{Moves, Problem, Search, Tallied};
///
/// /// Climb a staircase one or two steps at a time. The state is the step, and the strides so far.
/// struct Stairs(u32);
///
/// impl Problem for Stairs {
///     type State = (u32, u32);
///     type Move = u32;
///     fn start(&self) -> (u32, u32) { (0, 0) }
///     fn moves(&self, &(step, _): &(u32, u32), out: &mut impl Moves<u32>) {
///         out.extend(1..=(self.0 - step).min(2))
///     }
///     fn apply(&self, &(step, strides): &(u32, u32), by: &u32) -> (u32, u32) { (step + by, strides + 1) }
///     fn is_solution(&self, &(step, _): &(u32, u32)) -> bool { step == self.0 }
/// }
///
/// impl Tallied for Stairs {
///     type Bucket = u32;
///     fn bucket(&self, &(_, strides): &(u32, u32)) -> u32 { strides }
/// }
///
/// let by_strides = Search::new(Stairs(6)).tally().count().value;
/// assert_eq!(format!("{by_strides:?}"), "{3: 1, 4: 6, 5: 5, 6: 1}");
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no buckets to sort its solutions into",
    label = "a tally counts the solutions of each bucket",
    note = "implement `ransack::Tallied`, or use `fold`, which takes closures"
)]
pub trait Tallied: Problem {
    /// What the solutions are sorted by, such as their length.
    type Bucket: Ord;

    /// The bucket of a solved `state`. States with equal [keys](super::Keyed) must have equal
    /// buckets, and so must all the states that `state` [stands for](Problem::multiplicity).
    fn bucket(&self, state: &Self::State) -> Self::Bucket;
}

forward_to_pointee!(Tallied<Bucket> {
    fn bucket(&self, state: &P::State) -> P::Bucket;
});
