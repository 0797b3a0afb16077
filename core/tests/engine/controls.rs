//! Progress, panics and pools. `tests/limits` holds every strategy to each limit.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use ransack::{Masked, Moves, Problem, Search, Stop, bits, from_fn};

use crate::pools;
use crate::tree::{Shape, Tree};

/// A binary tree that is too large to finish, whose one solution cannot be reached.
#[derive(Clone, Copy)]
struct Haystack {
    depth: u32,
}

const HAYSTACK: Haystack = Haystack { depth: 60 };

impl Problem for Haystack {
    type State = u64;
    type Move = u32;

    fn start(&self) -> u64 {
        2
    }
    fn moves(&self, node: &u64, out: &mut impl Moves<u32>) {
        out.extend(bits(self.mask(node)));
    }
    fn apply(&self, node: &u64, &bit: &u32) -> u64 {
        2 * node + u64::from(bit)
    }
    fn is_solution(&self, &node: &u64) -> bool {
        node == 3
    }
}

impl Masked for Haystack {
    type Mask = u8;

    fn mask(&self, node: &u64) -> u8 {
        if node >> self.depth == 0 { 0b11 } else { 0 }
    }
    fn move_at(&self, _: &u64, bit: u32) -> u32 {
        bit
    }
}

#[test]
fn heap_memory_in_keys_and_collected_solutions_counts_against_the_limit() {
    let strings =
        from_fn("x".repeat(10_000), |_| ['a', 'b'], |text, c| format!("{text}{c}"), |_| false);
    let outcome = Search::new(strings).memory_limit(1 << 20).depth_limit(40).distinct().count();
    assert_eq!(outcome.stop, Stop::MemoryLimit);
    assert!(outcome.stats.nodes <= 105, "{:?}", outcome.stats);

    let everything = from_fn(0, |&depth| 0..if depth < 50 { 2 } else { 0 }, |n, _| n + 1, |_| true);
    let search = Search::new(everything).memory_limit(1 << 20);
    for outcome in [search.clone().all(), search.parallel().all()] {
        assert_eq!(outcome.stop, Stop::MemoryLimit);
        assert!((1..10_000).contains(&outcome.value.len()));
    }
}

#[test]
fn the_fraction_done_follows_the_nodes_of_an_even_tree() {
    let small = Haystack { depth: 19 };
    let total = Search::new(small).count().stats.nodes as f64;
    for lockstep in [false, true] {
        let mut reports = Vec::new();
        let search =
            Search::new(small).on_progress(Duration::ZERO, |it| reports.push(*it)).parallel();
        let outcome = pools()[1]
            .install(|| if lockstep { search.lockstep().count() } else { search.count() });
        assert!(outcome.is_complete() && reports.len() > 2);
        for report in reports {
            let error = report.fraction.unwrap() - report.stats.nodes as f64 / total;
            assert!(error.abs() < 0.05, "{report:?}");
        }
    }
}

#[test]
fn a_panic_in_the_puzzle_stops_the_other_workers_and_reaches_the_caller() {
    let trap = |&node: &u64| {
        assert!(node != 5 << 20, "the puzzle's own panic");
        false
    };
    // The trap is first in the second half of a tree too large to finish.
    let haystack =
        from_fn(2, |node| bits(HAYSTACK.mask(node)), |node, bit| HAYSTACK.apply(node, bit), trap);
    for pool in &pools()[1..] {
        let count = || pool.install(|| Search::new(haystack).parallel().count());
        let panic = catch_unwind(AssertUnwindSafe(count)).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&"the puzzle's own panic"));
    }
}

#[test]
fn a_parallel_search_stays_in_the_callers_pool_and_may_nest() {
    use rayon::prelude::*;

    let tree = Tree::new(Shape::Bushy, 3000, 200, 2);
    for pool in pools() {
        let in_pool = |count, _: ransack::Node<_, _>| {
            count + usize::from(pool.current_thread_index().is_some())
        };
        let search = |_| Search::new(&tree).parallel().fold(|| 0, in_pool, |a, b| a + b).value;
        let counts: Vec<_> = pool.install(|| (0..8).into_par_iter().map(search).collect());
        assert_eq!(counts, [tree.solutions().len(); 8]);
    }
}
