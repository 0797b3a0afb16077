//! The first stage: making the children of some parents.

use std::hash::BuildHasher;
use std::ops::Range;

use super::counts::{Addition, WideCounts};
use super::{Batch, Parents};
use crate::control::{Meter, Stop, capacity_bytes, cpu};
use crate::problem::{Keyed, has_moves, sink};

pub(super) struct Child<S> {
    pub state: S,
    pub hash: u32,
    /// The parent's place in its shard.
    pub parent: u32,
}

/// Children on their way to one shard. Padded, since each push writes the list's length.
#[repr(align(128))]
pub(super) struct Post<S> {
    pub children: Vec<Child<S>>,
    /// The shard of their parents.
    pub source: usize,
    pub heap_bytes: usize,
}

impl<S> Post<S> {
    pub fn new() -> Self {
        Post { children: Vec::new(), source: 0, heap_bytes: 0 }
    }

    pub fn bytes(&self) -> usize {
        capacity_bytes(&self.children) + self.heap_bytes
    }
}

/// Expands one run of parents in each batch.
#[repr(align(128))]
pub(crate) struct Expansion<S> {
    /// The shard of the parents, and their places in it.
    pub(super) source: usize,
    pub(super) places: Range<usize>,
    /// By the shard that they go to.
    pub(super) posts: Vec<Post<S>>,
    children: Vec<Child<S>>,
    /// The solved parents of this batch: those that go to `total`, and the others.
    summed: Vec<Addition>,
    pub(super) listed: Vec<u32>,
    /// One count: the paths to the solutions so far.
    pub(super) total: WideCounts,
    /// What the monitor has not been told of.
    pub(super) nodes: u64,
    pub(super) solutions: u64,
    pub(super) is_cut: bool,
}

impl<S> Expansion<S> {
    pub(super) fn new(shards: usize) -> Self {
        let (source, places, children, summed, listed, nodes, solutions, is_cut) =
            Default::default();
        let (posts, total) = ((0..shards).map(|_| Post::new()).collect(), WideCounts::of(&[]));
        Expansion {
            source,
            places,
            posts,
            children,
            summed,
            listed,
            total,
            nodes,
            solutions,
            is_cut,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let solved = capacity_bytes(&self.summed) + capacity_bytes(&self.listed);
        let posts = self.posts.iter().map(Post::bytes).sum::<usize>();
        posts + capacity_bytes(&self.children) + solved + self.total.bytes()
    }

    pub(super) fn run<P: Keyed<State = S>>(
        &mut self,
        problem: &P,
        parents: &[Parents<S>],
        batch: &Batch<'_>,
    ) -> Result<(), Stop> {
        let (Parents { states, counts }, places) =
            (&parents[self.source], std::mem::take(&mut self.places));
        let (first, states, mut meter) =
            (places.start as u32, &states[places], batch.guard.meter());
        self.summed.clear();
        for (state, place) in states.iter().zip(first..).filter(|it| problem.is_solution(it.0)) {
            if batch.lists_solutions || problem.multiplicity(state) != 1 {
                self.listed.push(place);
            } else {
                self.summed.push(Addition { from: place, to: 0 });
            }
            self.solutions += 1;
        }
        if batch.is_at_depth_limit {
            self.is_cut |= states.iter().any(|it| meter.tick() && has_moves(problem, it));
        } else {
            cpu::call_best(
                problem,
                states,
                &mut self.children,
                #[inline(always)]
                |problem, states, children| expand(problem, states, first, children, meter),
            );
            self.nodes += self.children.len() as u64;
            self.post(problem, batch);
        }
        self.total.add(1, counts, &self.summed, batch.guard)
    }

    fn post<P: Keyed<State = S>>(&mut self, problem: &P, batch: &Batch<'_>) {
        let (hasher, posts) = (batch.hasher.clone(), &mut self.posts[..batch.shards]);
        posts.iter_mut().for_each(|post| post.source = self.source);
        if let [only] = posts {
            for child in &mut self.children {
                child.hash = hasher.hash_one(problem.key(&child.state)) as u32;
                only.heap_bytes += problem.heap_size(&child.state);
            }
            return std::mem::swap(&mut only.children, &mut self.children);
        }
        for child in self.children.drain(..) {
            let hash = hasher.hash_one(problem.key(&child.state));
            let post =
                &mut posts[(((hash >> u32::BITS) * posts.len() as u64) >> u32::BITS) as usize];
            post.heap_bytes += problem.heap_size(&child.state);
            post.children.push(Child { hash: hash as u32, ..child });
        }
    }
}

/// Lists the children of `parents`, of which the first has the place `first`.
#[inline(always)]
fn expand<P: Keyed>(
    problem: &P,
    parents: &[P::State],
    first: u32,
    list: &mut Vec<Child<P::State>>,
    mut meter: Meter<'_>,
) {
    // A local list keeps its length in a register.
    let mut children = std::mem::take(list);
    for (state, parent) in parents.iter().zip(first..) {
        if !meter.tick() {
            break;
        }
        let mut add = sink(
            #[inline(always)]
            |mv| {
                if meter.tick() {
                    let state = problem.apply(state, &mv);
                    // It may be in two lists, and a list that doubles keeps as much room again.
                    meter.take(4 * size_of::<Child<P::State>>() + problem.heap_size(&state));
                    children.push(Child { state, hash: 0, parent });
                }
            },
        );
        problem.moves(state, &mut add);
    }
    meter.finish();
    *list = children;
}
