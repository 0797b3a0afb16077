//! Warnings about the shape of the state space: legal, but often not what was meant.

use std::fmt::Debug;

use petgraph::algo::{astar, kosaraju_scc};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use super::{Finding, FindingKind, Sample, text::brief};
use crate::problem::Problem;

pub fn no_solution<P: Problem<State: Debug, Move: Debug>>(
    sample: &Sample<'_, P>,
) -> Option<Finding> {
    let detail = match sample.is_exhaustive() {
        true => "none of the puzzle's states is a solution",
        false => "none of the sampled states is a solution",
    };
    let finding = Finding { kind: FindingKind::NoSolution, detail: detail.into(), moves: vec![] };
    sample.visits().all(|(_, visit)| !visit.solved).then_some(finding)
}

pub fn nested_solutions<P>(sample: &Sample<'_, P>) -> Option<Finding>
where
    P: Problem<State: Debug, Move: Debug>,
{
    // For each visit, the nearest solution among its ancestors.
    let mut above = Vec::new();
    for (node, visit) in sample.visits() {
        let outer = visit.parent.and_then(|(parent, _)| {
            if sample.graph[parent].solved { Some(parent) } else { above[parent.index()] }
        });
        if let Some(outer) = outer.filter(|_| visit.solved) {
            let (inner, outer) = (brief(&visit.state), brief(&sample.graph[outer].state));
            let detail = format!("the solution {inner} lies below the solution {outer}");
            return Some(sample.finding(FindingKind::NestedSolutions, node, detail));
        }
        above.push(outer);
    }
    None
}

pub fn cycle<P: Problem<State: Debug, Move: Debug>>(sample: &Sample<'_, P>) -> Option<Finding> {
    let graph = &sample.graph;
    let edges = graph.raw_edges().iter().map(|edge| (edge.source(), edge.target(), edge.weight));
    let (node, numbers) = find_cycle(&mut { edges })?;
    // States that only print alike would soon run out of moves.
    const LAPS: usize = 100;
    let laps = sample.replay(node, &numbers.repeat(LAPS))?;
    let lap = &laps.moves[..numbers.len()];
    let state = brief(&graph[node].state);
    let detail = format!("the moves {lap:?} lead from {state} back to it, so its tree never ends");
    Some(sample.finding(FindingKind::Cycle, node, detail))
}

/// A node on a cycle, and the numbers of the moves that lead round to it.
fn find_cycle(
    edges: &mut dyn Iterator<Item = (NodeIndex, NodeIndex, usize)>,
) -> Option<(NodeIndex, Vec<usize>)> {
    let graph = &DiGraph::<(), usize>::from_edges(edges);
    let mut component = vec![0; graph.node_count()];
    for (number, members) in kosaraju_scc(graph).into_iter().enumerate() {
        members.into_iter().for_each(|node| component[node.index()] = number);
    }
    let edge = graph
        .edge_references()
        .find(|edge| component[edge.source().index()] == component[edge.target().index()])?;

    let node = edge.source();
    let (_, way_back) = astar(graph, edge.target(), |at| at == node, |_| 1_usize, |_| 0)?;
    let mut numbers = vec![*edge.weight()];
    for step in way_back.windows(2) {
        numbers.push(graph[graph.find_edge(step[0], step[1])?]);
    }
    Some((node, numbers))
}
