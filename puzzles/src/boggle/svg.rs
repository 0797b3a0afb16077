//! Draws traced words as SVG.

use std::fmt;
use std::ops::Range;

use itertools::Itertools;
use ransack::moves_of;

use super::{Board, Boggle, Bonus, Cell, Path, Tile, Trace};

const PITCH: usize = 72;
const DIE: usize = 64;
const MARGIN: usize = 16;
const CAPTION: usize = 40;
const CAPTION_CHAR_WIDTH: usize = 13;
/// How much of a cell's list of steps fits on a die unsqueezed.
const STEP_CHARS: usize = 6;
/// A longer side is cut down to the path and the cells around it.
const LONGEST_WHOLE_SIDE: usize = 24;

const STYLE: &str = "text{font-family:sans-serif;fill:#1c2530}\
    .caption{font-size:18px}\
    .tile{text-anchor:middle;font-weight:bold}\
    .step{font-size:13px;font-weight:bold;fill:#9a3412;stroke:#ffe3a3;stroke-width:3;paint-order:stroke}\
    .die{fill:#f4f1ea;stroke:#c5bfb0}.used{fill:#ffe3a3;stroke:#d9a427}.hole{fill:#59616b}\
    .path{fill:none;stroke:#ea580c;stroke-width:5;stroke-linecap:round;marker-end:url(#arrow)}";

const BONUS_STYLE: &str = "font-size:12px;font-weight:bold;fill:#1d4ed8";

/// A self-contained SVG picture with one panel for each trace: the board, with the path's cells
/// numbered and joined by arrows. Of a large board, only the part around the path is drawn. A word
/// without a path is marked "not found", or "undecided" if its search was stopped too soon to tell.
/// Under rules with bonuses, those are marked on their dice and the word has its score.
///
/// ```
/// use ransack::Controls;
/// use ransack_puzzles::boggle::{Board, Finder, Rules, svg};
///
/// let board: Board = "ca/tx".parse()?;
/// let trace = Finder::new(&board, &Rules::default()).find("cat", Controls::new())?.value;
/// assert_eq!(svg(&board, [&trace]).matches("<line").count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn svg<'a>(board: &Board, traces: impl IntoIterator<Item = &'a Trace>) -> String {
    Picture(traces.into_iter().map(|trace| Panel::of_trace(board, trace)).collect()).to_string()
}

impl Boggle {
    /// As [`svg`], for a state of the search: `path` on the board, under its letters so far.
    /// Each die that a move leads to has that move's index as the attribute `data-move`.
    pub fn svg(&self, path: &Path) -> String {
        let cells = path.cells();
        let targets = moves_of(self, path).iter().map(|step| step.cell()).collect_vec();
        let panel = Panel { targets, ..Panel::new(self.board(), &cells, self.word(path)) };
        Picture(vec![panel]).to_string()
    }
}

// Nothing needs escaping: words and tiles hold only letters, `?` and `#`.
struct Picture<'a>(Vec<Panel<'a>>);

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.0.iter().map(Panel::width).max().unwrap_or(0) + 2 * MARGIN;
        let height = self.0.iter().map(Panel::height).sum::<usize>() + MARGIN;
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<style>{STYLE}</style>
<marker id="arrow" viewBox="0 0 6 6" refX="3" refY="3" markerWidth="3" markerHeight="3" orient="auto"><path d="M0 0L6 3L0 6z" fill="#ea580c"/></marker>
<rect width="100%" height="100%" fill="#fff"/>"##
        )?;
        let mut top = 0;
        for panel in &self.0 {
            writeln!(f, "<g transform=\"translate({MARGIN} {top})\">\n{panel}</g>")?;
            top += panel.height();
        }
        writeln!(f, "</svg>")
    }
}

struct Panel<'a> {
    board: &'a Board,
    path: &'a [Cell],
    rows: Range<usize>,
    cols: Range<usize>,
    caption: String,
    bonuses: &'a [(Cell, Bonus)],
    /// The cell of each open move, in move order.
    targets: Vec<Cell>,
}

impl<'a> Panel<'a> {
    fn of_trace(board: &'a Board, trace: &'a Trace) -> Self {
        let (path, mut caption) = (trace.path().unwrap_or_default(), trace.word().to_owned());
        if path.is_empty() {
            caption += if trace.is_absent() { ": not found" } else { ": undecided" };
        }
        let bonuses = trace.bonuses.all();
        if let Some(score) = trace.score().filter(|_| !bonuses.is_empty()) {
            caption += &format!(": scores {score}");
        }
        Panel { bonuses, ..Panel::new(board, path, caption) }
    }

