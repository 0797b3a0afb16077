//! The nodes that depth-first search visits, in its order, for the page to play back.
//!
//! Each request runs the search from its root and skips what was sent before. The engine is so much
//! faster than anyone can watch that this costs little, and no search has to be kept.

use std::collections::HashSet;

use ransack::{After, Controls, Flow, Node, Search, Stop};
use serde::Serialize;

use super::viewer::{Answer, DEEPEST, Kind, Viewer, caught, follow};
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
    /// Whether the search has met the state before, which the kind of a solution does not tell.
    repeats: bool,
}

/// `best` is the path of a solution that the search starts out having to beat.
pub fn steps(
    viewer: &Viewer<'_>,
    root: &[usize],
    skip: usize,
    best: Option<&[usize]>,
    controls: Controls,
) -> Answer<Steps> {
    viewer.after(root)?;
    let whole = viewer.after(&[])?;
    let subtree = After::new(Tree(&*whole), root).map_err(|why| why.to_string())?;
    if let Some(best) = best {
        viewer.after(best)?;
        follow(whole.start(), best).offer_as_best();
    }
    // The way from the root to that solution, which is not cut until a better one is found.
    let mut to_best = best.and_then(|best| best.strip_prefix(root));
    // How many moves the path shares with that way.
    let mut shared = 0;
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

        if let Some(above) = depth.checked_sub(1).filter(|&above| shared >= above) {
            shared = above + usize::from(to_best.and_then(|way| way.get(above)) == Some(&index));
        }
        let is_on_way = to_best.is_some() && shared == depth;
        let kind = Kind::of(state, is_repeat, !is_on_way);
        let improves = state.offer_as_best();
        to_best = to_best.filter(|_| !improves);
        let visit = Visit { depth, index, kind, improves, repeats: is_repeat };
        steps.extend((visited >= skip).then_some(visit));
        visited += 1;
        if steps.len() == STEPS_AT_ONCE {
            Flow::Stop
        } else if is_repeat || (!is_on_way && state.is_cut()) {
            Flow::Skip
        } else {
            Flow::Continue
        }
    };
    let search = Search::new(subtree).controls(controls).depth_limit(DEEPEST - root.len());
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
