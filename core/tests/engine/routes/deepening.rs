//! IDA\* and iterative deepening with a table, whether that is roomy, full or of no size.

use std::time::Duration;

use ransack::StepLimit;

use super::*;
use crate::pools;

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_table_on_any_threads_gives_the_first_cheapest_trip(map in maps(22)) {
        let wanted = map.cheapest_trips().into_iter().next();
        // Only a table that holds the map can prove that it has no solution.
        let sizes = if wanted.is_some() { &[ROOMY, 400, 0][..] } else { &[ROOMY] };
        for (&bytes, pool) in itertools::iproduct!(sizes, pools()) {
            let search = || Search::new(&map).parallel();
            let copied = pool.install(|| search().route().ida_star().table(bytes).find());
            let in_place = pool.install(|| search().in_place().route().ida_star().table(bytes).find());
            for ended in [copied, in_place] {
                assert_eq!(ended.complete().unwrap().solution.map(|it| it.moves), wanted);
            }
        }
    }

    #[test]
    fn iterative_deepening_gives_the_first_shortest_trip(map in maps(40)) {
        let wanted = Search::new(&map).shortest().value.map(|it| it.moves);
        let fewest = map.least(|_| 1).map(|it| it as usize);
        let search = || Search::new(&map);
        for ended in [
            search().route().iterative_deepening().table(ROOMY).find(),
            search().in_place().parallel().route().iterative_deepening().table(ROOMY).find(),
        ] {
            let route = ended.complete().unwrap();
            assert_eq!((route.solution.map(|it| it.moves), route.bound), (wanted.clone(), fewest));
        }
        if let Some(fewest @ 1..6) = fewest {
            let router = || search().in_place().route().iterative_deepening();
            assert_eq!(router().find().value.solution.map(|it| it.moves), wanted);
            let none = router().max_cost(fewest - 1).find().complete().unwrap();
            assert_eq!((none.solution, none.bound), (None, Some(fewest)));
        }
    }

    #[test]
    fn a_stepped_search_ends_as_a_whole_one(map in maps(30)) {
        let router = || Search::new(&map).route().ida_star().table(ROOMY);
        let (mut stepped, mut bound) = (router().find_stepped(), Some(0));
        while stepped.step(StepLimit::Nodes(3)).is_pending() {
            assert!(std::mem::replace(&mut bound, stepped.value().bound) <= bound);
        }
        let whole = router().find();
        assert_eq!((stepped.value(), stepped.stats().nodes), (whole.value, whole.stats.nodes));
    }
}

/// A walk across a square field, with countless cheapest ways. In every third row, steps along the
/// row are free.
fn field(
    side: u32,
    goal: (u32, u32),
) -> impl Weighted<Cost = u32, State = (u32, u32), Move = ((u32, u32), u32)> + Keyed<Key = (u32, u32)>
{
    let next = move |&(x, y): &(u32, u32)| {
        let beside = [(x.wrapping_sub(1), y), (x, y + 1), (x + 1, y), (x, y.wrapping_sub(1))];
        let open =
            beside.into_iter().filter(move |&(x, y)| x < side && y < side && (x * x + y) % 7 != 3);
        open.map(move |to| (to, u32::from(to.1 != y || y % 3 > 0)))
    };
    from_successors((0, 0), next, move |&at| at == goal)
}

#[test]
fn threads_that_meet_in_the_table_still_give_the_first_solution() {
    for (side, bytes) in [(40, ROOMY), (9, 2000)] {
        let field = field(side, (side - 1, side - 2));
        let alone = Search::new(&field).route().ida_star().table(ROOMY).find();
        assert_eq!(alone.value.bound, Search::new(&field).a_star().value.map(|it| it.score));
        assert_eq!(alone.stop, Stop::Found);
        for pool in pools().iter().cycle().take(8) {
            let shared = pool
                .install(|| Search::new(&field).parallel().route().ida_star().table(bytes).find());
            assert_eq!(shared.value, alone.value);
        }
    }
}

/// Free roads lead from the start to a square: the long way, the short way, and directly. A second
/// thread takes the later ones, and gets there first. Both ways also have roads back to the start.
/// Beyond the square is a street, which the first thread searches again. If that ends in a toll, the
/// second pass is therefore unordered.
#[test]
fn a_later_thread_that_reaches_a_state_first_does_not_change_the_answer() {
    const START: u32 = 0;
    const SQUARE: u32 = 10;
    const GOAL: u32 = 50;
    const SHORT_WAY: u32 = 3;
    const LONG_WAY: std::ops::Range<u32> = 100..160;
    for (bytes, long_way_arrives, toll) in itertools::iproduct!([ROOMY, 0], [true, false], 0..2) {
        let next = |&at: &u32| {
            let towns = match at {
                START => vec![LONG_WAY.start, SHORT_WAY, SQUARE],
                SHORT_WAY => vec![START, SQUARE],
                SQUARE..GOAL => vec![at + 1],
                _ if LONG_WAY.contains(&at) => {
                    std::thread::sleep(Duration::from_micros(200));
                    vec![START, at + 1]
                }
                _ => Vec::from_iter(long_way_arrives.then_some(SQUARE)),
            };
            towns.into_iter().map(move |to| (to, toll * u32::from(to == GOAL)))
        };
        let search = || Search::new(from_successors(START, next, |&at| at == GOAL)).parallel();
        let ended = pools()[1].install(|| search().route().ida_star().table(bytes).find());
        let way =
            if long_way_arrives { LONG_WAY.start..=LONG_WAY.end } else { SHORT_WAY..=SHORT_WAY };
        let towns = ended.complete().unwrap().solution.unwrap().moves.into_iter().map(|it| it.0);
        assert_eq!(Vec::from_iter(towns), Vec::from_iter(way.chain(SQUARE..=GOAL)));
    }
}

#[test]
fn a_table_that_is_too_small_still_saves_most_nodes() {
    let nodes = |bytes| {
        let search = Search::new(field(9, (8, 7))).node_limit(300_000);
        search.route().ida_star().table(bytes).find().stats.nodes
    };
    let [roomy, full, none] = [ROOMY, 2000, 0].map(nodes);
    assert!(roomy < full && full < none / 5, "{roomy}, {full}, {none}");
}

#[test]
fn a_large_puzzle_of_free_moves_alone_takes_one_pass() {
    let next = |&n: &u32| [(n + 1) % 50_000, n / 2].map(|n| (n, 0));
    let ended =
        Search::new(from_successors(0, next, |_| false)).route().ida_star().table(8 << 20).find();
    assert_eq!((ended.stop, ended.stats.nodes), (Stop::Exhausted, 100_000));
}
