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

    /// The same as shifts, for a board of at most 32 cells.
    pub fn shifts(self, rows: u32, cols: u32) -> Shifts {
        let cells = (0..u32::BITS).take_while(|&cell| cell < rows * cols);
        let outside = |col| cells.clone().filter(|cell| cell % cols != col).map(|it| 1 << it).sum();
        Shifts {
            not_first: outside(0),
            not_last: outside(cols - 1),
            diagonal: if self.0.contains(&(1, 1)) { u32::MAX } else { 0 },
            // A single row shifts onto itself, which adds nothing.
            row: if rows > 1 { cols } else { 0 },
        }
    }
}

/// Finds a cell's neighbours without a table.
#[derive(Clone, Copy, Default)]
pub struct Shifts {
    /// The cells outside the first column, and those outside the last.
    not_first: u32,
    not_last: u32,
    diagonal: u32,
    row: u32,
}

impl Shifts {
    /// The neighbours of the one cell of the set `cell`. It may also have that cell, and bits beyond
    /// the board.
    #[inline(always)]
    pub fn around(&self, cell: u32) -> u32 {
        let beside = cell << 1 & self.not_first | cell >> 1 & self.not_last;
        let middle = cell | beside & self.diagonal;
        beside | middle.wrapping_shl(self.row) | middle.wrapping_shr(self.row)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shifts_and_masks_give_the_same_neighbours_on_every_shape() {
        let shapes = (1..=32).flat_map(|rows| (1..=32 / rows).map(move |cols| (rows, cols)));
        for (rows, cols) in shapes {
            for adjacency in [Adjacency::EIGHT_WAYS, Adjacency::FOUR_WAYS] {
                let (shifts, masks) = (adjacency.shifts(rows, cols), adjacency.masks(rows, cols));
                for cell in 0..rows * cols {
                    let others = ((1 << (rows * cols)) - 1) ^ 1 << cell;
                    assert_eq!(u64::from(shifts.around(1 << cell)) & others, masks[cell as usize]);
                }
            }
        }
    }
}
