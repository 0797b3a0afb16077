//! The opt-in traits of searches that remember states.

use std::hash::Hash;

use super::{Moves, Problem, clock, forward_to_pointee, sink};

/// Recognises a state that was reached before, which a puzzle with cycles needs.
///
/// ```
/// use ransack::{Keyed, Search};
#[doc = clock!()]
///
/// // The clock goes from 0 to 7, by 1 or 5 hours at a time.
/// impl Keyed for Clock {
///     type Key = u32;
///
///     fn key(&self, hour: &u32) -> u32 {
///         *hour
///     }
/// }
///
/// assert_eq!(Search::new(Clock).shortest().value.unwrap().moves, [1, 1, 5]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no key to recognise states by",
    label = "this search remembers states",
    note = "implement `ransack::Keyed`; the key can be a clone of the state, if that is `Eq + Hash`"
)]
pub trait Keyed: Problem {
    /// What is remembered of a state. Keys are compared exactly, never by hash alone.
    type Key: Eq + Hash;

    /// The key of `state`.
    ///
    /// States with equal keys must have the same future: both are solutions or neither is, and
    /// their moves lead to the same keys, in any order. For `a_star` and `for_each_cost`, those
    /// moves must have the same [costs](super::Weighted::cost). For counts, the same number of
    /// moves must lead to each key. The states must also have the same
    /// [multiplicity](Problem::multiplicity), and the rule of `evaluate` must give them the same
    /// value. Giving symmetric states one canonical key makes the engine search only one of them.
    fn key(&self, state: &Self::State) -> Self::Key;
}

/// Numbers the states densely, so that breadth-first search remembers each in one bit, and A\* and
/// distance tables use arrays.
///
/// ```
/// use ransack::{Ranked, Search};
#[doc = clock!()]
///
/// // The clock goes from 0 to 7, by 1 or 5 hours at a time.
/// impl Ranked for Clock {
///     fn rank_count(&self) -> u64 {
///         12
///     }
///     fn rank(&self, hour: &u32) -> u64 {
///         u64::from(*hour)
///     }
/// }
///
/// assert_eq!(Search::new(Clock).explore_ranked().value, [1, 2, 3, 3, 2, 1]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot rank its states",
    label = "this search keeps a bitmap or an array of states",
    note = "implement `ransack::Ranked`, or use `shortest`, `explore`, `a_star`, `for_each_distance` or `for_each_cost`, which recognise states by `ransack::Keyed`"
)]
pub trait Ranked: Problem {
    /// How many ranks there are. The bitmap takes an eighth as many bytes.
    fn rank_count(&self) -> u64;

    /// The number of `state`, below [`rank_count`](Ranked::rank_count); a search panics on any
    /// other. As with [`Keyed::key`], states of equal rank must have the same future.
    fn rank(&self, state: &Self::State) -> u64;
}

/// Lets a search work backwards from the solutions, to meet the forward one half-way.
///
/// ```
/// use ransack::{Keyed, Reversible, Search};
#[doc = clock!()]
///
/// // The clock goes from 0 to 7, by 1 or 5 hours at a time.
/// # impl Keyed for Clock {
/// #     type Key = u32;
/// #     fn key(&self, hour: &u32) -> u32 {
/// #         *hour
/// #     }
/// # }
/// impl Reversible for Clock {
///     fn goals(&self, out: &mut impl Moves<u32>) {
///         out.push(7);
///     }
///     fn predecessors(&self, hour: &u32, out: &mut impl Moves<u32>) {
///         out.extend([1, 5].map(|by| (hour + 12 - by) % 12));
///     }
/// }
///
/// assert_eq!(Search::new(Clock).bidirectional().value.unwrap().moves.len(), 3);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be searched backwards",
    label = "this search starts from both ends",
    note = "implement `ransack::Reversible`, or use `shortest`, which needs only `ransack::Keyed`"
)]
pub trait Reversible: Keyed {
    /// Pushes every state that is a solution. One for each key is enough.
    fn goals(&self, out: &mut impl Moves<Self::State>);

    /// Pushes every state from which one move leads to `state`. Moves may be one-way.
    fn predecessors(&self, state: &Self::State, out: &mut impl Moves<Self::State>);
}

pub(crate) fn goals_of<P: Reversible>(problem: &P) -> Vec<P::State> {
    let mut goals = Vec::new();
    problem.goals(&mut sink(|goal| goals.push(goal)));
    goals
}

pub(crate) fn predecessors_of<P: Reversible>(problem: &P, state: &P::State) -> Vec<P::State> {
    let mut parents = Vec::new();
    problem.predecessors(state, &mut sink(|parent| parents.push(parent)));
    parents
}

forward_to_pointee!(Keyed<Key> {
    fn key(&self, state: &P::State) -> P::Key;
});

forward_to_pointee!(Ranked {
    fn rank_count(&self) -> u64;
    fn rank(&self, state: &P::State) -> u64;
});

forward_to_pointee!(Reversible {
    fn goals(&self, out: &mut impl Moves<P::State>);
    fn predecessors(&self, state: &P::State, out: &mut impl Moves<P::State>);
});
