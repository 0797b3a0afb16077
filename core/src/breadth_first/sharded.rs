//! The fast way to count the layers of a ranked puzzle, in no set order within a layer.
//!
//! An atomic write to the bitmap costs more than making the state. So blocks of ranks are dealt out
//! to shards, and only a block's owner writes to it. A shard *claims* a child that it owns by
//! setting the child's bit. It *posts* any other child to the owner, which claims it once all
//! shards have finished the batch.

use super::gathering::{gather, gather_quickly, is_quick};
use super::seen_set::Seen;
use super::sweep::{Batch, Expander};
use crate::control::{Guard, Monitor, Stop, Workers, capacity_bytes, cpu, reserve};
use crate::problem::Ranked;
use crate::seen::{Bitmap, Marks};

/// How many parents have their children gathered before those are claimed.
const GROUP: usize = 128;
/// Neighbouring parents, and their children, often share a cache line of the bitmap. Fetching it for
/// only some of them costs little where they do not, or where ranking is slow.
const PARENTS_PER_PREFETCH: usize = 6;
/// Fewer states than this are not worth another thread's waking.
const SMALLEST_SHARED: usize = 256;
const SHARDS_PER_THREAD: usize = 8;
const MOST_SHARDS: usize = 256;
/// More blocks balance the shards better; fewer keep more moves within one.
const BLOCKS_PER_SHARD: u64 = 16;
/// A block is at least a cache line.
const SMALLEST_BLOCK: u64 = 512;

/// Which shard owns a rank.
#[derive(Clone, Copy)]
struct Owners {
    block_bits: u32,
    shards: u64,
}

impl Owners {
    /// Blocks are scattered, since a layer often lies in a regular pattern of them.
    #[inline(always)]
    fn of(self, rank: u64) -> usize {
        let scattered = ((rank >> self.block_bits) as u32).wrapping_mul(0x9e37_79b9);
        ((u64::from(scattered) * self.shards) >> u32::BITS) as usize
    }
}

/// Padded, so that no two threads write to one cache line.
#[repr(align(128))]
pub(crate) struct Shard<S> {
    number: usize,
    parents: Vec<S>,
    next: Vec<S>,
    /// The most that either list has held.
    widest: usize,
    /// By shard: the children for it, and after the exchange, those from it.
    post: Vec<Vec<S>>,
    /// Room for the children of a group. What it holds between groups is filler.
    children: Vec<S>,
    /// Whether a parent has had too many moves to be gathered quickly.
    has_wide_parents: bool,
    /// The memory of `post`.
    post_bytes: usize,
    /// What it has done in this batch.
    batch: Batch,
}

impl<S: Clone> Shard<S> {
    /// Expands the last `count` parents. `route` names the owner of a rank, if that is another.
    fn expand<P: Ranked<State = S>>(
        &mut self,
        problem: &P,
        marks: Marks<'_>,
        count: usize,
        guard: &Guard,
        route: impl Fn(u64) -> Option<usize> + Copy,
    ) {
        let (known, left, mut nodes) = (self.next.len(), self.parents.len() - count, 0);
        let (mut parents, mut meter) = (&self.parents[left..], guard.meter());
        while !parents.is_empty() {
            for parent in parents.iter().skip(GROUP).take(GROUP).step_by(PARENTS_PER_PREFETCH) {
                marks.prefetch(problem.rank(parent));
            }
            let (children, group) = (&mut self.children, &parents[..parents.len().min(GROUP)]);
            let mut gathered = None;
            if !self.has_wide_parents && is_quick::<S>(&meter) {
                gathered = cpu::call_best(
                    problem,
                    marks,
                    &mut *children,
                    #[inline(always)]
                    |problem, marks, children| gather_quickly(problem, marks, group, children),
                );
                self.has_wide_parents = gathered.is_none();
            }
            let (expanded, unseen) = match gathered {
                Some((expanded, unseen, moves)) => {
                    nodes += moves;
                    meter.spend(moves);
                    (expanded, unseen)
                }
                None => cpu::call_best(
                    problem,
                    marks,
                    group,
                    #[inline(always)]
                    |problem, marks, group| {
                        gather(problem, marks, group, children, &mut meter, &mut nodes)
                    },
                ),
            };
            parents = &parents[expanded..];
            // A child may wait in a list of twice its size, on its way to the next layer.
            meter.take(3 * unseen * size_of::<S>());
            if !meter.tick() {
                return;
            }
            let kept = cpu::call_best(
                problem,
                marks,
                &mut self.children[..unseen],
                #[inline(always)]
                |problem, marks, children| claim(problem, marks, children, route, &mut self.post),
            );
            if let Err(stop) = reserve(&mut self.next, kept) {
                return guard.cut_short(stop);
            }
            self.next.extend_from_slice(&self.children[..kept]);
            if std::mem::needs_drop::<S>() {
                self.children.clear();
            }
        }
        meter.finish();
        self.parents.truncate(left);
        self.batch += Batch { parents: count, nodes, ..Batch::default() };
        self.count_new(problem, known);
    }

