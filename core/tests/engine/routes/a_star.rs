//! Weights on the heuristic, the closest state, steps, and all cheapest solutions.

use std::task::Poll;
use std::time::Duration;

use itertools::Itertools;
use ransack::petgraph::algo::is_cyclic_directed;
use ransack::{Cost, CountError, StepLimit};

use super::*;

/// A cost that can only be added.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Fare(u32);

impl Cost for Fare {
    const ZERO: Self = Fare(0);

    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Fare)
    }
}

/// The cost and the bound of a weighted search, with costs of another type.
fn weighted_as<C: Cost>(map: &Map, weight: f64, convert: fn(u32) -> C) -> Option<(C, C)> {
    let next =
        |&town: &NodeIndex| map.roads.edges(town).map(|it| (it.target(), convert(*it.weight())));
    let trip = from_successors(0.into(), next, |&town| map.roads[town])
        .with_heuristic(|town| convert(map.hints[town.index()].min(100)));
    let route = Search::new(trip).route().a_star().heuristic_weight(weight).find().value;
    route.solution.map(|it| it.score).zip(route.bound)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_weighted_solution_costs_at_most_the_weight_times_the_bound(map in maps(200), quarters in 4..24_u32) {
        let weight = f64::from(quarters) / 4.0;
        let ended = Search::new(&map).route().a_star_ranked().heuristic_weight(weight).find();
        let found = map.assert_honest(&ended).zip(ended.value.bound);
        assert_eq!(ended.is_complete(), found.is_none_or(|(cost, bound)| cost == bound));

        let both = |(cost, bound): (u32, u32)| (f64::from(cost), f64::from(bound));
        for found in [
            found.map(both),
            weighted_as(&map, weight, Fare).map(|(cost, bound)| both((cost.0, bound.0))),
            weighted_as(&map, weight, f64::from),
            weighted_as(&map, weight, |it| Duration::from_secs(it.into()))
                .map(|(cost, bound)| (cost.as_secs_f64(), bound.as_secs_f64())),
            // Most of these priorities are too large for their type.
            weighted_as(&map, weight, |it| it as u8).map(|(cost, bound)| (cost.into(), bound.into())),
        ] {
            assert_eq!(found.is_some(), map.least_cost().is_some());
            let Some(((cost, bound), least)) = found.zip(map.least_cost()) else { continue };
            assert!((bound..=cost).contains(&least.into()) && cost <= weight * bound, "{found:?}");
        }
    }

    #[test]
    fn a_stepped_search_has_a_true_bound_and_ends_as_a_whole_one(map in maps(60), weight in 1..4_u8) {
        let router = || Search::new(&map).route().a_star().heuristic_weight(weight.into());
        let (mut stepped, mut bound, mut nearest) = (router().find_stepped(), Some(0), u32::MAX);
        while stepped.step(StepLimit::Nodes(1)).is_pending() {
            let so_far = stepped.value();
            assert!(weight > 1 || bound <= so_far.bound);
            assert!(so_far.bound.unwrap() <= map.least_cost().unwrap_or(u32::MAX));
            let closest = so_far.closest.unwrap();
            assert!(map.replay(&closest) == closest.score && map.heuristic(&closest.state) <= nearest);
            (bound, nearest) = (so_far.bound, map.heuristic(&closest.state));
        }
        let Poll::Ready(ended) = stepped.step(StepLimit::Nodes(1)) else { unreachable!() };
        assert_eq!(crate::untimed(ended), crate::untimed(router().find()));
    }

    #[test]
    fn with_no_way_to_a_goal_the_closest_state_is_the_best_in_reach(mut map in maps(60)) {
        map.roads.node_weights_mut().for_each(|is_goal| *is_goal = false);
        map.hints.iter_mut().for_each(|hint| *hint = (*hint).min(20));
        let costs = dijkstra(&map.roads, 0.into(), None, |road| *road.weight());
        let wanted = costs.into_iter().map(|(town, cost)| (map.hints[town.index()], cost)).min();
        let closest = Search::new(&map).route().a_star().find().complete().unwrap().closest.unwrap();
        assert_eq!(Some((map.heuristic(&closest.state), map.replay(&closest))), wanted);
    }

    #[test]
    fn all_cheapest_solutions_are_those_of_brute_force(map in maps(25), depth in prop_oneof![0..9_usize, Just(99)]) {
        let (router, trips) = (|| Search::new(&map).route().a_star(), map.cheapest_trips());
        let limited = Search::new(&map).depth_limit(depth).route().a_star().all_cheapest();
        assert!(limited.is_complete() || (depth < 99 && limited.stop == Stop::DepthLimit));
        for paths in [Some(router().all_cheapest().complete().unwrap()), limited.complete().ok()].iter().flatten() {
            assert_eq!(paths.as_ref().map(|it| it.least_cost()), map.least_cost());
            let Some(paths) = paths else { continue };
            let graph = Search::new(paths).state_graph(usize::MAX).value;
            match Search::new(paths).count_memoized() {
                Err(CountError::Cycle { .. }) => assert!(is_cyclic_directed(&graph)),
                count => {
                    assert_eq!(count.unwrap().value, trips.len() as u128);
                    assert_eq!(Search::new(paths).into_iter().map(|it| it.moves).collect_vec(), trips);
                }
            }
            let is_dead_end = |it| graph.neighbors(it).count() == 0 && !map.is_solution(&graph[it]);
            assert!(!graph.node_indices().any(is_dead_end));
        }
        if let Some(less) = map.least_cost().and_then(|least| least.checked_sub(1)) {
            assert!(router().max_cost(less).all_cheapest().complete().unwrap().is_none());
            assert!(router().max_cost(less + 1).all_cheapest().value.is_some());
        }
    }
}

/// A field of 60×60 with uneven ground, and a wall that has its gap far from the straight line.
fn field<C: Cost>(convert: fn(u32) -> C) -> impl Weighted<Cost = C> + Keyed {
    let next = move |&(x, y): &(u32, u32)| {
        let beside = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        let open = beside.into_iter().filter(|&(x, y)| x < 60 && y < 60 && (x != 20 || y == 0));
        open.map(move |(x, y)| ((x, y), convert(10 + (x * x + 7 * y * y + x * y) % 13)))
    };
    from_successors((0, 30), next, |&at| at == (59, 59))
        .with_heuristic(move |&(x, y)| convert(10 * (118 - x - y)))
}

#[test]
fn a_weight_saves_nodes_even_where_the_heuristic_misleads() {
    fn nodes<C: Cost>(convert: fn(u32) -> C) -> [u64; 3] {
        let router = || Search::new(field(convert)).route().a_star();
        [1.0, 5.0, f64::INFINITY].map(|it| router().heuristic_weight(it).find().stats.nodes)
    }
    for [exact, weighted, greedy] in [nodes(|it| it), nodes(Fare)] {
        assert!(greedy < weighted && weighted < exact * 2 / 3, "{exact}, {weighted}, {greedy}");
    }
}
