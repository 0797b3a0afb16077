//! The seen states of a ranked puzzle, a bit each, and the fast way to count its layers.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::layers::{Expander, Spread};
use crate::engine::cpu;
use crate::mode::{Parallel, Sequential};
use crate::problem::sink;
use crate::{Ranked, Stop, bits};

/// How many parents have their children gathered before those are claimed.
const GROUP: usize = 128;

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
    #[inline(always)]
    fn claim_children<P: Ranked, const SHARED: bool>(
        &self,
        problem: &P,
        parents: &[P::State],
    ) -> (Vec<P::State>, u64) {
        let mut claimed = Vec::with_capacity(parents.len() + parents.len() / 4);
        let (mut children, mut nodes) = (Vec::new(), 0);
        for group in parents.chunks(GROUP) {
            let mut count = 0;
            for parent in group {
                let mut gather = sink(
                    #[inline(always)]
                    |mv| {
                        let child = problem.apply(parent, &mv);
                        match children.get_mut(count) {
                            Some(slot) => *slot = child,
                            None => children = grown(std::mem::take(&mut children), child),
                        }
                        count += 1;
                    },
                );
                problem.moves(parent, &mut gather);
            }
            nodes += count as u64;
            for some in children[..count].chunks(u64::BITS as usize) {
                self.claim_some::<P, SHARED>(problem, some, &mut claimed);
            }
        }
        (claimed, nodes)
    }

    /// Whether a state is new cannot be predicted, so no branch depends on it: the answers for up
    /// to 64 states are gathered in a mask. Looking first spares most of them the costlier claim.
    #[inline(always)]
    fn claim_some<P: Ranked, const SHARED: bool>(
        &self,
        problem: &P,
        states: &[P::State],
        claimed: &mut Vec<P::State>,
    ) {
        let is_unseen = |state| !self.contains(problem.rank(state));
        let unseen =
            states.iter().rfold(0, |mask: u64, state| 2 * mask + u64::from(is_unseen(state)));
        for state in bits(unseen).map(|at| &states[at as usize]) {
            if self.claim::<SHARED>(problem.rank(state)) {
                claimed.push(state.clone());
            }
        }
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

/// Takes the list by value, so that the hot loop can keep it in registers.
#[cold]
fn grown<T: Clone>(mut list: Vec<T>, next: T) -> Vec<T> {
    list.resize(2 * list.len() + 8, next);
    list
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
            const LARGEST_BATCH: u64 = 1 << 21;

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
