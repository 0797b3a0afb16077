//! Solutions, with the moves that lead to them.

use super::{Objective, Problem, Weighted};

/// A solved state, and the moves that lead to it from the start.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Solution<State, Move> {
    /// The solved state.
    pub state: State,
    /// The moves, from the start.
    pub moves: Vec<Move>,
}

/// A solution with its score, or with the total cost of its moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Scored<State, Move, Score> {
    /// The solved state.
    pub state: State,
    /// The moves, from the start.
    pub moves: Vec<Move>,
    /// The [objective's score](crate::Objective::score), or the [cost](crate::Weighted::cost).
    pub score: Score,
}

impl<State, Move, Score> From<Scored<State, Move, Score>> for Solution<State, Move> {
    fn from(scored: Scored<State, Move, Score>) -> Self {
        Solution { state: scored.state, moves: scored.moves }
    }
}

impl<State, Move> Solution<State, Move> {
    /// A solution made of its parts, as for testing code that shows one.
    pub fn new(state: State, moves: Vec<Move>) -> Self {
        Solution { state, moves }
    }
}

/// The [`Solution`] of the problem `P`.
pub type SolutionOf<P> = Solution<<P as Problem>::State, <P as Problem>::Move>;

/// The [`Scored`] solution of the problem `P`.
// Signatures take `Score` as a parameter: with `P::Score` in them, the compiler would not print the
// advice for a missing trait.
pub type ScoredOf<P, Score> = Scored<<P as Problem>::State, <P as Problem>::Move, Score>;

pub(crate) type BestOf<P> = ScoredOf<P, <P as Objective>::Score>;
pub(crate) type CheapestOf<P> = ScoredOf<P, <P as Weighted>::Cost>;

pub(crate) fn solution_bytes<P: Problem>(problem: &P, solution: &SolutionOf<P>) -> usize {
    size_of_val(solution) + size_of_val(&*solution.moves) + problem.heap_size(&solution.state)
}

/// Whether a puzzle has exactly one solution, with the first solutions in move order as the proof.
/// [`Search::unique`](crate::Search::unique) gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uniqueness<State, Move> {
    /// There is no solution.
    None,
    /// There is this one, and no other.
    One(Solution<State, Move>),
    /// There are these two, and perhaps more.
    Several(Solution<State, Move>, Solution<State, Move>),
}
