//! The replay of a solution that the puzzle's author knows.

use std::fmt::Debug;

use super::panics::{ON_THE_WAY, caught};
use super::{Finding, FindingKind, text::brief};
use crate::problem::{Problem, follow};

pub struct Known {
    /// The numbers of as many of its moves as the puzzle offers.
    pub numbers: Vec<usize>,
    pub finding: Option<Finding>,
}

pub fn replay<P>(problem: &P, moves: &[P::Move]) -> Known
where
    P: Problem<State: Debug, Move: Debug + PartialEq>,
{
    let mut numbers = Vec::new();
    let mut fault = None;
    let ended = caught(ON_THE_WAY, &mut || {
        let end = follow(problem, moves, &mut numbers);
        let (state, offered) = (brief(&end.state), brief(&end.moves));
        let detail = match moves.get(numbers.len()) {
            Some(mv) => format!(
                "move {} of the known solution, {}, is not offered: {state} has the moves {offered}",
                numbers.len() + 1,
                brief(mv),
            ),
            None if problem.is_solution(&end.state) => return,
            None => format!("the known solution ends in {state}, which `is_solution` rejects"),
        };
        fault = Some(Finding { kind: FindingKind::MissedSolution, detail, moves: Vec::new() });
    });
    let made = moves[..numbers.len()].iter().map(|mv| format!("{mv:?}"));
    let finding = ended.err().or(fault).map(|it| Finding { moves: made.collect(), ..it });
    Known { numbers, finding }
}
