//! Every depth-first mode, on 1 to 4 threads, against the naive recursion.

use std::{ops::ControlFlow, time::Duration};

use itertools::Itertools;
use proptest::prelude::*;
use ransack::{Flow, Fork, Node, Problem, Search, StateVisitor, Stop, Visitor};

use crate::tree::{Shape, Tree, any_tree, plain};
use crate::{pools, seeded};

/// Lists the nodes that it sees. It skips below multiples of 7, and stops at `last`.
struct Lister {
    seen: Vec<usize>,
    last: usize,
}

impl Lister {
    fn until(last: usize) -> Lister {
        Lister { seen: Vec::new(), last }
    }

    fn see(&mut self, node: usize) -> Flow {
        self.seen.push(node);
        match node {
            _ if node == self.last => Flow::Stop,
            1.. if node.is_multiple_of(7) => Flow::Skip,
            _ => Flow::Continue,
        }
    }

    fn naive(mut self, tree: &Tree) -> Vec<usize> {
        let mut stack = vec![0];
        while let Some(node) = stack.pop() {
            match self.see(node) {
                Flow::Stop => break,
                Flow::Continue => stack.extend(tree.children[node].iter().rev()),
                _ => {}
            }
        }
        self.seen
    }
}

impl Visitor<usize, u32> for Lister {
    fn visit(&mut self, node: Node<'_, usize, u32>) -> Flow {
        self.see(*node.state())
    }
}

impl StateVisitor<usize> for Lister {
    fn visit(&mut self, &node: &usize, _: bool) -> Flow {
        self.see(node)
    }
}

impl Fork for Lister {
    fn fork(&self) -> Self {
        Lister::until(self.last)
    }
    fn merge(&mut self, later: Self) {
        self.seen.extend(later.seen);
    }
}

fn pushed<T>(mut list: Vec<T>, item: T) -> Vec<T> {
    list.push(item);
    list
}

fn joined<T>(earlier: Vec<T>, later: Vec<T>) -> Vec<T> {
    earlier.into_iter().chain(later).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn sequential_searches_match_the_recursion(tree in any_tree()) {
        let (wanted, search) = (tree.solutions(), || Search::new(&tree));
        let count = search().count();
        assert_eq!((count.value, count.stop), (wanted.len() as u64, Stop::Exhausted));
        assert_eq!(count.stats.nodes, tree.nodes());
        assert_eq!(search().first().complete().unwrap().map(plain).as_ref(), wanted.first());
        assert_eq!(search().all().value.into_iter().map(plain).collect_vec(), wanted);
        assert_eq!(search().into_iter().map(plain).collect_vec(), wanted);
        let folded = search().fold(vec![], |all, node| pushed(all, (*node.state(), node.moves())));
        assert_eq!(folded.value, wanted);
    }

    #[test]
    fn parallel_searches_match_the_recursion_in_order(tree in any_tree()) {
        let (wanted, search) = (tree.solutions(), || Search::new(&tree).parallel());
        for pool in pools() {
            pool.install(|| {
                let count = search().count();
                assert_eq!((count.value, count.stats.nodes), (wanted.len() as u64, tree.nodes()));
                assert_eq!(search().first().complete().unwrap().map(plain).as_ref(), wanted.first());
                assert_eq!(search().all().complete().unwrap().into_iter().map(plain).collect_vec(), wanted);
                let folded = search().fold(Vec::new, |all, node| pushed(all, (*node.state(), node.moves())), joined);
                assert_eq!(folded.value, wanted);
            });
        }
    }

    #[test]
    fn lockstep_meets_every_node_once(tree in any_tree(), reports: bool) {
        let wanted = tree.solutions().into_iter().map(|(node, _)| node).sorted().collect_vec();
        let search = || match reports {
            true => Search::new(&tree).on_progress(Duration::ZERO, |_| {}).lockstep(),
            false => Search::new(&tree).lockstep(),
        };
        let unskipped = Lister::until(usize::MAX).naive(&tree).into_iter().sorted().collect_vec();
        assert_eq!(search().count().complete(), Ok(wanted.len() as u64));
        assert!(search().fold(vec![], |all, &node| pushed(all, node)).value.iter().sorted().eq(&wanted));
        assert!(search().visit(Lister::until(usize::MAX)).value.seen.iter().sorted().eq(&unskipped));
        for pool in pools() {
            pool.install(|| {
                let folded = search().parallel().fold(Vec::new, |all, &node| pushed(all, node), joined);
                assert!(folded.value.iter().sorted().eq(&wanted));
                assert_eq!((folded.stop, folded.stats.nodes), (Stop::Exhausted, tree.nodes()));
            });
        }
    }

    #[test]
    fn a_visitor_skips_and_stops_at_the_same_place_on_any_threads(tree in any_tree(), at in 0..6000_usize) {
        let last = at % (tree.children.len() + 1);
        let wanted = Lister::until(last).naive(&tree);
        let stop = if wanted.contains(&last) { Stop::Requested } else { Stop::Exhausted };
        assert_eq!(Search::new(&tree).visit(Lister::until(last)).value.seen, wanted);
        assert_eq!(Search::new(&tree).lockstep().visit(Lister::until(last)).stop, stop);
        for pool in pools() {
            let outcome = pool.install(|| Search::new(&tree).parallel().visit(Lister::until(last)));
            assert_eq!((&outcome.value.seen, outcome.stop), (&wanted, stop));
        }
    }

    #[test]
    fn a_depth_limit_says_whether_it_hid_anything(tree in any_tree(), limit in 0..20_usize) {
        let within = tree.walk(limit);
        let count = within.iter().filter(|(node, _)| tree.is_solution(node)).count() as u64;
        let stop = if within.len() < tree.children.len() { Stop::DepthLimit } else { Stop::Exhausted };
        let search = || Search::new(&tree).depth_limit(limit);
        let mut outcomes = vec![search().count(), search().lockstep().count()];
        outcomes.extend(pools().iter().map(|pool| pool.install(|| search().parallel().count())));
        for outcome in outcomes {
            assert_eq!((outcome.value, outcome.stop), (count, stop));
        }
    }

    #[test]
    fn a_node_limit_is_met_exactly(tree in any_tree(), short_by in prop_oneof![0..2_u64, 0..9000_u64]) {
        let limit = tree.nodes().saturating_sub(short_by);
        let stop = if limit < tree.nodes() { Stop::NodeLimit } else { Stop::Exhausted };
        let search = || Search::new(&tree).node_limit(limit);
        let walked = tree.walk(usize::MAX);
        let within = walked[..=limit as usize].iter().filter(|(node, _)| tree.is_solution(node));
        assert_eq!(search().count().value, within.count() as u64);
        let mut outcomes = vec![search().count(), search().lockstep().count()];
        for pool in pools() {
            outcomes.push(pool.install(|| search().parallel().count()));
            outcomes.push(pool.install(|| search().parallel().lockstep().count()));
        }
        for outcome in outcomes {
            assert_eq!((outcome.stats.nodes, outcome.stop), (limit, stop));
        }
    }

    #[test]
    fn a_solution_limit_keeps_the_first_solutions(tree in any_tree(), limit in prop_oneof![0..3_usize, 0..900_usize]) {
        let wanted = tree.solutions().into_iter().take(limit).collect_vec();
        let stop = if wanted.len() == limit { Stop::SolutionLimit } else { Stop::Exhausted };
        let search = || Search::new(&tree).solution_limit(limit as u64);
        assert_eq!(search().into_iter().map(plain).collect_vec(), wanted);
        let mut lists = vec![search().all()];
        let mut counts = vec![search().count(), search().lockstep().count()];
        for pool in pools() {
            lists.push(pool.install(|| search().parallel().all()));
            counts.push(pool.install(|| search().parallel().count()));
            counts.push(pool.install(|| search().parallel().lockstep().count()));
        }
        for list in lists {
            assert_eq!(list.stop, stop);
            assert_eq!(list.value.into_iter().map(plain).collect_vec(), wanted);
        }
        for count in counts {
            assert_eq!((count.value, count.stop), (wanted.len() as u64, stop));
        }
    }
}

