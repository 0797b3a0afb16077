//! Which cells continue a word: one test for 32 cells. This and `loads` are the crate's only
//! `unsafe` code.

#![allow(unsafe_code)]

/// The symbol of a cell that matches no node: a hole, the edge, or a letter that is in no word.
pub const NOTHING: u8 = 0x80;
/// The symbol of a blank. It is no node's child, so a caller that wants blanks sets this bit.
pub const BLANK: u8 = 31;

/// A flag that a symbol may carry, and that matching ignores.
pub const HAS_TAIL: u8 = 0x40;

pub trait Matcher: Copy + Send + Sync {
    /// Those cells `among` the 32 whose symbol is one of the bits of `wanted`.
    /// Each word of `symbols` holds eight cells, lowest byte first.
    fn matching(self, wanted: u32, symbols: [u64; 4], among: u32) -> u32;
}

/// Whether `symbol` is one of the bits of `wanted`.
#[inline(always)]
pub fn matches(wanted: u32, symbol: u8) -> bool {
    wanted.unbounded_shr((symbol & !HAS_TAIL).into()) & 1 == 1
}

#[derive(Clone, Copy)]
pub struct Scalar;

impl Matcher for Scalar {
    #[inline(always)]
    fn matching(self, wanted: u32, symbols: [u64; 4], among: u32) -> u32 {
        ransack::bits(among).fold(0, |found, cell| {
            let symbol = (symbols[cell as usize / 8] >> (cell % 8 * 8)) as u8;
            found | u32::from(matches(wanted, symbol)) << cell
        })
    }
}

/// The best matcher that this kind of processor may have.
#[cfg(target_arch = "x86_64")]
pub type Native = Avx2;
#[cfg(not(target_arch = "x86_64"))]
pub type Native = Scalar;

/// Falls back on [`Scalar`], so that one compiled search serves every processor. That is a branch
/// at every node, so the searches that matter most take a [`Native`].
impl Matcher for Option<Native> {
    #[inline(always)]
    fn matching(self, wanted: u32, symbols: [u64; 4], among: u32) -> u32 {
        match self {
            Some(matcher) => matcher.matching(wanted, symbols, among),
            None => Scalar.matching(wanted, symbols, among),
        }
    }
}

/// The best matcher, where the processor has it and the engine's loops are compiled for it.
#[cfg(target_arch = "x86_64")]
pub fn native() -> Option<Native> {
    (is_x86_feature_detected!("avx2") && ransack::uses_avx2()).then_some(Avx2(()))
}

#[cfg(not(target_arch = "x86_64"))]
pub fn native() -> Option<Native> {
    Some(Scalar)
}

/// Proof that the processor has AVX2.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Matcher for Avx2 {
    #[inline(always)]
    fn matching(self, wanted: u32, symbols: [u64; 4], among: u32) -> u32 {
        use std::arch::x86_64::*;

        let [a, b, c, d] = symbols.map(u64::cast_signed);
        // SAFETY: only `native` makes an `Avx2`, after detecting the feature, and none of these
        // intrinsics touches memory.
        let misses = unsafe {
            let symbols = _mm256_set_epi64x(d, c, b, a);
            // Each cell picks the byte of `wanted` that its symbol is in, and tests its bit there.
            // A shuffle gives zero for an index with the top bit set, so `NOTHING` has no bit.
            let byte = _mm256_and_si256(_mm256_srli_epi16::<3>(symbols), _mm256_set1_epi8(3));
            let bytes = _mm256_shuffle_epi8(_mm256_set1_epi32(wanted.cast_signed()), byte);
            let powers = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64.cast_signed());
            let hits = _mm256_and_si256(bytes, _mm256_shuffle_epi8(powers, symbols));
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(hits, _mm256_setzero_si256()))
        };
        among & !misses.cast_unsigned()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn both_matchers_find_the_cells_with_a_wanted_symbol(
            children: u32,
            among: u32,
            cells in prop::array::uniform32(prop_oneof![0..=BLANK, HAS_TAIL..HAS_TAIL + BLANK, Just(NOTHING)]),
        ) {
            let fits = |symbol: u8| symbol != NOTHING && children >> (symbol % 32) & 1 == 1;
            let wanted = (0..32).filter(|&at| fits(cells[at])).map(|at| 1 << at).sum::<u32>() & among;
            let symbols = std::array::from_fn(|at| u64::from_le_bytes(cells.as_chunks().0[at]));
            for matcher in [None, native()] {
                prop_assert_eq!(matcher.matching(children, symbols, among), wanted);
            }
        }
    }
}
