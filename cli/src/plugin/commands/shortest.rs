//! `shortest`.

use clap::Args;
use serde_json::json;

use super::solutions::print_measured;
use crate::plugin::{call::Call, entry::PuzzleCommand};
use crate::shell::{Exit, LimitArgs, MemoryArgs};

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
            call.puzzle.shortest(controls).expect("the command is offered only with its search")
        };
        print_measured(&call, "length", outcome, |found| json!(call.after.len() + found.path.len()))
    }
}
