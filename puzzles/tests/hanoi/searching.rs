use proptest::prelude::*;
use ransack::{Check, Controls, Search, Stop};
use ransack_puzzles::hanoi::{Error, FourPegs, Hanoi, Position, Rule, Rules};

use crate::{between, plainly_searched, replayed, rules, searched, seeded, small_puzzle, tower};

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_way_to_solve_agrees_with_the_plain_rules(puzzle in small_puzzle()) {
        let distance = plainly_searched(&puzzle);
        let solved = puzzle.solve(Controls::new()).complete().unwrap();
        let both_ways = Search::new(&puzzle).bidirectional().complete().unwrap();
        prop_assert_eq!(searched(&puzzle), distance);
        prop_assert_eq!(solved.as_ref().map(replayed), distance);
        prop_assert_eq!(both_ways.map(|solution| solution.moves.len()), distance);
    }

    #[test]
    fn packed_layers_agree_with_the_plain_rules(puzzle in small_puzzle()) {
        let layers = puzzle.explore(Controls::new()).complete().unwrap();
        prop_assert_eq!(layers, Search::new(&puzzle).explore().value);
    }

    #[test]
    fn any_text_gives_a_position_and_rules_or_an_error(text in "[0-9, ]{0,6}|.{0,6}") {
        if let Ok(position) = Position::parse(&text, 3, &Rules::default()) {
            prop_assert_eq!(Position::parse(&position.to_string(), 3, &Rules::default()), Ok(position));
        }
        if let Ok(rules) = Rules::parse(9, &text) {
            prop_assert!(rules.graph().edge_count() > 0);
        }
    }
}

#[test]
fn the_first_layers_are_right_where_a_position_fills_its_word() {
    for (pegs, disks) in [(3, 16), (3, 17), (4, 16), (5, 10), (5, 11), (9, 8), (9, 9)] {
        // With the small disks out of the way on the last peg, the largest move at once.
        let mut start = vec![pegs; disks];
        start[disks - 2..].copy_from_slice(&[1, 2]);
        for rule in [Rule::Classic, Rule::Row] {
            let puzzle = between(&rules(pegs, rule), &start, &start);
            let near = Controls::new().depth_limit(3).memory_limit(16 << 30);
            let plain = Search::new(&puzzle).controls(near.clone()).explore();
            assert_eq!(puzzle.explore(near).value, plain.value, "{pegs} pegs, {disks} disks");
        }
    }
}

#[test]
fn both_public_problems_keep_the_engines_contract() {
    let cycle = tower(3, 4, Rule::Cycle);
    let report = Check::new(&cycle).keys().predecessors().run();
    assert!(report.is_ok(), "{report}");
    let packed = FourPegs::new(&tower(4, 4, Rule::Classic)).unwrap();
    let report = Check::new(&packed).keys().ranks().run();
    assert!(report.is_ok(), "{report}");
}

#[test]
fn four_pegs_holds_only_its_own_puzzle() {
    for puzzle in [tower(17, 4, Rule::Classic), tower(3, 4, Rule::Row), tower(3, 5, Rule::Classic)]
    {
        assert_eq!(FourPegs::new(&puzzle), Err(Error::NotFourPegs));
    }
}

#[test]
fn a_goal_close_by_is_found_among_any_number_of_disks() {
    let (mut start, mut goal) = (vec![2; 500], vec![2; 500]);
    (start[499], goal[499], goal[0]) = (1, 3, 4);
    assert_eq!(searched(&between(&rules(4, Rule::Classic), &start, &goal)), Some(2));
}

#[test]
fn an_unreachable_goal_is_certain_among_any_number_of_disks() {
    for allowed in ["12,21", "12,23,32"] {
        assert_eq!(searched(&Hanoi::tower(500, Rules::parse(3, allowed).unwrap()).unwrap()), None);
    }
}

