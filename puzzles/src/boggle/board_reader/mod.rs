//! Reads a board in any of the forms that people type, paste and save.
//!
//! `lines` and `list` find the rows of a text and hand their cells to a `Grid`, and `shape` then
//! settles the rectangle.

mod error;
mod grid;
mod lines;
mod list;
mod shape;

use std::{io::Read, str::FromStr};

pub use error::{BoardError, BoardErrorKind, BoardNote};

use super::board::{Code, QU};
use super::{Board, fold, text};
use crate::input::TextReader;
use grid::Grid;

/// Rows and columns.
type Size = (usize, usize);

/// Reads boards. For the default options, `text.parse::<Board>()` is shorter.
///
/// | Form | Example |
/// |---|---|
/// | Rows as lines, or joined by `/` | `pers/latg/sine/ters`; `carts/` is one row |
/// | One line of equally long groups | `pers latg sine ters` |
/// | One run of cells: a square, or of the given [`size`](Self::size) | `cats`, `c a t s` |
/// | Cells separated by spaces, tabs, commas, semicolons or bars | `Th,E` on each line |
/// | A first line that gives the size | `4 4`, then the cells |
/// | A Python or JSON list of rows | `[['u','r'],['x','p']]`, `["ur","xp"]` |
///
/// `[th]` is one tile, `#`, `.` and `_` are holes, and `?` is a blank. `q` is the Qu tile, and so is
/// `qu`, unless only two cells give the board its shape; `[q]` is the letter alone.
///
/// ```
/// use ransack_puzzles::boggle::{BoardNote, BoardReader};
///
/// let (board, notes) = BoardReader::new().size(2, 3).parse("QUIETS")?;
/// assert_eq!(board.to_string(), "[qu]ui/ets");
/// assert_eq!(notes, [BoardNote::SplitQu]);
/// # Ok::<(), ransack_puzzles::boggle::BoardError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct BoardReader {
    size: Option<Size>,
    plain_q: bool,
}

impl BoardReader {
    /// A reader for which `q` is the Qu tile and a run of cells is a square.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a run of cells this shape, and refuses rows that have another.
    pub fn size(mut self, rows: usize, cols: usize) -> Self {
        self.size = Some((rows, cols));
        self
    }

    /// Whether `q` is the letter q instead of the Qu tile.
    pub fn plain_q(mut self, plain: bool) -> Self {
        self.plain_q = plain;
        self
    }

    /// The board in `text`, and anything that its author should be told about the reading.
    ///
    /// # Errors
    /// If the board is empty, ragged, ambiguous or too large, or has a stray character.
    pub fn parse(&self, text: &str) -> Result<(Board, Vec<BoardNote>), BoardError> {
        if let Some(board) = self.parse_plain(text) {
            return Ok((board, Vec::new()));
        }
        let text = text::tidy(text);
        let text = fold(&text);
        let text = text::without_fence(&text);
        if text.trim_start_matches(|c: char| c == '[' || c.is_whitespace()).starts_with('{') {
            return Err(BoardErrorKind::JsonObject.into());
        }
        let mut grid = Grid::new(self.size, self.plain_q);
        match list::is_list(text) {
            true => list::read(text, &mut grid)?,
            false => lines::read(text, &mut grid)?,
        }
        shape::settle(grid)
    }

    /// As [`parse`](Self::parse), from up to 256 MiB that a [`TextReader`] decodes. To give
    /// the encoding, or learn which was assumed, parse that reader's text.
    ///
    /// # Errors
    /// Those of `parse`, and any [`ReadError`](super::ReadError).
    pub fn read(&self, input: impl Read) -> Result<(Board, Vec<BoardNote>), BoardError> {
        self.parse(&TextReader::new(input, None).read_all().map_err(BoardErrorKind::Read)?)
    }

    /// The short cut for batches: a short, faultless line of ASCII letters and slashes.
    fn parse_plain(&self, text: &str) -> Option<Board> {
        let bytes = text.as_bytes();
        if bytes.len() > Board::MAX_SIDE || *bytes.last()? == b'/' {
            return None;
        }
        let cols = bytes.iter().position(|&byte| byte == b'/').unwrap_or(bytes.len());
        let mut codes = Vec::with_capacity(bytes.len());
        let (mut rows, mut all_letters, mut has_q) = (0, true, false);
        for row in bytes.chunks(cols + 1) {
            let (letters, b"" | b"/") = row.split_at_checked(cols)? else { return None };
            rows += 1;
            codes.extend(letters.iter().map(|byte| {
                let letter = byte.to_ascii_lowercase();
                all_letters &= letter.is_ascii_lowercase();
                has_q |= letter == b'q';
                Code::from(letter)
            }));
        }
        if !all_letters {
            return None;
        }
        if has_q && !self.plain_q {
            if codes.windows(2).any(|pair| pair == ['q' as Code, 'u' as Code]) {
                return None;
            }
            codes.iter_mut().filter(|code| **code == 'q' as Code).for_each(|code| *code = QU);
        }
        let size = match (rows, self.size) {
            (1, None) => (cols.isqrt(), cols.isqrt()),
            (1, Some(size)) => size,
            (_, None) if cols > 1 => (rows, cols),
            _ => self.size.filter(|&size| size == (rows, cols))?,
        };
        let fits = size.0.checked_mul(size.1) == Some(codes.len());
        fits.then(|| Board::new(size.0, codes, Vec::new()))
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Board, BoardError> {
        BoardReader::new().parse(text).map(|(board, _)| board)
    }
}
