//! Lockstep's stack for packed states: a column for each word, so that a batch is vector code.
//!
//! The puzzle's methods stay scalar. A batch calls them in two plain loops, from the top of the
//! columns to scratch columns, and the compiler vectorises each loop that it can. What it cannot do
//! unaided is drop the entries that have no moves left: that is `Window::compact`, eight at a time.

mod loops;
mod window;

use std::{array::from_fn, cell::Cell, marker::PhantomData};

use super::stack::{Children, Positions, Stack, counted_bits};
use crate::control::cpu::{Group, InstructionSet};
use crate::control::{Flow, StateVisitor};
use crate::problem::{Mask, Packed};
use loops::{Column, Findings, inspect, make_moves};
use window::{BATCH, GROUPS, LANES, MOST_MASK_WORDS, ROOM, WINDOW, Window};
use window::{group_of, union, without_lowest_bits};

/// Not a power of two, so that the columns do not compete for the same cache sets.
const FIRST_LENGTH: usize = 4 * BATCH + 2 * LANES + 64;
const MOST_SPARE_WORDS: usize = 1 << 16;

thread_local! {
    /// The memory of the last stack. A small search takes less time than clearing a new one would.
    static SPARE: Cell<Vec<u32>> = const { Cell::new(Vec::new()) };
}

/// States of `N` words, with masks `M`.
#[derive(Debug)]
pub struct Columns<const N: usize, M> {
    /// The scratch columns, and then the stack's: those of the state, and those of the mask.
    /// The scratch begins at `aligned`, so that none of its groups straddles two cache lines.
    words: Vec<u32>,
    aligned: usize,
    /// Of each of the stack's columns.
    length: usize,
    height: usize,
    mask: PhantomData<M>,
}

impl<const N: usize, M> Default for Columns<N, M> {
    fn default() -> Self {
        Columns { words: Vec::new(), aligned: 0, length: 0, height: 0, mask: PhantomData }
    }
}

impl<const N: usize, M> Drop for Columns<N, M> {
    fn drop(&mut self) {
        if (1..=MOST_SPARE_WORDS).contains(&self.words.len()) {
            // A thread that is ending has no use for it.
            let _ = SPARE.try_with(|spare| spare.set(std::mem::take(&mut self.words)));
        }
    }
}

impl<const N: usize, M: Mask> Columns<N, M> {
    const COLUMNS: usize = N + M::WORDS;
    /// The children's states, their `Findings`, and room to align them.
    const SCRATCH: usize = (N + MOST_MASK_WORDS + 1) * BATCH + LANES;

    /// The scratch columns, and the stack's from `base` on.
    #[inline(always)]
    fn window(&mut self, base: usize) -> (&mut [Column], Window<'_, N, M>) {
        if self.length < base + WINDOW {
            self.grow();
        }
        let (scratch, stack) = self.words.split_at_mut(Self::SCRATCH);
        (scratch[self.aligned..].as_chunks_mut().0, Window::new(stack, self.length, base))
    }

    #[cold]
    fn grow(&mut self) {
        if self.length == 0 {
            self.words = SPARE.try_with(Cell::take).unwrap_or_default();
        }
        let length = self.length + FIRST_LENGTH.max(self.length / 2);
        self.words.resize(self.words.len().max(Self::SCRATCH + Self::COLUMNS * length), 0);
        let aligned = self.words.as_ptr().addr().wrapping_neg() / size_of::<u32>() % LANES;
        if self.length > 0 {
            self.words.copy_within(self.aligned..self.aligned + N * BATCH, aligned);
            for column in (1..Self::COLUMNS).rev() {
                let from = Self::SCRATCH + column * self.length;
                self.words.copy_within(from..from + self.height, Self::SCRATCH + column * length);
            }
        }
        (self.length, self.aligned) = (length, aligned);
    }
}

impl<P: Packed<N, Mask = M>, const N: usize, M: Mask> Stack<P> for Columns<N, M> {
    const BATCH: usize = BATCH;
    /// Moves on a few words are quick, and a small search should not be cut into thin batches.
    const FIRST_DRAW: u64 = 4 * BATCH as u64;

    #[inline(always)]
    fn height(&self) -> usize {
        self.height
    }

    fn bytes(&self) -> usize {
        Self::COLUMNS * self.length * size_of::<u32>()
    }

    fn pop(&mut self, problem: &P) -> Option<(P::State, M)> {
        self.height = self.height.checked_sub(1)?;
        let word = |column| self.words[Self::SCRATCH + column * self.length + self.height];
        Some((problem.unpack(from_fn(word)), M::from_words(|at| word(N + at))))
    }

