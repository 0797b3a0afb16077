//! Counting solutions without walking any subtree twice.

use std::marker::PhantomData;

use num_traits::{CheckedAdd, One, Zero};

use super::memoized::{Memoized, Rule};
use crate::control::{Stop, push};
use crate::problem::{Keyed, Problem};

/// Why a memoized count has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// The count does not fit its type.
    #[error(
        "the count is too large for its type: use `count_memoized_as` or `sample_as` with a big integer"
    )]
    Overflow,
    /// A path came back to one of its own states, so there is no end of paths.
    #[error(
        "move {depth} of a path returns to an earlier state: count a puzzle with cycles under a \
         depth limit, or count its solved states with `distinct`"
    )]
    #[non_exhaustive]
    Cycle {
        /// The length of that path.
        depth: usize,
    },
}

/// What an allocator takes for even the smallest big integer.
const SMALLEST_BLOCK: usize = 32;

/// The rule that adds up the paths to a solution.
pub(crate) struct Paths<C> {
    has_overflowed: bool,
    /// The logarithm of each count, where counts live on the heap. Their type does not tell its size.
    log2: Vec<f64>,
    count: PhantomData<C>,
}

impl<P: Problem, C: CheckedAdd + Zero + One> Rule<P> for Paths<C> {
    type Value = C;

    #[inline(always)]
    fn value(
        &mut self,
        _: &P::State,
        solutions: u64,
        moves: &[(P::Move, u32)],
        values: &[C],
    ) -> Result<(C, usize), Stop> {
        let add = |sum: C, it: &(P::Move, u32)| sum.checked_add(&values[it.1 as usize]);
        let sum = as_count(solutions).and_then(|own| moves.iter().try_fold(own, add));
        self.has_overflowed |= sum.is_none();
        let sum = sum.ok_or(Stop::Requested)?;
        if !std::mem::needs_drop::<C>() {
            return Ok((sum, 0));
        }
        let own = (solutions as f64).log2();
        let log2 = moves.iter().fold(own, |sum, it| log2_of_sum(sum, self.log2[it.1 as usize]));
        push(&mut self.log2, log2)?;
        Ok((sum, SMALLEST_BLOCK + size_of::<f64>() + (log2 / 8.0) as usize))
    }
}

/// `number` in a type that can only add, if it fits.
#[inline(always)]
pub(super) fn as_count<C: CheckedAdd + Zero + One>(number: u64) -> Option<C> {
    let with_bit = |high: C, bit: u32| {
        let doubled = high.checked_add(&high)?;
        if number >> bit & 1 == 1 { doubled.checked_add(&C::one()) } else { Some(doubled) }
    };
    match number {
        0 => Some(C::zero()),
        1 => Some(C::one()),
        _ => (0..=number.ilog2()).rev().try_fold(C::zero(), with_bit),
    }
}

fn log2_of_sum(a: f64, b: f64) -> f64 {
    let (low, high) = (a.min(b), a.max(b));
    if low == f64::NEG_INFINITY { high } else { high + (1.0 + (low - high).exp2()).log2() }
}

pub(crate) type Counter<P, C> = Memoized<P, Paths<C>>;

impl<P: Keyed, C: CheckedAdd + Zero + One> Counter<P, C> {
    pub fn counting() -> Self {
        Memoized::new(Paths { has_overflowed: false, log2: Vec::new(), count: PhantomData })
    }

    /// The count so far, once the search has ended with `stop`.
    pub fn total(mut self, stop: Stop) -> Result<C, CountError> {
        if stop == Stop::Cycle {
            return Err(CountError::Cycle { depth: self.depth() });
        }
        // What was counted below the open states, added up without keeping a sum for each.
        let open = self.open_states().try_fold(C::zero(), |sum, (solutions, mut children)| {
            children.try_fold(sum.checked_add(&as_count(solutions)?)?, |sum, child| {
                sum.checked_add(child)
            })
        });
        match open.filter(|_| !self.rule.has_overflowed).ok_or(CountError::Overflow)? {
            _ if self.depth() == 0 => Ok(self.memo.values.pop().unwrap_or_else(C::zero)),
            so_far => Ok(so_far),
        }
    }
}
