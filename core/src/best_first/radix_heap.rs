//! A priority queue for integer keys that are never below the last one popped, the *floor*.
//!
//! Keys are read as hexadecimal digits. An item lies at the level of the highest digit in which its
//! key differs from the floor, in the bucket for its value of that digit. So buckets are in the
//! order of their keys, and one of level 0 holds equal keys. When level 0 is empty, the floor rises
//! to the least key of the lowest bucket, whose items then spread over lower levels.
//!
//! The `radix-heap` crate is about as fast, but cannot order ties, and never frees a bucket.

use crate::problem::Cost;

const DIGIT_BITS: u32 = 4;
const BUCKETS_PER_LEVEL: usize = 1 << DIGIT_BITS;
const BUCKETS: usize = BUCKETS_PER_LEVEL * (u64::BITS / DIGIT_BITS) as usize;
/// An emptied bucket keeps its memory for reuse, unless that is more than this.
const MOST_IDLE_BYTES: usize = 64 << 10;

/// Items keep their priority as a cost, which is often smaller than its [key](Cost::radix_key).
pub(super) struct RadixHeap<C, T> {
    floor: u64,
    /// A bit for each bucket that has items.
    occupied: [u64; BUCKETS / 64],
    buckets: Box<[Vec<(C, T)>; BUCKETS]>,
}

impl<C: Cost, T> RadixHeap<C, T> {
    pub fn new() -> Self {
        RadixHeap { floor: 0, occupied: [0; _], buckets: Box::new([const { Vec::new() }; _]) }
    }

    #[inline(always)]
    pub fn floor(&self) -> u64 {
        self.floor
    }

    #[inline(always)]
    pub fn push(&mut self, priority: C, item: T) {
        let key = key_of(priority);
        debug_assert!(key >= self.floor);
        let level = highest_digit(key ^ self.floor);
        let digit = (key >> (level * DIGIT_BITS)) as usize % BUCKETS_PER_LEVEL;
        let at = level as usize * BUCKETS_PER_LEVEL + digit;
        self.occupied[at / 64] |= 1 << (at % 64);
        self.buckets[at].push((priority, item));
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.buckets.iter().flatten().map(|(_, item)| item)
    }

    /// Raises the floor to the least key, and returns that.
    #[inline(always)]
    pub fn least(&mut self) -> Option<u64> {
        match self.occupied[0].trailing_zeros() {
            digit if digit < BUCKETS_PER_LEVEL as u32 => {
                self.floor = self.floor >> DIGIT_BITS << DIGIT_BITS | u64::from(digit);
            }
            _ => self.spread_lowest_bucket()?,
        }
        Some(self.floor)
    }

    /// The items whose key is the floor.
    #[inline(always)]
    pub fn ties(&mut self) -> &mut [(C, T)] {
        &mut self.buckets[self.floor as usize % BUCKETS_PER_LEVEL]
    }

    /// Takes the last of the [`ties`](Self::ties).
    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        let at = self.floor as usize % BUCKETS_PER_LEVEL;
        let bucket = &mut self.buckets[at];
        let (_, item) = bucket.pop()?;
        self.occupied[0] ^= u64::from(bucket.is_empty()) << at;
        if is_large(bucket) && bucket.is_empty() {
            *bucket = Vec::new();
        }
        Some(item)
    }

    #[inline(never)]
    fn spread_lowest_bucket(&mut self) -> Option<()> {
        let word = self.occupied.iter().position(|&bits| bits != 0)?;
        let at = 64 * word + self.occupied[word].trailing_zeros() as usize;
        self.occupied[word] ^= 1 << (at % 64);
        let mut bucket = std::mem::take(&mut self.buckets[at]);
        self.floor = bucket.iter().map(|&(priority, _)| key_of(priority)).min()?;
        for (priority, item) in bucket.drain(..) {
            self.push(priority, item);
        }
        if !is_large(&bucket) {
            self.buckets[at] = bucket;
        }
        Some(())
    }
}

/// The place of the highest digit that is not 0, or else 0. Most keys are near the floor, and there
/// comparisons beat a logarithm, for which baseline x86-64 has only a slow instruction.
#[inline(always)]
fn highest_digit(number: u64) -> u32 {
    let reaches = |place: u32| number >= 1 << (place * DIGIT_BITS);
    if reaches(4) {
        return number.ilog2() / DIGIT_BITS;
    }
    u32::from(reaches(1)) + u32::from(reaches(2)) + u32::from(reaches(3))
}

#[inline(always)]
fn key_of(priority: impl Cost) -> u64 {
    priority.radix_key().expect("only costs that have a key are pushed")
}

#[inline(always)]
fn is_large<T>(bucket: &Vec<T>) -> bool {
    bucket.capacity() * size_of::<T>() > MOST_IDLE_BYTES
}
