//! Finds the rows and cells of a board that is written as a JSON, Python or NumPy list.

use itertools::Itertools;
use serde_json::value::RawValue;

use super::grid::Grid;
use super::{BoardError, BoardErrorKind as Fault};
use crate::boggle::{Board, fold};

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
const ROWS: Fault = Fault::BadList("rows of letters in quotes, a last ], and nothing after it");

pub fn is_list(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('[').map(str::trim_start);
    inside.is_some_and(|inside| inside.starts_with('[') || inside.starts_with(QUOTES))
}

pub fn read(text: &str, grid: &mut Grid) -> Result<(), BoardError> {
    let json = as_json(text.trim_end().trim_end_matches(';'));
    if json.matches(',').count() > Board::MAX_SIDE.pow(2) {
        return Err(Fault::TooLarge.into());
    }
    let rows: Vec<&RawValue> = serde_json::from_str(&json).map_err(|it| ROWS.on_line(it.line()))?;
    let string = |row: &RawValue| serde_json::from_str::<String>(row.get()).ok();
    let strings = rows.iter().take(Board::MAX_SIDE).map_while(|row| string(row)).collect_vec();
    let spaces_are_holes = is_picture(&strings);
    let (mut line, mut counted) = (1, 0);
    rows.into_iter().try_for_each(|row| {
        let start = row.get().as_ptr().addr() - json.as_ptr().addr();
        line += json[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        grid.add_row(line, |grid| match string(row).as_deref().map(fold) {
            Some(row) if spaces_are_holes => grid.push_run(&row.replace(' ', "#")),
            Some(row) if row.split_whitespace().nth(1).is_none() => grid.push_run(row.trim()),
            Some(row) => row.split_whitespace().try_for_each(|cell| grid.push_cell(cell)),
            None => {
                let cells: Vec<String> = serde_json::from_str(row.get()).or(Err(ROWS))?;
                cells.iter().try_for_each(|cell| grid.push_cell(fold(cell).trim()))
            }
        })
    })
}

/// `text` with JSON's quotes, commas and spaces, on the same lines. NumPy prints no commas, Python
/// allows a last one, and a word processor curls the quotes.
fn as_json(text: &str) -> String {
    let (mut json, mut in_string, mut after_value) = (String::new(), false, false);
    for c in text.chars() {
        let is_quote = QUOTES.contains(&c);
        if !in_string && (is_quote || c == '[') && after_value {
            json.push(',');
        }
        if !in_string && (is_quote || c == '[' || c == ']') {
            after_value = c != '[';
        }
        in_string ^= is_quote;
        match c {
            ',' if !in_string => {}
            _ if is_quote => json.push('"'),
            _ => json.push(if c != '\n' && c.is_whitespace() { ' ' } else { c }),
        }
    }
    json
}

/// Whether the rows are equally long strings whose spaces keep letters in their columns, as in
/// `["cx ", " xa"]`. Spaces that part the cells of every row, or only pad them, do not.
fn is_picture(rows: &[String]) -> bool {
    let separated = rows.iter().filter(|row| row.trim().contains(' ')).count();
    let is_aligned = rows.iter().map(|row| row.find(|c| c != ' ')).all_equal();
    separated < rows.len()
        && (separated > 0 || !is_aligned)
        && rows.iter().map(|row| fold(row).chars().count()).all_equal()
}
