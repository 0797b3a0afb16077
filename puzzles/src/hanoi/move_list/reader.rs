//! Cuts a stream into moves: one or more to a line, or the elements of a bracketed list.

use std::io::Read;

use serde_json::Value;

use super::ReadError;
use super::brackets::{
    element_len, elements, gap_len, unescaped, without_comment, without_position,
};
use super::extract::{bracketed, resembles_element};
use super::sentence::{
    Written, has_flat_brackets, read_count, read_move, read_short_move, resembles_move,
};
use super::table::Columns;
use super::window::Window;
use crate::hanoi::BigUint;
use crate::input::{TextReader, begins_with_error_cell};

/// A bracketed list that has begun.
struct OpenList {
    line: u64,
    /// What stands before it, if it is part of a JSON object.
    object_start: Option<String>,
}

pub struct MoveList<'a, R> {
    window: Window<'a, R>,
    /// Whether the stream begins at a list within free text, and so may go on past its end.
    is_extract: bool,
    list: Option<OpenList>,
    columns: Option<Columns>,
    /// The moves of the current line that are still to come, last first.
    pending: Vec<Written>,
    /// The length of the line or element that the last move came from.
    current: usize,
    moves: u64,
    /// The count that the list began with.
    pub declared: Option<BigUint>,
    /// A count after the moves, and the error if it turns out not to be the end.
    total: Option<(BigUint, ReadError)>,
}

impl<'a, R: Read> MoveList<'a, R> {
    /// `extracted_at` is the line at which `input` was cut from free text, if it was.
    pub fn new(input: &'a mut TextReader<R>, extracted_at: Option<u64>) -> Self {
        MoveList {
            window: Window::new(input, extracted_at.unwrap_or(1)),
            is_extract: extracted_at.is_some(),
            list: None,
            columns: None,
            pending: Vec::new(),
            current: 0,
            moves: 0,
            declared: None,
            total: None,
        }
    }

    /// The line of the last move.
    pub fn line(&self) -> u64 {
        self.window.line
    }

    /// The error for the last move, whose pegs have names that mean nothing.
    pub fn unreadable(&self) -> ReadError {
        self.window.unreadable(self.current)
    }

    /// The count that the list ended with.
    pub fn total(&mut self) -> Option<BigUint> {
        self.total.take().map(|(count, _)| count)
    }

    pub fn next_move(&mut self) -> Result<Option<Written>, ReadError> {
        loop {
            if let Some(written) = self.pending.pop() {
                self.moves += 1;
                return self.total.take().map_or(Ok(Some(written)), |(_, error)| Err(error));
            }
            self.window.advance(std::mem::take(&mut self.current));
            let goes_on =
                if self.list.is_some() { self.read_element()? } else { self.read_line()? };
            if !goes_on {
                return Ok(None);
            }
        }
    }

    /// Gives false at the end of the moves, as does `read_element`.
    fn read_line(&mut self) -> Result<bool, ReadError> {
        let length = self.row_len()?;
        let rest = self.window.rest();
        if rest.is_empty() {
            return Ok(false);
        }
        self.current = rest.len().min(length + 1);
        if let Some(written) = read_short_move(&rest[..length]).filter(|_| self.columns.is_none()) {
            self.pending.push(written);
            return Ok(true);
        }
        let whole = rest[..length].trim();
        if let Err(too_long) = self.window.check_length(length) {
            return if opens_list(whole) { self.open_list() } else { Err(too_long) };
        }
        let text = without_comment(whole);
        let text = if self.is_extract { without_position(text) } else { text };
        let has_error = begins_with_error_cell(whole);
        let is_comment = text.is_empty() && !has_error;
        let written = match &mut self.columns {
            Some(_) if is_comment => None,
            // A cell may have a `#` of its own.
            Some(columns) => columns.read(text).or_else(|| columns.read(whole)),
            None => read_move(&unescaped(text)),
        };
        // `# 2 disks` is a title, but `# 1 3` may be a numbered move.
        let is_title = || self.moves == 0 && text.starts_with("# ") && !resembles_move(text);
        if let Some(written) = written {
            self.pending.push(written);
        } else if is_decoration(if self.is_extract { text } else { whole }) && !has_error {
        } else if let Some(count) = read_count(whole) {
            self.add_count(count, text.len())?;
        } else if let Some(moves) = read_several(text).filter(|_| self.columns.is_none()) {
            self.pending.extend(moves.into_iter().rev());
        } else if opens_list(text) {
            return self.open_list();
        } else if let Some(columns) = Columns::of(whole).filter(|_| self.moves == 0) {
            self.columns = Some(columns);
        } else if !is_comment && !is_title() {
            return Err(self.unreadable());
        }
        Ok(true)
    }

