//! The searches that need `Keyed`, captured where the trait is known to hold.

use clap::Args;
use ransack::petgraph::graph::DiGraph;
use ransack::{Controls, Keyed, Outcome, Problem, Search, SolutionOf};

use super::{Puzzle, commands::Call, flags::DistinctFlags};

type Run<P, T> = fn(&P, Controls<'_>) -> Outcome<T>;
type StateGraph<P> = DiGraph<<P as Problem>::State, <P as Problem>::Move>;

pub struct Searches<P: Problem> {
    pub shortest: Run<P, Option<SolutionOf<P>>>,
    pub all: Run<P, Vec<SolutionOf<P>>>,
    pub count: Run<P, u64>,
    pub graph: fn(&P, Controls<'_>, usize) -> Outcome<StateGraph<P>>,
}

impl<P: Puzzle + Keyed<Key: Send + Sync>> Searches<P> {
    pub fn new() -> Self {
        Searches {
            shortest: |puzzle, controls| {
                Search::new(puzzle).controls(controls).parallel().shortest()
            },
            all: |puzzle, controls| Search::new(puzzle).controls(controls).distinct().all(),
            count: |puzzle, controls| Search::new(puzzle).controls(controls).distinct().count(),
            graph: |puzzle, controls, most| {
                Search::new(puzzle).controls(controls).state_graph(most)
            },
        }
    }
}

impl<A: Args, P: Puzzle> Call<'_, A, P> {
    /// The keyed searches and their memory limit, if `--distinct` was given.
    pub fn distinct(&self) -> anyhow::Result<Option<(&Searches<P>, u64)>> {
        let Some(searches) = &self.plugin.keyed else { return Ok(None) };
        let flags: DistinctFlags = self.flags()?;
        Ok(flags.distinct.then_some((searches, flags.memory.memory_limit)))
    }
}
