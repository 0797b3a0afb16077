//! A hash table of the places of a layer's states.
//!
//! A layer is built once and nothing leaves it, so linear probing over bare numbers will do. That
//! lets the slot of a later child be fetched while an earlier child is looked up.

use crate::control::{Guard, Stop, capacity_bytes, cpu};

/// The high bits of a hash choose a slot. The slot holds the low bits, and below them a place plus
/// one; or it is 0.
#[derive(Default)]
pub(super) struct Index {
    slots: Vec<u32>,
    bits: u32,
}

impl Index {
    pub fn bytes(&self) -> usize {
        capacity_bytes(&self.slots)
    }

    pub fn clear(&mut self) {
        self.slots.clear();
    }

    pub fn has_room_for(&self, places: usize) -> bool {
        places <= self.slots.len() / 4 * 3
    }

    /// Empties the table, and leaves ample room for so many places.
    pub fn reset(&mut self, places: usize, guard: &Guard) -> Result<(), Stop> {
        self.bits = (2 * places + places / 4).max(4).next_power_of_two().ilog2();
        if self.bits >= u32::BITS {
            return Err(Stop::MemoryLimit);
        }
        self.slots.clear();
        guard.reserve(&mut self.slots, 1 << self.bits)?;
        self.slots.resize(1 << self.bits, 0);
        Ok(())
    }

    #[inline(always)]
    pub fn slots(&mut self) -> Slots<'_> {
        Slots { slots: &mut self.slots, bits: self.bits }
    }
}

/// An [`Index`] of a fixed size, which a hot loop can hold in registers.
pub(super) struct Slots<'a> {
    slots: &'a mut [u32],
    bits: u32,
}

impl Slots<'_> {
    #[inline(always)]
    fn first_slot(&self, hash: u32) -> usize {
        (hash >> (u32::BITS - self.bits)) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        cpu::prefetch(self.slots.as_ptr().wrapping_add(self.first_slot(hash)));
    }

    /// The place that `is_equal` accepts; or else `new`, which is added.
    #[inline(always)]
    pub fn place(&mut self, hash: u32, new: u32, is_equal: impl Fn(u32) -> bool) -> u32 {
        let (mask, tag) = (self.slots.len() - 1, hash << self.bits);
        let mut at = self.first_slot(hash);
        loop {
            let slot = &mut self.slots[at & mask];
            if *slot == 0 {
                *slot = tag | (new + 1);
                return new;
            }
            let place = (*slot ^ tag).wrapping_sub(1);
            if (place as usize) < mask && is_equal(place) {
                return place;
            }
            at += 1;
        }
    }
}
