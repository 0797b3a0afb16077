//! Sizing a tree without walking all of it.

use num_bigint::BigUint;
use num_traits::{CheckedAdd, One, Zero};

use super::Search;
use super::mode::{OneThread, Plain};
use crate::control::{Outcome, drive};
use crate::depth_first::estimate::{Estimate, Estimator};
use crate::dynamic::counting::{CountError, Counter};
use crate::dynamic::layers::{Layers, SharesCounts};
use crate::problem::{Keyed, Problem};

/// # Counting with memory
impl<P: Problem, T, O> Search<'_, P, T, O> {
    /// What [`count`](Self::count) gives, the number of paths to a solution, but going forwards a
    /// depth at a time and merging the states of equal key. The count is exact at any size.
    ///
    /// It holds only two layers, so it suits a puzzle where each key lies at one depth or a few. A
    /// key that lies at many is expanded at each; [`count_memoized`](Self::count_memoized) suits
    /// that. A stopped search gives a lower bound. The statistics and the solution limit count the
    /// solved keys of each layer, not paths. The limit is checked between batches of states, so the
    /// count may include further solved keys. It takes no checkpoint.
    ///
    /// Without a depth limit, a cycle ends it with [`Stop::Cycle`](crate::Stop::Cycle).
    ///
    /// ```
    /// use ransack::{Search, from_fn};
    ///
    /// // Walks of 200 steps to the left or the right that end where they began.
    /// let steps = |&(left, _): &(u32, i32)| [-1, 1].into_iter().filter(move |_| left > 0);
    /// let walks = from_fn((200, 0), steps, |(left, at), by| (left - 1, at + by), |&it| it == (0, 0));
    /// let count = Search::new(walks).parallel().count_by_layers().complete()?;
    /// assert_eq!(count.to_string(), "90548514656103281165404177077484163874504589675413336841320");
    /// # Ok::<(), ransack::Stop>(())
    /// ```
    pub fn count_by_layers(self) -> Outcome<BigUint>
    where
        P: Keyed,
        T: SharesCounts<P>,
        O: Plain,
    {
        drive(
            &self.problem,
            &mut Layers::new(self.threads, self.threads.count(), None),
            self.controls,
        )
    }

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
