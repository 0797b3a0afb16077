//! Counting by layers and memoized values, against the plain tree search.

use std::cell::Cell;

use proptest::prelude::*;
use ransack::num_bigint::BigUint;
use ransack::{CountError, Flow, Node, Problem, Search, Stop, from_fn, moves_of};

use crate::graphs::{Door, Maze, Place, mazes};
use crate::{pools, seeded};

/// The dearest walk to a goal, by following every path.
fn dearest(maze: &Maze, limit: usize) -> Option<u32> {
    let all = Search::new(maze).depth_limit(limit).all().value;
    all.iter().map(|it| it.moves.iter().map(|door| door.1).sum()).max()
}

/// Whether the player to move wins, where whoever cannot move loses.
fn wins(maze: &Maze, place: &Place) -> bool {
    moves_of(maze, place).iter().any(|door| !wins(maze, &maze.apply(place, door)))
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn layers_count_as_the_tree_does_or_name_the_cycle(maze in prop_oneof![mazes(40, true), mazes(14, false)]) {
        let has_cycle = matches!(Search::new(&maze).count_memoized(), Err(CountError::Cycle { .. }));
        let wanted = if has_cycle { Err(Stop::Cycle) } else { Ok(Search::new(&maze).count().value.into()) };
        assert_eq!(Search::new(&maze).count_by_layers().complete(), wanted);
        for pool in pools() {
            assert_eq!(pool.install(|| Search::new(&maze).parallel().count_by_layers()).complete(), wanted);
        }
    }

    #[test]
    fn layers_keep_to_a_depth_limit_as_the_tree_does(maze in mazes(14, false), limit in 0..6_usize) {
        let search = || Search::new(&maze).depth_limit(limit);
        let (plain, layers) = (search().count(), search().count_by_layers());
        assert_eq!((layers.value, layers.stop), (plain.value.into(), plain.stop));
    }

    #[test]
    fn a_stopped_count_by_layers_is_a_lower_bound(maze in mazes(40, true), nodes in 0..60_u64) {
        let (whole, part) = (Search::new(&maze).count().value, Search::new(&maze).node_limit(nodes).count_by_layers());
        assert!(part.value <= whole.into() && (!part.is_complete() || part.value == whole.into()));
    }

    #[test]
    fn a_greatest_total_and_its_moves_match_the_tree(maze in mazes(30, true), limit in prop_oneof![0..5_usize, Just(usize::MAX)]) {
        let search = if limit == usize::MAX { Search::new(&maze) } else { Search::new(&maze).depth_limit(limit) };
        let totals = search.evaluate(|place, doors| {
            let onward = doors.filter_map(|(door, rest): (_, &Option<u32>)| Some(door.1 + (*rest)?));
            onward.max().or(maze.is_solution(place).then_some(0))
        });
        let totals = totals.value.unwrap();
        assert_eq!(*totals.start(), dearest(&maze, limit));
        if let Some(total) = *totals.start() {
            let walk = totals.trace(|_, total, door, rest| rest.is_some() && *total == rest.map(|it| it + door.1));
            assert_eq!(maze.replay(walk).1, total);
        }
    }

    #[test]
    fn each_state_of_a_game_is_worked_out_once(maze in mazes(25, true)) {
        let calls = Cell::new(0);
        let outcome = Search::new(&maze).evaluate(|_, mut doors| {
            calls.set(calls.get() + 1);
            doors.any(|(_, &they_win): (_, &bool)| !they_win)
        });
        let (values, mut states) = (outcome.complete().unwrap().unwrap(), 0);
        let _ = Search::new(&maze).distinct().visit(|node: Node<Place, Door>| {
            assert_eq!(values.get(node.state()), Some(&wins(&maze, node.state())));
            states += 1;
            Flow::Continue
        });
        assert_eq!(calls.get(), states);

        let cut_short = Search::new(&maze).evaluate_until(|_, _, &they_win: &bool| !they_win, |_, doors| {
            let outcomes = Vec::from_iter(doors.map(|(_, &they_win)| they_win));
            assert!(outcomes.iter().rev().skip(1).all(|&they_win| they_win));
            outcomes.contains(&false)
        });
        assert_eq!(cut_short.complete().unwrap().unwrap().start(), values.start());
    }
}

#[test]
fn wide_layers_and_wide_counts_are_exact_on_any_number_of_threads() {
    // The layers grow to thousands of states and shrink again, and the counts pass 64 bits.
    let moves = |&(depth, _): &(u32, u32)| (1..6_u32).filter(move |_| depth < 40);
    let width = |depth| if (18..21).contains(&depth) { 7 } else { 1499 };
    let apply =
        |&(depth, at): &(u32, u32), &by: &u32| (depth + 1, (at * 31 + by * by) % width(depth));
    let scatter = from_fn((0, 0), moves, apply, |&(_, at)| at % 3 == 0);
    let wanted = Search::new(&scatter).count_memoized_as::<BigUint>().unwrap().value;
    assert!(wanted.bits() > 64);
    for pool in pools() {
        let counted = pool.install(|| Search::new(&scatter).parallel().count_by_layers());
        assert_eq!(counted.complete().as_ref(), Ok(&wanted));
    }
}

#[test]
fn a_solution_limit_ends_a_count_even_in_its_last_layer() {
    let star = from_fn(0, |&at: &u8| 1..if at == 0 { 4 } else { 0 }, |_, &to| to, |&at| at > 0);
    for limit in 1..=3 {
        let outcome = Search::new(star).solution_limit(limit).count_by_layers();
        assert_eq!((outcome.stop, outcome.stats.solutions), (Stop::SolutionLimit, limit));
    }
}

#[test]
fn a_count_widens_at_every_word() {
    for tosses in [63, 64, 65, 128, 192, 256, 1000] {
        let coin = from_fn(tosses, |&left: &u32| 0..2.min(2 * left), |n, _| n - 1, |&n| n == 0);
        assert_eq!(Search::new(coin).count_by_layers().value, BigUint::from(1_u8) << tosses);
    }
}

#[test]
fn values_are_worked_out_at_any_depth_but_not_round_a_cycle() {
    let chain = from_fn(300_000, |&n: &u32| n.checked_sub(1), |_, &n| n, |&n| n == 0);
    let lengths = Search::new(chain).evaluate(|_, mut moves| moves.next().map_or(0, |it| it.1 + 1));
    assert_eq!(lengths.value.unwrap().start(), &300_000);

    let clock = from_fn(0, |_| [1], |hour, by| (hour + by) % 12, |_| false);
    let outcome = Search::new(clock).evaluate(|_, _| ());
    assert!(outcome.stop == Stop::Cycle && outcome.value.is_none());
}
