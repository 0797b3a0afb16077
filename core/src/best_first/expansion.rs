//! The loop that A\* and Dijkstra's algorithm share: take the open state of least estimated cost,
//! and open those of its children to which that gives a better path.
//!
//! A better path reopens a state even once it has been expanded, which is what makes an
//! inconsistent heuristic safe.

use std::time::Duration;

use super::labels::Labels;
use super::paths::{Arrival, Entry, NO_PARENT, Paths};
use super::queue::{Open, Queue};
use crate::control::{BatchSize, Instant, Monitor, Stop};
use crate::problem::{
    Cost, CostFault, Problem, Weighted, has_moves, plus_heuristic, plus_move, sink,
};
use crate::seen::StateMap;

pub(super) type OpenOf<P> = Open<<P as Problem>::State, <P as Weighted>::Cost>;

/// What a search wants of the loop.
pub(super) trait Query<P: Weighted> {
    fn heuristic(problem: &P, state: &P::State) -> P::Cost;

    /// Sees a state before it is expanded. An error ends the search.
    fn see(
        &mut self,
        problem: &P,
        open: &OpenOf<P>,
        arrival: Arrival,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop>;

    /// Hears that the depth limit hides the moves of a state. An error ends the search.
    fn cut(&mut self, problem: &P, open: &OpenOf<P>) -> Result<(), Stop>;
}

pub(super) struct Expansion<P: Weighted, M> {
    pub paths: Paths<P, M>,
    queue: Queue<P::State, P::Cost>,
    /// The bytes that the queue and the labels leave for the states' entries.
    room: u64,
    /// The state at which the last batch ran out, and its moves that are left.
    unfinished: Option<(OpenOf<P>, std::vec::IntoIter<P::Move>)>,
    batch_size: BatchSize,
    /// Whether the depth limit has hidden a move.
    was_cut: bool,
}

impl<P: Weighted, M: StateMap<P, Entry<P::Cost>>> Expansion<P, M> {
    pub fn new() -> Self {
        let batch_size = BatchSize::new(1, 1 << 14, Duration::from_micros(200));
        let (paths, queue) = (Paths::new(None), Queue::new());
        Expansion { paths, queue, room: 0, unfinished: None, batch_size, was_cut: false }
    }

    /// Forgets everything, and opens `starts`. `weighs_depth` is that of [`Labels`].
    pub fn start<Q: Query<P>>(
        &mut self,
        problem: &P,
        starts: impl IntoIterator<Item = P::State>,
        weighs_depth: bool,
        monitor: &Monitor<'_>,
    ) -> Result<(), Stop> {
        *self = Self::new();
        self.paths.labels = monitor.limits.depth.map(|_| Labels::new(weighs_depth));
        self.room = monitor.limits.memory;
        self.paths.states.allocate(problem, monitor.limits.memory)?;
        let open = |state| self.offer::<Q>(problem, state, Cost::ZERO, NO_PARENT, Cost::ZERO);
        starts.into_iter().try_for_each(open)
    }

    /// As [`Strategy::round`](crate::control::Strategy::round).
    pub fn round(
        &mut self,
        problem: &P,
        query: &mut impl Query<P>,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        self.batch_size.resume(Instant::now());
        monitor.run_steps(|monitor| {
            monitor.report(&|| None);
            match monitor.check() {
                // The answer may need no further move.
                Err(Stop::NodeLimit) if self.unfinished.is_none() => {}
                checked => checked?,
            }
            let allowed =
                self.batch_size.size().min(monitor.limits.nodes.saturating_sub(monitor.nodes));
            let mut left = allowed;
            let expanded = self.batch(problem, query, &mut left, monitor);
            monitor.nodes += allowed - left;
            self.batch_size.next(Instant::now());
            expanded
        })
    }

    /// Expands states until `left` moves have been applied.
    fn batch<Q: Query<P>>(
        &mut self,
        problem: &P,
        query: &mut Q,
        left: &mut u64,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        if let Some((parent, mut moves)) = self.unfinished.take() {
            for mv in moves.by_ref().take(*left as usize) {
                *left -= 1;
                self.follow::<Q>(problem, &parent, &mv)?;
            }
            if moves.len() > 0 {
                self.unfinished = Some((parent, moves));
                return Ok(());
            }
        }
        let mut later = Vec::new();
        for _ in 0..self.batch_size.size() {
            let Some(open) = self.queue.pop() else {
                return Err(self.exhaustion());
            };
            self.room = self.room.saturating_add(Self::queued_bytes(problem, &open.state));
            match self.paths.arrive(open.path, open.cost) {
                Arrival::Superseded => continue,
                arrival => query.see(problem, &open, arrival, monitor)?,
            }
            if self.paths.depth(open.path).is_some_and(|it| monitor.is_at_depth_limit(it as usize))
            {
                if has_moves(problem, &open.state) {
                    self.was_cut = true;
                    query.cut(problem, &open)?;
                }
                continue;
            }
            self.expand::<Q>(problem, &open, left, &mut later)?;
            if !later.is_empty() {
                self.unfinished = Some((open, later.into_iter()));
                break;
            }
        }
        let fits = self.paths.states.bytes() as u64 <= self.room;
        if fits { Ok(()) } else { Err(Stop::MemoryLimit) }
    }

