//! Races the engine against hand-written Rust and other crates, all given the same puzzle code.
//!
//! `cargo bench -p ransack-puzzles` runs every race; further words pick races by name.

mod beam;
mod by_hand;
mod coins;
#[expect(dead_code, reason = "only the example reads levels from files")]
#[path = "../../../cli/examples/sokoban/collection.rs"]
mod collection;
#[expect(dead_code, reason = "only the example draws tilings")]
#[path = "../../../cli/examples/pentominoes/cover.rs"]
mod cover;
mod deep;
#[path = "../../../core/examples/fifteen/puzzle.rs"]
mod fifteen;
mod in_place;
mod lanes;
#[expect(dead_code, reason = "only the example reads maps from files")]
#[path = "../../../core/examples/grid/map.rs"]
mod map;
#[path = "../../../cli/examples/sokoban/matching.rs"]
mod matching;
mod memoized;
mod paths;
#[path = "../../../cli/examples/pentominoes/pieces.rs"]
mod pieces;
#[expect(dead_code, reason = "only the example prints solutions")]
#[path = "../../../cli/examples/sokoban/puzzle.rs"]
mod puzzle;
mod queens;
mod race;
mod routes;
#[path = "../../../cli/examples/jobshop/shop.rs"]
mod shop;
mod tables;
mod threads;
#[path = "../../../cli/examples/sokoban/warehouse.rs"]
mod warehouse;

fn main() {
    let names = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let races = race::Races::named(names);
    queens::run(&races);
    coins::run(&races);
    lanes::run(&races);
    deep::run(&races);
    memoized::run(&races);
    paths::run(&races);
    routes::run(&races);
    tables::run(&races);
    beam::run(&races);
    in_place::run(&races);
    threads::run(&races);
}
