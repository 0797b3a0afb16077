//! Counting forwards, a depth at a time. The states of a layer that have equal keys are merged, and
//! the numbers of paths that reach them are added up. Only two layers are held.
//!
//! The states are dealt to shards by hash. For each batch, every shard expands some of its parents
//! and posts the children; then every shard merges the children that were posted to it. Sums
//! commute, so threads cannot change a count.

mod counts;
mod index;
mod shard;

use foldhash::quality::RandomState;
use num_bigint::BigUint;

use super::cycles::CycleWatch;
use crate::control::{Batches, Controls, Monitor, Stop, Strategy, Workers};
use crate::problem::Keyed;
use counts::Counts;
use shard::{Batch, Shard};

/// A batch's children should stay in the cache until they are merged.
const PARENTS_PER_SHARD: usize = 1 << 13;
/// A smaller layer than this is not worth another thread's waking, and has one shard.
const SMALLEST_SHARED: usize = 512;
const MOST_SHARDS: usize = 128;

/// Threads that can count the layers of `P`.
pub(crate) trait SharesCounts<P: Keyed>: Workers<P, Vec<Counts>, Shard<P::State>> {}

impl<P: Keyed, T: Workers<P, Vec<Counts>, Shard<P::State>>> SharesCounts<P> for T {}

pub(crate) struct Layers<S, T> {
    threads: T,
    shards: Vec<Shard<S>>,
    /// By shard: how many paths reach each parent.
    counts: Vec<Counts>,
    /// How many shards the parents have, and how many the next layer has.
    in_use: [usize; 2],
    /// How many parents the layer has, and how many of those are still to be expanded.
    size: usize,
    left: usize,
    depth: usize,
    hasher: RandomState,
    batches: Batches,
    cycles: CycleWatch,
}

impl<S, T> Layers<S, T> {
    pub fn new(threads: T, thread_count: usize) -> Self {
        let count = thread_count.min(MOST_SHARDS);
        let mut shards = Vec::from_iter((0..count).map(Shard::new));
        shards.iter_mut().for_each(|shard| shard.post.resize_with(count, Vec::new));
        Layers {
            threads,
            shards,
            counts: (0..count).map(|_| Counts::of(&[1])).collect(),
            in_use: [1, 1],
            size: 1,
            left: 1,
            depth: 0,
            hasher: RandomState::default(),
            batches: Batches::new((count * PARENTS_PER_SHARD) as u64),
            cycles: CycleWatch::default(),
        }
    }

    fn bytes(&self) -> usize {
        self.shards.iter().zip(&self.counts).map(|(shard, it)| shard.bytes() + it.bytes()).sum()
    }

    /// Makes the next layer the parents.
    fn advance(&mut self, monitor: &Monitor<'_>) -> Result<(), Stop> {
        self.shards.iter_mut().zip(&mut self.counts).for_each(|(shard, it)| shard.advance(it));
        self.size = self.shards.iter().map(|shard| shard.parents.len()).sum();
        let shards = if self.size < SMALLEST_SHARED { 1 } else { self.shards.len() };
        (self.left, self.depth, self.in_use) =
            (self.size, self.depth + 1, [self.in_use[1], shards]);
        match self.size {
            0 if self.shards.iter().any(|shard| shard.is_cut) => Err(Stop::DepthLimit),
            0 => Err(Stop::Exhausted),
            _ if monitor.limits.depth.is_none() && self.depth > Controls::DEPTH_CAP => {
                Err(Stop::TooDeep)
            }
            _ => Ok(()),
        }
    }

    fn step<P: Keyed<State = S>>(
        &mut self,
        problem: &P,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop>
    where
        T: Workers<P, Vec<Counts>, Shard<S>>,
    {
        monitor.report(&|| None);
        let ([from, to], bytes) = (self.in_use, self.bytes());
        let (wanted, guard) = self.batches.begin(monitor, self.left, bytes, from)?;
        let batch = Batch {
            guard: &guard,
            hasher: &self.hasher,
            shards: to,
            expected: self.size / to,
            is_at_depth_limit: monitor.is_at_depth_limit(self.depth),
        };
        let end_on_error = |done: Result<(), Stop>| done.unwrap_or_else(|it| guard.cut_short(it));

        let (senders, mut parents) = (&mut self.shards[..from], 0);
        for shard in &mut *senders {
            let (first, left) = (shard.batch.end, shard.parents.len() - shard.batch.end);
            // In proportion, so that the shards end the layer together.
            let share = (left as u64 * wanted as u64).div_ceil(self.left as u64) as usize;
            (shard.batch, parents) = (first..first + share, parents + share);
        }
        self.threads.each(problem, &self.counts, senders, &|problem, counts, shard| {
            end_on_error(shard.expand(problem, &counts[shard.number], &batch));
        });
        let nodes = senders.iter().map(|shard| shard.nodes).sum();
        monitor.nodes += nodes;
        monitor.solutions += senders.iter().map(|shard| shard.solutions).sum::<u64>();
        guard.result()?;

        for later in 1..from.max(to) {
            let (earlier, rest) = self.shards.split_at_mut(later);
            for (shard, post) in earlier.iter_mut().zip(&mut rest[0].post) {
                std::mem::swap(&mut shard.post[later], post);
            }
        }
        self.threads.each(problem, &self.counts, &mut self.shards[..to], &|problem, counts, it| {
            end_on_error(it.merge(problem, counts, &batch));
        });
        guard.result()?;
        self.batches.end(&guard, parents, nodes);

        self.left -= parents;
        if self.left == 0 {
            self.advance(monitor)?;
            if self.cycles.is_due(self.depth, monitor) {
                self.cycles.look(problem, self.depth, self.bytes(), monitor)?;
            }
        }
        Ok(())
    }
}

impl<P: Keyed, T: SharesCounts<P>> Strategy<P> for Layers<P::State, T> {
    type Answer = BigUint;

    fn start(&mut self, problem: &P, _: &mut Monitor<'_>) -> Result<(), Stop> {
        self.shards[0].parents.push(problem.start());
        Ok(())
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        monitor.run_steps(|monitor| self.step(problem, monitor))
    }

    fn finish(&mut self, _: &P) -> BigUint {
        self.shards.iter().map(|shard| shard.total.first()).sum()
    }
}
