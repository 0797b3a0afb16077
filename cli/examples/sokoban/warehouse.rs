//! The fixed part of a level: its cells, and how they adjoin.

use smallvec::{SmallVec, smallvec};

use crate::collection::Level;

/// The number of a square that is not a wall.
pub type Cell = u16;

/// Left, up, right or down, from 0.
pub type Direction = u8;

pub fn opposite(direction: Direction) -> Direction {
    direction ^ 2
}

/// A set of cells. Those of most levels need no heap memory.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cells(SmallVec<[u64; 2]>);

impl Cells {
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    /// Adds the cell, or takes it out if it was there.
    pub fn toggle(&mut self, cell: Cell) {
        self.0[usize::from(cell / 64)] ^= 1 << (cell % 64);
    }

    /// In rising order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        let of_word =
            |(at, &word): (u16, &u64)| ransack::bits(word).map(move |it| 64 * at + it as u16);
        (0..).zip(&self.0).flat_map(of_word)
    }

    pub fn heap_size(&self) -> usize {
        if self.0.spilled() { size_of_val(&*self.0) } else { 0 }
    }
}

pub struct Warehouse {
    /// The row and the column of each cell, in reading order.
    squares: Vec<(usize, usize)>,
    neighbours: Vec<[Option<Cell>; 4]>,
}

impl Warehouse {
    /// A box on a goal that is walled off is only an ornament, and gets no cell.
    pub fn new(level: &Level) -> Warehouse {
        let floor = level.floor().expect("a level has no gap in its walls");
        let mut squares = [&floor[..], &level.squares_with(b"$.")].concat();
        squares.sort_unstable();
        squares.dedup();
        let mut warehouse = Warehouse { squares, neighbours: Vec::new() };
        let beside = |&(row, col): &(usize, usize)| match floor.binary_search(&(row, col)) {
            Ok(_) => [(row, col - 1), (row - 1, col), (row, col + 1), (row + 1, col)]
                .map(|square| warehouse.cell_at(square)),
            Err(_) => [None; 4],
        };
        warehouse.neighbours = warehouse.squares.iter().map(beside).collect();
        warehouse
    }

    pub fn cell_count(&self) -> usize {
        self.squares.len()
    }

    pub fn cell_at(&self, square: (usize, usize)) -> Option<Cell> {
        self.squares.binary_search(&square).ok().map(|at| at as Cell)
    }

    /// The row and the column of `cell`, from 0.
    pub fn square(&self, cell: Cell) -> (usize, usize) {
        self.squares[usize::from(cell)]
    }

    pub fn set_of(&self, cells: impl IntoIterator<Item = Cell>) -> Cells {
        let mut set = Cells(smallvec![0; self.cell_count().div_ceil(64)]);
        cells.into_iter().for_each(|cell| set.toggle(cell));
        set
    }

    /// `None` where there is a wall.
    pub fn next(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.neighbours[usize::from(cell)][usize::from(direction)]
    }

    /// The cells that a player at `from` can walk to. `step` hears how each is first reached, which
    /// is by a shortest walk.
    pub fn reach(&self, from: Cell, boxes: &Cells, mut step: impl FnMut(Cell, Direction)) -> Cells {
        let (mut blocked, mut queue) = (boxes.clone(), SmallVec::<[Cell; 128]>::new());
        let (mut at, words) = (0, &mut blocked.0[..]);
        let mut enter = |cell: Cell| {
            let (word, bit) = (&mut words[usize::from(cell / 64)], 1 << (cell % 64));
            std::mem::replace(word, *word | bit) & bit == 0
        };
        enter(from);
        queue.push(from);
        while let Some(&cell) = queue.get(at) {
            for direction in 0..4 {
                if let Some(next) = self.next(cell, direction).filter(|&it| enter(it)) {
                    step(next, direction);
                    queue.push(next);
                }
            }
            at += 1;
        }
        blocked.0.iter_mut().zip(&boxes.0).for_each(|(word, boxes)| *word ^= boxes);
        blocked
    }

    /// For each cell, the pushes that take a box from there to `goal`, with no other box in the way.
    pub fn pushes_to(&self, goal: Cell) -> Vec<Option<u16>> {
        let mut pushes = vec![None; self.cell_count()];
        pushes[usize::from(goal)] = Some(0);
        let mut queue = std::collections::VecDeque::from([(goal, 0)]);
        while let Some((cell, count)) = queue.pop_front() {
            for direction in 0..4 {
                // The player needs a cell behind the box.
                let from =
                    self.next(cell, direction).filter(|&it| self.next(it, direction).is_some());
                if let Some(from) = from.filter(|&it| pushes[usize::from(it)].is_none()) {
                    pushes[usize::from(from)] = Some(count + 1);
                    queue.push_back((from, count + 1));
                }
            }
        }
        pushes
    }
}
