//! Dynamic programming: searches that work on each state once, however many paths lead to it.

pub(crate) mod counting;
pub(crate) mod memoized;
pub(crate) mod sampling;
