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

    /// Whether this heuristic says that no solution lies beyond a state that cost `spent` to reach.
    #[doc(hidden)]
    #[inline(always)]
    fn marks_dead_end(self, _spent: Self) -> bool {
        false
    }

    /// This cost `factor` times over, for a finite factor of 1 or more. Where that cannot be had, it
    /// is less: a type that only has sums drops the factor's fraction.
    #[doc(hidden)]
    fn scaled_cost(self, factor: f64) -> Self {
        let (mut sum, mut power, mut more) = (self, Some(self), (factor as u64).saturating_sub(1));
        while let Some(part) = power.filter(|_| more > 0) {
            if more % 2 == 1 {
                sum = sum.checked_add(part).unwrap_or(sum);
            }
            (power, more) = (part.checked_add(part), more / 2);
        }
        sum
    }

    /// For `ransack-cli`: reads a cost as `Debug` prints it.
    #[doc(hidden)]
    fn parse_cost(_text: &str) -> Option<Self> {
        None
    }

    /// For `ransack-cli`: what a smaller cost leaves of this one, in a type that can be parsed.
    #[doc(hidden)]
    fn cost_left_after(self, _spent: Self) -> Option<Self> {
        None
    }
}

macro_rules! exact_costs {
    ($($name:ty),*: $zero:expr, $to_integer:expr, $scale:expr, $parse:expr) => {$(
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
            /// At no cost so far, the greatest value may also be a true estimate.
            #[inline(always)]
            fn marks_dead_end(self, spent: Self) -> bool {
                self == <$name>::MAX && spent > $zero
            }
            #[inline]
            fn scaled_cost(self, factor: f64) -> Self {
                self.max($scale(self, factor))
            }
            fn parse_cost(text: &str) -> Option<Self> {
                $parse(text)
            }
            fn cost_left_after(self, spent: Self) -> Option<Self> {
                self.checked_sub(spent)
            }
        }
    )*};
}

exact_costs!(
    u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize:
    0, identity, |cost, factor| (cost as f64 * factor) as Self, |text| str::parse(text).ok()
);
exact_costs!(Duration: Duration::ZERO, |time: Duration| time.as_nanos(), scale_time, parse_time);

fn scale_time(time: Duration, factor: f64) -> Duration {
    Duration::try_from_secs_f64(time.as_secs_f64() * factor).unwrap_or(Duration::MAX)
}

fn parse_time(text: &str) -> Option<Duration> {
    let units = [("ns", 1e9), ("µs", 1e6), ("us", 1e6), ("ms", 1e3), ("s", 1.0)];
    let seconds =
        |(unit, parts)| Some(text.strip_suffix::<&str>(unit)?.parse::<f64>().ok()? / parts);
    Duration::try_from_secs_f64(units.into_iter().find_map(seconds)?).ok()
}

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
            #[inline(always)]
            fn marks_dead_end(self, _: Self) -> bool {
                self == <$name>::INFINITY
            }
            #[inline]
            fn scaled_cost(self, factor: f64) -> Self {
                (f64::from(self) * factor) as Self
            }
            fn parse_cost(text: &str) -> Option<Self> {
                text.parse().ok()
            }
            fn cost_left_after(self, spent: Self) -> Option<Self> {
                Some(self - spent)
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
        Ok(spent)
    } else if heuristic.marks_dead_end(spent) {
        Err(CostFault::DeadEnd)
    } else {
        plus_move(spent, heuristic)
    }
}

/// The lower of two costs, of which the first may be missing.
#[inline(always)]
pub(crate) fn lower<C: Cost>(known: Option<C>, cost: C) -> C {
    known.filter(|&known| known < cost).unwrap_or(cost)
}

/// Whether `cost` is allowed by a limit on it.
#[inline(always)]
pub(crate) fn is_within<C: Cost>(cost: C, max_cost: Option<C>) -> bool {
    max_cost.is_none_or(|max_cost| cost <= max_cost)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_as_it_prints() {
        for nanos in [0, 7, 1_500, 2_000_001, 90_300_000_000] {
            let time = Duration::from_nanos(nanos);
            assert_eq!(Duration::parse_cost(&format!("{time:?}")), Some(time));
        }
        assert_eq!(["5", "-1s", "NaNs"].map(Duration::parse_cost), [None; 3]);
    }
}
