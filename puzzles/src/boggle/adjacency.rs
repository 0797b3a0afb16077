//! Which cells touch. Every search takes its neighbours from here, in the form that suits it.

use super::Rules;

/// The directions in which a path may step, as rows down and columns right, in reading order.
#[derive(Clone, Copy)]
pub struct Adjacency(&'static [(i32, i32)]);

impl Adjacency {
    pub const EIGHT_WAYS: Adjacency =
        Adjacency(&[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]);
    pub const FOUR_WAYS: Adjacency = Adjacency(&[(-1, 0), (0, -1), (0, 1), (1, 0)]);

    pub fn of(rules: &Rules) -> Adjacency {
        if rules.is_orthogonal() { Adjacency::FOUR_WAYS } else { Adjacency::EIGHT_WAYS }
    }

    pub fn directions(self) -> impl Iterator<Item = (i32, i32)> {
        self.0.iter().copied()
    }

    /// The cells next to `cell` on a board of `rows` by `cols`, all numbered in reading order.
    #[inline]
    pub fn neighbours(self, cell: u32, rows: u32, cols: u32) -> impl Iterator<Item = u32> {
        let (row, col) = (cell / cols, cell % cols);
        self.directions().filter_map(move |(down, right)| {
            let (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            (row < rows && col < cols).then(|| row * cols + col)
        })
    }

    /// Each cell's neighbours as a bit mask, for a board of at most 64 cells.
    pub fn masks(self, rows: u32, cols: u32) -> [u64; 64] {
        let mut masks = [0; 64];
        for cell in 0..rows * cols {
            masks[cell as usize] = self.neighbours(cell, rows, cols).map(|next| 1 << next).sum();
        }
        masks
    }
}
