//! Rules that hold `moves` against itself, against masks and packed states, and against
//! reverse moves.

use std::collections::HashSet;
use std::fmt::Debug;

use super::text::{brief, comparable, is_reordering};
use super::{Finding, FindingKind, Sample};
use crate::problem::{
    Masked, Packed, Problem, Reversible, bits, goals_of, moves_of, predecessors_of,
};

/// Two moves come in the same order half the time by chance, so a small sample is often replayed.
const MOST_REPLAYS: usize = 32;

pub fn repeatable<P>(sample: &Sample<'_, P>, twins: &[&P]) -> Option<Finding>
where
    P: Problem<State: Debug, Move: Debug>,
{
    let replays = (sample.effort / sample.spent).clamp(1, MOST_REPLAYS);
    let itself = std::iter::repeat_n((sample.problem, "when asked again"), replays);
    let twins = twins.iter().map(|&twin| (twin, "in a second instance of the puzzle"));
    itself.chain(twins).find_map(|(problem, occasion)| rebuild(sample, problem, occasion))
}

/// Makes every sampled state afresh, so that a hash set inside one is new as well.
fn rebuild<P>(sample: &Sample<'_, P>, problem: &P, occasion: &str) -> Option<Finding>
where
    P: Problem<State: Debug, Move: Debug>,
{
    let mut rebuilt: Vec<(P::State, Vec<P::Move>)> = Vec::new();
    for (node, visit) in sample.visits() {
        let state = match visit.parent {
            Some((parent, number)) => {
                let (state, moves) = &rebuilt[parent.index()];
                problem.apply(state, &moves[number])
            }
            None => problem.start(),
        };
        let moves = moves_of(problem, &state);
        let (before, now) = (comparable(&visit.moves), comparable(&moves));
        if before != now {
            let kind = if is_reordering(before, now) {
                FindingKind::MoveOrder
            } else {
                FindingKind::Unrepeatable
            };
            let (before, now) = (brief(&visit.moves), brief(&moves));
            let detail = format!("the moves were {before}, but {now} {occasion}");
            return Some(sample.finding(kind, node, detail));
        }
        if problem.is_solution(&state) != visit.solved {
            let detail = format!("`is_solution` was {}, but not {occasion}", visit.solved);
            return Some(sample.finding(FindingKind::Unrepeatable, node, detail));
        }
        rebuilt.push((state, moves));
    }
    None
}

pub fn masks<P: Masked<State: Debug, Move: Debug>>(sample: &Sample<'_, P>) -> Option<Finding> {
    let problem = sample.problem;
    sample.visits().skip(1).find_map(|(node, visit)| {
        let mask = problem.mask(&visit.state);
        let named: Vec<_> = bits(mask).map(|bit| problem.move_at(&visit.state, bit)).collect();
        (comparable(&named) != comparable(&visit.moves)).then(|| {
            let (named, pushed) = (brief(&named), brief(&visit.moves));
            let detail = format!("the mask names the moves {named}, but `moves` gives {pushed}");
            sample.finding(FindingKind::MaskMismatch, node, detail)
        })
    })
}

pub fn packing<P, const N: usize>(sample: &Sample<'_, P>) -> Option<Finding>
where
    P: Packed<N, State: Debug, Move: Debug>,
{
    sample.visits().skip(1).find_map(|(node, visit)| {
        let words = sample.problem.pack(&visit.state);
        let unpacked = sample.problem.unpack(words);
        (comparable(&[&unpacked]) != comparable(&[&visit.state])).then(|| {
            let (state, unpacked) = (brief(&visit.state), brief(&unpacked));
            let detail = format!("{state} is packed as {words:?}, which unpacks as {unpacked}");
            sample.finding(FindingKind::PackingMismatch, node, detail)
        })
    })
}

pub fn predecessors<P>(sample: &Sample<'_, P>) -> Option<Finding>
where
    P: Reversible<State: Debug, Move: Debug>,
{
    let problem = sample.problem;
    // Each state costs the square of its number of moves, so this keeps a budget of its own.
    let mut budget = sample.effort.saturating_mul(16);
    for (node, visit) in sample.visits() {
        let found = |detail| Some(sample.finding(FindingKind::PredecessorMismatch, node, detail));
        let key = problem.key(&visit.state);
        for mv in &visit.moves {
            let listed = predecessors_of(problem, &problem.apply(&visit.state, mv));
            if !listed.iter().any(|state| problem.key(state) == key) {
                let (state, mv) = (brief(&visit.state), brief(mv));
                return found(format!("{state} is not a predecessor of where its move {mv} leads"));
            }
            budget = budget.checked_sub(listed.len())?;
        }
        for earlier in predecessors_of(problem, &visit.state) {
            let moves = moves_of(problem, &earlier);
            if !moves.iter().any(|mv| problem.key(&problem.apply(&earlier, mv)) == key) {
                let (earlier, state) = (brief(&earlier), brief(&visit.state));
                return found(format!(
                    "{earlier} is a predecessor of {state}, but has no move there"
                ));
            }
            budget = budget.checked_sub(moves.len())?;
        }
    }
    None
}

pub fn goals<P: Reversible<State: Debug, Move: Debug>>(sample: &Sample<'_, P>) -> Option<Finding> {
    let problem = sample.problem;
    let goals = goals_of(problem);
    if let Some(goal) = goals.iter().find(|goal| !problem.is_solution(goal)) {
        let detail = format!("`goals` gives {}, which is not a solution", brief(goal));
        return Some(Finding { kind: FindingKind::GoalMismatch, detail, moves: Vec::new() });
    }
    let keys: HashSet<_> = goals.iter().map(|goal| problem.key(goal)).collect();
    let mut solutions = sample.visits().filter(|(_, visit)| visit.solved);
    let (node, missed) = solutions.find(|(_, visit)| !keys.contains(&problem.key(&visit.state)))?;
    let detail = format!("`goals` leaves out the solution {}", brief(&missed.state));
    Some(sample.finding(FindingKind::GoalMismatch, node, detail))
}
