//! The puzzle as the page sees it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use serde::Serialize;

use crate::plugin::definition::Definition;
use crate::plugin::puzzle::{AnyPuzzle, State};

/// The most moves in a path.
pub const DEEPEST: usize = 100_000;

/// An error is a sentence for the user.
pub type Answer<T> = Result<T, String>;

pub struct Viewer<'a> {
    pub definition: &'a Definition,
    pub puzzle: &'a dyn AnyPuzzle,
    /// The puzzle's arguments, for the title.
    pub instance: String,
    pub time_limit: Duration,
    pub memory_limit: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Open,
    Solution,
    Dead,
    Repeat,
    Cut,
    Panic,
}

impl Kind {
    /// A solution is one however often it is met. A state on the way to the best may not be cut.
    pub fn of(state: &State<'_>, is_repeat: bool, may_be_cut: bool) -> Kind {
        let has_moves = state.width() > 0;
        if state.is_solution() {
            Kind::Solution
        } else if is_repeat {
            Kind::Repeat
        } else if !has_moves {
            Kind::Dead
        } else if may_be_cut && state.is_cut() {
            Kind::Cut
        } else {
            Kind::Open
        }
    }
}

impl Viewer<'_> {
    /// An instance of its own for one request, which knows no best solution yet.
    pub fn after(&self, path: &[usize]) -> Answer<Box<dyn AnyPuzzle + '_>> {
        if path.len() > DEEPEST {
            return Err(format!("The page follows paths of up to {DEEPEST} moves."));
        }
        self.puzzle.after(path).map_err(|why| format!("That is no position: {why}."))
    }
}

/// The state that `path` leads to from `start`. [`Viewer::after`] has checked the path.
pub fn follow<'p>(start: State<'p>, path: &[usize]) -> State<'p> {
    path.iter().fold(start, |state, &index| state.child(index))
}

/// Runs `work`, and turns a panic of the puzzle into a message.
pub fn caught<T>(work: impl FnOnce() -> T) -> Answer<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let literal = payload.downcast_ref::<&str>().map(|&text| text.to_owned());
        let message = literal.or_else(|| payload.downcast::<String>().ok().map(|text| *text));
        format!("The puzzle panicked: {}", clipped(message.unwrap_or_default(), 1000))
    })
}

pub fn clipped(mut text: String, most_chars: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(most_chars) {
        text.replace_range(end.., "…");
    }
    text
}
