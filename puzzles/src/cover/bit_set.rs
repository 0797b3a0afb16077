//! Sets of small numbers, as slices of words.

use ransack::bits;

pub const WORD_BITS: usize = u64::BITS as usize;

/// How many words a set of numbers below `end` takes.
#[inline(always)]
pub fn words_for(end: usize) -> usize {
    end.div_ceil(WORD_BITS)
}

/// The bit that stands for `member` in its word.
#[inline(always)]
pub fn bit(member: usize) -> u64 {
    1 << (member % WORD_BITS)
}

#[inline(always)]
pub fn insert(set: &mut [u64], member: usize) {
    set[member / WORD_BITS] |= bit(member);
}

#[inline(always)]
pub fn remove(set: &mut [u64], member: usize) {
    set[member / WORD_BITS] &= !bit(member);
}

#[inline(always)]
pub fn len(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

/// The members that `word` holds, if it is word number `at` of its set.
#[inline(always)]
pub fn members_of_word(at: usize, word: u64) -> impl Iterator<Item = usize> {
    bits(word).map(move |bit| at * WORD_BITS + bit as usize)
}

#[inline(always)]
pub fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(at, &word)| members_of_word(at, word))
}

/// Word number `at` of the set of the numbers from 0 to `last`.
#[inline(always)]
pub fn up_to(last: usize, at: usize) -> u64 {
    let count = (last + 1).saturating_sub(at * WORD_BITS);
    !u64::MAX.unbounded_shl(count as u32)
}
