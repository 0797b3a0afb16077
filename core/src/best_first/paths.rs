//! The best paths that are known. Without a depth limit a search keeps [`OnePerState`]; with one it
//! keeps [`Labels`](super::labels::Labels).

use std::iter::successors;

use crate::control::{Limits, Monitor, Stop, Strategy};
use crate::problem::{CheapestOf, Cost, Keyed, Problem, Scored, Weighted, moves_of, plus_move};
use crate::seen::{KeyMap, MOST_STATES, RankMap, StateMap};

/// The parent of a path of no moves.
pub(super) const NO_PARENT: u32 = MOST_STATES;
/// The link of a state that has no path, because all that led to it cost more than their type holds.
pub(super) const OVERFLOWED: u32 = MOST_STATES + 1;
/// The link of any other state that has no path.
const UNREACHED: u32 = MOST_STATES + 2;

/// What is kept for each state. It holds no move: those are found again for the one path wanted.
#[derive(Clone, Copy)]
pub(crate) struct Entry<C> {
    /// The least cost of a path to the state, if it has one.
    pub(super) cost: C,
    /// One of the marks above, or else a number whose meaning the [`Paths`] decide.
    pub(super) link: u32,
}

impl<C: Cost> Entry<C> {
    pub(super) const NEW: Self = Entry { cost: C::ZERO, link: UNREACHED };

    #[inline(always)]
    pub(super) fn least_cost(&self) -> Option<C> {
        (self.link <= NO_PARENT).then_some(self.cost)
    }
}

pub(crate) type ByKey<P> = KeyMap<<P as Keyed>::Key, Entry<<P as Weighted>::Cost>>;
pub(crate) type ByRank<P> = RankMap<Entry<<P as Weighted>::Cost>>;

/// Numbered paths. Each extends a `parent` by one move, and ends at a numbered state, whose `entry`
/// the caller supplies.
pub(super) trait Paths<C: Cost>: Default {
    /// The memory that a path takes beside its state's entry.
    const PATH_BYTES: usize;

    /// Whether a known path is as good as the one that extends `parent` at a total of `cost`.
    fn has_as_good(&self, entry: &Entry<C>, cost: C, parent: u32) -> bool;

    /// Returns the number of the new path.
    fn add(&mut self, entry: &mut Entry<C>, state: u32, cost: C, parent: u32) -> Result<u32, Stop>;

    /// Whether a better path has been found since `path` was added at `cost`.
    fn is_superseded(&self, entry: &Entry<C>, path: u32, cost: C) -> bool;

    /// Notes that `path` is being expanded. Returns false if a cheaper one to its state was before.
    fn mark_expanded(&mut self, entry: &Entry<C>, path: u32) -> bool;

    fn state(&self, path: u32) -> u32;

    fn parent(&self, entry: &Entry<C>, path: u32) -> u32;

    fn is_at_depth_limit(&self, path: u32, monitor: &Monitor<'_>) -> bool;

    /// From now on, fewer moves are a reason to keep a path.
    fn weigh_depth(&mut self);
}

/// The cheapest path to each state. A path has its state's number, and an entry links to the parent.
#[derive(Default)]
pub(super) struct OnePerState;

impl<C: Cost> Paths<C> for OnePerState {
    const PATH_BYTES: usize = 0;

    #[inline(always)]
    fn has_as_good(&self, entry: &Entry<C>, cost: C, _: u32) -> bool {
        entry.cost <= cost && entry.least_cost().is_some()
    }
    #[inline(always)]
    fn add(&mut self, entry: &mut Entry<C>, state: u32, cost: C, parent: u32) -> Result<u32, Stop> {
        *entry = Entry { cost, link: parent };
        Ok(state)
    }
    #[inline(always)]
    fn is_superseded(&self, entry: &Entry<C>, _: u32, cost: C) -> bool {
        entry.cost < cost
    }
    #[inline(always)]
    fn mark_expanded(&mut self, _: &Entry<C>, _: u32) -> bool {
        true
    }
    #[inline(always)]
    fn state(&self, path: u32) -> u32 {
        path
    }
    fn parent(&self, entry: &Entry<C>, _: u32) -> u32 {
        entry.link
    }
    #[inline(always)]
    fn is_at_depth_limit(&self, _: u32, _: &Monitor<'_>) -> bool {
        false
    }
    fn weigh_depth(&mut self) {}
}

/// Makes the cheapest move to each state of `path` in turn. Stored move indices would not do: a
/// state may since have been reached as its mirror image, whose moves are in another order.
pub(super) fn moves_along<P: Weighted>(
    problem: &P,
    states: &impl StateMap<P, Entry<P::Cost>>,
    paths: &impl Paths<P::Cost>,
    path: u32,
) -> CheapestOf<P> {
    let parent = |&path: &u32| {
        Some(paths.parent(states.value(paths.state(path)), path)).filter(|&it| it != NO_PARENT)
    };
    let states_back = Vec::from_iter(successors(Some(path), parent).map(|it| paths.state(it)));
    let mut found = Scored { state: problem.start(), moves: Vec::new(), score: Cost::ZERO };
    for next in states_back.into_iter().rev().skip(1) {
        let steps = moves_of(problem, &found.state).into_iter().filter_map(|mv| {
            let cost = plus_move(found.score, problem.cost(&found.state, &mv)).ok()?;
            let child = problem.apply(&found.state, &mv);
            (states.find(problem, &child) == Some(next)).then_some((cost, child, mv))
        });
        let (cost, child, mv) = steps
            .reduce(|best, step| if step.0 < best.0 { step } else { best })
            .expect("states of one key or rank must have the same future: `Check` finds where");
        (found.state, found.score) = (child, cost);
        found.moves.push(mv);
    }
    found
}

/// One strategy with either kind of paths, as the limits ask.
pub(super) enum ByDepthLimit<A, B> {
    Without(A),
    With(B),
}

impl<A, B> ByDepthLimit<A, B> {
    pub fn new<T>(limits: &Limits, input: T, without: fn(T) -> A, with: fn(T) -> B) -> Self {
        if limits.depth.is_some() { Self::With(with(input)) } else { Self::Without(without(input)) }
    }
}

impl<P: Problem, A: Strategy<P>, B: Strategy<P, Answer = A::Answer>> Strategy<P>
    for ByDepthLimit<A, B>
{
    type Answer = A::Answer;

    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        match self {
            Self::Without(it) => it.start(problem, monitor),
            Self::With(it) => it.start(problem, monitor),
        }
    }
    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        match self {
            Self::Without(it) => it.round(problem, monitor),
            Self::With(it) => it.round(problem, monitor),
        }
    }
    fn finish(&mut self, problem: &P) -> A::Answer {
        match self {
            Self::Without(it) => it.finish(problem),
            Self::With(it) => it.finish(problem),
        }
    }
}
