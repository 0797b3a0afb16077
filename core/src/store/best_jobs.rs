//! Branch and bound as a folder of jobs.
//!
//! Each job's file holds the best solution that the job knows, and of equals the first in move
//! order. A job prunes by nothing else, so the best over all files is the sequential answer.

use std::path::Path;

use super::format::Snapshot;
use super::jobs::Split;
use super::saved::{Unfit, asked, restore_best, store_kept};
use super::{Error, Identity, Jobs, Merged, balance, paths};
use crate::control::{Controls, Driver, Sequential};
use crate::depth_first::engine::Recursion;
use crate::optimize::bounds::{BestFor, Bounds};
use crate::optimize::branch_and_bound::{BranchAndBound, OpenBound};
use crate::optimize::incumbent::Kept;
use crate::problem::{Copying, Moves, Objective, Problem, bound_of, score_of, solution_at};

/// How long a split looks for a solution to prune with.
const FIRST_NODES: u64 = 1 << 20;

/// A puzzle in which a state that cannot match `threshold` has no moves. Every other state keeps
/// all its moves, so a path here is also a path of the original puzzle.
struct Pruned<'a, P: Objective> {
    problem: &'a P,
    threshold: Option<P::Score>,
}

#[warn(clippy::missing_trait_methods)]
impl<P: Objective> Problem for Pruned<'_, P> {
    type State = P::State;
    type Move = P::Move;

    fn start(&self) -> P::State {
        self.problem.start()
    }
    fn moves(&self, state: &P::State, out: &mut impl Moves<P::Move>) {
        let scores = self.threshold.as_ref().zip(bound_of(self.problem, state));
        if scores.is_none_or(|(threshold, bound)| !self.problem.goal().prefers(threshold, &bound)) {
            self.problem.moves(state, out);
        }
    }
    fn apply(&self, state: &P::State, mv: &P::Move) -> P::State {
        self.problem.apply(state, mv)
    }
    fn is_solution(&self, state: &P::State) -> bool {
        self.problem.is_solution(state)
    }
    fn heap_size(&self, state: &P::State) -> usize {
        self.problem.heap_size(state)
    }
    fn multiplicity(&self, state: &P::State) -> u64 {
        self.problem.multiplicity(state)
    }
}

impl Jobs {
    pub(crate) fn split_best<P: Objective>(
        problem: &P,
        bounds: Bounds<'_, P>,
        node_limit: u64,
        folder: &Path,
        identity: Identity,
        count: usize,
    ) -> Result<Jobs, Error> {
        let (asked, has_threshold) =
            (asked(&bounds), bounds.incumbent.is_some() || bounds.kept.is_some());
        let mut first = BranchAndBound::<P, _, Recursion<P>>::new(Sequential, bounds);
        Jobs::write(folder, identity, asked, count, &mut || {
            let first_nodes = if has_threshold { 0 } else { FIRST_NODES.min(node_limit) };
            let mut driver =
                Driver::start(problem, &mut first, Controls::new().node_limit(first_nodes));
            while driver.stop.is_none() {
                driver.round(problem, &mut first);
            }
            let bounds = &mut first.bounds;
            // The plan meets the start again.
            bounds.kept.iter_mut().for_each(Vec::clear);

            let pruned = Pruned { problem, threshold: bounds.threshold().cloned() };
            let mut plan =
                balance::plan(&pruned, count, node_limit, |it| problem.prepare_bounds(it));
            for indices in plan.solutions.iter().map(|path| path.indices_from(0)) {
                let solution = solution_at(problem, indices.iter().copied())?;
                if let Some(score) = score_of(problem, &solution.state) {
                    bounds.keep(problem, vec![Kept::new(solution, score, indices)]);
                }
            }
            // Ties are settled by move order, so a job must search in it.
            for frames in &mut plan.jobs {
                frames.sort_by_cached_key(|it| [it.path.indices_from(0), vec![it.next]].concat());
            }
            let mut split = Split::of(&pruned, &plan)?;
            if let Some(best) = &bounds.incumbent {
                split.best = Some(paths::store_path(problem, &best.indices())?);
            }
            split.kept = store_kept(bounds, problem)?;
            Some(split)
        })
    }

    pub(crate) fn merge_best<P: Objective>(
        &self,
        problem: &P,
        mut bounds: Bounds<'_, P>,
    ) -> Result<(BestFor<P>, Merged), Error> {
        let mut open = OpenBound::new();
        let merged = self.add_up(asked(&bounds), &mut |job: &Snapshot| {
            restore_best(&mut bounds, problem, job, &mut || Ok(()))?;
            let pending = paths::restore::<P, Copying>(problem, &job.pending);
            open.cover(problem, &pending.ok_or(Unfit::Moves)?);
            Ok(())
        })?;
        bounds.bound_by_start(problem);
        open.tighten(problem, &mut bounds);
        Ok((bounds.take_best(problem), merged))
    }
}
