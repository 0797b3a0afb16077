//! The strategies for puzzles with cycles, on random one-way graphs.

use std::collections::HashMap;

use itertools::Itertools;
use proptest::prelude::*;
use ransack::petgraph::algo::{dijkstra, is_cyclic_directed};
use ransack::petgraph::graph::{DiGraph, NodeIndex};
use ransack::petgraph::visit::{EdgeRef, NodeFiltered, Reversed};
use ransack::{CountError, Keyed, Moves, Problem, Ranked, Reversible, Search, Stop, Weighted};

use crate::{pools, seeded};

/// A walk from node 0. The state also holds a mirror flag that every move flips, and that the key
/// leaves out, so the key is canonical.
#[derive(Debug)]
pub struct Maze {
    pub graph: DiGraph<bool, u32>,
    /// Admissible, but seldom consistent.
    hints: Vec<u32>,
}

pub type Place = (NodeIndex, bool);
pub type Door = (NodeIndex, u32);

impl Maze {
    pub fn new(nodes: usize, edges: usize, goals: usize, acyclic: bool, seed: u64) -> Maze {
        let (mut random, mut graph) = (fastrand::Rng::with_seed(seed), DiGraph::new());
        let nodes = (0..nodes).map(|_| graph.add_node(false)).collect_vec();
        for _ in 0..edges {
            let (from, to) = (*random.choice(&nodes).unwrap(), *random.choice(&nodes).unwrap());
            if !acyclic || from < to {
                graph.add_edge(from, to, random.u32(1..6));
            }
        }
        let mut to_go = vec![50; nodes.len()];
        for _ in 0..goals {
            let goal = *random.choice(&nodes).unwrap();
            graph[goal] = true;
            for (node, cost) in dijkstra(Reversed(&graph), goal, None, |edge| *edge.weight()) {
                to_go[node.index()] = cost.min(to_go[node.index()]);
            }
        }
        Maze { graph, hints: to_go.into_iter().map(|cost| cost * random.u32(..2)).collect() }
    }

    /// Makes the doors of cost 1 free. The hints would then be too high, so they go.
    pub fn with_free_doors(mut self) -> Maze {
        self.graph.edge_weights_mut().for_each(|cost| *cost -= u32::from(*cost == 1));
        self.hints.fill(0);
        self
    }

    fn distances(&self) -> HashMap<NodeIndex, usize> {
        dijkstra(&self.graph, 0.into(), None, |_| 1).into_iter().collect()
    }

    pub fn fewest_moves(&self) -> Option<usize> {
        self.distances().into_iter().filter(|&(node, _)| self.graph[node]).map(|it| it.1).min()
    }

    pub fn least_cost(&self) -> Option<u32> {
        let costs = dijkstra(&self.graph, 0.into(), None, |edge| *edge.weight());
        costs.into_iter().filter(|&(node, _)| self.graph[node]).map(|it| it.1).min()
    }

    /// The least cost of each node in at most `moves` moves, by as many rounds of Bellman-Ford.
    pub fn costs_within(&self, starts: &[NodeIndex], moves: usize) -> HashMap<NodeIndex, u32> {
        let mut costs: HashMap<_, _> = starts.iter().map(|&start| (start, 0)).collect();
        for _ in 0..moves {
            for (node, cost) in costs.clone() {
                for edge in self.graph.edges(node) {
                    let known = costs.entry(edge.target()).or_insert(u32::MAX);
                    *known = (cost + edge.weight()).min(*known);
                }
            }
        }
        costs
    }

    /// Replays a solution, and returns its length and cost.
    pub fn replay(&self, solution: impl Into<ransack::Solution<Place, Door>>) -> (usize, u32) {
        let (solution, mut place) = (solution.into(), self.start());
        for door in &solution.moves {
            let mut doors = Vec::new();
            self.moves(&place, &mut ransack::sink(|door| doors.push(door)));
            assert!(doors.contains(door));
            place = self.apply(&place, door);
        }
        assert!(self.is_solution(&place) && place == solution.state);
        (solution.moves.len(), solution.moves.iter().map(|door| door.1).sum())
    }
}

