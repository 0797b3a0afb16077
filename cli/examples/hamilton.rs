//! A table in place of a count, and symmetry: the paths through every cell of a grid, by their number
//! of turns. Try `tally 6`, and `tally 8 --checkpoint FILE`.
//!
//! Turning or flipping the grid makes one path of another, with as many turns. So the search starts
//! from one cell of each set of mirror images, and each path stands for as many as that set has.

use ransack::{Keyed, Masked, Moves, Packed, Problem, Tallied, bits, moves_of};
use ransack_cli::{CountMethod, Plugin, clap};

#[derive(clap::Args)]
struct Arguments {
    /// The width of the grid, 1 to 8
    #[arg(value_parser = clap::value_parser!(u32).range(1..=8))]
    size: u32,
}

/// The cell in a row and a column is number `8 * row + column`, and a set of cells is a bit mask.
struct Grid {
    size: u32,
    /// For each cell, how many cells it stands for as a start; 0 if another stands for it.
    starts: [u32; 64],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Path {
    unvisited: u64,
    last: u32,
    /// What the last step added to the cell's number, modulo 64; 0 before the first step.
    step: u32,
    turns: u32,
    /// 0 until the first cell is chosen.
    multiplicity: u32,
}

/// Up, left, right and down, modulo 64.
const STEPS: u32 = u32::from_le_bytes([64 - 8, 64 - 1, 1, 8]);
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The cells from which a step up, left, right or down leads into `cells`.
#[inline(always)]
fn beside(cells: u64) -> [u64; 4] {
    [cells << 8, cells << 1 & !FIRST_COLUMN, (cells & !FIRST_COLUMN) >> 1, cells >> 8]
}

impl Grid {
    fn new(size: u32) -> Grid {
        let (mut starts, far) = ([0; 64], size - 1);
        for (row, column) in (0..size * size).map(|at| (at / size, at % size)) {
            // The first of a cell's mirror images is in the top left, on or above the diagonal.
            let (row, column) = (row.min(far - row), column.min(far - column));
            starts[(8 * row.min(column) + row.max(column)) as usize] += 1;
        }
        Grid { size, starts }
    }
}

impl Problem for Grid {
    type State = Path;
    /// The next cell.
    type Move = u32;

    fn start(&self) -> Path {
        let unvisited = (0..self.size).map(|row| ((1 << self.size) - 1) << (8 * row)).sum();
        Path { unvisited, last: 0, step: 0, turns: 0, multiplicity: 0 }
    }

    #[inline(always)]
    fn moves(&self, path: &Path, out: &mut impl Moves<u32>) {
        match path.multiplicity {
            0 => out.extend((0..64).filter(|&cell| self.starts[cell as usize] > 0)),
            _ => out.extend(bits(self.mask(path)).map(|bit| self.move_at(path, bit))),
        }
    }

    #[inline(always)]
    fn apply(&self, path: &Path, &cell: &u32) -> Path {
        let is_first = path.multiplicity == 0;
        let step = if is_first { 0 } else { cell.wrapping_sub(path.last) % 64 };
        Path {
            unvisited: path.unvisited & !(1 << cell),
            last: cell,
            step,
            turns: path.turns + u32::from(path.step != 0 && path.step != step),
            multiplicity: if is_first {
                self.starts[cell as usize % 64]
            } else {
                path.multiplicity
            },
        }
    }

    #[inline(always)]
    fn is_solution(&self, path: &Path) -> bool {
        path.unvisited == 0
    }

    #[inline(always)]
    fn multiplicity(&self, path: &Path) -> u64 {
        path.multiplicity.into()
    }
}

impl Tallied for Grid {
    type Bucket = u32;

    fn bucket(&self, path: &Path) -> u32 {
        path.turns
    }
}

impl Masked for Grid {
    type Mask = u32;

    /// A bit for each of the `STEPS`. A cell with under two ways in must be the path's end, so a
    /// path that leaves two such cells gets no moves.
    #[inline(always)]
    fn mask(&self, path: &Path) -> u32 {
        let [up, left, right, down] = beside(path.unvisited | 1 << path.last);
        let passable = (up | left) & (right | down) | up & left | right & down;
        let ends = path.unvisited & !passable;
        let [up, left, right, down] = beside(path.unvisited).map(|it| (it >> path.last & 1) as u32);
        if ends & ends.wrapping_sub(1) == 0 { up | left << 1 | right << 2 | down << 3 } else { 0 }
    }

