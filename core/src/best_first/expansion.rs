//! The loop that A\* and Dijkstra's algorithm share: take the open state of least estimated cost,
//! and open those of its children to which that gives a better path.
//!
//! A better path reopens a state even once it has been expanded, which is what makes an
//! inconsistent heuristic safe.

use std::{time::Duration, vec::IntoIter};

use super::paths::{Entry, NO_PARENT, OVERFLOWED, Paths, moves_along};
use super::query::{OpenOf, Query, Reached};
use super::queue::{Open, Queue};
use crate::control::{BatchSize, Instant, Monitor, Stop};
use crate::problem::{CheapestOf, Cost, CostFault, Problem, Weighted};
use crate::problem::{has_moves, plus_heuristic, plus_move, sink};
use crate::seen::StateMap;

/// A state, and its moves that are left.
type Unfinished<P, N> = (OpenOf<P, N>, IntoIter<<P as Problem>::Move>);

/// `M` numbers the states, and `L` keeps the paths to them.
pub(super) struct Expansion<P: Weighted, M, L, Q: Query<P>> {
    pub query: Q,
    pub states: M,
    paths: L,
    queue: Queue<P::State, P::Cost, Q::Note>,
    /// The bytes that the queue and the paths leave for the states' entries and the query.
    room: u64,
    /// The state at which the last batch ran out.
    unfinished: Option<Unfinished<P, Q::Note>>,
    batch_size: BatchSize,
    /// Whether the depth limit has hidden a move.
    was_cut: bool,
}

