//! The Tower of Hanoi: every formula against the engine's search, and every solution replayed.

mod formulas;
mod grading;
mod output;
mod searching;

use itertools::iproduct;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ransack::{Controls, Search};
use ransack_puzzles::hanoi::{Hanoi, Move, Plan, Position, Rule, Rules, Towers};

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1883);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn rules(pegs: u8, rule: Rule) -> Rules {
    Rules::new(pegs, rule).unwrap()
}

fn tower(disks: usize, pegs: u8, rule: Rule) -> Hanoi {
    Hanoi::tower(disks, rules(pegs, rule)).unwrap()
}

fn between(rules: &Rules, start: &[u8], goal: &[u8]) -> Hanoi {
    let position = |pegs| Position::new(pegs, rules).unwrap();
    Hanoi::new(rules.clone(), position(start), position(goal)).unwrap()
}

fn every_move(pegs: u8) -> Vec<Move> {
    iproduct!(1..=pegs, 1..=pegs).filter(|(a, b)| a != b).map(|(a, b)| Move::new(a, b)).collect()
}

/// Any pegs, rules, start and goal, with at most a few hundred positions.
fn small_puzzle() -> impl Strategy<Value = Hanoi> {
    (3..=9_u8).prop_flat_map(|pegs| {
        let moves = every_move(pegs);
        let some_moves = proptest::sample::subsequence(moves.clone(), 0..=moves.len());
        let disks = 0..=750_u32.ilog(pegs.into()) as usize;
        let journeys = proptest::collection::vec((1..=pegs, 1..=pegs), disks);
        (prop_oneof![Just(moves), some_moves], journeys).prop_map(move |(moves, journeys)| {
            let (start, goal): (Vec<_>, Vec<_>) = journeys.into_iter().unzip();
            between(&Rules::allowing(pegs, moves).unwrap(), &start, &goal)
        })
    })
}

/// The number of moves in `plan`, once they have proved legal and have reached the goal.
fn replayed(plan: &Plan) -> usize {
    let mut towers = Towers::new(plan.puzzle());
    let moves = plan.moves().map(|mv| towers.play(mv).unwrap()).fold(0_usize, |moves, _| moves + 1);
    assert_eq!(&towers.position(), plan.puzzle().goal());
    assert_eq!(plan.length(), &moves.into());
    moves
}

/// The distance to the goal, by the packed search.
fn searched(puzzle: &Hanoi) -> Option<usize> {
    puzzle.search(Controls::new()).complete().unwrap().as_ref().map(replayed)
}

/// The distance to the goal, from the plain rules with no shortcut.
fn plainly_searched(puzzle: &Hanoi) -> Option<usize> {
    Search::new(puzzle).shortest().complete().unwrap().map(|solution| solution.moves.len())
}
