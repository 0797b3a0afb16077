//! The two loops that call the puzzle. The compiler vectorises each where the puzzle lets it.
//!
//! Their slices are all cut to one length. A bounds check would keep the last eight entries of
//! every batch out of the vector loop. They are `while` loops, since the compiler's remarks on a
//! `for` name a file of the standard library, and authors look for this one.

use std::array::from_fn;

use super::window::{BATCH, MOST_MASK_WORDS, Parents};
use crate::problem::{Packed, word::Word};

pub(super) type Column = [u32; BATCH];
/// The words of the children's masks, and last, whether each is a solution.
pub(super) type Findings = [Column; MOST_MASK_WORDS + 1];

/// Makes the lowest move of each parent.
#[inline(always)]
pub(super) fn make_moves<P: Packed<N>, const N: usize>(
    problem: &P,
    parents: &Parents<'_, N>,
    children: &mut [Column; N],
    count: usize,
) {
    let state: [_; N] = from_fn(|column| &parents.state[column][..count]);
    let mask: [_; MOST_MASK_WORDS] = from_fn(|word| &parents.mask[word][..count]);
    let children = cut_to(children, count);
    let mut at = 0;
    while at < count {
        let parent = problem.unpack(from_fn(|column| state[column][at]));
        let bit = P::Mask::from_words(|word| mask[word][at]).lowest_of_some();
        let child = problem.pack(&problem.apply(&parent, &problem.move_at(&parent, bit)));
        for column in 0..N {
            children[column][at] = child[column];
        }
        at += 1;
    }
}

/// Writes the mask of each child, and whether it is a solution.
#[inline(always)]
pub(super) fn inspect<P: Packed<N>, const N: usize>(
    problem: &P,
    children: &[Column; N],
    findings: &mut Findings,
    count: usize,
) {
    let children: [_; N] = from_fn(|column| &children[column][..count]);
    let findings = cut_to(findings, count);
    let mut at = 0;
    while at < count {
        let child = problem.unpack(from_fn(|column| children[column][at]));
        let mask = problem.mask(&child).to_words();
        for word in 0..P::Mask::WORDS {
            findings[word][at] = mask[word];
        }
        findings[MOST_MASK_WORDS][at] = problem.is_solution(&child).into();
        at += 1;
    }
}

#[inline(always)]
fn cut_to<const N: usize>(columns: &mut [Column; N], count: usize) -> [&mut [u32]; N] {
    let mut columns = columns.iter_mut();
    from_fn(|_| &mut columns.next().expect("there are N")[..count])
}
