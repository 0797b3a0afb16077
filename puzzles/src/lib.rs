//! The Tower of Hanoi, Boggle and N queens, as plug-ins of the [`ransack`] search engine.
//!
//! Each uses only the engine's public API. [`queens`] is the one to copy for a new puzzle.

pub mod board_paths;
pub mod boggle;
pub mod hanoi;
pub mod queens;
