//! A puzzle whose states stand for several, against its plain twin.

use super::{Finding, FindingKind};
use crate::breadth_first::sweep::{Sizes, Sweep};
use crate::breadth_first::{ordered::Ordered, seen_set::Keys};
use crate::control::{Controls, Flow, Node, Outcome, Sequential, Stop, drive};
use crate::depth_first::engine::{Pass, Recursion};
use crate::depth_first::enumerate::Visit;
use crate::problem::{Keyed, Problem};

/// A move of a plain search costs far less than a state of the sample.
pub const MOVES_PER_EFFORT: u64 = 100;

pub fn counts<P: Problem, Q: Problem>(own: &P, plain: &Q, limits: Controls<'_>) -> Option<Finding> {
    let both = [solutions_by_depth(own, limits.clone()), solutions_by_depth(plain, limits)];
    if !both.iter().all(|it| matches!(it.stop, Stop::Exhausted | Stop::DepthLimit)) {
        let detail = "the puzzle or its plain twin has too many paths to count".into();
        return Some(Finding { kind: FindingKind::Untested, detail, moves: Vec::new() });
    }
    let [own, plain] = both.map(|it| it.value);
    mismatch(&own, &plain, usize::MAX, "solutions of length")
}

pub fn layers<P: Keyed, Q: Keyed>(own: &P, plain: &Q, limits: Controls<'_>) -> Option<Finding> {
    let both = [layer_sizes(own, limits.clone()), layer_sizes(plain, limits)];
    let known = both.iter().filter(|it| !it.is_complete()).map(|it| it.value.len()).min();
    let [own, plain] = both.map(|it| Vec::from_iter(it.value.into_iter().map(u128::from)));
    mismatch(&own, &plain, known.unwrap_or(usize::MAX), "states at distance")
}

/// The first difference among the first `known` depths.
fn mismatch(own: &[u128], plain: &[u128], known: usize, what: &str) -> Option<Finding> {
    let at = |sums: &[u128], depth: usize| sums.get(depth).copied().unwrap_or(0);
    let depth =
        (0..own.len().max(plain.len()).min(known)).find(|&it| at(own, it) != at(plain, it))?;
    let (own, plain) = (at(own, depth), at(plain, depth));
    let detail = format!("the {what} {depth} add up to {own}, but the plain twin has {plain}");
    Some(Finding { kind: FindingKind::MultiplicityMismatch, detail, moves: Vec::new() })
}

fn solutions_by_depth<P: Problem>(problem: &P, limits: Controls<'_>) -> Outcome<Vec<u128>> {
    let mut sums = Vec::new();
    let add = |node: Node<'_, P::State, P::Move>| {
        if node.is_solution() {
            sums.resize(sums.len().max(node.depth() + 1), 0);
            sums[node.depth()] += u128::from(problem.multiplicity(node.state()));
        }
        Flow::Continue
    };
    let ended =
        drive(problem, &mut Pass::<Recursion<P>, _, _>::new(Sequential, Visit(add)), limits)
            .map(drop);
    ended.map(|()| sums)
}

fn layer_sizes<P: Keyed>(problem: &P, limits: Controls<'_>) -> Outcome<Vec<u64>> {
    let layers = Ordered::<P, Keys<P>, _>::new(Sequential);
    drive(problem, &mut Sweep::new(layers, Sizes::<false>, [problem.start()]), limits)
}
