//! The searches of `best`, and what the viewer asks of scores.

use std::fmt::{Debug, Display};
use std::{cmp::Ordering, path::Path, str::FromStr};

use anyhow::{Context as _, anyhow, ensure};
use ransack::mode::{self, Beam, BranchAndBound, Parallel};
use ransack::store::{self, Identity, Jobs, Merged};
use ransack::{
    After, Best, Controls, Dominance, Goal, Objective, Optimizer, Outcome, Problem, Search,
    Undoable,
};

use super::{Instance, Puzzle, text};
use crate::plugin::puzzle::{AnyObjective, Found, OnGap, Optimizing, Optimum};

/// What `best` needs of a puzzle.
pub trait Scoring: Puzzle + Objective<Score: Debug + Send + Sync> {}

impl<P: Puzzle + Objective<Score: Debug + Send + Sync>> Scoring for P {}

type Method<'c, 'p, P, M> = Optimizer<'c, After<&'p P>, M>;

pub struct Options<P: Problem> {
    pub scores: Option<Scores<P>>,
    pub dominance: Option<Box<dyn AddsDominance<P>>>,
    pub in_place: Option<Box<dyn BoundsInPlace<P>>>,
    pub reader: Option<Box<dyn ReadsScores<P>>>,
}

impl<P: Problem> Options<P> {
    pub const NONE: Self = Options { scores: None, dominance: None, in_place: None, reader: None };
}

// These are traits, not function pointers, because a plug-in holds them for any `P`, and a pointer's
// type could not name the score of a puzzle that has none.
pub trait ReadsScores<P>: Sync {
    fn read(&self, text: &str) -> Result<P::Score, String>
    where
        P: Objective;
}

pub trait AddsDominance<P>: Sync {
    fn add<'c, 'p>(&self, beam: Method<'c, 'p, P, Beam>) -> Method<'c, 'p, P, Beam>
    where
        P: Objective;
}

pub trait BoundsInPlace<P>: Sync {
    fn of<'c, 'p>(
        &self,
        search: Search<'c, After<&'p P>, Parallel>,
    ) -> Method<'c, 'p, P, BranchAndBound>
    where
        P: Scoring;
}

/// Has each of those traits for every puzzle that has what the trait needs.
pub struct Implemented;

impl<P: Objective<Score: FromStr<Err: Display>>> ReadsScores<P> for Implemented {
    fn read(&self, text: &str) -> Result<P::Score, String> {
        text.trim().parse().map_err(|error| format!("{error}"))
    }
}

impl<P: Dominance> AddsDominance<P> for Implemented {
    fn add<'c, 'p>(&self, beam: Method<'c, 'p, P, Beam>) -> Method<'c, 'p, P, Beam> {
        beam.dominance()
    }
}

impl<P: Undoable> BoundsInPlace<P> for Implemented {
    fn of<'c, 'p>(
        &self,
        search: Search<'c, After<&'p P>, Parallel>,
    ) -> Method<'c, 'p, P, BranchAndBound>
    where
        P: Scoring,
    {
        search.in_place().branch_and_bound()
    }
}

pub struct Scores<P: Problem> {
    pub searches: for<'s> fn(&'s Instance<'_, P>) -> &'s dyn AnyObjective,
    pub score: fn(&P, &P::State) -> String,
    pub bound: fn(&P, &P::State) -> Option<String>,
    /// Whether a solution beats the best one so far.
    pub improves: fn(&P, &P::State, Option<&P::State>) -> bool,
    /// Whether a state's bound shows that nothing below it beats the best solution so far.
    pub is_cut: fn(&P, &P::State, &P::State) -> bool,
}

impl<P: Scoring> Scores<P> {
    pub fn new() -> Self {
        Scores {
            searches: |instance| instance,
            score: |puzzle, state| text(&puzzle.score(state)),
            bound: |puzzle, state| Some(text(&puzzle.bound(state)?)),
            // Even a first solution is compared, with itself, since a score of NaN does not count.
            improves: |puzzle, state, best| {
                let order = compare(puzzle, puzzle.score(state), best.unwrap_or(state));
                order.is_some_and(|order| best.is_none() || order.is_gt())
            },
            is_cut: |puzzle, state, best| {
                let order = puzzle.bound(state).and_then(|bound| compare(puzzle, bound, best));
                order.is_some_and(Ordering::is_le)
            },
        }
    }
}

