//! petgraph, both ways: searches a road map, then prints the roads near the start as DOT.

use ransack::petgraph::graph::{NodeIndex, UnGraph};
use ransack::{GraphProblem, Search};

#[derive(Default)]
struct Town {
    name: &'static str,
    at: (f64, f64),
}

fn main() {
    let mut map = UnGraph::new_undirected();
    let [port, mill, ford, pass, keep] = [
        ("Port", (0.0, 0.0)),
        ("Mill", (3.0, 1.0)),
        ("Ford", (6.0, 1.0)),
        ("Pass", (4.0, 6.0)),
        ("Keep", (9.0, 2.0)),
    ]
    .map(|(name, at)| map.add_node(Town { name, at }));
    map.extend_with_edges([(port, mill, 3.5), (mill, ford, 3.0), (ford, keep, 4.0)]);
    map.extend_with_edges([(port, pass, 8.0), (pass, keep, 7.0), (mill, pass, 5.5)]);

    let as_the_crow_flies = |town: NodeIndex| {
        let ((x, y), (goal_x, goal_y)) = (map[town].at, map[keep].at);
        f64::hypot(x - goal_x, y - goal_y)
    };
    let trip = GraphProblem::new(&map, port, |town| town == keep)
        .with_costs(|road| *road.weight())
        .with_heuristic(as_the_crow_flies);

    if let Some(route) = Search::new(trip).bidirectional().value {
        println!("// fewest roads: {}", route.moves.len());
    }
    if let Some(route) = Search::new(trip).a_star().value {
        println!("// least distance: {} km, on {} roads", route.score, route.moves.len());
    }

    let nearby = Search::new(trip).depth_limit(1).state_graph(100).value;
    let name = |&town: &NodeIndex| map[town].name.to_owned();
    print!("{}", ransack::dot(&nearby, name, |road| format!("{} km", road.weight())));
}
