//! Frames to lists of move indices, and back.

use std::marker::PhantomData;

use super::format::{Choice, Subtrees};
use crate::control::Node;
use crate::depth_first::engine::frontier::{Frame, Frontier};
use crate::problem::{
    Cursor, Expanded, Path, Problem, Restoration, Solution, SolutionOf, moves_of,
};

/// What is kept of a state on the path. The state itself is not: the cursor goes back to it.
struct Ancestor<M> {
    path: Path<M>,
    moves: Vec<M>,
    /// The share of the tree under each move.
    share: f64,
}

/// A path from the start. Neighbouring frames share most of theirs, so it is cut back and extended.
pub struct Replayer<'a, P: Problem, K> {
    problem: &'a P,
    cursor: Cursor<P>,
    ancestors: Vec<Ancestor<P::Move>>,
    restoration: PhantomData<K>,
}

impl<'a, P: Problem, K: Restoration<P>> Replayer<'a, P, K> {
    pub fn new(problem: &'a P) -> Self {
        let cursor = Cursor::start(problem);
        let mut replayer =
            Replayer { problem, cursor, ancestors: Vec::new(), restoration: PhantomData };
        replayer.open(Path::START, 1.0);
        replayer
    }

    /// A replayer at the end of `choices`, unless the puzzle no longer offers them.
    pub fn along(problem: &'a P, choices: &[Choice]) -> Option<Self> {
        let mut replayer = Replayer::new(problem);
        replayer.follow(choices).map(|()| replayer)
    }

    fn open(&mut self, path: Path<P::Move>, share: f64) {
        let moves = moves_of(self.problem, self.cursor.seek::<K>(self.problem, &path));
        self.ancestors.push(Ancestor { path, share: share / moves.len().max(1) as f64, moves });
    }

    fn last(&self) -> &Ancestor<P::Move> {
        self.ancestors.last().expect("the start is never cut off")
    }

    /// Makes move number `index`, if there is one, and returns it as a choice.
    fn step(&mut self, index: usize) -> Option<Choice> {
        let Ancestor { path, moves, share } = self.last();
        let width = moves.len();
        self.open(path.then(moves.get(index)?.clone(), index), *share);
        Some((index, width))
    }

    /// Goes to the state at `indices`, from where they part from the current path. Returns them as choices.
    pub fn go_to(&mut self, indices: &[usize]) -> Option<Vec<Choice>> {
        let made = self.ancestors[1..].iter().map(|it| it.path.last_steps()[0].index);
        let shared = made.zip(indices).take_while(|(made, wanted)| made == *wanted).count();
        self.ancestors.truncate(shared + 1);
        indices[shared..].iter().try_for_each(|&index| self.step(index).map(drop))?;
        Some(
            indices
                .iter()
                .zip(&self.ancestors)
                .map(|(&index, from)| (index, from.moves.len()))
                .collect(),
        )
    }

    /// The last state, with the moves that lead to it.
    pub fn solution(&mut self) -> SolutionOf<P> {
        let path = self.last().path.clone();
        Solution { state: self.cursor.seek::<K>(self.problem, &path).clone(), moves: path.moves() }
    }

    /// The last state, as a search shows a solution.
    pub fn as_solved_node(&mut self) -> Node<'_, P::State, P::Move> {
        let path = &self.ancestors[self.ancestors.len() - 1].path;
        let state = self.cursor.seek::<K>(self.problem, path);
        Node { state, steps: &[], last: None, path, depth: path.depth(), is_solution: true }
    }

    /// `None` if the last state does not have the moves that `record` tells of.
    fn frame(&mut self, record: &Subtrees) -> Option<Frame<P, K>> {
        let last = self.ancestors.last().filter(|last| last.moves.len() == record.width)?;
        let moves = last.moves.get(record.from..record.to)?.iter().cloned().collect();
        let state = K::hold(self.cursor.seek::<K>(self.problem, &last.path));
        Some(Frame::new(state, last.path.clone(), record.from, moves, last.share))
    }

    /// `None` if the puzzle no longer offers the stored choices.
    fn follow(&mut self, choices: &[Choice]) -> Option<()> {
        choices.iter().all(|&choice| self.step(choice.0) == Some(choice)).then_some(())
    }
}

/// `None` if the puzzle's moves differ from those that the search was given.
pub fn store<'f, P: Problem + 'f, K: Restoration<P> + 'f>(
    problem: &P,
    frames: impl Iterator<Item = &'f Frame<P, K>>,
) -> Option<Vec<Subtrees>> {
    let (mut replayer, mut records) = (Replayer::<P, K>::new(problem), Vec::new());
    let mut previous: Vec<&_> = Vec::new();
    for frame in frames {
        let mut shared = frame.path.depth();
        let mut fresh = Vec::new();
        for step in frame.path.steps_back() {
            if previous.get(shared - 1).is_some_and(|&known| std::ptr::eq(known, step)) {
                break;
            }
            fresh.push(step);
            shared -= 1;
        }
        previous.truncate(shared);
        previous.extend(fresh.iter().rev().copied());
        replayer.ancestors.truncate(shared + 1);
        let steps =
            fresh.iter().rev().map(|step| replayer.step(step.index)).collect::<Option<_>>()?;
        let (width, to) = (replayer.last().moves.len(), frame.end);
        if to > width {
            return None;
        }
        records.push(Subtrees { shared, steps, width, from: frame.next, to });
    }
    Some(records)
}

/// `None` if the records do not fit the puzzle.
pub fn restore<P: Problem, K: Restoration<P>>(
    problem: &P,
    records: &[Subtrees],
) -> Option<Frontier<P, K>> {
    let (mut replayer, mut frames) = (Replayer::<P, K>::new(problem), Vec::new());
    for record in records {
        replayer.ancestors.get(record.shared)?;
        replayer.ancestors.truncate(record.shared + 1);
        replayer.follow(&record.steps)?;
        frames.push(replayer.frame(record)?);
    }
    let mut frontier = Frontier::new();
    frames.into_iter().rev().for_each(|frame| frontier.push(problem, frame));
    Some(frontier)
}

pub fn store_path<P: Problem>(problem: &P, indices: &[usize]) -> Option<Vec<Choice>> {
    let mut at = Expanded::new(problem, problem.start());
    let choice = |&index| {
        let width = at.moves.len();
        at = at.child(problem, index)?;
        Some((index, width))
    };
    indices.iter().map(choice).collect()
}

/// The state that `path` leads to, or `None` if it does not fit the puzzle.
pub fn restore_state<P: Problem>(problem: &P, path: &[Choice]) -> Option<P::State> {
    let mut at = Expanded::new(problem, problem.start());
    for &(index, width) in path {
        at = at.child(problem, index).filter(|_| at.moves.len() == width)?;
    }
    Some(at.state)
}
