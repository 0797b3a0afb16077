//! Searches that are run a step at a time, against the same ones run at once.

use std::{task::Poll, time::Duration};

use proptest::prelude::*;
use ransack::petgraph::{graph::DiGraph, visit::EdgeRef};
use ransack::{Cancel, GraphProblem, Search, StepLimit, Stepped, Stop, from_fn};

use crate::in_place::Lines;
use crate::tree::any_tree;
use crate::trip::any_trip;
use crate::{seeded, untimed};

/// A cycle of limits, of which the last is sure to get somewhere.
fn any_limits() -> impl Strategy<Value = Vec<StepLimit>> {
    let time = (0..50_u64).prop_map(|micros| StepLimit::Time(Duration::from_micros(micros)));
    let limit = prop_oneof![
        (0..3_u64).prop_map(StepLimit::Nodes),
        (0..200_u64).prop_map(StepLimit::Nodes),
        time
    ];
    prop::collection::vec(limit, 0..4)
        .prop_map(|limits| [limits, vec![StepLimit::Nodes(1)]].concat())
}

fn finish<T>(mut search: Stepped<'_, T>, limits: &[StepLimit]) -> (T, Stop, u64, u64) {
    for &limit in limits.iter().cycle() {
        let before = search.stats().nodes;
        let step = search.step(limit);
        if let StepLimit::Nodes(most) = limit {
            let made = search.stats().nodes - before;
            assert!(made == most || (made < most && step.is_ready()), "{made} of {most}");
        }
        if let Poll::Ready(outcome) = step {
            assert_eq!(search.step(limit).map(|again| again.stats), Poll::Ready(outcome.stats));
            return untimed(outcome);
        }
    }
    unreachable!("there are limits")
}

/// For searches that work in batches, whose steps may pass a limit of nodes.
fn end<T>(mut search: Stepped<'_, T>, limits: &[StepLimit]) -> Result<T, Stop> {
    let mut steps = limits.iter().cycle().map(|&limit| search.step(limit));
    steps
        .find_map(|step| if let Poll::Ready(it) = step { Some(it.complete()) } else { None })
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn tree_searches_end_as_the_plain_ones_do(
        tree in any_tree(),
        limits in any_limits(),
        nodes in prop_oneof![2 => Just(u64::MAX), 1 => 0..600_u64],
        solutions in prop_oneof![2 => Just(u64::MAX), 1 => 0..50_u64],
        depth in prop_oneof![2 => Just(usize::MAX), 1 => 0..12_usize],
    ) {
        let search = || Search::new(Lines(&tree)).node_limit(nodes).solution_limit(solutions).depth_limit(depth);
        let (count, first, best) = (untimed(search().count()), untimed(search().first()), untimed(search().best()));
        assert_eq!(finish(search().count_stepped(), &limits), count);
        assert_eq!(finish(search().first_stepped(), &limits), first);
        assert_eq!(finish(search().best_stepped(), &limits), best);
        assert_eq!(finish(search().in_place().count_stepped(), &limits), count);
        assert_eq!(finish(search().in_place().first_stepped(), &limits), first);
        assert_eq!(finish(search().in_place().best_stepped(), &limits), best);

        let (mut solutions, mut listed) = (search().into_iter(), Vec::new());
        for &limit in limits.iter().cycle() {
            match solutions.step(limit) {
                Poll::Ready(None) => break,
                Poll::Ready(found) => listed.extend(found),
                Poll::Pending => assert_eq!(solutions.stop(), None),
            }
        }
        let all = search().all();
        assert_eq!((listed, solutions.stop()), (all.value, Some(all.stop)));
    }

    #[test]
    fn graph_searches_end_as_the_plain_ones_do(
        roads in prop::collection::vec((0..40_u32, 0..40_u32, 0..9_u32), 1..160),
        limits in any_limits(),
        nodes in prop_oneof![2 => Just(u64::MAX), 1 => 0..100_u64],
        depth in prop::option::of(0..6_usize),
    ) {
        let roads = DiGraph::<(), u32>::from_edges(roads);
        let route = GraphProblem::new(&roads, 0.into(), |town| town == 30.into());
        let route = route.with_costs(|road| *EdgeRef::weight(&road));
        let search = || depth.into_iter().fold(Search::new(&route).node_limit(nodes), Search::depth_limit);
        assert_eq!(finish(search().a_star_stepped(), &limits), untimed(search().a_star()));
        assert_eq!(finish(search().a_star_ranked_stepped(), &limits), untimed(search().a_star_ranked()));
        assert_eq!(finish(search().distinct().count_stepped(), &limits), untimed(search().distinct().count()));
        let unlimited = || Search::new(&route);
        assert_eq!(end(unlimited().shortest_stepped(), &limits), unlimited().shortest().complete());
    }

    #[test]
    fn optimisers_end_as_the_plain_ones_do(trip in any_trip(), limits in any_limits()) {
        let (depth_first, beam) = (|| Search::new(&trip).branch_and_bound(), || Search::new(&trip).beam());
        assert_eq!(end(depth_first().best_stepped(), &limits), depth_first().best().complete());
        assert_eq!(end(beam().dominance().best_stepped(), &limits), beam().dominance().best().complete());
    }
}

#[test]
fn a_step_of_no_time_gets_further_and_a_pause_is_not_timed() {
    let endless =
        from_fn(0, |&depth| 0..if depth < 60 { 2 } else { 0 }, |depth, _| depth + 1, |_| true);
    let (cancel, instant) = (Cancel::new(), StepLimit::Time(Duration::ZERO));
    let mut count = Search::new(endless).cancel_on(&cancel).count_stepped();
    assert!(count.step(instant).is_pending() && count.value() > 1);

    let (pause, before) = (Duration::from_millis(20), count.stats().elapsed);
    let began = std::time::Instant::now();
    std::thread::sleep(pause);
    assert!(count.step(instant).is_pending());
    assert!(count.stats().elapsed - before <= began.elapsed() - pause / 2);

    cancel.cancel();
    assert_eq!(count.step(instant).map(|outcome| outcome.stop), Poll::Ready(Stop::Cancelled));
    let timed = Search::new(endless).time_limit(pause).count_stepped();
    assert_eq!(finish(timed, &[instant]).1, Stop::TimeLimit);
}
