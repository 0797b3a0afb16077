//! The searches that need an opt-in trait, captured where the trait is known to hold.

use std::{fmt::Debug, ops::ControlFlow};

use ransack::mode::{EveryPath, Layout, Lockstep, Parallel};
use ransack::petgraph::{algo::toposort, graph::DiGraph};
use ransack::store::{self, Checkpoint};
use ransack::{
    Controls, Keyed, Masked, Outcome, Packed, Problem, Search, Shuffled, SolutionOf, Undoable,
};

/// What every command needs of a puzzle.
pub trait Puzzle: Problem<State: Debug + Send + Sync, Move: Debug + Send + Sync> + Sync {}

impl<P: Problem<State: Debug + Send + Sync, Move: Debug + Send + Sync> + Sync> Puzzle for P {}

pub type Counted = Result<Outcome<u64>, store::Error>;
pub type Counter<P> = fn(&P, Controls<'_>, Option<&Checkpoint>) -> Counted;

pub fn count_recursively<P: Puzzle>(
    puzzle: &P,
    controls: Controls,
    file: Option<&Checkpoint>,
) -> Counted {
    count(search(puzzle, controls), file)
}

fn search<'a, 'p, P: Puzzle>(puzzle: &'p P, controls: Controls<'a>) -> Search<'a, &'p P, Parallel> {
    Search::new(puzzle).controls(controls).parallel()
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

pub fn count_in_lockstep<P>(puzzle: &P, controls: Controls, file: Option<&Checkpoint>) -> Counted
where
    P: Puzzle + Masked,
{
    count_unordered(search(puzzle, controls).lockstep(), file)
}

pub fn count_in_lanes<P, const N: usize>(
    puzzle: &P,
    controls: Controls,
    file: Option<&Checkpoint>,
) -> Counted
where
    P: Puzzle + Packed<N>,
{
    count_unordered(search(puzzle, controls).lanes(), file)
}

pub fn count_in_place<P>(puzzle: &P, controls: Controls, file: Option<&Checkpoint>) -> Counted
where
    P: Puzzle + Undoable,
{
    count(search(puzzle, controls).in_place(), file)
}

type Receive<'a, P> = &'a mut dyn FnMut(SolutionOf<P>) -> ControlFlow<()>;
type Found<P> = Outcome<Option<SolutionOf<P>>>;

/// The searches of `solve`.
pub struct Solvers<P: Problem> {
    /// With restarts, if it is given a seed.
    pub first: fn(&P, Controls<'_>, Option<u64>) -> Found<P>,
    pub for_each: fn(&P, Controls<'_>, Receive<'_, P>) -> Outcome<()>,
}

impl<P: Puzzle> Solvers<P> {
    pub fn by_copies() -> Self {
        Solvers {
            first: |puzzle, controls, seed| first(search(puzzle, controls), seed),
            for_each: |puzzle, controls, receive| search(puzzle, controls).for_each(receive),
        }
    }

    pub fn in_place() -> Self
    where
        P: Undoable,
    {
        Solvers {
            first: |puzzle, controls, seed| first(search(puzzle, controls).in_place(), seed),
            for_each: |puzzle, controls, receive| {
                search(puzzle, controls).in_place().for_each(receive)
            },
        }
    }
}

fn first<P: Puzzle, O>(search: Search<'_, P, Parallel, O>, seed: Option<u64>) -> Found<P>
where
    O: EveryPath<P> + EveryPath<Shuffled<P>>,
{
    match seed {
        Some(seed) => search.first_with_restarts(seed),
        None => search.first(),
    }
}

/// Whether the states nearest the start have a cycle, which makes the tree endless.
pub fn shows_a_cycle<P: Keyed>(puzzle: &P, controls: Controls<'_>) -> bool {
    const MOST_STATES: usize = 10_000;
    let states = Search::new(puzzle).controls(controls).state_graph(MOST_STATES).value;
    toposort(&states, None).is_err()
}

type Run<P, T> = fn(&P, Controls<'_>) -> Outcome<T>;
type StateGraph<P> = DiGraph<<P as Problem>::State, <P as Problem>::Move>;

pub struct KeyedSearches<P: Problem> {
    pub all: Run<P, Vec<SolutionOf<P>>>,
    pub count: Run<P, u64>,
    pub graph: fn(&P, Controls<'_>, usize) -> Outcome<StateGraph<P>>,
}

impl<P: Puzzle + Keyed<Key: Send + Sync>> KeyedSearches<P> {
    pub fn new() -> Self {
        KeyedSearches {
            all: |puzzle, controls| Search::new(puzzle).controls(controls).distinct().all(),
            count: |puzzle, controls| Search::new(puzzle).controls(controls).distinct().count(),
            graph: |puzzle, controls, most| {
                Search::new(puzzle).controls(controls).state_graph(most)
            },
        }
    }
}
