//! The fast way to count the layers of a ranked puzzle, in no set order within a layer.
//!
//! An atomic write to the bitmap costs more than making the state. So blocks of ranks are dealt out
//! to shards, and only a block's owner writes to it. A shard claims the children that it owns, and
//! posts the others, which their owners claim once all have finished the batch.

use rayon::prelude::*;

use super::sweep::{Batch, Expander, Guard};
use crate::control::{Parallel, Stop, cpu};
use crate::problem::{Ranked, sink};
use crate::seen::{Bitmap, Marks};

/// How many parents have their children gathered before those are claimed.
const GROUP: usize = 128;
/// A group ends early once its parents have had this many moves.
const GROUP_MOVES: u64 = 4 * Guard::MOVES_PER_CHECK;
/// Neighbouring parents, and their children, often share a cache line of the bitmap. Fetching it for
/// only some of them costs little where they do not, or where ranking is slow.
const PARENTS_PER_PREFETCH: usize = 6;
/// Threads contend for the count of free memory, so one part in this many may go uncounted a while.
const UNADMITTED_SHARE: usize = 1 << 12;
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
struct Shard<S> {
    parents: Vec<S>,
    next: Vec<S>,
    /// The most that either list has held.
    widest: usize,
    /// By shard: the children for it, and after the exchange, those from it.
    post: Vec<Vec<S>>,
    /// Room for the children of a group. What it holds between groups is filler.
    children: Vec<S>,
}

impl<S: Clone> Shard<S> {
    /// Expands the last `count` parents. `route` names the owner of a rank, if that is another.
    fn expand<P: Ranked<State = S>>(
        &mut self,
        problem: &P,
        marks: Marks<'_>,
        count: usize,
        guard: &Guard<'_>,
        route: impl Fn(u64) -> Option<usize> + Copy,
    ) -> Result<Batch, Stop> {
        let (known, left, mut nodes) = (self.next.len(), self.parents.len() - count, 0);
        let mut parents = &self.parents[left..];
        let (mut most, mut unadmitted) = (guard.fitting(), 0);
        while !parents.is_empty() {
            for parent in parents.iter().skip(GROUP).take(GROUP).step_by(PARENTS_PER_PREFETCH) {
                marks.prefetch(problem.rank(parent));
            }
            let children = &mut self.children;
            let (expanded, unseen) = cpu::call_best(
                problem,
                marks,
                &parents[..parents.len().min(GROUP)],
                #[inline(always)]
                |problem, marks, group| gather(problem, marks, group, children, most, &mut nodes),
            );
            parents = &parents[expanded..];
            unadmitted += unseen;
            if unadmitted > most / UNADMITTED_SHARE || parents.is_empty() {
                guard.admit(std::mem::take(&mut unadmitted), 0)?;
                most = guard.fitting();
            } else {
                (guard.check)()?;
            }
            let kept = cpu::call_best(
                problem,
                marks,
                &mut self.children[..unseen],
                #[inline(always)]
                |problem, marks, children| claim(problem, marks, children, route, &mut self.post),
            );
            self.next.try_reserve(kept).map_err(|_| Stop::MemoryLimit)?;
            self.next.extend_from_slice(&self.children[..kept]);
        }
        self.parents.truncate(left);
        Ok(Batch { parents: count, nodes, ..self.news(problem, known) })
    }

    fn claim_post<P: Ranked<State = S>>(
        &mut self,
        problem: &P,
        marks: Marks<'_>,
    ) -> Result<Batch, Stop> {
        let known = self.next.len();
        for children in &mut self.post {
            self.next.try_reserve(children.len()).map_err(|_| Stop::MemoryLimit)?;
            self.next.extend(children.drain(..).filter(|it| marks.insert(problem.rank(it))));
        }
        Ok(self.news(problem, known))
    }

    /// Sums up the states of the next layer after the first `known`.
    fn news<P: Ranked<State = S>>(&mut self, problem: &P, known: usize) -> Batch {
        self.widest = self.widest.max(self.next.len());
        cpu::call_best(
            problem,
            &self.next[known..],
            (),
            #[inline(always)]
            |problem, new, ()| Batch::of(problem, new),
        )
    }
}

/// Writes the unseen children of the first of `parents` to the front of `room`, which stops growing
/// beyond `most`. Returns the numbers of those parents and of those children.
///
/// Whether a state is new cannot be predicted, so no branch depends on it: each is written, and
/// kept by advancing a count.
#[inline(always)]
fn gather<P: Ranked>(
    problem: &P,
    marks: Marks<'_>,
    parents: &[P::State],
    room: &mut Vec<P::State>,
    most: usize,
    nodes: &mut u64,
) -> (usize, usize) {
    let (mut children, mut unseen, mut moves) = (std::mem::take(room), 0, 0);
    let mut expanded = 0;
    for parent in parents {
        let write = sink(
            #[inline(always)]
            |mv| {
                let child = problem.apply(parent, &mv);
                let is_seen = marks.contains(problem.rank(&child));
                match children.get_mut(unseen) {
                    Some(slot) => *slot = child,
                    None => children = grown(std::mem::take(&mut children), child, most),
                }
                unseen += usize::from(!is_seen);
                moves += 1;
            },
        );
        problem.moves(parent, &mut { write });
        expanded += 1;
        if moves >= GROUP_MOVES {
            break;
        }
    }
    (*room, *nodes) = (children, *nodes + moves);
    (expanded, unseen)
}

