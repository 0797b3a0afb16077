//! `shortest`.

use clap::Args;
use serde_json::json;

use super::solutions::{conclude, print_text};
use crate::plugin::{call::Call, entry::PuzzleCommand, puzzle::OFFERED};
use crate::shell::{Exit, LimitArgs, MemoryArgs, output};

#[derive(Args)]
pub struct Shortest {
    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    memory: MemoryArgs,
}

impl PuzzleCommand for Shortest {
    const NAME: &str = "shortest";
    const ABOUT: &str = "Find a solution of fewest moves";

    fn run(self, call: Call<'_>) -> anyhow::Result<Exit> {
        let outcome = {
            let watch = call.context.watch("searching");
            let controls = watch.controls(&self.limits).memory_limit(self.memory.memory_limit);
            call.puzzle.shortest(controls).expect(OFFERED)
        };
        let (found, complete) = (outcome.value.as_ref(), outcome.is_complete());
        let length = found.map(|found| call.after.len() + found.path.len());
        if call.context.json {
            let solution = found.map(|found| found.solution.json()).transpose()?;
            output::json(&json!({ "length": length, "solution": solution, "complete": complete }))?;
        } else if let Some((length, found)) = length.zip(found) {
            print_text(&call, "length", &length.to_string(), found)?;
        }
        Ok(conclude(found.is_some(), outcome.stop))
    }
}
