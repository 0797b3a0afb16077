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

use ransack::Problem;
use ransack_puzzles::boggle::{Boggle, Cell, Path, Step};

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
        .move_labels(move_label)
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

/// The die's face, and the way to it from the die before, as in `E ↘`.
fn move_label(boggle: &Boggle, path: &Path, step: &Step) -> String {
    const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', '·', '→'], ['↙', '↓', '↘']];
    let to = step.cell();
    let face = boggle.board().get(to).map(|tile| tile.to_string()).unwrap_or_default();
    match path.cells().pop() {
        None => face,
        // The move chooses the letter of a blank.
        Some(from) if from == to => {
            let word = boggle.word(&boggle.apply(path, step));
            format!("{} for the blank", String::from_iter(word.chars().last()))
        }
        Some(from) => {
            let side = |to: usize, from| (to.cmp(&from) as isize + 1) as usize;
            format!("{face} {}", ARROWS[side(to.row, from.row)][side(to.col, from.col)])
        }
    }
}

/// A cell as JSON has it.
fn place(cell: Cell) -> [usize; 2] {
    [cell.row, cell.col]
}
