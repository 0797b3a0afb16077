//! Sokoban as a puzzle whose moves are pushes. The walks between them cost nothing, and are filled
//! in only when a solution is printed.

use ransack::{Keyed, Moves, Problem, Weighted};
use smallvec::SmallVec;

use crate::collection::Level;
use crate::matching::{self, MOST_PAIRS, NEVER};
use crate::warehouse::{Cell, Cells, Direction, Warehouse, opposite};

pub struct Sokoban {
    pub level: Level,
    pub warehouse: Warehouse,
    pub goals: Cells,
    start: Position,
    /// For each cell, the pushes from there to each goal, and to the nearest.
    pushes: Vec<Vec<i32>>,
    nearest: Vec<i32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub boxes: Cells,
    pub player: Cell,
}

/// A push of the box at `from`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Push {
    pub from: Cell,
    pub direction: Direction,
}

impl Sokoban {
    pub fn new(level: &Level) -> Sokoban {
        let warehouse = Warehouse::new(level);
        let cells =
            |marks| level.squares_with(marks).into_iter().filter_map(|it| warehouse.cell_at(it));
        let (boxes, goals) = (warehouse.set_of(cells(b"$*")), warehouse.set_of(cells(b".*+")));
        let start = Position { boxes, player: cells(b"@+").next().expect("a level has a player") };
        let by_goal = Vec::from_iter(goals.iter().map(|goal| warehouse.pushes_to(goal)));
        let from =
            |cell: usize| by_goal.iter().map(|it| it[cell].map_or(NEVER, i32::from)).collect();
        let pushes: Vec<Vec<_>> = (0..warehouse.cell_count()).map(from).collect();
        let nearest = pushes.iter().map(|it| it.iter().copied().min().unwrap_or(NEVER)).collect();
        Sokoban { level: Level(level.0.clone()), warehouse, goals, start, pushes, nearest }
    }

    /// Whether a box at `cell` could never reach a goal.
    pub fn is_dead(&self, cell: Cell) -> bool {
        self.nearest[usize::from(cell)] == NEVER
    }

    /// Whether a box that is not on a goal can never move again.
    ///
    /// It starts from all the boxes, and takes away each that could be pushed if those taken away
    /// were gone. The boxes that are left hold each other fast.
    fn is_frozen(&self, boxes: &Cells) -> bool {
        let mut fast = boxes.clone();
        loop {
            let mut is_settled = true;
            for cell in fast.clone().iter() {
                let free = |way| self.warehouse.next(cell, way).filter(|&it| !fast.contains(it));
                let ends = |way| free(way).zip(free(opposite(way)));
                if (0..2).filter_map(ends).any(|(a, b)| !self.is_dead(a) || !self.is_dead(b)) {
                    fast.toggle(cell);
                    is_settled = false;
                }
            }
            if is_settled {
                return fast.iter().any(|cell| !self.goals.contains(cell));
            }
        }
    }

    /// The player's steps, as `l`, `u`, `r` and `d`, in capitals where they push.
    pub fn lurd(&self, pushes: &[Push]) -> String {
        let (warehouse, mut position, mut text) = (&self.warehouse, self.start(), String::new());
        let back =
            |cell, way| warehouse.next(cell, opposite(way)).expect("the player came from there");
        for push in pushes {
            let mut ways = vec![0; warehouse.cell_count()];
            warehouse
                .reach(position.player, &position.boxes, |to, way| ways[usize::from(to)] = way);
            let (mut cell, mut steps) = (back(push.from, push.direction), Vec::new());
            while cell != position.player {
                let way = ways[usize::from(cell)];
                steps.push(['l', 'u', 'r', 'd'][usize::from(way)]);
                cell = back(cell, way);
            }
            text.extend(steps.iter().rev());
            text.push(['L', 'U', 'R', 'D'][usize::from(push.direction)]);
            position = self.apply(&position, push);
        }
        text
    }

    pub fn describe(&self, position: &Position) -> String {
        match self.heuristic(position) {
            0 => "solved".into(),
            u32::MAX => "dead end".into(),
            pushes => format!("≥ {pushes} to go"),
        }
    }

    /// The box's column as letters and its row from 1 at the top, as in `c4→`.
    pub fn describe_push(&self, push: &Push) -> String {
        let (row, col) = self.warehouse.square(push.from);
        let arrow = ['←', '↑', '→', '↓'][usize::from(push.direction)];
        format!("{}{}{arrow}", column_name(col), row + 1)
    }
}

/// `a` to `z`, and then `aa` onwards.
pub fn column_name(col: usize) -> String {
    format!("{}{}", "a".repeat(col / 26), char::from(b'a' + col as u8 % 26))
}

impl Problem for Sokoban {
    type State = Position;
    type Move = Push;

    fn start(&self) -> Position {
        self.start.clone()
    }

    fn moves(&self, Position { boxes, player }: &Position, out: &mut impl Moves<Push>) {
        let reach = self.warehouse.reach(*player, boxes, |_, _| ());
        for from in boxes.iter() {
            out.extend((0..4).map(|direction| Push { from, direction }).filter(|push| {
                let beside = |way| self.warehouse.next(from, way);
                beside(opposite(push.direction)).is_some_and(|it| reach.contains(it))
                    && beside(push.direction)
                        .is_some_and(|to| !boxes.contains(to) && !self.is_dead(to))
            }));
        }
    }

    fn apply(&self, position: &Position, &Push { from, direction }: &Push) -> Position {
        let mut boxes = position.boxes.clone();
        boxes.toggle(from);
        boxes.toggle(self.warehouse.next(from, direction).expect("no box is pushed into a wall"));
        Position { boxes, player: from }
    }

    fn is_solution(&self, position: &Position) -> bool {
        position.boxes == self.goals
    }

    fn heap_size(&self, position: &Position) -> usize {
        position.boxes.heap_size()
    }
}

/// Positions are alike if the player can walk from one to the other.
impl Keyed for Sokoban {
    type Key = Position;

    fn key(&self, Position { boxes, player }: &Position) -> Position {
        let mut first = *player;
        self.warehouse.reach(*player, boxes, |cell, _| first = first.min(cell));
        Position { boxes: boxes.clone(), player: first }
    }
}

impl Weighted for Sokoban {
    type Cost = u32;

    fn cost(&self, _: &Position, _: &Push) -> u32 {
        1
    }

    /// The pushes that would do if boxes could pass through each other, or `u32::MAX` for a dead end.
    fn heuristic(&self, Position { boxes, .. }: &Position) -> u32 {
        if self.is_frozen(boxes) {
            return u32::MAX;
        }
        let costs: SmallVec<[_; MOST_PAIRS]> =
            boxes.iter().map(|cell| &self.pushes[usize::from(cell)][..]).collect();
        let total = if costs.len() <= MOST_PAIRS {
            matching::least_total(&costs)
        } else {
            // A matching of so many would take too long, so boxes may share a goal.
            let nearest =
                |cell| (!self.is_dead(cell)).then(|| self.nearest[usize::from(cell)] as u32);
            boxes.iter().map(nearest).sum()
        };
        total.unwrap_or(u32::MAX)
    }
}
