//! The `ransack` program: the bundled puzzles under one command.

mod boggle;
mod hanoi;

use std::process::ExitCode;

use clap::{FromArgMatches, Subcommand};

use crate::shell;

#[derive(Subcommand)]
enum Puzzle {
    /// The Tower of Hanoi, with any pegs, positions and rules
    #[command(subcommand)]
    Hanoi(hanoi::Command),
    /// Boggle: find words, solve and score boards, roll the dice
    #[command(subcommand)]
    Boggle(boggle::Command),
}

/// Runs the `ransack` program on the process's arguments.
pub fn run_bundled() -> ExitCode {
    let program = Puzzle::augment_subcommands(clap::Command::new("ransack"));
    shell::run(program, |matches, context| match Puzzle::from_arg_matches(matches)? {
        Puzzle::Hanoi(command) => command.run(context),
        Puzzle::Boggle(command) => command.run(context),
    })
}
