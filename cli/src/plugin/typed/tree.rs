//! The depth-first searches of `solve` and `count`, on each traversal.

use std::ops::ControlFlow;

use ransack::mode::{EveryPath, Layout, Lockstep, Parallel};
use ransack::store::{self, Checkpoint};
use ransack::{
    After, Controls, Masked, Outcome, Packed, Problem, Search, Shuffled, SolutionOf, Undoable,
};

use super::Puzzle;
use crate::plugin::puzzle::{Counted, Solving};

pub type Counter<P> = fn(After<&P>, Controls<'_>, Option<&Checkpoint>) -> Counted;

pub fn count_recursively<P: Puzzle>(
    puzzle: P,
    controls: Controls,
    file: Option<&Checkpoint>,
) -> Counted {
    count(Search::new(puzzle).controls(controls).parallel(), file)
}

pub fn count_in_place<P: Puzzle + Undoable>(
    puzzle: P,
    controls: Controls,
    file: Option<&Checkpoint>,
) -> Counted {
    count(Search::new(puzzle).controls(controls).parallel().in_place(), file)
}

pub fn count_in_lockstep<P: Puzzle + Masked>(
    puzzle: P,
    controls: Controls,
    file: Option<&Checkpoint>,
) -> Counted {
    count_unordered(Search::new(puzzle).controls(controls).parallel().lockstep(), file)
}

pub fn count_in_lanes<P: Puzzle + Packed<N>, const N: usize>(
    puzzle: P,
    controls: Controls,
    file: Option<&Checkpoint>,
) -> Counted {
    count_unordered(Search::new(puzzle).controls(controls).parallel().lanes(), file)
}

fn count<P: Puzzle>(
    search: Search<'_, P, Parallel, impl EveryPath<P>>,
    file: Option<&Checkpoint>,
) -> Counted {
    match file {
        Some(file) => search.count_resumable(file),
        None => Ok(search.count()),
    }
}

fn count_unordered<P: Puzzle + Masked, L: Layout<P, Stack: Send>>(
    search: Search<'_, P, Parallel, Lockstep<L>>,
    file: Option<&Checkpoint>,
) -> Counted {
    match file {
        Some(file) => search.count_resumable(file),
        None => Ok(search.count()),
    }
}

type Start<'c, 'p, P> = Search<'c, After<&'p P>, Parallel>;
type Receive<'a, P> = &'a mut dyn FnMut(SolutionOf<P>) -> ControlFlow<()>;
type First<P> = Result<Outcome<Option<SolutionOf<P>>>, store::Error>;

pub struct Solvers<P: Problem> {
    pub first: fn(Start<'_, '_, P>, Solving<'_>) -> First<P>,
    pub for_each: fn(Start<'_, '_, P>, Receive<'_, P>) -> Outcome<()>,
}

impl<P: Puzzle> Solvers<P> {
    pub fn by_copies() -> Self {
        Solvers {
            first: |search, how| first(search, how),
            for_each: |search, receive| search.for_each(receive),
        }
    }

    pub fn in_place() -> Self
    where
        P: Undoable,
    {
        Solvers {
            first: |search, how| first(search.in_place(), how),
            for_each: |search, receive| search.in_place().for_each(receive),
        }
    }
}

fn first<P: Puzzle, O>(search: Search<'_, P, Parallel, O>, how: Solving<'_>) -> First<P>
where
    O: EveryPath<P> + EveryPath<Shuffled<P>>,
{
    match how {
        Solving::InOrder(Some(file)) => search.first_resumable(file),
        Solving::InOrder(None) => Ok(search.first()),
        Solving::WithRestarts { seed } => Ok(search.first_with_restarts(seed)),
    }
}
