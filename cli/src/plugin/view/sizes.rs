//! How large subtrees are: counted where that is quick, and otherwise estimated.

use std::cell::RefCell;
use std::time::{Duration, Instant};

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

/// What one subtree may take: `time` for probing, and at least as much before that for counting.
struct Effort {
    nodes: u64,
    probes: u64,
    time: Duration,
    /// Siblings have different seeds, so that their errors are independent.
    seed: u64,
}

const ALONE: Effort =
    Effort { nodes: 200_000, probes: 20_000, time: Duration::from_millis(500), seed: 0 };
const IN_A_ROW: Effort =
    Effort { nodes: 20_000, probes: 2000, time: Duration::from_millis(40), seed: 0 };
/// A row of more siblings than this shares the time of this many.
const MOST_AT_FULL_EFFORT: usize = 32;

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
    /// The standard errors of an estimate. Without one, the solutions are only those counted so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes_error: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions_error: Option<f64>,
    /// The nodes at each depth, from the root.
    depths: Vec<f64>,
    /// The depths at which a solution was met, in order. Only a row's sizes have them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    solution_depths: Vec<usize>,
}

pub fn of_node(viewer: &Viewer<'_>, path: &[usize], controls: Controls) -> Answer<Size> {
    let size = measure(Tree(&*viewer.after(path)?), &ALONE, ALONE.time, &controls);
    Ok(Size { solution_depths: Vec::new(), ..size })
}

/// The sizes of one row of children, from index `first`; `None` where the puzzle panics below.
///
/// Beyond its own effort, each child may count with what its elder siblings have left of the effort
/// for a node alone. So the children of a node that can be counted are all counted.
pub fn of_children(
    viewer: &Viewer<'_>,
    path: &[usize],
    first: usize,
    controls: Controls,
) -> Vec<Option<Size>> {
    let width = viewer.after(path).map_or(0, |parent| parent.start().width());
    let row = first..width.min(first.saturating_add(WIDEST_ROW));
    let time = IN_A_ROW.time.div_f64((row.len() as f64 / MOST_AT_FULL_EFFORT as f64).max(1.0));
    let (began, mut spare_nodes) = (Instant::now(), ALONE.nodes);
    let size_of = |index| {
        let nodes = IN_A_ROW.nodes.max(spare_nodes);
        let effort = Effort { nodes, time, seed: index as u64, ..IN_A_ROW };
        let counting_time = time.max(ALONE.time.saturating_sub(began.elapsed()));
        let size = caught(|| {
            let child = viewer.after(&[path, &[index]].concat()).ok()?;
            Some(measure(Tree(&*child), &effort, counting_time, &controls))
        });
        let size = size.ok()??;
        spare_nodes = spare_nodes.saturating_sub(size.nodes as u64);
        Some(size)
    };
    row.map(size_of).collect()
}

fn measure(
    subtree: Tree<'_>,
    effort: &Effort,
    counting_time: Duration,
    controls: &Controls,
) -> Size {
    let memory = controls.memory_budget().min(MOST_MEMORY);
    let controls = controls.clone().time_limit(effort.time).memory_limit(memory);
    let counting = controls.clone().node_limit(effort.nodes).time_limit(counting_time);
    let mut size = Size::default();
    let mut count = |state: &State<'_>, depth: usize| {
        add(&mut size.depths, depth, 1.0);
        size.nodes += f64::from(depth > 0);
        if state.is_solution() {
            size.solutions += 1.0;
            note(&mut size.solution_depths, depth);
        }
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
    let mut size = match keys {
        _ if stop.is_complete() => Size { accuracy: Accuracy::Exact, ..size },
        // Probes count paths, which says nothing of the number of states.
        Some(_) => size,
        None => estimate(&subtree, effort, controls, &size).unwrap_or(size),
    };
    size.depths.truncate(DEPTHS_SHOWN);
    size
}

/// `None` if the tree seems to have no end. The result is no less than what was `counted`.
fn estimate<P: Problem>(
    tree: &P,
    effort: &Effort,
    controls: Controls,
    counted: &Size,
) -> Option<Size> {
    // To split the estimate by depth, each state carries its depth and the nodes it stands for.
    let weights = RefCell::new(Vec::new());
    let solution_depths = RefCell::new(counted.solution_depths.clone());
    let weighted = from_fn(
        (tree.start(), 0, 1.0),
        |(state, depth, weight): &(P::State, usize, f64)| {
            weights.borrow_mut().push((*depth, *weight));
            let moves = moves_of(tree, state);
            let weight = weight * moves.len() as f64;
            moves.into_iter().map(move |mv| (mv, weight))
        },
        |(state, depth, _), (mv, weight)| (tree.apply(state, mv), depth + 1, *weight),
        |(state, depth, _)| {
            let is_solution = tree.is_solution(state);
            if is_solution {
                note(&mut solution_depths.borrow_mut(), *depth);
            }
            is_solution
        },
    );
    let search = Search::new(weighted).controls(controls.node_limit(MOST_PROBED_NODES));
    let search = search.depth_limit(DEEPEST_PROBE);
    let (estimate, mut sums) = (search.estimate(effort.probes, effort.seed).value, Vec::new());
    // A limit may have cut the last probe short.
    for probe in weights.take().chunk_by(|_, next| next.0 > 0).take(estimate.probes as usize) {
        probe.iter().for_each(|&(depth, weight)| add(&mut sums, depth, weight));
    }
    let is_sound = estimate.probes > 1 && estimate.nodes.is_finite() && sums.len() <= DEEPEST_PROBE;
    // Probes can miss rare solutions, even some that the count has met.
    let has_solutions = estimate.solutions > 0.0 && estimate.solutions >= counted.solutions;
    is_sound.then(|| Size {
        nodes: estimate.nodes.max(counted.nodes),
        solutions: estimate.solutions.max(counted.solutions),
        accuracy: Accuracy::Estimated,
        // The error of a mean of counts is never above that mean, though its square may overflow.
        nodes_error: Some(estimate.nodes_error.min(estimate.nodes)),
        solutions_error: has_solutions.then(|| estimate.solutions_error.min(estimate.solutions)),
        solution_depths: solution_depths.take(),
        depths: sums.iter().map(|sum| sum / sums[0]).collect(),
    })
}

fn note(solution_depths: &mut Vec<usize>, depth: usize) {
    if let Err(place) = solution_depths.binary_search(&depth)
        && place < DEPTHS_SHOWN
    {
        solution_depths.insert(place, depth);
        solution_depths.truncate(DEPTHS_SHOWN);
    }
}

fn add(by_depth: &mut Vec<f64>, depth: usize, nodes: f64) {
    by_depth.resize(by_depth.len().max(depth + 1), 0.0);
    by_depth[depth] += nodes;
}
