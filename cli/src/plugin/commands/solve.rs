//! `solve`.

use std::io::Write;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::ensure;
use clap::Args;
use ransack::Stop;

use super::flags::{DepthFlags, ResumableFlags};
use super::solutions::conclude;
use crate::plugin::puzzle::{Found, Solving};
use crate::plugin::{call::Call, entry::PuzzleCommand, total::note_saved};
use crate::shell::{Exit, in_range, output};

/// Solutions that come more slowly than this reach a pipe one by one.
const FLUSH_EVERY: Duration = Duration::from_millis(20);

#[derive(Args)]
pub struct Solve {
    /// Stream every solution, in move order
    #[arg(long)]
    all: bool,

    /// Print the first K solutions
    #[arg(long, value_name = "K", value_parser = in_range(1..=u64::MAX))]
    #[arg(allow_negative_numbers = true)]
    limit: Option<u64>,

    /// Find a solution in a random move order that SEED picks, with restarts
    #[arg(long, value_name = "SEED", value_parser = in_range(0..=u64::MAX))]
    #[arg(conflicts_with_all = ["all", "limit"], allow_negative_numbers = true)]
    shuffle: Option<u64>,

    /// Tell whether there is exactly one solution, and print the first two; exit 1 unless there is
    #[arg(long, conflicts_with_all = ["all", "limit", "shuffle"])]
    unique: bool,

    #[command(flatten)]
    depth: DepthFlags,

    #[command(flatten)]
    resumable: ResumableFlags,
}

impl PuzzleCommand for Solve {
    const NAME: &str = "solve";
    const ABOUT: &str = "Print the first solution, or all of them";

    fn run(self, call: Call<'_>) -> anyhow::Result<Exit> {
        let wanted =
            self.limit.unwrap_or(if self.all { u64::MAX } else { 1 + u64::from(self.unique) });
        let distinct = call.distinct;
        ensure!(
            distinct.is_none() || self.shuffle.is_none(),
            "--shuffle forgets its states at each restart, so it cannot be used with --distinct"
        );
        let is_plain = wanted == 1 && distinct.is_none() && self.shuffle.is_none();
        ensure!(
            self.resumable.checkpoint.is_none() || (is_plain && self.depth.depth_limit.is_none()),
            "--checkpoint saves the search for the first solution, so it cannot be used with --all, \
             --limit, --unique, --shuffle, --distinct or --depth-limit"
        );
        let (checkpoint, mut list) = (self.resumable.checkpoint(&call)?, SolutionList::new(&call));
        let how = self
            .shuffle
            .map_or(Solving::InOrder(checkpoint.as_ref()), |seed| Solving::WithRestarts { seed });

        let streams = wanted > 1;
        let watch = match streams {
            true => call.context.watch_stream("solving"),
            false => call.context.watch("solving"),
        };
        let controls = self.depth.apply(watch.controls(&self.resumable.limits));
        let (mut first, mut printed) = (None, Ok(()));
        let mut receive = |found| {
            if streams {
                printed = list.push(&found)
            } else {
                first = Some(found)
            }
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let outcome = match distinct {
            Some(keyed) => keyed.for_each(
                controls.solution_limit(wanted).memory_limit(call.memory_limit),
                &mut receive,
            ),
            None if streams => call.puzzle.for_each(controls.solution_limit(wanted), &mut receive),
            None => call.puzzle.first(how, controls)?.map(|found| first = found),
        };
        printed?;
        drop(watch);

        first.iter().try_for_each(|found| list.push(found))?;
        // The limit on solutions is the question here, so reaching it is an answer.
        let stop = if outcome.stop == Stop::SolutionLimit { Stop::Found } else { outcome.stop };
        let found = list.finish(stop.is_complete(), self.unique)?;
        let exit = conclude(found > 0, stop);
        if checkpoint.is_some() {
            note_saved(stop, outcome.stats);
        }
        if self.unique && found > 1 {
            output::note("there are several solutions");
            return Ok(Exit::No);
        }
        Ok(exit)
    }
}

/// Prints solutions as they come, as lines or as one JSON document.
struct SolutionList<'a> {
    call: &'a Call<'a>,
    out: output::Stdout,
    printed: u64,
    flushed: Instant,
}

impl<'a> SolutionList<'a> {
    const JSON_OPENING: &'static str = r#"{"solutions":["#;

    fn new(call: &'a Call<'a>) -> Self {
        SolutionList { call, out: output::stdout(), printed: 0, flushed: Instant::now() }
    }

    fn push(&mut self, found: &Found<'_>) -> anyhow::Result<()> {
        let (for_a_person, any) = (self.call.context.for_a_person(), self.printed > 0);
        if self.call.context.json {
            let before = if any { "," } else { Self::JSON_OPENING };
            write!(self.out, "{before}{}", found.solution.json()?)?;
        } else {
            let text = self.call.text_of(found);
            let gap = if for_a_person && any && text.contains('\n') { "\n" } else { "" };
            writeln!(self.out, "{gap}{}", output::printable(&text))?;
        }
        if for_a_person || !any || self.flushed.elapsed() > FLUSH_EVERY {
            self.out.flush()?;
            self.flushed = Instant::now();
        }
        self.printed += 1;
        Ok(())
    }

    /// Returns how many solutions there were.
    fn finish(mut self, complete: bool, asks_unique: bool) -> anyhow::Result<u64> {
        if self.call.context.json {
            write!(self.out, "{}]", if self.printed > 0 { "" } else { Self::JSON_OPENING })?;
            if asks_unique {
                let answer = complete.then(|| ["none", "one", "several"][self.printed as usize]);
                write!(self.out, r#","answer":{}"#, serde_json::json!(answer))?;
            }
            writeln!(self.out, r#","complete":{complete}}}"#)?;
        }
        self.out.flush()?;
        Ok(self.printed)
    }
}
