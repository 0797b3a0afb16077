//! Pieces on the board, as text and as SVG.

use ransack::{Problem, moves_of};

use super::cover::{ExactCover, Lists};
use super::pieces::{PIECES, SQUARES};

type Tilings = ExactCover<6>;

const EMPTY: char = '.';

fn letter(item: usize) -> char {
    let letter = PIECES[item - usize::from(SQUARES)].chars().find(char::is_ascii_uppercase);
    letter.expect("a piece is drawn with its letter")
}

/// The squares that an option covers, in reading order, and its piece's letter.
fn placement(puzzle: &Tilings, option: usize) -> ([usize; 5], char) {
    let [squares @ .., piece] = puzzle.option(option).map(usize::from);
    (squares, letter(piece))
}

/// The top square of the cross is one row above its middle. A board too narrow for it has no moves.
fn columns(puzzle: &Tilings) -> Option<usize> {
    let mut placements = (0..puzzle.option_count()).map(|option| placement(puzzle, option));
    placements.find(|it| it.1 == 'X').map(|(squares, _)| squares[2] - squares[0])
}

/// The rows of the board, with each piece's letter on its squares.
pub fn rows(puzzle: &Tilings, options: &[usize]) -> Vec<String> {
    let mut board = [EMPTY; SQUARES as usize];
    for (squares, letter) in options.iter().map(|&option| placement(puzzle, option)) {
        squares.into_iter().for_each(|square| board[square] = letter);
    }
    board.chunks(columns(puzzle).unwrap_or(board.len())).map(String::from_iter).collect()
}

pub fn state_label(puzzle: &Tilings, lists: &Lists) -> String {
    if puzzle.is_solution(lists) {
        return "all placed".into();
    }
    let pieces = puzzle.uncovered(lists).filter(|&item| item >= SQUARES.into());
    format!("to place: {}", String::from_iter(pieces.map(letter)))
}

/// The piece and its squares, as in `X b1 a2 b2 c2 b3`. Columns are letters and rows numbers.
pub fn move_label(puzzle: &Tilings, &option: &usize) -> String {
    let ((squares, letter), columns) = (placement(puzzle, option), columns(puzzle).unwrap_or(1));
    let name = |square: usize| format!("{}{}", column_name(square % columns), square / columns + 1);
    format!("{letter} {}", squares.map(name).join(" "))
}

fn column_name(column: usize) -> char {
    char::from(b'a' + column as u8)
}

/// The board, with a dot on each square that one of the open moves would cover.
pub fn picture(puzzle: &Tilings, lists: &Lists, options: &[usize]) -> String {
    let Some(columns) = columns(puzzle) else { return String::new() };
    let (rows, open) = (rows(puzzle, options), moves_of(puzzle, lists));
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-9 -8 {} {}' font-family='sans-serif' \
         font-size='5.5' text-anchor='middle'>",
        10 * columns + 11,
        10 * rows.len() + 10
    );
    for (square, letter) in rows.concat().chars().enumerate() {
        let (x, y) = (square % columns, square / columns);
        let (fill, inside) = match PIECES.iter().position(|it| it.contains(letter)) {
            Some(piece) if letter != EMPTY => (
                format!("hsl({},65%,{}%)", piece * 150, [66, 82][piece % 2]),
                format!("<text x='5' y='7'>{letter}</text>"),
            ),
            _ if open.iter().any(|&it| placement(puzzle, it).0.contains(&square)) => {
                ("#f1f2f4".into(), "<circle cx='5' cy='5' r='1' fill='#2457c5'/>".into())
            }
            _ => ("#f1f2f4".into(), String::new()),
        };
        svg += &format!("<g transform='translate({x}0 {y}0)'>");
        svg += &format!("<rect width='9.6' height='9.6' fill='{fill}'/>{inside}");
        if x == 0 {
            svg += &format!("<text x='-4.5' y='7' fill='#555'>{}</text>", y + 1);
        }
        if y == 0 {
            svg += &format!("<text x='5' y='-2' fill='#555'>{}</text>", column_name(x));
        }
        svg += "</g>";
    }
    svg + "</svg>"
}
