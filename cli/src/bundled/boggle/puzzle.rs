//! One board as a puzzle, for the commands that every plug-in has.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::ensure;
use ransack_puzzles::boggle::{Board, Boggle, Dictionary};

use super::args::{self, BoardArgs, DictArgs, RuleArgs};
use super::{doubts, input};
use crate::shell::Context;

#[derive(clap::Args)]
#[command(after_help = args::TILE_HELP, mut_arg("file", |file| file.help("Read from this file")))]
pub struct PuzzleArgs {
    /// The board: its rows as arguments or joined by /, such as pers/latg/sine/ters
    #[arg(value_name = "ROW", conflicts_with = "file", required_unless_present = "file")]
    rows: Vec<String>,

    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    dict: DictArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

/// Builds the puzzle of one run. `check` builds it several times, but its files are read once.
#[derive(Default)]
pub struct Builder(OnceLock<(Board, Arc<Dictionary>)>);

impl Builder {
    pub fn build(&self, args: &PuzzleArgs, context: &Context) -> anyhow::Result<Boggle> {
        // A checkpoint or a job knows its board only by the arguments.
        ensure!(
            args.board.file.as_deref() != Some(Path::new("-")),
            "this command does not read stdin; give the board as an argument, or name its file"
        );
        let (board, dictionary) = match self.0.get() {
            Some(read) => read,
            None => {
                let board = input::board(&args.rows, &args.board, args.dict.encoding, context)?;
                let dictionary = input::dictionary(&args.dict, context)?;
                doubts::note_absent_letters(&board, &dictionary);
                self.0.get_or_init(|| (board, Arc::new(dictionary)))
            }
        };
        Ok(Boggle::new(board, Arc::clone(dictionary), &args.rules.rules()?))
    }
}
