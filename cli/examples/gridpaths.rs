//! Dynamic programming from the same four methods: the paths between opposite corners of a grid
//! that never cross themselves. Try `count 12`, and `count 6 --method tree`.
//!
//! A move decides the edges that leave one point, to the right and downwards. The state is only the
//! *cut* below the points so far: which edges cross it, and which of those are joined above it. Many
//! beginnings share a cut, so counting by layers is exponentially faster than following each path.

use ransack::{Keyed, Moves, Problem};
use ransack_cli::{CountMethod, Plugin, clap};

#[derive(clap::Args)]
struct Grid {
    /// The number of points along a side, 1 to 25
    #[arg(value_parser = clap::value_parser!(u32).range(1..=25))]
    size: u32,
}

/// Two bits for each edge across the cut, from the left. Pieces of path cannot cross, so their ends
/// nest like brackets. The row and the column of the next point are in the top bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Cut(u64);

const NO_EDGE: u64 = 0;
const OPENS: u64 = 1;
const CLOSES: u64 = 2;
const COLUMN: u32 = 54;
const ROW: u32 = 59;
const EDGES: u64 = (1 << COLUMN) - 1;

impl Cut {
    fn row(self) -> u32 {
        (self.0 >> ROW) as u32
    }
    fn column(self) -> u32 {
        (self.0 >> COLUMN) as u32 % 32
    }
    /// The edges that come into the next point: from the left, and from above.
    fn arriving(self) -> (u64, u64) {
        let both = self.0 >> (2 * self.column());
        (both % 4, both / 4 % 4)
    }
}

/// The edges that leave a point.
#[derive(Clone, Copy, Debug)]
struct Leaving {
    down: bool,
    right: bool,
}

impl Grid {
    /// The path from the first corner is a piece whose other end lies beyond the last column.
    fn far_end(&self) -> u64 {
        CLOSES << (2 * self.size + 2)
    }
}

/// Turns round the other end of the piece that has an end at bit `at`. `step` leads towards it.
fn rejoined(edges: u64, mut at: u32, step: i32) -> u64 {
    let mut depth = step.signum();
    while depth != 0 {
        at = at.wrapping_add_signed(step);
        depth += (edges >> at & OPENS) as i32 - (edges >> at & CLOSES) as i32 / 2;
    }
    edges ^ (OPENS | CLOSES) << at
}

impl Problem for Grid {
    type State = Cut;
    type Move = Leaving;

    fn start(&self) -> Cut {
        Cut(OPENS << 2 | self.far_end())
    }

    /// A path has two edges at a point, or none.
    #[inline(always)]
    fn moves(&self, cut: &Cut, out: &mut impl Moves<Leaving>) {
        let (down, right) = (cut.row() + 1 < self.size, cut.column() + 1 < self.size);
        let leaving = |down, right| Leaving { down, right };
        match cut.arriving() {
            _ if !down && !right => {}
            (NO_EDGE, NO_EDGE) => {
                out.push(leaving(false, false));
                out.extend((down && right).then_some(leaving(true, true)));
            }
            (NO_EDGE, _) | (_, NO_EDGE) => {
                out.extend(down.then_some(leaving(true, false)));
                out.extend(right.then_some(leaving(false, true)));
            }
            // Joining the two ends of one piece would close a loop.
            (OPENS, CLOSES) => {}
            _ => out.push(leaving(false, false)),
        }
    }

    #[inline(always)]
    fn apply(&self, cut: &Cut, leaving: &Leaving) -> Cut {
        let (at, (left, above)) = (2 * cut.column(), cut.arriving());
        let rest = cut.0 & !(15 << at);
        let next = match (leaving.down, leaving.right) {
            (true, true) => rest | (OPENS | CLOSES << 2) << at,
            (true, false) => rest | (left | above) << at,
            (false, true) => rest | (left | above) << (at + 2),
            _ if (left, above) == (OPENS, OPENS) => rejoined(rest, at + 2, 2),
            _ if (left, above) == (CLOSES, CLOSES) => rejoined(rest, at, -2),
            _ => rest,
        };
        if cut.column() + 1 < self.size {
            return Cut(next + (1 << COLUMN));
        }
        // The edge from the left now comes first.
        let (edges, far_end) = (next & EDGES, self.far_end());
        Cut(u64::from(cut.row() + 1) << ROW | (edges ^ far_end) << 2 | far_end)
    }