/// `Greater` if `score` is better than that of `solution`.
fn compare<P: Objective>(puzzle: &P, score: P::Score, solution: &P::State) -> Option<Ordering> {
    let order = score.partial_cmp(&puzzle.score(solution))?;
    Some(if puzzle.goal() == Goal::Maximize { order } else { order.reverse() })
}

impl<P: Scoring> AnyObjective for Instance<'_, P> {
    fn check_score(&self, given: &str, for_jobs: bool) -> anyhow::Result<()> {
        let score = self.read_score(given)?;
        let printed = text(&score);
        let reads_back = !for_jobs || self.read_score(&printed).ok() == Some(score);
        ensure!(reads_back, "jobs would not be able to read the score {printed} as it prints");
        Ok(())
    }

    fn best<'c>(
        &self,
        how: Optimizing<'_>,
        controls: Controls<'c>,
        on_gap: Option<OnGap<'c>>,
    ) -> Result<Outcome<Optimum<'_>>, store::Error> {
        if !how.is_beam {
            return self.finish(self.branch_and_bound(controls), how, on_gap);
        }
        let beam =
            how.width.into_iter().fold(self.search(controls).beam(), |beam, it| beam.width(it));
        self.finish(
            self.hooks.best.dominance.iter().fold(beam, |beam, it| it.add(beam)),
            how,
            on_gap,
        )
    }

    fn split(
        &self,
        beat: Option<&str>,
        dir: &Path,
        identity: Identity,
        count: usize,
    ) -> Result<Jobs, store::Error> {
        self.beating(self.branch_and_bound(Controls::new()), beat).split(dir, identity, count)
    }

    fn merge(
        &self,
        beat: Option<&str>,
        jobs: &Jobs,
    ) -> Result<(Optimum<'_>, Merged), store::Error> {
        let (best, merged) =
            self.beating(self.branch_and_bound(Controls::new()), beat).merge(jobs)?;
        Ok((self.optimum(best), merged))
    }
}

impl<'p, P: Scoring> Instance<'p, P> {
    fn read_score(&self, text: &str) -> anyhow::Result<P::Score> {
        let reader = self.hooks.best.reader.as_ref();
        let reader =
            reader.context("this program cannot read a score: its plug-in needs `.beat()`")?;
        let score = reader.read(text).map_err(|why| anyhow!("'{text}' is not a score: {why}"))?;
        ensure!(score.partial_cmp(&score).is_some(), "no score can beat '{text}'");
        Ok(score)
    }

    fn branch_and_bound<'c>(&self, controls: Controls<'c>) -> Method<'c, 'p, P, BranchAndBound> {
        match &self.hooks.best.in_place {
            Some(in_place) => in_place.of(self.search(controls)),
            None => self.search(controls).branch_and_bound(),
        }
    }

    fn beating<'c, M>(
        &self,
        method: Method<'c, 'p, P, M>,
        beat: Option<&str>,
    ) -> Method<'c, 'p, P, M> {
        let score = beat.map(|text| self.read_score(text).expect("it has been checked"));
        score.into_iter().fold(method, Optimizer::beat)
    }

    fn finish<'c>(
        &self,
        method: Method<'c, 'p, P, impl mode::Exact>,
        how: Optimizing<'_>,
        on_gap: Option<OnGap<'c>>,
    ) -> Result<Outcome<Optimum<'_>>, store::Error> {
        let mut method = self.beating(method, how.beat);
        if let Some(report) = on_gap {
            method = method.on_gap(move |score, bound| {
                report(score.map(|it| text(it)), bound.map(|it| text(it)))
            });
        }
        let outcome = match how.checkpoint {
            Some(file) => method.best_resumable(file)?,
            None => method.best(),
        };
        Ok(outcome.map(|best| self.optimum(best)))
    }

    fn optimum(&self, best: Best<P::State, P::Move, P::Score>) -> Optimum<'_> {
        let found = best.solution.map(|it| Found {
            measure: Some(text(&it.score)),
            path: best.path,
            ..self.found(it.into())
        });
        Optimum { found, bound: best.bound.map(|it| text(&it)), width: best.width }
    }
}
