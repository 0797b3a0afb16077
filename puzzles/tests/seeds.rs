//! What a seed gives may never change. `.ci/wasm` also runs these with 32-bit pointers.

use ransack::{Goal, Keyed, Moves, Objective, Problem, Search, Shuffled, from_fn};
use ransack_puzzles::queens::Queens;
#[cfg(target_family = "wasm")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[test]
fn a_seed_fixes_the_move_order() {
    let first = Search::new(Shuffled::new(Queens::new(8).unwrap(), u64::MAX)).first();
    assert_eq!(first.value.unwrap().moves, [1, 6, 4, 7, 0, 3, 5, 2]);
}

#[test]
fn a_seed_fixes_the_restarts() {
    let found = Search::new(Queens::new(20).unwrap()).first_with_restarts(2);
    let columns = [9, 13, 18, 4, 17, 10, 2, 11, 15, 8, 1, 5, 0, 6, 14, 12, 19, 7, 16, 3];
    // The third attempt finds it.
    assert_eq!((found.stats.nodes, found.value.unwrap().moves), (375, columns.to_vec()));
}

#[test]
fn a_seed_fixes_the_samples() {
    let stairs =
        from_fn(20, |&left| 1..=u32::min(left, 9), |left, up| left - up, |&left| left == 0);
    let samples = Search::new(stairs).sample(2, 5).unwrap().value;
    assert_eq!(samples[0].moves, [4, 2, 1, 2, 1, 1, 1, 1, 3, 4]);
    assert_eq!(samples[1].moves, [1, 3, 1, 2, 2, 1, 1, 2, 2, 3, 2]);
}

#[test]
fn a_seed_fixes_the_estimate() {
    let estimate = Search::new(Queens::new(8).unwrap()).estimate(4, 7).value;
    assert_eq!((estimate.nodes, estimate.solutions), (1356.0, 0.0));
}

/// Flip bits, for a score that gives no hint of where the better ones are.
struct Rugged;

impl Problem for Rugged {
    type State = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        0
    }
    fn moves(&self, _: &u32, out: &mut impl Moves<u32>) {
        out.extend(0..24);
    }
    fn apply(&self, bits: &u32, flipped: &u32) -> u32 {
        bits ^ 1 << flipped
    }
    fn is_solution(&self, _: &u32) -> bool {
        true
    }
}

impl Keyed for Rugged {
    type Key = u32;

    fn key(&self, &bits: &u32) -> u32 {
        bits
    }
}

impl Objective for Rugged {
    type Score = u32;

    fn goal(&self) -> Goal {
        Goal::Maximize
    }
    fn score(&self, bits: &u32) -> u32 {
        bits.wrapping_mul(0x9e37_79b9).rotate_left(13).wrapping_mul(0x85eb_ca6b)
    }
}

#[test]
fn a_seed_fixes_the_local_search() {
    let climb = |seed| Search::new(Rugged).local_search(seed).width(2).best().value.solution;
    assert_eq!(
        [1, 2, 3].map(|seed| climb(seed).unwrap().state),
        [12_017_360, 8_450_837, 8_666_996]
    );
}
