//! The opt-in traits of searches for the best score.

use std::hash::Hash;

use super::{Problem, forward_to_pointee, rod};

/// Whether low or high scores are better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// The lowest score is best.
    Minimize,
    /// The highest score is best.
    Maximize,
}

impl Goal {
    /// Whether `a` is strictly better than `b`. Never true where either is NaN.
    #[inline(always)]
    pub(crate) fn prefers<V: PartialOrd>(self, a: &V, b: &V) -> bool {
        match self {
            Goal::Minimize => a < b,
            Goal::Maximize => a > b,
        }
    }
}

/// Scores solutions, to find the best. [`Search::best`](crate::Search::best) has an example.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not score its solutions",
    label = "this search finds the best solution",
    note = "implement `ransack::Objective`: a goal, a score and, to prune, a bound"
)]
pub trait Objective: Problem {
    /// Any ordered type. Floats work: a solution that scores NaN is ignored, and a NaN bound
    /// prunes nothing.
    type Score: Clone + PartialOrd;

    /// Whether low or high scores are better.
    fn goal(&self) -> Goal;

    /// The score of a state that is a solution.
    fn score(&self, state: &Self::State) -> Self::Score;

    /// A score that no solution at or below `state` beats. The tighter it is, the more is pruned;
    /// the default, `None`, prunes nothing.
    fn bound(&self, state: &Self::State) -> Option<Self::Score> {
        let _ = state;
        None
    }

    /// How good `state` looks to beam search, which keeps the best-looking states of each layer:
    /// the lowest to minimise, the highest to maximise, and NaN last. Ties go to the better bound,
    /// so by default the bound alone decides.
    ///
    /// It may be any guess, on any scale: a poor one costs time, but never makes a proof wrong.
    fn guide(&self, state: &Self::State) -> f64 {
        let _ = state;
        0.0
    }

    /// Does a few milliseconds of any slow work, such as building a table, that tightens the bounds
    /// below `state`. Returns whether that work is finished. The default has none to do, and
    /// returns `true`.
    ///
    /// Before it makes the state's moves, depth-first branch and bound calls this method until it
    /// returns `true`, and attends to limits and progress between calls. Searches in place, saving
    /// and merging never call it, and a split keeps such a state's subtree in one job. Keep the
    /// work behind an `Arc` that the state's clones share. Moves, solutions and scores must not
    /// depend on it.
    fn prepare_bounds(&self, state: &Self::State) -> bool {
        let _ = state;
        true
    }
}

/// Tells when one state is at least as good as another, so that beam search can drop the other.
///
/// ```
/// use ransack::{Dominance, Search};
#[doc = rod!()]
///
/// impl Dominance for Rod {
///     type Group = u32;
///
///     fn group(&self, &(left, _): &(u32, u64)) -> u32 {
///         left
///     }
///     fn dominates(&self, a: &(u32, u64), b: &(u32, u64)) -> bool {
///         a.1 >= b.1
///     }
/// }
///
/// let best = Search::new(Rod(60)).beam().dominance().best().complete()?;
/// assert_eq!(best.solution.unwrap().moves, [3; 20]);
/// # Ok::<(), ransack::Stop>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot tell when one state is as good as another",
    label = "this search drops dominated states",
    note = "implement `ransack::Dominance`: a group and a comparison; or leave out `.dominance()`"
)]
pub trait Dominance: Objective {
    /// What two states must share to be compared.
    type Group: Eq + Hash;

    /// The group of `state`. A new state is compared with every undominated one of its group, so
    /// keep groups small.
    fn group(&self, state: &Self::State) -> Self::Group;

    /// Whether, for every solution at or below `b`, one at or below `a` scores as well or better.
    ///
    /// It is asked only of states of one group that are equally many moves from the start. It may
    /// always answer `false`, and should answer `true` for equal states.
    fn dominates(&self, a: &Self::State, b: &Self::State) -> bool;
}

/// The bound of `state`, with NaN as no bound.
#[inline(always)]
pub(crate) fn bound_of<P: Objective>(problem: &P, state: &P::State) -> Option<P::Score> {
    problem.bound(state).filter(|bound| bound.partial_cmp(bound).is_some())
}

/// The score of `state`, if it is a solution and that is not NaN.
#[inline(always)]
pub(crate) fn score_of<P: Objective>(problem: &P, state: &P::State) -> Option<P::Score> {
    let score = problem.is_solution(state).then(|| problem.score(state));
    score.filter(|score| score.partial_cmp(score).is_some())
}

/// Whether bound `a` allows a better solution than bound `b` does. `None` allows any.
#[inline(always)]
pub(crate) fn allows_more<V: PartialOrd>(goal: Goal, a: &Option<V>, b: &Option<V>) -> bool {
    b.as_ref().is_some_and(|b| may_beat(goal, a, Some(b)))
}

/// Whether a solution within `bound` could beat `threshold`.
#[inline(always)]
pub(crate) fn may_beat<V: PartialOrd>(
    goal: Goal,
    bound: &Option<V>,
    threshold: Option<&V>,
) -> bool {
    bound.as_ref().zip(threshold).is_none_or(|(bound, threshold)| goal.prefers(bound, threshold))
}

forward_to_pointee!(Objective<Score> {
    fn goal(&self) -> Goal;
    fn score(&self, state: &P::State) -> P::Score;
    fn bound(&self, state: &P::State) -> Option<P::Score>;
    fn guide(&self, state: &P::State) -> f64;
    fn prepare_bounds(&self, state: &P::State) -> bool;
});

forward_to_pointee!(Dominance<Group> {
    fn group(&self, state: &P::State) -> P::Group;
    fn dominates(&self, a: &P::State, b: &P::State) -> bool;
});
