//! How IDA\* recognises repeated states: not at all, or by a table.
//!
//! One kind of repeat must never be missed: a return to an ancestor at no cost, which could go round
//! for ever. A table that has lost no entry sees it like any other. If a move of no cost meets one
//! that has, the pass begins again, and from then on each segment also keeps its [`Ancestors`].

use AnyVisits::{With, Without};

use super::{ancestors::Ancestors, visits::Visits};
use crate::control::Limits;
use crate::depth_first::engine::Admit;
use crate::problem::{Keyed, Weighted};

/// The cost of a path, and its number of moves.
type Length<C> = (C, usize);

/// Why there is another pass.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reason {
    HigherThreshold,
    NeedsAncestors,
    NeedsOrder,
}

pub(crate) trait Repeats<P: Weighted>: Sized {
    /// Whether a node's last move cost nothing, where that matters.
    type WasFree: Copy;

    /// See [`Observer::UNROLLS`](crate::depth_first::engine::Observer::UNROLLS).
    const UNROLLS: bool;

    fn was_free(was_free: bool) -> Self::WasFree;

    /// Whether to search below a node, which is then remembered. A halt with
    /// [`Stop::Cycle`](crate::Stop::Cycle) asks for the pass again, with its ancestors kept.
    fn admit(
        &mut self,
        problem: &P,
        state: &P::State,
        path: Length<P::Cost>,
        was_free: Self::WasFree,
    ) -> Admit;

    /// Whether a cheaper path to `state` is known. A cost of `None` has overflowed.
    fn is_beaten(&mut self, problem: &P, state: &P::State, path: Length<Option<P::Cost>>) -> bool;

    /// The memory that this segment holds beside the table.
    fn bytes(&self) -> usize;

    /// For the segment that follows this one.
    fn fork(&self) -> Self;

    fn merge(&mut self, later: &Self);

    /// Whether this pass would find the first of its solutions, and not just any.
    fn is_ordered(&self) -> bool;

    /// For the first segment of the next pass. This one is not used again.
    fn next_pass(&mut self, reason: Reason) -> Self;
}

/// Recognises no state.
pub(crate) struct Forgetful;

impl<P: Weighted> Repeats<P> for Forgetful {
    type WasFree = ();

    const UNROLLS: bool = true;

    #[inline(always)]
    fn was_free(_: bool) {}
    #[inline(always)]
    fn admit(&mut self, _: &P, _: &P::State, _: Length<P::Cost>, (): ()) -> Admit {
        Admit::Visit
    }
    #[inline(always)]
    fn is_beaten(&mut self, _: &P, _: &P::State, _: Length<Option<P::Cost>>) -> bool {
        false
    }
    fn bytes(&self) -> usize {
        0
    }
    fn fork(&self) -> Self {
        Forgetful
    }
    fn merge(&mut self, _: &Self) {}
    fn is_ordered(&self) -> bool {
        true
    }
    fn next_pass(&mut self, _: Reason) -> Self {
        Forgetful
    }
}

/// Recognises the states that its table holds.
pub(crate) struct Remembering<P: Weighted + Keyed> {
    visits: AnyVisits<P::Key, P::Cost>,
    ancestors: Option<Ancestors<P::Key, P::Cost>>,
}

/// Entries have a depth only under a depth limit.
enum AnyVisits<K, C> {
    Without(Visits<K, C, ()>),
    With(Visits<K, C, usize>),
}

impl<P: Weighted + Keyed> Remembering<P> {
    /// Takes up to `bytes` out of the memory limit, and leaves a quarter of that for the frontier.
    pub fn new(bytes: u64, workers: usize, limits: &mut Limits) -> Self {
        let bytes = bytes.min(limits.memory / 4 * 3);
        limits.memory -= bytes;
        let visits = match limits.depth {
            None => Without(Visits::new(bytes, workers)),
            Some(_) => With(Visits::new(bytes, workers)),
        };
        Remembering { visits, ancestors: None }
    }

    /// As `admit`, in every case. The usual one is inlined apart from it.
    #[inline(never)]
    fn admit_any(
        &mut self,
        problem: &P,
        state: &P::State,
        (cost, depth): Length<P::Cost>,
        was_free: bool,
    ) -> Admit {
        if self.ancestors.as_mut().is_some_and(|it| !it.enter(problem.key(state), cost, depth)) {
            return Admit::Reject;
        }
        let (key, may_close_a_cycle) = (problem.key(state), was_free && self.ancestors.is_none());
        match &mut self.visits {
            Without(visits) => visits.admit(key, cost, (), may_close_a_cycle),
            With(visits) => visits.admit(key, cost, depth, may_close_a_cycle),
        }
    }
}

impl<P: Weighted + Keyed> Repeats<P> for Remembering<P> {
    type WasFree = bool;

    const UNROLLS: bool = false;

    #[inline(always)]
    fn was_free(was_free: bool) -> bool {
        was_free
    }

    #[inline(always)]
    fn admit(
        &mut self,
        problem: &P,
        state: &P::State,
        path: Length<P::Cost>,
        was_free: bool,
    ) -> Admit {
        match (&mut self.visits, &self.ancestors) {
            (Without(visits), None) => visits.admit(problem.key(state), path.0, (), was_free),
            _ => self.admit_any(problem, state, path, was_free),
        }
    }

    #[inline(never)]
    fn is_beaten(&mut self, problem: &P, state: &P::State, path: Length<Option<P::Cost>>) -> bool {
        let (key, (cost, depth)) = (problem.key(state), path);
        match &mut self.visits {
            Without(visits) => visits.is_beaten(key, cost, ()),
            With(visits) => visits.is_beaten(key, cost, depth),
        }
    }

    fn bytes(&self) -> usize {
        self.ancestors.as_ref().map_or(0, Ancestors::bytes)
    }

    fn fork(&self) -> Self {
        let visits = match &self.visits {
            Without(visits) => Without(visits.fork()),
            With(visits) => With(visits.fork()),
        };
        Remembering { visits, ancestors: self.ancestors.as_ref().map(Ancestors::fork) }
    }

    fn merge(&mut self, later: &Self) {
        match (&mut self.visits, &later.visits) {
            (Without(visits), Without(later)) => visits.place.merge(&later.place),
            (With(visits), With(later)) => visits.place.merge(&later.place),
            _ => unreachable!("a fork has the same kind of table"),
        }
    }

    fn is_ordered(&self) -> bool {
        match &self.visits {
            Without(visits) => visits.place.is_ordered,
            With(visits) => visits.place.is_ordered,
        }
    }

    fn next_pass(&mut self, reason: Reason) -> Self {
        let visits = match &mut self.visits {
            Without(visits) => Without(visits.next_pass(reason == Reason::NeedsOrder)),
            With(visits) => With(visits.next_pass(reason == Reason::NeedsOrder)),
        };
        let keeps_ancestors = reason == Reason::NeedsAncestors || self.ancestors.is_some();
        Remembering { visits, ancestors: keeps_ancestors.then(Ancestors::new) }
    }
}
