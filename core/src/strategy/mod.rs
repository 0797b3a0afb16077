//! The strategies: one to a file, each with its methods on [`Search`](crate::Search).

mod a_star;
pub(crate) mod best;
mod bidirectional;
mod bitmap;
mod breadth_first;
mod deepening;
pub(crate) mod distinct;
pub(crate) mod estimate;
mod layers;
pub(crate) mod memoized;
mod ordered;
mod shards;
pub(crate) mod stream;
pub(crate) mod table;
pub(crate) mod watchers;
