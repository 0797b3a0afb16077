//! The rule for dominance: a state that is dropped must have no better future than the one kept.

use std::{collections::HashMap, fmt::Debug};

use super::text::{brief, within_rounding};
use super::{Finding, FindingKind, Sample};
use crate::problem::{Dominance, moves_of, score_of};

/// A state is compared with no more than this many of its group.
const MOST_RIVALS: usize = 32;
/// One search below a state takes at most this share of the effort.
const SHARES: usize = 16;

pub fn dominance<P>(sample: &Sample<'_, P>) -> Option<Finding>
where
    P: Dominance<State: Debug, Move: Debug, Score: Debug>,
{
    let (problem, goal) = (sample.problem, sample.problem.goal());
    let score = |state: &P::State| score_of(problem, state);
    let routes = sample.routes(score, |_, _, below| Some(below.clone()), |a, b| goal.prefers(a, b));
    let falls_short = |a: &P::Score, b: &P::Score| goal.prefers(b, a) && !within_rounding(a, b);
    let mut groups = HashMap::<_, Vec<_>>::new();
    for (node, visit) in sample.visits() {
        groups.entry((visit.depth, problem.group(&visit.state))).or_default().push(node);
    }

    // Deepest first, since their subtrees are small enough to search in full.
    let mut visits = Vec::from_iter(sample.visits());
    visits.sort_by_key(|(_, visit)| std::cmp::Reverse(visit.depth));
    let mut effort = 4 * sample.effort;
    for (node, dropped) in visits {
        let Some((sampled, _)) = &routes[node.index()] else { continue };
        sample.focus_on(node);
        let rivals = groups.get(&(dropped.depth, problem.group(&dropped.state)));
        for &rival in rivals.into_iter().flatten().take(MOST_RIVALS) {
            let kept = &sample.graph[rival].state;
            let is_matched =
                routes[rival.index()].as_ref().is_some_and(|it| !falls_short(&it.0, sampled));
            if is_matched || effort == 0 || !problem.dominates(kept, &dropped.state) {
                continue;
            }
            let Some(replay) = sample.replay(node, &sample.route_from(&routes, node)) else {
                break;
            };
            let Some(lost) = score(&replay.end) else { break };
            let matches =
                |state: &P::State| score(state).is_some_and(|it| !falls_short(&it, &lost));
            let mut share = effort.min(sample.effort / SHARES + 1);
            effort -= share;
            sample.focus_on(rival);
            if none_below(problem, kept, matches, &mut share) {
                let detail = format!(
                    "{} is said to be dominated by {} (reached by [{}]), but only the first leads \
                     to a score as good as {lost:?}, by going on with {:?}",
                    brief(&dropped.state),
                    brief(kept),
                    sample.path_to(rival).join(", "),
                    replay.moves,
                );
                return Some(sample.finding(FindingKind::FalseDominance, node, detail));
            }
            effort += share;
        }
    }
    None
}

/// Whether the whole subtree of `from` was searched, within `effort`, and no state `matches`.
fn none_below<P: Dominance>(
    problem: &P,
    from: &P::State,
    matches: impl Fn(&P::State) -> bool,
    effort: &mut usize,
) -> bool {
    let mut stack = vec![from.clone()];
    while let Some(state) = stack.pop() {
        let moves = moves_of(problem, &state);
        *effort = effort.saturating_sub(1 + moves.len());
        if *effort == 0 || matches(&state) {
            return false;
        }
        stack.extend(moves.iter().map(|mv| problem.apply(&state, mv)));
    }
    true
}
