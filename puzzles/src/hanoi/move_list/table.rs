//! Moves in columns under a header: CSV, tab-separated text, or a Markdown table.

use itertools::Itertools;

use super::sentence::{Written, read_cells, role_label};
use super::tokens::{Label, Token, tokens};
use crate::input::Csv;

/// Which columns hold a move. The others, such as a step's number, are not graded.
pub struct Columns {
    csv: Csv,
    /// A space stands for any run of white space.
    separator: char,
    width: usize,
    disk: Option<usize>,
    from: usize,
    to: usize,
}

impl Columns {
    /// The columns that `header` names, if one is for the source and one for the target.
    pub fn of(header: &str) -> Option<Columns> {
        let separator =
            ['|', '\t', ';', ',', ' '].into_iter().find(|&sign| header.contains(sign))?;
        let words = tokens(header);
        if !words.iter().any(|word| matches!(word, Token::Label(Label::From) | Token::Role(_))) {
            return None;
        }
        let mut csv = Csv::new(separator as u8);
        let cells = cells(&mut csv, separator, header)?;
        // `From Peg` is one column, though a space parts it.
        let names = cells.iter().map(|cell| tokens(cell)).collect_vec();
        let names = names.iter().filter(|name| separator != ' ' || name[..] != [Token::Peg]);
        let labels = names.map(|name| label(name)).collect_vec();
        let column = |label| labels.iter().positions(|&it| it == Some(label)).at_most_one().ok();
        let (disk, from, to) = (column(Label::Disk)?, column(Label::From)??, column(Label::To)??);
        // Among bare words or in a comment, anything else is a sentence about moves.
        let is_value =
            |word: &Token| matches!(word, Token::Number(_) | Token::Letter(_) | Token::Place(_));
        let is_prose = separator == ' '
            && (words.contains(&Token::Unknown)
                || header.starts_with('#') && words.iter().any(is_value));
        (!is_prose).then_some(Columns { csv, separator, width: labels.len(), disk, from, to })
    }

    /// The length of the row that `text` begins with, if its quotes are closed.
    pub fn row_len(&mut self, text: &str) -> Option<usize> {
        self.csv.row(text).map(|(_, length)| length)
    }

    pub fn read(&mut self, row: &str) -> Option<Written> {
        let cells = cells(&mut self.csv, self.separator, row)?;
        // A quote after a space does not hold its cell together, and the columns would shift.
        if cells.iter().skip(self.width).any(|cell| !cell.is_empty()) && row.contains(" \"") {
            return None;
        }
        let cell = |column: usize| cells.get(column).map(String::as_str);
        let disk = self.disk.map(|column| cell(column).unwrap_or(""));
        read_cells(disk, cell(self.from)?, cell(self.to)?)
    }
}

/// What the column with this name holds. A name with a number, such as `peg0`, holds no move.
fn label(name: &[Token]) -> Option<Label> {
    let label = |token: &Token| match *token {
        Token::Label(label) => Some(label),
        Token::Role(role) => Some(role_label(role)),
        _ => None,
    };
    let is_value = |token: &Token| matches!(token, Token::Number(_) | Token::Letter(_));
    name.iter().find_map(label).filter(|_| !name.iter().any(is_value))
}

fn cells(csv: &mut Csv, separator: char, row: &str) -> Option<Vec<String>> {
    let spaced = (separator == ' ').then(|| row.split_whitespace().join(" "));
    csv.row(spaced.as_deref().unwrap_or(row)).map(|(cells, _)| cells)
}
