use ransack::moves_of;

use super::rules::{Jump, Pegs};

pub fn draw(puzzle: &Pegs, pegs: &u32, _path: &[Jump]) -> String {
    let jumps = moves_of(puzzle, pegs);
    let indices = |is_wanted: &dyn Fn(&Jump) -> bool| {
        let wanted = (0..jumps.len()).filter(|&index| is_wanted(&jumps[index]));
        Vec::from_iter(wanted.map(|index| index.to_string())).join(" ")
    };
    let rows = puzzle.holes.last().map_or(0, |&(row, _)| row + 1);
    let (width, height) = (40 * rows, 35 * rows + 5);
    let mut svg =
        format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}'>");
    for (hole, &(row, col)) in puzzle.holes.iter().enumerate() {
        let (x, y) = (20 * (rows - row) + 40 * col, 20 + 35 * row);
        let fill = if pegs >> hole & 1 == 1 { "peru" } else { "none" };
        let (from, to) = (indices(&|jump| jump.from == hole), indices(&|jump| jump.to == hole));
        svg += &format!("<circle cx='{x}' cy='{y}' r='14' fill='{fill}' stroke='gray'");
        svg += &format!(" data-from='{from}' data-move='{to}'/>");
    }
    svg + "</svg>"
}
