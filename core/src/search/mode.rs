//! The markers in the type of a [`Search`](crate::Search), which decide the methods that it has.
//!
//! They are chosen with `parallel`, `lockstep`, `lanes`, `in_place` and `distinct`, and seldom
//! need to be named.
//!
//! A method that can follow `parallel` has a bound on its threads `T` whose name begins with
//! `Shares`. [`Sequential`] always meets that bound. [`Parallel`] does if the puzzle is `Sync`, and
//! its states, its moves, and any keys, scores or costs that the method keeps are `Send` and `Sync`.

use std::marker::PhantomData;

use super::threads::{HasLoop, HasSharedLoop};
pub use crate::control::{Parallel, Sequential};
use crate::depth_first::engine::lockstep::{entries::Entries, lanes::Columns, stack::Stack};
use crate::problem::{Keyed, Masked, Packed, Problem, Undoable};

/// Follows every path, in move order.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct InOrder;

/// Follows every path, in move order, by changing one state.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct InPlace;

/// Goes in move order, and visits each state once.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Distinct;

/// Follows every path, in whatever order is fastest, with its states held as `L` says.
#[derive(Clone, Copy, Debug)]
pub struct Lockstep<L = Whole>(PhantomData<L>);

/// Lockstep holds each state whole.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Whole;

/// Lockstep holds each state as `N` words, in vector lanes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Lanes<const N: usize>;

/// How lockstep can hold the states of `P`: [`Whole`], or in [`Lanes`]. Sealed.
pub trait Layout<P: Masked> {
    #[doc(hidden)]
    type Stack: Stack<P>;
}

impl<P: Masked> Layout<P> for Whole {
    type Stack = Entries<P::State, P::Mask>;
}

impl<P: Packed<N>, const N: usize> Layout<P> for Lanes<N> {
    type Stack = Columns<N, P::Mask>;
}

/// The traversals that keep move order and paths: [`InOrder`], [`InPlace`] and [`Distinct`]. Sealed.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` search has no move order, and keeps no paths",
    note = "leave out `.lockstep()` or `.lanes()`, or use `count`, `tally`, `fold` or `visit`"
)]
pub trait Order<P: Problem>: sealed::KeepsPaths + HasLoop<P> {}

impl<P: Problem> Order<P> for InOrder {}
impl<P: Undoable> Order<P> for InPlace {}
impl<P: Keyed> Order<P> for Distinct {}

/// The traversals that follow every path in move order: [`InOrder`] and [`InPlace`]. Sealed.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` search does not follow every path in move order",
    label = "this question needs one that does",
    note = "leave out `.distinct()`, `.lockstep()` or `.lanes()`"
)]
pub trait EveryPath<P: Problem>: Order<P> + sealed::RepeatsStates + HasSharedLoop<P> {}

impl<P: Problem> EveryPath<P> for InOrder {}
impl<P: Undoable> EveryPath<P> for InPlace {}

/// The traversals that threads can share: [`InOrder`], [`InPlace`] and [`Lockstep`]. Sealed.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` search runs on one thread",
    note = "leave out `.parallel()`, or use `parallel().explore()` or `parallel().shortest()`"
)]
pub trait Divisible: sealed::Forks {}

impl Divisible for InOrder {}
impl Divisible for InPlace {}
impl<L> Divisible for Lockstep<L> {}

/// The traversal of a search that has chosen no other: [`InOrder`]. Sealed.
#[diagnostic::on_unimplemented(
    message = "this method cannot follow the choice of `{Self}`",
    label = "it has its own way through the tree",
    note = "leave out `.distinct()`, `.in_place()`, `.lockstep()` or `.lanes()` before it"
)]
pub trait Plain: sealed::Unchosen {}

impl Plain for InOrder {}

/// The threads of a search that cannot be shared: [`Sequential`]. Sealed.
#[diagnostic::on_unimplemented(
    message = "this method runs on one thread",
    label = "it cannot follow `.parallel()`",
    note = "leave out `.parallel()`; or, to use every core, ask `shortest`, `ida_star`, `count` or `for_each`"
)]
pub trait OneThread: sealed::Alone {}

impl OneThread for Sequential {}

/// An [`Optimizer`](crate::Optimizer) that goes depth first.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BranchAndBound;

/// An [`Optimizer`](crate::Optimizer) that goes layer by layer.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Beam;

/// An [`Optimizer`](crate::Optimizer) that climbs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LocalSearch;

/// A [`Router`](crate::Router) that expands the most promising state first.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AStar;

/// A [`Router`](crate::Router) that makes depth-first passes up to a rising cost, on the threads `T`
/// and in the order `O`.
#[derive(Clone, Copy, Debug)]
pub struct IdaStar<T = Sequential, O = InOrder>(PhantomData<(T, O)>);

/// As [`IdaStar`], up to a rising number of moves.
#[derive(Clone, Copy, Debug)]
pub struct IterativeDeepening<T = Sequential, O = InOrder>(PhantomData<(T, O)>);

/// The methods that end in a proof: [`BranchAndBound`] and [`Beam`]. Sealed.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` keeps no checkpoint",
    note = "use `best`, and give its solution's moves to `start_from` in the next run"
)]
pub trait Exact: sealed::Proves {}

impl Exact for BranchAndBound {}
impl Exact for Beam {}

mod sealed {
    pub trait Proves {}
    impl Proves for super::BranchAndBound {}
    impl Proves for super::Beam {}

    pub trait Unchosen {}
    impl Unchosen for super::InOrder {}

    pub trait Alone {}
    impl Alone for super::Sequential {}

    pub trait RepeatsStates {}
    impl RepeatsStates for super::InOrder {}
    impl RepeatsStates for super::InPlace {}

    pub trait Forks {}
    impl Forks for super::InOrder {}
    impl Forks for super::InPlace {}
    impl<L> Forks for super::Lockstep<L> {}

    pub trait KeepsPaths {}
    impl KeepsPaths for super::InOrder {}
    impl KeepsPaths for super::InPlace {}
    impl KeepsPaths for super::Distinct {}
}
