//! Runs the hot loops with POPCNT and AVX2 where the processor has them. This is the only `unsafe`
//! code of exact cover.
//!
//! Inlining the loops into the engine would also do that, but would compile them again for every
//! search that a program makes.

#![allow(unsafe_code)]

#[derive(Clone, Copy)]
pub struct Cpu {
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    has_avx2: bool,
}

impl Cpu {
    pub fn detect() -> Cpu {
        Cpu { has_avx2: ransack::uses_avx2() }
    }

    /// Calls `body`, compiled for this processor provided that it is `#[inline(always)]`. The
    /// arguments are spelled out so that they travel in registers.
    #[inline(always)]
    pub fn call<A, B, C, R>(self, a: A, b: B, c: C, body: impl FnOnce(A, B, C) -> R) -> R {
        #[inline(never)]
        fn portable<A, B, C, R>(a: A, b: B, c: C, body: impl FnOnce(A, B, C) -> R) -> R {
            body(a, b, c)
        }

        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn modern<A, B, C, R>(a: A, b: B, c: C, body: impl FnOnce(A, B, C) -> R) -> R {
                body(a, b, c)
            }
            // SAFETY: `uses_avx2` is true only where the processor has each of these features.
            return unsafe { modern(a, b, c, body) };
        }
        portable(a, b, c, body)
    }
}
