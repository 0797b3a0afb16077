//! The form of a state that suits many items with few options each. It keeps count of every item's
//! live options, so a move costs only as much as it removes.

use super::matrix::{Matrix, Word};
use super::move_counts::{CLOSED, MoveCounts};
use super::position::{Parts, Position, Watcher};
use super::{bit_set, branching, capacity_bytes};

pub struct Sparse {
    pub position: Position,
    pub live_options: usize,
    pub open_items: usize,
    moves: MoveCounts,
    /// The options that have been removed, and the items that have been closed, oldest first.
    removed: Vec<Word>,
    closed: Vec<u32>,
    /// For each move, the lengths of those two before it.
    marks: Vec<[u32; 2]>,
}

impl Sparse {
    pub fn new(matrix: &Matrix, position: Position) -> Sparse {
        let Parts { live, open, uses } = position.parts();
        let mut moves = MoveCounts::new(matrix.primary_items);
        for item in 0..matrix.primary_items {
            let further_need = branching::further_need(matrix, uses, item);
            moves.add(item, matrix.count(item, live) as i32 - further_need as i32);
        }
        bit_set::members(open).for_each(|item| moves.add(item, -CLOSED));
        Sparse {
            live_options: bit_set::len(live),
            open_items: bit_set::len(open),
            position,
            moves,
            removed: Vec::new(),
            closed: Vec::new(),
            marks: Vec::new(),
        }
    }

    pub fn heap_size(&self) -> usize {
        let Sparse { position, moves, removed, closed, marks, .. } = self;
        let trail = capacity_bytes(removed) + capacity_bytes(closed) + capacity_bytes(marks);
        position.heap_size() + moves.heap_size() + trail
    }

    #[inline(always)]
    pub fn make(&mut self, matrix: &Matrix, option: usize) {
        let mark = [self.removed.len() as u32, self.closed.len() as u32];
        self.marks.push(mark);
        self.count_needs(matrix, option, 1);
        let mut trail = Trail { removed: &mut self.removed, closed: &mut self.closed };
        self.position.choose(matrix, option, &mut trail);
        self.count_changes(matrix, mark, -1);
        self.position.branch = self.moves.best();
    }

    /// Takes back `option`. The caller must then set the position's `branch`.
    #[inline(always)]
    pub fn undo(&mut self, matrix: &Matrix, option: usize) {
        let mark = self.marks.pop().expect("a move has been made");
        self.count_changes(matrix, mark, 1);
        let Parts { live, open, uses } = self.position.parts_mut();
        for word in self.removed.drain(mark[0] as usize..) {
            live[word.at] |= word.bits;
        }
        for item in self.closed.drain(mark[1] as usize..) {
            bit_set::insert(open, item as usize);
        }
        branching::count_uses(matrix, uses, option, -1);
        self.count_needs(matrix, option, -1);
    }

    /// An item that needs several options has one more move for each that is chosen. `uses` must not
    /// count `option`.
    #[inline(always)]
    fn count_needs(&mut self, matrix: &Matrix, option: usize, change: i32) {
        for &item in matrix.entries(option).bounded {
            if branching::further_need(matrix, self.position.parts().uses, item as usize) > 0 {
                self.moves.add(item as usize, change);
            }
        }
    }

    /// Counts what the trail has from `mark` on: as gone if `change` is -1, or as back if it is 1.
    #[inline(always)]
    fn count_changes(&mut self, matrix: &Matrix, mark: [u32; 2], change: i32) {
        let (mut options, closed) = (0, &self.closed[mark[1] as usize..]);
        for word in &self.removed[mark[0] as usize..] {
            options += word.bits.count_ones() as isize;
            for option in bit_set::members_of_word(word.at, word.bits) {
                for &item in matrix.primary_items_of(option) {
                    self.moves.add(item as usize, change);
                }
            }
        }
        for &item in closed {
            self.moves.add(item as usize, -change * CLOSED);
        }
        let changed = |count: usize, by: isize| count.wrapping_add_signed(by * change as isize);
        self.live_options = changed(self.live_options, options);
        self.open_items = changed(self.open_items, closed.len() as isize);
    }
}

struct Trail<'a> {
    removed: &'a mut Vec<Word>,
    closed: &'a mut Vec<u32>,
}

impl Watcher for Trail<'_> {
    #[inline(always)]
    fn closed(&mut self, item: usize) {
        self.closed.push(item as u32);
    }

    #[inline(always)]
    fn removed(&mut self, at: usize, bits: u64) {
        if bits != 0 {
            self.removed.push(Word { at, bits });
        }
    }
}
