//! The Tower of Hanoi, Boggle, N queens and exact cover, as plug-ins of the [`ransack`] search engine.
//!
//! Each uses only the engine's public API. [`queens`] is the one to copy for a new puzzle.
//!
//! ```
//! use ransack::Search;
//! use ransack_puzzles::{hanoi::Hanoi, queens::Queens};
//!
//! assert_eq!(Search::new(Queens::new(6)?).count().value, 4);
//! assert_eq!(Search::new(Hanoi::classic(3)?).shortest().value.unwrap().moves.len(), 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod board_paths;
pub mod boggle;
pub mod cover;
pub mod hanoi;
pub mod input;
pub mod queens;
