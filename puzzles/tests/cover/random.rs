//! Seeded random problems.

use fastrand::Rng;
use itertools::Itertools;
use ransack::{Check, Keyed, Problem, Search, Undoable, moves_of};

use crate::model::{Model, Shape};

#[test]
fn small_problems_have_the_solutions_of_brute_force() {
    let (mut random, mut solved) = (Rng::with_seed(27), 0);
    for round in 0..600 {
        let (primary, secondary) = (1..=5, 0..=3);
        let shape =
            Shape { primary, secondary, options: 0..=10, length: 0..=3, has_bounds: round % 3 > 0 };
        let model = Model::random(&shape, &mut random);
        let (problem, wanted) = (model.build(), model.solutions());

        let in_place = Search::new(&problem).in_place().all().value;
        let in_place = in_place.into_iter().map(|found| found.moves).collect_vec();
        let copied = Search::new(&problem).all().value;
        assert!(copied.iter().map(|found| &found.moves).eq(&in_place), "{model:?}");
        let sets = in_place.into_iter().map(|moves| moves.into_iter().sorted().collect_vec());
        assert_eq!(sets.sorted().collect_vec(), wanted, "{model:?}");

        let merged = Search::new(&problem).count_memoized().unwrap().value;
        assert_eq!(merged, wanted.len() as u128, "{model:?}");
        solved += usize::from(wanted.len() > 1);
    }
    assert!(solved > 100, "only {solved} problems had several solutions");
}

#[test]
fn the_contracts_of_undoing_and_of_keys_are_kept() {
    let mut random = Rng::with_seed(28);
    for round in 0..20 {
        let (primary, secondary) = (4..=9, 0..=4);
        let shape = Shape {
            primary,
            secondary,
            options: 10..=40,
            length: 1..=3,
            has_bounds: round % 2 > 0,
        };
        let problem = Model::random(&shape, &mut random).build();
        Check::new(&problem).undo().keys().effort(500).run().assert_ok();
    }
}

/// Wanders down and up the tree with one state. At each step that state, a copied one and the model
/// must agree.
fn wander(model: &Model, steps: usize, random: &mut Rng) {
    let problem = model.build();
    let (mut state, mut copies, mut path) = (problem.start(), vec![problem.start()], Vec::new());
    for _ in 0..steps {
        let (item, moves) = model.branch(&path);
        let copy = copies.last().unwrap();
        for state in [&state, copy] {
            assert_eq!(problem.next_item(state), item.as_ref(), "after {path:?}");
            assert_eq!(moves_of(&problem, state), moves, "after {path:?}");
            assert_eq!(problem.is_solution(state), item.is_none());
        }
        assert_eq!(problem.key(&state), problem.key(copy));

        if let Some(option) = random.choice(moves) {
            copies.push(problem.apply(copy, &option));
            problem.make(&mut state, &option);
            path.push((item, option));
            continue;
        }
        for (_, option) in path.drain(random.usize(..path.len().max(1))..).rev() {
            problem.undo(&mut state, &option);
            copies.pop();
        }
    }
}

/// These sizes lead through the sparse form, every width of table and both ways to build one.
#[test]
fn every_form_of_a_state_has_the_documented_moves() {
    let mut random = Rng::with_seed(29);
    for (primary, secondary, options, length) in [
        (8..=30, 0..=5, 30..=128, 1..=3),
        (10..=60, 0..=0, 130..=256, 2..=4),
        (10..=60, 0..=0, 300..=512, 2..=4),
        (65..=110, 0..=6, 300..=512, 3..=8),
        (65..=70, 0..=0, 240..=256, 2..=4),
        (20..=40, 40..=90, 600..=1500, 2..=5),
        (129..=150, 0..=9, 900..=1200, 8..=12),
        (250..=300, 0..=20, 1600..=2000, 1..=3),
    ] {
        let mut shape = Shape { primary, secondary, options, length, has_bounds: false };
        for has_bounds in [false, false, true] {
            shape.has_bounds = has_bounds;
            wander(&Model::random(&shape, &mut random), 90, &mut random);
        }
    }
}
