//! The questions that need no order, on the lockstep loop.

use super::mode::{Layout, Lockstep};
use super::{Search, counted};
use crate::control::{Outcome, Parallel, Sequential, StateVisitor, drive};
use crate::depth_first::engine::{self, Observer, Pass, Recursion, Scheduler};
use crate::depth_first::enumerate::{Count, Fold, VisitStates};
use crate::problem::Masked;

pub(super) type Loop<P, L> = engine::Lockstep<P, <L as Layout<P>>::Stack>;

/// Threads that can show the states to `V` in lockstep, or to `W` where the recursion runs instead.
pub(crate) trait SharesStates<P: Masked, L: Layout<P>, V: StateVisitor<P::State>, W: Observer<P>>:
    Scheduler<P, Loop<P, L>, V> + Scheduler<P, Recursion<P>, W>
{
}

impl<P: Masked, L: Layout<P>, V: StateVisitor<P::State>, W: Observer<P>, T> SharesStates<P, L, V, W>
    for T
where
    T: Scheduler<P, Loop<P, L>, V> + Scheduler<P, Recursion<P>, W>,
{
}

/// Unoptimised, lockstep is many times slower than the recursion. Generic code is optimised as the
/// user's crate is, of which debug assertions are the best sign here.
pub(super) const LOCKSTEP_PAYS: bool = !cfg!(debug_assertions) || cfg!(feature = "debug-lockstep");

/// # Lockstep
impl<P: Masked, T, L: Layout<P>> Search<'_, P, T, Lockstep<L>> {
    #[inline]
    fn in_any_order<R: engine::Traversal<P, W>, W>(self, observer: W) -> Outcome<W>
    where
        T: Scheduler<P, R, W>,
    {
        let mut pass = Pass { is_ordered: false, ..Pass::new(self.threads, observer) };
        drive(&self.problem, &mut pass, self.controls)
    }

    /// The number of solutions.
    pub fn count(self) -> Outcome<u64>
    where
        T: SharesStates<P, L, Count, Count>,
    {
        counted(match LOCKSTEP_PAYS && self.controls.limits.depth.is_none() {
            true => self.in_any_order::<Loop<P, L>, _>(Count),
            false => self.in_any_order::<Recursion<P>, _>(Count),
        })
    }

    /// Shows every state to `visitor`, which can skip subtrees or stop, and gives it back. In
    /// parallel, each thread's part has a [fork](crate::Fork) of the visitor, and they come back merged.
    #[inline]
    pub fn visit<V: StateVisitor<P::State>>(self, visitor: V) -> Outcome<V>
    where
        T: SharesStates<P, L, V, VisitStates<V>>,
    {
        match LOCKSTEP_PAYS && self.controls.limits.depth.is_none() {
            true => self.in_any_order::<Loop<P, L>, _>(visitor),
            false => self.in_any_order::<Recursion<P>, _>(VisitStates(visitor)).map(|it| it.0),
        }
    }
}

impl<P: Masked, L: Layout<P>> Search<'_, P, Sequential, Lockstep<L>> {
    /// Folds the solved states, in no set order, into one value.
    pub fn fold<T>(self, initial: T, step: impl FnMut(T, &P::State) -> T) -> Outcome<T> {
        self.visit(Fold::new(initial, step, ())).map(Fold::into_value)
    }
}

impl<P: Masked<State: Send + Sync, Move: Send + Sync> + Sync, L: Layout<P, Stack: Send>>
    Search<'_, P, Parallel, Lockstep<L>>
{
    /// Folds the solved states into one value. Each thread's part starts from `identity`, and the
    /// parts are joined by `merge`, which must be associative and commutative.
    pub fn fold<T: Send>(
        self,
        identity: impl Fn() -> T + Sync,
        step: impl Fn(T, &P::State) -> T + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> Outcome<T> {
        self.visit(Fold::new(identity(), &step, (&identity, &merge))).map(Fold::into_value)
    }
}
