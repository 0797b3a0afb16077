//! `solve`.

use std::io::Write;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::ensure;
use clap::Args;
use ransack::Stop;

use super::{flags::DepthFlags, solutions::conclude};
use crate::plugin::{call::Call, entry::PuzzleCommand, puzzle::Found};
use crate::shell::{Exit, LimitArgs, in_range, output};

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

    #[command(flatten)]
    depth: DepthFlags,

    #[command(flatten)]
    limits: LimitArgs,
}

impl PuzzleCommand for Solve {
    const NAME: &str = "solve";
    const ABOUT: &str = "Print the first solution, or all of them";

    fn run(self, call: Call<'_>) -> anyhow::Result<Exit> {
        let wanted = self.limit.unwrap_or(if self.all { u64::MAX } else { 1 });
        let distinct = call.distinct;
        ensure!(
            distinct.is_none() || self.shuffle.is_none(),
            "--shuffle forgets its states at each restart, so it cannot be used with --distinct"
        );
        let mut list = SolutionList::new(&call);

        let streams = wanted > 1;
        let watch = match streams {
            true => call.context.watch_stream("solving"),
            false => call.context.watch("solving"),
        };
        let controls = self.depth.apply(watch.controls(&self.limits));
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
            None => call.puzzle.first(controls, self.shuffle).map(|found| first = found),
        };
        printed?;
        drop(watch);

        first.iter().try_for_each(|found| list.push(found))?;
        // The limit on solutions is the question here, so reaching it is an answer.
        let stop = if outcome.stop == Stop::SolutionLimit { Stop::Found } else { outcome.stop };
        let any = list.finish(stop.is_complete())?;
        Ok(conclude(any, stop))
    }
}

/// Prints solutions as they come, as lines or as one JSON document.
struct SolutionList<'a> {
    call: &'a Call<'a>,
    out: output::Stdout,
    any: bool,
    flushed: Instant,
}

impl<'a> SolutionList<'a> {
    const JSON_OPENING: &'static str = r#"{"solutions":["#;

    fn new(call: &'a Call<'a>) -> Self {
        SolutionList { call, out: output::stdout(), any: false, flushed: Instant::now() }
    }

    fn push(&mut self, found: &Found<'_>) -> anyhow::Result<()> {
        let for_a_person = self.call.context.for_a_person();
        if self.call.context.json {
            let before = if self.any { "," } else { Self::JSON_OPENING };
            write!(self.out, "{before}{}", found.solution.json()?)?;
        } else {
            let text = self.call.text_of(found);
            let gap = if for_a_person && self.any && text.contains('\n') { "\n" } else { "" };
            writeln!(self.out, "{gap}{}", output::printable(&text))?;
        }
        if for_a_person || !self.any || self.flushed.elapsed() > FLUSH_EVERY {
            self.out.flush()?;
            self.flushed = Instant::now();
        }
        self.any = true;
        Ok(())
    }

    /// Returns whether there was any solution.
    fn finish(mut self, complete: bool) -> anyhow::Result<bool> {
        if self.call.context.json {
            let opening = if self.any { "" } else { Self::JSON_OPENING };
            writeln!(self.out, r#"{opening}],"complete":{complete}}}"#)?;
        }
        self.out.flush()?;
        Ok(self.any)
    }
}
