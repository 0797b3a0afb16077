//! One state of the author's puzzle, behind [`AnyState`].

use std::fmt::Debug;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use ransack::{Problem, moves_of};

use super::{Hooks, Puzzle};
use crate::plugin::puzzle::{AnyState, State};

/// The puzzle, its hooks, and its best solution so far.
type Owner<'p, P> = (&'p P, &'p Hooks<P>, &'p Mutex<Option<<P as Problem>::State>>);

pub struct Typed<'p, P: Problem> {
    owner: Owner<'p, P>,
    state: P::State,
    moves: OnceLock<Vec<P::Move>>,
}

impl<'p, P: Puzzle> Typed<'p, P> {
    pub fn erased(owner: Owner<'p, P>, state: P::State) -> State<'p> {
        Arc::new(Typed { owner, state, moves: OnceLock::new() })
    }

    fn moves(&self) -> &[P::Move] {
        self.moves.get_or_init(|| moves_of(self.owner.0, &self.state))
    }
}

impl<'p, P: Puzzle> AnyState<'p> for Typed<'p, P> {
    fn width(&self) -> usize {
        self.moves().len()
    }

    fn child(&self, index: usize) -> State<'p> {
        Typed::erased(self.owner, self.owner.0.apply(&self.state, &self.moves()[index]))
    }

    fn is_solution(&self) -> bool {
        self.owner.0.is_solution(&self.state)
    }

    fn heap_size(&self) -> usize {
        size_of::<Self>() + self.owner.0.heap_size(&self.state)
    }

    fn multiplicity(&self) -> u64 {
        self.owner.0.multiplicity(&self.state)
    }

    fn debug(&self) -> &dyn Debug {
        &self.state
    }

    fn label(&self) -> String {
        (self.owner.1.state_label)(self.owner.0, &self.state)
    }

    fn move_label(&self, index: usize) -> String {
        let ((puzzle, hooks, _), mv) = (self.owner, &self.moves()[index]);
        match &hooks.move_label_at {
            Some(label) => label(puzzle, &self.state, mv),
            None => (hooks.move_label)(puzzle, mv),
        }
    }

    fn key(&self) -> Option<u64> {
        Some((self.owner.1.keys.as_ref()?.hash)(self.owner.0, &self.state))
    }

    fn score(&self) -> Option<String> {
        Some((self.owner.1.best.scores.as_ref()?.score)(self.owner.0, &self.state))
    }

    fn bound(&self) -> Option<String> {
        (self.owner.1.best.scores.as_ref()?.bound)(self.owner.0, &self.state)
    }

    fn offer_as_best(&self) -> bool {
        let (puzzle, hooks, best) = self.owner;
        let Some(scores) = hooks.best.scores.as_ref().filter(|_| self.is_solution()) else {
            return false;
        };
        let mut best = best.lock().unwrap_or_else(PoisonError::into_inner);
        let improves = (scores.improves)(puzzle, &self.state, best.as_ref());
        if improves {
            *best = Some(self.state.clone());
        }
        improves
    }

    fn is_cut(&self) -> bool {
        let (puzzle, hooks, best) = self.owner;
        let best = best.lock().unwrap_or_else(PoisonError::into_inner);
        let both = hooks.best.scores.as_ref().zip(best.as_ref());
        both.is_some_and(|(scores, best)| (scores.is_cut)(puzzle, &self.state, best))
    }
}
