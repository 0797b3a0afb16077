//! Holds every strategy against naive recursion, brute force or petgraph's own algorithms.

mod after;
mod best;
mod chains;
mod chance;
mod cheapest;
mod controls;
mod deep;
mod distances;
mod dynamic;
mod extremes;
mod graphs;
mod in_place;
mod lanes;
mod local_search;
mod multiplicity;
mod optimizer;
#[cfg(feature = "checkpoint")]
mod optimizer_files;
#[cfg(feature = "checkpoint")]
mod prepared;
mod routes;
#[cfg(feature = "checkpoint")]
mod saved_totals;
mod stepped;
mod store;
mod tree;
mod trees;
mod trip;

use std::sync::LazyLock;

use proptest::test_runner::{Config, RngSeed};
use ransack::{Outcome, Stop};
use rayon::{ThreadPool, ThreadPoolBuilder};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn untimed<T>(outcome: Outcome<T>) -> (T, Stop, u64, u64) {
    (outcome.value, outcome.stop, outcome.stats.nodes, outcome.stats.solutions)
}

/// Pools of 1 to 4 threads.
fn pools() -> &'static [ThreadPool] {
    static POOLS: LazyLock<Vec<ThreadPool>> = LazyLock::new(|| {
        (1..=4).map(|size| ThreadPoolBuilder::new().num_threads(size).build().unwrap()).collect()
    });
    &POOLS
}
