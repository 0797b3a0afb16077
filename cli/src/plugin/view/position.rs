//! One node: its state, and the rows of the tree from some way above it to its children.

use std::collections::HashMap;

use serde::Serialize;

use super::debug_text::indented;
use super::viewer::{Answer, Kind, Viewer, caught, clipped, follow};
use crate::plugin::puzzle::State;

/// How many rows are shown, counting up from the node's children.
const MOST_ROWS: usize = 32;
/// How many siblings are shown at a time.
pub const WIDEST_ROW: usize = 256;
/// How many moves are listed before the node, and after it.
const MOVES_BEHIND: usize = 100;
const MOVES_AHEAD: usize = 400;
const LONGEST_LABEL: usize = 200;
const LONGEST_TEXT: usize = 10_000;
const LARGEST_PICTURE: usize = 1 << 20;

#[derive(Serialize)]
pub struct Position {
    rows: Vec<Row>,
    text: String,
    picture: Option<String>,
    /// Why there is no picture, where there should be one.
    fault: Option<String>,
    solution: Option<String>,
    score: Option<String>,
    bound: Option<String>,
    /// Whether it is a solution that beats the best so far.
    improves: bool,
    best_score: Option<String>,
    line: Line,
}

/// The labels of the moves before and after the node, from the one that is made at depth `first`.
#[derive(Serialize)]
struct Line {
    first: usize,
    labels: Vec<String>,
}

/// Some of the `total` children of a node, from the one at index `first`.
#[derive(Serialize)]
struct Row {
    depth: usize,
    first: usize,
    total: usize,
    nodes: Vec<Node>,
}

#[derive(Serialize)]
struct Node {
    label: String,
    /// The state's label, or the message of a panic.
    text: String,
    kind: Kind,
    /// For a repeat, the depth at which the path met the state before.
    repeats: Option<usize>,
}

/// Builds rows from the top down, so that a repeat is of a state on the path above it.
#[derive(Default)]
struct Rows {
    depth_by_key: HashMap<u64, usize>,
    rows: Vec<Row>,
}

/// `best` is the path of the best solution so far, which decides what the bound cuts. `ahead` goes
/// on from `path`.
pub fn position(
    viewer: &Viewer<'_>,
    path: &[usize],
    best: Option<&[usize]>,
    ahead: &[usize],
) -> Answer<Position> {
    let (whole, here) = (viewer.after(&[])?, viewer.after(path)?);
    best.map(|best| viewer.after(best)).transpose()?;
    let end = follow(whole.start(), path);
    let best_state = best.map(|best| follow(whole.start(), best)).filter(|it| it.offer_as_best());
    let improves = end.offer_as_best();
    let (best, best_state) =
        if improves { (Some(path), Some(end.clone())) } else { (best, best_state) };

    let top = (path.len() + 2).saturating_sub(MOST_ROWS);
    let (mut tree, mut state) = (Rows::default(), whole.start());
    let mut line = Line { first: path.len().saturating_sub(MOVES_BEHIND), labels: Vec::new() };
    if top == 0 {
        let nodes = vec![tree.node("start".into(), &state, true)];
        tree.rows.push(Row { depth: 0, first: 0, total: 1, nodes });
    }
    for depth in 0..=path.len() {
        tree.meet(&state, depth);
        if depth + 1 >= top {
            let to_best = best.and_then(|best| best.strip_prefix(&path[..depth])?.first());
            tree.add_children(&state, depth + 1, path.get(depth).copied(), to_best.copied());
        }
        if let Some(&index) = path.get(depth) {
            line.labels.extend((depth >= line.first).then(|| move_label(&state, index)));
            state = state.child(index);
        }
    }
    for &index in ahead.iter().take(MOVES_AHEAD) {
        if index >= state.width() {
            return Err("The moves ahead lead to no position.".into());
        }
        line.labels.push(move_label(&state, index));
        state = state.child(index);
    }

    let (picture, fault) = match caught(|| here.picture()) {
        Ok(Some(svg)) if svg.len() > LARGEST_PICTURE => {
            (None, Some("The picture is over 1 MiB.".into()))
        }
        Ok(svg) => (svg.filter(|svg| !svg.is_empty()), None),
        Err(fault) => (None, Some(fault)),
    };
    let solution = here
        .start_as_solution()
        .map(|it| clipped(it.solution.text(picture.is_none()), LONGEST_TEXT));
    let short = |text: Option<String>| Some(clipped(text?, LONGEST_LABEL));
    let text = if viewer.definition.has_labels { end.label() } else { indented(end.debug()) };
    Ok(Position {
        rows: tree.rows,
        text: clipped(text, LONGEST_TEXT),
        picture,
        fault,
        score: solution.as_ref().and_then(|_| short(end.score())),
        solution,
        bound: short(end.bound()),
        improves,
        best_score: best_state.and_then(|best| short(best.score())),
        line,
    })
}

fn move_label(state: &State<'_>, index: usize) -> String {
    clipped(state.move_label(index), LONGEST_LABEL)
}

impl Rows {
    /// Notes a state of the path.
    fn meet(&mut self, state: &State<'_>, depth: usize) {
        if let Some(key) = state.key() {
            self.depth_by_key.entry(key).or_insert(depth);
        }
    }

    fn node(&self, label: String, state: &State<'_>, to_best: bool) -> Node {
        let repeats = state.key().and_then(|key| self.depth_by_key.get(&key).copied());
        let kind = Kind::of(state, repeats.is_some(), !to_best);
        Node { label, text: clipped(state.label(), LONGEST_LABEL), kind, repeats }
    }

    /// Adds the row that holds the `chosen` child of `parent`, or else its first children.
    fn add_children(
        &mut self,
        parent: &State<'_>,
        depth: usize,
        chosen: Option<usize>,
        to_best: Option<usize>,
    ) {
        let (first, total) = (chosen.unwrap_or(0) / WIDEST_ROW * WIDEST_ROW, parent.width());
        let nodes = Vec::from_iter((first..total).take(WIDEST_ROW).map(|index| {
            let label = move_label(parent, index);
            caught(|| self.node(label.clone(), &parent.child(index), to_best == Some(index)))
                .unwrap_or_else(|text| Node { label, text, kind: Kind::Panic, repeats: None })
        }));
        if total > 0 {
            self.rows.push(Row { depth, first, total, nodes });
        }
    }
}
