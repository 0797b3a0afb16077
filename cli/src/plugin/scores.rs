//! What `best` may do with scores and states, captured where the traits are known to hold.

use std::{fmt::Debug, fmt::Display, str::FromStr};

use anyhow::{Context as _, anyhow};
use ransack::mode::{Beam, BranchAndBound, Parallel};
use ransack::{Dominance, Objective, Optimizer, Search, Undoable};

use super::searches::Puzzle;

/// What `best` needs of a puzzle.
pub trait Scoring: Puzzle + Objective<Score: Debug + Send + Sync> {}

impl<P: Puzzle + Objective<Score: Debug + Send + Sync>> Scoring for P {}

// These are traits, not function pointers, because a plug-in holds them for any `P`, and a pointer's
// type could not name the score of a puzzle that has none.
pub trait ReadsScores<P>: Sync {
    fn read(&self, text: &str) -> Result<P::Score, String>
    where
        P: Objective;
}

pub trait AddsDominance<P>: Sync {
    fn add<'a, 'p>(&self, beam: Optimizer<'a, &'p P, Beam>) -> Optimizer<'a, &'p P, Beam>
    where
        P: Objective;
}

type DepthFirst<'a, 'p, P> = Optimizer<'a, &'p P, BranchAndBound>;

pub trait BoundsInPlace<P>: Sync {
    fn of<'a, 'p>(&self, search: Search<'a, &'p P, Parallel>) -> DepthFirst<'a, 'p, P>
    where
        P: Scoring;
}

pub struct Able;

impl<P: Undoable> BoundsInPlace<P> for Able {
    fn of<'a, 'p>(&self, search: Search<'a, &'p P, Parallel>) -> DepthFirst<'a, 'p, P>
    where
        P: Scoring,
    {
        search.in_place().branch_and_bound()
    }
}

impl<P: Objective<Score: FromStr<Err: Display>>> ReadsScores<P> for Able {
    fn read(&self, text: &str) -> Result<P::Score, String> {
        text.trim().parse().map_err(|error| format!("{error}"))
    }
}

impl<P: Dominance> AddsDominance<P> for Able {
    fn add<'a, 'p>(&self, beam: Optimizer<'a, &'p P, Beam>) -> Optimizer<'a, &'p P, Beam> {
        beam.dominance()
    }
}

pub struct BestOptions<P> {
    pub prefers_beam: bool,
    pub dominance: Option<Box<dyn AddsDominance<P>>>,
    pub in_place: Option<Box<dyn BoundsInPlace<P>>>,
    pub scores: Option<Box<dyn ReadsScores<P>>>,
}

impl<P> BestOptions<P> {
    pub const NONE: Self =
        BestOptions { prefers_beam: false, dominance: None, in_place: None, scores: None };

    pub fn branch_and_bound<'a, 'p>(
        &self,
        search: Search<'a, &'p P, Parallel>,
    ) -> DepthFirst<'a, 'p, P>
    where
        P: Scoring,
    {
        match &self.in_place {
            Some(in_place) => in_place.of(search),
            None => search.branch_and_bound(),
        }
    }

    pub fn read_score(&self, text: &str) -> anyhow::Result<P::Score>
    where
        P: Objective,
    {
        let scores = self.scores.as_ref();
        let scores =
            scores.context("this program cannot read a score: its plug-in needs `.beat()`")?;
        let score = scores.read(text).map_err(|why| anyhow!("'{text}' is not a score: {why}"))?;
        anyhow::ensure!(score.partial_cmp(&score).is_some(), "no score can beat '{text}'");
        Ok(score)
    }
}

/// Such as `score 420, bound 399, gap 5.0%`. The gap is given where both read as numbers.
pub fn standing<S: Debug>(score: Option<&S>, bound: Option<&S>) -> String {
    let [score, bound] = [score, bound].map(|it| it.map(|it| format!("{it:?}")));
    let number = |text: &Option<String>| text.as_ref()?.parse::<f64>().ok();
    let gap = number(&score).zip(number(&bound)).map(|(a, b)| (a - b).abs() / a.abs().max(b.abs()));
    // Rounded up, so that only a proof shows no gap.
    let gap = gap.filter(|gap| gap.is_finite()).map(|gap| (gap * 1000.0).ceil() / 10.0);
    let parts = [
        Some(score.map_or("no solution yet".into(), |score| format!("score {score}"))),
        bound.map(|bound| format!("bound {bound}")),
        gap.map(|gap| format!("gap {gap:.1}%")),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

#[cfg(test)]
mod tests {
    use super::standing;

    #[test]
    fn the_gap_is_a_share_of_the_larger_number() {
        assert_eq!(standing(Some(&400), Some(&300)), "score 400, bound 300, gap 25.0%");
        assert_eq!(
            standing(Some(&-99_999), Some(&-100_000)),
            "score -99999, bound -100000, gap 0.1%"
        );
        assert_eq!(standing(Some(&0), Some(&0)), "score 0, bound 0");
        assert_eq!(standing(Some(&(1, 2)), Some(&(1, 0))), "score (1, 2), bound (1, 0)");
        assert_eq!(standing(None, Some(&7)), "no solution yet, bound 7");
    }
}
