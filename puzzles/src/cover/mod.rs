//! Exact cover: choose *options* so that each *item* is in exactly one of them.
//!
//! Tilings, sudoku and many schedules have this form. A [`Builder`] takes items and options in your
//! own types, and [`str::parse`] reads the text format of Donald Knuth's DLX programs. Both give an
//! [`ExactCover`], which is an ordinary [`Problem`].
//!
//! ```
//! use ransack::Search;
//! use ransack_puzzles::cover::Builder;
//!
//! // Cover a strip of four cells with tiles of one cell or two.
//! let mut builder = Builder::new();
//! for cell in 0..4 {
//!     builder.primary(cell)?;
//! }
//! for tile in [0..1, 1..2, 2..3, 3..4, 0..2, 1..3, 2..4] {
//!     builder.option(tile.clone(), tile)?;
//! }
//! let strip = builder.build();
//!
//! assert_eq!(Search::new(&strip).in_place().count().value, 5);
//! let last = Search::new(&strip).in_place().all().value.pop().unwrap();
//! assert!(last.moves.iter().map(|&number| strip.option(number)).eq(&[0..2, 2..4]));
//! # Ok::<(), ransack_puzzles::cover::Error>(())
//! ```

// `branching` defines the search tree. Three forms of a state follow it, and differ only in speed:
// a `Position` is small and is copied, while `Sparse` and `Table` are changed in place, in a `Stack`.
mod bit_set;
mod branching;
mod builder;
mod cpu;
mod key;
mod matrix;
mod move_counts;
mod payback;
mod position;
mod sparse;
mod stack;
mod state;
mod table;
mod text;
mod transpose;

use std::fmt;

use ransack::{Keyed, Moves, Problem, Undoable};

pub use builder::{Builder, Error};
pub use key::Key;
use matrix::Matrix;
pub use state::State;
pub use text::ParseError;

/// An exact cover problem, with items of type `I` and options that are labelled with an `O`.
///
/// A move is the number of an option, from 0 in the order in which the options were added, so a
/// solution's moves are its options. Each set of options is found once.
///
/// Search it [`in_place`](ransack::Search::in_place) wherever the search allows that. Without it,
/// every move copies a bit for each option and looks at every item that is not yet covered.
///
/// # Move order
///
/// A state branches on the primary item that leaves the fewest moves, and of several such on the
/// first. The moves are that item's remaining options, in their order; if the item needs `n` more,
/// the last `n - 1` are not moves. Checkpoints store this order, so it never changes.
#[derive(Clone)]
pub struct ExactCover<I = String, O = String> {
    matrix: Matrix,
    primary_items: Vec<I>,
    labels: Vec<O>,
}

impl<I, O> ExactCover<I, O> {
    /// The label of the option `number`. In a parsed problem, that is the option's text.
    ///
    /// # Panics
    /// If there is no such option.
    pub fn option(&self, number: usize) -> &O {
        &self.labels[number]
    }

    /// The item that the moves of `state` cover, or that has too few options left if there are no
    /// moves. A solution has no such item.
    pub fn next_item(&self, state: &State) -> Option<&I> {
        state.branch().item().map(|item| &self.primary_items[item])
    }

    /// The numbers of the options that have no primary item, and so are in no solution.
    pub fn left_out(&self) -> impl Iterator<Item = usize> {
        (0..self.labels.len()).filter(|&option| self.matrix.is_left_out(option))
    }
}

impl<I, O> fmt::Debug for ExactCover<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ExactCover")
            .field("primary_items", &self.primary_items.len())
            .field("options", &self.labels.len())
            .finish_non_exhaustive()
    }
}

impl<I, O> Problem for ExactCover<I, O> {
    type State = State;
    /// The number of an option, from 0.
    type Move = usize;

    fn start(&self) -> State {
        State::start(&self.matrix)
    }

    #[inline(always)]
    fn moves(&self, state: &State, out: &mut impl Moves<usize>) {
        state.moves(&self.matrix, out);
    }

    #[inline]
    fn apply(&self, state: &State, &option: &usize) -> State {
        state.after(&self.matrix, option)
    }

    #[inline(always)]
    fn is_solution(&self, state: &State) -> bool {
        state.branch().item().is_none()
    }

    fn heap_size(&self, state: &State) -> usize {
        state.heap_size()
    }
}

impl<I, O> Undoable for ExactCover<I, O> {
    #[inline(always)]
    fn make(&self, state: &mut State, &option: &usize) {
        state.make(&self.matrix, option);
    }

    #[inline(always)]
    fn undo(&self, state: &mut State, &option: &usize) {
        state.undo(&self.matrix, option);
    }
}

impl<I, O> Keyed for ExactCover<I, O> {
    type Key = Key;

    #[inline]
    fn key(&self, state: &State) -> Key {
        Key::of(&self.matrix, &state.position())
    }
}

fn capacity_bytes<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}
