//! `ransack boggle`.

mod algospot;
mod args;
mod best;
mod doubts;
mod draw;
mod find;
mod input;
mod license;
mod puzzle;
mod roll;
mod score;
mod scoring;
mod solve;

use std::time::Duration;

use ransack_puzzles::boggle::{Boggle, Cell};

use crate::Plugin;
pub use best::BestBoard;

/// How often limits are looked at and the bar is redrawn, during work that is not one search.
const TICK: Duration = Duration::from_millis(100);

pub fn plugin() -> Plugin<puzzle::PuzzleArgs, Boggle> {
    let builder = puzzle::Builder::default();
    Plugin::bare("boggle", move |args, context| builder.build(&args, context))
        .input("file")
        .input("dict")
        .about("Boggle: find words, solve and score boards, roll the dice")
        .show(|boggle, solution| boggle.word(&solution.state))
        .labels(Boggle::word, |_, step| format!("{},{}", step.cell().row, step.cell().col))
        .picture(|boggle, path, _| boggle.svg(path))
        .lockstep()
        .standalone("solve", "List every word on a board, and the total score", |args, context| {
            solve::run(&args, context)
        })
        .standalone(
            "find",
            "Tell whether words can be traced on a board, and how",
            |args, context| find::run(&args, context),
        )
        .standalone("score", "Score many boards, one a line", |args, context| {
            score::run(&args, context)
        })
        .standalone("roll", "Shake the real dice", |args, context| roll::run(&args, context))
        .standalone(
            "algospot",
            "Answer the Algospot BOGGLE judge's input, read from stdin",
            |args, context| algospot::run(&args, context),
        )
        .standalone("license", "Print the notice of the built-in word list", license::run)
}

/// A cell as JSON has it.
fn place(cell: Cell) -> [usize; 2] {
    [cell.row, cell.col]
}

/// `1 word` or `2 words`.
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
