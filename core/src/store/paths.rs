//! Frames to lists of move indices, and back.

use super::format::{Choice, Subtrees};
use crate::engine::{Frame, Frontier, Trail};
use crate::problem::moves_of;
use crate::{Problem, Solution, SolutionOf};

/// A state on a path that is being replayed.
struct Level<P: Problem> {
    state: P::State,
    trail: Trail<P::Move>,
    moves: Vec<P::Move>,
    /// The share of the tree under each move.
    share: f64,
}

/// A path from the start. Neighbouring frames share most of theirs, so it is cut back and extended.
struct Replay<'a, P: Problem> {
    problem: &'a P,
    levels: Vec<Level<P>>,
}

impl<'a, P: Problem> Replay<'a, P> {
    fn new(problem: &'a P) -> Self {
        let mut replay = Replay { problem, levels: Vec::new() };
        replay.arrive(problem.start(), Trail::START, 1.0);
        replay
    }

    fn last(&self) -> &Level<P> {
        self.levels.last().expect("the start is never cut off")
    }

    fn arrive(&mut self, state: P::State, trail: Trail<P::Move>, share: f64) {
        let moves = moves_of(self.problem, &state);
        let share = share / moves.len().max(1) as f64;
        self.levels.push(Level { state, trail, moves, share });
    }

    /// Makes a stored choice. `None` if the puzzle no longer offers it.
    fn choose(&mut self, (index, width): Choice) -> Option<()> {
        let last = self.last();
        let mv = last.moves.get(index).filter(|_| last.moves.len() == width)?;
        let (state, trail) =
            (self.problem.apply(&last.state, mv), last.trail.then(mv.clone(), index));
        self.arrive(state, trail, last.share);
        Some(())
    }

    /// Makes the moves at `indices`, and returns them as choices.
    fn record(&mut self, indices: impl Iterator<Item = usize>) -> Option<Vec<Choice>> {
        let choose = |index| {
            let choice = (index, self.last().moves.len());
            self.choose(choice).map(|()| choice)
        };
        indices.map(choose).collect()
    }
}

/// `None` if the puzzle's moves differ from those that the search was given.
pub fn store<'f, P: Problem + 'f>(
    problem: &P,
    frames: impl Iterator<Item = &'f Frame<P>>,
) -> Option<Vec<Subtrees>> {
    let (mut replay, mut records) = (Replay::new(problem), Vec::new());
    let mut previous: Vec<&_> = Vec::new();
    for frame in frames {
        let mut shared = frame.depth;
        let mut fresh = Vec::new();
        for step in frame.trail.steps_back() {
            if previous.get(shared - 1).is_some_and(|&known| std::ptr::eq(known, step)) {
                break;
            }
            fresh.push(step);
            shared -= 1;
        }
        previous.truncate(shared);
        previous.extend(fresh.iter().rev().copied());
        replay.levels.truncate(shared + 1);
        let steps = replay.record(fresh.iter().rev().map(|step| step.index))?;
        let (width, to) = (replay.last().moves.len(), frame.next + frame.moves.len());
        if to > width {
            return None;
        }
        records.push(Subtrees { shared, steps, width, from: frame.next, to });
    }
    Some(records)
}

/// `None` if the records do not fit the puzzle.
pub fn restore<P: Problem>(problem: &P, records: &[Subtrees]) -> Option<Frontier<P>> {
    let (mut replay, mut frames) = (Replay::new(problem), Vec::new());
    for record in records {
        replay.levels.get(record.shared)?;
        replay.levels.truncate(record.shared + 1);
        record.steps.iter().try_for_each(|&choice| replay.choose(choice))?;
        let Level { state, trail, moves, share } = replay.last();
        let moves = moves.get(record.from..record.to).filter(|_| moves.len() == record.width)?;
        frames.push(Frame {
            state: state.clone(),
            trail: trail.clone(),
            depth: replay.levels.len() - 1,
            moves: moves.iter().cloned().collect(),
            next: record.from,
            share: *share,
        });
    }
    let mut frontier = Frontier::new();
    frames.into_iter().rev().for_each(|frame| frontier.push(problem, frame));
    Some(frontier)
}

pub fn store_path<P: Problem>(problem: &P, indices: &[usize]) -> Option<Vec<Choice>> {
    Replay::new(problem).record(indices.iter().copied())
}

/// `None` unless `path` fits the puzzle and leads to a solution.
pub fn restore_solution<P: Problem>(problem: &P, path: &[Choice]) -> Option<SolutionOf<P>> {
    let mut replay = Replay::new(problem);
    path.iter().try_for_each(|&choice| replay.choose(choice))?;
    let Level { state, trail, .. } = replay.last();
    let mut moves: Vec<_> = trail.steps_back().map(|step| step.mv.clone()).collect();
    moves.reverse();
    problem.is_solution(state).then(|| Solution { state: state.clone(), moves })
}
