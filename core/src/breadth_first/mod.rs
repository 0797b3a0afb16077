//! Breadth-first search, and what is built on it.

pub(crate) mod all_shortest;
pub(crate) mod bidirectional;
pub(crate) mod candidates;
pub(crate) mod distance_table;
mod gathering;
pub(crate) mod ordered;
pub(crate) mod seen_set;
pub(crate) mod sharded;
pub(crate) mod sweep;
