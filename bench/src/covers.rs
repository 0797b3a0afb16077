//! The races of `ransack cover` against dancing links, and their problems in Knuth's text format.

use std::collections::BTreeSet;

use crate::{race::Races, shell::Shell};

/// Each piece's rows, drawn with its letter.
const PENTOMINOES: [(&str, &str); 12] = [
    ("F", ".FF/FF/.F"),
    ("I", "IIIII"),
    ("L", "L/L/L/LL"),
    ("N", ".N/.N/NN/N"),
    ("P", "PP/PP/P"),
    ("T", "TTT/.T/.T"),
    ("U", "U.U/UUU"),
    ("V", "V/V/VVV"),
    ("W", "W/WW/.WW"),
    ("X", ".X/XXX/.X"),
    ("Y", ".Y/YY/.Y/.Y"),
    ("Z", "ZZ/.Z/.ZZ"),
];

pub fn race(races: &Races, shell: &Shell) {
    shell.compile("dlx");
    for (name, lines) in [
        ("cover-pentominoes", pentominoes(6, 10)),
        ("cover-words", word_squares(&shell.run("cat words"))),
        ("cover-langford", langford(12)),
        ("cover-queens", queens(14)),
        ("cover-dominoes", dominoes(8)),
    ] {
        shell.write(name, lines.iter());
        let ours = || shell.run(&format!("ransack cover count {name} --threads 1"));
        races.run(name, ours, || shell.run(&format!("./dlx {name}")));
    }
}

fn line(words: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(words).join(" ")
}

fn pairs(rows: usize, cols: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}

fn cells(rows: usize, cols: usize) -> String {
    line(pairs(rows, cols).map(|(row, col)| format!("{row}.{col}")))
}

/// Every way to lay a piece on the board, turned or mirrored.
fn placings(drawing: &str, rows: usize, cols: usize) -> Vec<String> {
    let mut shape = BTreeSet::new();
    for (row, text) in drawing.split('/').enumerate() {
        shape.extend(text.match_indices(|it| it != '.').map(|(col, _)| (row, col)));
    }
    let (mut shapes, mut placings) = (BTreeSet::new(), Vec::new());
    // Flipping about the diagonal and upside down, in turn, passes through all eight.
    for step in 0..8 {
        let bottom = shape.last().map_or(0, |cell| cell.0);
        let flipped = |(row, col)| if step % 2 == 0 { (col, row) } else { (bottom - row, col) };
        shape = shape.into_iter().map(flipped).collect();
        shapes.insert(shape.clone());
    }
    for shape in shapes {
        for (top, left) in pairs(rows, cols) {
            let cells = shape.iter().map(|(row, col)| (top + row, left + col));
            if cells.clone().all(|(row, col)| row < rows && col < cols) {
                placings.push(line(cells.map(|(row, col)| format!("{row}.{col}"))));
            }
        }
    }
    placings
}

fn pentominoes(rows: usize, cols: usize) -> Vec<String> {
    let names = PENTOMINOES.map(|(name, _)| name).join(" ");
    let mut lines = vec![format!("{names} {}", cells(rows, cols))];
    for (name, drawing) in PENTOMINOES {
        lines.extend(placings(drawing, rows, cols).iter().map(|cells| format!("{name} {cells}")));
    }
    lines
}

fn dominoes(side: usize) -> Vec<String> {
    [vec![cells(side, side)], placings("DD", side, side)].concat()
}

/// Two of each number `n` in a row of slots, with `n` slots between them.
fn langford(numbers: usize) -> Vec<String> {
    let slots = (0..2 * numbers).map(|slot| format!("s{slot}"));
    let mut lines = vec![line((1..=numbers).map(|n| format!("n{n}")).chain(slots))];
    for n in 1..=numbers {
        lines.extend((0..2 * numbers - n - 1).map(|at| format!("n{n} s{at} s{}", at + n + 1)));
    }
    lines
}

/// The rows and columns are listed from the middle outwards, which gives a smaller tree.
fn queens(size: usize) -> Vec<String> {
    let mut order = Vec::from_iter(0..size);
    order.sort_by_key(|at| (2 * at + 1).abs_diff(size));
    let straight = line(order.iter().map(|at| format!("r{at} c{at}")));
    let diagonal = line((0..2 * size - 1).map(|at| format!("a{at} b{at}")));
    let queen = |(row, col)| format!("r{row} c{col} a{} b{}", row + col, size - 1 - row + col);
    [format!("{straight} | {diagonal}")].into_iter().chain(pairs(size, size).map(queen)).collect()
}

/// Grids of 4×4 letters whose rows and columns are words, from every fourth word of that length.
fn word_squares(list: &str) -> Vec<String> {
    let words = Vec::from_iter(list.split_whitespace().filter(|word| word.len() == 4).step_by(4));
    let mut lines = vec![format!("r0 r1 r2 r3 c0 c1 c2 c3 | {}", cells(4, 4))];
    for kind in ['r', 'c'] {
        for (slot, word) in pairs(4, words.len()) {
            let letters = words[word].chars().enumerate().map(|(at, letter)| match kind {
                'r' => format!("{slot}.{at}:{letter}"),
                _ => format!("{at}.{slot}:{letter}"),
            });
            lines.push(format!("{kind}{slot} {}", line(letters)));
        }
    }
    lines
}
