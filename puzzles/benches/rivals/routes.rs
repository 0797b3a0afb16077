//! A*, against the `pathfinding` crate, on one thread.

use std::cell::{LazyCell, RefCell};

use pathfinding::prelude::astar;
use ransack::{Problem, Search, Weighted, from_successors};

use crate::fifteen::Fifteen;
use crate::map::{Cell, Map, Route};
use crate::paths::{Tiles, children};
use crate::race::Races;

const SIDE: u32 = 1024;
const ROOM: u32 = 32;

/// Instances 12, 55 and 79 of Korf (1985), which are small enough for A*.
const SHUFFLED: [[u8; 16]; 3] = [
    [14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15],
    [13, 8, 14, 3, 9, 1, 0, 7, 15, 5, 4, 10, 12, 2, 6, 11],
    [0, 1, 9, 7, 11, 13, 5, 3, 14, 12, 4, 2, 8, 6, 10, 15],
];

pub fn run(races: &Races) {
    grid(races);
    fifteen(races);
}

/// Square rooms, with about two walls in five left standing.
fn rooms() -> Map {
    let mut random = fastrand::Rng::with_seed(1);
    let walls: Vec<_> =
        (0..(SIDE / ROOM).pow(2)).map(|_| [0; 2].map(|_| random.u8(..5) < 2)).collect();
    let is_open = |at: Cell| {
        let (x, y) = (at % SIDE, at / SIDE);
        let [left, top] = walls[(y / ROOM * (SIDE / ROOM) + x / ROOM) as usize];
        !(left && x % ROOM == 0 || top && y % ROOM == 0)
    };
    Map::new(SIDE, SIDE, (0..SIDE * SIDE).map(is_open).collect(), |_| false)
}

fn grid(races: &Races) {
    let map = LazyCell::new(rooms);
    let routes = || {
        let ends = [((80, 80), (950, 950)), ((950, 80), (80, 950)), ((500, 80), (500, 950))];
        let cell = |(x, y): (u32, u32)| y * SIDE + x;
        ends.map(|(from, to)| Route::new(&map, cell(from), cell(to)))
    };
    let theirs = |route: Route| {
        let successors = |&cell: &Cell| {
            let step = move |to| (route.apply(&cell, &to), route.cost(&cell, &to));
            route.map.steps_from(cell).map(step)
        };
        let found = astar(&route.from, successors, |it| route.heuristic(it), |it| *it == route.to);
        found.expect("the rooms are joined").1
    };
    let hashed = |route| Search::new(route).a_star().value.expect("the rooms are joined").score;
    let ranked = |route| Search::new(route).a_star_ranked().value.expect("they are joined").score;
    races.run_with_memory("a-star-hashed", || routes().map(hashed), || routes().map(theirs));
    races.run_with_memory("a-star-ranked", || routes().map(ranked), || routes().map(theirs));
}

/// Both sides get the same closures.
fn fifteen(races: &Races) {
    let least = |tiles, is_ours: bool| {
        let (fifteen, scratch) = (Fifteen::new(tiles).expect("it is solvable"), RefCell::default());
        let start = Tiles(fifteen.start());
        let successors =
            |it: &Tiles| children::<_, 4>(&fifteen, &it.0, &scratch).map(|it| (Tiles(it), 1));
        let (heuristic, is_solved) =
            (|it: &Tiles| fifteen.heuristic(&it.0), |it: &Tiles| fifteen.is_solution(&it.0));
        if is_ours {
            let problem = from_successors(start, successors, is_solved).with_heuristic(heuristic);
            Search::new(problem).a_star().value.map(|it| it.score)
        } else {
            astar(&start, successors, heuristic, is_solved).map(|(_, cost)| cost)
        }
    };
    let side = |is_ours| move || SHUFFLED.map(|tiles| least(tiles, is_ours));
    races.run_with_memory("a-star-closures", side(true), side(false));
}
