//! Which cells continue a word: one test for 32 cells. This is the crate's only `unsafe` code.

#![allow(unsafe_code)]

/// The symbol of a blank, which matches every node.
pub const BLANK: u8 = 32;
/// The symbol of a cell that matches no node: a hole, the edge, or a letter that is in no word.
pub const NOTHING: u8 = 33;

pub trait Matcher: Copy + Send + Sync {
    /// Those cells `among` the 32 whose symbol is one of `children`, or [`BLANK`].
    /// Each word of `symbols` holds eight cells, lowest byte first.
    fn matching(self, children: u32, symbols: [u64; 4], among: u32) -> u32;
}

#[inline(always)]
fn with_blank(children: u32) -> u64 {
    u64::from(children) | 1 << BLANK
}

#[derive(Clone, Copy)]
pub struct Scalar;

impl Matcher for Scalar {
    #[inline(always)]
    fn matching(self, children: u32, symbols: [u64; 4], among: u32) -> u32 {
        ransack::bits(among).fold(0, |found, cell| {
            let symbol = (symbols[cell as usize / 8] >> (cell % 8 * 8)) % 64;
            found | (((with_blank(children) >> symbol) & 1) as u32) << cell
        })
    }
}

/// The fastest matcher, where the processor has one and the engine's loops are compiled for it.
#[cfg(target_arch = "x86_64")]
pub fn vectorised() -> Option<Avx2> {
    (is_x86_feature_detected!("avx2") && ransack::uses_avx2()).then_some(Avx2(()))
}

#[cfg(not(target_arch = "x86_64"))]
pub fn vectorised() -> Option<Scalar> {
    None
}

/// Proof that the processor has AVX2.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Matcher for Avx2 {
    #[inline(always)]
    fn matching(self, children: u32, symbols: [u64; 4], among: u32) -> u32 {
        use std::arch::x86_64::*;

        let [a, b, c, d] = symbols.map(u64::cast_signed);
        // SAFETY: only `vectorised` makes an `Avx2`, after detecting the feature, and none of these
        // intrinsics touches memory.
        let found = unsafe {
            let (symbols, seven) = (_mm256_set_epi64x(d, c, b, a), _mm256_set1_epi8(7));
            // Each cell picks the byte of the mask that its symbol is in, and tests its bit there.
            let byte = _mm256_and_si256(_mm256_srli_epi16::<3>(symbols), seven);
            let powers = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64.cast_signed());
            let bit = _mm256_shuffle_epi8(powers, _mm256_and_si256(symbols, seven));
            let mask =
                _mm256_shuffle_epi8(_mm256_set1_epi64x(with_blank(children).cast_signed()), byte);
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_and_si256(mask, bit), bit))
        };
        found.cast_unsigned() & among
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
        fn both_matchers_find_the_cells_with_a_child_or_a_blank(
            children: u32,
            among: u32,
            cells in prop::array::uniform32(0..=NOTHING),
        ) {
            let fits = |symbol: u8| symbol == BLANK || (symbol < 32 && children >> symbol & 1 == 1);
            let wanted = (0..32).filter(|&at| fits(cells[at])).map(|at| 1 << at).sum::<u32>() & among;
            let symbols = std::array::from_fn(|at| u64::from_le_bytes(cells.as_chunks().0[at]));
            prop_assert_eq!(Scalar.matching(children, symbols, among), wanted);
            if let Some(matcher) = vectorised() {
                prop_assert_eq!(matcher.matching(children, symbols, among), wanted);
            }
        }
    }
}
