//! Lockstep's stack for packed states: a column for each word, so that a batch is vector code.
//!
//! The puzzle's methods stay scalar. A batch calls them in two plain loops, from the top of the
//! columns to scratch columns, and the compiler vectorises each loop that it can. What it cannot do
//! unaided is drop the entries that have no moves left: that is `Window::compact`, eight at a time.

mod loops;
mod window;

use std::{array::from_fn, cell::Cell, marker::PhantomData};

use super::stack::{Children, Positions, Stack};
use crate::control::cpu::InstructionSet;
use crate::control::{Flow, StateVisitor};
use crate::problem::{Mask, Packed};
use loops::{Column, Findings, inspect, make_moves};
use window::{BATCH, LANES, MOST_MASK_WORDS, ROOM, WINDOW, Window};
use window::{count_ones, group_of, group_of_each, groups, list_non_zero, without_lowest_bits};

/// Not a power of two, so that the columns do not compete for the same cache sets.
const FIRST_LENGTH: usize = 4 * BATCH + 2 * LANES + 64;
const MOST_SPARE_WORDS: usize = 1 << 16;
/// With more, the loop that stacks the children needs the registers to itself.
const MOST_COLUMNS_INLINE: usize = 3;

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

    /// The scratch columns and the stack's, with room for a window at `base`, and their length.
    #[inline(always)]
    fn with_room(&mut self, base: usize) -> (&mut [Column], &mut [u32], usize) {
        if self.length < base + WINDOW {
            self.grow();
        }
        let (scratch, stack) = self.words.split_at_mut(Self::SCRATCH);
        (scratch[self.aligned..].as_chunks_mut().0, stack, self.length)
    }

    #[cold]
    fn grow(&mut self) {
        if self.length == 0 {
            self.words = SPARE.try_with(Cell::take).unwrap_or_default();
        }
        let length = self.length + FIRST_LENGTH.max(self.length / 8 / LANES * LANES);
        let words = self.words.len().max(Self::SCRATCH + Self::COLUMNS * length);
        self.words.reserve_exact(words - self.words.len());
        self.words.resize(words, 0);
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
    fn set_children(&mut self, problem: &P, states: impl Iterator<Item = P::State>) {
        if self.length == 0 {
            self.grow();
        }
        let scratch = self.words[self.aligned..].as_chunks_mut().0;
        let columns: &mut [Column; N] = scratch.first_chunk_mut().expect(ROOM);
        let mut last = 0;
        for (at, state) in (0..BATCH).zip(states) {
            let words = problem.pack(&state);
            for column in 0..N {
                columns[column][at] = words[column];
            }
            last = at;
        }
        // Copies of the last one pad its group.
        for column in columns {
            let padding = column[last];
            column[last..=last | (LANES - 1)].fill(padding);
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
        let (base, padded) = (self.height - count, groups(count) * LANES);
        let (scratch, stack, length) = self.with_room(base);
        let mut top = Window::<N, M>::new(stack, length, base);
        if count < BATCH {
            top.pad(count);
        }
        cpu.call_apart(
            problem,
            &top.parents(),
            scratch.first_chunk_mut().expect(ROOM),
            #[inline(always)]
            move |problem, parents, children| make_moves(problem, parents, children, padded),
        );
        let kept = top.compact(
            cpu,
            count,
            stayed,
            #[inline(always)]
            |top, group| {
                let state = from_fn(|column| group_of(&top.state[column][..], group));
                (state, without_lowest_bits::<M>(from_fn(|word| top.mask_group(word, group))))
            },
        );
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
        let (base, padded) = (self.height, groups(count) * LANES);
        let (scratch, stack, length) = self.with_room(base);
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

        let solutions = count_ones(cpu, solved, count);
        let mut shown = [0; WINDOW];
        if V::SOLUTIONS_ONLY && solutions > 0 {
            list_non_zero(cpu, solved, count, &mut shown);
        }
        let mut found = Children { solutions: solutions as u64, stop_requested: false };
        let visits = if V::SOLUTIONS_ONLY { solutions } else { count };
        for (at, &solution) in shown[..visits.min(BATCH)].iter().enumerate() {
            let at = if V::SOLUTIONS_ONLY { usize::from(solution) } else { at };
            let state = problem.unpack(from_fn(|column| children[column][at]));
            let flow = visitor.visit(&state, V::SOLUTIONS_ONLY || solved[at] != 0);
            found.stop_requested |= flow == Flow::Stop;
            for column in &mut masks[..M::WORDS] {
                column[at] = if flow == Flow::Continue { column[at] } else { 0 };
            }
        }

        let (children, masks) = (&*children, &*masks);
        self.height += if Self::COLUMNS <= MOST_COLUMNS_INLINE {
            let top = Window::<N, M>::new(stack, length, base);
            stack_children(cpu, children, masks, top, count, stacked)
        } else {
            cpu.call_apart(
                children,
                masks,
                stack,
                #[inline(always)]
                move |children, masks, stack| {
                    // Made in here, so that the loop knows which of the mask's columns exist.
                    let top = Window::<N, M>::new(stack, length, base);
                    stack_children(cpu, children, masks, top, count, stacked)
                },
            )
        };
        found
    }
}

/// Writes to the window those of `count` children that have moves, and returns how many they are.
#[inline(always)]
fn stack_children<const N: usize, M: Mask>(
    cpu: impl InstructionSet,
    states: &[Column; N],
    masks: &[Column; MOST_MASK_WORDS],
    mut top: Window<'_, N, M>,
    count: usize,
    stacked: &mut Positions,
) -> usize {
    top.compact(
        cpu,
        count,
        stacked,
        #[inline(always)]
        |_, group| (group_of_each(states, group), group_of_each(masks, group)),
    )
}