impl<P: Weighted, M, L, Q: Query<P>> Expansion<P, M, L, Q>
where
    M: StateMap<P, Entry<P::Cost>>,
    L: Paths<P::Cost>,
{
    pub fn new(query: Q) -> Self {
        let batch_size = BatchSize::new(1, 1 << 14, Duration::from_micros(200));
        let (states, paths, queue) = (M::default(), L::default(), Queue::new());
        let (room, unfinished, was_cut) = (0, None, false);
        Expansion { query, states, paths, queue, room, unfinished, batch_size, was_cut }
    }

    /// Opens `starts`. Under a depth limit, `weighs_depth` keeps dearer paths that are shorter.
    pub fn start(
        &mut self,
        problem: &P,
        starts: impl IntoIterator<Item = P::State>,
        weighs_depth: bool,
        monitor: &Monitor<'_>,
    ) -> Result<(), Stop> {
        if weighs_depth {
            self.paths.weigh_depth();
        }
        self.room = monitor.limits.memory;
        self.states.allocate(problem, monitor.limits.memory)?;
        let open = |state| self.offer(problem, state, Cost::ZERO, NO_PARENT, Cost::ZERO);
        starts.into_iter().try_for_each(open)
    }

    /// Forgets every state and path.
    pub fn clear(&mut self) {
        (self.states, self.paths, self.queue) = (M::default(), L::default(), Queue::new());
        (self.unfinished, self.was_cut) = (None, false);
    }

    /// The moves of a path, with the state that they lead to.
    pub fn moves_along(&self, problem: &P, path: u32) -> CheapestOf<P> {
        moves_along(problem, &self.states, &self.paths, path)
    }

    /// The notes of the states that wait to be expanded.
    pub fn open_notes(&self) -> impl Iterator<Item = &Q::Note> {
        self.queue.iter().filter(|open| !self.is_superseded(open)).map(|open| &open.note)
    }

    #[inline(always)]
    fn is_superseded(&self, open: &OpenOf<P, Q::Note>) -> bool {
        let entry = self.states.value(self.paths.state(open.path));
        self.paths.is_superseded(entry, open.path, open.cost)
    }

    /// As [`Strategy::round`](crate::control::Strategy::round).
    pub fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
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
            let expanded = self.batch(problem, &mut left, monitor);
            monitor.nodes += allowed - left;
            self.batch_size.next(Instant::now());
            expanded
        })
    }

    /// Expands states until `left` moves have been applied.
    fn batch(
        &mut self,
        problem: &P,
        left: &mut u64,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        if let Some((parent, mut moves)) = self.unfinished.take() {
            for mv in moves.by_ref().take(*left as usize) {
                *left -= 1;
                self.follow(problem, &parent, &mv)?;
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
            if self.is_superseded(&open) {
                continue;
            }
            let state = self.paths.state(open.path);
            let is_cheapest = self.paths.mark_expanded(self.states.value(state), open.path);
            self.query.see(problem, &open, state, is_cheapest, monitor)?;
            if self.paths.is_at_depth_limit(open.path, monitor) {
                if has_moves(problem, &open.state) {
                    self.was_cut = true;
                    self.query.cut(problem, &open)?;
                }
                continue;
            }
            self.expand(problem, &open, left, &mut later)?;
            if !later.is_empty() {
                self.unfinished = Some((open, later.into_iter()));
                break;
            }
        }
        let fits = (self.states.bytes() + self.query.bytes()) as u64 <= self.room;
        if fits { Ok(()) } else { Err(Stop::MemoryLimit) }
    }

    /// Why the queue is empty.
    fn exhaustion(&self) -> Stop {
        if self.was_cut {
            Stop::DepthLimit
        } else if self.query.max_cost().is_none() && self.states.any(|it| it.link == OVERFLOWED) {
            Stop::InvalidCost
        } else {
            Stop::Exhausted
        }
    }

    /// Follows the first `left` moves of `parent`, and puts the others in `later`.
    #[inline(always)]
    fn expand(
        &mut self,
        problem: &P,
        parent: &OpenOf<P, Q::Note>,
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
                    if let Err(stop) = self.follow(problem, parent, &mv) {
                        failure = Some((stop, std::mem::take(&mut budget)));
                    }
                },
            ),
        );
        *left = failure.map_or(budget, |(_, unused)| unused);
        failure.map_or(Ok(()), |(stop, _)| Err(stop))
    }

    #[inline(always)]
    fn follow(
        &mut self,
        problem: &P,
        parent: &OpenOf<P, Q::Note>,
        mv: &P::Move,
    ) -> Result<(), Stop> {
        let state = problem.apply(&parent.state, mv);
        match plus_move(parent.cost, problem.cost(&parent.state, mv)) {
            Ok(cost) => self.offer(problem, state, cost, parent.path, parent.cost),
            Err(fault) => self.reject(problem, state, fault),
        }
    }

    /// Opens `state`, unless a path to it that is as good is known.
    #[inline(always)]
    fn offer(
        &mut self,
        problem: &P,
        state: P::State,
        cost: P::Cost,
        parent: u32,
        parent_cost: P::Cost,
    ) -> Result<(), Stop> {
        let room = self.room.saturating_sub(self.query.bytes() as u64);
        let (number, known) = self.states.number(problem, &state, Entry::NEW, room)?;
        let from = (parent != NO_PARENT).then(|| self.paths.state(parent));
        self.query.note_move(from, number, cost, known.least_cost())?;
        if self.paths.has_as_good(&known, cost, parent) {
            return Ok(());
        }
        self.open(problem, (state, number), cost, parent, parent_cost)
    }

    /// Out of line, so that the loop over moves keeps its registers.
    #[inline(never)]
    fn open(
        &mut self,
        problem: &P,
        (state, number): (P::State, u32),
        cost: P::Cost,
        parent: u32,
        parent_cost: P::Cost,
    ) -> Result<(), Stop> {
        let heuristic = Q::heuristic(problem, &state);
        let estimate = match plus_heuristic(cost, heuristic) {
            Ok(estimate) if self.query.admits(estimate) => estimate,
            Ok(_) => return Ok(()),
            Err(fault) => return self.reject(problem, state, fault),
        };
        let path = self.paths.add(self.states.value_mut(number), number, cost, parent)?;
        let bytes = Self::queued_bytes(problem, &state) + L::PATH_BYTES as u64;
        self.room = self.room.checked_sub(bytes).ok_or(Stop::MemoryLimit)?;
        let reached = Reached { state: number, path, cost, heuristic, estimate };
        let (priority, note) = self.query.prioritize(reached);
        self.queue.push(Open { state, cost, path, note }, priority, cost <= parent_cost);
        Ok(())
    }

    /// Deals with a path to `state` that has no cost.
    #[cold]
    fn reject(&mut self, problem: &P, state: P::State, fault: CostFault) -> Result<(), Stop> {
        match fault {
            CostFault::Overflow => {
                let (number, known) = self.states.number(problem, &state, Entry::NEW, self.room)?;
                if known.least_cost().is_none() {
                    self.states.value_mut(number).link = OVERFLOWED;
                }
                Ok(())
            }
            CostFault::DeadEnd => Ok(()),
            CostFault::Invalid => Err(Stop::InvalidCost),
        }
    }

    #[inline(always)]
    fn queued_bytes(problem: &P, state: &P::State) -> u64 {
        (Queue::<P::State, P::Cost, Q::Note>::ITEM_BYTES + problem.heap_size(state)) as u64
    }
}

#[cold]
fn put_off<M>(later: &mut Vec<M>, mv: M) {
    later.push(mv);
}
