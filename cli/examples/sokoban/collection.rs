//! Reads one level of a collection, as collections are published.
//!
//! A level is a run of lines that each draw a row. Every other line is a title, a comment or a
//! blank, and so is all from `Comment:` to `Comment-End:`. A row may be run-length encoded, as in
//! `4#|#2-$`, where `|` begins the next.

use std::{fs::File, io::Read, path::Path};

pub const MOST_SIDE: usize = 50;
const MOST_BYTES: u64 = 64 << 20;

/// What a row is drawn with, and the usual mark that each stands for.
const MARKS: &str = "#@+$*. -_\u{a0}pPbB";
const USUAL: &[u8] = b"#@+$*.    @+$*";

/// Rows of equal length, in the marks `#@+$*.` and space. It has one player, who cannot leave the
/// walls, and as many boxes as goals.
#[derive(Debug, PartialEq)]
pub struct Level(pub Vec<Vec<u8>>);

pub fn open(path: &Path, number: usize) -> Result<Level, String> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let reading = File::open(path).and_then(|it| it.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    if reading.map_err(|error| format!("cannot read {name}: {error}"))? as u64 > MOST_BYTES {
        return Err(format!("{name} is larger than {} MiB", MOST_BYTES >> 20));
    }
    // A byte-order mark may name another encoding.
    read(&encoding_rs::UTF_8.decode(&bytes).0, number).map_err(|why| format!("{name}: {why}"))
}

/// The level of that `number`, from 1.
pub fn read(text: &str, number: usize) -> Result<Level, String> {
    if text.contains('\0') {
        return Err("this is not text, or is UTF-16 without a byte-order mark".into());
    }
    let lines = Vec::from_iter((1..).zip(without_comments(text)));
    let runs = lines.split(|(_, line)| !is_row(line) && !is_mistyped_row(line));
    // A rule of `#` draws nothing, and nor does a heading between two of them.
    let has_pieces = |line: &str| is_row(line) && line.contains(|it| "@+$*.pPbB".contains(it));
    let levels = Vec::from_iter(runs.filter(|run| run.iter().any(|(_, line)| has_pieces(line))));
    match (levels.get(number.wrapping_sub(1)), levels.len()) {
        (Some(lines), _) => level(lines)
            .map_err(|why| format!("level {number}, which begins on line {}, {why}", lines[0].0)),
        (None, 0) if text.trim_start().starts_with('<') => {
            Err("this is XML, as in a .slc file; save the levels as .xsb text".into())
        }
        (None, 0) => {
            Err("there is no level here: one is rows such as `#@ $ .#`, inside walls".into())
        }
        (None, count) => Err(format!("there is no level {number}; they run from 1 to {count}")),
    }
}

/// Each line, up to its `;`. Those of a block of comments are empty.
fn without_comments(text: &str) -> impl Iterator<Item = &str> {
    let lines = Vec::from_iter(text.lines().flat_map(|line| line.split('\r')));
    let mut kept = Vec::from_iter(lines.iter().map(|it| it.split(';').next().unwrap_or_default()));
    let mut block = None;
    for (at, line) in lines.iter().enumerate() {
        match line.trim().to_lowercase().as_str() {
            "comment:" => block = Some(at),
            "comment-end:" | "comment_end:" => kept[block.take().unwrap_or(at)..at].fill(""),
            _ => {}
        }
    }
    // Files that were joined have byte-order marks inside, and those from DOS end in Ctrl-Z.
    kept.into_iter().map(|it| it.trim_matches(['\u{feff}', '\u{1a}']).trim_end())
}

fn is_allowed(mark: char) -> bool {
    MARKS.contains(mark) || mark.is_ascii_digit() || mark == '|'
}

