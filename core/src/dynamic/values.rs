//! Memoized values of the author's own: totals, expectations, and who wins a game.

use std::{fmt, marker::PhantomData};

use super::{memo::Memo, memoized::Rule};
use crate::control::Stop;
use crate::problem::{Keyed, Problem, Solution, SolutionOf, moves_of};

/// The moves of one state, in move order, each with the value of the state that it leads to.
/// [`Search::evaluate`](crate::Search::evaluate) hands this iterator to its rule.
#[derive(Debug)]
pub struct Children<'a, M, V> {
    moves: std::slice::Iter<'a, (M, u32)>,
    values: &'a [V],
}

impl<M, V> Clone for Children<'_, M, V> {
    fn clone(&self) -> Self {
        Children { moves: self.moves.clone(), values: self.values }
    }
}

impl<'a, M, V> Iterator for Children<'a, M, V> {
    type Item = (&'a M, &'a V);

    #[inline(always)]
    fn next(&mut self) -> Option<(&'a M, &'a V)> {
        self.moves.next().map(|(mv, place)| (mv, &self.values[*place as usize]))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.moves.size_hint()
    }
}

impl<M, V> ExactSizeIterator for Children<'_, M, V> {}

/// The author's functions.
pub(crate) struct ByRule<F, E, H, V> {
    pub rule: F,
    pub is_enough: E,
    pub heap_size: H,
    pub value: PhantomData<V>,
}

impl<P: Problem, V, F, E, H> Rule<P> for ByRule<F, E, H, V>
where
    F: FnMut(&P::State, Children<'_, P::Move, V>) -> V,
    E: Fn(&P::State, &P::Move, &V) -> bool,
    H: Fn(&V) -> usize,
{
    type Value = V;

    #[inline(always)]
    fn is_enough(&self, state: &P::State, mv: &P::Move, value: &V) -> bool {
        (self.is_enough)(state, mv, value)
    }

    #[inline(always)]
    fn value(
        &mut self,
        state: &P::State,
        _: u64,
        moves: &[(P::Move, u32)],
        values: &[V],
    ) -> Result<(V, usize), Stop> {
        let value = (self.rule)(state, Children { moves: moves.iter(), values });
        let heap_bytes = (self.heap_size)(&value);
        Ok((value, heap_bytes))
    }
}

/// The value of every state that can be reached, from [`Search::evaluate`](crate::Search::evaluate).
pub struct Values<P: Keyed, V> {
    pub(crate) problem: P,
    pub(crate) memo: Memo<P::Key, V>,
}

impl<P: Keyed, V> Values<P, V> {
    /// The value of the start.
    pub fn start(&self) -> &V {
        self.memo.values.last().expect("the start has a value")
    }

    /// The value of `state`, unless the search met no state of its key. Under a depth limit, it is
    /// the value at the least depth where the key was met.
    pub fn get(&self, state: &P::State) -> Option<&V> {
        let key = self.problem.key(state);
        (0..self.memo.depths()).find_map(|depth| self.memo.get(&key, depth))
    }

    /// The moves behind the start's value, and the state that they lead to. From each state it makes
    /// the first move that `is_best` accepts, and it ends where there is none.
    ///
    /// `is_best` gets a state, the state's value, a move, and the value that the move leads to. For
    /// a greatest total it is `|_, &total, mv, &rest| total == gain(mv) + rest`.
    pub fn trace(
        &self,
        mut is_best: impl FnMut(&P::State, &V, &P::Move, &V) -> bool,
    ) -> SolutionOf<P> {
        let (mut state, mut value, mut moves) = (self.problem.start(), self.start(), Vec::new());
        // No true path is longer, so keys that break their contract cannot make this loop endless.
        for depth in 1..self.memo.values.len() {
            let best = moves_of(&self.problem, &state).into_iter().find_map(|mv| {
                let child = self.problem.apply(&state, &mv);
                let next = self.memo.get(&self.problem.key(&child), depth)?;
                is_best(&state, value, &mv, next).then_some((mv, child, next))
            });
            let Some((mv, child, next)) = best else { break };
            moves.push(mv);
            (state, value) = (child, next);
        }
        Solution::new(state, moves)
    }
}

impl<P: Keyed, V: fmt::Debug> fmt::Debug for Values<P, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Values").field("start", self.start()).finish_non_exhaustive()
    }
}
