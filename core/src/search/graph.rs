//! A puzzle as a petgraph graph.

use petgraph::graph::DiGraph;

use super::Search;
use super::mode::Plain;
use crate::control::{Outcome, drive};
use crate::graph::export::{Export, Lookup};
use crate::problem::{Keyed, Problem};
use crate::seen::Table;

impl<P: Problem, T, O> Search<'_, P, T, O> {
    /// The search tree, with a node for each path. Node 0 is the start.
    ///
    /// It grows breadth first, on this thread, so a stopped search keeps the top of the tree. A
    /// tree of more than `max_states` nodes ends with [`Stop::StateLimit`](crate::Stop::StateLimit).
    ///
    /// ```
    /// use ransack::{Search, from_fn};
    ///
    /// let countdown = from_fn(3, |&n| 0..n, |_, &lower| lower, |&n| n == 0);
    /// let tree = Search::new(countdown).tree_graph(100).complete().unwrap();
    /// assert_eq!((tree.node_count(), tree.edge_count()), (8, 7));
    /// ```
    pub fn tree_graph(self, max_states: usize) -> Outcome<DiGraph<P::State, P::Move>>
    where
        O: Plain,
    {
        let mut export = Export::new(max_states, |_: &_, _, _| Ok(Lookup::New { bytes: 0 }));
        drive(&self.problem, &mut export, self.controls)
    }

    /// The state space, with a node for each [key](Keyed) and an edge for each move. Node 0 is the
    /// start, and each node holds the first state that had its key.
    ///
    /// It grows breadth first, on this thread; states at the depth limit get no outgoing edges. A
    /// space of more than `max_states` states ends with [`Stop::StateLimit`](crate::Stop::StateLimit).
    ///
    /// ```
    /// use ransack::{Search, from_fn, petgraph::algo::is_cyclic_directed};
    ///
    /// let clock = from_fn(0, |_| [4, 6], |hour, by| (hour + by) % 12, |_| false);
    /// let hours = Search::new(clock).state_graph(100).complete().unwrap();
    /// assert_eq!((hours.node_count(), hours.edge_count()), (6, 12));
    /// assert!(is_cyclic_directed(&hours));
    /// ```
    pub fn state_graph(self, max_states: usize) -> Outcome<DiGraph<P::State, P::Move>>
    where
        P: Keyed,
        O: Plain,
    {
        let mut nodes = Table::new();
        let mut export = Export::new(max_states, |state: &_, next, room| {
            let before = nodes.bytes();
            Ok(match nodes.insert_new(self.problem.key(state), next, room)? {
                Some(&mut known) => Lookup::Known(known),
                None => Lookup::New { bytes: nodes.bytes() - before },
            })
        });
        drive(&self.problem, &mut export, self.controls)
    }
}
