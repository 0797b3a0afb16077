//! Backtracking: solves one sudoku a line from stdin, 81 characters with `.` or `0` for empty.

use std::io::{self, Write};
use std::process::ExitCode;

use ransack::{Moves, Problem, Search, bits};

#[derive(Clone)]
struct Grid {
    digits: [u8; 81],
    /// For each row, column and box, a bit for each digit that it holds.
    taken: [u16; 27],
}

fn units(cell: usize) -> [usize; 3] {
    let (row, column) = (cell / 9, cell % 9);
    [row, 9 + column, 18 + row / 3 * 3 + column / 3]
}

impl Grid {
    fn candidates(&self, cell: usize) -> u16 {
        units(cell).iter().fold(0b11_1111_1110, |free, &unit| free & !self.taken[unit])
    }

    fn with(mut self, cell: usize, digit: u8) -> Grid {
        self.digits[cell] = digit;
        units(cell).iter().for_each(|&unit| self.taken[unit] |= 1 << digit);
        self
    }
}

struct Sudoku(Grid);

impl Problem for Sudoku {
    type State = Grid;
    /// A cell and its digit.
    type Move = (usize, u8);

    fn start(&self) -> Grid {
        self.0.clone()
    }

    /// Fills the cell with the fewest candidates, which keeps the tree narrow.
    fn moves(&self, grid: &Grid, out: &mut impl Moves<(usize, u8)>) {
        let empty = (0..81).filter(|&cell| grid.digits[cell] == 0);
        if let Some(cell) = empty.min_by_key(|&cell| grid.candidates(cell).count_ones()) {
            out.extend(bits(grid.candidates(cell)).map(|digit| (cell, digit as u8)));
        }
    }

    fn apply(&self, grid: &Grid, &(cell, digit): &(usize, u8)) -> Grid {
        grid.clone().with(cell, digit)
    }

    fn is_solution(&self, grid: &Grid) -> bool {
        !grid.digits.contains(&0)
    }
}

fn parse(line: &str) -> Result<[u8; 81], String> {
    let digit = |c: char| match c {
        '.' => Ok(0),
        '0'..='9' => Ok(c as u8 - b'0'),
        _ => Err(format!("{c:?} is neither a digit nor '.'")),
    };
    let digits = line.chars().map(digit).collect::<Result<Vec<_>, _>>()?;
    digits.try_into().map_err(|digits: Vec<_>| format!("expected 81 cells, not {}", digits.len()))
}

fn solve(clues: [u8; 81]) -> Option<String> {
    let mut grid = Grid { digits: [0; 81], taken: [0; 27] };
    for (cell, digit) in clues.into_iter().enumerate().filter(|&(_, digit)| digit != 0) {
        if grid.candidates(cell) & 1 << digit == 0 {
            return None;
        }
        grid = grid.with(cell, digit);
    }
    let solution = Search::new(Sudoku(grid)).first().value?;
    Some(solution.state.digits.iter().map(u8::to_string).collect())
}

fn main() -> io::Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for (number, line) in (1..).zip(io::BufRead::split(io::stdin().lock(), b'\n')) {
        match String::from_utf8_lossy(&line?).trim() {
            "" => {}
            line => match parse(line).map(solve) {
                Ok(answer) => writeln!(io::stdout(), "{}", answer.as_deref().unwrap_or("none"))?,
                Err(fault) => {
                    eprintln!("line {number}: {fault}");
                    status = ExitCode::from(2);
                }
            },
        }
    }
    Ok(status)
}
