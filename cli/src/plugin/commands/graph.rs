//! `graph`.

use std::fmt::Formatter;
use std::io::{self, Write};

use clap::Args;
use ransack::Stop;
use serde::ser::{SerializeMap, Serializer};

use crate::plugin::{call::Call, entry::PuzzleCommand};
use crate::shell::{DotText, Exit, LimitArgs, in_range, output};

const MOST_DRAWN_STATES: usize = 10_000_000;

#[derive(Args)]
pub struct Graph {
    /// Draw only the first D moves
    #[arg(long, value_name = "D", value_parser = in_range(0..=MOST_DRAWN_STATES))]
    #[arg(allow_negative_numbers = true)]
    depth: Option<usize>,

    /// Stop after drawing this many states
    #[arg(long, value_name = "N", value_parser = in_range(1..=MOST_DRAWN_STATES))]
    #[arg(default_value = "100000", allow_negative_numbers = true, help_heading = "Limits")]
    state_limit: usize,

    #[command(flatten)]
    limits: LimitArgs,
}

impl PuzzleCommand for Graph {
    const NAME: &str = "graph";
    const ABOUT: &str = "Print the search tree as Graphviz DOT";

    fn run(self, call: Call<'_>) -> anyhow::Result<Exit> {
        let most = self.state_limit;
        let mut outcome = {
            let watch = call.context.watch("exploring");
            let mut controls = watch.controls(&self.limits);
            if let Some(depth) = self.depth {
                controls = controls.depth_limit(depth);
            }
            match call.distinct {
                Some(keyed) => keyed.state_graph(controls.memory_limit(call.memory_limit), most),
                None => call.puzzle.tree_graph(controls, most),
            }
        };
        // A graph cut by `--depth` is the graph that was asked for.
        if outcome.stop == Stop::DepthLimit {
            outcome.stop = Stop::Exhausted;
        }
        let write = |out: &mut Formatter<'_>, goes_on: &dyn Fn() -> bool| {
            outcome.value.write_dot(out, goes_on)
        };
        let dot = DotText::new(&outcome, &self.limits, &write);
        if call.context.json { print_json(&dot) } else { print_text(&dot) }?;

        let stop = dot.stop.get();
        if stop == Stop::StateLimit {
            output::note(format_args!(
                "partial result: only {most} states are drawn; cut the graph with --depth, or raise \
             --state-limit"
            ));
            return Ok(Exit::Partial);
        }
        Ok(Exit::Yes.unless_stopped(stop))
    }
}

fn print_text(dot: &DotText<'_>) -> io::Result<()> {
    const MARK: &str = "// partial\n";
    let (mut out, was_complete) = (output::stdout(), dot.stop.get().is_complete());
    write!(out, "{}{dot}", if was_complete { "" } else { MARK })?;
    if was_complete && !dot.stop.get().is_complete() {
        write!(out, "{MARK}")?;
    }
    out.flush()
}

/// `states` and `complete` come last, as they are known only once the text has been printed.
fn print_json(dot: &DotText<'_>) -> io::Result<()> {
    let mut out = output::stdout();
    let mut json = serde_json::Serializer::new(&mut out);
    let mut document = json.serialize_map(None)?;
    document.serialize_entry("dot", &format_args!("{dot}"))?;
    document.serialize_entry("states", &dot.states)?;
    document.serialize_entry("complete", &dot.stop.get().is_complete())?;
    document.end()?;
    writeln!(out)?;
    out.flush()
}
