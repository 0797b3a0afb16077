//! Branch and bound against brute force.

use std::ops::ControlFlow;

use proptest::prelude::*;
use ransack::{Goal, Moves, Objective, Problem, Search, Stop};

use crate::tree::{Shape, Tree, any_tree, plain};
use crate::{pools, seeded};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_first_of_the_best_wins_on_any_threads(tree in any_tree()) {
        let wanted = tree.best();
        assert_eq!(Search::new(&tree).best().complete().unwrap().map(plain), wanted);
        for pool in pools() {
            let mut scores = Vec::new();
            let best = pool.install(|| Search::new(&tree).parallel().best_with(|it| scores.push(it.score)));
            assert!(scores.is_sorted_by(|a, b| a < b), "each call is an improvement: {scores:?}");
            assert_eq!(scores.last(), best.value.as_ref().map(|best| &best.score));
            assert_eq!(best.complete().unwrap().map(plain), wanted);
        }
    }
}

#[test]
fn bounds_prune_and_a_stopped_search_keeps_its_best() {
    let tree = Tree::new(Shape::Bushy, 10_000, 200, 3);
    assert!(Search::new(&tree).best().stats.nodes < tree.nodes() / 10);

    let (first, _) = tree.solutions()[0];
    let reached_at = tree.walk(usize::MAX).iter().position(|it| it.0 == first).unwrap();
    let stopped = Search::new(&tree).node_limit(reached_at as u64).best();
    assert_eq!((stopped.stop, stopped.value.unwrap().state), (Stop::NodeLimit, first));
}

/// Pick one of some floats.
struct Pick<'a>(&'a [f64], Goal);

impl Problem for Pick<'_> {
    type State = Option<f64>;
    type Move = f64;

    fn start(&self) -> Option<f64> {
        None
    }
    fn moves(&self, picked: &Option<f64>, out: &mut impl Moves<f64>) {
        out.extend(self.0.iter().copied().filter(|_| picked.is_none()));
    }
    fn apply(&self, _: &Option<f64>, &number: &f64) -> Option<f64> {
        Some(number)
    }
    fn is_solution(&self, picked: &Option<f64>) -> bool {
        picked.is_some()
    }
}

impl Objective for Pick<'_> {
    type Score = f64;

    fn goal(&self) -> Goal {
        self.1
    }
    fn score(&self, picked: &Option<f64>) -> f64 {
        picked.unwrap()
    }
    fn bound(&self, _: &Option<f64>) -> Option<f64> {
        Some(f64::NAN)
    }
}

#[test]
fn nan_neither_wins_nor_prunes() {
    let best = |goal| Search::new(Pick(&[f64::NAN, 2.0, -1.5, f64::NAN, 7.0], goal)).best().value;
    assert_eq!(best(Goal::Minimize).unwrap().score, -1.5);
    assert_eq!(best(Goal::Maximize).unwrap().score, 7.0);
}

#[test]
fn an_improvement_that_is_good_enough_can_stop_the_search() {
    let (numbers, mut offered) = (Vec::from_iter((0..100_000).map(f64::from)), Vec::new());
    let outcome = Search::new(Pick(&numbers, Goal::Maximize)).best_with(|better| {
        offered.push(better.score);
        if better.score < 2.0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!((outcome.stop, offered), (ransack::Stop::Requested, vec![0.0, 1.0, 2.0]));
    assert!(outcome.value.unwrap().score >= 2.0);
}
