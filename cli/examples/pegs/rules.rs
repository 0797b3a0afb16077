use ransack::{Moves, Problem};

/// The peg in hole `from` jumps over the peg in `over`, and lands in `to`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    pub from: usize,
    pub over: usize,
    pub to: usize,
}

pub struct Pegs {
    /// The row and the column of each hole.
    pub holes: Vec<(i32, i32)>,
    /// Every jump that fits on the board.
    jumps: Vec<Jump>,
    /// The hole that is empty at the start.
    empty: usize,
}

impl Pegs {
    pub fn new(rows: i32, empty: usize) -> Pegs {
        let holes = Vec::from_iter((0..rows).flat_map(|row| (0..=row).map(move |col| (row, col))));
        let mut jumps = Vec::new();
        for (from, &(row, col)) in holes.iter().enumerate() {
            for (down, right) in [(-1, -1), (-1, 0), (0, -1), (0, 1), (1, 0), (1, 1)] {
                let hole = |n| holes.iter().position(|&at| at == (row + n * down, col + n * right));
                if let (Some(over), Some(to)) = (hole(1), hole(2)) {
                    jumps.push(Jump { from, over, to });
                }
            }
        }
        Pegs { holes, jumps, empty }
    }
}

impl Problem for Pegs {
    type State = u32; // a bit for each hole that has a peg
    type Move = Jump;

    fn start(&self) -> u32 {
        ((1 << self.holes.len()) - 1) ^ (1 << self.empty)
    }
    fn moves(&self, pegs: &u32, out: &mut impl Moves<Jump>) {
        let has_peg = |hole: usize| pegs >> hole & 1 == 1;
        for jump in &self.jumps {
            if has_peg(jump.from) && has_peg(jump.over) && !has_peg(jump.to) {
                out.push(*jump);
            }
        }
    }
    fn apply(&self, pegs: &u32, jump: &Jump) -> u32 {
        pegs ^ (1 << jump.from | 1 << jump.over | 1 << jump.to)
    }
    fn is_solution(&self, pegs: &u32) -> bool {
        pegs.count_ones() == 1
    }
}
