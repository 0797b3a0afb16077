//! A state that is changed in place. It starts out [`Sparse`]; as options are removed, it moves into
//! a [`Table`], and from there into smaller and smaller ones.

use ransack::Moves;

use super::bit_set::{self, words_for};
use super::branching::{self, Branch};
use super::matrix::Matrix;
use super::payback::{self, Payback};
use super::position::{Parts, Position};
use super::table::{CHUNK, Table};
use super::{capacity_bytes, sparse::Sparse};

pub const NOTHING_TO_UNDO: &str = "a move can be undone only in the state that it was made in";

pub struct Stack {
    /// Its position has the state's `branch` and `uses`, even while a table has the two sets.
    sparse: Sparse,
    /// The table in use, if `tables_in_use` is not 0.
    table: Table,
    /// The outer tables, the first of which is a blank; and then spare ones, kept for their memory.
    other_tables: Vec<Table>,
    tables_in_use: usize,
    /// The branch before each move.
    branches: Vec<Branch>,
    /// What `choose_make` chose.
    make: fn(&mut Stack, &Matrix, usize),
    payback: Payback,
}

impl Stack {
    pub fn new(matrix: &Matrix, position: Position) -> Stack {
        let mut stack = Stack {
            sparse: Sparse::new(matrix, position),
            table: Table::default(),
            other_tables: Vec::new(),
            tables_in_use: 0,
            branches: Vec::new(),
            make: Stack::make_sparse,
            payback: Payback::new(),
        };
        if payback::suits_a_table(matrix, &stack.sparse) {
            stack.push_table(matrix);
        }
        stack
    }

    #[inline(always)]
    pub fn branch(&self) -> Branch {
        self.sparse.position.branch
    }

    pub fn position(&self) -> Position {
        let mut position = self.sparse.position.clone();
        if self.tables_in_use > 0 {
            let Parts { live, open, .. } = position.parts_mut();
            live.fill(0);
            for option in bit_set::members(self.table.live()) {
                bit_set::insert(live, self.table.number(option) as usize);
            }
            open.copy_from_slice(self.table.open());
        }
        position
    }

    pub fn heap_size(&self) -> usize {
        let tables: usize =
            self.other_tables.iter().chain([&self.table]).map(Table::heap_size).sum();
        let lists = capacity_bytes(&self.other_tables) + capacity_bytes(&self.branches);
        self.sparse.heap_size() + tables + lists
    }

    #[inline(always)]
    pub fn moves(&self, matrix: &Matrix, out: &mut impl Moves<usize>) {
        if self.branch().moves() == 0 {
            return;
        }
        if self.tables_in_use > 0 {
            self.table.moves(matrix, self.branch(), out);
        } else {
            self.sparse.position.moves(matrix, out);
        }
    }

    #[inline(always)]
    pub fn make(&mut self, matrix: &Matrix, option: usize) {
        self.branches.push(self.branch());
        (self.make)(self, matrix, option);
    }

    /// Chooses the fastest way to make a move in the state's present form.
    fn choose_make(&mut self, matrix: &Matrix) {
        let open_words = if matrix.has_bounds() { 0 } else { words_for(matrix.primary_items) };
        // The blank table has no width.
        self.make = match (self.table.width(), open_words) {
            (0, _) => Stack::make_sparse,
            (1, 1) => Stack::make_without_bounds::<1, 1>,
            (2, 1) => Stack::make_without_bounds::<2, 1>,
            (4, 1) => Stack::make_without_bounds::<4, 1>,
            (CHUNK, 1) => Stack::make_without_bounds::<CHUNK, 1>,
            (1, 2) => Stack::make_without_bounds::<1, 2>,
            (2, 2) => Stack::make_without_bounds::<2, 2>,
            (4, 2) => Stack::make_without_bounds::<4, 2>,
            (CHUNK, 2) => Stack::make_without_bounds::<CHUNK, 2>,
            (1, _) => Stack::make_in_table::<1, false>,
            (2, _) => Stack::make_in_table::<2, false>,
            (4, _) => Stack::make_in_table::<4, false>,
            (CHUNK, _) => Stack::make_in_table::<CHUNK, false>,
            _ => Stack::make_in_table::<CHUNK, true>,
        };
    }

