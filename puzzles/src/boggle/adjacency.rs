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
        let cells = 0..u32::BITS.min(rows * cols);
        let but_col = |col| cells.clone().filter(|it| it % cols != col).map(|it| 1 << it).sum();
        let but_row = |row| cells.clone().filter(|it| it / cols != row).map(|it| 1 << it).sum();
        Shifts {
            reached: [but_col(0), but_col(cols - 1), but_row(0), but_row(rows - 1)],
            diagonal: if self.0.contains(&(1, 1)) { u32::MAX } else { 0 },
            row: cols,
        }
    }
}

/// Finds a cell's neighbours without a table, among 32 cells.
#[derive(Clone, Copy, Default)]
pub struct Shifts {
    /// The cells that can be reached by a step to the right, to the left, down and up.
    reached: [u32; 4],
    diagonal: u32,
    row: u32,
}

impl Shifts {
    /// The same for the board and a copy of it that begins at cell `first`.
    pub fn doubled(self, first: usize) -> Shifts {
        Shifts { reached: self.reached.map(|cells| cells | cells << first), ..self }
    }

    /// The neighbours of the one cell of the set `cell`.
    #[inline(always)]
    pub fn around(&self, cell: u32) -> u32 {
        let [right, left, down, up] = self.reached;
        let beside = cell << 1 & right | cell >> 1 & left;
        let middle = cell | beside & self.diagonal;
        beside | middle.wrapping_shl(self.row) & down | middle.wrapping_shr(self.row) & up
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
                    let wanted = masks[cell as usize] as u32;
                    assert_eq!(shifts.around(1 << cell), wanted);
                    if rows * cols <= 16 {
                        assert_eq!(shifts.doubled(16).around(1 << cell), wanted);
                        assert_eq!(shifts.doubled(16).around(1 << 16 << cell), wanted << 16);
                    }
                }
            }
        }
    }
}
