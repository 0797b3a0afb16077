//! AVX2, and the bit instructions of its generation.

#![allow(unsafe_code)]

use std::arch::{is_x86_feature_detected as has, x86_64::*};

use bytemuck::cast;

use super::{Group, InstructionSet, KEPT_LANES};

#[inline(always)]
pub(super) fn prefetch(address: *const i8) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing and never faults.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address) }
}

/// Proof that the processor has them.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Avx2> {
        let present =
            has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt");
        present.then_some(Avx2(()))
    }
}

impl InstructionSet for Avx2 {
    #[inline(always)]
    fn call<A, B, C, R>(self, a: A, b: B, c: C, body: impl FnOnce(A, B, C) -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<A, B, C, R>(a: A, b: B, c: C, body: impl FnOnce(A, B, C) -> R) -> R {
            body(a, b, c)
        }
        // SAFETY: only `detect` makes an `Avx2`, after finding each of these features.
        unsafe { enabled(a, b, c, body) }
    }

    #[inline(always)]
    fn non_zero(self, group: Group) -> u8 {
        // SAFETY: `self` proves AVX2, and these intrinsics touch no memory.
        let zero = unsafe {
            let is_zero = _mm256_cmpeq_epi32(cast(group), _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(is_zero))
        };
        !(zero as u8)
    }

    #[inline(always)]
    fn compress(self, group: Group, kept: u8) -> Group {
        let lanes = KEPT_LANES.0[usize::from(kept)];
        // SAFETY: as above.
        cast(unsafe { _mm256_permutevar8x32_epi32(cast(group), cast(lanes)) })
    }
}
