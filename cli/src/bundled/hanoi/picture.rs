//! A position as text and as SVG, for `view`.

use itertools::Itertools;
use ransack::moves_of;
use ransack_puzzles::hanoi::{Hanoi, Move, Position};

const MOST_DISKS: usize = 64;
const PEG_SPACING: usize = 120;
const DISK_HEIGHT: usize = 18;

/// Each peg's disks from the bottom up, as in `[3 2] [1] []`.
pub fn state_label(hanoi: &Hanoi, position: &Position) -> String {
    let stack = |peg| format!("[{}]", disks_on(position, peg).join(" "));
    (1..=hanoi.rules().pegs()).map(stack).join(" ")
}

pub fn move_label(_: &Hanoi, position: &Position, mv: &Move) -> String {
    let disk = disks_on(position, mv.from).last().unwrap_or_default();
    format!("{} → {}, disk {disk}", mv.from, mv.to)
}

/// From the bottom up. The smallest disk is 1.
fn disks_on(position: &Position, peg: u8) -> impl Iterator<Item = usize> {
    position.pegs().iter().positions(move |&at| at == peg).rev().map(|index| index + 1)
}

/// The position, above its goal at half the height. With too many disks there is no picture.
pub fn picture(hanoi: &Hanoi, position: &Position, _: &[Move]) -> String {
    let (disks, pegs) = (hanoi.disks(), hanoi.rules().pegs());
    if disks > MOST_DISKS {
        return String::new();
    }
    let (width, floor) = (usize::from(pegs) * PEG_SPACING + 20, (disks + 2) * DISK_HEIGHT);
    let (goal_top, moves) = (floor + 36, moves_of(hanoi, position));
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {}' \
         font-family='sans-serif' text-anchor='middle'>",
        goal_top + floor / 2 + 36
    );
    svg += &towers(hanoi, position, floor, true);
    for peg in 1..=pegs {
        let (x, y) = (middle(peg), floor + 26);
        let from = moves.iter().positions(|mv| mv.from == peg).join(" ");
        let to = moves.iter().positions(|mv| mv.to == peg).join(" ");
        svg += &format!("<text x='{x}' y='{y}'>{peg}</text>");
        svg += &format!(
            "<rect data-from='{from}' data-move='{to}' x='{}' y='6' width='{}' height='{y}' \
             rx='8' fill='none'/>",
            x - PEG_SPACING / 2 + 2,
            PEG_SPACING - 4
        );
    }
    let goal = towers(hanoi, hanoi.goal(), floor, false);
    svg += &format!("<g transform='translate({} {goal_top}) scale(.5)'>{goal}</g>", width / 4);
    let (x, y) = (width / 2, goal_top + floor / 2 + 24);
    svg + &format!("<text x='{x}' y='{y}' font-size='14' fill='#555'>the goal</text></svg>")
}

fn middle(peg: u8) -> usize {
    10 + usize::from(peg) * PEG_SPACING - PEG_SPACING / 2
}

/// The base, the pegs and the disks.
fn towers(hanoi: &Hanoi, position: &Position, floor: usize, has_numbers: bool) -> String {
    let (disks, pegs) = (hanoi.disks(), hanoi.rules().pegs());
    let (y, right) = (floor + 4, middle(pegs) + PEG_SPACING / 2 - 4);
    let mut svg = format!("<path d='M14 {y}H{right}' stroke='#8a7760' stroke-width='8'/>");
    for peg in 1..=pegs {
        let x = middle(peg);
        svg += &format!("<path d='M{x} 18V{floor}' stroke='#b9a892' stroke-width='6'/>");
        for (level, disk) in (1..).zip(disks_on(position, peg)) {
            let (y, half) = (floor - level * DISK_HEIGHT, 12 + 42 * disk / disks);
            svg += &format!(
                "<rect x='{}' y='{y}' width='{}' height='{}' rx='7' fill='hsl({},70%,70%)'/>",
                x - half,
                2 * half,
                DISK_HEIGHT - 1,
                (disk - 1) * 300 / disks
            );
            if has_numbers {
                svg += &format!("<text x='{x}' y='{}' font-size='13'>{disk}</text>", y + 13);
            }
        }
    }
    svg
}
