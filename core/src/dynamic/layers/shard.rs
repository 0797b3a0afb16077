//! The later stages, for the part of the next layer whose keys hash to one shard: merging equal
//! children, and then adding up their counts.

use std::hash::BuildHasher;

use super::counts::{Addition, WideCounts};
use super::expansion::{Child, Post};
use super::index::{Index, Slots};
use super::{Batch, Parents};
use crate::control::{Guard, Stop, capacity_bytes};
use crate::problem::Keyed;

/// How many children ahead a slot of the index is fetched.
const PREFETCH_AHEAD: usize = 24;

/// What one post adds to the counts.
#[derive(Default)]
pub(super) struct Additions {
    /// The shard of the parents.
    source: usize,
    list: Vec<Addition>,
}

/// Padded, so that no two threads write to one cache line.
#[repr(align(128))]
pub(crate) struct Merger<S> {
    /// By the expansion that they come from.
    pub(super) posts: Vec<Post<S>>,
    additions: Vec<Additions>,
    pub(super) states: Vec<S>,
    /// What `states` own on the heap.
    pub(super) heap_bytes: usize,
    index: Index,
}

#[repr(align(128))]
pub(crate) struct Adder {
    additions: Vec<Additions>,
    /// How many states the merger had, once it had made those additions.
    length: usize,
    pub(super) counts: WideCounts,
}

impl<S> Merger<S> {
    pub(super) fn new(posts: usize) -> (Self, Adder) {
        let additions = || Vec::from_iter((0..posts).map(|_| Additions::default()));
        let adder = Adder { additions: additions(), length: 0, counts: WideCounts::of(&[]) };
        let (posts, index) = ((0..posts).map(|_| Post::new()).collect(), Index::default());
        (Merger { posts, additions: additions(), states: Vec::new(), heap_bytes: 0, index }, adder)
    }

    pub(super) fn bytes(&self) -> usize {
        let on_the_way = self.posts.iter().map(Post::bytes).sum::<usize>() + bytes(&self.additions);
        capacity_bytes(&self.states) + self.heap_bytes + self.index.bytes() + on_the_way
    }

    pub(super) fn has_work(&self) -> bool {
        self.posts.iter().any(|post| !post.children.is_empty())
    }

    pub(super) fn hand_on(&mut self, adder: &mut Adder) {
        std::mem::swap(&mut self.additions, &mut adder.additions);
        adder.length = self.states.len();
    }

    /// Makes the merged states the `parents`, and begins a layer.
    pub(super) fn advance(&mut self, adder: &mut Adder, parents: &mut Parents<S>) {
        std::mem::swap(&mut parents.states, &mut self.states);
        std::mem::swap(&mut parents.counts, &mut adder.counts);
        self.states.clear();
        self.index.clear();
        adder.counts.clear();
    }

    pub(super) fn run<P: Keyed<State = S>>(
        &mut self,
        problem: &P,
        batch: &Batch<'_>,
    ) -> Result<(), Stop> {
        let (guard, known) = (batch.guard, self.states.len());
        let posted = self.posts.iter().map(|post| post.children.len()).sum();
        guard.reserve(&mut self.states, posted)?;
        if !self.index.has_room_for(known + posted) {
            self.index.reset(batch.expected.max(known + posted), guard)?;
            let (mut slots, mut meter) = (self.index.slots(), guard.meter());
            for (state, place) in self.states.iter().zip(0..).take_while(|_| meter.tick()) {
                slots.place(batch.hasher.hash_one(problem.key(state)) as u32, place, |_| false);
            }
        }
        for (post, Additions { source, list }) in self.posts.iter_mut().zip(&mut self.additions) {
            guard.reserve(list, post.children.len())?;
            merge(problem, &mut post.children, self.index.slots(), &mut self.states, list, guard);
            (*source, post.heap_bytes) = (post.source, 0);
        }
        self.heap_bytes +=
            self.states[known..].iter().map(|it| problem.heap_size(it)).sum::<usize>();
        Ok(())
    }
}

/// Finds each child's state among `merged`, or adds it there, and lists the addition to its count.
#[inline(never)]
fn merge<P: Keyed>(
    problem: &P,
    children: &mut Vec<Child<P::State>>,
    mut slots: Slots<'_>,
    merged: &mut Vec<P::State>,
    additions: &mut Vec<Addition>,
    guard: &Guard,
) {
    let (mut meter, mut children) = (guard.meter(), children.drain(..));
    // A local list keeps its length in a register.
    let mut states = std::mem::take(merged);
    additions.resize(children.len(), Addition { from: 0, to: 0 });
    for addition in additions {
        if let Some(later) = children.as_slice().get(PREFETCH_AHEAD) {
            slots.prefetch(later.hash);
        }
        let Some(Child { state, hash, parent }) = children.next().filter(|_| meter.tick()) else {
            break;
        };
        let new = states.len() as u32;
        let is_equal = |at: u32| problem.key(&states[at as usize]) == problem.key(&state);
        let place = slots.place(hash, new, is_equal);
        if place == new {
            states.push(state);
        }
        *addition = Addition { from: parent, to: place };
    }
    *merged = states;
}

impl Adder {
    pub(super) fn bytes(&self) -> usize {
        self.counts.bytes() + bytes(&self.additions)
    }

    pub(super) fn has_work(&self) -> bool {
        self.additions.iter().any(|it| !it.list.is_empty())
    }

    pub(super) fn run<S>(&mut self, parents: &[Parents<S>], guard: &Guard) -> Result<(), Stop> {
        for Additions { source, list } in self.additions.iter_mut().filter(|it| !it.list.is_empty())
        {
            self.counts.add(self.length, &parents[*source].counts, list, guard)?;
            list.clear();
        }
        Ok(())
    }
}

fn bytes(additions: &[Additions]) -> usize {
    additions.iter().map(|it| capacity_bytes(&it.list)).sum()
}
