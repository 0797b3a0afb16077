//! `ransack queens`.

use itertools::Itertools;
use ransack::{Masked, Problem, moves_of};
use ransack_puzzles::queens::{Attacks, Queens};

use crate::{Plugin, shell::in_range};

#[derive(clap::Args)]
pub struct Board {
    /// The number of queens, and the width of the board
    #[arg(value_name = "N", value_parser = in_range(1..=Queens::MAX_SIZE))]
    #[arg(allow_negative_numbers = true)]
    size: u32,
}

pub fn plugin() -> Plugin<Board, Queens> {
    Plugin::new("queens", |board: Board| Ok(Queens::new(board.size)?))
        .about("N queens: place them on a board so that none attacks another")
        .show(|_, solution| solution.moves.iter().map(|column| column + 1).join(" "))
        .draw(|_, solution| draw(&solution.moves))
        .json(|_, solution| solution.moves.iter().copied().enumerate().collect_vec())
        .labels(next_row, |_, column| (column + 1).to_string())
        .picture(picture)
        .lanes()
}

fn draw(columns: &[u32]) -> String {
    let row = |&queen: &u32| {
        (0..columns.len() as u32).map(|column| if column == queen { 'Q' } else { '·' }).join(" ")
    };
    columns.iter().map(row).join("\n")
}

/// The board as SVG, with a dot on each square that the queens attack in the rows still to fill.
fn picture(queens: &Queens, state: &Attacks, columns: &[u32]) -> String {
    let size = queens.mask(&queens.start()).count_ones();
    let open = moves_of(queens, state);
    let square = |(y, x): (u32, u32)| {
        let attacks = |(row, &column): (u32, &u32)| column == x || column.abs_diff(x) == y - row;
        let mark = match columns.get(y as usize) {
            Some(&column) if column == x => {
                "<path d='M2 8.5 1 3 3.6 5.2 5 1.5 6.4 5.2 9 3 8 8.5z'/>"
            }
            None if (0..).zip(columns).any(attacks) => {
                "<circle cx='5' cy='5' r='1' fill='#b3372c'/>"
            }
            _ => "",
        };
        let fill = ["#f2e8d5", "#cdb48f"][(x + y) as usize % 2];
        let index = open.iter().position(|&column| (y as usize, column) == (columns.len(), x));
        let plays = index.map(|index| format!(" data-move='{index}'")).unwrap_or_default();
        let tile = format!("<rect{plays} width='10' height='10' fill='{fill}'/>");
        format!("<g transform='translate({x}0 {y}0)'>{tile}{mark}</g>")
    };
    let squares = (0..size).cartesian_product(0..size).map(square).join("");
    let numbers = (0..size).map(|x| format!("<text x='{x}5' y='-2'>{}</text>", x + 1)).join("");
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 -8 {size}0 {size}8' \
         font-family='sans-serif' font-size='5.5' text-anchor='middle'>{squares}{numbers}</svg>"
    )
}

/// The row to be filled next, with its attacked squares crossed.
fn next_row(queens: &Queens, attacks: &Attacks) -> String {
    let (free, width) = (queens.mask(attacks), queens.mask(&queens.start()).count_ones());
    (0..width).map(|column| if free >> column & 1 == 1 { '·' } else { '×' }).collect()
}
