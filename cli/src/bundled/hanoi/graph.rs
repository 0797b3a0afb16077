//! `ransack hanoi graph`.

use std::io::{self, Write};

use ransack::petgraph::graph::{DiGraph, Graph as Petgraph};
use ransack::petgraph::visit::EdgeRef;
use ransack::petgraph::{EdgeType, Undirected};
use ransack::{Outcome, Stop};
use ransack_puzzles::hanoi::{Move, Position};
use serde::Serialize;

use super::args::PuzzleArgs;
use crate::shell::{Context, DotText, Exit, LimitArgs, MemoryArgs, output};

#[derive(clap::Args)]
pub struct Graph {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    memory: MemoryArgs,
}

#[derive(Serialize)]
struct Document {
    positions: Vec<String>,
    /// Indices into `positions`.
    edges: Vec<[usize; 2]>,
    directed: bool,
    complete: bool,
}

impl Graph {
    pub fn run(self, context: &Context) -> anyhow::Result<Exit> {
        let puzzle = self.puzzle.build()?;
        let found = {
            let watch = context.watch("exploring");
            puzzle.graph(watch.controls(&self.limits).memory_limit(self.memory.memory_limit))?
        };
        let stop = match puzzle.rules().is_two_way() {
            true => print(&found.map(one_edge_a_pair), &self.limits, context)?,
            false => print(&found, &self.limits, context)?,
        };
        Ok(Exit::Yes.unless_stopped(stop))
    }
}

/// Keeps each move that leads to a position found later, and drops the one that undoes it.
fn one_edge_a_pair(graph: DiGraph<Position, Move>) -> Petgraph<Position, Move, Undirected> {
    let (mut nodes, mut edges) = graph.into_nodes_edges();
    // The graph may fill the memory limit, so room is made before it is copied.
    edges.retain(|edge| edge.source() < edge.target());
    edges.shrink_to_fit();
    nodes.shrink_to_fit();
    let mut undirected = Petgraph::with_capacity(nodes.len(), edges.len());
    for node in nodes {
        undirected.add_node(node.weight);
    }
    for edge in edges {
        undirected.add_edge(edge.source(), edge.target(), edge.weight);
    }
    undirected
}

/// Gives the reason why the search, or else the printing, stopped.
fn print<Direction: EdgeType>(
    found: &Outcome<Petgraph<Position, Move, Direction>>,
    limits: &LimitArgs,
    context: &Context,
) -> io::Result<Stop> {
    if !context.json {
        // An edge needs no label: its two positions differ only in the disk that moves.
        let write = |out: &mut std::fmt::Formatter<'_>, goes_on: &dyn Fn() -> bool| {
            ransack::write_dot(
                out,
                &found.value,
                |it| goes_on().then(|| it.to_string()),
                |_| String::new(),
            )
        };
        let dot = DotText::new(found, limits, &write);
        let mut out = output::stdout();
        write!(out, "{dot}")?;
        return out.flush().map(|()| dot.stop.get());
    }
    let graph = &found.value;
    let ends = graph.edge_references().map(|edge| [edge.source().index(), edge.target().index()]);
    output::json(&Document {
        positions: graph.node_weights().map(Position::to_string).collect(),
        edges: ends.collect(),
        directed: graph.is_directed(),
        complete: found.is_complete(),
    })?;
    Ok(found.stop)
}
