//! Counting solutions without walking any subtree twice.

use num_traits::{CheckedAdd, One, Zero};

use super::memoized::{Memoized, Rule};
use crate::control::Stop;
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

/// The rule that adds up the paths to a solution.
pub(crate) struct Paths<C> {
    has_overflowed: bool,
    count: std::marker::PhantomData<C>,
}

impl<P: Problem, C: CheckedAdd + Zero + One> Rule<P> for Paths<C> {
    type Value = C;

    #[inline(always)]
    fn value(
        &mut self,
        _: &P::State,
        is_solution: bool,
        moves: &[(P::Move, u32)],
        values: &[C],
    ) -> Result<(C, usize), Stop> {
        let own = if is_solution { C::one() } else { C::zero() };
        let sum = moves.iter().try_fold(own, |sum, it| sum.checked_add(&values[it.1 as usize]));
        self.has_overflowed |= sum.is_none();
        Ok((sum.ok_or(Stop::Requested)?, 0))
    }
}

pub(crate) type Counter<P, C> = Memoized<P, Paths<C>>;

impl<P: Keyed, C: CheckedAdd + Zero + One> Counter<P, C> {
    pub fn counting() -> Self {
        Memoized::new(Paths { has_overflowed: false, count: std::marker::PhantomData })
    }

    /// The count so far, once the search has ended with `stop`.
    pub fn total(mut self, problem: &P, stop: Stop) -> Result<C, CountError> {
        if stop == Stop::Cycle {
            return Err(CountError::Cycle { depth: self.depth() });
        }
        while self.depth() > 0 && !self.rule.has_overflowed && self.close(problem).is_ok() {}
        match self.rule.has_overflowed {
            true => Err(CountError::Overflow),
            false => Ok(self.memo.values.pop().unwrap_or_else(C::zero)),
        }
    }
}