    /// Only the path from the first corner can be left at the last one.
    fn is_solution(&self, cut: &Cut) -> bool {
        (cut.row() + 1, cut.column() + 1) == (self.size, self.size)
    }
}

impl Keyed for Grid {
    type Key = Cut;

    fn key(&self, cut: &Cut) -> Cut {
        *cut
    }
}

/// The path as its steps from the first corner: `U`, `D`, `L` and `R`.
fn steps(grid: &Grid, points: &[Leaving]) -> String {
    let (size, mut at, mut steps) = (grid.size as usize, 0, String::new());
    while at < points.len() {
        let is_left = at > 0 && points[at - 1].right;
        let is_up = at >= size && points[at - size].down;
        let (step, next) = match steps.chars().last() {
            last if points[at].right && last != Some('L') => ('R', at + 1),
            last if points[at].down && last != Some('U') => ('D', at + size),
            last if is_left && last != Some('R') => ('L', at - 1),
            _ if is_up => ('U', at - size),
            _ => unreachable!("a path leaves every point but the last"),
        };
        steps.push(step);
        at = next;
    }
    steps
}

/// The next point, and the cut with each piece of path as a pair of brackets.
fn state_label(grid: &Grid, cut: &Cut) -> String {
    let edge = |place: u32| ['·', '(', ')'][(cut.0 >> (2 * place)) as usize % 4];
    let edges = String::from_iter((0..=grid.size + 1).map(edge));
    format!("row {}, column {}: {edges}", cut.row() + 1, cut.column() + 1)
}

fn move_label(_: &Grid, leaving: &Leaving) -> String {
    let names = [["no edge", "right"], ["down", "down and right"]];
    names[usize::from(leaving.down)][usize::from(leaving.right)].into()
}

/// The edges so far as SVG, with a ring on the next point.
fn picture(grid: &Grid, _: &Cut, points: &[Leaving]) -> String {
    let size = grid.size as usize;
    let (mut dots, mut edges) = (String::new(), String::new());
    for at in 0..size * size {
        let point = format!("M{} {}", at % size, at / size);
        dots += &format!("{point}h0");
        if let Some(&Leaving { down, right }) = points.get(at) {
            edges += &format!("{point}v{}{point}h{}", u8::from(down), u8::from(right));
        }
    }
    let (x, y) = (points.len() % size, points.len() / size);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-.5 -.5 {size} {size}' fill='none' \
         stroke-width='.12' stroke-linecap='round'><path d='{dots}' stroke='#9aa3ad'/>\
         <path d='{edges}' stroke='#2457c5'/>\
         <circle cx='{x}' cy='{y}' r='.22' stroke='#b3372c' stroke-width='.06'/></svg>"
    )
}

fn main() -> std::process::ExitCode {
    Plugin::new("gridpaths", |grid: Grid| Ok(grid))
        .about("Paths between opposite corners of a grid that never cross themselves")
        .show(|grid, solution| steps(grid, &solution.moves))
        .labels(state_label, move_label)
        .picture(picture)
        .layers(CountMethod::Layers)
        .main()
}

#[cfg(test)]
mod tests {
    use ransack::{Check, Search};

    use super::*;

    /// OEIS A007764.
    #[test]
    fn counts_are_the_published_ones() {
        let published = ["1", "2", "12", "184", "8512", "1262816", "575780564", "789360053252"];
        for (size, paths) in (1..).zip(published) {
            let count = Search::new(Grid { size }).parallel().count_by_layers();
            assert_eq!(count.complete().unwrap().to_string(), paths);
        }
        assert_eq!(Search::new(Grid { size: 5 }).count().value, 8512);
        assert!(Check::new(&Grid { size: 5 }).keys().run().is_ok());
    }

    #[test]
    fn a_solution_is_shown_as_its_steps() {
        let grid = Grid { size: 3 };
        let all = Search::new(&grid).all().value;
        let paths = Vec::from_iter(all.iter().map(|it| steps(&grid, &it.moves)));
        for path in ["RRDD", "DDRUURDD", "RRDLLDRR"] {
            assert!(paths.contains(&path.to_string()), "{paths:?}");
        }
    }

    #[test]
    fn the_largest_grid_fits_a_cut() {
        let grid = Grid { size: 25 };
        let first = Search::new(&grid).node_limit(5000).first().value.unwrap();
        assert_eq!(steps(&grid, &first.moves), "D".repeat(24) + &"R".repeat(24));
    }
}
