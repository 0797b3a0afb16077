//! Every word on a board.

mod boggle;
mod finder;
mod grid;
mod matcher;
mod node_set;
mod scorer;
mod small;
mod words;

use ransack::{Controls, Outcome, Search};

pub use scorer::Scorer;
pub use words::{Word, Words};

use super::{Board, Cell, Dictionary, MAX_WORD_LETTERS, Rules};
use boggle::{Boggle, STEPS_PER_WORD};
use finder::Finder;
use grid::Grid;
use matcher::{Matcher, Scalar};

/// A path this long holds the words of any natural language; lists with longer ones get the next.
const SHORT_PATH: usize = 2;
const LONG_PATH: usize = MAX_WORD_LETTERS.div_ceil(STEPS_PER_WORD);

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

#[derive(Clone, Copy)]
enum Threads {
    One,
    Pool,
}

/// One board's search, before its matcher and its length of path are chosen.
struct Task<'a> {
    solver: &'a Solver<'a>,
    board: &'a Board,
    through: Option<Cell>,
    threads: Threads,
}

impl<'a> Solver<'a> {
    /// A solver of `dictionary`'s words under `rules`.
    pub fn new(dictionary: &'a Dictionary, rules: &Rules) -> Self {
        Solver { dictionary, rules: rules.clone() }
    }

    /// Every word on `board`, found in the current rayon pool. A stopped search gives the words
    /// so far.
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
        let task = Task { solver: self, board, through, threads };
        let is_short = self.dictionary.longest() <= SHORT_PATH * STEPS_PER_WORD;
        match matcher::vectorised() {
            Some(matcher) if is_short => task.run::<SHORT_PATH>(matcher, controls),
            None if is_short => task.run::<SHORT_PATH>(Scalar, controls),
            _ => task.run::<LONG_PATH>(Scalar, controls),
        }
    }
}

impl Task<'_> {
    fn run<const WORDS: usize>(
        &self,
        matcher: impl Matcher,
        controls: Controls<'_>,
    ) -> Outcome<Words> {
        let Solver { dictionary, rules } = self.solver;
        let grid = Grid::new(self.board, dictionary);
        // A word through a cell begins no further from it than the longest word is long.
        let within_reach = |side: usize, of: Option<usize>| match of {
            Some(at) => {
                at.saturating_sub(dictionary.longest())..side.min(at + dictionary.longest())
            }
            None => 0..side,
        };
        let rows = within_reach(self.board.rows(), self.through.map(|cell| cell.row));
        let cols = within_reach(self.board.cols(), self.through.map(|cell| cell.col));
        let boggle = Boggle::<_, WORDS>::new(
            &grid,
            dictionary.trie(),
            matcher,
            rules,
            (rows, cols),
            self.through,
        );
        let (search, finder) =
            (Search::new(boggle).controls(controls), Finder::new(&grid, dictionary, rules));
        let found = match self.threads {
            Threads::One => search.visit(finder),
            Threads::Pool => search.parallel().visit(finder),
        };
        found.map(|finder| Words::new(&finder, self.board, &grid, dictionary, rules))
    }
}
