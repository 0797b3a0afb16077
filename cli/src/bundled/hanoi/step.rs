//! `ransack hanoi step`.

use ransack_puzzles::hanoi::BigUint;
use serde_json::json;

use super::args::PuzzleArgs;
use crate::shell::{Context, Exit, output};

#[derive(clap::Args)]
pub struct Step {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// Which move, from 1 to 2^N - 1
    #[arg(value_name = "K", value_parser = move_number, allow_negative_numbers = true)]
    number: BigUint,
}

fn move_number(text: &str) -> Result<BigUint, &'static str> {
    text.trim().parse().map_err(|_| "expected a whole number from 1 to 2^N - 1")
}

impl Step {
    pub fn run(self, context: &Context) -> anyhow::Result<Exit> {
        let step = self.puzzle.build()?.step(&self.number)?;
        let (disk, mv, position) = (step.disk, step.mv, step.position.to_string());
        if context.json {
            let (from, to) = (mv.from, mv.to);
            output::json(&json!({ "disk": disk, "from": from, "to": to, "position": position }))?;
        } else {
            output::line(format_args!("disk {disk}: {mv}\nposition: {position}"))?;
        }
        Ok(Exit::Yes)
    }
}
