//! Cluster runs: `--split`, `work` and `merge`.

mod schedulers;
mod split;
mod work;

pub use split::split;
pub use work::{JobCommand, print_merged, unless_missing};
