//! The top of the stack's columns, and what is done to it a group of eight entries at a time.

use std::{array::from_fn, marker::PhantomData};

use crate::control::cpu::{Group, InstructionSet, SET_BITS};
use crate::depth_first::engine::lockstep::stack::Positions;
use crate::problem::Mask;

pub(super) const BATCH: usize = 256;
pub(super) const LANES: usize = 8;
const GROUPS: usize = BATCH / LANES;
/// A full batch is compacted this many groups at a time. With few columns, the loop's own counting
/// is otherwise a large part of the work.
const UNROLLED: usize = 4;
const MOST_COLUMNS_UNROLLED: usize = 6;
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
    #[inline(always)]
    pub fn pad(&mut self, count: usize) {
        let last = count.wrapping_sub(1) % BATCH;
        let pad = |column: &mut [u32; WINDOW]| {
            let group = [column[last]; LANES];
            column[last + 1..][..LANES].copy_from_slice(&group);
        };
        for column in &mut self.state {
            pad(column);
        }
        for column in &mut self.mask[..M::WORDS] {
            pad(column.as_deref_mut().expect(ROOM));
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

    /// Fills the window with those of `count` entries that have moves, adds them to `kept`, and
    /// returns how many they are. `entries` gives the states and masks of a group. Nothing is written
    /// beyond the group that was last read, so they may come from the window itself.
    #[inline(always)]
    pub fn compact(
        &mut self,
        cpu: impl InstructionSet,
        count: usize,
        kept: &mut Positions,
        entries: impl Fn(&Self, usize) -> ([Group; N], [Group; MOST_MASK_WORDS]),
    ) -> usize {
        let (mut written, mut live) = (0, 0);
        if count == BATCH && N + M::WORDS <= MOST_COLUMNS_UNROLLED {
            for round in 0..GROUPS / UNROLLED {
                for at in 0..UNROLLED {
                    let group = round * UNROLLED + at;
                    kept[group] = self.append(cpu, &mut written, entries(self, group));
                }
            }
            return written;
        }
        let mut group = 0;
        while group < groups(count) {
            live = self.append(cpu, &mut written, entries(self, group));
            kept[group] = live;
            group += 1;
        }
        kept[count.wrapping_sub(1) / LANES % GROUPS] = live & !padding(count);
        written - (live & padding(count)).count_ones() as usize
    }

    /// Adds to the `written` entries those of a group that have moves, and returns which they are.
    #[inline(always)]
    fn append(
        &mut self,
        cpu: impl InstructionSet,
        written: &mut usize,
        (state, mask): ([Group; N], [Group; MOST_MASK_WORDS]),
    ) -> u8 {
        let live = cpu.non_zero(union::<M>(&mask));
        // All are compressed before any is written, so that the table's row is read only once.
        let state: [Group; N] = from_fn(|column| cpu.compress(state[column], live));
        let mask: [Group; MOST_MASK_WORDS] = from_fn(|word| cpu.compress(mask[word], live));
        // The remainder changes nothing, and spares the bounds checks.
        let lanes = *written % BATCH..*written % BATCH + LANES;
        for (column, group) in self.state.iter_mut().zip(&state) {
            column[lanes.clone()].copy_from_slice(group);
        }
        for (column, group) in self.mask[..M::WORDS].iter_mut().zip(&mask) {
            column.as_deref_mut().expect(ROOM)[lanes.clone()].copy_from_slice(group);
        }
        *written += live.count_ones() as usize;
        live
    }
}

/// How many of the first `count` words are 1. Each word is 0 or 1.
#[inline(always)]
pub(super) fn count_ones(cpu: impl InstructionSet, column: &[u32; BATCH], count: usize) -> usize {
    let with_padding: u32 = column[..groups(count) * LANES].iter().sum();
    let last = cpu.non_zero(group_of(column, count.wrapping_sub(1) / LANES));
    (with_padding - (last & padding(count)).count_ones()) as usize
}

/// Lists the positions of those of the first `count` words that are not zero, and of their padding.
/// One loop over a list is mispredicted less often than a loop for each set of bits.
#[inline(always)]
pub(super) fn list_non_zero(
    cpu: impl InstructionSet,
    column: &[u32; BATCH],
    count: usize,
    list: &mut [u8; WINDOW],
) {
    const ONES: u64 = u64::MAX / 0xff;
    let mut listed = 0;
    for (at, &group) in column.as_chunks().0[..groups(count)].iter().enumerate() {
        let set = cpu.non_zero(group);
        let lanes = u64::from_ne_bytes(SET_BITS[usize::from(set)]);
        let positions = lanes + ONES * (at * LANES) as u64;
        list[listed % BATCH..][..LANES].copy_from_slice(&positions.to_ne_bytes());
        listed += set.count_ones() as usize;
    }
}

/// How many groups `count` entries take.
#[inline(always)]
pub(super) fn groups(count: usize) -> usize {
    count.div_ceil(LANES).min(GROUPS)
}

/// The lanes of the last group that lie beyond `count` entries.
#[inline(always)]
fn padding(count: usize) -> u8 {
    !1 << (count.wrapping_sub(1) % LANES)
}

#[inline(always)]
pub(super) fn group_of(column: &[u32], group: usize) -> Group {
    column.as_chunks().0[group % GROUPS]
}

/// The same group of each column. `from_fn` would be inlined too late for the compiler to drop the
/// remainder in `group_of`.
#[inline(always)]
pub(super) fn group_of_each<const N: usize>(
    columns: &[[u32; BATCH]; N],
    group: usize,
) -> [Group; N] {
    let mut groups = [[0; LANES]; N];
    for column in 0..N {
        groups[column] = group_of(&columns[column], group);
    }
    groups
}

#[inline(always)]
fn union<M: Mask>(mask: &[Group; MOST_MASK_WORDS]) -> Group {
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
