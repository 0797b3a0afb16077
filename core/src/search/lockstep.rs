//! The questions that need no order, on the lockstep loop.

use super::mode::{Layout, Lockstep};
use super::{Run, Search, counted};
use crate::control::{Outcome, Parallel, Sequential, StateVisitor, drive};
use crate::depth_first::engine::{self, Observer, Pass, Recursion, Scheduler};
use crate::depth_first::enumerate::{Fold, VisitStates};
use crate::depth_first::totals::{Count, CountStates};
use crate::problem::{Masked, Problem};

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
const LOCKSTEP_PAYS: bool = !cfg!(debug_assertions) || cfg!(feature = "debug-lockstep");

impl<T, L> Run<'_, T, Lockstep<L>> {
    /// Whether lockstep is to run. If not, the recursion runs in its place.
    #[inline]
    pub(super) fn suits_lockstep(&self) -> bool {
        LOCKSTEP_PAYS && self.controls.limits.depth.is_none()
    }

    #[inline]
    pub(super) fn in_any_order<P: Problem, R: engine::Traversal<P, W>, W>(
        self,
        problem: &P,
        observer: W,
    ) -> Outcome<W>
    where
        T: Scheduler<P, R, W>,
    {
        let mut pass = Pass { is_ordered: false, ..Pass::new(self.threads, observer) };
        drive(problem, &mut pass, self.controls)
    }
}

/// # Lockstep
impl<P: Masked, T, L: Layout<P>> Search<'_, P, T, Lockstep<L>> {
    /// The number of solutions.
    pub fn count(self) -> Outcome<u64>
    where
        T: for<'p> SharesStates<P, L, CountStates<'p, P>, Count>,
    {
        let ((problem, run), count) = (self.into_run(), Count::default());
        counted(if run.suits_lockstep() {
            run.in_any_order::<_, Loop<P, L>, _>(&problem, CountStates(count, &problem))
                .map(|it| it.0)
        } else {
            run.in_any_order::<_, Recursion<P>, _>(&problem, count)
        })
    }

    /// Shows every state to `visitor`, which can skip subtrees or stop, and gives it back. In
    /// parallel, each thread's part has a [fork](crate::Fork) of the visitor, and they come back merged.
    #[inline]
    pub fn visit<V: StateVisitor<P::State>>(self, visitor: V) -> Outcome<V>
    where
        T: SharesStates<P, L, V, VisitStates<V>>,
    {
        let (problem, run) = self.into_run();
        if run.suits_lockstep() {
            run.in_any_order::<_, Loop<P, L>, _>(&problem, visitor)
        } else {
            run.in_any_order::<_, Recursion<P>, _>(&problem, VisitStates(visitor)).map(|it| it.0)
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
