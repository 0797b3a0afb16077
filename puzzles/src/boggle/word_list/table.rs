//! Word lists in columns, where a line's first word is not enough to go by: a header may name the
//! column of words, and a quoted cell may run over several lines.

use super::layout;
use crate::input::Csv;

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
/// How far down a header may be, under a title or a spreadsheet's `sep=` line.
const MAX_TITLE_LINES: usize = 5;

/// A line that names the columns, one of them `word`.
pub struct Header<'a> {
    pub text: &'a str,
    line: usize,
    separator: char,
    column: usize,
}

impl<'a> Header<'a> {
    /// The header of these numbered lines, if they have one.
    pub fn above(lines: impl Iterator<Item = (usize, &'a str)> + Clone) -> Option<Header<'a>> {
        let mut filled = lines.filter(|(_, line)| !layout::is_blank(line));
        let mut lone_words = 0;
        for (line, text) in filled.clone().take(MAX_TITLE_LINES) {
            // One may be a title, but two begin the list itself.
            lone_words += usize::from(layout::is_word(text.trim()));
            if lone_words == 2 {
                return None;
            }
            let Some(separator) = SEPARATORS.into_iter().find(|&sign| text.contains(sign)) else {
                continue;
            };
            let (cells, _) = Csv::new(separator as u8).row(text)?;
            if cells.iter().filter(|cell| !cell.trim().is_empty()).count() < 2 {
                continue;
            }
            let column = cells.iter().position(|cell| layout::names_words(cell))?;
            let (_, below) = filled.find(|&(at, _)| at > line)?;
            let is_header = !layout::has_number(text) && below.contains([separator, '"']);
            return is_header.then_some(Header { text, line, separator, column });
        }
        None
    }
}

/// The rows below any `header`, each with the number of its first line. A row is given as its word's
/// cell, or whole if there is no header or `whole_rows` are wanted. `None` if lines will do.
pub fn rows(text: &str, header: Option<&Header>, whole_rows: bool) -> Option<Vec<(usize, String)>> {
    let separator = header.map(|it| it.separator).or_else(|| separator_before_open_quote(text))?;
    let column = header.map_or(0, |it| it.column);
    let (mut csv, mut rows) = (Csv::new(separator as u8), Vec::new());
    let above = header.map_or(0, |it| it.line);
    let (mut rest, mut line) = (text.splitn(above + 1, '\n').last()?, above + 1);
    let mut may_span_lines = true;
    while let Some(first) = rest.lines().next() {
        let mut length = first.len();
        if layout::is_blank(first) || layout::is_comment(first) {
            rows.push((line, first.to_owned()));
        } else {
            // No word has a line break, so such a quote is itself an entry, as in a list of tokens.
            let has_word = |(cells, _): &(Vec<String>, _)| {
                cells.get(column).is_none_or(|word| !word.contains('\n'))
            };
            let row = csv.row(if may_span_lines { rest } else { first }).filter(has_word);
            may_span_lines &= row.is_some();
            let cells;
            (cells, length) =
                row.unwrap_or_else(|| (first.split(separator).map(Into::into).collect(), length));
            rows.push(match header.is_none() || whole_rows {
                true => (line, cells.join(",")),
                false => (line, cells.into_iter().nth(column).unwrap_or_default()),
            });
        }
        line += 1 + rest[..length].matches('\n').count();
        rest = rest.get(length + 1..).unwrap_or("");
    }
    Some(rows)
}

/// The separator before the first quote that opens a cell and is not closed on its line.
fn separator_before_open_quote(text: &str) -> Option<char> {
    text.contains('"').then_some(())?;
    let mut open = text.lines().filter(|line| line.matches('"').count() % 2 == 1);
    open.find_map(|line| {
        let mut before_quotes = line.rsplit('"').skip(1).filter_map(|it| it.chars().next_back());
        before_quotes.find(|sign| SEPARATORS.contains(sign))
    })
}
