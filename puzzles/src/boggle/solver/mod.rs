//! Every word on a board.

mod bands;
mod earliest;
mod first_paths;
mod lookup;
mod node_set;
mod scorer;
mod small;
mod small_board;
mod total;
mod words;

use ransack::{Controls, Outcome};

pub use scorer::Scorer;
pub use words::{Word, Words};

use super::problem::EncodedBoard;
use super::{Board, Cell, Dictionary, Rules};
use bands::{BandSearch, Threads};

/// Finds and scores the words on boards, for one dictionary and one set of rules.
///
/// ```
/// use ransack::Controls;
/// use ransack_puzzles::boggle::{Board, Cell, Dictionary, Rules, Solver};
///
/// let dictionary = Dictionary::new(&"act\ncat\ncats\ndog\n".parse()?);
/// let solver = Solver::new(&dictionary, &Rules::default());
/// let board: Board = "ca/ts".parse()?;
///
/// let words = solver.solve(&board, Controls::new()).complete()?;
/// assert!(words.iter().map(|word| word.text()).eq(["act", "cat", "cats"]));
///
/// let corner = Cell { row: 1, col: 1 };
/// assert_eq!(solver.solve_through(&board, corner, Controls::new())?.value.len(), 1);
/// assert_eq!(solver.scorer().score(&board, Controls::new()).value, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver<'a> {
    dictionary: &'a Dictionary,
    rules: Rules,
}

/// The cell that words were to go through is not on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "cell {},{} is off the board, whose rows are 0 to {} and columns 0 to {}",
    cell.row, cell.col, last.row, last.col
)]
pub struct OffBoard {
    cell: Cell,
    last: Cell,
}

impl<'a> Solver<'a> {
    /// A solver of `dictionary`'s words under `rules`.
    pub fn new(dictionary: &'a Dictionary, rules: &Rules) -> Self {
        Solver { dictionary, rules: rules.clone() }
    }

    /// Every word on `board`, found in the current rayon pool. A stopped search gives the words
    /// so far.
    ///
    /// Limits apply to the tree of [`Boggle`](super::Boggle). So a depth limit gives every word of
    /// up to that many cells, where a blank counts as two or more. A solution limit counts paths
    /// that spell an entry of the list, however short or often found.
    pub fn solve(&self, board: &Board, controls: Controls<'_>) -> Outcome<Words> {
        self.search(board, None, Threads::Pool, controls)
    }

    /// The words that some path through `cell` spells, each with such a path.
    ///
    /// # Errors
    /// If `cell` is not on the board.
    pub fn solve_through(
        &self,
        board: &Board,
        cell: Cell,
        controls: Controls<'_>,
    ) -> Result<Outcome<Words>, OffBoard> {
        let last = Cell { row: board.rows() - 1, col: board.cols() - 1 };
        board.get(cell).ok_or(OffBoard { cell, last })?;
        Ok(self.search(board, Some(cell), Threads::Pool, controls))
    }

    /// The quick way to score many boards.
    pub fn scorer(&self) -> Scorer<'a> {
        Scorer::new(self.clone())
    }

    fn search(
        &self,
        board: &Board,
        through: Option<Cell>,
        threads: Threads,
        controls: Controls<'_>,
    ) -> Outcome<Words> {
        let (dictionary, rules) = (self.dictionary, &self.rules);
        let encoded = EncodedBoard::new(board, dictionary, rules);
        BandSearch { dictionary, rules, board, encoded, through, threads }.run(controls)
    }
}
