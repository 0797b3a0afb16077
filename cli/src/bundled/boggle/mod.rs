//! `ransack boggle`.

mod algospot;
mod args;
mod draw;
mod find;
mod input;
mod line_blocks;
mod roll;
mod score;
mod solve;

use std::io::{self, Write};
use std::time::Duration;

use ransack_puzzles::boggle::Cell;

use crate::shell::{Context, Exit};

/// How often limits are looked at and the bar is redrawn, during work that is not one search.
const TICK: Duration = Duration::from_millis(100);

#[derive(clap::Subcommand)]
pub enum Command {
    /// List every word on a board, and the total score
    Solve(solve::Args),
    /// Tell whether words can be traced on a board, and how
    Find(find::Args),
    /// Score many boards, one a line
    Score(score::Args),
    /// Shake the real dice
    Roll(roll::Args),
    /// Answer the Algospot BOGGLE judge's input, read from stdin
    Algospot(algospot::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> anyhow::Result<Exit> {
        match self {
            Command::Solve(args) => solve::run(&args, context),
            Command::Find(args) => find::run(&args, context),
            Command::Score(args) => score::run(&args, context),
            Command::Roll(args) => roll::run(&args, context),
            Command::Algospot(args) => algospot::run(&args, context),
        }
    }
}

/// Writes `[[row,col],…]`. A large board has millions, so they bypass `fmt` and JSON values.
fn write_json_cells(out: &mut impl Write, cells: impl Iterator<Item = Cell>) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    out.write_all(b"[")?;
    for (index, cell) in cells.enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        out.write_all(b"[")?;
        out.write_all(digits.format(cell.row).as_bytes())?;
        out.write_all(b",")?;
        out.write_all(digits.format(cell.col).as_bytes())?;
        out.write_all(b"]")?;
    }
    out.write_all(b"]")
}

/// `1 word` or `2 words`.
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
