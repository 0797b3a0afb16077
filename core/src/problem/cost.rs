//! What a move can cost.

use std::{cmp::Ordering, convert::identity, time::Duration};

/// The cost of a move or a path, for [`Weighted`](crate::Weighted).
///
/// Floats take part as they are. A negative or NaN cost ends a search with
/// [`Stop::InvalidCost`](crate::Stop::InvalidCost); so does a NaN heuristic.
///
/// ```
/// use ransack::Cost;
///
/// /// Fewest changes of train first, and then fewest minutes.
/// #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
/// struct Journey { changes: u8, minutes: u32 }
///
/// impl Cost for Journey {
///     const ZERO: Self = Journey { changes: 0, minutes: 0 };
///
///     fn checked_add(self, other: Self) -> Option<Self> {
///         let changes = self.changes.checked_add(other.changes)?;
///         Some(Journey { changes, minutes: self.minutes.checked_add(other.minutes)? })
///     }
/// }
///
/// let leg = Journey { changes: 1, minutes: 20 };
/// assert_eq!(leg.checked_add(leg), Some(Journey { changes: 2, minutes: 40 }));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost",
    note = "use an integer, a float or a `Duration`, or implement `ransack::Cost`: a zero and a sum"
)]
pub trait Cost: Copy + PartialOrd {
    /// The cost of no moves.
    const ZERO: Self;

    /// The sum, or `None` where it does not fit.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// For a cost of zero or more, an integer in the same order, which lets A\* use a radix heap.
    /// Costs that have none must be greater than all that have one.
    #[doc(hidden)]
    #[inline(always)]
    fn radix_key(self) -> Option<u64> {
        None
    }

    /// Whether it is the greatest value of a type that has no infinity.
    #[doc(hidden)]
    #[inline(always)]
    fn is_greatest(self) -> bool {
        false
    }
}

macro_rules! exact_costs {
    ($($name:ty),*: $zero:expr, $to_integer:expr) => {$(
        impl Cost for $name {
            const ZERO: Self = $zero;

            #[inline(always)]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$name>::checked_add(self, other)
            }
            #[inline(always)]
            fn radix_key(self) -> Option<u64> {
                $to_integer(self).try_into().ok()
            }
            #[inline(always)]
            fn is_greatest(self) -> bool {
                self == <$name>::MAX
            }
        }
    )*};
}

exact_costs!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize: 0, identity);
exact_costs!(Duration: Duration::ZERO, |time: Duration| time.as_nanos());

macro_rules! float_costs {
    ($($name:ty),*) => {$(
        impl Cost for $name {
            const ZERO: Self = 0.0;

            #[inline(always)]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(self + other)
            }
            #[inline(always)]
            fn radix_key(self) -> Option<u64> {
                Some(self.abs().to_bits().into())
            }
        }
    )*};
}

float_costs!(f32, f64);

/// Why a path has no cost.
#[derive(Clone, Copy)]
pub(crate) enum CostFault {
    /// It costs more than the type holds, and so more than any path that has a cost.
    Overflow,
    /// Its heuristic is the greatest value of the type, which says that no solution lies beyond.
    DeadEnd,
    /// Negative or NaN.
    Invalid,
}

/// The cost of a path after one more move.
#[inline(always)]
pub(crate) fn plus_move<C: Cost>(spent: C, cost: C) -> Result<C, CostFault> {
    if cost >= C::ZERO {
        spent.checked_add(cost).ok_or(CostFault::Overflow)
    } else {
        Err(CostFault::Invalid)
    }
}

/// The least that a solution through a state can cost. A negative heuristic says no more than zero.
#[inline(always)]
pub(crate) fn plus_heuristic<C: Cost>(spent: C, heuristic: C) -> Result<C, CostFault> {
    if heuristic < C::ZERO {
        return Ok(spent);
    }
    plus_move(spent, heuristic)
        .map_err(|fault| if heuristic.is_greatest() { CostFault::DeadEnd } else { fault })
}

/// Puts the lowest cost on top of a `BinaryHeap`. Floats may take part, but not NaN.
#[derive(PartialEq)]
pub(crate) struct LowestFirst<K>(pub K);

impl<K: PartialEq> Eq for LowestFirst<K> {}

impl<K: PartialOrd> Ord for LowestFirst<K> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.partial_cmp(&self.0).unwrap_or(Ordering::Equal)
    }
}

impl<K: PartialOrd> PartialOrd for LowestFirst<K> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
