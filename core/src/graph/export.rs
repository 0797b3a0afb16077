//! A puzzle's search tree or state space as a petgraph graph.

use std::ops::Range;

use petgraph::graph::{DiGraph, Edge, Node, NodeIndex};

use crate::control::{Monitor, Stop, Strategy, capacity_bytes, growth};
use crate::problem::{Problem, has_moves, moves_of};

/// petgraph's indices are 32 bits wide, and it reserves the largest.
const MOST_ITEMS: usize = u32::MAX as usize - 1;

pub(crate) enum Lookup {
    Known(NodeIndex),
    /// The state needs a node, and remembering it took so many bytes.
    New {
        bytes: usize,
    },
}

pub(crate) struct Export<P: Problem, L> {
    /// Its nodes are in breadth-first order, so it is its own queue.
    graph: DiGraph<P::State, P::Move>,
    /// The nodes of the current layer that are still to be expanded, and their depth.
    layer: Range<usize>,
    depth: usize,
    max_states: usize,
    look_up: L,
    bytes: usize,
}

impl<P: Problem, L: FnMut(&P::State, NodeIndex, u64) -> Result<Lookup, Stop>> Export<P, L> {
    /// `look_up` gets a state, the node that it would become, and the bytes that are free.
    pub fn new(max_states: usize, look_up: L) -> Self {
        let max_states = max_states.min(MOST_ITEMS);
        Export { graph: DiGraph::new(), layer: 0..1, depth: 0, max_states, look_up, bytes: 0 }
    }

    /// Expands one node.
    fn step(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        if self.layer.is_empty() {
            (self.layer.end, self.depth) = (self.graph.node_count(), self.depth + 1);
        }
        let node = NodeIndex::new(self.layer.next().ok_or(Stop::Exhausted)?);
        if monitor.is_at_depth_limit(self.depth) {
            return if has_moves(problem, &self.graph[node]) {
                Err(Stop::DepthLimit)
            } else {
                Ok(())
            };
        }
        let moves = moves_of(problem, &self.graph[node]);
        let list_bytes = capacity_bytes(&moves);
        self.bytes += list_bytes;
        for mv in moves {
            monitor.tick()?;
            let edges = self.graph.edge_count();
            if edges == MOST_ITEMS {
                return Err(Stop::MemoryLimit);
            }
            monitor.nodes += 1;
            if edges == self.graph.capacity().1 {
                let more = grow::<Edge<P::Move>>(edges, &mut self.bytes, monitor)?;
                self.graph.reserve_exact_edges(more);
            }
            let child = self.node_for(problem, problem.apply(&self.graph[node], &mv), monitor)?;
            self.graph.add_edge(node, child, mv);
        }
        self.bytes -= list_bytes;
        Ok(())
    }

    fn node_for(
        &mut self,
        problem: &P,
        state: P::State,
        monitor: &mut Monitor<'_>,
    ) -> Result<NodeIndex, Stop> {
        let next = self.graph.node_count();
        match (self.look_up)(&state, NodeIndex::new(next), monitor.room(self.bytes)?)? {
            Lookup::Known(node) => Ok(node),
            Lookup::New { .. } if next == self.max_states => Err(Stop::StateLimit),
            Lookup::New { bytes } => {
                self.bytes += bytes + problem.heap_size(&state);
                monitor.room(self.bytes)?;
                if next == self.graph.capacity().0 {
                    let more = grow::<Node<P::State>>(next, &mut self.bytes, monitor)?;
                    self.graph.reserve_exact_nodes(more);
                }
                monitor.solutions += u64::from(problem.is_solution(&state));
                Ok(self.graph.add_node(state))
            }
        }
    }
}

/// How many more items a full list of `length` gets, whose bytes are added to `held`. It takes at
/// most half of the room, since the other list must grow too.
fn grow<T>(length: usize, held: &mut usize, monitor: &Monitor<'_>) -> Result<usize, Stop> {
    let fitting = monitor.room(*held)? / 2 / size_of::<T>() as u64;
    let more = (growth::<T>(length) as u64).min(fitting).max(1) as usize;
    *held += more * size_of::<T>();
    monitor.room(*held).map(|_| more)
}

impl<P: Problem, L> Strategy<P> for Export<P, L>
where
    L: FnMut(&P::State, NodeIndex, u64) -> Result<Lookup, Stop>,
{
    type Answer = DiGraph<P::State, P::Move>;

    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.node_for(problem, problem.start(), monitor).map(drop)
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        monitor.run_steps(|monitor| self.step(problem, monitor))
    }

    fn finish(&mut self, _: &P) -> Self::Answer {
        std::mem::take(&mut self.graph)
    }
}
