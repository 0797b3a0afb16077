//! Every word on a board.

mod bands;
mod earliest;
mod first_paths;
mod letter_sums;
mod lookup;
mod node_set;
mod scorer;
mod small;
mod small_board;
mod total;
mod words;

use ransack::{Controls, Outcome, Stop};

pub use scorer::Scorer;
pub use words::{Word, Words};

use super::find::improve_path;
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

/// The cell that words were to go through, or that has a bonus, is not on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "cell {},{} is off the board, whose rows are 0 to {} and columns 0 to {}",
    cell.row, cell.col, last.row, last.col
)]
pub struct OffBoard {
    cell: Cell,
    last: Cell,
}

impl OffBoard {
    pub(super) fn check(board: &Board, cell: Cell) -> Result<(), OffBoard> {
        let last = Cell { row: board.rows() - 1, col: board.cols() - 1 };
        board.get(cell).map(drop).ok_or(OffBoard { cell, last })
    }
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
    ///
    /// With [bonuses](Rules::bonus), a search for each word's best path follows, under the same
    /// limits. If that is stopped, each word has the score of the best of its paths so far.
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
        OffBoard::check(board, cell)?;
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
        let search = BandSearch { dictionary, rules, board, encoded, through, threads };
        if !rules.has_bonuses() {
            return search.run(controls);
        }
        let Outcome { value: mut words, mut stop, mut stats, .. } = search.run(controls.clone());
        words.rescore(|word, path| {
            // After a stop there is no search, but the path that is known must still be scored.
            let has_stopped = !matches!(stop, Stop::Exhausted | Stop::DepthLimit);
            let left = match has_stopped {
                true => Controls::new().node_limit(0),
                false => controls.after(&stats).covering(1.0..1.0),
            };
            let best = improve_path(board, rules, word, path, through, left);
            stats += best.stats;
            stop = if has_stopped || best.is_complete() { stop } else { best.stop };
            best.value
        });
        Outcome::new(words, stop, stats)
    }
}
