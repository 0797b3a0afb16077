//! IDA*: solves one fifteen puzzle a line from stdin, as 16 numbers with 0 for the blank.
//!
//! The goal is 0 1 2 … 15. Prints the fewest moves, then the tiles to slide. With `--patterns`
//! it first builds pattern databases, a far stronger heuristic than the Manhattan distance. A line
//! that begins with `#` is a comment.

mod patterns;
mod puzzle;
#[path = "../text/mod.rs"]
mod text;

use std::io::{self, Read, Write};
use std::process::ExitCode;

use patterns::{Databases, WithPatterns};
use puzzle::Fifteen;
use ransack::{Problem, Search};

/// Many books have the blank last, and no board can reach both goals.
const OTHER_GOAL: &str = "the goal here is 0 1 2 … 15, with the blank first; this board can reach \
                          only 1 2 … 15 0";

fn parse(line: &str) -> Option<[u8; 16]> {
    let tiles: Option<Vec<u8>> = line.split_whitespace().map(|word| word.parse().ok()).collect();
    tiles.filter(|tiles| (0..16).all(|tile| tiles.contains(&tile)))?.try_into().ok()
}

fn solve(tiles: [u8; 16], databases: Option<&Databases>) -> Option<String> {
    let puzzle = Fifteen::new(tiles)?;
    let moves = match databases {
        Some(databases) => Search::new(WithPatterns(&puzzle, databases)).ida_star().value?.moves,
        None => Search::new(&puzzle).ida_star().value?.moves,
    };
    let (mut board, mut line) = (puzzle.start(), moves.len().to_string());
    for cell in moves {
        line += &format!(" {}", board.tile(cell));
        board = puzzle.apply(&board, &cell);
    }
    Some(line)
}

fn run(
    input: impl Read,
    databases: Option<&Databases>,
    notes: &mut impl Write,
) -> io::Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for (number, line) in (1..).zip(text::lines(input)) {
        let line = line?;
        if line.trim().is_empty() || line.starts_with('#') {
            continue;
        }
        match parse(&line).map(|tiles| solve(tiles, databases)) {
            Some(Some(answer)) => writeln!(io::stdout(), "{answer}")?,
            Some(None) => {
                writeln!(io::stdout(), "none")?;
                writeln!(notes, "line {number}: {OTHER_GOAL}")?;
            }
            None => {
                writeln!(notes, "line {number}: expected each of the numbers 0 to 15 once")?;
                status = ExitCode::from(2);
            }
        }
    }
    Ok(status)
}

fn main() -> ExitCode {
    let databases = match &std::env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [flag] if flag == "--patterns" => Databases::build().map(Some).map_err(io::Error::other),
        _ => Err(io::Error::other("usage: fifteen [--patterns] < BOARDS")),
    };
    let status = databases.and_then(|it| run(io::stdin(), it.as_ref(), &mut io::stderr()));
    status.unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::from(2)
    })
}

#[test]
fn a_board_for_the_other_goal_is_told_so() {
    let (boards, mut notes) = ("# one\r1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15\r", Vec::new());
    assert_eq!(run(boards.as_bytes(), None, &mut notes).unwrap(), ExitCode::SUCCESS);
    assert_eq!(String::from_utf8(notes).unwrap(), format!("line 2: {OTHER_GOAL}\n"));
}
