//! Boards and word columns for a terminal.

use std::io::{self, Write};
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use ransack_puzzles::boggle::{Board, Bonus, Cell};
use unicode_width::UnicodeWidthStr;

pub const HEADING: Style = Style::new().bold();
const ON_PATH: Style = AnsiColor::Green.on_default().bold();
const OFF_PATH: Style = Style::new().dimmed();

/// A longer side is cut down to the path and the cells around it.
const LONGEST_WHOLE_SIDE: usize = 12;
const INDENT: &str = "  ";
const GUTTER: usize = 2;

/// Buffered standard output that drops styles where they are not wanted.
pub fn styled_stdout() -> impl Write {
    io::BufWriter::new(anstream::stdout().lock())
}

pub fn is_small(board: &Board) -> bool {
    board.rows().max(board.cols()) <= LONGEST_WHOLE_SIDE
}

/// Draws `board`, with the cells of `path` numbered from 1, and each bonus after its tile.
pub fn board(
    out: &mut impl Write,
    board: &Board,
    path: &[Cell],
    bonuses: &[(Cell, Bonus)],
) -> io::Result<()> {
    let rows = visible(board.rows(), path.iter().map(|cell| cell.row));
    let cols = visible(board.cols(), path.iter().map(|cell| cell.col));
    if !is_small(board) {
        let (last_row, last_col) = (rows.end - 1, cols.end - 1);
        writeln!(
            out,
            "{INDENT}rows {}-{last_row}, columns {}-{last_col}:",
            rows.start, cols.start
        )?;
    }
    let label = |(row, col)| {
        let steps = path.iter().positions(|&cell| cell == Cell { row, col });
        let steps = steps.map(|at| at + 1).join(",");
        let style = match (path.is_empty(), steps.is_empty()) {
            (true, _) => Style::new(),
            (false, true) => OFF_PATH,
            (false, false) => ON_PATH,
        };
        let bonus = bonuses.iter().find(|entry| entry.0 == Cell { row, col });
        let bonus = bonus.map(|(_, bonus)| format!("({bonus})")).unwrap_or_default();
        (format!("{}{steps}{bonus}", board.tile(row * board.cols() + col)), style)
    };
    let labels = rows.cartesian_product(cols.clone()).map(label).collect_vec();
    let width = labels.iter().map(|(text, _)| text.width()).max().unwrap_or(0) + 1;
    for row in labels.chunks(cols.len()) {
        write!(out, "{INDENT}")?;
        for (text, style) in row {
            write!(out, "{style}{text}{style:#}{:1$}", "", width - text.width())?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn visible(length: usize, on_path: impl Iterator<Item = usize>) -> Range<usize> {
    match on_path.minmax().into_option() {
        Some((low, high)) if length > LONGEST_WHOLE_SIDE => {
            low.saturating_sub(1)..length.min(high + 2)
        }
        _ => 0..length.min(LONGEST_WHOLE_SIDE),
    }
}

/// Such as `[0,3] [1,2]`.
pub fn cell_list(cells: impl Iterator<Item = Cell>) -> String {
    cells.map(|cell| format!("[{},{}]", cell.row, cell.col)).join(" ")
}

/// Writes `words` in as many columns as the terminal has room for.
pub fn columns(out: &mut impl Write, words: &[&str]) -> io::Result<()> {
    let room = usize::from(console::Term::stdout().size().1);
    let width = words.iter().map(|word| word.width()).max().unwrap_or(0) + GUTTER;
    for line in words.chunks((room / width).max(1)) {
        let mut padding = INDENT.len();
        for word in line {
            write!(out, "{:padding$}{word}", "")?;
            padding = width - word.width();
        }
        writeln!(out)?;
    }
    Ok(())
}
