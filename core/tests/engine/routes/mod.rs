//! Every method of `Router`, against petgraph's Dijkstra, Bellman-Ford and brute force.

mod a_star;
mod deepening;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use proptest::prelude::*;
use ransack::petgraph::algo::dijkstra;
use ransack::petgraph::graph::{DiGraph, NodeIndex};
use ransack::petgraph::visit::{EdgeRef, Reversed};
use ransack::{Controls, Keyed, Moves, Outcome, Problem, Ranked, Route, Scored, Search, Stop};
use ransack::{Undoable, Weighted, from_successors, moves_of};

use crate::seeded;

const DEAD_END: u32 = u32::MAX;

/// A trip from town 0, on one-way roads of which some may be free.
#[derive(Debug)]
struct Map {
    /// Each town says whether it is a goal.
    roads: DiGraph<bool, u32>,
    /// Admissible, but seldom consistent. Some dead ends are marked as such.
    hints: Vec<u32>,
    /// Counts the calls of `moves` on a marked dead end that cost something to reach.
    dead_ends_expanded: AtomicU32,
}

/// The key is the town. A mirrored place has its roads in the other order.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Place {
    town: NodeIndex,
    is_mirrored: bool,
    spent: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Road {
    from: NodeIndex,
    to: NodeIndex,
    cost: u32,
}

type Ended = Outcome<Route<Place, Road, u32>>;

impl Map {
    /// Roads join towns whose numbers are close, so that trips are long and often cross.
    fn new(towns: u32, cheapest_road: u32, seed: u64) -> Map {
        let (mut random, mut roads) = (fastrand::Rng::with_seed(seed), DiGraph::new());
        (0..towns).for_each(|_| _ = roads.add_node(false));
        for _ in 0..random.u32(2 * towns..=5 * towns) {
            let from = random.u32(..towns);
            let to = random.u32(from.saturating_sub(3)..towns.min(from + 5));
            roads.add_edge(from.into(), to.into(), random.u32(cheapest_road..4));
        }
        let mut to_go = vec![DEAD_END; towns as usize];
        for _ in 0..random.u8(..5) {
            let goal = NodeIndex::from(random.u32(towns / 2..towns));
            roads[goal] = true;
            for (town, cost) in dijkstra(Reversed(&roads), goal, None, |road| *road.weight()) {
                to_go[town.index()] = cost.min(to_go[town.index()]);
            }
        }
        let hint = |cost| match cost {
            DEAD_END if random.u8(..8) > 0 => random.u32(..9),
            _ if random.bool() || cost == DEAD_END => cost,
            _ => random.u32(..=cost),
        };
        Map { roads, hints: to_go.into_iter().map(hint).collect(), dead_ends_expanded: 0.into() }
    }

    fn least(&self, cost: fn(u32) -> u32) -> Option<u32> {
        let costs = dijkstra(&self.roads, 0.into(), None, |road| cost(*road.weight()));
        costs.into_iter().filter(|&(town, _)| self.roads[town]).map(|it| it.1).min()
    }

    fn least_cost(&self) -> Option<u32> {
        self.least(|cost| cost)
    }

    /// The least cost in at most `moves` moves, by as many rounds of Bellman-Ford.
    fn least_cost_within(&self, moves: usize) -> Option<u32> {
        let mut costs = HashMap::from([(NodeIndex::new(0), 0)]);
        for _ in 0..moves {
            for (town, cost) in costs.clone() {
                for road in self.roads.edges(town) {
                    let known = costs.entry(road.target()).or_insert(u32::MAX);
                    *known = (cost + road.weight()).min(*known);
                }
            }
        }
        costs.into_iter().filter(|&(town, _)| self.roads[town]).map(|it| it.1).min()
    }

    /// Every cheapest trip that repeats no town, in move order, by brute force.
    fn cheapest_trips(&self) -> Vec<Vec<Road>> {
        let Some(least) = self.least_cost() else { return Vec::new() };
        let costs = dijkstra(&self.roads, 0.into(), None, |road| *road.weight());
        let (mut trips, mut waiting) = (Vec::new(), vec![(self.start(), Vec::<Road>::new())]);
        while let Some((place, trip)) = waiting.pop() {
            let is_repeat = trip.iter().any(|road| road.from == place.town);
            if is_repeat || place.spent > least.min(costs[&place.town]) {
                continue;
            }
            for road in moves_of(self, &place).into_iter().rev() {
                waiting.push((self.apply(&place, &road), [&trip[..], &[road]].concat()));
            }
            trips.extend(self.is_solution(&place).then_some(trip));
        }
        trips
    }

