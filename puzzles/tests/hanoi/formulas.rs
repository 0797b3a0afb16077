use itertools::{Itertools, iproduct, repeat_n};
use ransack::Controls;
use ransack_puzzles::hanoi::{BigUint, Error, Hanoi, MAX_DISKS, Move, Rule, Rules, Towers};

use crate::{between, every_move, plainly_searched, replayed, rules, searched, tower};

fn power(base: u8, exponent: usize) -> BigUint {
    BigUint::from(base).pow(exponent as u32)
}

#[test]
fn the_engine_finds_the_very_moves_of_the_classic_recursion() {
    for disks in 0..=8 {
        let puzzle = Hanoi::classic(disks).unwrap();
        let (plan, found) = (puzzle.formula().unwrap(), puzzle.search(Controls::new()).value);
        assert_eq!(replayed(&plan), (1 << disks) - 1);
        assert!(plan.moves().eq(found.unwrap().moves()));
    }
}

#[test]
fn three_pegs_go_between_every_two_positions_in_the_fewest_moves() {
    let positions = repeat_n(1..=3, 4).multi_cartesian_product().collect_vec();
    // Renaming the pegs changes nothing, so the largest disk may as well start on the first.
    for (start, goal) in iproduct!(positions.iter().filter(|start| start[3] == 1), &positions) {
        let puzzle = between(&Rules::default(), start, goal);
        assert_eq!(Some(replayed(&puzzle.formula().unwrap())), plainly_searched(&puzzle));
    }
}

#[test]
fn the_largest_disk_sometimes_moves_twice() {
    let plan = between(&Rules::default(), &[2, 2, 1], &[1, 1, 2]).formula().unwrap();
    let mut towers = Towers::new(plan.puzzle());
    assert_eq!(plan.moves().map(|mv| towers.play(mv).unwrap()).collect_vec(), [3, 1, 2, 1, 3]);
}

#[test]
fn a_tower_on_three_pegs_takes_the_fewest_moves_under_every_connected_rule() {
    let mut with_a_formula = 0;
    for allowed in every_move(3).into_iter().powerset() {
        let rules = Rules::allowing(3, allowed).unwrap();
        for (disks, Move { from, to }) in iproduct!(1..=5, every_move(3)) {
            let puzzle = between(&rules, &vec![from; disks], &vec![to; disks]);
            if let Some(plan) = puzzle.formula() {
                assert_eq!(Some(replayed(&plan)), searched(&puzzle), "{puzzle:?}");
                with_a_formula += 1;
            }
        }
    }
    assert_eq!(with_a_formula, 18 * 5 * 6, "18 of the 64 rules connect all three pegs");
}

#[test]
fn frame_stewart_matches_the_search() {
    for (pegs, most_disks) in [(4, 8), (5, 6), (6, 6), (7, 5), (8, 4), (9, 4)] {
        for disks in 0..=most_disks {
            let puzzle = between(&rules(pegs, Rule::Classic), &vec![3; disks], &vec![2; disks]);
            assert_eq!(Some(replayed(&puzzle.formula().unwrap())), searched(&puzzle));
        }
    }
}

#[test]
fn frame_stewart_takes_the_best_split_at_every_size() {
    let mut one_peg_fewer = (0..=64).map(|disks| (1_u128 << disks) - 1).collect_vec();
    for pegs in 4..=9 {
        let mut best = vec![0, 1];
        for disks in 2..=64 {
            let splits = (1..disks).map(|parked| 2 * best[parked] + one_peg_fewer[disks - parked]);
            best.push(splits.min().unwrap());
            let plan = tower(disks, pegs, Rule::Classic).formula().unwrap();
            assert_eq!(replayed(&plan) as u128, best[disks], "{disks} disks, {pegs} pegs");
        }
        one_peg_fewer = best;
    }
}

#[test]
fn only_what_rests_on_the_conjecture_is_unproven() {
    let proven = |disks, pegs| tower(disks, pegs, Rule::Classic).formula().unwrap().is_proven();
    assert!(proven(64, 3) && proven(64, 4) && proven(4, 5));
    assert!(!proven(5, 5) && !proven(64, 9));
}

#[test]
fn large_disks_that_start_at_their_goal_do_not_hide_a_formula() {
    let puzzle = between(&rules(4, Rule::Classic), &[1, 1, 1, 2, 3], &[4, 4, 4, 2, 3]);
    assert_eq!(Some(replayed(&puzzle.formula().unwrap())), plainly_searched(&puzzle));
}

#[test]
fn lengths_are_exact_far_past_64_bits() {
    let length = |rule| tower(1000, 3, rule).formula().unwrap().length().clone();
    assert_eq!(length(Rule::Classic), power(2, 1000) - 1_u8);
    assert_eq!(length(Rule::Row), power(3, 1000) - 1_u8);
}

#[test]
fn the_most_disks_need_no_deep_stack() {
    let first_moves = || {
        for (pegs, rule) in
            [(3, Rule::Classic), (3, Rule::Row), (4, Rule::Classic), (9, Rule::Classic)]
        {
            let plan = tower(MAX_DISKS, pegs, rule).formula().unwrap();
            let mut towers = Towers::new(plan.puzzle());
            assert_eq!(plan.moves().take(1000).filter(|&mv| towers.play(mv).is_ok()).count(), 1000);
        }
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(first_moves).unwrap().join().unwrap();
    assert_eq!(Hanoi::classic(MAX_DISKS + 1), Err(Error::DiskCount(MAX_DISKS + 1)));
}

#[test]
fn a_step_is_what_playing_up_to_it_gives() {
    for Move { from, to } in every_move(3) {
        let puzzle = between(&Rules::default(), &[from; 6], &[to; 6]);
        let mut towers = Towers::new(&puzzle);
        for (mv, number) in puzzle.formula().unwrap().moves().zip(1_u32..) {
            let (disk, step) = (towers.play(mv).unwrap(), puzzle.step(&number.into()).unwrap());
            assert_eq!((step.disk, step.mv, step.position), (disk, mv, towers.position()));
        }
    }
}

#[test]
fn a_step_outside_the_classic_solution_is_refused() {
    for number in [0_u8, 8] {
        let error = Hanoi::classic(3).unwrap().step(&number.into()).unwrap_err();
        assert_eq!(error.to_string(), "the move's number must be 1 to 7");
    }
    assert_eq!(tower(3, 3, Rule::Row).step(&1_u8.into()), Err(Error::NotClassic));
}
