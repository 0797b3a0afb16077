//! The random numbers behind seeded answers.
//!
//! Users keep seeds, so the sequence may never change. That is why it is written here, and does
//! not come from a crate, and why it uses no `usize` arithmetic.

/// SplitMix64, by Steele, Lea and Flood.
pub(crate) struct Random(u64);

impl Random {
    /// One seed has many streams, which are unrelated.
    #[inline]
    pub fn new(seed: u64, stream: u64) -> Self {
        Random(Random(Random(seed).bits() ^ stream).bits())
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            let chosen = (u128::from(self.bits()) * (last as u128 + 1)) >> 64;
            items.swap(last, chosen as usize);
        }
    }
}

/// Wang Yi's wyrand, with Lemire's way to a range. Estimates, splits and local search draw from it.
pub(crate) struct WyRand(pub u64);

impl WyRand {
    /// A number below `count`, which is not zero.
    #[inline]
    pub fn below(&mut self, count: u64) -> u64 {
        loop {
            self.0 = self.0.wrapping_add(0x2d35_8dcc_aa6c_78a5);
            let mixed = u128::from(self.0) * u128::from(self.0 ^ 0x8bb8_4b93_962e_acc9);
            let scaled = u128::from(mixed as u64 ^ (mixed >> 64) as u64) * u128::from(count);
            // The few draws that would make low numbers likelier are made again.
            if scaled as u64 >= count || scaled as u64 >= count.wrapping_neg() % count {
                return (scaled >> 64) as u64;
            }
        }
    }

    #[inline]
    pub fn index(&mut self, count: usize) -> usize {
        self.below(count as u64) as usize
    }
}

#[test]
fn the_sequence_is_the_published_one() {
    let mut random = Random(1_234_567);
    assert_eq!([random.bits(), random.bits()], [6457827717110365317, 3203168211198807973]);
}

#[test]
fn wyrand_gives_the_numbers_of_the_fastrand_that_releases_used() {
    let mut random = WyRand(1);
    let large = u64::MAX / 3 * 2;
    assert_eq!(
        [10, 1000, large, large, large].map(|count| random.below(count)),
        [6, 534, 9578381223952466207, 119041550204956464, 9605595826084171344]
    );
}
