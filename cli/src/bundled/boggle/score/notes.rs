//! What was wrong or doubtful in a stream of boards. Each kind of doubt is raised once.

use std::collections::HashSet;

use ransack_puzzles::boggle::{Board, BoardReader};

use super::feed::{self, Batch};
use crate::bundled::boggle::doubts::Kind;
use crate::bundled::input::note_windows_1252;
use crate::shell::{Watch, output};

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

    pub fn add_fault(&mut self, watch: &Watch, line: u64, fault: &str) {
        self.met_bad_line = true;
        watch.suspend(|| output::error(format_args!("{}, line {line}: {fault}", self.name)));
    }

    pub fn add_doubt(&mut self, watch: &Watch, line: u64, kind: Kind, doubt: &str) {
        if self.raised.insert(kind) {
            let name = &self.name;
            watch.suspend(|| {
                output::note(format_args!("{name}, line {line} and any like it: {doubt}"))
            });
        }
    }

    pub fn add_batch(&mut self, watch: &Watch, batch: &Batch) {
        if batch.assumed_windows_1252 && !std::mem::replace(&mut self.noted_encoding, true) {
            watch.suspend(|| note_windows_1252(&self.name));
        }
        for (_, line) in batch.lines() {
            let Some(lines) = &mut self.first_lines else { return };
            lines.extend((!feed::is_blank(line)).then(|| line.to_owned()));
            let is_whole =
                (feed::is_blank(line) && !lines.is_empty()) || lines.len() == SAMPLE_LINES;
            if is_whole && self.judge_first_lines() {
                watch.suspend(|| self.point_to_blocks());
            }
        }
    }

    /// Call it after the last batch, once the bar has gone.
    pub fn finish(&mut self) {
        if self.judge_first_lines() {
            self.point_to_blocks();
        }
    }

    /// Whether the first lines look like the rows of one board. They are judged only once.
    fn judge_first_lines(&mut self) -> bool {
        let Some(lines) = self.first_lines.take().filter(|it| it.len() > 1) else { return false };
        let text = lines.join("\n");
        let has_rows = |board: Board| board.cols() < SHORT_LINE || board.cols() == board.rows();
        !text.contains('/') && self.reader.parse(&text).is_ok_and(|(board, _)| has_rows(board))
    }

    fn point_to_blocks(&self) {
        output::note(format_args!(
            "{}: each line was read as a board; if lines are rows, give --blocks",
            self.name
        ));
    }
}
