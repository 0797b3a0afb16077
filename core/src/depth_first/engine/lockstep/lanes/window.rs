//! The top of the stack's columns, and what is done to it a group of eight entries at a time.

use std::{array::from_fn, marker::PhantomData};

use crate::control::cpu::{Group, InstructionSet};
use crate::problem::Mask;

pub(super) const BATCH: usize = 256;
pub(super) const LANES: usize = 8;
pub(super) const GROUPS: usize = BATCH / LANES;
/// Groups are written whole, which may run this far.
pub(super) const WINDOW: usize = BATCH + LANES;
pub(super) const MOST_MASK_WORDS: usize = 4;
pub(super) const ROOM: &str = "room was made";

/// The top of each of the stack's columns.
pub(super) struct Window<'a, const N: usize, M> {
    pub state: [&'a mut [u32; WINDOW]; N],
    pub mask: [Option<&'a mut [u32; WINDOW]>; MOST_MASK_WORDS],
    width: PhantomData<M>,
}

/// A window's columns, to read. Lending the window itself to another function would keep it out of
/// registers.
pub(super) struct Parents<'a, const N: usize> {
    pub state: [&'a [u32; WINDOW]; N],
    pub mask: [&'a [u32; WINDOW]; MOST_MASK_WORDS],
}

impl<'a, const N: usize, M: Mask> Window<'a, N, M> {
    #[inline(always)]
    pub fn new(mut stack: &'a mut [u32], length: usize, base: usize) -> Self {
        let mut next = || {
            let column = stack.split_off_mut(..length).expect(ROOM);
            column[base..].first_chunk_mut().expect(ROOM)
        };
        let state = from_fn(|_| next());
        Window {
            state,
            mask: from_fn(|word| (word < M::WORDS).then(&mut next)),
            width: PhantomData,
        }
    }

    /// Fills the last group with copies of the last entry, so that no loop needs a scalar tail.
    /// They have only its next move, and so do not stay on the stack.
    #[inline(always)]
    pub fn pad(&mut self, count: usize) {
        if count.is_multiple_of(LANES) {
            return;
        }
        let (last, padding) = ((count - 1) % BATCH, count % BATCH..count % BATCH + LANES);
        for column in &mut self.state {
            let group = [column[last]; LANES];
            column[padding.clone()].copy_from_slice(&group);
        }
        let mut has_move = false;
        for word in 0..M::WORDS {
            let column = self.mask[word].as_deref_mut().expect(ROOM);
            let lowest = if has_move { 0 } else { column[last] & column[last].wrapping_neg() };
            column[padding.clone()].copy_from_slice(&[lowest; LANES]);
            has_move |= lowest != 0;
        }
    }

    #[inline(always)]
    pub fn parents(&self) -> Parents<'_, N> {
        Parents {
            state: from_fn(|column| &*self.state[column]),
            mask: from_fn(|word| self.mask_column(word)),
        }
    }

    #[inline(always)]
    pub fn mask_group(&self, word: usize, group: usize) -> Group {
        group_of(self.mask_column(word), group)
    }

    /// Zeros beyond the mask's width. The test is of a constant, so that no loop keeps a branch.
    #[inline(always)]
    fn mask_column(&self, word: usize) -> &[u32; WINDOW] {
        if word < M::WORDS { self.mask[word].as_deref().expect(ROOM) } else { &[0; WINDOW] }
    }

    /// Writes the entries of a group that are `live` from position `at`, and returns the position
    /// after them. That is never beyond the group itself, so parents can be compacted in place.
    #[inline(always)]
    pub fn compact(
        &mut self,
        cpu: impl InstructionSet,
        at: usize,
        state: [Group; N],
        mask: [Group; MOST_MASK_WORDS],
        live: u8,
    ) -> usize {
        // All are compressed before any is written, so that the table's row is read only once.
        let state: [Group; N] = from_fn(|column| cpu.compress(state[column], live));
        let mask: [Group; MOST_MASK_WORDS] = from_fn(|word| cpu.compress(mask[word], live));
        // The remainder changes nothing, and spares the bounds checks.
        let lanes = at % BATCH..at % BATCH + LANES;
        for (column, group) in self.state.iter_mut().zip(&state) {
            column[lanes.clone()].copy_from_slice(group);
        }
        for (column, group) in self.mask[..M::WORDS].iter_mut().zip(&mask) {
            column.as_deref_mut().expect(ROOM)[lanes.clone()].copy_from_slice(group);
        }
        at + live.count_ones() as usize
    }
}

#[inline(always)]
pub(super) fn group_of(column: &[u32], group: usize) -> Group {
    column.as_chunks().0[group % GROUPS]
}

#[inline(always)]
pub(super) fn union<M: Mask>(mask: &[Group; MOST_MASK_WORDS]) -> Group {
    from_fn(|lane| mask[..M::WORDS].iter().fold(0, |all, word| all | word[lane]))
}

#[inline(always)]
pub(super) fn without_lowest_bits<M: Mask>(
    mut mask: [Group; MOST_MASK_WORDS],
) -> [Group; MOST_MASK_WORDS] {
    let mut borrow = [1; LANES];
    for word in &mut mask[..M::WORDS] {
        let before = *word;
        *word = from_fn(|lane| before[lane] & before[lane].wrapping_sub(borrow[lane]));
        borrow = from_fn(|lane| borrow[lane] & u32::from(before[lane] == 0));
    }
    mask
}