impl Problem for Maze {
    type State = Place;
    type Move = Door;

    fn start(&self) -> Place {
        (0.into(), false)
    }
    fn moves(&self, place: &Place, out: &mut impl Moves<Door>) {
        out.extend(self.graph.edges(place.0).map(|edge| (edge.target(), *edge.weight())));
    }
    fn apply(&self, place: &Place, door: &Door) -> Place {
        (door.0, !place.1)
    }
    fn is_solution(&self, place: &Place) -> bool {
        self.graph[place.0]
    }
}

impl Keyed for Maze {
    type Key = NodeIndex;

    fn key(&self, place: &Place) -> NodeIndex {
        place.0
    }
}

impl Ranked for Maze {
    fn rank_count(&self) -> u64 {
        self.graph.node_count() as u64
    }
    fn rank(&self, place: &Place) -> u64 {
        place.0.index() as u64
    }
}

impl Weighted for Maze {
    type Cost = u32;

    fn cost(&self, _: &Place, door: &Door) -> u32 {
        door.1
    }
    fn heuristic(&self, place: &Place) -> u32 {
        self.hints[place.0.index()]
    }
}

impl Reversible for Maze {
    fn goals(&self, out: &mut impl Moves<Place>) {
        out.extend(
            self.graph.node_indices().filter(|&node| self.graph[node]).map(|node| (node, false)),
        );
    }
    fn predecessors(&self, place: &Place, out: &mut impl Moves<Place>) {
        let sources = self.graph.neighbors_directed(place.0, ransack::petgraph::Incoming);
        out.extend(sources.map(|node| (node, !place.1)));
    }
}

