//! `cheapest`.

use clap::{Args, ValueEnum};
use serde_json::json;

use super::{flags::DepthFlags, solutions::print_measured};
use crate::plugin::{call::Call, entry::PuzzleCommand};
use crate::shell::{Exit, LimitArgs, MemoryArgs};

#[derive(Args)]
pub struct Cheapest {
    /// How to search
    #[arg(long, value_enum, default_value = "a-star")]
    method: Method,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    depth: DepthFlags,

    #[command(flatten)]
    memory: MemoryArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    /// A*, which remembers every state, on one thread
    AStar,
    /// IDA*, which remembers none, on every thread
    IdaStar,
}

impl PuzzleCommand for Cheapest {
    const NAME: &str = "cheapest";
    const ABOUT: &str = "Find a solution of least cost";

    fn run(self, call: Call<'_>) -> anyhow::Result<Exit> {
        let outcome = {
            let watch = call.context.watch("searching");
            let controls = self.depth.apply(watch.controls(&self.limits));
            let controls = controls.memory_limit(self.memory.memory_limit);
            let weighted =
                call.puzzle.weighted().expect("the command is offered only with its search");
            match self.method {
                Method::AStar => weighted.a_star(controls, true),
                Method::IdaStar => weighted.ida_star(controls),
            }
        };
        print_measured(&call, "cost", outcome, |found| json!(found.measure))
    }
}
