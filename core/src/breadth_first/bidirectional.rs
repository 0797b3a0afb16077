//! Breadth-first search from both ends.
//!
//! Whole layers are added to one side at a time. While the sides are apart, no solution is as
//! short as their two depths together, so the first meeting lies on a shortest path.

use std::{iter::successors, ops::Range};

use crate::control::{Monitor, Stop, Strategy, push};
use crate::problem::{Reversible, Solution, SolutionOf, moves_of, sink};
use crate::seen::Table;

/// The states reached from one end, in the order of their discovery.
struct Side<P: Reversible> {
    numbers: Table<P::Key, usize>,
    /// Each with the number of the state that it was reached from.
    states: Vec<(P::State, Option<usize>)>,
    state_heap_bytes: usize,
    /// The states from here on are the last layer.
    layer_start: usize,
}

impl<P: Reversible> Side<P> {
    fn new() -> Self {
        Side { numbers: Table::new(), states: Vec::new(), state_heap_bytes: 0, layer_start: 0 }
    }

    fn layer_size(&self) -> usize {
        self.states.len() - self.layer_start
    }

    fn bytes(&self) -> usize {
        self.numbers.bytes() + size_of_val(&*self.states) + self.state_heap_bytes
    }

    /// Adds `state` if it is new. If `other` has it too, the two sides have met: `state` is this
    /// side's last, and the error is [`Stop::Found`].
    fn add(
        &mut self,
        problem: &P,
        (state, from): (P::State, Option<usize>),
        other: &Self,
        monitor: &Monitor<'_>,
    ) -> Result<(), Stop> {
        let key = problem.key(&state);
        let is_meeting = other.numbers.get(&key).is_some();
        let room = monitor.room(self.bytes() + other.bytes())?;
        if self.numbers.insert_new(key, self.states.len(), room)?.is_some() {
            return Ok(());
        }
        self.state_heap_bytes += problem.heap_size(&state);
        push(&mut self.states, (state, from))?;
        if is_meeting { Err(Stop::Found) } else { Ok(()) }
    }

    /// Counts a move from state number `from`, and adds the state that it leads to.
    fn follow(
        &mut self,
        problem: &P,
        (next, from): (impl FnOnce() -> P::State, usize),
        other: &Self,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        monitor.tick()?;
        monitor.nodes += 1;
        self.add(problem, (next(), Some(from)), other, monitor)
    }

    /// The states from number `from` back to this side's end.
    fn way_back(&self, from: usize) -> impl Iterator<Item = &P::State> {
        successors(Some(from), |&at| self.states[at].1).map(|at| &self.states[at].0)
    }
}

pub(crate) struct Bidirectional<P: Reversible> {
    ahead: Side<P>,
    behind: Side<P>,
    /// Which side is growing, and its states that are still to be expanded.
    goes_forward: bool,
    layer: Range<usize>,
    /// The depths of the two sides, added together.
    depth: usize,
    has_met: bool,
}

impl<P: Reversible> Bidirectional<P> {
    pub fn new() -> Self {
        let (ahead, behind) = (Side::new(), Side::new());
        Bidirectional { ahead, behind, goes_forward: true, layer: 0..0, depth: 0, has_met: false }
    }

    /// Expands one state.
    fn step(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        if self.layer.is_empty() {
            let (ahead, behind) = (self.ahead.layer_size(), self.behind.layer_size());
            if ahead.min(behind) == 0 {
                return Err(Stop::Exhausted);
            } else if monitor.is_at_depth_limit(self.depth) {
                return Err(Stop::DepthLimit);
            }
            (self.goes_forward, self.depth) = (ahead <= behind, self.depth + 1);
            let side = if self.goes_forward { &mut self.ahead } else { &mut self.behind };
            self.layer = side.layer_start..side.states.len();
            side.layer_start = self.layer.end;
        }
        let (side, other) = match self.goes_forward {
            true => (&mut self.ahead, &self.behind),
            false => (&mut self.behind, &self.ahead),
        };
        monitor.tick()?;
        let (from, mut added) = (self.layer.start, Ok(()));
        let state = side.states[from].0.clone();
        self.layer.start += 1;
        if self.goes_forward {
            problem.moves(
                &state,
                &mut sink(|mv| {
                    let child = || problem.apply(&state, &mv);
                    added =
                        added.and_then(|()| side.follow(problem, (child, from), other, monitor));
                }),
            );
        } else {
            problem.predecessors(
                &state,
                &mut sink(|parent| {
                    added = added
                        .and_then(|()| side.follow(problem, (|| parent, from), other, monitor));
                }),
            );
        }
        self.conclude(added, monitor)
    }

    fn conclude(&mut self, added: Result<(), Stop>, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.has_met = added == Err(Stop::Found);
        monitor.solutions = self.has_met.into();
        added
    }
}

impl<P: Reversible> Strategy<P> for Bidirectional<P> {
    type Answer = Option<SolutionOf<P>>;

    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let mut added =
            if monitor.limits.solutions == 0 { Err(Stop::SolutionLimit) } else { Ok(()) };
        problem.goals(&mut sink(|goal| {
            added =
                added.and_then(|()| self.behind.add(problem, (goal, None), &self.ahead, monitor));
        }));
        added?;
        let added = self.ahead.add(problem, (problem.start(), None), &self.behind, monitor);
        self.conclude(added, monitor)
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        monitor.run_steps(|monitor| self.step(problem, monitor))
    }

    fn finish(&mut self, problem: &P) -> Self::Answer {
        let side = if self.goes_forward { &self.ahead } else { &self.behind };
        let meeting = problem.key(&side.states.last().filter(|_| self.has_met)?.0);
        let mut waypoints = Vec::from_iter(self.ahead.way_back(*self.ahead.numbers.get(&meeting)?));
        waypoints.reverse();
        waypoints.extend(self.behind.way_back(*self.behind.numbers.get(&meeting)?).skip(1));
        Some(follow_keys(problem, &waypoints[1..]))
    }
}

/// Finds real moves through the keys of `waypoints`, which may be mirror images of the real states.
fn follow_keys<P: Reversible>(problem: &P, waypoints: &[&P::State]) -> SolutionOf<P> {
    let (mut state, mut moves) = (problem.start(), Vec::new());
    for waypoint in waypoints {
        let key = problem.key(waypoint);
        let leads_there = |mv: &P::Move| problem.key(&problem.apply(&state, mv)) == key;
        let mv = moves_of(problem, &state).into_iter().find(leads_there).expect(
            "`Reversible::predecessors` or `Keyed::key` disagrees with `moves`: `Check` finds where",
        );
        state = problem.apply(&state, &mv);
        moves.push(mv);
    }
    Solution { state, moves }
}
