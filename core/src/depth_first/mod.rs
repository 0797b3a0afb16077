//! Searches of a tree: the engine, and one file for each strategy.

pub(crate) mod deepening;
pub(crate) mod distinct;
pub(crate) mod engine;
pub(crate) mod enumerate;
pub(crate) mod estimate;
pub(crate) mod ida_star;
pub(crate) mod restarts;
pub(crate) mod stream;
pub(crate) mod totals;
