//! IDA*: solves one fifteen puzzle a line from stdin, as 16 numbers with 0 for the blank.
//!
//! The goal is 0 1 2 … 15. Prints the fewest moves, then the tiles to slide.

use std::io::{self, Write};
use std::process::ExitCode;

use ransack::{Moves, Problem, Search, Weighted, bits};

#[derive(Clone, Copy)]
struct Board {
    /// Four bits a cell.
    tiles: u64,
    blank: u8,
    /// Where the blank was a move ago. Not going straight back removes most repeated states.
    came_from: u8,
    /// The sum of each tile's distance from its home.
    distance: u8,
}

impl Board {
    fn tile(&self, cell: u8) -> u8 {
        (self.tiles >> (4 * cell)) as u8 & 15
    }
}

struct Fifteen {
    start: Board,
    steps: [[u8; 16]; 16],
    neighbours: [u16; 16],
}

impl Fifteen {
    /// `None` if the goal is out of reach, as it is from half of all boards.
    fn new(tiles: [u8; 16]) -> Option<Fifteen> {
        use std::array::from_fn;
        let steps: [[u8; 16]; 16] =
            from_fn(|a| from_fn(|b| ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as u8));
        let neighbours = from_fn(|a| (0..16).filter(|&b| steps[a][b] == 1).map(|b| 1 << b).sum());

        // A move is one swap, and takes the blank one step: the two parities change together.
        let blank = tiles.iter().position(|&tile| tile == 0)?;
        let inversions = (0..16).flat_map(|a| (0..a).filter(move |&b| tiles[b] > tiles[a])).count();
        if inversions % 2 != usize::from(steps[blank][0]) % 2 {
            return None;
        }
        let away = |cell: usize| steps[cell][usize::from(tiles[cell])];
        let start = Board {
            tiles: tiles.iter().rfold(0, |packed, &tile| packed << 4 | u64::from(tile)),
            blank: blank as u8,
            came_from: blank as u8,
            distance: (0..16).filter(|&cell| cell != blank).map(away).sum(),
        };
        Some(Fifteen { start, steps, neighbours })
    }
}

impl Problem for Fifteen {
    type State = Board;
    /// The cell whose tile slides into the blank.
    type Move = u8;

    fn start(&self) -> Board {
        self.start
    }

    #[inline(always)]
    fn moves(&self, board: &Board, out: &mut impl Moves<u8>) {
        let cells = self.neighbours[usize::from(board.blank & 15)] & !(1 << board.came_from);
        out.extend(bits(cells).map(|cell| cell as u8));
    }

    #[inline(always)]
    fn apply(&self, board: &Board, &cell: &u8) -> Board {
        let tile = board.tile(cell);
        let from_home = |cell: u8| self.steps[usize::from(tile)][usize::from(cell & 15)];
        Board {
            tiles: board.tiles
                ^ u64::from(tile) << (4 * cell)
                ^ u64::from(tile) << (4 * board.blank),
            blank: cell,
            came_from: board.blank,
            distance: board.distance + from_home(board.blank) - from_home(cell),
        }
    }

    #[inline(always)]
    fn is_solution(&self, board: &Board) -> bool {
        board.distance == 0
    }
}

impl Weighted for Fifteen {
    type Cost = u32;

    #[inline(always)]
    fn cost(&self, _: &Board, _: &u8) -> u32 {
        1
    }

    #[inline(always)]
    fn heuristic(&self, board: &Board) -> u32 {
        board.distance.into()
    }
}

fn parse(line: &str) -> Option<[u8; 16]> {
    let tiles: Option<Vec<u8>> = line.split_whitespace().map(|word| word.parse().ok()).collect();
    tiles.filter(|tiles| (0..16).all(|tile| tiles.contains(&tile)))?.try_into().ok()
}

fn solve(tiles: [u8; 16]) -> Option<String> {
    let puzzle = Fifteen::new(tiles)?;
    let solution = Search::new(&puzzle).ida_star().value?;
    let (mut board, mut line) = (puzzle.start, solution.score.to_string());
    for cell in solution.moves {
        line += &format!(" {}", board.tile(cell));
        board = puzzle.apply(&board, &cell);
    }
    Some(line)
}

fn main() -> io::Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for (number, line) in (1..).zip(io::BufRead::split(io::stdin().lock(), b'\n')) {
        match String::from_utf8_lossy(&line?).trim() {
            "" => {}
            line => match parse(line).map(solve) {
                Some(answer) => writeln!(io::stdout(), "{}", answer.as_deref().unwrap_or("none"))?,
                None => {
                    eprintln!("line {number}: expected each of the numbers 0 to 15 once");
                    status = ExitCode::from(2);
                }
            },
        }
    }
    Ok(status)
}
