//! Finds the rows and cells of a board that is written as lines of text.

use itertools::Itertools;

use super::grid::{Grid, is_one_cell, is_word};
use super::{BoardError, BoardErrorKind as Fault, BoardNote, Size};
use crate::boggle::{Board, text};
use crate::input::excerpt;

/// A stretch of text between line ends and slashes.
#[derive(Clone, Copy)]
struct RowText<'a> {
    line: usize,
    text: &'a str,
}

/// A stretch without separators, and the separators before it.
#[derive(Clone, Copy)]
struct Group<'a> {
    gap: &'a str,
    text: &'a str,
}

pub fn read(text: &str, grid: &mut Grid) -> Result<(), BoardError> {
    if let Some((line, tile)) = either_or_tile(text) {
        return Err(Fault::EitherOr(excerpt(&tile.to_uppercase())).on_line(line));
    }
    let all_rows = row_texts(text)?;
    let mut rows = all_rows.as_slice();
    if let Some((first, rest)) = rows.split_first()
        && let Some(stated) = stated_size(first.text)
    {
        if let Some(given) = grid.size.replace(stated).filter(|&given| given != stated) {
            return Err(Fault::WrongSize { given, found: stated }.on_line(first.line));
        }
        rows = rest;
    }
    match rows {
        [only] if !text.contains('/') => read_lone_line(*only, grid),
        [first, rest @ ..] if !text.contains('/') && is_title(first.text, rest) => {
            Err(Fault::Title(excerpt(first.text)).on_line(first.line))
        }
        _ => {
            read_rows(rows, grid)?;
            grid.notes.extend(has_gap(text, rows).then_some(BoardNote::Gap));
            grid.notes.extend(is_indented(rows).then_some(BoardNote::Indented));
            Ok(())
        }
    }
}

/// A tile such as `O/E`, with its line. Its slash joins no rows, since the line has as many groups
/// as a row without a slash has, or as a whole square board.
fn either_or_tile(text: &str) -> Option<(usize, &str)> {
    let is_choice = |group: &&str| {
        let is_letter = |side| is_one_cell(side) && side.starts_with(char::is_alphabetic);
        group.split_once('/').is_some_and(|(left, right)| is_letter(left) && is_letter(right))
    };
    text.contains('/').then_some(())?;
    let (line, row, tile) = (1..).zip(text.lines()).find_map(|(line, row)| {
        Some((line, row, groups(row).map(|group| group.text).find(is_choice)?))
    })?;
    let is_plain_row =
        |it: &&str| !it.contains('/') && !is_decoration(it) && stated_size(it).is_none();
    let cells = groups(row).count();
    let is_tile = match text.lines().find(is_plain_row) {
        Some(plain) => groups(plain).count() == cells,
        None => {
            let mut widths =
                row.split('/').map(|part| groups(part).count()).filter(|&count| count > 0);
            !widths.all_equal() && cells >= 9 && cells.isqrt().pow(2) == cells
        }
    };
    is_tile.then_some((line, tile))
}

/// Whether a blank line lies between rows, in a text that is not double-spaced throughout.
fn has_gap(text: &str, rows: &[RowText]) -> bool {
    let steps = || rows.iter().tuple_windows().map(|(above, below)| below.line - above.line);
    let is_even = steps().all_equal() && (rows.len() > 2 || steps().eq([1]));
    let [first, .., last] = rows else { return false };
    !is_even && text.lines().take(last.line).skip(first.line).any(|line| line.trim().is_empty())
}

/// Whether spaces may stand for holes at the start of some lines. Among separated cells, a single
/// space only lines a letter up with `Qu`.
fn is_indented(rows: &[RowText]) -> bool {
    let firsts = rows.iter().dedup_by(|a, b| a.line == b.line);
    let indents = firsts.map(|row| row.text.len() - row.text.trim_start_matches(' ').len());
    let spread = indents.minmax().into_option().map_or(0, |(least, most)| most - least);
    spread > 1 || (spread == 1 && !rows.iter().any(|row| is_separated(row.text)))
}

fn row_texts(text: &str) -> Result<Vec<RowText<'_>>, BoardError> {
    let mut rows = Vec::new();
    let mut has_joined_rows = false;
    for (line, text) in (1..).zip(text.lines()) {
        let before = rows.len();
        for text in text.split('/').filter(|text| !is_decoration(text)) {
            // One row more than the limit may be the line that gives the size.
            if rows.len() > Board::MAX_SIDE {
                return Err(Fault::TooLarge.into());
            }
            rows.push(RowText { line, text });
        }
        if rows.len() > before + 1 && std::mem::replace(&mut has_joined_rows, true) {
            return Err(Fault::SeveralBoards.on_line(line));
        }
    }
    Ok(rows)
}

/// Whether `row` has no cells: it is blank, a table's rule, or a spreadsheet's `sep=;` line.
fn is_decoration(row: &str) -> bool {
    let is_rule = || {
        let is_stroke = |c| matches!(c, '-' | '+' | '=' | ':' | '\u{2500}'..='\u{257f}');
        let has_stroke = row.contains("--") || row.contains("==") || row.contains("|-|");
        (has_stroke || !row.is_ascii()) && row.chars().all(|c| is_stroke(c) || is_separator(c))
    };
    let row = row.trim_start_matches(is_separator);
    let row = row.strip_prefix("sep=").map_or(row, |rest| rest.trim_start_matches(is_separator));
    row.is_empty() || (!row.starts_with(char::is_alphabetic) && is_rule())
}

