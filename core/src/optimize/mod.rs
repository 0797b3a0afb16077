//! Searches for the best score.

pub(crate) mod beam;
pub(crate) mod bounds;
pub(crate) mod branch_and_bound;
pub(crate) mod incumbent;
pub(crate) mod local_search;
