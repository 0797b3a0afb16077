//! The nodes that depth-first search visits, in its order, for the page to play back.
//!
//! Each request runs the search from its root and skips what was sent before. The engine is so much
//! faster than anyone can watch that this costs little, and no search has to be kept.

use std::collections::HashSet;

use ransack::{Controls, Flow, Node, Search, Stop};
use serde::Serialize;

use super::viewer::{Answer, DEEPEST, Kind, Viewer, caught};
use crate::plugin::puzzle::{State, Tree};

const STEPS_AT_ONCE: usize = 2000;
const MOST_STEPS: usize = 1_000_000;

#[derive(Serialize)]
pub struct Steps {
    steps: Vec<Visit>,
    /// Why no more steps will come, if none will.
    end: Option<String>,
    failed: bool,
}

#[derive(Serialize)]
struct Visit {
    /// From the search's root.
    depth: usize,
    /// Among its siblings.
    index: usize,
    kind: Kind,
    improves: bool,
}

pub fn steps(
    viewer: &Viewer<'_>,
    root: &[usize],
    skip: usize,
    controls: Controls,
) -> Answer<Steps> {
    let subtree = viewer.after(root)?;
    let is_scored = viewer.definition.has_best;
    let (mut steps, mut visited) = (Vec::new(), 0);
    // The index and the key of each node on the path.
    let (mut path, mut seen) = (Vec::<(usize, Option<u64>)>::new(), HashSet::new());
    let visit = |node: Node<State<'_>, usize>| {
        let (state, depth) = (node.state(), node.depth());
        let index = path.get(depth).map_or(0, |(elder, _)| elder + 1);
        for (_, key) in path.drain(depth..) {
            // Equal keys may have unequal scores, so branch and bound may skip only cycles.
            if let Some(key) = key.filter(|_| is_scored) {
                seen.remove(&key);
            }
        }
        let key = state.key();
        let is_repeat = key.is_some_and(|key| !seen.insert(key));
        path.push((index, key.filter(|_| !is_repeat)));

        let kind = if is_repeat { Kind::Repeat } else { Kind::of(state, true) };
        let improves = !is_repeat && state.offer_as_best();
        steps.extend((visited >= skip).then_some(Visit { depth, index, kind, improves }));
        visited += 1;
        if steps.len() == STEPS_AT_ONCE {
            Flow::Stop
        } else if is_repeat || state.is_cut() {
            Flow::Skip
        } else {
            Flow::Continue
        }
    };
    let search = Search::new(Tree(&*subtree)).controls(controls).depth_limit(DEEPEST - root.len());
    let stop = caught(|| search.node_limit(MOST_STEPS as u64).visit(visit).stop);
    let failed = stop.is_err();
    let end = match stop {
        Ok(Stop::Requested) => None,
        Ok(Stop::Exhausted) => Some("The search is over.".into()),
        Ok(Stop::NodeLimit) => Some("The page follows a search for a million nodes.".into()),
        Ok(stop) => Some(format!("The search {stop}.")),
        Err(panic) => Some(panic),
    };
    Ok(Steps { steps, end, failed })
}
