//! How large subtrees are: counted where that is quick, and otherwise estimated.

use std::{cell::RefCell, time::Duration};

use ransack::{Controls, Flow, Node, Problem, Search, from_fn, moves_of};
use serde::Serialize;

use super::position::WIDEST_ROW;
use super::viewer::{Answer, Viewer, caught};
use crate::plugin::puzzle::{State, Tree};

/// A probe that goes this deep is taken to be going round a cycle.
const DEEPEST_PROBE: usize = 2000;
const MOST_PROBED_NODES: u64 = 1_000_000;
const DEPTHS_SHOWN: usize = 200;
const MOST_MEMORY: u64 = 64 << 20;

/// What one subtree may take: `time` for counting, and as much again for probing.
struct Effort {
    nodes: u64,
    probes: u64,
    time: Duration,
}

const ALONE: Effort = Effort { nodes: 200_000, probes: 20_000, time: Duration::from_millis(500) };
const IN_A_ROW: Effort = Effort { nodes: 20_000, probes: 2000, time: Duration::from_millis(40) };

#[derive(Default, Serialize)]
#[serde(rename_all = "lowercase")]
enum Accuracy {
    Exact,
    Estimated,
    #[default]
    Least,
}

#[derive(Default, Serialize)]
pub struct Size {
    /// Below the subtree's root. A puzzle with keys counts each state once.
    nodes: f64,
    solutions: f64,
    accuracy: Accuracy,
    /// The nodes at each depth, from the root.
    depths: Vec<f64>,
}

pub fn of_node(viewer: &Viewer<'_>, path: &[usize], controls: Controls) -> Answer<Size> {
    let mut size = measure(Tree(&*viewer.after(path)?), &ALONE, &controls);
    size.depths.truncate(DEPTHS_SHOWN);
    Ok(size)
}

/// The sizes of one row of children, from index `first`; `None` where the puzzle panics below.
pub fn of_children(
    viewer: &Viewer<'_>,
    path: &[usize],
    first: usize,
    controls: Controls,
) -> Vec<Option<Size>> {
    let sizes = (first..=usize::MAX).take(WIDEST_ROW).map_while(|index| {
        let size = caught(|| {
            let child = viewer.after(&[path, &[index]].concat()).ok()?;
            Some(Size { depths: Vec::new(), ..measure(Tree(&*child), &IN_A_ROW, &controls) })
        });
        size.map_or(Some(None), |size| size.map(Some))
    });
    sizes.collect()
}

fn measure(subtree: Tree<'_>, effort: &Effort, controls: &Controls) -> Size {
    let memory = controls.memory_budget().min(MOST_MEMORY);
    let controls = controls.clone().time_limit(effort.time).memory_limit(memory);
    let (counting, mut size) = (controls.clone().node_limit(effort.nodes), Size::default());
    let mut count = |state: &State<'_>, depth: usize| {
        add(&mut size.depths, depth, 1.0);
        size.nodes += f64::from(depth > 0);
        size.solutions += f64::from(state.is_solution());
    };
    let keys = subtree.0.keyed();
    let stop = match keys {
        Some(_) => {
            Search::new(subtree)
                .controls(counting)
                .for_each_distance([subtree.start()], &mut count)
                .stop
        }
        None => {
            let visit = |node: Node<_, _>| {
                count(node.state(), node.depth());
                Flow::Continue
            };
            Search::new(subtree).controls(counting).visit(visit).stop
        }
    };
    match keys {
        _ if stop.is_complete() => Size { accuracy: Accuracy::Exact, ..size },
        // Probes count paths, which says nothing of the number of states.
        Some(_) => size,
        None => estimate(&subtree, effort.probes, controls, &size).unwrap_or(size),
    }
}

/// `None` if the tree seems to have no end. The result is no less than what was `counted`.
fn estimate<P: Problem>(tree: &P, probes: u64, controls: Controls, counted: &Size) -> Option<Size> {
    // To split the estimate by depth, each state carries its depth and the nodes it stands for.
    let weights = RefCell::new(Vec::new());
    let weighted = from_fn(
        (tree.start(), 0, 1.0),
        |(state, depth, weight): &(P::State, usize, f64)| {
            weights.borrow_mut().push((*depth, *weight));
            let moves = moves_of(tree, state);
            let weight = weight * moves.len() as f64;
            moves.into_iter().map(move |mv| (mv, weight))
        },
        |(state, depth, _), (mv, weight)| (tree.apply(state, mv), depth + 1, *weight),
        |(state, ..)| tree.is_solution(state),
    );
    let search = Search::new(weighted).controls(controls.node_limit(MOST_PROBED_NODES));
    let search = search.depth_limit(DEEPEST_PROBE);
    let (estimate, mut sums) = (search.estimate(probes, 0).value, Vec::new());
    // A limit may have cut the last probe short.
    for probe in weights.take().chunk_by(|_, next| next.0 > 0).take(estimate.probes as usize) {
        probe.iter().for_each(|&(depth, weight)| add(&mut sums, depth, weight));
    }
    let is_sound = estimate.probes > 0 && estimate.nodes.is_finite() && sums.len() <= DEEPEST_PROBE;
    is_sound.then(|| Size {
        nodes: estimate.nodes.max(counted.nodes),
        solutions: estimate.solutions.max(counted.solutions),
        accuracy: Accuracy::Estimated,
        depths: sums.iter().map(|sum| sum / sums[0]).collect(),
    })
}

fn add(by_depth: &mut Vec<f64>, depth: usize, nodes: f64) {
    by_depth.resize(by_depth.len().max(depth + 1), 0.0);
    by_depth[depth] += nodes;
}
