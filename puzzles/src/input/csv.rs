//! The cells of CSV text, a row at a time, for readers that have other kinds of line too.

use csv_core::{ReadFieldResult, ReaderBuilder};

pub struct Csv(Box<csv_core::Reader>);

impl Csv {
    pub fn new(separator: u8) -> Csv {
        Csv(Box::new(ReaderBuilder::new().delimiter(separator).build()))
    }

    /// The cells of the row that `text` begins with, and its length without the line end.
    ///
    /// `None` if a quote runs over a line end and is not closed where a cell ends. A stray quote
    /// would otherwise swallow the rows below it.
    pub fn row(&mut self, text: &str) -> Option<(Vec<String>, usize)> {
        self.0.reset();
        let (mut cells, mut cell, mut buffer) = (Vec::new(), Vec::new(), [0; 256]);
        let (mut start, mut read) = (0, 0);
        while read <= text.len() {
            let rest = if read < text.len() { &text.as_bytes()[read..] } else { b"\n" };
            let (result, taken, written) = self.0.read_field(rest, &mut buffer);
            cell.extend_from_slice(&buffer[..written]);
            read += taken;
            let ReadFieldResult::Field { record_end } = result else { continue };
            if cell.contains(&b'\n') && !text[start..read - 1].trim_end().ends_with('"') {
                return None;
            }
            cells.push(String::from_utf8(std::mem::take(&mut cell)).ok()?);
            if record_end {
                return Some((cells, read - 1));
            }
            start = read;
        }
        None
    }
}

/// Whether `line` begins with a spreadsheet's `#N/A`, `#REF!` or the like, and so is no comment.
pub fn begins_with_error_cell(line: &str) -> bool {
    let errors = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"];
    errors.iter().any(|error| line.starts_with(error))
}
