//! What was wrong or doubtful in a stream of boards. Each kind of doubt is raised once.

use std::collections::HashSet;

use ransack_puzzles::boggle::BoardReader;

use super::feed::{self, Batch};
use crate::bundled::boggle::doubts::Kind;
use crate::bundled::input::note_windows_1252;
use crate::shell::output;

/// How many of the first lines are tried as the rows of one board.
const SAMPLE_LINES: usize = 64;
/// A line of fewer cells than a 3×3 board is more likely a row.
const SHORT_LINE: usize = 9;

pub struct Notes {
    name: String,
    pub met_bad_line: bool,
    raised: HashSet<Kind>,
    noted_encoding: bool,
    /// The lines before the first gap, until they have been judged.
    first_lines: Option<Vec<String>>,
    reader: BoardReader,
}

impl Notes {
    pub fn new(name: String, reader: BoardReader, in_blocks: bool) -> Notes {
        let first_lines = (!in_blocks).then(Vec::new);
        Notes {
            name,
            met_bad_line: false,
            raised: HashSet::new(),
            noted_encoding: false,
            first_lines,
            reader,
        }
    }

    pub fn add_fault(&mut self, line: u64, fault: &str) {
        self.met_bad_line = true;
        output::error(format_args!("{}, line {line}: {fault}", self.name));
    }

    pub fn has_raised(&self, kind: Kind) -> bool {
        self.raised.contains(&kind)
    }

    pub fn add_doubt(&mut self, line: u64, kind: Kind, doubt: &str) {
        self.raised.insert(kind);
        output::note(format_args!("{}, line {line} and any like it: {doubt}", self.name));
    }

    /// Whether [`add_batch`](Self::add_batch) has anything to do.
    pub fn is_due_for(&self, batch: &Batch) -> bool {
        self.first_lines.is_some() || (batch.assumed_windows_1252 && !self.noted_encoding)
    }

    pub fn add_batch(&mut self, batch: &Batch) {
        if batch.assumed_windows_1252 && !std::mem::replace(&mut self.noted_encoding, true) {
            note_windows_1252(&self.name);
        }
        for (_, line) in batch.lines() {
            let Some(lines) = &mut self.first_lines else { return };
            lines.extend((!feed::is_blank(line)).then(|| line.to_owned()));
            if (feed::is_blank(line) && !lines.is_empty()) || lines.len() == SAMPLE_LINES {
                self.judge_first_lines();
            }
        }
    }

    /// Points to `--blocks` if the first lines look like the rows of one board.
    pub fn judge_first_lines(&mut self) {
        let Some(lines) = self.first_lines.take().filter(|lines| lines.len() > 1) else { return };
        let text = lines.join("\n");
        if let Ok((board, _)) = self.reader.parse(&text)
            && !text.contains('/')
            && (board.cols() < SHORT_LINE || board.cols() == board.rows())
        {
            output::note(format_args!(
                "{}: each line was read as a board; if lines are rows, give --blocks",
                self.name
            ));
        }
    }
}
