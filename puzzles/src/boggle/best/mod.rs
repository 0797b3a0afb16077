//! The best board of a size: a local search that finds it, and an exhaustive one that proves it.

mod climb;
mod grid;
mod proof;
mod tiles;

use std::sync::{Mutex, PoisonError};

use ransack::{Controls, Outcome};

pub use proof::{PartialBoard, Proof};

use super::board::LongTiles;
use super::{Board, Dictionary, Rules, Scorer, Solver, Tile};
use grid::Grid;
use tiles::{TileId, Tiles};

/// Every board of one size whose tiles are a dictionary's letters.
///
/// ```
/// use ransack::Controls;
/// use ransack_puzzles::boggle::{BoardSpace, Dictionary, Rules};
///
/// let dictionary = Dictionary::new(&"act\ncat\ncats\nscat\ndog\ngod\n".parse()?);
/// let space = BoardSpace::new(2, 2, &dictionary, &Rules::default())?;
/// let (board, score) = space.climb(1, Controls::new(), |_| ()).value;
/// assert_eq!((board.tiles().len(), score), (4, 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct BoardSpace<'a> {
    grid: Grid,
    tiles: Tiles,
    plain_q: bool,
    dictionary: &'a Dictionary,
    rules: Rules,
    solver: Solver<'a>,
    /// One for each thread of the pool, made when it is first needed.
    scorers: Vec<Mutex<Option<Scorer<'a>>>>,
}

/// What a [`BoardSpace`] or its [`Proof`] cannot represent.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpaceError {
    /// The board has no cells, or too many.
    #[error("the board must have 1 to {} cells, as 6x6 has", BoardSpace::MAX_CELLS)]
    Size,
    /// There is no tile to choose.
    #[error("the word list has no letters")]
    NoLetters,
    /// The board has too many cells for a proof.
    #[error("a proof takes boards of up to {} cells, as 4x4 has", Proof::MAX_CELLS)]
    ProofSize,
    /// The alphabet is too large for a proof on this board.
    #[error("a proof for this size takes up to {most} letters, and the word list has {letters}")]
    Alphabet {
        /// How many there are.
        letters: usize,
        /// How many there may be.
        most: usize,
    },
    /// The words have too many anagrams or different scores for a proof on this board.
    #[error(
        "a proof for this size takes up to {most} kinds of word, where each score and each further \
         anagram with that score is one kind"
    )]
    Anagrams {
        /// How many kinds there may be.
        most: usize,
    },
    /// The rules let a path come back to a cell.
    #[error("a proof needs rules under which a path uses each cell once")]
    Reuse,
    /// Other letters have values, but this one of the word list has none.
    #[error("the word list has the letter {0}, which has no value")]
    NoValue(char),
    /// The rules have bonuses, under which a board and its mirror image would score differently.
    #[error("the best board can be sought only without bonus cells")]
    Bonuses,
}

impl<'a> BoardSpace<'a> {
    /// The most cells that its boards may have.
    pub const MAX_CELLS: usize = 36;

    /// The boards of `rows` by `cols`, scored under `rules`; for the most words, use
    /// [`Rules::count_words`].
    ///
    /// # Errors
    /// If that is not 1 to [`MAX_CELLS`](Self::MAX_CELLS) cells, or the dictionary is empty, or the
    /// rules have bonuses or give values to only some of its letters.
    pub fn new(
        rows: usize,
        cols: usize,
        dictionary: &'a Dictionary,
        rules: &Rules,
    ) -> Result<Self, SpaceError> {
        if !(1..=Self::MAX_CELLS).contains(&rows.saturating_mul(cols)) {
            return Err(SpaceError::Size);
        }
        let tiles = Tiles::of(dictionary, rules, rows * cols, false);
        if tiles.names.is_empty() {
            return Err(SpaceError::NoLetters);
        }
        if rules.has_bonuses() {
            return Err(SpaceError::Bonuses);
        }
        let missing = |name: &String| rules.values()?.missing_from(Tile::Letters(name));
        if let Some(letter) = tiles.names.iter().find_map(missing) {
            return Err(SpaceError::NoValue(letter));
        }
        Ok(BoardSpace {
            grid: Grid::new(rows, cols),
            tiles,
            plain_q: false,
            dictionary,
            rules: rules.clone(),
            solver: Solver::new(dictionary, rules),
            scorers: (0..rayon::current_num_threads()).map(|_| Mutex::new(None)).collect(),
        })
    }

    /// Whether the tile for q is Q alone. By default it is Qu.
    #[must_use]
    pub fn plain_q(mut self, plain: bool) -> Self {
        if std::mem::replace(&mut self.plain_q, plain) != plain {
            self.tiles = Tiles::of(self.dictionary, &self.rules, self.grid.cells(), plain);
        }
        self
    }

    /// The best board that a local search from `seed` finds, with its score. It runs in the current
    /// rayon pool, gives one answer on any number of threads, and tells `on_improvement` each better
    /// score. It proves nothing: unless a limit comes first, it ends with
    /// [`Stop::Stalled`](ransack::Stop::Stalled).
    pub fn climb(
        &self,
        seed: u64,
        controls: Controls<'_>,
        on_improvement: impl FnMut(u64),
    ) -> Outcome<(Board, u64)> {
        let climbed = climb::run(self, seed, climb::PATIENCE, controls, on_improvement);
        climbed.map(|(cells, score)| (self.board(&self.grid.upright(&cells)), score))
    }

    /// The exhaustive search of these boards.
    ///
    /// # Errors
    /// If the size, the word list or the rules are beyond it.
    pub fn proof(self) -> Result<Proof<'a>, SpaceError> {
        Proof::new(self)
    }

    fn board(&self, cells: &[TileId]) -> Board {
        let mut long_tiles = LongTiles::default();
        let codes = cells.iter().map(|&tile| long_tiles.code(&self.tiles.names[tile as usize]));
        Board::new(self.grid.rows, codes.collect(), long_tiles.into_list())
    }

    fn score(&self, cells: &[TileId]) -> u64 {
        let thread = rayon::current_thread_index().unwrap_or(0) % self.scorers.len();
        let mut scorer = self.scorers[thread].lock().unwrap_or_else(PoisonError::into_inner);
        let scorer = scorer.get_or_insert_with(|| self.solver.scorer());
        scorer.score(&self.board(cells), Controls::new()).value
    }
}

impl std::fmt::Debug for BoardSpace<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BoardSpace")
            .field("size", &(self.grid.rows, self.grid.cols))
            .field("tiles", &self.tiles.names)
            .finish_non_exhaustive()
    }
}
