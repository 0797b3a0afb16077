//! Searches that expand the most promising state first.

pub(crate) mod a_star;
pub(crate) mod all_cheapest;
pub(crate) mod dijkstra;
mod expansion;
mod labels;
mod paths;
mod query;
mod queue;
mod radix_heap;
pub(crate) mod routing;

pub(crate) use paths::{ByKey, ByRank, Entry};
