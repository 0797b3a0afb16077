//! Boggle: boards, word lists, rules, and the searches over them.
//!
//! A [`Solver`] lists or scores every word of a [`Dictionary`] on a [`Board`]. A [`Finder`] traces
//! given words, and needs no dictionary. Both keep to a set of [`Rules`]. [`Boggle`] is the solver's
//! tree as a [`Problem`](ransack::Problem), for searches of your own. A [`BoardSpace`] finds the
//! best board of a size, and proves it.
//!
//! ```
//! use ransack::Controls;
//! use ransack_puzzles::boggle::{Dictionary, Rules, Solver};
//!
//! let dictionary = Dictionary::new(&"quit\nquite\ntie\n".parse()?);
//! let solver = Solver::new(&dictionary, &Rules::default());
//! let words = solver.solve(&"qi/te".parse()?, Controls::new()).complete()?;
//! assert_eq!((words.len(), words.score()), (3, 4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adjacency;
mod best;
mod board;
mod board_reader;
mod dice;
mod dictionary;
mod find;
mod problem;
mod rules;
mod scoring;
mod solver;
mod svg;
mod text;
mod word_list;

pub(crate) use adjacency::Adjacency;
pub use best::{BoardSpace, PartialBoard, Proof, SpaceError};
pub use board::{Board, Cell, Tile};
pub use board_reader::{BoardError, BoardErrorKind, BoardNote, BoardReader};
pub use dice::Dice;
pub use dictionary::Dictionary;
pub use find::{Finder, Trace, WordError};
pub use problem::{Boggle, Path, Step};
pub use rules::{Edition, Rules};
pub use scoring::{Bonus, ScoringError};
pub use solver::{OffBoard, Scorer, Solver, Word, Words};
pub use svg::svg;
pub use text::count_letters;
pub(crate) use text::fold;
pub use word_list::{WordList, WordListError, WordListNote, WordListReader};

pub use crate::input::ReadError;

/// The most letters that a word, or one tile, may have.
pub const MAX_WORD_LETTERS: usize = 255;
