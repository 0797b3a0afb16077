//! The commands that print solutions: `solve`, `best` and `shortest`.

use std::fmt::Debug;
use std::io::{BufWriter, StdoutLock, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use clap::Args;
use ransack::{Objective, Outcome, Search, SolutionOf, Stop};
use serde_json::{Value, json};

use super::flags::{ResumableFlags, ShortestFlags, SolveFlags};
use super::{Puzzle, commands::Call, count, keyed::Searches};
use crate::shell::{Exit, output};

/// Solutions that come more slowly than this reach a pipe one by one.
const FLUSH_EVERY: Duration = Duration::from_millis(20);

pub type Best<A, P> = fn(&Call<A, P>) -> anyhow::Result<Exit>;

pub fn solve<A: Args, P: Puzzle>(call: &Call<A, P>) -> anyhow::Result<Exit> {
    let flags: SolveFlags = call.flags()?;
    let wanted = flags.limit.unwrap_or(if flags.all { u64::MAX } else { 1 });
    let distinct = call.distinct()?;
    let mut list = SolutionList::new(call);

    let streams = wanted > 1 && distinct.is_none();
    let watch = match streams {
        true => call.context.watch_stream("solving"),
        false => call.context.watch("solving"),
    };
    let controls = flags.depth.apply(watch.controls(&flags.limits));
    let search = |controls| Search::new(&call.puzzle).controls(controls).parallel();
    let unprinted = if let Some((keyed, memory)) = distinct {
        (keyed.all)(&call.puzzle, controls.solution_limit(wanted).memory_limit(memory))
    } else if streams {
        let mut printed = Ok(());
        let outcome = search(controls.solution_limit(wanted)).for_each(|solution| {
            printed = list.push(&solution);
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        printed?;
        outcome.map(|()| Vec::new())
    } else {
        search(controls).first().map(Vec::from_iter)
    };
    drop(watch);

    unprinted.value.iter().try_for_each(|solution| list.push(solution))?;
    // The limit on solutions is the question here, so reaching it is an answer.
    let stop = if unprinted.stop == Stop::SolutionLimit { Stop::Found } else { unprinted.stop };
    let any = list.finish(stop.is_complete())?;
    Ok(conclude(any, stop))
}

pub fn best<A: Args, P>(call: &Call<A, P>) -> anyhow::Result<Exit>
where
    P: Puzzle + Objective<Score: Debug + Send + Sync>,
{
    let flags: ResumableFlags = call.flags()?;
    let checkpoint = call.checkpoint(&flags)?;
    let outcome = {
        let watch = call.context.watch("optimising");
        let search = Search::new(&call.puzzle).controls(watch.controls(&flags.limits)).parallel();
        match &checkpoint {
            Some(file) => search.best_resumable(file)?,
            None => search.best(),
        }
    };
    let is_saved = checkpoint.is_some() && !outcome.is_complete();
    let measured =
        |best: ransack::ScoredOf<P, P::Score>| (json!(format!("{:?}", best.score)), best.into());
    let exit = print_measured(call, "score", outcome.map(|best| best.map(measured)))?;
    if is_saved {
        count::note_saved();
    }
    Ok(exit)
}

pub fn shortest<A: Args, P: Puzzle>(
    call: &Call<A, P>,
    keyed: &Searches<P>,
) -> anyhow::Result<Exit> {
    let flags: ShortestFlags = call.flags()?;
    let outcome = {
        let watch = call.context.watch("searching");
        let controls = watch.controls(&flags.limits).memory_limit(flags.memory.memory_limit);
        (keyed.shortest)(&call.puzzle, controls)
    };
    let measured = |solution: SolutionOf<P>| (json!(solution.moves.len()), solution);
    print_measured(call, "length", outcome.map(|found| found.map(measured)))
}

/// Prints a solution's score or length, and then the solution.
fn print_measured<A, P: Puzzle>(
    call: &Call<A, P>,
    name: &str,
    outcome: Outcome<Option<(Value, SolutionOf<P>)>>,
) -> anyhow::Result<Exit> {
    let complete = outcome.is_complete();
    let (measure, solution) = outcome.value.unzip();
    if call.context.json {
        let solution = solution.as_ref().map(|found| call.json_of(found)).transpose()?;
        output::json(&json!({ name: measure, "solution": solution, "complete": complete }))?;
    } else if let (Some(measure), Some(solution)) = (measure, &solution) {
        let measure = measure.as_str().map_or_else(|| measure.to_string(), String::from);
        let label = if call.context.for_a_person() { format!("{name} ") } else { String::new() };
        let text = format!("{label}{measure}\n{}", call.text_of(solution));
        output::line(output::printable(&text))?;
    }
    Ok(conclude(solution.is_some(), outcome.stop))
}

fn conclude(found_any: bool, stop: Stop) -> Exit {
    if !found_any && stop.is_complete() {
        output::note("there is no solution");
    }
    Exit::answer(found_any).unless_stopped(stop)
}

impl<A, P: Puzzle> Call<'_, A, P> {
    fn text_of(&self, solution: &SolutionOf<P>) -> String {
        let draw = self.plugin.draw.as_ref().filter(|_| self.context.for_a_person());
        draw.unwrap_or(&self.plugin.show)(&self.puzzle, solution)
    }

    fn json_of(&self, solution: &SolutionOf<P>) -> serde_json::Result<Value> {
        match &self.plugin.json {
            Some(convert) => convert(&self.puzzle, solution),
            None => Ok((self.plugin.show)(&self.puzzle, solution).into()),
        }
    }
}

/// Prints solutions as they come, as lines or as one JSON document.
struct SolutionList<'a, A, P: Puzzle> {
    call: &'a Call<'a, A, P>,
    out: BufWriter<StdoutLock<'static>>,
    any: bool,
    flushed: Instant,
}

impl<'a, A, P: Puzzle> SolutionList<'a, A, P> {
    const JSON_OPENING: &'static str = r#"{"solutions":["#;

    fn new(call: &'a Call<'a, A, P>) -> Self {
        SolutionList { call, out: output::stdout(), any: false, flushed: Instant::now() }
    }

    fn push(&mut self, solution: &SolutionOf<P>) -> anyhow::Result<()> {
        let for_a_person = self.call.context.for_a_person();
        if self.call.context.json {
            let before = if self.any { "," } else { Self::JSON_OPENING };
            write!(self.out, "{before}{}", self.call.json_of(solution)?)?;
        } else {
            let text = self.call.text_of(solution);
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
