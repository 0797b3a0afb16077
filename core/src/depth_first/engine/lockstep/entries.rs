//! Lockstep's stack for any state: a list of whole entries.
//!
//! Which parents and children still have moves is gathered in bit masks, not branched on. The steps
//! of a batch do not depend on each other, so the processor overlaps them, and the more so for
//! being in several short loops.

use super::stack::{Children, Positions, Stack, counted_bits, positions};
use crate::control::cpu::InstructionSet;
use crate::control::{Flow, StateVisitor};
use crate::problem::{Mask, Masked, bits};

const BATCH: usize = u64::BITS as usize;
/// Popping frees memory in pieces of this size, so that large states are not held twice.
const SPARE_BYTES: usize = 1 << 20;

type Batch<S, M> = [(S, M); BATCH];

#[derive(Debug)]
pub struct Entries<S, M> {
    /// The first `height` are live. The rest are filler, there to be overwritten.
    entries: Vec<(S, M)>,
    height: usize,
    children: Vec<(S, M)>,
    /// The most heap memory that a state has had, which stands for that of all.
    heap_bytes: usize,
}

impl<S, M> Default for Entries<S, M> {
    fn default() -> Self {
        Entries { entries: Vec::new(), height: 0, children: Vec::new(), heap_bytes: 0 }
    }
}

impl<P: Masked<State = S, Mask = M>, S: Clone, M: Mask> Stack<P> for Entries<S, M> {
    const BATCH: usize = BATCH;

    #[inline(always)]
    fn height(&self) -> usize {
        self.height
    }

    fn bytes(&self) -> usize {
        // With the entries that the next growth would add.
        (self.entries.len() + 2 * self.children.len()) * (size_of::<(S, M)>() + self.heap_bytes)
    }

    fn pop(&mut self, _: &P) -> Option<(S, M)> {
        self.entries.truncate(self.height);
        if (self.entries.capacity() - self.height) * size_of::<(S, M)>() > SPARE_BYTES {
            self.entries.shrink_to_fit();
        }
        self.height = self.height.checked_sub(1)?;
        self.entries.pop()
    }

    #[inline(always)]
    fn set_children(&mut self, _: &P, states: impl Iterator<Item = S>) {
        for (at, state) in states.enumerate() {
            match self.children.get_mut(at) {
                Some(child) => child.0 = state,
                None => self.children.resize(BATCH, (state, M::EMPTY)),
            }
        }
    }

    #[inline(always)]
    fn make_children(
        &mut self,
        _: impl InstructionSet,
        problem: &P,
        count: usize,
        stayed: &mut Positions,
    ) {
        let base = self.height - count;
        let (parents, children) = self.window(base);
        let mut live = 0_u64;
        for ((state, moves), child) in parents[..count].iter_mut().zip(&mut children[..count]).rev()
        {
            child.0 = problem.apply(state, &problem.move_at(state, moves.lowest_bit()));
            *moves = moves.without_lowest_bit();
            live = 2 * live + u64::from(*moves != M::EMPTY);
        }
        for (kept, at) in bits(live).enumerate() {
            parents[kept % BATCH] = parents[at as usize % BATCH].clone();
        }
        self.height = base + live.count_ones() as usize;
        *stayed = positions(live);
    }

    #[inline(always)]
    fn push_children<V: StateVisitor<S>>(
        &mut self,
        _: impl InstructionSet,
        problem: &P,
        visitor: &mut V,
        count: usize,
        stacked: &mut Positions,
    ) -> Children {
        let (top, children) = self.window(self.height);
        let (mut live, mut solved) = (0_u64, 0_u64);
        for (state, moves) in children[..count].iter_mut().rev() {
            let (mask, is_solution) = (problem.mask(state), problem.is_solution(state));
            *moves = mask;
            live = 2 * live + u64::from(mask != M::EMPTY);
            solved = 2 * solved + u64::from(is_solution);
        }

        let mut stop_requested = false;
        for at in counted_bits(if V::SOLUTIONS_ONLY { solved } else { u64::MAX >> (BATCH - count) })
        {
            let flow = visitor.visit(&children[at].0, solved >> at & 1 == 1);
            stop_requested |= flow == Flow::Stop;
            live &= !(u64::from(flow != Flow::Continue) << at);
        }

        for (kept, at) in bits(live).enumerate() {
            top[kept % BATCH] = children[at as usize % BATCH].clone();
        }
        let heap_bytes = children[..count].iter().map(|it| problem.heap_size(&it.0)).max();
        self.heap_bytes = self.heap_bytes.max(heap_bytes.unwrap_or(0));
        self.height += live.count_ones() as usize;
        *stacked = positions(live);
        Children { solutions: solved.count_ones().into(), stop_requested }
    }
}

impl<S: Clone, M: Copy> Entries<S, M> {
    #[cold]
    fn grow(&mut self, length: usize) {
        if self.entries.capacity() < length {
            self.entries.reserve_exact(length - self.entries.len() + length / 8);
        }
        self.entries.resize(length, self.children[0].clone());
    }

    /// The entries from `base` on, and the children.
    #[inline(always)]
    fn window(&mut self, base: usize) -> (&mut Batch<S, M>, &mut Batch<S, M>) {
        if self.entries.len() < base + BATCH {
            self.grow(base + 2 * BATCH);
        }
        let both = self.entries[base..].first_chunk_mut().zip(self.children.first_chunk_mut());
        both.expect("a child is set before any batch")
    }
}