/// The size on a first line such as `4 4`, `4x4` or `4`.
fn stated_size(row: &str) -> Option<Size> {
    if !row.trim_start_matches(is_separator).starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let parts = row.split(|c| is_separator(c) || c == 'x' || c == '×');
    let numbers = parts.filter(|part| !part.is_empty()).take(3).map(|part| part.parse().ok());
    match numbers.collect::<Option<Vec<usize>>>()?[..] {
        [side] => Some((side, side)),
        [rows, cols] => Some((rows, cols)),
        _ => None,
    }
}

/// Whether the first row is made of words or labels, above rows that are not. Such a title can
/// happen to be as long as a row.
fn is_title(first: &str, rest: &[RowText]) -> bool {
    let has_word = |row| groups(row).any(|group| is_word(group.text));
    if !is_separated(first) {
        let all_separated = rest.len() > 1 && rest.iter().all(|row| is_separated(row.text));
        return all_separated && has_word(first);
    }
    let long_groups = groups(first).filter(|group| !is_one_cell(group.text)).count();
    2 * long_groups >= groups(first).count().max(3)
        && has_word(first)
        && !rest.iter().any(|row| is_separated(row.text) && has_word(row.text))
}

fn read_rows(rows: &[RowText], grid: &mut Grid) -> Result<(), BoardError> {
    let indent = |row: &RowText| groups(row.text).next().map_or(0, |group| borders(group.gap));
    let separated_rows = rows.iter().filter(|row| is_separated(row.text));
    let margin = separated_rows.map(indent).min();
    rows.iter().try_for_each(|row| {
        grid.add_row(row.line, |grid| {
            if !is_separated(row.text) {
                return grid.push_run(row.text.trim_matches(is_separator));
            }
            if Some(indent(row)) != margin {
                return Err(Fault::EmptyCell { row: grid.row() });
            }
            push_cells(row.text, grid)
        })
    })
}

/// Reads a board on one line without slashes, whose groups are either its cells or its rows.
fn read_lone_line(RowText { line, text }: RowText, grid: &mut Grid) -> Result<(), BoardError> {
    if !is_separated(text) {
        grid.is_run = true;
        return grid.add_row(line, |grid| grid.push_run(text.trim_matches(is_separator)));
    }
    let fills_size = |(rows, cols): Size| rows.checked_mul(cols) == Some(groups(text).count());
    if !grid.size.is_some_and(fills_size) {
        if !groups(text).all(|group| is_one_cell(group.text)) {
            let mut rows = groups(text);
            return rows.try_for_each(|row| grid.add_row(line, |grid| grid.push_run(row.text)));
        }
        if !groups(text).skip(1).map(|group| border_kind(group.gap)).all_equal() {
            return read_rows_between_borders(line, text, grid);
        }
    }
    grid.is_run = true;
    grid.add_row(line, |grid| push_cells(text, grid))
}

/// Reads `a b, c d`: the first separator parts cells, and any other parts rows.
fn read_rows_between_borders(line: usize, text: &str, grid: &mut Grid) -> Result<(), BoardError> {
    let between_cells = groups(text).nth(1).and_then(|group| border_kind(group.gap));
    let mut cells = groups(text).peekable();
    while let Some(first) = cells.next() {
        grid.add_row(line, |grid| {
            grid.push_cell(first.text)?;
            let mut rest = cells.peeking_take_while(|cell| border_kind(cell.gap) == between_cells);
            rest.try_for_each(|cell| push_after_gap(cell, grid))
        })?;
    }
    Ok(())
}

fn push_cells(row: &str, grid: &mut Grid) -> Result<(), Fault> {
    let mut cells = groups(row);
    cells.next().map_or(Ok(()), |first| grid.push_cell(first.text))?;
    cells.try_for_each(|cell| push_after_gap(cell, grid))
}

fn push_after_gap(cell: Group, grid: &mut Grid) -> Result<(), Fault> {
    if cell.gap.len() > 1 && borders(cell.gap) > 1 {
        return Err(Fault::EmptyCell { row: grid.row() });
    }
    grid.push_cell(cell.text)
}

fn groups(row: &str) -> impl Iterator<Item = Group<'_>> {
    let mut rest = row;
    std::iter::from_fn(move || {
        let (gap, after) = rest.split_at(rest.find(|c| !is_separator(c))?);
        let text;
        (text, rest) = after.split_at(after.find(is_separator).unwrap_or(after.len()));
        Some(Group { gap, text })
    })
}

fn is_separated(row: &str) -> bool {
    let starts_with_letters = row.get(..2).is_some_and(|two| !two.contains(is_separator));
    let is_plain = starts_with_letters && text::all_bytes(row, |byte| byte.is_ascii_lowercase());
    !is_plain && groups(row).nth(1).is_some()
}

/// Quotes count as space, which is all that a CSV file's quotes around letters amount to.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || is_border(c) || c == '"'
}

/// Whether `c` ends exactly one cell, as a space does not.
fn is_border(c: char) -> bool {
    matches!(c, ',' | ';' | '|' | '│')
}

/// How many cells `gap` ends. A tab is a border only where there is no other.
fn borders(gap: &str) -> usize {
    match gap.matches(is_border).count() {
        0 => gap.matches('\t').count(),
        count => count,
    }
}

fn border_kind(gap: &str) -> Option<char> {
    gap.chars().find(|&c| is_border(c))
}