    #[inline(always)]
    pub fn undo(&mut self, matrix: &Matrix, option: usize) {
        let branch = self.branches.pop();
        self.sparse.position.branch = branch.expect(NOTHING_TO_UNDO);
        if self.table.has_moves_to_undo() && !matrix.has_bounds() {
            self.table.undo();
        } else {
            self.undo_in_general(matrix, option);
        }
    }

    fn undo_in_general(&mut self, matrix: &Matrix, option: usize) {
        if self.tables_in_use > 0 && !self.table.has_moves_to_undo() {
            self.pop_table(matrix);
        }
        if self.tables_in_use > 0 {
            self.table.undo();
            branching::count_uses(matrix, self.sparse.position.parts_mut().uses, option, -1);
        } else {
            matrix.cpu.call(
                &mut self.sparse,
                matrix,
                option,
                #[inline(always)]
                |sparse, matrix, option| sparse.undo(matrix, option),
            );
        }
    }

    fn make_sparse(&mut self, matrix: &Matrix, option: usize) {
        matrix.cpu.call(
            self,
            matrix,
            option,
            #[inline(always)]
            |stack, matrix, option| {
                stack.sparse.make(matrix, option);
                if stack.forks() && payback::suits_a_table(matrix, &stack.sparse) {
                    stack.push_table(matrix);
                }
            },
        );
    }

    fn make_in_table<const N: usize, const CHUNKED: bool>(
        &mut self,
        matrix: &Matrix,
        option: usize,
    ) {
        matrix.cpu.call_counting::<N, _, _, _>(
            self,
            matrix,
            option,
            #[inline(always)]
            |stack, matrix, option| {
                let (branch, position) = (stack.branch(), &mut stack.sparse.position);
                let uses = position.parts_mut().uses;
                branching::count_uses(matrix, uses, option, 1);
                position.branch = stack.table.make::<N, CHUNKED>(matrix, branch, option, uses);
                stack.shrink_if_due::<N>(matrix);
            },
        );
    }

    fn make_without_bounds<const N: usize, const OPEN: usize>(
        &mut self,
        matrix: &Matrix,
        option: usize,
    ) {
        matrix.cpu.call_counting::<N, _, _, _>(
            self,
            matrix,
            option,
            #[inline(always)]
            |stack, matrix, option| {
                let branch = stack.table.make_without_bounds::<N, OPEN>(matrix, option);
                stack.sparse.position.branch = branch;
                stack.shrink_if_due::<N>(matrix);
            },
        );
    }

    #[inline(always)]
    fn shrink_if_due<const N: usize>(&mut self, matrix: &Matrix) {
        if N >= payback::LEAST_SHRINKING
            && self.forks()
            && self.payback.suits_a_smaller_table(matrix, &self.table, self.branches.len())
        {
            self.push_table(matrix);
        }
    }

    /// Whether the state has moves enough for a new table to pay.
    #[inline(always)]
    fn forks(&self) -> bool {
        self.branch().item().is_some() && self.branch().moves() >= 2
    }

    /// Goes back to the form that the state had before the table in use.
    fn pop_table(&mut self, matrix: &Matrix) {
        self.tables_in_use -= 1;
        let outer = &mut self.other_tables[self.tables_in_use];
        if self.tables_in_use > 0 {
            // The branch of the move that is being undone has been taken off already.
            self.payback.record(matrix, &self.table, outer, self.branches.len() + 1);
        }
        std::mem::swap(&mut self.table, outer);
        self.choose_make(matrix);
    }

    /// Moves into a table of just the live options.
    fn push_table(&mut self, matrix: &Matrix) {
        if self.other_tables.len() == self.tables_in_use {
            self.other_tables.push(Table::default());
        }
        std::mem::swap(&mut self.table, &mut self.other_tables[self.tables_in_use]);
        self.tables_in_use += 1;
        matrix.cpu.call(
            &mut *self,
            matrix,
            (),
            #[inline(always)]
            |stack, matrix, ()| {
                if stack.tables_in_use == 1 {
                    let Parts { live, open, .. } = stack.sparse.position.parts();
                    stack.table.build(matrix, live, open, |option| option as u32);
                } else {
                    let outer = &stack.other_tables[stack.tables_in_use - 1];
                    stack.table.build(matrix, outer.live(), outer.open(), |it| outer.number(it));
                }
            },
        );
        self.choose_make(matrix);
    }
}
