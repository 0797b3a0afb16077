//! The distance of each rank, which threads may fill in together.

use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, Ordering::Relaxed};

use super::{sharded::SharesRanks, sweep::Receiver};
use crate::control::Stop;
use crate::problem::Ranked;
use crate::seen::{index_of, list_by_rank};

/// Fewer states than this are not worth another thread's waking.
const SMALLEST_SHARED: usize = 4096;

/// What a [`distance_table`](crate::Search::distance_table) can hold: `u8`, `u16` or `u32`. Sealed.
#[diagnostic::on_unimplemented(
    message = "a distance table cannot hold `{Self}`",
    note = "use `u8`, `u16` or `u32`; for the costs of moves, use `cost_table`"
)]
pub trait Distance: atomic::HasAtomic {}

mod atomic {
    pub trait HasAtomic: Copy + Eq + Send + Sync + TryFrom<usize> {
        type Atomic: Sync + From<Self>;
        const UNREACHED: Self;
        fn store(self, slot: &Self::Atomic);
        fn from_atomic(slot: Self::Atomic) -> Self;
    }
}

macro_rules! distances {
    ($($name:ty: $atomic:ty),*) => {$(
        impl Distance for $name {}

        impl atomic::HasAtomic for $name {
            type Atomic = $atomic;
            const UNREACHED: Self = <$name>::MAX;

            #[inline(always)]
            fn store(self, slot: &$atomic) {
                slot.store(self, Relaxed);
            }
            #[inline(always)]
            fn from_atomic(slot: $atomic) -> Self {
                slot.into_inner()
            }
        }
    )*};
}

distances!(u8: AtomicU8, u16: AtomicU16, u32: AtomicU32);

/// Filled by the threads `T`.
pub(crate) struct DistanceTable<D: Distance, T> {
    slots: Vec<D::Atomic>,
    threads: T,
}

impl<D: Distance, T> DistanceTable<D, T> {
    pub fn new(problem: &impl Ranked, threads: T, most_bytes: u64) -> Result<Self, Stop> {
        let slots = list_by_rank(problem, || D::UNREACHED.into(), most_bytes)?;
        Ok(DistanceTable { slots, threads })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.slots)
    }

    pub fn into_vec(self) -> Vec<D> {
        self.slots.into_iter().map(D::from_atomic).collect()
    }
}

impl<P: Ranked, D: Distance, T: SharesRanks<P>> Receiver<P> for DistanceTable<D, T> {
    fn receive(
        &mut self,
        problem: &P,
        lists: &mut [&[P::State]],
        distance: usize,
    ) -> Result<(), Stop> {
        let distance = D::try_from(distance).ok().filter(|&it| it != D::UNREACHED);
        let (distance, slots) = (distance.ok_or(Stop::InvalidCost)?, &self.slots);
        let fill = |problem: &P, states: &[P::State]| {
            for state in states {
                distance.store(&slots[index_of(problem.rank(state), slots.len())]);
            }
        };
        if lists.iter().map(|it| it.len()).sum::<usize>() < SMALLEST_SHARED {
            lists.iter().for_each(|states| fill(problem, states));
        } else {
            self.threads.each_list(problem, lists, &fill);
        }
        Ok(())
    }
}
