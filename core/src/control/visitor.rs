//! Watching and steering a tree search, node by node.

use std::fmt;

use crate::problem::{Path, Solution, Step};

/// What a visitor tells the search to do after a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flow {
    /// Go on, into the node's subtree.
    Continue,
    /// Go on, but leave out the node's subtree.
    Skip,
    /// End the search with [`Stop::Requested`](crate::Stop::Requested).
    Stop,
}

/// A state that the search has reached, and the way to it.
pub struct Node<'a, State, Move> {
    pub(crate) state: &'a State,
    /// The moves that lead here are those of `path`, then `steps`, and then `last`.
    pub(crate) steps: &'a [Step<Move>],
    pub(crate) last: Option<&'a Step<Move>>,
    pub(crate) path: &'a Path<Move>,
    pub(crate) depth: usize,
    pub(crate) is_solution: bool,
}

impl<'a, State, Move> Node<'a, State, Move> {
    /// The state.
    #[inline(always)]
    pub fn state(&self) -> &'a State {
        self.state
    }

    /// The number of moves from the start.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// What [`Problem::is_solution`](crate::Problem::is_solution) says of the state.
    #[inline(always)]
    pub fn is_solution(&self) -> bool {
        self.is_solution
    }

    /// The moves that lead here, from the last back to the first, without allocating.
    pub fn moves_back(&self) -> impl Iterator<Item = &'a Move> + use<'a, State, Move> {
        self.steps_back().map(|step| &step.mv)
    }

    /// The moves from the start. Takes time in proportion to the depth.
    pub fn moves(&self) -> Vec<Move>
    where
        Move: Clone,
    {
        let mut moves = Vec::with_capacity(self.depth);
        moves.extend(self.moves_back().cloned());
        moves.reverse();
        moves
    }

    pub(crate) fn to_solution(self) -> Solution<State, Move>
    where
        State: Clone,
        Move: Clone,
    {
        Solution { state: self.state().clone(), moves: self.moves() }
    }

    /// The place of each move among its siblings, from the start.
    pub(crate) fn indices(&self) -> Vec<usize> {
        let mut indices = Vec::with_capacity(self.depth);
        indices.extend(self.steps_back().map(|step| step.index));
        indices.reverse();
        indices
    }

    /// The way here. It shares all but the steps since the search last unwound.
    pub(crate) fn to_path(self) -> Path<Move>
    where
        Move: Clone,
    {
        self.path.extended(self.last.into_iter().chain(self.steps.iter().rev()).cloned().collect())
    }

    fn steps_back(&self) -> impl Iterator<Item = &'a Step<Move>> + use<'a, State, Move> {
        self.last.into_iter().chain(self.steps.iter().rev()).chain(self.path.steps_back())
    }
}

impl<State, Move> Clone for Node<'_, State, Move> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<State, Move> Copy for Node<'_, State, Move> {}

impl<State: fmt::Debug, Move> fmt::Debug for Node<'_, State, Move> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut node = f.debug_struct("Node");
        node.field("state", self.state()).field("depth", &self.depth).finish_non_exhaustive()
    }
}

/// Sees every node of a search in move order, parents before children.
///
/// A closure that takes a `Node<_, _>` and returns a [`Flow`] is a visitor.
/// [`Search::visit`](crate::Search::visit) shows a closure, and [`Fork`] a type.
#[diagnostic::on_unimplemented(
    note = "a visitor is a type that implements `ransack::Visitor`, or a closure written \
            `|node: Node<_, _>| -> Flow`"
)]
pub trait Visitor<State, Move> {
    /// Looks at one node.
    fn visit(&mut self, node: Node<'_, State, Move>) -> Flow;
}

impl<State, Move, F: FnMut(Node<'_, State, Move>) -> Flow> Visitor<State, Move> for F {
    #[inline(always)]
    fn visit(&mut self, node: Node<'_, State, Move>) -> Flow {
        self(node)
    }
}

/// Sees every state of a lockstep search, which keeps neither paths nor move order.
///
/// Parents still come before their children. After [`Flow::Stop`], the rest of the batch under
/// way is still visited. A closure that takes a `&State` and a `bool` is such a visitor, as in the
/// example of [`Search::lockstep`](crate::Search::lockstep).
#[diagnostic::on_unimplemented(
    note = "lockstep keeps no paths, so it takes a `ransack::StateVisitor`, or a closure written \
            `|state: &_, is_solution| -> Flow`"
)]
pub trait StateVisitor<State> {
    /// Whether to be shown only the solutions, which is faster than ignoring the other states.
    const SOLUTIONS_ONLY: bool = false;

    /// Looks at one state.
    fn visit(&mut self, state: &State, is_solution: bool) -> Flow;
}

impl<State, F: FnMut(&State, bool) -> Flow> StateVisitor<State> for F {
    #[inline(always)]
    fn visit(&mut self, state: &State, is_solution: bool) -> Flow {
        self(state, is_solution)
    }
}

/// Lets a visitor work on several threads: each part of the tree that a thread takes over gets a
/// fork of the visitor, and the forks are merged afterwards.
///
/// ```
/// use ransack::{Flow, Fork, Node, Search, Visitor, from_fn};
///
/// struct Deepest(usize);
///
/// impl<S, M> Visitor<S, M> for Deepest {
///     fn visit(&mut self, node: Node<'_, S, M>) -> Flow {
///         self.0 = self.0.max(node.depth());
///         Flow::Continue
///     }
/// }
///
/// impl Fork for Deepest {
///     fn fork(&self) -> Self {
///         Deepest(0)
///     }
///     fn merge(&mut self, later: Self) {
///         self.0 = self.0.max(later.0);
///     }
/// }
///
/// let countdown = from_fn(12, |&n| 0..n, |_, &lower| lower, |&n| n == 0);
/// assert_eq!(Search::new(countdown).parallel().visit(Deepest(0)).value.0, 12);
/// ```
#[diagnostic::on_unimplemented(
    message = "the visitor `{Self}` cannot be shared among threads",
    note = "implement `ransack::Fork` for it, or use `fold`, which takes closures"
)]
pub trait Fork {
    /// A visitor for nodes that come, in move order, after all that this one has seen or will see.
    /// Lockstep makes no promise of order. Copy the settings but not the results, or `merge` will
    /// count those twice.
    fn fork(&self) -> Self;

    /// Takes in the results of the visitor whose nodes follow this one's.
    fn merge(&mut self, later: Self);
}
