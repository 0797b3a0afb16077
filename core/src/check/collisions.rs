//! Rules for keys and ranks: states that the engine treats as the same must have the same future.

use std::collections::{HashMap, HashSet};
use std::{fmt::Debug, hash::Hash};

use super::sample::{CostsMore, Visit};
use super::{Finding, FindingKind, Sample, text::brief};
use crate::problem::{Keyed, Problem, Ranked, Tallied};

pub fn keys<P: Keyed<State: Debug, Move: Debug>>(sample: &Sample<'_, P>) -> Option<Finding> {
    let key = |state: &P::State| sample.problem.key(state);
    collision(sample, FindingKind::KeyCollision, "key", key, sample.costs_more)
}

pub fn buckets<P: Keyed<State: Debug, Move: Debug> + Tallied>(
    sample: &Sample<'_, P>,
) -> Option<Finding> {
    let (problem, mut first_with_key) = (sample.problem, HashMap::new());
    sample.visits().filter(|(_, visit)| visit.solved).find_map(|(node, visit)| {
        let other = *first_with_key.entry(problem.key(&visit.state)).or_insert(&visit.state);
        (problem.bucket(&visit.state) != problem.bucket(other)).then(|| {
            let (state, other) = (brief(&visit.state), brief(other));
            let detail = format!("{state} has the same key as {other}, but another bucket");
            sample.finding(FindingKind::KeyCollision, node, detail)
        })
    })
}

pub fn ranks<P: Ranked<State: Debug, Move: Debug>>(sample: &Sample<'_, P>) -> Option<Finding> {
    collision(sample, FindingKind::RankCollision, "rank", |state| sample.problem.rank(state), None)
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
    costs_more: Option<CostsMore<P>>,
) -> Option<Finding> {
    let next_labels = |visit: &Visit<P>| -> HashSet<Label> {
        visit.moves.iter().map(|mv| label(&sample.problem.apply(&visit.state, mv))).collect()
    };
    // Whether `a` pays more than `b` to reach some label.
    let pays_more = |a: &Visit<P>, b: &Visit<P>| {
        let Some(costs_more) = costs_more else { return false };
        let (problem, mut ways) = (sample.problem, HashMap::<_, Vec<_>>::new());
        for mv in &a.moves {
            ways.entry(label(&problem.apply(&a.state, mv))).or_default().push(mv);
        }
        b.moves.iter().any(|cheap| {
            let is_dearer = |mv: &&P::Move| costs_more(problem, (&a.state, mv), (&b.state, cheap));
            let ways = ways.get(&label(&problem.apply(&b.state, cheap)));
            ways.is_some_and(|ways| ways.iter().all(is_dearer))
        })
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
        } else if sample.problem.multiplicity(&visit.state)
            != sample.problem.multiplicity(&other.state)
        {
            "they have different multiplicities".to_owned()
        } else if first != node && next_labels(visit) != next_labels(other) {
            format!("their moves lead to different {noun}s")
        } else if first != node && (pays_more(visit, other) || pays_more(other, visit)) {
            "their moves have different costs".to_owned()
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
