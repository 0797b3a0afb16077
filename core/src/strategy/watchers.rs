//! The simple questions, as watchers of the two loops.

use std::ops::ControlFlow;

use crate::engine::{Gate, Verdict, Watcher};
use crate::{Flow, Fork, Node, Problem, SolutionOf, StateVisitor, Stop, Visitor};

type NodeOf<'a, P> = Node<'a, <P as Problem>::State, <P as Problem>::Move>;

/// Does nothing: the loops count solutions themselves.
pub(crate) struct Count;

impl<P: Problem> Gate<P> for Count {}

impl<P: Problem> Watcher<P> for Count {
    #[inline(always)]
    fn see(&mut self, _: &P, _: NodeOf<'_, P>) -> Verdict {
        Verdict::Continue
    }
}

impl<State> StateVisitor<State> for Count {
    const SOLUTIONS_ONLY: bool = true;

    #[inline(always)]
    fn visit(&mut self, _: &State, _: bool) -> Flow {
        Flow::Continue
    }
}

impl Fork for Count {
    fn fork(&self) -> Self {
        Count
    }
    fn merge(&mut self, _: Self) {}
}

pub(crate) struct First<P: Problem>(pub Option<SolutionOf<P>>);

impl<P: Problem> Gate<P> for First<P> {}

impl<P: Problem> Watcher<P> for First<P> {
    #[inline(always)]
    fn see(&mut self, _: &P, node: NodeOf<'_, P>) -> Verdict {
        if !node.is_solution() {
            return Verdict::Continue;
        }
        self.0 = Some(node.to_solution());
        Verdict::Halt(Stop::Found)
    }
}

impl<P: Problem> Fork for First<P> {
    fn fork(&self) -> Self {
        First(None)
    }
    fn merge(&mut self, later: Self) {
        self.0 = self.0.take().or(later.0);
    }
}

/// Hands each solution straight to a closure, which may end the search.
pub(crate) struct Each<F>(pub F);

impl<P: Problem, F> Gate<P> for Each<F> {}

impl<P: Problem, F: FnMut(SolutionOf<P>) -> ControlFlow<Stop>> Watcher<P> for Each<F> {
    #[inline(always)]
    fn see(&mut self, _: &P, node: NodeOf<'_, P>) -> Verdict {
        match node.is_solution().then(|| (self.0)(node.to_solution())) {
            Some(ControlFlow::Break(stop)) => Verdict::Halt(stop),
            _ => Verdict::Continue,
        }
    }
}

/// A user's [`Visitor`].
pub(crate) struct Visit<V>(pub V);

/// A user's [`StateVisitor`], where a depth limit calls for the recursion.
pub(crate) struct VisitStates<V>(pub V);

impl<P: Problem, V> Gate<P> for Visit<V> {}

impl<P: Problem, V> Gate<P> for VisitStates<V> {}

impl<P: Problem, V: Visitor<P::State, P::Move>> Watcher<P> for Visit<V> {
    #[inline(always)]
    fn see(&mut self, _: &P, node: NodeOf<'_, P>) -> Verdict {
        self.0.visit(node).into()
    }
}

impl<P: Problem, V: StateVisitor<P::State>> Watcher<P> for VisitStates<V> {
    #[inline(always)]
    fn see(&mut self, _: &P, node: NodeOf<'_, P>) -> Verdict {
        if V::SOLUTIONS_ONLY && !node.is_solution() {
            return Verdict::Continue;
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
