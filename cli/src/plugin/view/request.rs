//! What the page may ask. `page/api.js` has the same shapes, as JSDoc types.

use std::ops::ControlFlow;

use ransack::{Controls, Outcome, Search, Stop};
use serde::Deserialize;
use serde_json::{Value, json};

use super::viewer::{Answer, DEEPEST, Viewer, caught, clipped};
use super::{position::position, queue::Work, sizes, steps::steps};
use crate::plugin::puzzle::{AnyPuzzle, Found, Optimizing, Tree};

const LONGEST_INSTANCE: usize = 60;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    Puzzle {},
    Position { path: Vec<usize>, best: Option<Vec<usize>>, ahead: Option<Vec<usize>> },
    Size { path: Vec<usize> },
    Sizes { path: Vec<usize>, first: usize },
    Steps { path: Vec<usize>, skip: usize, best: Option<Vec<usize>> },
    Solve { path: Vec<usize>, method: String, id: Option<String> },
    // Makes the search of that `id` answer now, with what it has.
    Stop { id: String },
}

impl Request {
    pub fn work(&self) -> Work {
        match self {
            Request::Puzzle {} | Request::Position { .. } | Request::Stop { .. } => Work::Move,
            Request::Size { .. } | Request::Sizes { .. } => Work::Measure,
            Request::Steps { .. } => Work::Watch,
            Request::Solve { .. } => Work::Search,
        }
    }
}

/// The answer as JSON.
pub fn answer(viewer: &Viewer<'_>, question: Request, controls: Controls) -> Answer<String> {
    let answer = || -> Answer<Value> {
        Ok(match question {
            Request::Puzzle {} => describe(viewer),
            Request::Position { path, best, ahead } => {
                json!(position(viewer, &path, best.as_deref(), &ahead.unwrap_or_default())?)
            }
            Request::Size { path } => json!(sizes::of_node(viewer, &path, controls)?),
            Request::Sizes { path, first } => {
                json!(sizes::of_children(viewer, &path, first, controls))
            }
            Request::Steps { path, skip, best } => {
                json!(steps(viewer, &path, skip, best.as_deref(), controls)?)
            }
            Request::Solve { path, method, .. } => solve(viewer, &path, &method, controls)?,
            Request::Stop { .. } => unreachable!("the queue answers this itself"),
        })
    };
    Ok(caught(answer)??.to_string())
}

fn describe(viewer: &Viewer<'_>) -> Value {
    let plugin = viewer.definition;
    let methods = [
        Some("first"),
        plugin.has_shortest.then_some("shortest"),
        plugin.has_cheapest.then_some("cheapest"),
        plugin.has_best.then_some("best"),
    ];
    json!({
        "name": plugin.name,
        "instance": clipped(viewer.instance.clone(), LONGEST_INSTANCE),
        "about": plugin.about,
        "methods": Vec::from_iter(methods.into_iter().flatten()),
        "keyed": plugin.has_shortest || plugin.has_cheapest,
        "scored": plugin.has_best,
    })
}

/// The move indices of a solution, and its cost where that was sought.
type Solved = Outcome<Option<(Vec<usize>, Option<String>)>>;

/// `None` if the puzzle has no such `method`.
fn search(
    puzzle: &dyn AnyPuzzle,
    method: &str,
    is_beam: bool,
    controls: Controls,
) -> Option<Solved> {
    let parts = |found: Option<Found<'_>>| found.map(|it| (it.path, it.measure));
    Some(match (method, puzzle.keyed()) {
        ("first", None) => {
            Search::new(Tree(puzzle)).controls(controls).first().map(|it| Some((it?.moves, None)))
        }
        ("first", Some(keyed)) => {
            let mut first = None;
            let ended = keyed.for_each(controls, &mut |found| {
                first = Some(found);
                ControlFlow::Break(())
            });
            let stop = if first.is_some() { Stop::Found } else { ended.stop };
            Outcome::new(parts(first), stop, ended.stats)
        }
        ("shortest", _) => puzzle.shortest(controls)?.map(parts),
        ("cheapest", _) => puzzle.weighted()?.a_star(controls).map(parts),
        ("best", _) => {
            let best = puzzle.objective()?.best(
                Optimizing { is_beam, ..Optimizing::default() },
                controls,
                None,
            );
            best.ok()?.map(|best| Some((best.found?.path, None)))
        }
        _ => return None,
    })
}

fn solve(viewer: &Viewer<'_>, path: &[usize], method: &str, controls: Controls) -> Answer<Value> {
    let outcome = search(&*viewer.after(path)?, method, viewer.definition.prefers_beam, controls);
    let outcome = outcome.ok_or("This puzzle has no such search.")?;
    let stopped = (!outcome.is_complete()).then(|| outcome.stop.to_string());
    let (moves, cost) = outcome.value.unzip();
    if let Some(moves) = moves.as_ref().filter(|moves| path.len() + moves.len() > DEEPEST) {
        let length = moves.len();
        return Err(format!("It takes {length} moves, and the page follows up to {DEEPEST}."));
    }
    let nodes = outcome.stats.nodes;
    Ok(json!({ "moves": moves, "cost": cost.flatten(), "nodes": nodes, "stopped": stopped }))
}
