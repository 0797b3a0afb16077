//! What the board reader has to say about its input.

use std::fmt;

use crate::boggle::{Board, MAX_WORD_LETTERS, ReadError};

/// Why a text is not a board.
#[derive(Debug, thiserror::Error)]
#[error("{kind}")]
#[non_exhaustive]
pub struct BoardError {
    /// The fault.
    pub kind: BoardErrorKind,
    /// The line that holds it, from 1, if one does. The message names the row, and not this.
    pub line: Option<usize>,
}

/// The fault in a board. Rows count from 1 here, as they are for people to read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BoardErrorKind {
    /// The text could not be had.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// There are no cells.
    #[error("the board is empty")]
    Empty,
    /// A character has no meaning on a board.
    #[error(
        "row {row} has {character:?}, which is not a letter, a hole (#, . or _) or a blank (?), \
         or cannot be part of a longer tile"
    )]
    BadCharacter {
        /// The row.
        row: usize,
        /// The character.
        character: char,
    },
    /// A bracket is unclosed, or holds nothing.
    #[error("row {row} has a [ without letters and a ] after it; write a long tile as [th]")]
    BadBracket {
        /// The row.
        row: usize,
    },
    /// Separators have nothing between them.
    #[error("row {row} has an empty cell; write # for a hole or ? for a blank")]
    EmptyCell {
        /// The row.
        row: usize,
    },
    /// The rows differ in length.
    #[error("row {row} has length {cells}, but row {other_row} has length {other_cells}")]
    Ragged {
        /// The odd row.
        row: usize,
        /// Its number of cells.
        cells: usize,
        /// A row of the commonest length.
        other_row: usize,
        /// That length.
        other_cells: usize,
    },
    /// One run of cells is not a square, and no size was given.
    #[error("one run of {cells} cells is not a square; join its rows with /")]
    NotSquare {
        /// The number of cells.
        cells: usize,
    },
    /// The cells do not make the size that was given, or that the first line states.
    #[error("the size is given as {}x{}, but the cells make {}x{}", .given.0, .given.1, .found.0, .found.1)]
    WrongSize {
        /// The rows and columns that were expected.
        given: (usize, usize),
        /// The rows and columns in the text.
        found: (usize, usize),
    },
    /// The first line seems to be a title or column headings.
    #[error(
        "row 1, {0:?}, looks like a title; remove it, or if it is a row, write it like the \
         others, with long tiles in brackets"
    )]
    Title(String),
    /// More than one line has rows joined by `/`.
    #[error("more than one line has rows joined by /, which looks like several boards")]
    SeveralBoards,
    /// A Python or JSON list is malformed.
    #[error("the list of rows is malformed: expected {0}")]
    BadList(&'static str),
    /// A side is longer than [`Board::MAX_SIDE`].
    #[error("the board is larger than the limit of {0}x{0}", Board::MAX_SIDE)]
    TooLarge,
    /// A tile has more than [`MAX_WORD_LETTERS`] letters.
    #[error("row {row} has a tile longer than the limit of {MAX_WORD_LETTERS} letters")]
    LongTile {
        /// The row.
        row: usize,
    },
    /// One tile offers a choice of letters.
    #[error(
        "{0} looks like an either/or tile, which is not supported; write one of its letters, or ?"
    )]
    EitherOr(String),
    /// The board is within a JSON object, or made of them.
    #[error(r#"the board is in a JSON object; give only its list of rows, such as ["ca", "ts"]"#)]
    JsonObject,
}

impl BoardErrorKind {
    pub(super) fn on_line(self, line: usize) -> BoardError {
        BoardError { kind: self, line: Some(line) }
    }
}

impl From<BoardErrorKind> for BoardError {
    fn from(kind: BoardErrorKind) -> Self {
        BoardError { kind, line: None }
    }
}

/// A reading that the board's author may not have meant, and should be told of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardNote {
    /// A `qu` was taken as two cells, as only that gives the board its shape.
    SplitQu,
    /// A square number of cells, one to a row, was taken as a column.
    OneColumn,
    /// This cell of three letters or more, without brackets, was taken as one tile.
    WordAsTile(String),
    /// A blank line parts the rows, as it would part two boards. They were taken as one.
    Gap,
    /// The rows are not all indented alike. They were taken as beginning in one column.
    Indented,
}

impl fmt::Display for BoardNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            BoardNote::SplitQu => {
                write!(f, "read \"qu\" as two cells, Qu and U, as only that fits the shape")
            }
            BoardNote::OneColumn => write!(f, "each row has one cell, so the board is one column"),
            BoardNote::WordAsTile(word) => write!(f, "read {word:?} as one tile"),
            BoardNote::Gap => write!(f, "read the rows on both sides of a blank line as one board"),
            BoardNote::Indented => {
                write!(f, "ignored the spaces that some rows begin with; write _ for a hole")
            }
        }
    }
}
