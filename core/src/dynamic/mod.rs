//! Dynamic programming: searches that work on each state once, however many paths lead to it.

pub(crate) mod counting;
mod cycles;
pub(crate) mod layers;
mod memo;
pub(crate) mod memoized;
pub(crate) mod sampling;
pub(crate) mod values;
