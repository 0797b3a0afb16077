//! A puzzle with a whole command line: knight's tours. Try `count 5`, `solve 6` or `view 5`.

use ransack::{Masked, Moves, Packed, Problem, bits};
use ransack_cli::{Plugin, clap};

#[derive(clap::Args)]
struct Board {
    /// The width of the board, 1 to 8
    #[arg(value_parser = clap::value_parser!(u32).range(1..=8))]
    size: u32,
}

/// Sets of squares are bit masks.
struct Knights {
    squares: u64,
    jumps: [u64; 64],
}

#[derive(Clone, Copy, Debug)]
struct Tour {
    unvisited: u64,
    next: u64,
}

impl Knights {
    fn new(size: u32) -> Knights {
        let is_jump = |a: u32, b: u32| (a / 8).abs_diff(b / 8) * (a % 8).abs_diff(b % 8) == 2;
        let squares = (0..64).filter(|at| at / 8 < size && at % 8 < size).map(|at| 1 << at).sum();
        let jumps = |from| (0..64).filter(|&to| is_jump(from as u32, to)).map(|to| 1 << to).sum();
        Knights { squares, jumps: std::array::from_fn(jumps) }
    }
}

impl Problem for Knights {
    type State = Tour;
    type Move = u32;

    fn start(&self) -> Tour {
        Tour { unvisited: self.squares, next: self.squares }
    }
    fn moves(&self, tour: &Tour, out: &mut impl Moves<u32>) {
        out.extend(bits(tour.next));
    }
    fn apply(&self, tour: &Tour, &square: &u32) -> Tour {
        let unvisited = tour.unvisited & !(1 << square);
        Tour { unvisited, next: self.jumps[square as usize] & unvisited }
    }
    fn is_solution(&self, tour: &Tour) -> bool {
        tour.unvisited == 0
    }
}

impl Masked for Knights {
    type Mask = u64;

    fn mask(&self, tour: &Tour) -> u64 {
        tour.next
    }
    fn move_at(&self, _: &Tour, bit: u32) -> u32 {
        bit
    }
}

impl Packed<4> for Knights {
    fn pack(&self, &Tour { unvisited, next }: &Tour) -> [u32; 4] {
        [unvisited as u32, (unvisited >> 32) as u32, next as u32, (next >> 32) as u32]
    }
    fn unpack(&self, words: [u32; 4]) -> Tour {
        let joined = |at: usize| u64::from(words[at]) | u64::from(words[at + 1]) << 32;
        Tour { unvisited: joined(0), next: joined(2) }
    }
}

/// The tour so far as SVG. In `view`, a click on a square with `data-move` plays that move.
fn picture(knights: &Knights, tour: &Tour, squares: &[u32]) -> String {
    let side = 10 * knights.squares.count_ones().isqrt();
    let middle = |square: u32| (square % 8 * 10 + 5, side - square / 8 * 10 - 5);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-5 0 {0} {0}' font-family='sans-serif' \
         font-size='3.2' text-anchor='middle'>",
        side + 5
    );
    for (rank, file) in (1..=side / 10).zip('a'..) {
        svg += &format!("<text x='-2.5' y='{}'>{rank}</text>", side + 6 - 10 * rank);
        svg += &format!("<text x='{}' y='{}'>{file}</text>", 10 * rank - 5, side + 4);
    }
    for (x, y) in bits(knights.squares).map(middle) {
        let fill = if (x + side - y).is_multiple_of(20) { "#f2e8d5" } else { "#cdb48f" };
        svg += &format!("<path d='M{} {}h10v10h-10z' fill='{fill}'/>", x - 5, y - 5);
    }
    let points = squares.iter().map(|&at| middle(at)).map(|(x, y)| format!("{x},{y} "));
    svg += "<g fill='none' stroke='#2457c5' stroke-width='.5'>";
    svg += &format!("<polyline points='{}'/>", String::from_iter(points));
    for (index, (x, y)) in bits(tour.next).map(middle).enumerate() {
        let square = format!("M{} {}h10v10h-10z", x - 5, y - 5);
        svg += &format!("<path data-move='{index}' d='{square}' stroke='none'/>");
    }
    svg += "</g><g fill='#fff'>";
    for (number, (x, y)) in (1..).zip(squares.iter().map(|&at| middle(at))) {
        let fill = if number == squares.len() { "#b3372c" } else { "#2457c5" };
        svg += &format!("<circle cx='{x}' cy='{y}' r='3' fill='{fill}'/>");
        svg += &format!("<text x='{x}' y='{y}' dy='1.1'>{number}</text>");
    }
    svg + "</g></svg>"
}

fn main() -> std::process::ExitCode {
    let name = |square: &u32| format!("{}{}", char::from(b'a' + *square as u8 % 8), square / 8 + 1);
    Plugin::new("knights", |board: Board| Ok(Knights::new(board.size)))
        .about("Knight's tours: visit every square once")
        .show(move |_, tour| tour.moves.iter().map(name).collect::<Vec<_>>().join(" "))
        .labels(|_, tour| format!("{} left", tour.unvisited.count_ones()), move |_, at| name(at))
        .picture(picture)
        .lanes()
        .main()
}

#[test]
fn a_board_of_five_has_1728_directed_tours() {
    let knights = Knights::new(5);
    assert_eq!(ransack::Search::new(&knights).parallel().count().value, 1728);
    ransack::Check::new(&knights).packing().run().assert_ok();
}
