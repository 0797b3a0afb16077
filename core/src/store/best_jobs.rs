//! Branch and bound as a folder of jobs.
//!
//! Each job's file holds the best solution that the job knows, and of equals the first in move
//! order. A job prunes by nothing else, so the best over all files is the sequential answer.

use std::path::Path;

use super::format::Snapshot;
use super::jobs::Split;
use super::saved::{asked, restore_best};
use super::{Error, Identity, Jobs, Merged, balance, paths};
use crate::control::{BestFor, Controls, Driver, Incumbent, Sequential, Standing};
use crate::control::{bound_of, score_of};
use crate::depth_first::best::{BranchAndBound, OpenBound};
use crate::depth_first::engine::Recursion;
use crate::problem::{Copies, Moves, Objective, Problem, solution_at};

/// How long a split looks for a solution to prune with.
const FIRST_NODES: u64 = 1 << 20;

/// A puzzle in which a state that cannot match `threshold` has no moves. Others keep theirs, with
/// their indices, so its paths are the puzzle's.
struct Pruned<'a, P: Objective> {
    problem: &'a P,
    threshold: Option<P::Score>,
}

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
}

impl Jobs {
    pub(crate) fn split_best<P: Objective>(
        problem: &P,
        standing: Standing<'_, P>,
        node_limit: u64,
        folder: &Path,
        identity: Identity,
        count: usize,
    ) -> Result<Jobs, Error> {
        Jobs::write(folder, identity, asked(&standing), count, || {
            let has_threshold = standing.incumbent.is_some() || standing.kept.is_some();
            let first_nodes = if has_threshold { 0 } else { FIRST_NODES.min(node_limit) };
            let controls = Controls::new().node_limit(first_nodes);
            let mut first = Driver::start(
                problem,
                BranchAndBound::<P, _, Recursion<P>>::new(Sequential, standing),
                controls,
            );
            first.run_until(problem, |_| false);
            let mut standing = first.strategy.standing;
            // The plan meets the start again.
            standing.kept.iter_mut().for_each(Vec::clear);

            let pruned = Pruned { problem, threshold: standing.threshold().cloned() };
            let mut plan =
                balance::plan(&pruned, count, node_limit, |it| problem.prepare_bounds(it));
            for path in plan.solutions.iter().map(paths::indices) {
                let state = solution_at(problem, path.iter().copied())?.state;
                if let Some(score) = score_of(problem, &state) {
                    standing.keep(problem, Incumbent::at(path, score));
                }
            }
            // Ties are settled by move order, so a job must search in it.
            for frames in &mut plan.jobs {
                frames.sort_by_cached_key(|it| [paths::indices(&it.path), vec![it.next]].concat());
            }
            let mut split = Split::of(&pruned, &plan)?;
            if let Some(best) = &standing.incumbent {
                split.best = Some(paths::store_path(problem, &best.path)?);
            }
            for kept in standing.kept.iter().flatten() {
                split.kept.push(paths::store_path(problem, &kept.path)?);
            }
            Some(split)
        })
    }

    pub(crate) fn merge_best<P: Objective>(
        &self,
        problem: &P,
        mut standing: Standing<'_, P>,
    ) -> Result<(BestFor<P>, Merged), Error> {
        let mut open = OpenBound::new();
        let merged = self.add_up(asked(&standing), |job: &Snapshot| {
            restore_best(&mut standing, problem, job)?;
            open.cover(problem, &paths::restore::<P, Copies>(problem, &job.pending)?);
            Some(())
        })?;
        standing.bound_by_start(problem);
        open.tighten(problem, &mut standing);
        Ok((standing.into_best(problem), merged))
    }
}
