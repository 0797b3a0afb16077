//! Working out a value for each state once.

use std::marker::PhantomData;

use super::Search;
use super::mode::{OneThread, Plain};
use crate::control::{Outcome, Stop, drive};
use crate::dynamic::memoized::{Memoized, Rule};
use crate::dynamic::values::{ByRule, Children, Values};
use crate::problem::{Keyed, Problem};

/// # Memoized values
impl<P: Problem, T, O> Search<'_, P, T, O> {
    /// Gives every state a value, which `rule` works out from the state and an iterator of
    /// `(&move, &value)` pairs: each move, with the value of the state that it leads to. `rule` is
    /// called once for each key, children first, at any depth.
    ///
    /// Under a depth limit, a state at the limit has no children, and a key has a value for each
    /// depth. Any other stop gives `None`; a path that returns to one of its states gives
    /// [`Stop::Cycle`].
    ///
    /// ```
    /// use ransack::{Search, from_fn};
    ///
    /// // Two players take 1, 2 or 3 of 21 sticks in turn. Whoever takes the last one wins.
    /// let sticks = from_fn(21, |&left: &u32| 1..=left.min(3), |left, take| left - take, |_| false);
    /// let outcome = Search::new(sticks).evaluate(|_, mut moves| moves.any(|(_, &wins): (_, &bool)| !wins));
    /// let wins = outcome.complete()?.expect("the search is complete");
    /// assert_eq!((wins.start(), wins.get(&20)), (&true, Some(&false)));
    /// assert_eq!(wins.trace(|_, mine, _, yours| mine != yours).moves[..3], [1, 1, 3]);
    /// # Ok::<(), ransack::Stop>(())
    /// ```
    pub fn evaluate<V>(
        self,
        rule: impl FnMut(&P::State, Children<'_, P::Move, V>) -> V,
    ) -> Outcome<Option<Values<P, V>>>
    where
        P: Keyed,
        T: OneThread,
        O: Plain,
    {
        self.evaluate_sized(rule, |_| 0)
    }

    /// As [`evaluate`](Self::evaluate), but a state's later moves are left out once `is_enough`
    /// accepts a move and the value that it leads to. That move is then the last that `rule` sees.
    /// A game's position is won by one move to a lost position, so most are never visited.
    ///
    /// ```
    /// use ransack::{Search, from_fn};
    ///
    /// let sticks = from_fn(21, |&left: &u32| 1..=left.min(3), |left, take| left - take, |_| false);
    /// let outcome = Search::new(sticks)
    ///     .evaluate_until(|_, _, &wins: &bool| !wins, |_, mut moves| moves.any(|(_, wins)| !wins));
    /// assert_eq!((outcome.value.unwrap().start(), outcome.stats.nodes), (&true, 46));
    /// ```
    pub fn evaluate_until<V>(
        self,
        is_enough: impl Fn(&P::State, &P::Move, &V) -> bool,
        rule: impl FnMut(&P::State, Children<'_, P::Move, V>) -> V,
    ) -> Outcome<Option<Values<P, V>>>
    where
        P: Keyed,
        T: OneThread,
        O: Plain,
    {
        self.evaluate_by(ByRule { rule, is_enough, heap_size: |_: &V| 0, value: PhantomData })
    }

    /// As [`evaluate`](Self::evaluate), for values that own heap memory, such as lists. The memory
    /// limit counts the bytes that `heap_size` gives for each.
    ///
    /// ```
    /// use ransack::{Search, Stop, from_fn};
    ///
    /// let countdown = from_fn(100_000, |&n: &u32| n.checked_sub(1), |_, &n| n, |_| false);
    /// let search = Search::new(countdown).memory_limit(16 << 20);
    /// let lists = search.evaluate_sized(|&n, _| vec![0_u8; n as usize], Vec::capacity);
    /// assert_eq!(lists.stop, Stop::MemoryLimit);
    /// ```
    pub fn evaluate_sized<V>(
        self,
        rule: impl FnMut(&P::State, Children<'_, P::Move, V>) -> V,
        heap_size: impl Fn(&V) -> usize,
    ) -> Outcome<Option<Values<P, V>>>
    where
        P: Keyed,
        T: OneThread,
        O: Plain,
    {
        let is_enough = |_: &P::State, _: &P::Move, _: &V| false;
        self.evaluate_by(ByRule { rule, is_enough, heap_size, value: PhantomData })
    }

    fn evaluate_by<R: Rule<P>>(self, rule: R) -> Outcome<Option<Values<P, R::Value>>>
    where
        P: Keyed,
    {
        let mut memoized = Memoized::<P, _>::new(rule);
        let ended = drive(&self.problem, &mut memoized, self.controls);
        let is_done = matches!(ended.stop, Stop::Exhausted | Stop::DepthLimit);
        ended.map(|()| is_done.then_some(Values { problem: self.problem, memo: memoized.memo }))
    }
}
