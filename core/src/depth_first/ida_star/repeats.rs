//! Which repeated states IDA\* may skip.
//!
//! The answer is the first cheapest solution, in move order, that repeats no state. A node is
//! skipped only if another path to its state is cheaper, or as cheap and earlier in move order.
//! Neither holds for a node of that answer, since the other path would give a cheaper or an earlier
//! one. So it does not matter what the table has forgotten, or which thread gets to a state first.
//!
//! One kind of repeat must never be missed: a return to a state of the node's own path at no cost,
//! which could go round for ever. So each node keeps the keys along its latest moves of no cost,
//! and those are searched wherever the table may have lost an entry.

use super::order::Place;
use super::table::{Table, Visit};
use crate::control::Limits;
use crate::problem::{Keyed, Path, Weighted};

/// The cost of a path, and its number of moves.
type Length<P> = (<P as Weighted>::Cost, usize);

pub(crate) trait Repeats<P: Weighted>: Sized {
    /// What a node keeps of the states that its path has left since a move last cost anything.
    type FreeRun: Clone;

    const NO_RUN: Self::FreeRun;
    /// See [`Observer::UNROLLS`](crate::depth_first::engine::Observer::UNROLLS).
    const UNROLLS: bool;

    /// The run after a move of no cost from `state`.
    fn extend(problem: &P, run: &Self::FreeRun, state: &P::State) -> Self::FreeRun;

    /// The memory of a whole run, or else of its last step, as the nodes of a path share the rest.
    fn run_bytes(run: &Self::FreeRun, whole: bool) -> usize;

    /// Whether to search below a node, which is then remembered.
    fn visit(
        &mut self,
        problem: &P,
        state: &P::State,
        path: Length<P>,
        run: &Self::FreeRun,
    ) -> bool;

    /// Whether a cheaper path to `state` is known.
    fn is_beaten(&mut self, problem: &P, state: &P::State, path: Length<P>) -> bool;

    /// Whether any path to `state` is known.
    fn has_seen(&mut self, problem: &P, state: &P::State) -> bool;

    /// For the segment that follows this one.
    fn fork(&self) -> Self;

    /// For the first segment of the next pass. This one is not used again.
    fn next_pass(&mut self) -> Self;
}

/// Recognises no state.
pub(crate) struct Forgetful;

impl<P: Weighted> Repeats<P> for Forgetful {
    type FreeRun = ();

    const NO_RUN: () = ();
    const UNROLLS: bool = true;

    #[inline(always)]
    fn extend(_: &P, (): &(), _: &P::State) {}
    #[inline(always)]
    fn run_bytes((): &(), _: bool) -> usize {
        0
    }
    #[inline(always)]
    fn visit(&mut self, _: &P, _: &P::State, _: Length<P>, (): &()) -> bool {
        true
    }
    #[inline(always)]
    fn is_beaten(&mut self, _: &P, _: &P::State, _: Length<P>) -> bool {
        false
    }
    #[inline(always)]
    fn has_seen(&mut self, _: &P, _: &P::State) -> bool {
        false
    }
    fn fork(&self) -> Self {
        Forgetful
    }
    fn next_pass(&mut self) -> Self {
        Forgetful
    }
}

/// Recognises the states that its table holds.
pub(crate) struct Remembering<P: Weighted + Keyed> {
    table: Table<P::Key, P::Cost>,
    place: Place,
    /// Under a depth limit, a path beats another only if it also has no more moves.
    weighs_depth: bool,
}

impl<P: Weighted + Keyed> Remembering<P> {
    /// Takes up to `bytes` out of the memory limit, and leaves a quarter of that for the frontier.
    pub fn new(bytes: u64, workers: usize, limits: &mut Limits) -> Self {
        let bytes = bytes.min(limits.memory / 4 * 3);
        limits.memory -= bytes;
        let weighs_depth = limits.depth.is_some();
        Remembering { table: Table::new(bytes, workers), place: Place::first(), weighs_depth }
    }

    #[inline(always)]
    fn depth(&self, moves: usize) -> u32 {
        if self.weighs_depth { moves.try_into().unwrap_or(u32::MAX) } else { 0 }
    }
}

impl<P: Weighted + Keyed> Repeats<P> for Remembering<P> {
    type FreeRun = Path<P::Key>;

    const NO_RUN: Self::FreeRun = Path::START;
    const UNROLLS: bool = false;

    #[inline(never)]
    fn extend(problem: &P, run: &Path<P::Key>, state: &P::State) -> Path<P::Key> {
        run.then(problem.key(state), 0)
    }

    #[inline(always)]
    fn run_bytes(run: &Path<P::Key>, whole: bool) -> usize {
        if whole { run.bytes() } else { run.depth().min(1) * Path::<P::Key>::STEP_BYTES }
    }

    #[inline(always)]
    fn visit(
        &mut self,
        problem: &P,
        state: &P::State,
        (cost, moves): Length<P>,
        run: &Path<P::Key>,
    ) -> bool {
        let (key, depth) = (problem.key(state), self.depth(moves));
        let (place, weighs_depth) = (&mut self.place, self.weighs_depth);
        let (mut shard, hash) = self.table.shard_of(&key);
        if run.depth() > 0 && (shard.has_lost_entries || weighs_depth) && is_in_run(&key, run) {
            return false;
        }
        let visit = Visit { cost, depth, segment: place.number() };
        // Paths of which one is cheaper and the other shorter have an entry each.
        let is_comparable = |it: &Visit<P::Cost>| {
            it.depth == depth || it.cost == cost || (it.depth < depth) == (it.cost < cost)
        };
        let Some(known) = shard.find(hash, &key, is_comparable) else {
            shard.insert(hash, key, visit);
            return true;
        };
        let is_repeat = known.depth <= depth
            && (known.cost < cost || known.cost == cost && place.follows(known.segment));
        if !is_repeat {
            *known = visit;
        }
        !is_repeat
    }

    #[inline(never)]
    fn is_beaten(&mut self, problem: &P, state: &P::State, (cost, moves): Length<P>) -> bool {
        let (key, depth) = (problem.key(state), self.depth(moves));
        let (mut shard, hash) = self.table.shard_of(&key);
        shard.find(hash, &key, |it| it.cost < cost && it.depth <= depth).is_some()
    }

    #[cold]
    fn has_seen(&mut self, problem: &P, state: &P::State) -> bool {
        let key = problem.key(state);
        let (mut shard, hash) = self.table.shard_of(&key);
        shard.find(hash, &key, |_| true).is_some()
    }

    fn fork(&self) -> Self {
        Remembering { table: self.table.share(), place: self.place.fork(), ..*self }
    }

    fn next_pass(&mut self) -> Self {
        let place = self.place.next_pass().unwrap_or_else(|| {
            self.table.clear();
            Place::first()
        });
        Remembering { table: std::mem::take(&mut self.table), place, ..*self }
    }
}

#[inline(never)]
fn is_in_run<K: Eq>(key: &K, run: &Path<K>) -> bool {
    run.steps_back().any(|step| step.mv == *key)
}