    fn new(board: &'a Board, path: &'a [Cell], mut caption: String) -> Self {
        let rows = visible(board.rows(), path.iter().map(|cell| cell.row));
        let cols = visible(board.cols(), path.iter().map(|cell| cell.col));
        if (rows.len(), cols.len()) != (board.rows(), board.cols()) {
            let span = |side: &Range<usize>| format!("{}–{}", side.start, side.end - 1);
            caption += &format!(" (rows {}, columns {})", span(&rows), span(&cols));
        }
        Panel { board, path, rows, cols, caption, bonuses: &[], targets: Vec::new() }
    }

    fn width(&self) -> usize {
        let dice = self.cols.len() * PITCH - (PITCH - DIE);
        dice.max(self.caption.chars().count() * CAPTION_CHAR_WIDTH)
    }

    fn height(&self) -> usize {
        CAPTION + self.rows.len() * PITCH
    }

    /// The top left corner of the die on `cell`.
    fn corner(&self, cell: Cell) -> (usize, usize) {
        ((cell.col - self.cols.start) * PITCH, CAPTION + (cell.row - self.rows.start) * PITCH)
    }

    fn draw_die(&self, f: &mut fmt::Formatter<'_>, cell: Cell, tile: Tile) -> fmt::Result {
        let (x, y) = self.corner(cell);
        let class = match tile {
            Tile::Hole => "hole",
            _ if self.path.contains(&cell) => "used",
            _ => "die",
        };
        // The moves that choose a blank's letter all stay on its die, which cannot tell them apart.
        let index = self.targets.iter().position(|&to| to == cell && self.path.last() != Some(&to));
        let plays = index.map(|index| format!(r#" data-move="{index}""#)).unwrap_or_default();
        writeln!(
            f,
            r#"<rect class="{class}"{plays} x="{x}" y="{y}" width="{DIE}" height="{DIE}" rx="9"/>"#
        )?;
        if tile != Tile::Hole {
            let face = tile.to_string();
            let size = (DIE * 5 / 6 / face.chars().count()).clamp(1, 28);
            let (x, y) = (x + DIE / 2, y + DIE / 2 + size * 3 / 8);
            writeln!(f, r#"<text class="tile" x="{x}" y="{y}" font-size="{size}">{face}</text>"#)?;
        }
        if let Some((_, bonus)) = self.bonuses.iter().find(|entry| entry.0 == cell) {
            let (x, y) = (x + 7, y + DIE - 6);
            writeln!(f, r#"<text x="{x}" y="{y}" style="{BONUS_STYLE}">{bonus}</text>"#)?;
        }
        Ok(())
    }

    fn draw_steps(&self, f: &mut fmt::Formatter<'_>, cell: Cell) -> fmt::Result {
        let (x, y) = self.corner(cell);
        let steps = self.path.iter().positions(|&step| step == cell).map(|at| at + 1).join(",");
        write!(f, r#"<text class="step" x="{}" y="{}""#, x + 7, y + 16)?;
        if steps.len() > STEP_CHARS {
            write!(f, r#" textLength="{}" lengthAdjust="spacingAndGlyphs""#, DIE - 14)?;
        }
        writeln!(f, ">{steps}</text>")
    }

    /// Draws the middle of the line between two dice, which leaves their letters clear.
    fn draw_arrow(&self, f: &mut fmt::Formatter<'_>, from: Cell, to: Cell) -> fmt::Result {
        let (from, to) = (self.corner(from), self.corner(to));
        let along = |eighths: usize| {
            let mix = |a, b| (a * (8 - eighths) + b * eighths) / 8 + DIE / 2;
            (mix(from.0, to.0), mix(from.1, to.1))
        };
        let ((x1, y1), (x2, y2)) = (along(3), along(5));
        writeln!(f, r#"<line class="path" x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"/>"#)
    }
}

impl fmt::Display for Panel<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, r#"<text class="caption" y="{}">{}</text>"#, CAPTION - 12, self.caption)?;
        for (row, col) in self.rows.clone().cartesian_product(self.cols.clone()) {
            self.draw_die(f, Cell { row, col }, self.board.tile(row * self.board.cols() + col))?;
        }
        self.path
            .iter()
            .tuple_windows()
            .try_for_each(|(&from, &to)| self.draw_arrow(f, from, to))?;
        self.path.iter().unique().try_for_each(|&cell| self.draw_steps(f, cell))
    }
}

/// The rows, or the columns, to draw of a side that is `length` long.
fn visible(length: usize, on_path: impl Iterator<Item = usize>) -> Range<usize> {
    match on_path.minmax().into_option() {
        Some((low, high)) if length > LONGEST_WHOLE_SIDE => {
            low.saturating_sub(2)..length.min(high + 3)
        }
        _ => 0..length.min(LONGEST_WHOLE_SIDE),
    }
}
