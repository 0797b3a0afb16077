//! A grid of open and blocked cells, and the puzzle of a route across it.

use ransack::{Keyed, Moves, Problem, Ranked, Weighted, bits};

/// Lengths are whole numbers, so that equally long routes tie exactly. The ratio of these two is √2
/// to seven places, and a `u32` holds a route of 1.8 million cells.
pub const STRAIGHT: u32 = 2378;
const DIAGONAL: u32 = 3363;

/// Across and down.
const DIRECTIONS: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// Cells are numbered row by row.
pub type Cell = u32;

#[derive(Clone, Copy)]
pub struct Step {
    /// What it adds to a cell's number.
    offset: i32,
    length: u32,
}

pub struct Map {
    pub width: u32,
    pub height: u32,
    pub open: Vec<bool>,
    steps: [Step; 8],
    /// For each cell, a bit for each of the steps by which it can be left.
    exits: Vec<u8>,
}

impl Map {
    /// Water can be entered only from water. A diagonal step needs both ways round its corner.
    pub fn new(width: u32, height: u32, open: Vec<bool>, is_water: impl Fn(Cell) -> bool) -> Map {
        let can_step = |from: Cell, (across, down): (i32, i32)| {
            let x = (from % width).wrapping_add_signed(across);
            let y = (from / width).wrapping_add_signed(down);
            let is_passable = |to: Cell| open[to as usize] && (is_water(from) || !is_water(to));
            x < width && y < height && is_passable(y * width + x)
        };
        let straight_exits =
            |cell| (0..4).map(|bit| u8::from(can_step(cell, DIRECTIONS[bit])) << bit).sum();
        let mut exits: Vec<u8> = (0..width * height).map(straight_exits).collect();
        for cell in 0..exits.len() {
            let goes_round = |first: usize, second: usize| {
                let (x, y) = DIRECTIONS[first];
                let corner = cell.wrapping_add_signed((y * width as i32 + x) as isize);
                exits[cell] >> first & 1 == 1 && exits[corner] >> second & 1 == 1
            };
            // The diagonals follow the straight steps, as the pairs of one across and one down.
            let is_legal = |pair: usize| {
                let (across, down) = (pair / 2, 2 + pair % 2);
                goes_round(across, down) && goes_round(down, across)
            };
            exits[cell] |= (0..4).map(|pair| u8::from(is_legal(pair)) << (4 + pair)).sum::<u8>();
        }
        let steps = DIRECTIONS.map(|(x, y)| Step {
            offset: y * width as i32 + x,
            length: if x * y == 0 { STRAIGHT } else { DIAGONAL },
        });
        Map { width, height, open, steps, exits }
    }

    #[inline(always)]
    fn column_and_row(&self, cell: Cell) -> (u32, u32) {
        (cell % self.width, cell / self.width)
    }

    #[inline(always)]
    pub fn steps_from(&self, cell: Cell) -> impl Iterator<Item = Step> {
        bits(self.exits[cell as usize]).map(|direction| self.steps[direction as usize])
    }
}

#[derive(Clone, Copy)]
pub struct Route<'a> {
    pub map: &'a Map,
    pub from: Cell,
    pub to: Cell,
    to_column_and_row: (u32, u32),
}

impl<'a> Route<'a> {
    pub fn new(map: &'a Map, from: Cell, to: Cell) -> Self {
        Route { map, from, to, to_column_and_row: map.column_and_row(to) }
    }
}

impl Problem for Route<'_> {
    type State = Cell;
    type Move = Step;

    fn start(&self) -> Cell {
        self.from
    }

    #[inline(always)]
    fn moves(&self, &cell: &Cell, out: &mut impl Moves<Step>) {
        out.extend(self.map.steps_from(cell));
    }

    #[inline(always)]
    fn apply(&self, cell: &Cell, step: &Step) -> Cell {
        cell.wrapping_add_signed(step.offset)
    }

    #[inline(always)]
    fn is_solution(&self, &cell: &Cell) -> bool {
        cell == self.to
    }
}

impl Weighted for Route<'_> {
    type Cost = u32;

    #[inline(always)]
    fn cost(&self, _: &Cell, step: &Step) -> u32 {
        step.length
    }

    /// The length of the route if nothing were in its way.
    #[inline(always)]
    fn heuristic(&self, cell: &Cell) -> u32 {
        let ((x, y), (to_x, to_y)) = (self.map.column_and_row(*cell), self.to_column_and_row);
        let (x, y) = (x.abs_diff(to_x), y.abs_diff(to_y));
        x.max(y) * STRAIGHT + x.min(y) * (DIAGONAL - STRAIGHT)
    }
}

/// For `a_star_ranked`.
impl Ranked for Route<'_> {
    fn rank_count(&self) -> u64 {
        self.map.open.len() as u64
    }

    #[inline(always)]
    fn rank(&self, &cell: &Cell) -> u64 {
        cell.into()
    }
}

/// For `a_star`.
impl Keyed for Route<'_> {
    type Key = Cell;

    #[inline(always)]
    fn key(&self, &cell: &Cell) -> Cell {
        cell
    }
}
