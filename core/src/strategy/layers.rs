//! The loop of breadth-first search: layer by layer, a batch of states at a time.

use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::mode::{Parallel, Sequential};
use crate::monitor::{Monitor, Pace};
use crate::{Problem, Stop};

const BATCH_TIME: Duration = Duration::from_millis(12);
/// Fewer states than this are not worth another thread's waking.
const SMALLEST_PIECE: usize = 64;
/// A batch takes no more than one part in this many of the memory that is left.
const ROOM_PER_BATCH: u64 = 4;
const PIECES_PER_THREAD: usize = 16;

/// Remembers states, and finds the new ones among the children of a batch.
pub(crate) trait Expander<P: Problem> {
    /// The most states that a batch should have.
    const LARGEST_BATCH: u64;

    /// Appends the unseen children of `parents` to `next`. Returns the moves applied.
    /// `room` is how many more bytes may be used.
    fn expand(
        &mut self,
        problem: &P,
        parents: &[P::State],
        next: &mut Vec<P::State>,
        room: u64,
    ) -> Result<u64, Stop>;

    fn bytes(&self) -> usize;

    /// The share of all states that `seen` of them are, where that is known.
    fn fraction(&self, seen: u64) -> Option<f64>;
}

/// Maps pieces of a batch, on one thread or on several, keeping their order.
pub(crate) trait Spread<S, R, F>: Copy {
    /// `work` is given a piece, its offset in the batch, and whether other pieces run beside it.
    fn pieces(self, batch: &[S], work: F) -> Vec<R>;
}

impl<S, R, F: Fn(&[S], usize, bool) -> R> Spread<S, R, F> for Sequential {
    fn pieces(self, batch: &[S], work: F) -> Vec<R> {
        vec![work(batch, 0, false)]
    }
}

impl<S: Sync, R: Send, F: Fn(&[S], usize, bool) -> R + Sync> Spread<S, R, F> for Parallel {
    fn pieces(self, batch: &[S], work: F) -> Vec<R> {
        let threads = rayon::current_num_threads();
        if threads == 1 || batch.len() <= SMALLEST_PIECE {
            return Sequential.pieces(batch, work);
        }
        let size = batch.len().div_ceil(threads * PIECES_PER_THREAD).max(SMALLEST_PIECE);
        batch.par_chunks(size).enumerate().map(|(at, piece)| work(piece, at * size, true)).collect()
    }
}

/// What a sweep has found so far.
#[derive(Default)]
pub(crate) struct Sweep {
    /// The size of each finished layer.
    pub layers: Vec<u64>,
    /// The number of the first solution, counting states in the order of their discovery.
    pub first_solution: Option<u64>,
}

impl Sweep {
    /// Searches from `start`, which `expander` has already seen.
    pub fn run<P: Problem, E: Expander<P>>(
        &mut self,
        problem: &P,
        start: P::State,
        expander: &mut E,
        stops_at_solution: bool,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        let (mut layer, mut next) = (Vec::new(), vec![start]);
        let (mut pace, mut branching) = (Pace::new(4, E::LARGEST_BATCH, BATCH_TIME), 1);
        let (mut seen, mut widest, mut state_bytes) = (0, 0, 0);
        if monitor.limits.solutions == 0 {
            return Err(Stop::SolutionLimit);
        }
        self.admit(problem, &next, &mut seen, stops_at_solution, monitor)?;
        while !next.is_empty() {
            std::mem::swap(&mut layer, &mut next);
            next.clear();
            let at_limit = monitor.is_at_depth_limit(self.layers.len());
            self.layers.push(layer.len() as u64);
            widest = widest.max(layer.len());
            state_bytes = state_bytes.max(size_of::<P::State>() + problem.heap_size(&layer[0]));

            let mut rest = &layer[..];
            while !rest.is_empty() {
                monitor.report(|| expander.fraction(seen));
                monitor.check()?;
                // The two lists are reused, so each grows to the widest layer.
                let (known, layers_bytes) = (next.len(), size_of_val(&*self.layers));
                let held = 2 * widest.max(known) * state_bytes + layers_bytes + expander.bytes();
                // A batch's children may be held twice more, on their way to the next layer.
                let parent_bytes = 2 * branching * state_bytes.max(1) as u64;
                let fitting = (monitor.room(held)? / ROOM_PER_BATCH / parent_bytes).max(1);
                let affordable = (monitor.limits.nodes - monitor.nodes).div_ceil(branching);
                let size = pace.portion().min(fitting).min(affordable).min(rest.len() as u64);
                let parents = rest.split_off(..size as usize).unwrap_or(&[]);

                let held = held + (size * parent_bytes) as usize;
                let nodes = expander.expand(problem, parents, &mut next, monitor.room(held)?)?;
                monitor.nodes += nodes;
                branching = branching.max(nodes.div_ceil(size));
                if size == pace.portion() {
                    pace.next(Instant::now());
                }
                if at_limit && !next.is_empty() {
                    return Err(Stop::DepthLimit);
                }
                self.admit(problem, &next[known..], &mut seen, stops_at_solution, monitor)?;
            }
        }
        Ok(())
    }

    fn admit<P: Problem>(
        &mut self,
        problem: &P,
        states: &[P::State],
        seen: &mut u64,
        stops_at_solution: bool,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        if !stops_at_solution {
            let solutions = states.iter().filter(|state| problem.is_solution(state)).count();
            monitor.solutions =
                (monitor.solutions + solutions as u64).min(monitor.limits.solutions);
        } else if let Some(at) = states.iter().position(|state| problem.is_solution(state)) {
            monitor.solutions = 1;
            self.first_solution = Some(*seen + at as u64);
            return Err(Stop::Found);
        }
        *seen += states.len() as u64;
        Ok(())
    }
}
