//! Searches that go layer by layer.

pub(crate) mod all_shortest;
pub(crate) mod beam;
pub(crate) mod bidirectional;
pub(crate) mod candidates;
pub(crate) mod distance_table;
pub(crate) mod distances;
pub(crate) mod local_search;
pub(crate) mod ordered;
pub(crate) mod seen_set;
pub(crate) mod sharded;
pub(crate) mod sweep;
