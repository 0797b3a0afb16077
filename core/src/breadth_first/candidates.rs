//! Finds the children of some states that are not yet seen. Threads only read here.

use std::ops::Range;

use super::seen_set::Seen;
use crate::control::{Guard, Workers};
use crate::problem::{Problem, sink};
use crate::seen::heap_bytes;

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
pub(crate) struct Piece<P: Problem, S: Seen<P>> {
    parents: Range<usize>,
    /// Their parents are numbered by their places in the layer.
    pub candidates: Vec<(P::State, S::Mark, Origin)>,
    pub nodes: u64,
}

impl<P: Problem, S: Seen<P>> Piece<P, S> {
    pub fn new(parents: Range<usize>) -> Self {
        Piece { candidates: Vec::with_capacity(parents.len()), parents, nodes: 0 }
    }

    /// Look-ups wait for memory, and overlap only as far as the loop is short.
    #[inline(never)]
    pub fn find_candidates(&mut self, problem: &P, known: &Known<P, S>, guard: &Guard) {
        let (mut found, mut meter) = (std::mem::take(&mut self.candidates), guard.meter());
        for (parent, state) in self.parents.clone().zip(&known.layer[self.parents.clone()]) {
            let mut index = 0;
            let mut children = sink(
                #[inline(always)]
                |mv| {
                    if !meter.tick() {
                        return;
                    }
                    let child = problem.apply(state, &mv);
                    let mark = S::mark(problem, &child);
                    if !known.seen.contains(&mark) {
                        // This list may have twice the room that it uses, and the layer gets a copy.
                        let lists = 3 * size_of::<(P::State, S::Mark, Origin)>();
                        meter.take(lists + problem.heap_size(&child) + heap_bytes(&mark));
                        found.push((child, mark, Origin { parent: parent as u32, index }));
                    }
                    index = index.wrapping_add(1);
                },
            );
            problem.moves(state, &mut children);
            drop(children);
            self.nodes += u64::from(index);
            if index == 0 && !meter.tick() {
                break;
            }
        }
        meter.finish();
        self.candidates = found;
    }
}

/// Threads that can find the candidates of a batch.
pub(crate) trait SharesLayers<P: Problem, S: Seen<P>>:
    Workers<P, Known<P, S>, Piece<P, S>>
{
}

impl<P: Problem, S: Seen<P>, T: Workers<P, Known<P, S>, Piece<P, S>>> SharesLayers<P, S> for T {}
