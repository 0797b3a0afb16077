//! Solutions that a seed picks.

use num_traits::{CheckedAdd, One, Zero};

use super::Search;
use super::mode::{EveryPath, OneThread, Plain};
use super::threads::SharesTree;
use crate::control::{Outcome, drive};
use crate::depth_first::deepening::Passes;
use crate::depth_first::restarts::Attempt;
use crate::dynamic::{counting::CountError, sampling::Sampler};
use crate::problem::{Keyed, Problem, Shuffled, SolutionOf};

/// # Chance
///
/// A seed gives the same answer on any number of threads, on every machine and in every version.
impl<P: Problem, T, O> Search<'_, P, T, O> {
    /// A solution, sought in a [`Shuffled`] order. Whenever a budget of nodes runs out, the search
    /// starts again in a new order with 1.5 times the budget, so one bad early move cannot trap it.
    ///
    /// Some solutions are likelier than others; [`sample`](Search::sample) is uniform. Proving that
    /// there is no solution takes up to four times the nodes of [`first`](Self::first). A parallel
    /// search that is stopped may give another solution.
    ///
    /// ```
    /// use ransack::{Search, from_fn};
    ///
    /// // Nothing below a first digit of 1 is a solution, and `first` would search all of that.
    /// let digits = |&n: &u64| 1..if n < 10_u64.pow(17) { 10 } else { 0 };
    /// let large = from_fn(0, digits, |n, digit| 10 * n + digit, |&n| n > 2 * 10_u64.pow(17));
    /// let found = Search::new(large).first_with_restarts(7).complete()?.unwrap();
    /// assert_eq!(found.state, 531_282_613_556_861_274);
    /// # Ok::<(), ransack::Stop>(())
    /// ```
    pub fn first_with_restarts(self, seed: u64) -> Outcome<Option<SolutionOf<P>>>
    where
        O: EveryPath<Shuffled<P>>,
        T: SharesTree<Shuffled<P>, O, Attempt<P>>,
    {
        let problem = Shuffled::new(self.problem, seed);
        let mut passes = Passes::new(self.threads.pass(Attempt::first()));
        drive(&problem, &mut passes, self.controls).map(Attempt::into_solution)
    }
}

/// # Uniform samples
impl<P: Problem, T, O> Search<'_, P, T, O> {
    /// Draws `count` solutions, each uniformly from all those that
    /// [`count_memoized`](Self::count_memoized) counts. They are independent, so one may repeat.
    ///
    /// The list is empty if the puzzle has no solution, or if the search is stopped while counting.
    /// Under a depth limit it draws from the solutions within that limit.
    ///
    /// # Errors
    /// As for `count_memoized`.
    ///
    /// # Panics
    /// If it meets states with equal keys and different futures.
    ///
    /// ```
    /// use ransack::{Search, from_fn};
    ///
    /// let stairs = from_fn(100, |&left| 1..=u32::min(left, 2), |left, up| left - up, |&left| left == 0);
    /// let climbs = Search::new(stairs).sample(3, 7)?.value;
    /// assert!(climbs.iter().map(|climb| climb.moves.iter().sum::<u32>()).eq([100; 3]));
    /// assert_ne!(climbs[0], climbs[1]);
    /// # Ok::<(), ransack::CountError>(())
    /// ```
    pub fn sample(self, count: usize, seed: u64) -> Result<Outcome<Vec<SolutionOf<P>>>, CountError>
    where
        P: Keyed,
        T: OneThread,
        O: Plain,
    {
        self.sample_as::<u128>(count, seed)
    }

    /// As [`sample`](Self::sample), counting in any integer type of the `num` family. Every type
    /// that holds the count gives the same samples.
    ///
    /// # Errors
    /// As for [`count_memoized_as`](Self::count_memoized_as).
    pub fn sample_as<C: CheckedAdd + Zero + One + Ord>(
        self,
        count: usize,
        seed: u64,
    ) -> Result<Outcome<Vec<SolutionOf<P>>>, CountError>
    where
        P: Keyed,
        T: OneThread,
        O: Plain,
    {
        let mut sampler = Sampler::<P, C>::new(count, seed);
        let samples = drive(&self.problem, &mut sampler, self.controls);
        sampler.counter.total(samples.stop).map(|_| samples)
    }
}
