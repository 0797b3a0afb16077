//! Chooses the instruction set at run time. The two files below hold the crate's only `unsafe` code.
//!
//! `cargo install` builds for baseline x86-64, which lacks even POPCNT. So each hot loop is
//! compiled twice, and the puzzle's inlined methods with it. The choice is made once, outside the
//! loop, and travels as a type: dispatching at each node would cost more than it gains.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;

use std::sync::LazyLock;

/// Eight words, which a vector register holds.
pub type Group = [u32; 8];

/// Public only as the bound of a sealed trait. The provided methods are the portable ones.
pub trait InstructionSet: Copy {
    /// Calls `body`, compiled for this set provided that it is `#[inline(always)]`. The arguments
    /// are spelled out so that they travel in registers, which a closure's captures would not.
    #[inline]
    fn call<A, B, C, R>(self, a: A, b: B, c: C, body: impl FnOnce(A, B, C) -> R) -> R {
        body(a, b, c)
    }

    /// As `call`, but as a function of its own. There the compiler knows that nothing overlaps a
    /// `&mut` argument, which it must know to vectorise a loop.
    #[inline(never)]
    fn call_apart<A, B, C, R>(self, a: A, b: B, c: C, body: impl FnOnce(A, B, C) -> R) -> R {
        self.call(a, b, c, body)
    }

    /// A bit for each word that is not zero.
    #[inline(always)]
    fn non_zero(self, group: Group) -> u8 {
        group.iter().rfold(0, |set, &word| 2 * set + u8::from(word != 0))
    }

    /// The words that have a bit in `kept`, in order, and then any others.
    #[inline(always)]
    fn compress(self, group: Group, kept: u8) -> Group {
        KEPT_LANES.0[usize::from(kept)].map(|lane| group[lane as usize % 8])
    }
}

#[repr(align(32))]
struct Aligned([Group; 256]);

/// For each byte, the numbers of its set bits, and then zeros.
pub(crate) static SET_BITS: [[u8; 8]; 256] = {
    let (mut table, mut at) = ([[0; 8]; 256], 0);
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        if byte >> bit & 1 == 1 {
            table[byte][(byte & ((1_usize << bit) - 1)).count_ones() as usize] = bit as u8;
        }
        at += 1;
    }
    table
};

/// The same, as words.
static KEPT_LANES: Aligned = {
    let (mut table, mut at) = ([[0; 8]; 256], 0);
    while at < 256 * 8 {
        table[at / 8][at % 8] = SET_BITS[at / 8][at % 8] as u32;
        at += 1;
    }
    Aligned(table)
};

#[derive(Clone, Copy)]
pub(crate) struct Baseline;

impl InstructionSet for Baseline {}

/// The processor's vector instructions, unless it has none that the engine knows.
#[inline]
pub(crate) fn modern() -> Option<impl InstructionSet> {
    static ALLOWED: LazyLock<bool> =
        LazyLock::new(|| std::env::var_os("RANSACK_BASELINE_CPU").is_none());

    #[cfg(target_arch = "x86_64")]
    let detected = avx2::Avx2::detect();
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    let detected = neon::Neon::detect();
    #[cfg(not(any(
        target_arch = "x86_64",
        all(target_arch = "aarch64", target_endian = "little")
    )))]
    let detected = None::<Baseline>;
    detected.filter(|_| *ALLOWED)
}

/// The same, for a loop without vectors. Only on x86-64 does that differ from the baseline.
#[inline]
pub(crate) fn modern_scalar() -> Option<impl InstructionSet> {
    #[cfg(target_arch = "x86_64")]
    return modern();
    #[cfg(not(target_arch = "x86_64"))]
    None::<Baseline>
}

/// Whether the engine's loops, and the puzzle methods inlined into them, run as AVX2 code here.
///
/// They do on x86-64 processors that have AVX2, BMI1, BMI2, LZCNT and POPCNT, unless the environment
/// variable `RANSACK_BASELINE_CPU` is set. A puzzle's own AVX2 intrinsics are fast only then.
#[inline]
pub fn uses_avx2() -> bool {
    modern_scalar().is_some()
}

/// Calls a loop that does not recurse, compiled for the best set that the processor has.
#[inline(always)]
pub(crate) fn call_best<A, B, C, R>(a: A, b: B, c: C, body: impl FnOnce(A, B, C) -> R) -> R {
    match modern_scalar() {
        Some(modern) => modern.call(a, b, c, body),
        None => Baseline.call(a, b, c, body),
    }
}

/// Starts fetching `address` into the cache, on processors where that was found to help.
#[inline(always)]
pub(crate) fn prefetch<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    avx2::prefetch(_address.cast());
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(cpu: impl InstructionSet) {
        let mut random = fastrand::Rng::with_seed(1);
        for kept in 0..=u8::MAX {
            let is_kept = |lane: usize| kept >> lane & 1 == 1;
            let group: Group = std::array::from_fn(|_| random.u32(..));
            let wanted = Vec::from_iter((0..8).filter(|&it| is_kept(it)).map(|it| group[it]));
            assert_eq!(cpu.compress(group, kept)[..wanted.len()], wanted);
            let one_bit = |lane| u32::from(is_kept(lane)) << random.u32(..32);
            assert_eq!(cpu.non_zero(std::array::from_fn(one_bit)), kept);
        }
    }

    #[test]
    fn each_instruction_set_finds_and_compresses_every_set_of_lanes() {
        check(Baseline);
        modern().into_iter().for_each(check);
    }
}
