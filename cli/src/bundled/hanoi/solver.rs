//! Getting a solution, or saying why there is none, for the commands that need one.

use bytesize::ByteSize;
use ransack::{Outcome, Stop};
use ransack_puzzles::hanoi::{Hanoi, Plan};
use serde_json::json;

use super::stream::Budget;
use crate::bundled::counted;
use crate::shell::{Context, Exit, LimitArgs, MemoryArgs, output};

#[derive(clap::Args)]
pub struct SolverArgs {
    /// Have the engine find the moves, even where a formula gives them
    #[arg(long)]
    search: bool,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    memory: MemoryArgs,
}

impl SolverArgs {
    /// Starts the clock.
    pub fn budget(&self) -> Budget {
        Budget::new(self.limits)
    }

    /// A shortest solution, or else the exit status, with the reason given on stderr.
    pub fn solve(
        &self,
        puzzle: &Hanoi,
        budget: &mut Budget,
        context: &Context,
    ) -> Result<Plan, Exit> {
        let bytes = self.memory.memory_limit;
        let Outcome { value, stop, stats, .. } = {
            let watch = context.watch("searching");
            let controls = budget.controls(&watch).memory_limit(bytes);
            if self.search { puzzle.search(controls) } else { puzzle.solve(controls) }
        };
        budget.nodes += stats.nodes;
        if let Some(plan) = value {
            if !plan.is_proven() && !context.json {
                output::note("that no solution is shorter rests on the Frame–Stewart conjecture");
            }
            return Ok(plan);
        }
        let exit = Exit::No.unless_stopped(stop);
        if stop.is_complete() {
            output::note("the goal cannot be reached with the allowed moves");
        } else if stop == Stop::MemoryLimit {
            say_what_fits(puzzle, puzzle.searchable_disks(bytes), bytes);
        }
        Err(exit)
    }
}

/// Ends a command that got no solution. In JSON, `field` would have held its result.
pub fn without_solution(field: &str, exit: Exit, context: &Context) -> anyhow::Result<Exit> {
    if context.json {
        output::json(&json!({ field: null, "complete": exit == Exit::No }))?;
    }
    Ok(exit)
}

pub fn say_what_fits(puzzle: &Hanoi, estimate: usize, bytes: u64) {
    let disks = counted(estimate.min(puzzle.disks().saturating_sub(1)) as u64, "disk");
    let (pegs, limit) = (puzzle.rules().pegs(), ByteSize(bytes));
    output::note(format_args!(
        "about {disks} on {pegs} pegs would fit in {limit}; for more, raise --memory-limit"
    ));
}
