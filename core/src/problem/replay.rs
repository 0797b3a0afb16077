//! Turns a path of move indices back into states and moves.

use super::{Path, Problem, Solution, SolutionOf, moves_of, sink};

/// A state, with its moves listed.
pub(crate) struct Expanded<P: Problem> {
    pub state: P::State,
    pub moves: Vec<P::Move>,
}

impl<P: Problem> Expanded<P> {
    pub fn new(problem: &P, state: P::State) -> Self {
        Expanded { moves: moves_of(problem, &state), state }
    }

    /// Where move number `index` leads, if there is such a move.
    pub fn child(&self, problem: &P, index: usize) -> Option<Self> {
        Some(Self::new(problem, problem.apply(&self.state, self.moves.get(index)?)))
    }
}

/// An expanded state that knows where in the tree it is.
pub(crate) struct Place<P: Problem> {
    pub at: Expanded<P>,
    pub path: Path<P::Move>,
    /// The share of the tree under each move, if all subtrees are alike.
    pub share: f64,
}

impl<P: Problem> Place<P> {
    pub fn new(problem: &P, state: P::State, path: Path<P::Move>, share: f64) -> Self {
        Place { at: Expanded::new(problem, state), path, share }
    }

    #[cfg(feature = "checkpoint")]
    pub fn start(problem: &P) -> Self {
        let start = Place::new(problem, problem.start(), Path::START, 1.0);
        Place { share: 1.0 / start.width().max(1) as f64, ..start }
    }

    pub fn width(&self) -> usize {
        self.at.moves.len()
    }

    pub fn child(&self, problem: &P, index: usize) -> Option<Self> {
        let at = self.at.child(problem, index)?;
        let path = self.path.then(self.at.moves[index].clone(), index);
        Some(Place { share: self.share / at.moves.len().max(1) as f64, at, path })
    }
}

/// Makes the moves at `indices`, and shows `record` each state that it leaves, with the move made
/// there. Returns the last state reached. That is an `Err` if the state lacks the next move of
/// `indices`.
pub(crate) fn replay<P: Problem>(
    problem: &P,
    from: P::State,
    indices: impl IntoIterator<Item = usize>,
    mut record: impl FnMut(P::State, P::Move),
) -> Result<P::State, P::State> {
    let mut state = from;
    for index in indices {
        let (mut numbers, mut chosen) = (0.., None);
        let choose = |mv| {
            if numbers.next() == Some(index) {
                chosen = Some(mv);
            }
        };
        problem.moves(&state, &mut sink(choose));
        let Some(mv) = chosen else { return Err(state) };
        let next = problem.apply(&state, &mv);
        record(std::mem::replace(&mut state, next), mv);
    }
    Ok(state)
}

/// Makes `moves` from the start for as long as the puzzle offers them, and gives the state reached.
/// Each move's index is pushed onto `indices` before it is made.
pub(crate) fn follow<P: Problem<Move: PartialEq>>(
    problem: &P,
    moves: &[P::Move],
    indices: &mut Vec<usize>,
) -> Expanded<P> {
    let mut at = Expanded::new(problem, problem.start());
    for mv in moves {
        let Some(index) = at.moves.iter().position(|offered| offered == mv) else { break };
        indices.push(index);
        at = Expanded::new(problem, problem.apply(&at.state, mv));
    }
    at
}

/// The state that `indices` lead to from the start, with its moves. It need not be solved.
pub(crate) fn solution_at<P: Problem>(
    problem: &P,
    indices: impl IntoIterator<Item = usize>,
) -> Option<SolutionOf<P>> {
    let mut moves = Vec::new();
    let state = replay(problem, problem.start(), indices, |_, mv| moves.push(mv)).ok()?;
    Some(Solution { state, moves })
}
