//! Runs every published race: whole programs here, and then those of `cargo bench`.

mod boards;
mod covers;
mod programs;
#[expect(dead_code, reason = "a program's memory is measured from outside")]
#[path = "../../puzzles/benches/rivals/race.rs"]
mod race;
mod shell;

use std::path::PathBuf;

use clap::Parser;

use shell::Shell;

/// Races Ransack against hand-written C and other crates. Needs gcc, and a Unix shell.
#[derive(Parser)]
struct Options {
    /// Run only the races whose names contain one of these
    names: Vec<String>,

    /// The word list of the Boggle races [default: the built-in one, written to a file]
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,

    /// The published instances, in the folders `tsptw` and `grid`; docs/performance.md names them
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,

    /// Chooses other boards
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() {
    let options = Options::parse();
    let shell = Shell::new(options.words.as_deref());
    shell.cargo(".", &["build", "--release", "--bins", "--examples"]);
    let races = race::Races::named(options.names.clone());
    programs::boggle(&races, &shell, options.seed);
    programs::queens_and_hanoi(&races, &shell);
    programs::counts_and_tallies(&races, &shell);
    covers::race(&races, &shell);
    programs::published_instances(&races, &shell, options.data.as_deref());

    let mut arguments = vec!["bench", "--package", "ransack-puzzles", "--"];
    arguments.extend(options.names.iter().map(String::as_str));
    shell.cargo(".", &arguments);
}