#[test]
fn a_search_too_large_stops_at_the_memory_limit() {
    let (puzzle, tight) = (tower(40, 4, Rule::Star), Controls::new().memory_limit(1 << 20));
    assert_eq!(puzzle.solve(tight.clone()).stop, Stop::MemoryLimit);
    let layers = puzzle.explore(tight);
    assert_eq!((layers.stop, &layers.value[..2]), (Stop::MemoryLimit, &[1, 1][..]));
}

#[test]
fn what_is_said_to_fit_does_fit_and_two_disks_more_do_not() {
    let variants = [(3, Rule::Cycle), (4, Rule::Classic), (7, Rule::Classic), (9, Rule::Star)];
    for ((pegs, rule), bytes) in itertools::iproduct!(variants, [100_000, 500_000, 1 << 20]) {
        let (small, controls) = (tower(1, pegs, rule), Controls::new().memory_limit(bytes));
        let search =
            |more| tower(small.searchable_disks(bytes) + more, pegs, rule).search(controls.clone());
        let explore = |more| {
            tower(small.explorable_disks(bytes) + more, pegs, rule).explore(controls.clone())
        };
        assert_eq!(
            [search(0).stop, explore(0).stop, search(2).stop, explore(2).stop],
            [Stop::Found, Stop::Exhausted, Stop::MemoryLimit, Stop::MemoryLimit],
            "{pegs} pegs, {rule:?}, {bytes} bytes"
        );
    }
}

#[test]
fn what_is_said_to_fit_from_any_start_does_fit_without_symmetry() {
    for (pegs, rule) in [(4, Rule::Classic), (5, Rule::Star)] {
        let (rules, bytes) = (rules(pegs, rule), 1 << 20);
        let start = Vec::from_iter((1..=pegs).cycle().take(rules.explorable_disks(bytes)));
        let layers = between(&rules, &start, &start).explore(Controls::new().memory_limit(bytes));
        assert_eq!(layers.stop, Stop::Exhausted, "{pegs} pegs");
    }
}

#[test]
fn symmetry_changes_neither_the_layers_nor_the_moves() {
    let all_rules = [Rule::Classic, Rule::Star, Rule::Row];
    for ((pegs, disks), rule) in itertools::iproduct!([(3, 5), (4, 5), (5, 4), (9, 3)], all_rules) {
        for from in [1, 2] {
            let puzzle = between(&rules(pegs, rule), &vec![from; disks], &vec![pegs; disks]);
            let (layers, plain) = (puzzle.explore(Controls::new()), Search::new(&puzzle).explore());
            assert_eq!((layers.value, layers.stats.solutions), (plain.value, 1), "{puzzle:?}");
            assert!(rule != Rule::Classic || 3 * layers.stats.nodes < 2 * plain.stats.nodes);
        }
    }
    let puzzle = tower(6, 4, Rule::Classic);
    let packed = FourPegs::new(&puzzle).unwrap();
    let plain = Search::new(packed).shortest_ranked().value.unwrap().moves;
    let found = puzzle.search(Controls::new()).value.unwrap().moves().collect::<Vec<_>>();
    let flip = |(mv, flip): (&ransack_puzzles::hanoi::Move, &u32)| {
        flip >> (flip.trailing_zeros() / 2 * 2) == u32::from((mv.from - 1) ^ (mv.to - 1))
    };
    assert!(found.len() == plain.len() && found.iter().zip(&plain).all(flip));
}

#[test]
fn eleven_disks_on_four_pegs_are_said_to_fit_in_100_mib() {
    assert_eq!(rules(4, Rule::Classic).searchable_disks(100 << 20), 11);
}

#[test]
fn the_graph_of_three_pegs_in_a_row_is_one_path() {
    let graph = tower(4, 3, Rule::Row).graph(Controls::new()).unwrap().complete().unwrap();
    assert_eq!((graph.node_count(), graph.edge_count()), (81, 2 * 80));
    let too_large = tower(13, 3, Rule::Row).graph(Controls::new());
    assert_eq!(too_large.unwrap_err(), Error::GraphTooLarge { disks: 12 });
}
