//! `ransack hanoi explore`.

use std::io::{self, Write};

use indicatif::HumanCount;
use ransack::{Outcome, Stop};
use serde::Serialize;

use super::args::PuzzleArgs;
use super::solver::say_what_fits;
use crate::shell::{Context, Exit, LimitArgs, MemoryArgs, output};

const BAR_WIDTH: f64 = 40.0;

#[derive(clap::Args)]
pub struct Explore {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    memory: MemoryArgs,
}

#[derive(Serialize)]
struct Exploration<'a> {
    states: u64,
    layers: &'a [u64],
    complete: bool,
}

impl Explore {
    pub fn run(self, context: &Context) -> anyhow::Result<Exit> {
        let (puzzle, bytes) = (self.puzzle.build()?, self.memory.memory_limit);
        let Outcome { value: layers, stop, .. } = {
            let watch = context.watch("exploring");
            puzzle.explore(watch.controls(&self.limits).memory_limit(bytes))
        };
        let found = Exploration {
            states: layers.iter().sum(),
            layers: &layers,
            complete: stop.is_complete(),
        };
        if context.json {
            output::json(&found)?;
        } else if context.for_a_person() {
            print_chart(&found)?;
        } else {
            print_columns(&layers)?;
        }
        let exit = Exit::Yes.unless_stopped(stop);
        if stop == Stop::MemoryLimit {
            say_what_fits(&puzzle, puzzle.explorable_disks(bytes), bytes);
        }
        Ok(exit)
    }
}

fn print_columns(layers: &[u64]) -> io::Result<()> {
    let mut out = output::stdout();
    for (distance, positions) in layers.iter().enumerate() {
        writeln!(out, "{distance}\t{positions}")?;
    }
    out.flush()
}

fn print_chart(found: &Exploration) -> io::Result<()> {
    let mut out = output::stdout();
    let widest = found.layers.iter().copied().max().unwrap_or(1);
    writeln!(out, "distance    positions")?;
    for (distance, &positions) in found.layers.iter().enumerate() {
        let bar = "█".repeat((positions as f64 / widest as f64 * BAR_WIDTH).round() as usize);
        writeln!(out, "{distance:>8} {:>12}  {bar}", HumanCount(positions).to_string())?;
    }
    let label = if found.complete { "in all" } else { "so far" };
    writeln!(out, "{label:>8} {:>12}", HumanCount(found.states).to_string())?;
    out.flush()
}
