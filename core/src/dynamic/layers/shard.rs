//! One part of the two layers in hand: the states whose keys hash to it.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::quality::RandomState;

use super::counts::{Addition, Counts};
use super::index::Index;
use crate::control::{Guard, Stop, capacity_bytes};
use crate::problem::{Keyed, has_moves, sink};

/// How many children ahead a slot of the index is fetched.
const PREFETCH_AHEAD: usize = 12;

pub(super) struct Child<S> {
    state: S,
    hash: u32,
    /// The parent's place in its shard.
    parent: u32,
}

/// What every shard is told about a batch.
pub(super) struct Batch<'a> {
    pub guard: &'a Guard,
    pub hasher: &'a RandomState,
    /// How many shards the next layer has, and how many states each is expected to get.
    pub shards: usize,
    pub expected: usize,
    pub is_at_depth_limit: bool,
}

/// Padded, so that no two threads write to one cache line.
#[repr(align(128))]
pub(crate) struct Shard<S> {
    pub(super) number: usize,
    pub(super) parents: Vec<S>,
    /// The parents of this batch.
    pub(super) batch: Range<usize>,
    /// By shard: the children for it, and after the exchange, those from it.
    pub(super) post: Vec<Vec<Child<S>>>,
    next: Vec<S>,
    /// How many paths reach each of `next`.
    next_counts: Counts,
    index: Index,
    additions: Vec<Addition>,
    /// What `parents` and `next` own on the heap.
    heap_bytes: [usize; 2],
    /// One count: the paths to the solutions that this shard has met.
    pub(super) total: Counts,
    pub(super) nodes: u64,
    pub(super) solutions: u64,
    pub(super) is_cut: bool,
}

impl<S> Shard<S> {
    pub(super) fn new(number: usize) -> Self {
        Shard {
            number,
            parents: Vec::new(),
            batch: 0..0,
            post: Vec::new(),
            next: Vec::new(),
            next_counts: Counts::of(&[]),
            index: Index::default(),
            additions: Vec::new(),
            heap_bytes: [0; 2],
            total: Counts::of(&[]),
            nodes: 0,
            solutions: 0,
            is_cut: false,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let states = capacity_bytes(&self.parents) + capacity_bytes(&self.next);
        let post = self.post.iter().map(capacity_bytes).sum::<usize>();
        let counts = self.next_counts.bytes() + self.total.bytes();
        let heap = self.heap_bytes[0] + self.heap_bytes[1];
        states + post + counts + heap + self.index.bytes() + capacity_bytes(&self.additions)
    }

    /// Makes the next layer the parents, whose counts go to `counts`.
    pub(super) fn advance(&mut self, counts: &mut Counts) {
        std::mem::swap(&mut self.parents, &mut self.next);
        std::mem::swap(counts, &mut self.next_counts);
        self.next.clear();
        self.next_counts.clear();
        self.index.clear();
        (self.batch, self.heap_bytes) = (0..0, [self.heap_bytes[1], 0]);
    }

    /// Adds the batch's solutions to the total, and posts its children.
    pub(super) fn expand<P: Keyed<State = S>>(
        &mut self,
        problem: &P,
        counts: &Counts,
        batch: &Batch<'_>,
    ) -> Result<(), Stop> {
        let (mut meter, mut nodes) = (batch.guard.meter(), 0);
        let (hasher, post) = (batch.hasher.clone(), &mut self.post[..batch.shards]);
        self.additions.clear();
        for (state, parent) in
            self.parents[self.batch.clone()].iter().zip(self.batch.start as u32..)
        {
            if !meter.tick() {
                break;
            }
            if problem.is_solution(state) {
                self.additions.push(Addition { from: parent, to: 0 });
            }
            if batch.is_at_depth_limit {
                self.is_cut = self.is_cut || has_moves(problem, state);
                continue;
            }
            problem.moves(
                state,
                &mut sink(
                    #[inline(always)]
                    |mv| {
                        if meter.tick() {
                            let state = problem.apply(state, &mv);
                            let hash = hasher.hash_one(problem.key(&state));
                            // A list that doubles may keep as much room again.
                            meter.take(2 * size_of::<Child<S>>() + problem.heap_size(&state));
                            let shard = ((hash >> u32::BITS) * post.len() as u64) >> u32::BITS;
                            post[shard as usize].push(Child { state, hash: hash as u32, parent });
                            nodes += 1;
                        }
                    },
                ),
            );
        }
        meter.finish();
        (self.nodes, self.solutions) = (nodes, self.additions.len() as u64);
        self.total.add(1, counts, &self.additions, batch.guard)
    }

    /// Merges the posted children into the next layer. `counts` are their parents', by shard.
    pub(super) fn merge<P: Keyed<State = S>>(
        &mut self,
        problem: &P,
        counts: &[Counts],
        batch: &Batch<'_>,
    ) -> Result<(), Stop> {
        let (guard, posted) = (batch.guard, self.post.iter().map(Vec::len).sum());
        let mut meter = guard.meter();
        guard.reserve(&mut self.next, posted)?;
        if !self.index.has_room_for(self.next.len() + posted) {
            self.index.reset(batch.expected.max(self.next.len() + posted), guard)?;
            for (state, place) in self.next.iter().zip(0..).take_while(|_| meter.tick()) {
                self.index
                    .place(batch.hasher.hash_one(problem.key(state)) as u32, place, |_| false);
            }
        }
        for (children, counts) in self.post.iter_mut().zip(counts).filter(|it| !it.0.is_empty()) {
            self.additions.clear();
            guard.reserve(&mut self.additions, children.len())?;
            let (next, mut children) = (&mut self.next, children.drain(..));
            while let Some(Child { state, hash, parent }) = children.next().filter(|_| meter.tick())
            {
                if let Some(later) = children.as_slice().get(PREFETCH_AHEAD) {
                    self.index.prefetch(later.hash);
                }
                let new = next.len() as u32;
                let is_equal = |at: u32| problem.key(&next[at as usize]) == problem.key(&state);
                let place = self.index.place(hash, new, is_equal);
                if place == new {
                    self.heap_bytes[1] += problem.heap_size(&state);
                    next.push(state);
                }
                self.additions.push(Addition { from: parent, to: place });
            }
            self.next_counts.add(next.len(), counts, &self.additions, guard)?;
        }
        Ok(())
    }
}
