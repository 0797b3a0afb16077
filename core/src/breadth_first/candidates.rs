//! Finds the children of some states that are not yet seen. Threads only read here.

use std::ops::Range;

use super::seen_set::Seen;
use super::sweep::Guard;
use crate::control::{Stop, Workers};
use crate::problem::{Problem, sink};

/// How a state was reached: the number of its parent, and the index of the move.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub parent: u32,
    pub index: u32,
}

/// What the threads read.
pub(crate) struct Known<P: Problem, S> {
    pub seen: S,
    pub layer: Vec<P::State>,
}

/// Some states of the layer, and those of their children that may be new.
pub(crate) struct Piece<'a, P: Problem, S: Seen<P>> {
    parents: Range<usize>,
    guard: &'a Guard<'a>,
    /// Their parents are numbered by their places in the layer.
    pub candidates: Vec<(P::State, S::Mark, Origin)>,
    /// The moves that were made, unless a limit ended the work.
    pub nodes: Result<u64, Stop>,
}

impl<'a, P: Problem, S: Seen<P>> Piece<'a, P, S> {
    pub fn new(parents: Range<usize>, guard: &'a Guard<'a>) -> Self {
        Piece { parents, guard, candidates: Vec::new(), nodes: Ok(0) }
    }

    /// Look-ups wait for memory, and overlap only as far as the loop is short. So a move tests one
    /// number for all the limits.
    #[inline(never)]
    pub fn find_candidates(problem: &P, known: &Known<P, S>, piece: &mut Piece<'_, P, S>) {
        let mut found = Vec::with_capacity(piece.parents.len());
        let (mut nodes, mut next_check) = (0, Guard::MOVES_PER_CHECK);
        for (parent, state) in piece.parents.clone().zip(&known.layer[piece.parents.clone()]) {
            let mut index = 0;
            problem.moves(
                state,
                &mut sink(
                    #[inline(always)]
                    |mv| {
                        if index >= next_check {
                            next_check = piece.check(index, 0);
                            if next_check == 0 {
                                return;
                            }
                        }
                        let child = problem.apply(state, &mv);
                        let mark = S::mark(problem, &child);
                        if !known.seen.contains(&mark) {
                            if found.len() == found.capacity() {
                                next_check = piece.check(index, found.len());
                            }
                            let origin = Origin { parent: parent as u32, index: index as u32 };
                            found.push((child, mark, origin));
                        }
                        index += 1;
                    },
                ),
            );
            if next_check == 0 && piece.nodes.is_err() {
                return;
            }
            (nodes, next_check) = (nodes + index, next_check.saturating_sub(index));
        }
        piece.candidates = found;
        piece.nodes = piece.nodes.map(|_| nodes);
    }

    /// Looks at the limits, and takes room for `more` children. Returns the index of the move at
    /// which to look again, or 0 if the work is to end.
    #[cold]
    fn check(&mut self, index: u64, more: usize) -> u64 {
        let extra = size_of::<(S::Mark, Origin)>();
        self.nodes = self.nodes.and_then(|_| self.guard.admit(more, extra)).map(|()| 0);
        self.nodes.map_or(0, |_| index + Guard::MOVES_PER_CHECK)
    }
}

/// Threads that can find the candidates of a batch.
pub(crate) trait LayerWorkers<P: Problem, S: Seen<P>>:
    for<'a> Workers<P, Known<P, S>, Piece<'a, P, S>>
{
}

impl<P: Problem, S: Seen<P>, T> LayerWorkers<P, S> for T where
    T: for<'a> Workers<P, Known<P, S>, Piece<'a, P, S>>
{
}
