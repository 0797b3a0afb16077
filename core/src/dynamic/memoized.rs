//! Depth-first search that works out a value for each state once, from the values of its children.
//!
//! The recursion is on the heap, so depth is no limit. A state is *open* while it is on the path;
//! meeting an open state again is a cycle.

use super::memo::{Memo, OPEN, Place};
use crate::control::{Monitor, Stop, Strategy, capacity_bytes, push};
use crate::problem::{Keyed, Problem, has_moves, sink};

/// How a state's value follows from its children's.
pub(crate) trait Rule<P: Problem> {
    type Value;

    /// The value, and the bytes that it owns on the heap. Each of the `moves` comes with the place
    /// of its child's value in `values`; the new value will be the next of those. `solutions` is how
    /// many the state itself counts for.
    fn value(
        &mut self,
        state: &P::State,
        solutions: u64,
        moves: &[(P::Move, u32)],
        values: &[Self::Value],
    ) -> Result<(Self::Value, usize), Stop>;

    /// Whether the value that `mv` leads to makes the later moves of `state` needless.
    #[inline(always)]
    fn is_enough(&self, _state: &P::State, _mv: &P::Move, _value: &Self::Value) -> bool {
        false
    }
}

struct Open<S> {
    state: S,
    /// How many solutions it counts for by itself.
    solutions: u64,
    place: Place,
    /// Where its moves begin in `Memoized::moves`, and which comes next.
    first: usize,
    next: usize,
}

pub(crate) struct Memoized<P: Keyed, R: Rule<P>> {
    pub memo: Memo<P::Key, R::Value>,
    pub rule: R,
    path: Vec<Open<P::State>>,
    /// The moves of the open states. Each that has been made has the place of its child's value.
    moves: Vec<(P::Move, u32)>,
    /// What the values and the open states own on the heap.
    heap_bytes: usize,
    is_cut: bool,
}

impl<P: Keyed, R: Rule<P>> Memoized<P, R> {
    pub fn new(rule: R) -> Self {
        let (memo, path, moves) = (Memo::new(false), Vec::new(), Vec::new());
        Memoized { memo, rule, path, moves, heap_bytes: 0, is_cut: false }
    }

    #[inline(always)]
    pub fn bytes(&self) -> usize {
        self.memo.bytes + self.heap_bytes + capacity_bytes(&self.path) + capacity_bytes(&self.moves)
    }

    /// How many states are open.
    pub fn depth(&self) -> usize {
        self.path.len()
    }

    /// For each open state: the solutions that it counts for, and the values of the children that are done.
    pub fn open_states(&self) -> impl Iterator<Item = (u64, impl Iterator<Item = &R::Value>)> {
        let value = |(_, place): &(P::Move, u32)| &self.memo.values[*place as usize];
        self.path
            .iter()
            .map(move |it| (it.solutions, self.moves[it.first..it.next].iter().map(value)))
    }

    /// Makes moves of the last open state, until one leads to a new state or none is left.
    #[inline(always)]
    fn step(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let depth = self.path.len();
        let Some(top) = self.path.last_mut() else {
            return Err(if self.is_cut { Stop::DepthLimit } else { Stop::Exhausted });
        };
        while let Some((mv, _)) = self.moves.get(top.next) {
            if let Some((last, number)) = self.moves.get(top.first..top.next).and_then(<[_]>::last)
                && let Some(value) = self.memo.values.get(*number as usize)
                && self.rule.is_enough(&top.state, last, value)
            {
                break;
            }
            monitor.tick()?;
            monitor.nodes += 1;
            let child = problem.apply(&top.state, mv);
            let key = problem.key(&child);
            let hash = self.memo.hash(&key);
            match self.memo.find(hash, &key, depth) {
                Some(OPEN) => return Err(Stop::Cycle),
                Some(known) => (self.moves[top.next].1, top.next) = (known, top.next + 1),
                None => return self.open(problem, child, (hash, key), monitor),
            }
        }
        // Values that own heap memory grow on the way back up, where no move is made.
        if std::mem::needs_drop::<R::Value>() {
            monitor.room(self.bytes())?;
        }
        monitor.tick_aside()?;
        self.close(problem)
    }

    #[inline(always)]
    fn open(
        &mut self,
        problem: &P,
        state: P::State,
        (hash, key): (u64, P::Key),
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        let (depth, first, room) = (self.path.len(), self.moves.len(), monitor.room(self.bytes())?);
        let place = self.memo.open(hash, key, depth, room)?;
        self.heap_bytes += problem.heap_size(&state);

        if monitor.is_at_depth_limit(depth) {
            self.is_cut = self.is_cut || has_moves(problem, &state);
        } else {
            let mut listed = Ok(());
            problem.moves(
                &state,
                &mut sink(|mv| listed = listed.and(push(&mut self.moves, (mv, OPEN)))),
            );
            listed?;
        }
        let is_solution = problem.is_solution(&state);
        monitor.solutions += u64::from(is_solution);
        let solutions = if is_solution { problem.multiplicity(&state) } else { 0 };
        push(&mut self.path, Open { state, solutions, place, first, next: first })
    }

    /// Gives the last open state its value.
    #[inline(always)]
    fn close(&mut self, problem: &P) -> Result<(), Stop> {
        let Some(Open { state, solutions, place, first, next }) = self.path.pop() else {
            return Ok(());
        };
        let (value, heap_bytes) =
            self.rule.value(&state, solutions, &self.moves[first..next], &self.memo.values)?;
        self.moves.truncate(first);
        let number = self.memo.close(place, || problem.key(&state), self.path.len(), value)?;
        self.heap_bytes = (self.heap_bytes + heap_bytes).saturating_sub(problem.heap_size(&state));
        if let Some(parent) = self.path.last_mut() {
            self.moves[parent.next].1 = number;
            parent.next += 1;
        }
        Ok(())
    }
}

impl<P: Keyed, R: Rule<P>> Strategy<P> for Memoized<P, R> {
    /// The caller reads what it wants from the strategy.
    type Answer = ();

    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.memo = Memo::new(monitor.limits.depth.is_some());
        let start = problem.start();
        let key = problem.key(&start);
        let hash = self.memo.hash(&key);
        self.open(problem, start, (hash, key), monitor)
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        monitor.run_steps(
            #[inline(always)]
            |monitor| self.step(problem, monitor),
        )
    }

    fn finish(&mut self, _: &P) {}
}