/// Takes the list by value, so that the hot loop can keep it in registers.
#[cold]
fn grown<T: Clone>(mut list: Vec<T>, next: T, most: usize) -> Vec<T> {
    if list.len() <= most {
        list.resize(2 * list.len() + 8, next);
    }
    list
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

/// The parallel form of [`Expander::expand`].
type Expand<P> = fn(&mut Shards<P>, &P, usize, usize, &Guard<'_>) -> Result<Batch, Stop>;

pub(crate) struct Shards<P: Ranked> {
    bitmap: Bitmap,
    shards: Vec<Shard<P::State>>,
    /// Captured where the states are known to be `Send`.
    in_parallel: Option<Expand<P>>,
}

impl<P: Ranked> Shards<P> {
    pub fn sequential(bitmap: Bitmap, starts: Vec<P::State>) -> Self {
        Shards::new(bitmap, starts, 1, None)
    }

    fn new(
        bitmap: Bitmap,
        starts: Vec<P::State>,
        count: usize,
        in_parallel: Option<Expand<P>>,
    ) -> Self {
        let shard = |_| Shard {
            parents: Vec::new(),
            next: Vec::new(),
            widest: 0,
            post: vec![Vec::new(); count],
            children: Vec::new(),
        };
        let mut shards: Vec<_> = (0..count).map(shard).collect();
        (shards[0].widest, shards[0].next) = (starts.len(), starts);
        Shards { bitmap, shards, in_parallel }
    }
}

impl<P: Ranked<State: Send> + Sync> Shards<P> {
    pub fn parallel(bitmap: Bitmap, starts: Vec<P::State>) -> Self {
        match Parallel::workers() {
            1 => Shards::sequential(bitmap, starts),
            threads => {
                let count = MOST_SHARDS.min(threads * SHARDS_PER_THREAD);
                Shards::new(bitmap, starts, count, Some(Self::expand_in_parallel))
            }
        }
    }

    fn expand_in_parallel(
        &mut self,
        problem: &P,
        size: usize,
        left: usize,
        guard: &Guard<'_>,
    ) -> Result<Batch, Stop> {
        let shards = self.shards.len() as u64;
        let block = (self.bitmap.ranks() / (shards * BLOCKS_PER_SHARD)).max(SMALLEST_BLOCK);
        let owners = Owners { block_bits: block.ilog2(), shards };
        let marks = self.bitmap.marks();
        let expand = |(own, shard): (usize, &mut Shard<P::State>)| {
            let count = (shard.parents.len() as u128 * size as u128).div_ceil(left as u128);
            let route = move |rank| Some(owners.of(rank)).filter(|&owner| owner != own);
            shard.expand(problem, marks, count as usize, guard, route)
        };
        let join = |a: Batch, b| Ok(a.and(b));
        let shards = self.shards.par_iter_mut().with_max_len(1);
        let expanded = shards.enumerate().map(expand).try_reduce(Batch::default, join)?;

        for later in 1..self.shards.len() {
            let (earlier, rest) = self.shards.split_at_mut(later);
            for (shard, post) in earlier.iter_mut().zip(&mut rest[0].post) {
                std::mem::swap(&mut shard.post[later], post);
            }
        }
        let claimed = self.shards.par_iter_mut().map(|shard| shard.claim_post(problem, marks));
        Ok(expanded.and(claimed.try_reduce(Batch::default, join)?))
    }
}

impl<P: Ranked> Expander<P> for Shards<P> {
    const LARGEST_BATCH: u64 = 1 << 21;

    fn advance(&mut self) -> Option<&P::State> {
        for shard in &mut self.shards {
            std::mem::swap(&mut shard.parents, &mut shard.next);
        }
        self.shards.iter().find_map(|shard| shard.parents.first())
    }

    fn expand(
        &mut self,
        problem: &P,
        size: usize,
        left: usize,
        guard: &Guard<'_>,
    ) -> Result<Batch, Stop> {
        if let Some(in_parallel) = self.in_parallel.filter(|_| size >= SMALLEST_SHARED) {
            return in_parallel(self, problem, size, left, guard);
        }
        // On one thread any shard may claim any state.
        let mut batch = Batch::default();
        for shard in &mut self.shards {
            let count = shard.parents.len().min(size - batch.parents);
            if count > 0 {
                batch =
                    batch.and(shard.expand(problem, self.bitmap.marks(), count, guard, |_| None)?);
            }
        }
        Ok(batch)
    }

    fn next_layer<'a>(&'a self) -> impl Iterator<Item = &'a [P::State]>
    where
        P::State: 'a,
    {
        self.shards.iter().map(|shard| &*shard.next)
    }

    fn bytes(&self, state_bytes: usize) -> usize {
        let widest: usize = self.shards.iter().map(|shard| shard.widest).sum();
        self.bitmap.bytes() + 2 * widest * state_bytes
    }

    fn fraction(&self, seen: u64) -> Option<f64> {
        self.bitmap.fraction(seen)
    }
}