    /// The length of the next line, or of a table's row whose quotes hold line breaks.
    #[inline]
    fn row_len(&mut self) -> Result<usize, ReadError> {
        let line = self.window.distance_to(b'\n')?;
        let Some(columns) = &mut self.columns else { return Ok(line) };
        if !self.window.rest()[..line].contains('"') {
            return Ok(line);
        }
        loop {
            let length = columns.row_len(self.window.rest());
            if length.is_some_and(|it| it < self.window.rest().len()) || !self.window.fill()? {
                return Ok(length.unwrap_or(line));
            }
        }
    }

    fn add_count(&mut self, count: BigUint, length: usize) -> Result<(), ReadError> {
        // A lone `13` after other moves is as likely one more of them.
        let may_be_move = length == 2 && count != self.moves.into();
        match self.moves {
            0 if self.declared.is_none() => self.declared = Some(count),
            1.. if self.total.is_none() && !may_be_move => {
                self.total = Some((count, self.unreadable()));
            }
            _ => return Err(self.unreadable()),
        }
        Ok(())
    }

    fn open_list(&mut self) -> Result<bool, ReadError> {
        let length = self.window.distance_to(b'[')?;
        let rest = self.window.rest();
        let is_object = rest.trim_start().starts_with('{');
        // An object may hold other lists before its moves.
        let key = rest.find("\"moves\"").filter(|&at| is_object && at > length).unwrap_or(0);
        let bracket = rest[key..].find('[').ok_or_else(|| self.unreadable())? + key;
        let object_start = is_object.then(|| rest[..bracket].to_owned());
        self.window.advance(bracket + 1);
        (self.list, self.current) = (Some(OpenList { line: self.line(), object_start }), 0);
        Ok(true)
    }

    fn read_element(&mut self) -> Result<bool, ReadError> {
        self.window.advance(gap_len(self.window.rest()));
        match element_len(self.window.rest()) {
            Some(0) => return self.close_list(),
            Some(length) => {
                self.current = length;
                let element = &self.window.rest()[..length];
                let written = read_short_move(element)
                    .or_else(|| read_move(without_comment(&unescaped(element))));
                self.pending.push(written.ok_or_else(|| self.unreadable())?);
            }
            None if self.window.fill()? => {}
            None => {
                return Err(ReadError::Unclosed { line: self.list.take().map_or(0, |it| it.line) });
            }
        }
        Ok(true)
    }

    fn close_list(&mut self) -> Result<bool, ReadError> {
        self.window.advance(1);
        let Some(start) = self.list.take().and_then(|list| list.object_start) else {
            if !self.is_extract {
                return Ok(true);
            }
            // One bracket too many must not hide the moves after it.
            let length = self.window.distance_to(b'\n')?;
            let next = elements(&self.window.rest()[..length]).next();
            let goes_on =
                next.is_some_and(|it| it.starts_with(['[', '(']) && resembles_element(it));
            return if goes_on { Err(self.window.unreadable(length)) } else { Ok(false) };
        };
        while self.window.fill()? {}
        let rest = self.window.rest();
        let end = rest.trim_end().trim_end_matches("```");
        match serde_json::from_str::<Value>(&format!("{start}[]{end}")) {
            // Of two lists under other names, neither is known to be the one that is meant.
            Ok(_) if start.contains("\"moves\"") || bracketed(end).is_none() => Ok(false),
            _ => Err(self.window.unreadable(rest.len())),
        }
    }
}

/// Whether `line` is blank, a spreadsheet's empty row or `sep=` line, a table's rule or a fence.
pub fn is_decoration(line: &str) -> bool {
    let is_blank = |c: char| c.is_whitespace() || ",;|\"\u{feff}\u{200b}\u{1a}".contains(c);
    let is_stroke = |c: char| is_blank(c) || "-=+:*_─".contains(c);
    let fence = line.strip_prefix("```").or(line.strip_prefix("~~~"));
    line.trim_start_matches("sep=").chars().all(is_stroke)
        || fence.is_some_and(|language| language.chars().all(char::is_alphabetic))
}

/// The moves of a line such as `(1, 2), (1, 3)` or `A->B A->C`.
pub fn read_several(line: &str) -> Option<Vec<Written>> {
    if !has_flat_brackets(line) {
        return None;
    }
    let listed: Option<Vec<_>> = elements(line).map(read_move).collect();
    let listed = listed.or_else(|| line.split(';').map(read_move).collect());
    let moves = listed.or_else(|| line.split_whitespace().map(read_move).collect())?;
    (!moves.is_empty()).then_some(moves)
}

/// Whether `line` begins a JSON object, or a list that has at most a name before it.
fn opens_list(line: &str) -> bool {
    let is_name = |text: &str| {
        text.ends_with([':', '='])
            && text.split_whitespace().count() <= 3
            && !text.contains(|c: char| c.is_ascii_digit())
    };
    let before = line.split_once('[').map(|(before, _)| before.trim());
    line.starts_with('{') || before.is_some_and(|text| text.is_empty() || is_name(text))
}
