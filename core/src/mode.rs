//! The markers in the type of a [`Search`](crate::Search), which decide the methods that it has.
//!
//! They are chosen with `parallel`, `lockstep` and `distinct`, and seldom need to be named.

use crate::engine::{Gate, Open};
use crate::strategy::distinct::Unseen;
use crate::{Controls, Keyed, Problem};

/// Runs on the calling thread.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sequential;

/// Runs in the current rayon pool.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Parallel;

/// Follows every path, in move order.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct InOrder;

/// Goes in move order, and visits each state once.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Distinct;

/// Follows every path, in whatever order is fastest.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Lockstep;

/// The traversals that keep move order and paths: [`InOrder`] and [`Distinct`]. Sealed.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` search has no move order, and keeps no paths",
    note = "leave out `.lockstep()`, or use `count`, `fold` or `visit`"
)]
pub trait Order<P: Problem>: sealed::KeepsPaths {
    #[doc(hidden)]
    type Gate: Gate<P>;

    #[doc(hidden)]
    fn gate(controls: &Controls<'_>) -> Self::Gate;
}

impl<P: Problem> Order<P> for InOrder {
    type Gate = Open;

    fn gate(_: &Controls<'_>) -> Open {
        Open
    }
}

impl<P: Keyed> Order<P> for Distinct {
    type Gate = Unseen<P::Key>;

    fn gate(controls: &Controls<'_>) -> Self::Gate {
        Unseen::new(controls)
    }
}

/// The traversals that threads can share: [`InOrder`] and [`Lockstep`]. Sealed.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` search runs on one thread",
    note = "leave out `.parallel()`, or use `parallel().explore()` or `parallel().shortest()`"
)]
pub trait Divisible: sealed::Forks {}

impl Divisible for InOrder {}
impl Divisible for Lockstep {}

mod sealed {
    pub trait Forks {}
    impl Forks for super::InOrder {}
    impl Forks for super::Lockstep {}

    pub trait KeepsPaths {}
    impl KeepsPaths for super::InOrder {}
    impl KeepsPaths for super::Distinct {}
}
