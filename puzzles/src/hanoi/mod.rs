//! The Tower of Hanoi, with any pegs, positions and rules.
//!
//! Pegs count from 1, and disk 1 is the smallest. [`Hanoi`] is a puzzle: its [`Rules`], a start and
//! a goal. Solving it gives a [`Plan`], which knows its length and makes its moves lazily.
//!
//! ```
//! use ransack::Controls;
//! use ransack_puzzles::hanoi::{Hanoi, Move, Rule, Rules};
//!
//! let plan = Hanoi::classic(64)?.solve(Controls::new()).value.unwrap();
//! assert_eq!(plan.length().to_string(), "18446744073709551615");
//! assert_eq!(plan.moves().next(), Some(Move::new(1, 2)));
//!
//! // No formula is known for four pegs in a row, so the engine searches.
//! let row = Hanoi::tower(4, Rules::new(4, Rule::Row)?)?;
//! assert_eq!(row.solve(Controls::new()).value.unwrap().moves().count(), 34);
//! # Ok::<(), ransack_puzzles::hanoi::Error>(())
//! ```

mod error;
mod four_pegs;
mod frame_stewart;
mod memory;
mod move_list;
mod packed;
mod plan;
mod position;
mod puzzle;
mod rules;
mod search;
mod step;
mod svg;
mod symmetry;
mod text;
mod three_pegs;
mod towers;
mod verify;

pub use error::Error;
pub use four_pegs::FourPegs;
pub use move_list::ReadError;
pub use num_bigint::BigUint;
pub use plan::{Plan, PlanMoves};
pub use position::Position;
pub use puzzle::Hanoi;
pub use rules::{Move, Rule, Rules};
pub use step::Step;
pub use text::{Notation, Text};
pub use towers::{Illegal, Towers};
pub use verify::{Mistake, MoveReader, Replay};

/// The most disks that a puzzle may have.
pub const MAX_DISKS: usize = 100_000;
/// The fewest pegs that a puzzle may have.
pub const MIN_PEGS: u8 = 3;
/// The most pegs that a puzzle may have, so that each is one digit.
pub const MAX_PEGS: u8 = 9;

// Public on `Hanoi` and `Plan`. They are here so that `Error` can quote them without importing those.
const MAX_GRAPH_POSITIONS: usize = 1 << 20;
const MAX_SVG_DISKS: usize = 64;
const MAX_SVG_MOVES: usize = 20_000;

/// The length of an array that is indexed by peg number.
const PEG_SLOTS: usize = MAX_PEGS as usize + 1;
