//! Sets of moves held in an integer.

use std::{fmt::Debug, iter::FusedIterator};

/// An unsigned integer used as a set of moves, for [`Masked`](crate::Masked): `u8` to `u128`, or
/// `usize`. Sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a bit mask",
    note = "use an unsigned integer, such as `u32`; for over 128 moves, push them in `moves`"
)]
pub trait Mask: word::Word + Debug + Send + Sync + 'static {}

pub(crate) mod word {
    pub trait Word: Copy + Eq {
        const EMPTY: Self;
        /// How many 32-bit words it takes, of the four that the widest has.
        const WORDS: usize;
        fn to_words(self) -> [u32; 4];
        fn from_words(word: impl Fn(usize) -> u32) -> Self;
        fn lowest_bit(self) -> u32;
        /// The same, of a set that is not empty. The compiler can then tell that the bit is in
        /// range, and make `1 << bit` without counting.
        fn lowest_of_some(self) -> u32;
        fn without_lowest_bit(self) -> Self;
        fn take_lowest_bit(&mut self) -> Option<u32>;
    }
}

macro_rules! masks {
    ($($name:ty),*) => {$(
        impl Mask for $name {}

        impl word::Word for $name {
            const EMPTY: Self = 0;
            const WORDS: usize = Self::BITS.div_ceil(32) as usize;

            #[inline(always)]
            fn to_words(self) -> [u32; 4] {
                [0, 32, 64, 96].map(|shift| self.unbounded_shr(shift) as u32)
            }
            #[inline(always)]
            fn from_words(word: impl Fn(usize) -> u32) -> Self {
                (0..Self::WORDS).fold(0, |mask, at| mask | (word(at) as Self) << (32 * at))
            }
            #[inline(always)]
            fn lowest_bit(self) -> u32 {
                self.trailing_zeros()
            }
            #[inline(always)]
            fn lowest_of_some(self) -> u32 {
                (self | 1 << (Self::BITS - 1)).trailing_zeros()
            }
            #[inline(always)]
            fn without_lowest_bit(self) -> Self {
                self & self.wrapping_sub(1)
            }
            /// A loop over 128 bits is quicker a half at a time, with no carry between them.
            #[inline(always)]
            fn take_lowest_bit(&mut self) -> Option<u32> {
                let (low, high) = (*self as u64, (*self as u128 >> 64) as u64);
                let (bit, low, high) = match (low, high) {
                    (1.., _) => (low.trailing_zeros(), low & (low - 1), high),
                    (0, 1..) => (64 + high.trailing_zeros(), 0, high & (high - 1)),
                    (0, 0) => return None,
                };
                *self = (u128::from(high) << 64 | u128::from(low)) as Self;
                Some(bit)
            }
        }
    )*};
}

masks!(u8, u16, u32, u64, u128, usize);

/// The numbers of the set bits of `mask`, lowest first.
///
/// ```
/// assert!(ransack::bits(0b10110_u8).eq([1, 2, 4]));
/// assert!(ransack::bits(5_usize).eq([0, 2]));
/// assert!(ransack::bits(0b11_u128 << 63 | 1 << 127).eq([63, 64, 127]));
/// ```
#[inline(always)]
pub fn bits<M: Mask>(mask: M) -> Bits<M> {
    Bits(mask)
}

/// The iterator that [`bits`] returns.
#[derive(Clone, Debug)]
pub struct Bits<M>(M);

impl<M: Mask> Iterator for Bits<M> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        self.0.take_lowest_bit()
    }
}

impl<M: Mask> FusedIterator for Bits<M> {}
