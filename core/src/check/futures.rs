//! Rules for keys and ranks: states that the engine takes for one must have one future.

use std::collections::{HashMap, HashSet};
use std::{fmt::Debug, hash::Hash};

use super::{Finding, FindingKind, Sample, sample::Visit, text::brief};
use crate::{Keyed, Problem, Ranked};

pub fn keys<P: Keyed<State: Debug, Move: Debug>>(sample: &Sample<'_, P>) -> Option<Finding> {
    collision(sample, FindingKind::KeyCollision, "key", |state| sample.problem.key(state))
}

pub fn ranks<P: Ranked<State: Debug, Move: Debug>>(sample: &Sample<'_, P>) -> Option<Finding> {
    collision(sample, FindingKind::RankCollision, "rank", |state| sample.problem.rank(state))
}

pub fn rank_range<P: Ranked<State: Debug, Move: Debug>>(sample: &Sample<'_, P>) -> Option<Finding> {
    let count = sample.problem.rank_count();
    sample.visits().find_map(|(node, visit)| {
        let rank = sample.problem.rank(&visit.state);
        (rank >= count).then(|| {
            let state = brief(&visit.state);
            let detail = format!("{state} has rank {rank}, but `rank_count` is {count}");
            sample.finding(FindingKind::RankOutOfRange, node, detail)
        })
    })
}

/// Looking one move ahead is enough: if futures part later, they do so at another pair of states
/// that share a label.
fn collision<P: Problem<State: Debug, Move: Debug>, Label: Eq + Hash>(
    sample: &Sample<'_, P>,
    kind: FindingKind,
    noun: &str,
    label: impl Fn(&P::State) -> Label,
) -> Option<Finding> {
    let next_labels = |visit: &Visit<P>| -> HashSet<Label> {
        visit.moves.iter().map(|mv| label(&sample.problem.apply(&visit.state, mv))).collect()
    };
    let mut first_with_label = HashMap::new();
    for (node, visit) in sample.visits() {
        let first = *first_with_label.entry(label(&visit.state)).or_insert(node);
        if first_with_label.get(&label(&visit.state)) != Some(&first) {
            let detail = format!("{} had another {noun} when asked again", brief(&visit.state));
            return Some(sample.finding(FindingKind::Unrepeatable, node, detail));
        }
        let other = &sample.graph[first];
        let difference = if visit.solved != other.solved {
            "only one is a solution".to_owned()
        } else if first != node && next_labels(visit) != next_labels(other) {
            format!("their moves lead to different {noun}s")
        } else {
            continue;
        };
        let (state, other) = (brief(&visit.state), brief(&other.state));
        let path = sample.path_to(first).join(", ");
        let detail = format!(
            "{state} has the same {noun} as {other} (reached by [{path}]), but {difference}"
        );
        return Some(sample.finding(kind, node, detail));
    }
    None
}
