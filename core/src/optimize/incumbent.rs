//! The solutions that a search for the best holds on to.

use crate::problem::{BestOf, Objective, Path, Scored, Solution, solution_at};

/// The way to a solution.
#[derive(Clone)]
pub(crate) enum Way<State, Move> {
    /// Only move indices: the moves and the state must be rebuilt by a replay.
    Indices(Vec<usize>),
    /// The path shares its beginning with the search's own, so a long chain of improvements does not
    /// copy the chain each time.
    Reached(Path<Move>, State),
}

/// A solution, with its place in move order.
pub(crate) struct Incumbent<P: Objective> {
    pub score: P::Score,
    pub way: Way<P::State, P::Move>,
}

impl<P: Objective> Incumbent<P> {
    pub fn at(indices: Vec<usize>, score: P::Score) -> Self {
        Incumbent { score, way: Way::Indices(indices) }
    }

    pub fn indices(&self) -> Vec<usize> {
        match &self.way {
            Way::Indices(indices) => indices.clone(),
            Way::Reached(path, _) => path.indices_from(0),
        }
    }

    pub fn is_after(&self, other: &[usize]) -> bool {
        match &self.way {
            Way::Indices(indices) => other < indices,
            Way::Reached(path, _) => *other < *path.indices_from(0),
        }
    }

    /// Whether it comes later in move order than the move `index` after `path`.
    pub fn comes_after(&self, path: &Path<P::Move>, index: usize) -> bool {
        let other = |shared| [path.indices_from(shared), vec![index]].concat();
        match &self.way {
            Way::Indices(_) => self.is_after(&other(0)),
            Way::Reached(own, _) => {
                let shared = own.shared_depth(path);
                other(shared) < own.indices_from(shared)
            }
        }
    }

    pub fn to_scored(&self, problem: &P) -> BestOf<P> {
        let Solution { state, moves } = match &self.way {
            Way::Indices(indices) => solution_at(problem, indices.iter().copied())
                .expect("a puzzle gives the same moves on every call"),
            Way::Reached(path, state) => Solution { state: state.clone(), moves: path.moves() },
        };
        Scored { state, moves, score: self.score.clone() }
    }
}

/// One of the solutions that reach a score.
pub(crate) struct Kept<P: Objective> {
    pub scored: BestOf<P>,
    pub indices: Vec<usize>,
}

impl<P: Objective> Kept<P> {
    pub fn new(
        Solution { state, moves }: Solution<P::State, P::Move>,
        score: P::Score,
        indices: Vec<usize>,
    ) -> Self {
        Kept { scored: Scored { state, moves, score }, indices }
    }

    /// Its place in a list counts three times: sorting the lists into one takes two more.
    pub fn bytes(&self, problem: &P) -> usize {
        let Scored { state, moves, .. } = &self.scored;
        3 * size_of::<Self>()
            + size_of_val(&**moves)
            + size_of_val(&*self.indices)
            + problem.heap_size(state)
    }
}

impl<P: Objective> Clone for Kept<P> {
    fn clone(&self) -> Self {
        Kept { scored: self.scored.clone(), indices: self.indices.clone() }
    }
}

/// Joins `runs` into one list: best first, and equals in move order. Each run is a stretch of the
/// search, so once the runs are in order, sorting by move order has little or nothing to do.
pub(crate) fn best_first<P: Objective>(problem: &P, mut runs: Vec<Vec<Kept<P>>>) -> Vec<Kept<P>> {
    runs.sort_by(|a, b| a[0].indices.cmp(&b[0].indices));
    let mut all = Vec::with_capacity(runs.iter().map(Vec::len).sum());
    runs.into_iter().for_each(|mut run| all.append(&mut run));
    all.sort_by(|a, b| a.indices.cmp(&b.indices));
    let is_better =
        |a: &Kept<P>, b: &Kept<P>| problem.goal().prefers(&a.scored.score, &b.scored.score);
    all.sort_by(|a, b| is_better(b, a).cmp(&is_better(a, b)));
    all
}
