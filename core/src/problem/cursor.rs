//! One state that moves about the tree, by copies or by undoing.

use super::{Path, Problem, Undoable};

/// How a search gets back to a state that it has left.
pub(crate) trait Restoration<P: Problem> {
    /// What a frame holds of its state.
    type Held: Clone;

    #[cfg_attr(not(feature = "checkpoint"), expect(dead_code))]
    fn hold(state: &P::State) -> Self::Held;

    /// The state, or `None` if it must be rebuilt by replaying its path.
    fn held(held: &Self::Held) -> Option<&P::State>;

    /// Makes a move. `behind` has whatever states `retreat` will need.
    fn advance(problem: &P, state: &mut P::State, mv: &P::Move, behind: &mut Vec<P::State>);

    fn retreat(problem: &P, state: &mut P::State, mv: &P::Move, behind: &mut Vec<P::State>);
}

/// Keeps a copy of the state.
pub(crate) struct Copying;

impl<P: Problem> Restoration<P> for Copying {
    type Held = P::State;

    fn hold(state: &P::State) -> P::State {
        state.clone()
    }
    #[inline(always)]
    fn held(state: &P::State) -> Option<&P::State> {
        Some(state)
    }
    fn advance(problem: &P, state: &mut P::State, mv: &P::Move, behind: &mut Vec<P::State>) {
        let child = problem.apply(state, mv);
        behind.push(std::mem::replace(state, child));
    }
    fn retreat(_: &P, state: &mut P::State, _: &P::Move, behind: &mut Vec<P::State>) {
        *state = behind.pop().expect("each move left its state behind");
    }
}

/// Keeps only the path to the state, and undoes moves to get there.
pub(crate) struct Undoing;

impl<P: Undoable> Restoration<P> for Undoing {
    type Held = ();

    fn hold(_: &P::State) {}
    fn held(_: &()) -> Option<&P::State> {
        None
    }
    fn advance(problem: &P, state: &mut P::State, mv: &P::Move, _: &mut Vec<P::State>) {
        problem.make(state, mv);
    }
    fn retreat(problem: &P, state: &mut P::State, mv: &P::Move, _: &mut Vec<P::State>) {
        problem.undo(state, mv);
    }
}

/// The state that `path` leads to.
pub(crate) struct Cursor<P: Problem> {
    /// Boxed, as it may be a large array.
    pub state: Box<P::State>,
    pub path: Path<P::Move>,
    behind: Vec<P::State>,
}

impl<P: Problem> Cursor<P> {
    pub fn start(problem: &P) -> Self {
        Cursor { state: Box::new(problem.start()), path: Path::START, behind: Vec::new() }
    }

    /// Goes back to where `target` parts from the cursor's path, and then follows `target`. `K`
    /// must be the same on every call.
    pub fn seek<K: Restoration<P>>(&mut self, problem: &P, target: &Path<P::Move>) -> &P::State {
        let shared = self.path.shared_depth(target);
        for step in self.path.steps_back().take(self.path.depth() - shared) {
            K::retreat(problem, &mut self.state, &step.mv, &mut self.behind);
        }
        for step in Vec::from_iter(target.steps_back().take(target.depth() - shared)).iter().rev() {
            K::advance(problem, &mut self.state, &step.mv, &mut self.behind);
        }
        self.path = target.clone();
        &self.state
    }
}