    /// Asserts that the moves are legal and lead to the state, and gives their cost.
    fn replay<C>(&self, way: &Scored<Place, Road, C>) -> u32 {
        let step = |place, road| {
            assert!(moves_of(self, &place).contains(road));
            self.apply(&place, road)
        };
        assert_eq!(way.moves.iter().fold(self.start(), step), way.state);
        way.state.spent
    }

    /// What holds of any search without a limit on cost, however it ended. Gives the cost found.
    fn assert_honest(&self, ended: &Ended) -> Option<u32> {
        let (Route { solution, bound, .. }, least) = (&ended.value, self.least_cost());
        let cost = solution.as_ref().map(|it| it.score);
        assert!(
            solution.iter().all(|it| self.replay(it) == it.score && self.is_solution(&it.state))
        );
        assert!(least.is_none_or(|least| bound.is_some_and(|it| it <= least)), "{ended:?}");
        assert!(!ended.is_complete() || (cost, *bound) == (least, least), "{ended:?}");
        cost
    }
}

impl Problem for Map {
    type State = Place;
    type Move = Road;

    fn start(&self) -> Place {
        Place { town: 0.into(), is_mirrored: false, spent: 0 }
    }
    fn moves(&self, place: &Place, out: &mut impl Moves<Road>) {
        if place.spent > 0 && self.heuristic(place) == DEAD_END {
            self.dead_ends_expanded.fetch_add(1, Relaxed);
        }
        let edges = self.roads.edges(place.town);
        let mut roads = Vec::from_iter(edges.map(|it| Road {
            from: place.town,
            to: it.target(),
            cost: *it.weight(),
        }));
        if place.is_mirrored {
            roads.reverse();
        }
        out.extend(roads);
    }
    fn apply(&self, place: &Place, road: &Road) -> Place {
        Place { town: road.to, is_mirrored: !place.is_mirrored, spent: place.spent + road.cost }
    }
    fn is_solution(&self, place: &Place) -> bool {
        self.roads[place.town]
    }
}

impl Undoable for Map {
    fn make(&self, place: &mut Place, road: &Road) {
        *place = self.apply(place, road);
    }
    fn undo(&self, place: &mut Place, road: &Road) {
        *place = Place {
            town: road.from,
            is_mirrored: !place.is_mirrored,
            spent: place.spent - road.cost,
        };
    }
}

impl Keyed for Map {
    type Key = NodeIndex;

    fn key(&self, place: &Place) -> NodeIndex {
        place.town
    }
}

impl Ranked for Map {
    fn rank_count(&self) -> u64 {
        self.hints.len() as u64
    }
    fn rank(&self, place: &Place) -> u64 {
        place.town.index() as u64
    }
}

impl Weighted for Map {
    type Cost = u32;

    fn cost(&self, _: &Place, road: &Road) -> u32 {
        road.cost
    }
    fn heuristic(&self, place: &Place) -> u32 {
        self.hints[place.town.index()]
    }
}

/// Half of them have free roads.
fn maps(most_towns: u32) -> impl Strategy<Value = Map> {
    (1..most_towns, 0..2_u32, any::<u64>())
        .prop_map(|(towns, low, seed)| Map::new(towns, low, seed))
}

const ROOMY: u64 = 1 << 20;

/// What each method that seeks the least cost, and ends on any map, comes to.
fn by_each_method(map: &Map, controls: &Controls, max_cost: Option<u32>) -> [Ended; 7] {
    fn find<M>(router: ransack::Router<&Map, u32, M>, max_cost: Option<u32>) -> Ended {
        max_cost.into_iter().fold(router, ransack::Router::max_cost).find()
    }
    let search = || Search::new(map).controls(controls.clone());
    [
        find(search().route().a_star(), max_cost),
        find(search().route().a_star_ranked(), max_cost),
        find(search().route().ida_star().table(ROOMY), max_cost),
        find(search().in_place().route().ida_star().table(ROOMY), max_cost),
        find(search().parallel().route().ida_star().table(ROOMY), max_cost),
        find(search().route().a_star().heuristic_weight(2.5), max_cost),
        find(search().route().a_star().greedy(), max_cost),
    ]
}

