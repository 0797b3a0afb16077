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

/// Calls `$body` in a function that has `$features`, if the processor does.
macro_rules! call_with {
    ($features:literal, $cpu:ident, $body:ident($($argument:ident),*)) => {{
        #[cfg(target_arch = "x86_64")]
        if $cpu.has_avx2 {
            #[target_feature(enable = $features)]
            fn modern<A, B, C, R>(a: A, b: B, c: C, body: impl FnOnce(A, B, C) -> R) -> R {
                body(a, b, c)
            }
            // SAFETY: `uses_avx2` is true only where the processor has AVX2, BMI1, BMI2 and POPCNT,
            // and no other feature is asked for.
            return unsafe { modern($($argument,)* $body) };
        }
        portable($($argument,)* $body)
    }};
}

impl Cpu {
    pub fn detect() -> Cpu {
        Cpu { has_avx2: ransack::uses_avx2() }
    }

    /// Calls `body`, compiled for this processor provided that it is `#[inline(always)]`. The
    /// arguments are spelled out so that they travel in registers.
    #[inline(always)]
    pub fn call<A, B, C, R>(self, a: A, b: B, c: C, body: impl FnOnce(A, B, C) -> R) -> R {
        call_with!("avx2,bmi1,bmi2,popcnt", self, body(a, b, c))
    }

    /// As `call`, for a `body` that counts the bits in sets of `WORDS` words. Given AVX2, the
    /// compiler would count with it even in sets so short that POPCNT is quicker.
    #[inline(always)]
    pub fn call_counting<const WORDS: usize, A, B, C>(
        self,
        a: A,
        b: B,
        c: C,
        body: impl FnOnce(A, B, C),
    ) {
        if WORDS > 2 {
            return self.call(a, b, c, body);
        }
        call_with!("bmi1,bmi2,popcnt", self, body(a, b, c));
    }
}

#[inline(never)]
fn portable<A, B, C, R>(a: A, b: B, c: C, body: impl FnOnce(A, B, C) -> R) -> R {
    body(a, b, c)
}
