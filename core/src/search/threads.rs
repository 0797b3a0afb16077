//! Which loop runs a tree search, on one thread or on several. These bounds let each method of
//! [`Search`](super::Search) be written once, and ask for `Send` and `Sync` only after `parallel`.

use super::mode::{Distinct, EveryPath, InOrder, InPlace, Order};
use crate::control::{Controls, Fork, Outcome, Parallel, Sequential, drive};
use crate::depth_first::distinct::Deduplicating;
use crate::depth_first::engine::{Backtracking, Observer, Pass, Recursion, Scheduler, Traversal};
use crate::depth_first::stream::{Buffer, Delivery, Each, Receive};
use crate::problem::{Keyed, Problem, Undoable};

/// The loop of an [`Order`].
pub(crate) trait HasLoop<P: Problem>: 'static {
    type Loop<W: Observer<P>>: Traversal<P, W>;
}

impl<P: Problem> HasLoop<P> for InOrder {
    type Loop<W: Observer<P>> = Recursion<P>;
}

impl<P: Undoable> HasLoop<P> for InPlace {
    type Loop<W: Observer<P>> = Backtracking<P>;
}

impl<P: Keyed> HasLoop<P> for Distinct {
    type Loop<W: Observer<P>> = Deduplicating<P>;
}

/// The same type, where it is known to be `Send`.
pub(crate) trait HasSharedLoop<P: Problem> {
    type SharedLoop<W: Observer<P>>: Traversal<P, W> + Send
    where
        P::State: Send + Sync,
        P::Move: Send + Sync;
}

impl<P: Problem> HasSharedLoop<P> for InOrder {
    type SharedLoop<W: Observer<P>>
        = Recursion<P>
    where
        P::State: Send + Sync,
        P::Move: Send + Sync;
}

impl<P: Undoable> HasSharedLoop<P> for InPlace {
    type SharedLoop<W: Observer<P>>
        = Backtracking<P>
    where
        P::State: Send + Sync,
        P::Move: Send + Sync;
}

/// Threads that can search the tree of `P` in the order `O`, for the observer `W`.
pub(crate) trait SharesTree<P: Problem, O, W>:
    Scheduler<P, <Self as SharesTree<P, O, W>>::Loop, W>
{
    type Loop: Traversal<P, W>;

    #[inline]
    fn pass(self, observer: W) -> Pass<Self::Loop, W, Self> {
        Pass::new(self, observer)
    }
}

impl<P: Problem, O: Order<P>, W: Observer<P>> SharesTree<P, O, W> for Sequential {
    type Loop = O::Loop<W>;
}

impl<P, O: EveryPath<P>, W: Observer<P> + Fork + Send> SharesTree<P, O, W> for Parallel
where
    P: Problem<State: Send + Sync, Move: Send + Sync> + Sync,
{
    type Loop = O::SharedLoop<W>;
}

/// Threads that can bring the solutions to the calling thread, in move order.
pub(crate) trait SharesSolutions<P: Problem, O> {
    fn deliver(self, problem: &P, receive: Receive<'_, P>, controls: Controls<'_>) -> Outcome<()>;
}

impl<P: Problem, O: Order<P>> SharesSolutions<P, O> for Sequential {
    fn deliver(self, problem: &P, receive: Receive<'_, P>, controls: Controls<'_>) -> Outcome<()> {
        drive(problem, &mut SharesTree::<P, O, _>::pass(self, Each::new(receive)), controls)
            .map(drop)
    }
}

impl<P, O: EveryPath<P>> SharesSolutions<P, O> for Parallel
where
    P: Problem<State: Send + Sync, Move: Send + Sync> + Sync,
{
    fn deliver(self, problem: &P, receive: Receive<'_, P>, controls: Controls<'_>) -> Outcome<()> {
        drive(
            problem,
            &mut Delivery::<P, O::SharedLoop<Buffer<P>>, _>::new(self, receive),
            controls,
        )
    }
}