pub fn mazes(most_nodes: usize, acyclic: bool) -> impl Strategy<Value = Maze> {
    (prop_oneof![1..12_usize, 1..most_nodes], 0..35_usize, 0..4_usize, any::<u64>()).prop_map(
        move |(nodes, tenths, goals, seed)| {
            Maze::new(nodes, nodes * tenths / 10, goals, acyclic, seed)
        },
    )
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn shortest_paths_match_dijkstra(maze in mazes(2500, false)) {
        let first = Search::new(&maze).shortest().complete().unwrap();
        assert_eq!(first.clone().map(|it| maze.replay(it).0), maze.fewest_moves());
        assert_eq!(Search::new(&maze).shortest_ranked().value, first);
        let met = Search::new(&maze).bidirectional().complete().unwrap();
        assert_eq!(met.map(|it| maze.replay(it).0), maze.fewest_moves());
        for pool in pools() {
            assert_eq!(pool.install(|| Search::new(&maze).parallel().shortest()).value, first);
            assert_eq!(pool.install(|| Search::new(&maze).parallel().shortest_ranked()).value, first);
        }
    }

    #[test]
    fn layers_match_dijkstra(maze in mazes(2500, false)) {
        let sizes = maze.distances().into_values().counts();
        let wanted = Ok((0..sizes.len()).map(|depth| sizes[&depth] as u64).collect_vec());
        assert_eq!(Search::new(&maze).explore().complete(), wanted);
        assert_eq!(Search::new(&maze).explore_ranked().complete(), wanted);
        for pool in pools() {
            assert_eq!(pool.install(|| Search::new(&maze).parallel().explore()).complete(), wanted);
            assert_eq!(pool.install(|| Search::new(&maze).parallel().explore_ranked()).complete(), wanted);
        }
    }

    #[test]
    fn deepening_finds_the_first_shortest_and_the_cheapest(maze in mazes(14, false)) {
        prop_assume!(maze.least_cost().is_some());
        let (shortest, cheapest) = (Search::new(&maze).shortest().value, Search::new(&maze).ida_star());
        assert_eq!(Search::new(&maze).iterative_deepening().complete().unwrap(), shortest);
        assert_eq!(cheapest.clone().complete().unwrap().map(|it| maze.replay(it).1), maze.least_cost());
        for pool in pools() {
            assert_eq!(pool.install(|| Search::new(&maze).parallel().iterative_deepening()).value, shortest);
            assert_eq!(pool.install(|| Search::new(&maze).parallel().ida_star()).value, cheapest.value);
        }
    }

    #[test]
    fn deepening_ends_on_a_finite_tree(maze in mazes(30, true)) {
        let cheapest = Search::new(&maze).ida_star().complete().unwrap();
        assert_eq!(cheapest.map(|it| it.score), maze.least_cost());
        let shortest = Search::new(&maze).iterative_deepening().complete().unwrap();
        assert_eq!(shortest.map(|it| it.moves.len()), maze.fewest_moves());
    }

    #[test]
    fn distinct_visits_each_state_in_reach_once(maze in mazes(800, false), limit in prop_oneof![0..8_usize, Just(usize::MAX)]) {
        let in_reach = maze.distances().into_iter().filter(|&(_, depth)| depth <= limit);
        let wanted = in_reach.map(|it| it.0).sorted().collect_vec();
        let search = || match limit {
            usize::MAX => Search::new(&maze).distinct(),
            _ => Search::new(&maze).depth_limit(limit).distinct(),
        };
        let mut seen = Vec::new();
        let _ = search().visit(|node: ransack::Node<Place, Door>| {
            seen.push(node.state().0);
            ransack::Flow::Continue
        });
        assert_eq!(seen.into_iter().sorted().collect_vec(), wanted);
        let solved = search().into_iter().inspect(|it| assert!(maze.replay(it.clone()).0 <= limit));
        assert!(solved.map(|it| it.state.0).sorted().eq(wanted.into_iter().filter(|&node| maze.graph[node])));
    }

    #[test]
    fn a_depth_limit_never_passes_for_a_proof(maze in mazes(14, false), limit in 0..5_usize) {
        let search = || Search::new(&maze).depth_limit(limit);
        for outcome in [search().shortest(), search().bidirectional(), search().iterative_deepening()] {
            assert!(!outcome.is_complete() || outcome.value.is_some() == maze.fewest_moves().is_some());
            let found = outcome.value.map(|it| it.moves.len());
            assert_eq!(found, maze.fewest_moves().filter(|&fewest| fewest <= limit));
        }
        let within = maze.costs_within(&[0.into()], limit).into_iter().filter(|it| maze.graph[it.0]);
        let wanted = within.map(|it| it.1).min();
        for outcome in [search().a_star(), search().a_star_ranked(), search().ida_star()] {
            assert_eq!(outcome.value.as_ref().map(|it| it.score), wanted);
            assert!(!outcome.is_complete() || wanted == maze.least_cost());
            let replayed = outcome.value.map(|it| maze.replay(it));
            assert!(replayed.is_none_or(|(moves, cost)| moves <= limit && Some(cost) == wanted));
        }
    }

    #[test]
    fn memoized_counts_match_plain_ones_or_name_the_cycle(maze in prop_oneof![mazes(40, true), mazes(14, false)]) {
        let reached = maze.distances();
        let counted = Search::new(&maze).count_memoized();
        if is_cyclic_directed(&NodeFiltered::from_fn(&maze.graph, |node| reached.contains_key(&node))) {
            assert!(matches!(counted, Err(CountError::Cycle { .. })), "{counted:?}");
        } else {
            assert_eq!(counted.unwrap().complete(), Ok(Search::new(&maze).count().value.into()));
        }
        let (memoized, plain) = (Search::new(&maze).depth_limit(4), Search::new(&maze).depth_limit(4).count());
        let memoized = memoized.count_memoized().unwrap();
        assert_eq!((memoized.value, memoized.stop), (plain.value.into(), plain.stop));
    }
}

/// One path, with these costs.
struct Toll<C: 'static>(&'static [C]);

impl<C> Problem for Toll<C> {
    type State = usize;
    type Move = ();

    fn start(&self) -> usize {
        0
    }
    fn moves(&self, &at: &usize, out: &mut impl Moves<()>) {
        out.extend((at < self.0.len()).then_some(()));
    }
    fn apply(&self, at: &usize, (): &()) -> usize {
        at + 1
    }
    fn is_solution(&self, &at: &usize) -> bool {
        at == self.0.len()
    }
}

