//! The seen states of a ranked puzzle, a bit each, and the fast way to count its layers.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::layers::{Expander, Spread};
use crate::engine::cpu;
use crate::mode::{Parallel, Sequential};
use crate::problem::EachMove;
use crate::{Ranked, Stop};

/// How many children are gathered before they are claimed.
const GATHERED: usize = 256;

pub(crate) struct Bitmap {
    words: Vec<AtomicU64>,
    ranks: u64,
}

impl Bitmap {
    /// A bitmap in which only `start` is seen.
    pub fn new<P: Ranked>(problem: &P, start: &P::State, memory_limit: u64) -> Result<Self, Stop> {
        let ranks = problem.rank_count();
        let words = usize::try_from(ranks.div_ceil(64)).ok();
        let words = words.filter(|_| ranks.div_ceil(8) <= memory_limit);
        let words = words.and_then(|words| bytemuck::allocation::try_zeroed_vec(words).ok());
        let bitmap = Bitmap { words: words.ok_or(Stop::MemoryLimit)?, ranks };
        bitmap.claim::<false>(problem.rank(start));
        Ok(bitmap)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    pub fn fraction(&self, seen: u64) -> Option<f64> {
        Some(seen as f64 / self.ranks as f64)
    }

    #[inline(always)]
    pub fn contains(&self, rank: u64) -> bool {
        word(&self.words, rank).load(Relaxed) >> (rank % 64) & 1 == 1
    }

    /// Marks `rank` as seen, and returns whether it was new. `SHARED` if other threads claim too.
    #[inline(always)]
    pub fn claim<const SHARED: bool>(&self, rank: u64) -> bool {
        if rank >= self.ranks {
            out_of_range(rank);
        }
        let (word, bit) = (word(&self.words, rank), 1 << (rank % 64));
        if SHARED {
            return word.fetch_or(bit, Relaxed) & bit == 0;
        }
        let before = word.load(Relaxed);
        word.store(before | bit, Relaxed);
        before & bit == 0
    }

    /// The unseen children of `parents`, now claimed, and the moves applied.
    ///
    /// Whether a child is new cannot be predicted, so no branch depends on it: each is written to
    /// a buffer, whose length advances only for the new ones.
    #[inline(always)]
    fn claim_children<P: Ranked, const SHARED: bool>(
        &self,
        problem: &P,
        parents: &[P::State],
    ) -> (Vec<P::State>, u64) {
        let mut claimed = Vec::with_capacity(parents.len() + parents.len() / 4);
        let Some(filler) = parents.first() else { return (claimed, 0) };
        let mut gathered = vec![filler.clone(); GATHERED.min(8 * parents.len())];
        let (gathered, mut count, mut nodes) = (&mut gathered[..], 0, 0);
        for parent in parents {
            let mut gather = EachMove(
                #[inline(always)]
                |mv| {
                    if count >= gathered.len() {
                        self.claim_all::<P, SHARED>(problem, gathered, &mut claimed);
                        count = 0;
                    }
                    let child = problem.apply(parent, &mv);
                    let is_new = !self.contains(problem.rank(&child));
                    gathered[count] = child;
                    count += usize::from(is_new);
                    nodes += 1;
                },
            );
            problem.moves(parent, &mut gather);
        }
        self.claim_all::<P, SHARED>(problem, &mut gathered[..count], &mut claimed);
        (claimed, nodes)
    }

    #[cold]
    #[inline(never)]
    fn claim_all<P: Ranked, const SHARED: bool>(
        &self,
        problem: &P,
        gathered: &mut [P::State],
        claimed: &mut Vec<P::State>,
    ) {
        let mut kept = 0;
        for at in 0..gathered.len() {
            let state = gathered[at].clone();
            let is_new = self.claim::<SHARED>(problem.rank(&state));
            gathered[kept] = state;
            kept += usize::from(is_new);
        }
        claimed.extend_from_slice(&gathered[..kept]);
    }

    fn claim_piece<P: Ranked>(
        &self,
        problem: &P,
        parents: &[P::State],
        shared: bool,
    ) -> (Vec<P::State>, u64) {
        cpu::call_best(
            self,
            problem,
            parents,
            #[inline(always)]
            |bitmap, problem, parents| match shared {
                true => bitmap.claim_children::<P, true>(problem, parents),
                false => bitmap.claim_children::<P, false>(problem, parents),
            },
        )
    }
}

#[inline(always)]
fn word(words: &[AtomicU64], rank: u64) -> &AtomicU64 {
    let word = usize::try_from(rank / 64).ok().and_then(|at| words.get(at));
    word.unwrap_or_else(|| out_of_range(rank))
}

#[cold]
fn out_of_range(rank: u64) -> ! {
    panic!("`Ranked::rank` gave {rank}, which is not below `Ranked::rank_count`")
}

/// Lets every thread claim states as it meets them, so the order within a layer varies.
pub(crate) struct Unordered<T> {
    pub bitmap: Bitmap,
    pub threads: T,
}

macro_rules! unordered_expander {
    ($threads:ty, $($bounds:tt)*) => {
        impl<P: $($bounds)*> Expander<P> for Unordered<$threads> {
            const LARGEST_BATCH: u64 = 1 << 20;

            fn expand(
                &mut self,
                problem: &P,
                parents: &[P::State],
                next: &mut Vec<P::State>,
                _: u64,
            ) -> Result<u64, Stop> {
                let claim = |piece: &[_], _, shared| self.bitmap.claim_piece(problem, piece, shared);
                let mut nodes = 0;
                for (mut children, moves) in self.threads.pieces(parents, claim) {
                    next.try_reserve(children.len()).map_err(|_| Stop::MemoryLimit)?;
                    next.append(&mut children);
                    nodes += moves;
                }
                Ok(nodes)
            }

            fn bytes(&self) -> usize {
                self.bitmap.bytes()
            }

            fn fraction(&self, seen: u64) -> Option<f64> {
                self.bitmap.fraction(seen)
            }
        }
    };
}

unordered_expander!(Sequential, Ranked);
unordered_expander!(Parallel, Ranked<State: Send + Sync> + Sync);
