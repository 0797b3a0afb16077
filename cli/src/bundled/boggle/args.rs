//! The flags that Boggle's commands share.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use ransack_puzzles::boggle::{Board, BoardReader, Cell, Edition, MAX_WORD_LETTERS, Rules};

use crate::bundled::input::EncodingArgs;
use crate::shell::in_range;

pub const TILE_HELP: &str = "On a board, Q is the Qu tile, [th] is one tile, # or _ is a blocked cell, and ? is any letter.";

#[derive(clap::Args)]
#[command(next_help_heading = "Board")]
pub struct BoardArgs {
    /// Read from this file; - is stdin, which is also the default
    #[arg(long, value_name = "F")]
    pub file: Option<PathBuf>,

    /// The shape of a board that is given as one run of cells, such as 3x4
    #[arg(long, value_name = "RxC", value_parser = size, allow_hyphen_values = true)]
    size: Option<(usize, usize)>,

    /// Q is the letter q, and not the Qu tile
    #[arg(long)]
    pub plain_q: bool,
}

impl BoardArgs {
    pub fn reader(&self) -> BoardReader {
        let reader = BoardReader::new().plain_q(self.plain_q);
        match self.size {
            Some((rows, cols)) => reader.size(rows, cols),
            None => reader,
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// The edition whose minimum length and scores apply
    #[arg(long, value_name = "EDITION", value_enum, default_value = "classic")]
    rules: EditionName,

    /// Override the edition's minimum length; in its scores, words under 3 letters have 0
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = in_range(1..=MAX_WORD_LETTERS))]
    min_length: Option<usize>,

    /// Longer words do not count
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = in_range(1..=MAX_WORD_LETTERS))]
    max_length: Option<usize>,

    #[command(flatten)]
    paths: PathArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct PathArgs {
    /// A path may come back to a cell, but never stay on one
    #[arg(long)]
    reuse: bool,

    /// Paths go in four directions, not eight
    #[arg(long)]
    orthogonal: bool,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum EditionName {
    /// 3 letters or more; 3 or 4 score 1, 5 score 2, 6 score 3, 7 score 5, and more score 11
    Classic,
    /// 4 letters or more
    Big,
    /// As big, and 9 letters or more score 2 a letter
    Super,
}

impl RuleArgs {
    pub fn rules(&self) -> Result<Rules> {
        let rules = self.paths.apply(Rules::new(match self.rules {
            EditionName::Classic => Edition::Classic,
            EditionName::Big => Edition::Big,
            EditionName::Super => Edition::Super,
        }));
        let rules = self.min_length.into_iter().fold(rules, Rules::min_length);
        let (Some(most), least) = (self.max_length, rules.shortest_word()) else {
            return Ok(rules);
        };
        ensure!(most >= least, "--max-length {most} is below the minimum length, which is {least}");
        Ok(rules.max_length(most))
    }
}

impl PathArgs {
    pub fn apply(&self, rules: Rules) -> Rules {
        rules.reuse(self.reuse).orthogonal(self.orthogonal)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Word list")]
pub struct DictArgs {
    /// A file with one word a line [default: Wordnik's English list, built in]
    #[arg(long, value_name = "F")]
    pub dict: Option<PathBuf>,

    /// Leave out words that begin with a capital, such as the names in /usr/share/dict/words
    #[arg(long)]
    pub skip_capitalized: bool,

    /// Count every word on a line of the list, and not only the first
    #[arg(long)]
    pub every_word: bool,

    #[command(flatten)]
    pub encoding: EncodingArgs,
}

pub fn size(text: &str) -> Result<(usize, usize), String> {
    let side = in_range(1..=Board::MAX_SIDE);
    let sides = text.split_once(['x', 'X', '×']);
    sides.and_then(|(rows, cols)| side(rows).ok().zip(side(cols).ok())).ok_or_else(|| {
        format!("expected rows and columns such as 3x4, each from 1 to {}", Board::MAX_SIDE)
    })
}

pub fn cell(text: &str) -> Result<Cell, String> {
    let last = Board::MAX_SIDE - 1;
    let place = in_range(0..=last);
    let places = text.trim_matches(['[', ']', '(', ')']).split_once(',');
    places
        .and_then(|(row, col)| Some(Cell { row: place(row).ok()?, col: place(col).ok()? }))
        .ok_or_else(|| format!("expected a row and a column such as 0,3, each from 0 to {last}"))
}
