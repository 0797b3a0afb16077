//! Reads a list of moves as people and their programs write them.

use std::io::{self, BufRead};

use super::{BigUint, Move};

/// Room for the longest move count, which has 47,713 digits.
const MAX_LINE_BYTES: usize = 64 << 10;
const QUOTED_CHARS: usize = 40;
/// What may stand between two pegs, spaces aside.
const ARROWS: [&str; 9] = ["", "->", "-->", "=>", ",", "→", "➞", "➔", "➜"];

/// Why a list of moves cannot be read. Lines count from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// A line is not a move.
    #[error("line {line}: {text:?} is not a move such as `1 -> 3`, `1 3` or `A C`")]
    NotAMove {
        /// The line's number.
        line: u64,
        /// How the line begins.
        text: String,
    },
    /// A line is not UTF-8.
    #[error("line {line} is not UTF-8 text")]
    NotUtf8 {
        /// The line's number.
        line: u64,
    },
    /// A line is longer than 64 KiB.
    #[error("line {line} is longer than the limit of {} KiB", MAX_LINE_BYTES >> 10)]
    LineTooLong {
        /// The line's number.
        line: u64,
    },
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub(super) struct MoveList<R> {
    input: R,
    text: Vec<u8>,
    /// Whether the last line ended in CR, so that an LF now belongs to it.
    after_return: bool,
    /// Whether a line that is not blank has been read.
    has_begun: bool,
    /// The number of the last line read.
    pub line: u64,
    /// The count that the list began with.
    pub declared: Option<BigUint>,
}

impl<R: BufRead> MoveList<R> {
    pub fn new(input: R) -> Self {
        let text = Vec::new();
        MoveList { input, text, after_return: false, has_begun: false, line: 0, declared: None }
    }

    pub fn next_move(&mut self) -> Result<Option<Move>, ReadError> {
        while self.read_line()? {
            let line = self.line;
            let text = str::from_utf8(&self.text).map_err(|_| ReadError::NotUtf8 { line })?;
            let text = text.trim_start_matches('\u{feff}').trim();
            if text.is_empty() {
                continue;
            }
            let is_first = !std::mem::replace(&mut self.has_begun, true);
            if is_first && text.bytes().all(|byte| byte.is_ascii_digit()) {
                self.declared = text.parse().ok();
                continue;
            }
            let unreadable =
                || ReadError::NotAMove { line, text: text.chars().take(QUOTED_CHARS).collect() };
            return parse_move(text).ok_or_else(unreadable).map(Some);
        }
        Ok(None)
    }

    /// Reads up to an LF, a CR or a CRLF. Gives false at the end of the input.
    fn read_line(&mut self) -> Result<bool, ReadError> {
        self.text.clear();
        self.line += 1;
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            let Some(&first) = buffer.first() else { return Ok(!self.text.is_empty()) };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let taken = end.unwrap_or(buffer.len());
            if self.text.len() + taken > MAX_LINE_BYTES {
                return Err(ReadError::LineTooLong { line: self.line });
            }
            self.text.extend_from_slice(&buffer[..taken]);
            self.after_return = buffer.get(taken) == Some(&b'\r');
            self.input.consume(taken + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}

fn parse_move(text: &str) -> Option<Move> {
    let (from, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric())?);
    let (between, to) = rest.split_at(rest.find(|c: char| c.is_ascii_alphanumeric())?);
    let is_arrow = |arrow: &&str| between.chars().filter(|c| !c.is_whitespace()).eq(arrow.chars());
    ARROWS.iter().any(is_arrow).then_some(Move::new(parse_peg(from)?, parse_peg(to)?))
}

fn parse_peg(name: &str) -> Option<u8> {
    match name.as_bytes() {
        [letter @ (b'a'..=b'i' | b'A'..=b'I')] => Some(letter.to_ascii_lowercase() - b'a' + 1),
        _ => name.parse().ok(),
    }
}