impl<C> Keyed for Toll<C> {
    type Key = usize;

    fn key(&self, &at: &usize) -> usize {
        at
    }
}

impl<C: ransack::Cost> Weighted for Toll<C> {
    type Cost = C;

    fn cost(&self, &at: &usize, (): &()) -> C {
        self.0[at]
    }
}

#[test]
fn costs_that_are_negative_nan_or_too_large_are_named() {
    fn stops<C: ransack::Cost>(costs: &'static [C]) -> [Stop; 2] {
        [Search::new(Toll(costs)).a_star().stop, Search::new(Toll(costs)).ida_star().stop]
    }
    assert_eq!(stops(&[200_u8, 55]), [Stop::Found; 2]);
    assert_eq!(stops(&[0.5, 0.0]), [Stop::Found; 2]);
    assert_eq!(stops(&[200_u8, 56]), [Stop::InvalidCost; 2]);
    assert_eq!(stops(&[3, -1]), [Stop::InvalidCost; 2]);
    assert_eq!(stops(&[1.0, f64::NAN]), [Stop::InvalidCost; 2]);
}

#[test]
fn keys_that_hash_alike_are_still_told_apart() {
    #[derive(Clone, PartialEq, Eq)]
    struct Colliding(u32);

    impl std::hash::Hash for Colliding {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }

    let ring =
        ransack::from_fn(Colliding(0), |_| [1], |at, by| Colliding((at.0 + by) % 200), |_| true);
    assert_eq!(Search::new(&ring).distinct().count().value, 200);
    assert_eq!(Search::new(&ring).explore().value.len(), 200);
}

/// Each number leads to three scattered ones, so most children belong to another shard.
struct Scatter(u64);

impl Problem for Scatter {
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        1
    }
    fn moves(&self, _: &u64, out: &mut impl Moves<u64>) {
        out.extend([1, 37, 1009]);
    }
    fn apply(&self, number: &u64, factor: &u64) -> u64 {
        (number * factor + 3) % self.0
    }
    fn is_solution(&self, number: &u64) -> bool {
        number.is_multiple_of(7)
    }
}

impl Ranked for Scatter {
    fn rank_count(&self) -> u64 {
        self.0
    }
    fn rank(&self, number: &u64) -> u64 {
        *number
    }
}

#[test]
fn a_wide_state_among_many_narrow_ones_has_all_its_moves_made() {
    struct Fan;

    impl Problem for Fan {
        type State = u32;
        type Move = u32;

        fn start(&self) -> u32 {
            1
        }
        fn moves(&self, &node: &u32, out: &mut impl Moves<u32>) {
            out.extend(match node {
                40_000 => 1 << 16..(1 << 16) + 5000,
                ..0x8000 => 2 * node..2 * node + 2,
                _ => 0..0,
            });
        }
        fn apply(&self, _: &u32, &node: &u32) -> u32 {
            node
        }
        fn is_solution(&self, _: &u32) -> bool {
            false
        }
    }

    impl Ranked for Fan {
        fn rank_count(&self) -> u64 {
            1 << 17
        }
        fn rank(&self, &node: &u32) -> u64 {
            node.into()
        }
    }

    let outcome = Search::new(Fan).explore_ranked();
    assert_eq!((&outcome.value[15..], outcome.stats.nodes), (&[1 << 15, 5000][..], 65_534 + 5000));
}

#[test]
fn wide_layers_are_counted_alike_by_any_number_of_threads() {
    let scatter = Scatter(100_003);
    let moves = |number: &u64| ransack::moves_of(&scatter, number);
    let hashed = ransack::from_fn(1, moves, |number, mv| scatter.apply(number, mv), |_| false);
    let layers = Search::new(hashed).explore().value;
    for threads in 1..=4 {
        let pool = ransack::rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let outcome = pool.install(|| Search::new(&scatter).parallel().explore_ranked());
        assert_eq!(outcome.value, layers);
        assert_eq!((outcome.stats.nodes, outcome.stats.solutions), (300_009, 14_287));
    }
}