    /// Why the queue is empty.
    fn exhaustion(&self) -> Stop {
        if self.was_cut {
            Stop::DepthLimit
        } else if self.paths.has_overflowed() {
            Stop::InvalidCost
        } else {
            Stop::Exhausted
        }
    }

    /// Follows the first `left` moves of `parent`, and puts the others in `later`.
    #[inline(always)]
    fn expand<Q: Query<P>>(
        &mut self,
        problem: &P,
        parent: &OpenOf<P>,
        left: &mut u64,
        later: &mut Vec<P::Move>,
    ) -> Result<(), Stop> {
        let (mut failure, mut budget) = (None, *left);
        problem.moves(
            &parent.state,
            &mut sink(
                #[inline(always)]
                |mv| {
                    if budget == 0 {
                        return put_off(later, mv);
                    }
                    budget -= 1;
                    if let Err(stop) = self.follow::<Q>(problem, parent, &mv) {
                        failure = Some((stop, std::mem::take(&mut budget)));
                    }
                },
            ),
        );
        *left = failure.map_or(budget, |(_, unused)| unused);
        failure.map_or(Ok(()), |(stop, _)| Err(stop))
    }

    #[inline(always)]
    fn follow<Q: Query<P>>(
        &mut self,
        problem: &P,
        parent: &OpenOf<P>,
        mv: &P::Move,
    ) -> Result<(), Stop> {
        let state = problem.apply(&parent.state, mv);
        match plus_move(parent.cost, problem.cost(&parent.state, mv)) {
            Ok(cost) => self.offer::<Q>(problem, state, cost, parent.path, parent.cost),
            Err(fault) => self.reject(problem, state, fault),
        }
    }

    /// Opens `state`, unless a path to it that is as good is known.
    #[inline(always)]
    fn offer<Q: Query<P>>(
        &mut self,
        problem: &P,
        state: P::State,
        cost: P::Cost,
        parent: u32,
        parent_cost: P::Cost,
    ) -> Result<(), Stop> {
        match self.paths.candidate(problem, &state, cost, self.room)? {
            Some(number) => self.open::<Q>(problem, (state, number), cost, parent, parent_cost),
            None => Ok(()),
        }
    }

    /// Out of line, so that the loop over moves keeps its registers.
    #[inline(never)]
    fn open<Q: Query<P>>(
        &mut self,
        problem: &P,
        (state, number): (P::State, u32),
        cost: P::Cost,
        parent: u32,
        parent_cost: P::Cost,
    ) -> Result<(), Stop> {
        if self.paths.is_dominated(number, cost, parent) {
            return Ok(());
        }
        let estimated_cost = match plus_heuristic(cost, Q::heuristic(problem, &state)) {
            Ok(estimated_cost) => estimated_cost,
            Err(fault) => return self.reject(problem, state, fault),
        };
        let path = self.paths.record(number, cost, parent)?;
        let bytes = Self::queued_bytes(problem, &state) + self.paths.path_bytes() as u64;
        self.room = self.room.checked_sub(bytes).ok_or(Stop::MemoryLimit)?;
        self.queue.push(Open { state, cost, path }, estimated_cost, cost <= parent_cost);
        Ok(())
    }

    /// Deals with a path to `state` that has no cost.
    #[cold]
    fn reject(&mut self, problem: &P, state: P::State, fault: CostFault) -> Result<(), Stop> {
        match fault {
            CostFault::Overflow => self.paths.record_overflow(problem, &state, self.room),
            CostFault::DeadEnd => Ok(()),
            CostFault::Invalid => Err(Stop::InvalidCost),
        }
    }

    #[inline(always)]
    fn queued_bytes(problem: &P, state: &P::State) -> u64 {
        (Queue::<P::State, P::Cost>::ITEM_BYTES + problem.heap_size(state)) as u64
    }
}

#[cold]
fn put_off<M>(later: &mut Vec<M>, mv: M) {
    later.push(mv);
}