    #[inline(always)]
    fn set_child(&mut self, problem: &P, at: usize, state: P::State) {
        if self.length == 0 {
            self.grow();
        }
        let scratch = self.words[self.aligned..].as_chunks_mut().0;
        let columns: &mut [Column; N] = scratch.first_chunk_mut().expect(ROOM);
        for (column, word) in columns.iter_mut().zip(problem.pack(&state)) {
            match at % LANES {
                // The copies pad its group.
                0 => column.as_chunks_mut().0[at / LANES] = [word; LANES],
                _ => column[at] = word,
            }
        }
    }

    #[inline(always)]
    fn make_children(
        &mut self,
        cpu: impl InstructionSet,
        problem: &P,
        count: usize,
        stayed: &mut Positions,
    ) {
        let (base, groups) = (self.height - count, count.div_ceil(LANES).min(GROUPS));
        let (scratch, mut top) = self.window(base);
        let padded = groups * LANES;
        top.pad(count);
        cpu.call_apart(
            problem,
            &top.parents(),
            scratch.first_chunk_mut().expect(ROOM),
            #[inline(always)]
            move |problem, parents, children| make_moves(problem, parents, children, padded),
        );
        let mut kept = 0;
        for (group, live) in stayed[..groups].iter_mut().enumerate() {
            let mask = without_lowest_bits::<M>(from_fn(|word| top.mask_group(word, group)));
            *live = cpu.non_zero(union::<M>(&mask));
            let state = from_fn(|column| group_of(&top.state[column][..], group));
            kept = top.compact(cpu, kept, state, mask, *live);
        }
        self.height = base + kept;
    }

    #[inline(always)]
    fn push_children<V: StateVisitor<P::State>>(
        &mut self,
        cpu: impl InstructionSet,
        problem: &P,
        visitor: &mut V,
        count: usize,
        stacked: &mut Positions,
    ) -> Children {
        let groups = count.div_ceil(LANES).min(GROUPS);
        let padded = groups * LANES;
        let (scratch, mut top) = self.window(self.height);
        let (children, rest) = scratch.split_first_chunk_mut().expect(ROOM);
        let findings: &mut Findings = rest.first_chunk_mut().expect(ROOM);
        cpu.call_apart(
            problem,
            &*children,
            &mut *findings,
            #[inline(always)]
            move |problem, children, findings| inspect(problem, children, findings, padded),
        );
        let [masks @ .., solved] = findings;
        for column in &mut masks[..M::WORDS] {
            clear_padding(column, count);
        }

        let mut found = Children::default();
        for first in (0..count.min(BATCH)).step_by(64) {
            // The word is built in a register: reading bytes that were just stored would stall.
            let eight = |group| u64::from(cpu.non_zero(group_of(solved, first / LANES + group)));
            let present = !u64::MAX.unbounded_shl((count - first) as u32);
            let solutions =
                present & (0..8).fold(0, |all, group| all | eight(group) << (8 * group));
            for bit in counted_bits(if V::SOLUTIONS_ONLY { solutions } else { present }) {
                let at = (first + bit) % BATCH;
                let state = problem.unpack(from_fn(|column| children[column][at]));
                let flow = visitor.visit(&state, V::SOLUTIONS_ONLY || solutions >> bit & 1 == 1);
                found.stop_requested |= flow == Flow::Stop;
                for column in &mut masks[..M::WORDS] {
                    column[at] = if flow == Flow::Continue { column[at] } else { 0 };
                }
            }
            found.solutions += u64::from(solutions.count_ones());
        }

        let mut kept = 0;
        for (group, live) in stacked[..groups].iter_mut().enumerate() {
            let mask = from_fn(|word| group_of(&masks[word], group));
            *live = cpu.non_zero(union::<M>(&mask));
            let state = from_fn(|column| group_of(&children[column], group));
            kept = top.compact(cpu, kept, state, mask, *live);
        }
        self.height += kept;
        found
    }
}

/// Zeroes the rest of the group in which the first `count` words end.
#[inline(always)]
fn clear_padding(column: &mut Column, count: usize) {
    let last = count.wrapping_sub(1) % BATCH;
    let group: &mut Group = &mut column.as_chunks_mut().0[last / LANES];
    *group = from_fn(|lane| {
        group[lane] & if lane as u32 <= (last % LANES) as u32 { u32::MAX } else { 0 }
    });
}
