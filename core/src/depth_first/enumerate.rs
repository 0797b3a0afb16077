//! A user's visitor or fold, as an observer of the loops.

use super::engine::{Action, Observer};
use crate::control::{Flow, Fork, Node, StateVisitor, Visitor};
use crate::problem::Problem;

pub(crate) type NodeOf<'a, P> = Node<'a, <P as Problem>::State, <P as Problem>::Move>;

/// A user's [`Visitor`].
pub(crate) struct Visit<V>(pub V);

/// A user's [`StateVisitor`], where the recursion runs in place of lockstep.
pub(crate) struct VisitStates<V>(pub V);

impl<P: Problem, V: Visitor<P::State, P::Move>> Observer<P> for Visit<V> {
    #[inline(always)]
    fn see(&mut self, _: &P, node: NodeOf<'_, P>) -> Action {
        self.0.visit(node).into()
    }
}

impl<P: Problem, V: StateVisitor<P::State>> Observer<P> for VisitStates<V> {
    const UNROLLS: bool = false;

    #[inline(always)]
    fn see(&mut self, _: &P, node: NodeOf<'_, P>) -> Action {
        if V::SOLUTIONS_ONLY && !node.is_solution() {
            return Action::Continue;
        }
        self.0.visit(node.state(), node.is_solution()).into()
    }
}

macro_rules! fork_inner {
    ($($name:ident),*) => {$(
        impl<V: Fork> Fork for $name<V> {
            fn fork(&self) -> Self {
                $name(self.0.fork())
            }
            fn merge(&mut self, later: Self) {
                self.0.merge(later.0);
            }
        }
    )*};
}

fork_inner!(Visit, VisitStates);

/// Folds the solutions with `step`. `across` is how values start and merge, where there are threads.
pub(crate) struct Fold<T, F, A> {
    /// `None` only while `step` or the merge has it.
    value: Option<T>,
    step: F,
    across: A,
}

impl<T, F, A> Fold<T, F, A> {
    pub fn new(value: T, step: F, across: A) -> Self {
        Fold { value: Some(value), step, across }
    }

    #[cfg(feature = "checkpoint")]
    pub fn value(&mut self) -> &mut T {
        self.value.as_mut().expect("every step puts the value back")
    }

    pub fn into_value(self) -> T {
        self.value.expect("every step puts the value back")
    }
}

impl<S, M, T, F: FnMut(T, Node<'_, S, M>) -> T, A> Visitor<S, M> for Fold<T, F, A> {
    #[inline(always)]
    fn visit(&mut self, node: Node<'_, S, M>) -> Flow {
        if node.is_solution() {
            self.value = self.value.take().map(|value| (self.step)(value, node));
        }
        Flow::Continue
    }
}

impl<S, T, F: FnMut(T, &S) -> T, A> StateVisitor<S> for Fold<T, F, A> {
    const SOLUTIONS_ONLY: bool = true;

    #[inline(always)]
    fn visit(&mut self, state: &S, _: bool) -> Flow {
        self.value = self.value.take().map(|value| (self.step)(value, state));
        Flow::Continue
    }
}

impl<T, F, I: Fn() -> T, M: Fn(T, T) -> T> Fork for Fold<T, &F, (&I, &M)> {
    fn fork(&self) -> Self {
        Fold::new(self.across.0(), self.step, self.across)
    }
    fn merge(&mut self, later: Self) {
        self.value = self.value.take().map(|value| self.across.1(value, later.into_value()));
    }
}
