//! From a file to a problem, with notes on what its author may not have meant.

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Context as _, Result};
use ransack::{Problem, moves_of};
use ransack_puzzles::cover::ExactCover;

use crate::bundled::input::{EncodingArgs, Source};
use crate::shell::output;

#[derive(clap::Args)]
pub struct ProblemFile {
    /// A line of items and then a line for each option, as in Knuth's DLX programs; - for stdin
    #[arg(value_name = "FILE")]
    file: PathBuf,

    #[command(flatten)]
    encoding: EncodingArgs,
}

/// Reads the file of a run once. `check` makes the problem several times, and a pipe would be empty
/// by then.
#[derive(Default)]
pub struct Loader {
    text: OnceLock<String>,
}

impl Loader {
    pub fn load(&self, ProblemFile { file, encoding }: &ProblemFile) -> Result<ExactCover> {
        if let Some(text) = self.text.get() {
            return Ok(text.parse()?);
        }
        let prompt = "type a line of items, then a line for each option, and end with Ctrl-D";
        let mut source = Source::open(Some(file), *encoding, prompt)?;
        let text = source.read_all()?;
        let problem = self.text.get_or_init(|| text).parse().context(source.name)?;
        note_doubts(&problem);
        Ok(problem)
    }
}

fn note_doubts(problem: &ExactCover) {
    let mut left_out = problem.left_out();
    if let Some(first) = left_out.next() {
        let number = first + 1;
        output::note(match left_out.count() {
            0 => format!("option {number} has no primary item, and is left out"),
            more => {
                format!("option {number} and {more} more have no primary item, and are left out")
            }
        });
    }
    let start = problem.start();
    if let Some(item) = problem.next_item(&start)
        && moves_of(problem, &start).is_empty()
    {
        output::note(format_args!(
            "too few options have the item {item:?}, so it cannot be covered"
        ));
    }
}