#[test]
fn the_iterator_searches_no_further_than_it_is_read() {
    let tree = Tree::new(Shape::Bushy, 2000, 200, 1);
    let walked = tree.walk(usize::MAX);
    let mut solutions = Search::new(&tree).into_iter();
    for at in walked.iter().positions(|(node, _)| tree.is_solution(node)) {
        assert_eq!(solutions.next().unwrap().state, walked[at].0);
        assert_eq!(solutions.stats().nodes, at as u64);
    }
    assert_eq!((solutions.next(), solutions.stop()), (None, Some(Stop::Exhausted)));
}

#[test]
fn a_parallel_stream_of_an_endless_supply_keeps_its_order_and_stays_near_its_reader() {
    let depth = 40;
    let numbers = ransack::from_fn(
        1_u64,
        |n| 0..if n >> depth == 0 { 2 } else { 0 },
        |n, bit| 2 * n + bit,
        |n| n >> depth == 1,
    );
    for pool in pools() {
        let mut wanted = (1 << depth)..(1 << depth) + 20_000;
        let outcome = pool.install(|| {
            Search::new(numbers).parallel().for_each(|solution| {
                assert_eq!(Some(solution.state), wanted.next());
                if wanted.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        });
        assert_eq!((outcome.stop, outcome.stats.solutions), (Stop::Requested, 20_000));
        // 64 MiB holds under 200,000 of these solutions, and each takes two nodes.
        assert!(outcome.stats.nodes < 500_000, "{} nodes", outcome.stats.nodes);
    }
}

#[test]
fn the_estimate_is_seeded_and_within_its_error_bar() {
    let tree = Tree::new(Shape::Bushy, 300, 200, 5);
    let estimate = Search::new(&tree).estimate(40_000, 9).complete().unwrap();
    assert_eq!(estimate, Search::new(&tree).estimate(40_000, 9).value);
    assert_ne!(estimate, Search::new(&tree).estimate(40_000, 10).value);
    assert!((estimate.nodes - 299.0).abs() < 4.0 * estimate.nodes_error, "{estimate:?}");
    assert!(estimate.nodes_error < 30.0, "{estimate:?}");
    let solutions = tree.solutions().len() as f64;
    assert!(
        (estimate.solutions - solutions).abs() < 4.0 * estimate.solutions_error,
        "{estimate:?}"
    );
}
