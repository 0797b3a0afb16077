//! A puzzle's search tree or state space as a petgraph graph.

use petgraph::graph::{DiGraph, Edge, Node, NodeIndex};

use crate::problem::{has_moves, moves_of};
use crate::{Controls, Keyed, Outcome, Problem, Search, Stop};
use crate::{monitor::Monitor, strategy::table::Table};

/// petgraph's indices are 32 bits wide, and it reserves the largest.
const MOST_ITEMS: usize = u32::MAX as usize - 1;

impl<P: Problem, Threads> Search<'_, P, Threads> {
    /// The search tree, with a node for each path. Node 0 is the start.
    ///
    /// It grows breadth first, on this thread, so a stopped search keeps the top of the tree. A
    /// tree of more than `max_states` nodes ends with [`Stop::StateLimit`].
    ///
    /// ```
    /// use ransack::{Search, from_fn};
    ///
    /// let countdown = from_fn(3, |&n| 0..n, |_, &lower| lower, |&n| n == 0);
    /// let tree = Search::new(countdown).tree_graph(100).complete().unwrap();
    /// assert_eq!((tree.node_count(), tree.edge_count()), (8, 7));
    /// ```
    pub fn tree_graph(self, max_states: usize) -> Outcome<DiGraph<P::State, P::Move>> {
        export(&self.problem, self.controls, max_states, |_, _, _| Ok(Lookup::New { bytes: 0 }))
    }

    /// The state space, with a node for each [key](Keyed) and an edge for each move. Node 0 is the
    /// start, and each node holds the first state that had its key.
    ///
    /// It grows breadth first, on this thread; states at the depth limit get no outgoing edges. A
    /// space of more than `max_states` states ends with [`Stop::StateLimit`].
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
    {
        let mut nodes = Table::new();
        export(&self.problem, self.controls, max_states, |state, next, room| {
            let before = nodes.bytes();
            Ok(match nodes.insert_new(self.problem.key(state), next, room)? {
                Some(&mut known) => Lookup::Known(known),
                None => Lookup::New { bytes: nodes.bytes() - before },
            })
        })
    }
}

enum Lookup {
    Known(NodeIndex),
    /// The state needs a node, and remembering it took so many bytes.
    New {
        bytes: usize,
    },
}

/// `look_up` gets a state, the node that it would become, and the bytes that are free.
fn export<P: Problem>(
    problem: &P,
    controls: Controls<'_>,
    max_states: usize,
    look_up: impl FnMut(&P::State, NodeIndex, u64) -> Result<Lookup, Stop>,
) -> Outcome<DiGraph<P::State, P::Move>> {
    let (monitor, graph) = (Monitor::new(controls), DiGraph::new());
    let max_states = max_states.min(MOST_ITEMS);
    let mut export = Export { problem, monitor, graph, max_states, look_up, bytes: 0 };
    let stop = export.grow().err().unwrap_or(Stop::Exhausted);
    export.monitor.finish(export.graph, stop)
}

struct Export<'a, 'c, P: Problem, L> {
    problem: &'a P,
    monitor: Monitor<'c>,
    /// Its nodes are in breadth-first order, so it is its own queue.
    graph: DiGraph<P::State, P::Move>,
    max_states: usize,
    look_up: L,
    bytes: usize,
}

impl<P: Problem, L> Export<'_, '_, P, L>
where
    L: FnMut(&P::State, NodeIndex, u64) -> Result<Lookup, Stop>,
{
    fn grow(&mut self) -> Result<(), Stop> {
        self.node_for(self.problem.start())?;
        let (mut layer, mut depth) = (0..1, 0);
        while !layer.is_empty() {
            let mut nodes = layer.clone().map(NodeIndex::new);
            if self.monitor.is_at_depth_limit(depth) {
                let is_cut = nodes.any(|node| has_moves(self.problem, &self.graph[node]));
                return if is_cut { Err(Stop::DepthLimit) } else { Ok(()) };
            }
            nodes.try_for_each(|node| self.expand(node))?;
            (layer, depth) = (layer.end..self.graph.node_count(), depth + 1);
        }
        Ok(())
    }

    fn expand(&mut self, node: NodeIndex) -> Result<(), Stop> {
        for mv in moves_of(self.problem, &self.graph[node]) {
            self.monitor.tick()?;
            if self.graph.edge_count() == MOST_ITEMS {
                return Err(Stop::MemoryLimit);
            }
            self.monitor.nodes += 1;
            self.bytes += size_of::<Edge<P::Move>>();
            let child = self.node_for(self.problem.apply(&self.graph[node], &mv))?;
            self.graph.add_edge(node, child, mv);
        }
        Ok(())
    }

    fn node_for(&mut self, state: P::State) -> Result<NodeIndex, Stop> {
        let next = self.graph.node_count();
        match (self.look_up)(&state, NodeIndex::new(next), self.monitor.room(self.bytes)?)? {
            Lookup::Known(node) => Ok(node),
            Lookup::New { .. } if next == self.max_states => Err(Stop::StateLimit),
            Lookup::New { bytes } => {
                self.bytes += bytes + size_of::<Node<P::State>>() + self.problem.heap_size(&state);
                self.monitor.room(self.bytes)?;
                self.monitor.solutions += u64::from(self.problem.is_solution(&state));
                Ok(self.graph.add_node(state))
            }
        }
    }
}