/// The first so many of those are exact.
const EXACT: usize = 5;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_method_matches_dijkstra_and_expands_no_dead_end(map in maps(60)) {
        for (at, ended) in by_each_method(&map, &Controls::new(), None).iter().enumerate() {
            assert_eq!(map.assert_honest(ended).is_some(), map.least_cost().is_some());
            assert!(ended.is_complete() || (at >= EXACT && ended.stop == Stop::Unproven));
        }
        assert_eq!(map.dead_ends_expanded.load(Relaxed), 0);
    }

    #[test]
    fn a_search_that_is_stopped_at_any_node_has_a_true_bound(map in maps(60), nodes in 0..150_u64) {
        let controls = Controls::new().node_limit(nodes);
        let plain = Search::new(&map).controls(controls.clone()).route().ida_star().find();
        for ended in by_each_method(&map, &controls, None).iter().chain([&plain]) {
            map.assert_honest(ended);
            assert!(ended.is_complete() || ended.value.bound >= Some(map.hints[0]), "{ended:?}");
        }
        let moves = Search::new(&map).controls(controls).route().iterative_deepening().table(ROOMY);
        let bound = moves.find().value.bound;
        assert!(map.least(|_| 1).is_none_or(|fewest| bound.unwrap() <= fewest as usize));
    }

    #[test]
    fn a_limit_on_cost_gives_a_solution_within_it_or_a_proof(map in maps(40), limit in 0..16_u32) {
        let least = map.least_cost();
        for ended in by_each_method(&map, &Controls::new(), Some(limit)) {
            if least.is_some_and(|least| least <= limit) {
                assert!(map.assert_honest(&ended).unwrap() <= limit);
            } else {
                assert_eq!((ended.stop, ended.value.solution), (Stop::Exhausted, None));
                let lowest = limit + u32::from(least.is_some());
                assert!((lowest..=least.unwrap_or(u32::MAX)).contains(&ended.value.bound.unwrap()));
            }
        }
    }

    #[test]
    fn a_depth_limit_gives_the_cheapest_within_it_and_a_bound_on_all(map in maps(30), limit in 0..9_usize) {
        let wanted = map.least_cost_within(limit);
        for (at, ended) in by_each_method(&map, &Controls::new().depth_limit(limit), None).iter().enumerate() {
            let cost = map.assert_honest(ended);
            assert!(cost == wanted || (at >= EXACT && cost > wanted && wanted.is_some()), "{at}: {ended:?}");
            assert!(ended.value.solution.iter().all(|it| it.moves.len() <= limit));
        }
    }
}

#[test]
fn the_greatest_heuristic_marks_a_dead_end_for_every_search() {
    // Beyond 1 lies an endless line, which the heuristic says leads nowhere.
    fn stops<C: ransack::Cost>(one: C, dead_end: C, goal: i32) -> [Stop; 6] {
        let next = |&n: &i32| [1, -1].map(|by| (n + by, one)).into_iter().filter(|it| it.0 > -3);
        let next = |&n: &i32| next(&n).filter(move |it| it.0.abs() > n.abs());
        let line = from_successors(0, next, |&n| n == goal)
            .with_heuristic(|&n| if n > 0 { dead_end } else { C::ZERO });
        let search = || Search::new(&line).node_limit(100);
        [
            search().a_star().stop,
            search().ida_star().stop,
            search().route().a_star().find().stop,
            search().route().a_star().all_cheapest().stop,
            search().route().ida_star().find().stop,
            search().route().ida_star().table(ROOMY).find().stop,
        ]
    }
    for (goal, stop) in [(-2, Stop::Found), (-3, Stop::Exhausted)] {
        assert_eq!(stops(1, u32::MAX, goal), [stop; 6]);
        assert_eq!(stops(1, i8::MAX, goal), [stop; 6]);
        assert_eq!(stops(1.0, f64::INFINITY, goal), [stop; 6]);
    }
}

#[test]
fn faulty_costs_give_no_bound_and_a_limit_makes_overflow_harmless() {
    let ends = |costs: [i8; 2], limit: Option<i8>| {
        let next = move |&n: &usize| costs.get(n).map(|&cost| (n + 1, cost));
        let route = || Search::new(from_successors(0, next, |&n| n == 2)).route();
        let a_star = limit.into_iter().fold(route().a_star(), |it, limit| it.max_cost(limit));
        let ida_star = limit.into_iter().fold(route().ida_star(), |it, limit| it.max_cost(limit));
        [a_star.find(), ida_star.table(ROOMY).find()].map(|it| (it.stop, it.value.bound))
    };
    assert_eq!(ends([100, 27], None), [(Stop::Found, Some(127)); 2]);
    assert_eq!(ends([100, 28], None), [(Stop::InvalidCost, None); 2]);
    assert_eq!(ends([1, -1], None), [(Stop::InvalidCost, None); 2]);
    assert_eq!(ends([100, 28], Some(120)), [(Stop::Exhausted, Some(120)); 2]);
    assert_eq!(ends([0, 0], Some(-1)), [(Stop::Exhausted, Some(0)); 2]);
}
