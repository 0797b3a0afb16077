//! `--after`, which starts a command from the state that some moves lead to.

use clap::{ArgMatches, Args, Command};
use itertools::Itertools;

use super::{arguments::Arguments, give_way};

/// The flags `C` of a command, and `--after`.
#[derive(Args)]
#[group(skip)]
pub struct WithAfter<C: Args> {
    #[command(flatten)]
    pub command: C,

    /// Start from the state that these moves lead to, each an index from 0, as in 0,3,1
    // The full name keeps clap from taking it for a flag that may be repeated.
    #[arg(long, value_name = "PATH", value_parser = path, allow_hyphen_values = true)]
    #[arg(help_heading = None)]
    pub after: Option<std::vec::Vec<usize>>,
}

fn path(text: &str) -> Result<Vec<usize>, &'static str> {
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    let indices = text.split(',').map(|index| index.trim().parse());
    indices.try_collect().map_err(|_| "expected move indices from 0, with commas, such as 0,3,1")
}

/// What a file records of `path`, ahead of the puzzle's own arguments.
pub fn word(path: &[usize]) -> Option<String> {
    (!path.is_empty()).then(|| format!("--after={}", path.iter().join(",")))
}

/// The puzzle's arguments and the path, from the words that a file recorded.
pub fn read_back(own: Arguments, words: &[String]) -> anyhow::Result<(ArgMatches, Vec<usize>)> {
    let parser = give_way::define::<WithAfter<()>>(
        &own.augment,
        Command::new("puzzle").no_binary_name(true),
    );
    let matches = own.read(parser, words)?;
    let path = give_way::read::<WithAfter<()>>(&own.augment, &matches)?.after.unwrap_or_default();
    Ok((matches, path))
}
