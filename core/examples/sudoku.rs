//! Backtracking: `sudoku [FILE]` solves one sudoku a line, from the file or else from stdin.
//!
//! A sudoku is 81 characters, with `.` or `0` for an empty cell. Other fields of its line, such as
//! a rating, are passed over, and so is a line that begins with `#`.

mod text;

use std::io::{self, Read, Write};
use std::{env, fs::File, process::ExitCode};

use ransack::{Moves, Problem, Search, bits};

/// A bit for each of 1 to 9.
const DIGITS: u16 = 0b11_1111_1110;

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
        units(cell).iter().fold(DIGITS, |free, &unit| free & !self.taken[unit])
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

    /// Takes the narrowest choice: a cell's digits, or a digit's cells in a row, column or box.
    fn moves(&self, grid: &Grid, out: &mut impl Moves<(usize, u8)>) {
        let empty = || (0..81).filter(|&cell| grid.digits[cell] == 0);
        let Some(cell) = empty().min_by_key(|&cell| grid.candidates(cell).count_ones()) else {
            return;
        };
        let mut places = [[0_u128; 10]; 27];
        for cell in empty() {
            for digit in bits(grid.candidates(cell)) {
                units(cell).iter().for_each(|&unit| places[unit][digit as usize] |= 1 << cell);
            }
        }
        let lacking =
            |unit: usize| bits(DIGITS & !grid.taken[unit]).map(move |digit| (unit, digit));
        let choices = (0..27).flat_map(lacking).map(|(unit, it)| (it, places[unit][it as usize]));
        match choices.min_by_key(|(_, cells)| cells.count_ones()) {
            Some((digit, cells)) if cells.count_ones() < grid.candidates(cell).count_ones() => {
                out.extend(bits(cells).map(|cell| (cell as usize, digit as u8)));
            }
            _ => out.extend(bits(grid.candidates(cell)).map(|digit| (cell, digit as u8))),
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
    let mut fields = line.split([' ', '\t', ',', ';', ':', '|', '"']).filter(|it| it.len() == 81);
    let field = fields.next().unwrap_or(line);
    // A full grid after it is its solution.
    if fields.any(|other| other.contains(['.', '0'])) {
        return Err("expected one sudoku a line".into());
    }
    let digits = field.chars().map(digit).collect::<Result<Vec<_>, _>>()?;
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

fn run(input: impl Read) -> io::Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for (number, line) in (1..).zip(text::lines(input)) {
        match line?.trim() {
            line if line.is_empty() || line.starts_with('#') => {}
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

fn main() -> ExitCode {
    let status = match &Vec::from_iter(env::args_os().skip(1))[..] {
        [] => run(io::stdin()),
        [path] if path == "-" => run(io::stdin()),
        [path] => (File::open(path).and_then(run))
            .map_err(|error| io::Error::other(format!("{}: {error}", path.display()))),
        _ => Err(io::Error::other("usage: sudoku [FILE]")),
    };
    status.unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::from(2)
    })
}

#[test]
fn two_digits_with_one_cell_between_them_have_no_solution() {
    // Two rows and two columns with a 1 and a 2 each leave both only the top left corner.
    let rows = ["", "...12", "......12", ".1", ".2", "", "..1", "..2", ""];
    assert_eq!(solve(parse(&rows.map(|row| format!("{row:.<9}")).concat()).unwrap()), None);
}

#[test]
fn a_sudoku_is_found_among_the_fields_of_its_line() {
    let clues = format!("{:.<81}", "123456789");
    let solution = solve(parse(&clues).unwrap()).unwrap();
    for line in [format!("{clues} 1.2"), format!("7,\"{clues}\",{solution}")] {
        assert_eq!(parse(&line), parse(&clues));
    }
    assert!(parse(&format!("{clues} {clues}")).is_err());
}
