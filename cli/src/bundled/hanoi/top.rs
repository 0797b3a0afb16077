//! `ransack hanoi top`.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context as _, anyhow, bail, ensure};
use itertools::Itertools;
use ransack_puzzles::hanoi::{MAX_DISKS, MAX_PEGS, Plan};

use super::args::VariantArgs;
use super::solver::SolverArgs;
use super::stream::Stream;
use crate::bundled::counted;
use crate::bundled::input::{EncodingArgs, Source, time_limit_covers};
use crate::bundled::json::Object;
use crate::shell::{Context, Exit, in_range, output};

const MAX_CASES: usize = 1_000_000;
const MAX_MEBIBYTES: usize = 16;
/// How many tops are printed between two looks at the limits.
const BATCH: usize = 4096;

#[derive(clap::Args)]
#[command(mut_args = time_limit_covers("all cases together, but not reading them"))]
pub struct Top {
    /// The number of disks. Without it, stdin holds a count of cases and then one N a line
    #[arg(value_name = "N", value_parser = in_range(0..=MAX_DISKS), allow_negative_numbers = true)]
    disks: Option<usize>,

    /// The peg to watch
    #[arg(long, default_value_t = 3, value_parser = in_range(1..=MAX_PEGS))]
    #[arg(allow_negative_numbers = true)]
    peg: u8,

    #[command(flatten)]
    variant: VariantArgs,

    #[command(flatten)]
    solver: SolverArgs,

    #[command(flatten)]
    encoding: EncodingArgs,
}

impl Top {
    pub fn run(self, context: &Context) -> anyhow::Result<Exit> {
        let (peg, pegs) = (self.peg, self.variant.rules()?.pegs());
        ensure!(peg <= pegs, "--peg: there is no peg {peg}: the pegs are 1 to {pegs}");
        let cases = match self.disks {
            Some(disks) => vec![disks],
            None => read_cases(self.encoding)?,
        };
        // Bad input is refused before anything is printed.
        for &disks in cases.iter().unique() {
            self.variant.with_disks(disks)?;
        }

        let (mut exit, mut budget) = (Exit::Yes, self.solver.budget());
        let mut out = output::stdout();
        let mut json = context.json.then(|| Object::begin(output::stdout())).transpose()?;
        if let Some(json) = &mut json {
            match self.disks {
                Some(_) => json.key("tops").map(drop)?,
                None => json.key("cases")?.begin_array()?,
            }
        }
        for &disks in &cases {
            let plan = self.solver.solve(&self.variant.with_disks(disks)?, &mut budget, context);
            exit = match (plan, &mut json) {
                (Ok(plan), Some(json)) => {
                    let mut stream = Stream::new(context, &mut budget, None);
                    json.begin_array()?;
                    self.for_each_top(&plan, &mut stream, |top| json.value(top))?;
                    json.end_array()?;
                    stream.finish()
                }
                (Ok(plan), None) => {
                    let (mut stream, mut space) = (Stream::new(context, &mut budget, None), "");
                    let print = |top| write!(out, "{}{top}", std::mem::replace(&mut space, " "));
                    self.for_each_top(&plan, &mut stream, print)?;
                    writeln!(out)?;
                    out.flush()?;
                    stream.finish()
                }
                (Err(exit), Some(json)) => json.value(()).map(|()| exit)?,
                (Err(exit), None) => exit,
            };
            if exit != Exit::Yes {
                break;
            }
        }
        if let Some(mut json) = json {
            if self.disks.is_none() {
                json.end_array()?;
            }
            json.end(matches!(exit, Exit::Yes | Exit::No))?;
        }
        Ok(exit)
    }

    /// Prints the tops that `stream` admits, with 0 for an empty peg.
    fn for_each_top(
        &self,
        plan: &Plan,
        stream: &mut Stream,
        mut print: impl FnMut(usize) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let mut tops = plan.tops(self.peg)?.map(|top| top.unwrap_or(0));
        loop {
            let batch: Vec<_> = tops.by_ref().take(BATCH).collect();
            batch[..stream.admit(batch.len())].iter().copied().try_for_each(&mut print)?;
            if batch.len() < BATCH || stream.has_stopped() {
                return Ok(());
            }
        }
    }
}

/// Reads a count of cases, and then that many numbers of disks.
fn read_cases(encoding: EncodingArgs) -> anyhow::Result<Vec<usize>> {
    let prompt = "type the number of cases, and then a number of disks for each, one a line";
    let (mut source, is_typed) = (Source::open(None, encoding, prompt)?, io::stdin().is_terminal());
    let (mut count, mut cases, mut line_number, mut bytes) = (None, Vec::new(), 0, 0);
    // A person should not have to type an end of input after the last case.
    while !(is_typed && count == Some(cases.len()))
        && let Some(lines) = source.text.read_lines().context("stdin")?
    {
        bytes += lines.len();
        ensure!(
            bytes <= MAX_MEBIBYTES << 20,
            "stdin is longer than the limit of {MAX_MEBIBYTES} MiB"
        );
        for line in lines.lines() {
            line_number += 1;
            for word in line.split_whitespace() {
                let number = |max| {
                    in_range(0..=max)(word).map_err(|why| {
                        anyhow!("stdin: line {line_number}: {why}, not '{word:.40}'")
                    })
                };
                match count {
                    None => count = Some(number(MAX_CASES)?),
                    Some(count) if cases.len() < count => cases.push(number(MAX_DISKS)?),
                    Some(count) => {
                        bail!("stdin: line {line_number}: more cases than the {count} announced")
                    }
                }
            }
        }
    }
    source.note_encoding();
    let count = count.context("give N, or a count of cases and then one N a line on stdin")?;
    let announced = counted(count as u64, "case");
    ensure!(cases.len() == count, "stdin announces {announced}, but holds {}", cases.len());
    Ok(cases)
}
