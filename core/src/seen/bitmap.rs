//! The seen states of a ranked puzzle, a bit each.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::ranks::out_of_range;
use crate::control::{Stop, cpu};
use crate::problem::Ranked;

#[derive(Default)]
pub(crate) struct Bitmap {
    words: Vec<AtomicU64>,
    ranks: u64,
}

impl Bitmap {
    pub fn new(problem: &impl Ranked, memory_limit: u64) -> Result<Self, Stop> {
        let ranks = problem.rank_count();
        let words = usize::try_from(ranks.div_ceil(64)).ok();
        let words = words.filter(|_| ranks.div_ceil(8) <= memory_limit);
        let words = words.and_then(|words| bytemuck::allocation::try_zeroed_vec(words).ok());
        Ok(Bitmap { words: words.ok_or(Stop::MemoryLimit)?, ranks })
    }

    pub fn ranks(&self) -> u64 {
        self.ranks
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    pub fn fraction(&self, seen: u64) -> Option<f64> {
        Some((seen as f64 / self.ranks as f64).min(1.0))
    }

    #[inline(always)]
    pub fn marks(&self) -> Marks<'_> {
        Marks { words: &self.words, ranks: self.ranks }
    }
}

/// A view of a bitmap, which a hot loop can keep in registers.
#[derive(Clone, Copy)]
pub(crate) struct Marks<'a> {
    words: &'a [AtomicU64],
    ranks: u64,
}

impl<'a> Marks<'a> {
    #[inline(always)]
    pub fn contains(self, rank: u64) -> bool {
        self.word(rank).load(Relaxed) >> (rank % 64) & 1 == 1
    }

    /// Starts fetching the mark of `rank` into the cache. Any rank will do.
    #[inline(always)]
    pub fn prefetch(self, rank: u64) {
        cpu::prefetch(self.words.as_ptr().wrapping_add((rank / 64) as usize));
    }

    /// Returns whether `rank` is new. Other threads may read its word meanwhile, but not write it.
    #[inline(always)]
    pub fn insert(self, rank: u64) -> bool {
        if rank >= self.ranks {
            out_of_range(rank);
        }
        let (word, bit) = (self.word(rank), 1 << (rank % 64));
        let before = word.load(Relaxed);
        word.store(before | bit, Relaxed);
        before & bit == 0
    }

    #[inline(always)]
    fn word(self, rank: u64) -> &'a AtomicU64 {
        let word = usize::try_from(rank / 64).ok().and_then(|at| self.words.get(at));
        word.unwrap_or_else(|| out_of_range(rank))
    }
}
