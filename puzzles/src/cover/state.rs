//! A state, in whichever form the search has given it.

use std::{borrow::Cow, fmt};

use ransack::Moves;

use super::stack::{NOTHING_TO_UNDO, Stack};
use super::{branching::Branch, matrix::Matrix, position::Position};

/// What is left of an [`ExactCover`](super::ExactCover) once some options have been chosen.
///
/// A clone is small: it leaves out the tables of a search in place, and their history. So a move can
/// be undone only in the very state that it was made in, and `undo` panics in a later clone.
pub struct State(Form);

enum Form {
    Copied(Position),
    InPlace(Box<Stack>),
}

impl State {
    pub(super) fn start(matrix: &Matrix) -> State {
        State(Form::Copied(Position::start(matrix)))
    }

    #[inline(always)]
    pub(super) fn branch(&self) -> Branch {
        match &self.0 {
            Form::Copied(position) => position.branch,
            Form::InPlace(stack) => stack.branch(),
        }
    }

    #[inline]
    pub(super) fn position(&self) -> Cow<'_, Position> {
        match &self.0 {
            Form::Copied(position) => Cow::Borrowed(position),
            Form::InPlace(stack) => Cow::Owned(stack.position()),
        }
    }

    pub(super) fn heap_size(&self) -> usize {
        match &self.0 {
            Form::Copied(position) => position.heap_size(),
            Form::InPlace(stack) => size_of::<Stack>() + stack.heap_size(),
        }
    }

    #[inline(always)]
    pub(super) fn moves(&self, matrix: &Matrix, out: &mut impl Moves<usize>) {
        match &self.0 {
            Form::Copied(position) => position.moves(matrix, out),
            Form::InPlace(stack) => stack.moves(matrix, out),
        }
    }

    pub(super) fn after(&self, matrix: &Matrix, option: usize) -> State {
        State(Form::Copied(self.position().after(matrix, option)))
    }

    #[inline(always)]
    pub(super) fn make(&mut self, matrix: &Matrix, option: usize) {
        match &mut self.0 {
            Form::Copied(_) => self.make_first(matrix, option),
            Form::InPlace(stack) => stack.make(matrix, option),
        }
    }

    #[cold]
    fn make_first(&mut self, matrix: &Matrix, option: usize) {
        let mut stack = Box::new(Stack::new(matrix, self.position().into_owned()));
        stack.make(matrix, option);
        self.0 = Form::InPlace(stack);
    }

    #[inline(always)]
    pub(super) fn undo(&mut self, matrix: &Matrix, option: usize) {
        match &mut self.0 {
            Form::Copied(_) => panic!("{NOTHING_TO_UNDO}"),
            Form::InPlace(stack) => stack.undo(matrix, option),
        }
    }
}

impl Clone for State {
    fn clone(&self) -> State {
        State(Form::Copied(self.position().into_owned()))
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position().fmt(f)
    }
}