fn is_row(line: &str) -> bool {
    let first = line.trim_start_matches(|it: char| it.is_ascii_digit() || " -_\u{a0}".contains(it));
    // A heading such as `#12` ends in a count of nothing.
    first.starts_with(['#', '*', 'B'])
        && line.contains('#')
        && line.chars().all(is_allowed)
        && !line.ends_with(|it: char| it.is_ascii_digit())
}

/// To take such a line for a title would cut its level in two, and misnumber all that follow.
fn is_mistyped_row(line: &str) -> bool {
    let is_word = |word: &str| word.chars().filter(|it| it.is_alphabetic()).count() > 2;
    line.trim_start().starts_with('#') && line.ends_with('#') && !line.split(' ').any(is_word)
}

fn level(lines: &[(usize, &str)]) -> Result<Level, String> {
    let too_large = || format!("is larger than {MOST_SIDE}×{MOST_SIDE}");
    let mut rows = Vec::new();
    for &(number, line) in lines {
        for drawn in line.split_terminator('|') {
            let (mut row, mut count) = (Vec::new(), None);
            for mark in drawn.chars() {
                if let Some(digit) = mark.to_digit(10) {
                    count = Some((count.unwrap_or(0) * 10 + digit as usize).min(MOST_SIDE + 1));
                    continue;
                }
                let usual = MARKS.chars().position(|it| it == mark).map(|at| USUAL[at]);
                let usual = usual.ok_or_else(|| {
                    format!("has {mark:?} on line {number}; a row is drawn with #@+$*. and spaces")
                })?;
                row.extend(std::iter::repeat_n(usual, count.take().unwrap_or(1)));
            }
            rows.push(row.trim_ascii_end().to_vec());
            if rows.len() > MOST_SIDE {
                return Err(too_large());
            }
        }
    }
    let indent = rows.iter().map(|row| row.len() - row.trim_ascii_start().len()).min().unwrap_or(0);
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    if width - indent > MOST_SIDE {
        return Err(too_large());
    }
    for row in &mut rows {
        row.resize(width, b' ');
        row.drain(..indent);
    }
    Level(rows).checked()
}

impl Level {
    /// The row and the column of each square that has one of `marks`.
    pub fn squares_with(&self, marks: &[u8]) -> Vec<(usize, usize)> {
        let all = (0..self.0.len()).flat_map(|row| (0..self.0[row].len()).map(move |it| (row, it)));
        all.filter(|&(row, col)| marks.contains(&self.0[row][col])).collect()
    }

    /// The squares that the player could walk to if there were no boxes, in reading order; or else
    /// one of them that lies on the edge.
    pub fn floor(&self) -> Result<Vec<(usize, usize)>, (usize, usize)> {
        let (mut rest, mut waiting, mut floor) = (self.0.clone(), self.squares_with(b"@+"), vec![]);
        while let Some((row, col)) = waiting.pop() {
            if std::mem::replace(&mut rest[row][col], b'#') == b'#' {
                continue;
            }
            if row == 0 || col == 0 || row + 1 == rest.len() || col + 1 == rest[row].len() {
                return Err((row, col));
            }
            floor.push((row, col));
            waiting.extend([(row, col - 1), (row - 1, col), (row, col + 1), (row + 1, col)]);
        }
        floor.sort_unstable();
        Ok(floor)
    }

    fn checked(self) -> Result<Level, String> {
        let [players, boxes, goals] =
            ["@+", "$*", ".*+"].map(|it| self.squares_with(it.as_bytes()).len());
        match (players, self.floor()) {
            (0, _) => Err("has no player (@ or +)".into()),
            (2.., _) => {
                Err(format!("has {players} players; is a blank line missing between levels?"))
            }
            (_, Err((row, col))) => Err(format!(
                "has a gap in its walls, which leads to row {}, column {}",
                row + 1,
                col + 1
            )),
            _ if boxes != goals => {
                Err(format!("needs as many boxes as goals, and has {boxes} and {goals}"))
            }
            _ if boxes == 0 => Err("has no box ($ or *)".into()),
            _ => Ok(self),
        }
    }
}