    #[inline(always)]
    fn move_at(&self, path: &Path, bit: u32) -> u32 {
        (path.last + (STEPS >> (8 * bit))) % 64
    }
}

impl Packed<3> for Grid {
    #[inline(always)]
    fn pack(&self, &Path { unvisited, last, step, turns, multiplicity }: &Path) -> [u32; 3] {
        [
            unvisited as u32,
            (unvisited >> 32) as u32,
            last | step << 6 | turns << 12 | multiplicity << 18,
        ]
    }

    #[inline(always)]
    fn unpack(&self, [low, high, rest]: [u32; 3]) -> Path {
        let (unvisited, field) =
            (u64::from(low) | u64::from(high) << 32, |at: u32| rest >> at & 63);
        Path {
            unvisited,
            last: field(0),
            step: field(6),
            turns: field(12),
            multiplicity: field(18),
        }
    }
}

impl Keyed for Grid {
    type Key = [u32; 3];

    fn key(&self, path: &Path) -> [u32; 3] {
        self.pack(path)
    }
}

fn state_label(_: &Grid, path: &Path) -> String {
    let Path { turns, multiplicity, .. } = path;
    let left = path.unvisited.count_ones();
    match multiplicity {
        0 => format!("{left} left"),
        _ => format!("{left} left, turns: {turns}, counts ×{multiplicity}"),
    }
}

/// The path as SVG. In `view`, a click on a cell with `data-move` plays that move.
fn picture(grid: &Grid, path: &Path, cells: &[u32]) -> String {
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-5 -5 {0}5 {0}5' font-family='sans-serif' \
         font-size='3.2' text-anchor='middle'>",
        grid.size
    );
    for (at, letter) in (0..grid.size).zip('a'..) {
        svg += &format!("<text x='{at}5' y='-1.5'>{letter}</text>");
        svg += &format!("<text x='-2.5' y='{at}6'>{}</text>", at + 1);
    }
    let open = moves_of(grid, path);
    for cell in bits(grid.start().unvisited) {
        let index = open.iter().position(|&it| it == cell);
        let plays = index.map(|index| format!("data-move='{index}'")).unwrap_or_default();
        let square = format!("M{}0 {}0h10v10h-10z", cell % 8, cell / 8);
        svg += &format!("<path {plays} d='{square}' fill='#f2e8d5' stroke='#fff'/>");
    }
    let points = String::from_iter(cells.iter().map(|at| format!("{}5,{}5 ", at % 8, at / 8)));
    svg += &format!("<polyline points='{points}' fill='none' stroke='#2457c5'/>");
    if let Some(last) = cells.last() {
        svg += &format!("<circle cx='{}5' cy='{}5' r='2' fill='#b3372c'/>", last % 8, last / 8);
    }
    svg + "</svg>"
}

fn main() -> std::process::ExitCode {
    let name = |cell: &u32| format!("{}{}", char::from(b'a' + *cell as u8 % 8), cell / 8 + 1);
    Plugin::new("hamilton", |Arguments { size }| Ok(Grid::new(size)))
        .about("Paths through every cell of a grid, by their number of turns")
        .show(move |_, path| Vec::from_iter(path.moves.iter().map(name)).join(" "))
        .labels(state_label, move |_, cell| name(cell))
        .picture(picture)
        .lanes()
        .layers(CountMethod::Tree)
        .tally()
        .main()
}

#[cfg(test)]
mod tests {
    use ransack::{Check, Search};

    use super::*;

    /// OEIS A096969.
    #[test]
    fn counts_are_the_published_ones() {
        let count = |size| Search::new(Grid::new(size)).lanes().count().value;
        assert_eq!([1, 2, 3, 4, 5].map(count), [1, 8, 40, 552, 8648]);
    }

    #[test]
    fn the_tally_is_that_of_a_search_from_every_cell() {
        let starts = std::array::from_fn(|cell| u32::from(cell / 8 < 4 && cell % 8 < 4));
        let (grid, plain) = (Grid::new(4), Grid { size: 4, starts });
        Check::new(&grid).packing().buckets().counts_like(&plain).run().assert_ok();
        let wanted = Search::new(&plain).tally().count().value;
        assert_eq!(Search::new(&grid).lanes().tally().count().value, wanted);
        assert_eq!(Search::new(&grid).tally().count_by_layers().value, wanted);
        assert_eq!(wanted.first_key_value(), Some((&6, &64_u8.into())));
    }
}
