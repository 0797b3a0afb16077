//! Sizing a tree without walking all of it.

use num_traits::{CheckedAdd, One, Zero};

use super::Search;
use super::mode::{OneThread, Plain};
use crate::control::{Outcome, drive};
use crate::depth_first::estimate::{Estimate, Estimator};
use crate::dynamic::counting::{CountError, Counter};
use crate::problem::{Keyed, Problem};

/// # Counting with memory
impl<P: Problem, T, O> Search<'_, P, T, O> {
    /// What [`count`](Self::count) gives, the number of paths to a solution, but searching below
    /// each key only once. A stopped search gives a lower bound. The statistics and the solution
    /// limit count solved keys, not paths.
    ///
    /// # Errors
    /// If the count passes `u128`, or a path has a cycle and there is no depth limit.
    ///
    /// ```
    /// use ransack::{Search, from_fn};
    ///
    /// let stairs = from_fn(100, |&left| 1..=u32::min(left, 2), |left, up| left - up, |&left| left == 0);
    /// assert_eq!(Search::new(stairs).count_memoized()?.value, 573_147_844_013_817_084_101);
    /// # Ok::<(), ransack::CountError>(())
    /// ```
    pub fn count_memoized(self) -> Result<Outcome<u128>, CountError>
    where
        P: Keyed,
        T: OneThread,
        O: Plain,
    {
        self.count_memoized_as()
    }

    /// As [`count_memoized`](Self::count_memoized), in any integer type of the `num` family.
    ///
    /// # Errors
    /// If the count does not fit `C`, or a path has a cycle and there is no depth limit.
    ///
    /// ```
    /// use num_bigint::BigUint;
    /// use ransack::{CountError, Search, from_fn};
    ///
    /// let tosses = from_fn(200, |&left| 0..2.min(2 * left), |left, _| left - 1, |&left| left == 0);
    /// assert_eq!(Search::new(tosses).count_memoized(), Err(CountError::Overflow));
    /// assert_eq!(Search::new(tosses).count_memoized_as::<BigUint>()?.value.bits(), 201);
    /// # Ok::<(), CountError>(())
    /// ```
    pub fn count_memoized_as<C: CheckedAdd + Zero + One>(self) -> Result<Outcome<C>, CountError>
    where
        P: Keyed,
        T: OneThread,
        O: Plain,
    {
        let mut counter = Counter::<P, C>::counting();
        let ended = drive(&self.problem, &mut counter, self.controls);
        counter.total(ended.stop).map(|total| ended.map(|()| total))
    }
}

impl<P: Problem, T, O> Search<'_, P, T, O> {
    /// Estimates the size of the tree, within the depth limit, from `probes` random paths.
    ///
    /// The same seed gives the same estimate. It runs on this thread and takes no account of keys
    /// or bounds. A stopped search gives the estimate of the probes that it finished.
    ///
    /// ```
    /// use ransack::{Search, from_fn};
    ///
    /// let countdown = from_fn(10, |&n| 0..n, |_, &lower| lower, |&n| n == 0);
    /// let estimate = Search::new(countdown).estimate(10_000, 1).value;
    /// assert!((estimate.nodes - 1023.0).abs() < 4.0 * estimate.nodes_error);
    /// ```
    pub fn estimate(self, probes: u64, seed: u64) -> Outcome<Estimate> {
        drive(&self.problem, &mut Estimator::new(probes, seed), self.controls)
    }
}