    fn claim_post<P: Ranked<State = S>>(&mut self, problem: &P, marks: Marks<'_>, guard: &Guard) {
        let known = self.next.len();
        for children in &mut self.post {
            if let Err(stop) = reserve(&mut self.next, children.len()) {
                return guard.cut_short(stop);
            }
            self.next.extend(children.drain(..).filter(|it| marks.insert(problem.rank(it))));
        }
        self.post_bytes = self.post.iter().map(capacity_bytes).sum();
        self.count_new(problem, known);
    }

    /// Adds to the batch the states of the next layer after the first `known`.
    fn count_new<P: Ranked<State = S>>(&mut self, problem: &P, known: usize) {
        self.widest = self.widest.max(self.next.len());
        self.batch += cpu::call_best(
            problem,
            &self.next[known..],
            (),
            #[inline(always)]
            |problem, new, ()| Batch::of(problem, new),
        );
    }
}

/// Posts the children that another shard owns. Moves the new ones among the rest to the front,
/// and returns their number.
#[inline(always)]
fn claim<P: Ranked>(
    problem: &P,
    marks: Marks<'_>,
    children: &mut [P::State],
    route: impl Fn(u64) -> Option<usize>,
    post: &mut [Vec<P::State>],
) -> usize {
    let mut kept = 0;
    for at in 0..children.len() {
        let child = children[at].clone();
        let rank = problem.rank(&child);
        if let Some(owner) = route(rank) {
            post[owner].push(child);
        } else {
            children[kept] = child;
            kept += usize::from(marks.insert(rank));
        }
    }
    kept
}

/// Threads that can expand shards, and fill a table from their lists of states.
pub(crate) trait SharesRanks<P: Ranked>: Workers<P, (), Shard<P::State>> {
    fn each_list(
        self,
        problem: &P,
        lists: &mut [&[P::State]],
        run: &(dyn Fn(&P, &[P::State]) + Sync),
    );
}

impl<P: Ranked, T> SharesRanks<P> for T
where
    T: Workers<P, (), Shard<P::State>> + for<'a> Workers<P, (), &'a [P::State]>,
{
    fn each_list(
        self,
        problem: &P,
        lists: &mut [&[P::State]],
        run: &(dyn Fn(&P, &[P::State]) + Sync),
    ) {
        self.each(problem, &(), lists, &|problem, (), list| run(problem, list));
    }
}

pub(crate) struct Shards<P: Ranked, T> {
    bitmap: Bitmap,
    shards: Vec<Shard<P::State>>,
    threads: T,
}

