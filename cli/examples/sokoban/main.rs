//! A puzzle with costs and a heuristic: Sokoban, in the fewest pushes. It reads a collection of
//! levels in the usual `.xsb` text. Try `cheapest LEVELS --level 3`, then with `--weight 2` or
//! `--table 64MiB`, or `view LEVELS`.

mod collection;
mod matching;
mod picture;
mod puzzle;
#[cfg(test)]
mod tests;
mod warehouse;

use std::path::PathBuf;

use puzzle::Sokoban;
use ransack_cli::{Plugin, clap};

#[derive(clap::Args)]
struct Choice {
    /// A collection of levels, in the usual .xsb text
    file: PathBuf,
    /// Which of its levels, counting from 1
    #[arg(long, value_name = "K", default_value = "1")]
    level: usize,
}

fn main() -> std::process::ExitCode {
    Plugin::new("sokoban", |Choice { file, level }| {
        Ok(Sokoban::new(&collection::open(&file, level)?))
    })
    .about("Sokoban: push every box onto a goal")
    .input("file")
    .show(|sokoban, solution| sokoban.lurd(&solution.moves))
    .labels(Sokoban::describe, Sokoban::describe_push)
    .picture(picture::draw)
    .shortest()
    .cheapest()
    .main()
}
