//! Every solution of fewest moves, as a puzzle that has no other paths.
//!
//! A breadth-first search keeps its layers, as far as the first that has a solution. Going back
//! through them, a state lies on a shortest path if one of its children in the next layer does.

use std::fmt;

use super::sweep::{Receiver, Sweep};
use super::{candidates::SharesLayers, ordered::Ordered, seen_set::Keys};
use crate::control::{Monitor, Stop, Strategy, capacity_bytes, push};
use crate::problem::{Keyed, Moves, Problem, moves_of, sink};
use crate::seen::Table;

/// A puzzle cut down to the moves that lie on a solution of fewest moves, which
/// [`all_shortest`](crate::Search::all_shortest) returns.
///
/// It has no cycles and no dead ends, so searching it counts or lists those solutions quickly.
pub struct ShortestPaths<P: Keyed> {
    problem: P,
    distances: Distances<P>,
}

impl<P: Keyed> ShortestPaths<P> {
    pub(crate) fn new(problem: P, distances: Distances<P>) -> Self {
        ShortestPaths { problem, distances }
    }
}

/// The distance from the start of each state on a shortest path.
type Distances<P> = Table<<P as Keyed>::Key, usize>;

/// Whether `mv` leads from `state`, at `distance`, to a state on a shortest path.
fn leads_on<P: Keyed>(
    problem: &P,
    known: &Distances<P>,
    (state, distance): (&P::State, usize),
    mv: &P::Move,
) -> bool {
    known.get(&problem.key(&problem.apply(state, mv))) == Some(&(distance + 1))
}

#[warn(clippy::missing_trait_methods)]
impl<P: Keyed> Problem for ShortestPaths<P> {
    type State = P::State;
    type Move = P::Move;

    fn start(&self) -> P::State {
        self.problem.start()
    }
    fn moves(&self, state: &P::State, out: &mut impl Moves<P::Move>) {
        let Some(&distance) = self.distances.get(&self.key(state)) else { return };
        let keep = |mv| {
            if leads_on(&self.problem, &self.distances, (state, distance), &mv) {
                out.push(mv);
            }
        };
        self.problem.moves(state, &mut sink(keep));
    }
    fn apply(&self, state: &P::State, mv: &P::Move) -> P::State {
        self.problem.apply(state, mv)
    }
    fn is_solution(&self, state: &P::State) -> bool {
        self.problem.is_solution(state)
    }
    fn heap_size(&self, state: &P::State) -> usize {
        self.problem.heap_size(state)
    }
    fn multiplicity(&self, state: &P::State) -> u64 {
        self.problem.multiplicity(state)
    }
}

impl<P: Keyed> Keyed for ShortestPaths<P> {
    type Key = P::Key;

    fn key(&self, state: &P::State) -> P::Key {
        self.problem.key(state)
    }
}

impl<P: Keyed> fmt::Debug for ShortestPaths<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShortestPaths").finish_non_exhaustive()
    }
}

/// Each state with its distance, nearest first.
struct Layers<S> {
    states: Vec<(S, usize)>,
    heap_bytes: usize,
    solution_distance: Option<usize>,
}

impl<P: Problem> Receiver<P> for Layers<P::State> {
    fn receive(
        &mut self,
        problem: &P,
        lists: &mut [&[P::State]],
        distance: usize,
    ) -> Result<(), Stop> {
        for state in lists.iter().copied().flatten() {
            if problem.is_solution(state) {
                self.solution_distance = Some(distance);
            }
            self.heap_bytes += problem.heap_size(state);
            push(&mut self.states, (state.clone(), distance))?;
        }
        Ok(())
    }

    fn wants_more(&self) -> bool {
        self.solution_distance.is_none()
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.states) + self.heap_bytes
    }
}

type KeepingLayers<P, T, S> = Sweep<Ordered<P, Keys<P>, T>, Layers<S>, [S; 1]>;

pub(crate) struct AllShortest<P: Keyed, T> {
    sweep: KeepingLayers<P, T, P::State>,
    /// `None` until the sweep is over.
    distances: Option<Distances<P>>,
}

impl<P: Keyed, T: SharesLayers<P, Keys<P>>> AllShortest<P, T> {
    pub fn new(problem: &P, threads: T) -> Self {
        let layers = Layers { states: Vec::new(), heap_bytes: 0, solution_distance: None };
        AllShortest {
            sweep: Sweep::new(Ordered::new(threads), layers, [problem.start()]),
            distances: None,
        }
    }
}

impl<P: Keyed, T: SharesLayers<P, Keys<P>>> Strategy<P> for AllShortest<P, T> {
    type Answer = Option<Distances<P>>;

    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        // The answer is one value, however many solved states it holds.
        if monitor.limits.solutions > 0 {
            monitor.limits.solutions = u64::MAX;
        }
        self.sweep.start(problem, monitor)
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let Some(distances) = &mut self.distances else {
            let swept = self.sweep.round(problem, monitor);
            monitor.solutions = 0;
            if swept != Err(Stop::Exhausted) || self.sweep.receiver.solution_distance.is_none() {
                return swept;
            }
            self.sweep.expander = Ordered::new(self.sweep.expander.threads);
            self.distances = Some(Table::new());
            return Ok(());
        };
        let layers = &mut self.sweep.receiver;
        let held = capacity_bytes(&layers.states) + layers.heap_bytes;
        monitor.run_steps(|monitor| {
            let Some((state, distance)) = layers.states.pop() else {
                monitor.solutions = 1;
                return Err(Stop::Found);
            };
            let mut is_on_path = problem.is_solution(&state);
            if Some(distance) < layers.solution_distance {
                for mv in moves_of(problem, &state) {
                    monitor.tick()?;
                    monitor.nodes += 1;
                    if leads_on(problem, distances, (&state, distance), &mv) {
                        is_on_path = true;
                        break;
                    }
                }
            }
            if is_on_path {
                let room = monitor.room(held + distances.bytes())?;
                distances.insert_new(problem.key(&state), distance, room)?;
            }
            Ok(())
        })
    }

    fn finish(&mut self, _: &P) -> Self::Answer {
        self.distances.take()
    }
}