impl<P: Ranked, T: Workers<P, (), Shard<P::State>>> Shards<P, T> {
    pub fn new(threads: T) -> Self {
        let count = match threads.count() {
            1 => 1,
            threads => MOST_SHARDS.min(threads * SHARDS_PER_THREAD),
        };
        let shard = |number| {
            let (parents, next, widest, children, batch) = Default::default();
            Shard {
                number,
                parents,
                next,
                widest,
                post: vec![Vec::new(); count],
                children,
                has_wide_parents: false,
                post_bytes: 0,
                batch,
            }
        };
        Shards { bitmap: Bitmap::default(), shards: (0..count).map(shard).collect(), threads }
    }

    fn expand_in_parallel(&mut self, problem: &P, size: usize, left: usize, guard: &Guard) {
        let shards = self.shards.len() as u64;
        let block = (self.bitmap.ranks() / (shards * BLOCKS_PER_SHARD)).max(SMALLEST_BLOCK);
        let (owners, marks) = (Owners { block_bits: block.ilog2(), shards }, self.bitmap.marks());
        self.threads.each(problem, &(), &mut self.shards, &|problem, (), shard| {
            let count = (shard.parents.len() as u128 * size as u128).div_ceil(left as u128);
            let own = shard.number;
            let route = move |rank| Some(owners.of(rank)).filter(|&owner| owner != own);
            shard.expand(problem, marks, count as usize, guard, route);
        });
        for later in 1..self.shards.len() {
            let (earlier, rest) = self.shards.split_at_mut(later);
            for (shard, post) in earlier.iter_mut().zip(&mut rest[0].post) {
                std::mem::swap(&mut shard.post[later], post);
            }
        }
        self.threads.each(problem, &(), &mut self.shards, &|problem, (), shard| {
            shard.claim_post(problem, marks, guard);
        });
    }
}

impl<P: Ranked, T: Workers<P, (), Shard<P::State>>> Expander<P> for Shards<P, T> {
    const LARGEST_BATCH: u64 = 1 << 21;

    fn start(
        &mut self,
        problem: &P,
        starts: impl Iterator<Item = P::State>,
        monitor: &mut Monitor<'_>,
    ) -> Result<Batch, Stop> {
        let first = &mut self.shards[0];
        first.next = self.bitmap.start(problem, starts, monitor)?;
        first.count_new(problem, 0);
        Ok(std::mem::take(&mut first.batch))
    }

    fn advance(&mut self) {
        for shard in &mut self.shards {
            std::mem::swap(&mut shard.parents, &mut shard.next);
        }
    }

    fn expand(
        &mut self,
        problem: &P,
        size: usize,
        left: usize,
        guard: &Guard,
    ) -> Result<Batch, Stop> {
        if T::IS_PARALLEL && self.shards.len() > 1 && size >= SMALLEST_SHARED {
            self.expand_in_parallel(problem, size, left, guard);
        } else {
            // On one thread any shard may claim any state.
            let mut wanted = size;
            for shard in &mut self.shards {
                let count = shard.parents.len().min(wanted);
                if count > 0 {
                    shard.expand(problem, self.bitmap.marks(), count, guard, |_| None);
                }
                wanted -= count;
            }
        }
        let mut batch = Batch::default();
        self.shards.iter_mut().for_each(|shard| batch += std::mem::take(&mut shard.batch));
        guard.result().map(|()| batch)
    }

    fn next_layer<'a>(&'a self) -> impl Iterator<Item = &'a [P::State]>
    where
        P::State: 'a,
    {
        self.shards.iter().map(|shard| &*shard.next)
    }

    fn bytes(&self) -> usize {
        let bytes = |it: &Shard<P::State>| {
            2 * it.widest * size_of::<P::State>() + it.post_bytes + capacity_bytes(&it.children)
        };
        self.bitmap.bytes() + self.shards.iter().map(bytes).sum::<usize>()
    }

    fn fraction(&self, seen: u64) -> Option<f64> {
        self.bitmap.fraction(seen)
    }
}
