//! The contract checker, on one puzzle broken in each way, and on correct ones.

use std::cell::Cell;
use std::collections::HashSet;
use std::fmt;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ransack::petgraph::{algo::dijkstra, graph::DiGraph, visit::EdgeRef, visit::Reversed};
use ransack::{
    Check, FindingKind, Goal, GraphProblem, Keyed, Masked, Moves, Objective, Problem, Ranked,
    Report, Reversible, Weighted, from_fn,
};

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    KeyForgetsRow,
    RadixTooSmall,
    RankCountTooSmall,
    NegativeCost,
    HeuristicDoubled,
    BoundTooLow,
    MaskIgnoresWall,
    MaskReversed,
    PredecessorMissing,
    PredecessorInvented,
    GoalMissing,
    GoalInvented,
}

/// Walk east (0) or south (1) to the far corner of a square.
struct Walk {
    side: i32,
    flaw: Flaw,
}

impl Walk {
    fn pick<T>(&self, flaw: Flaw, broken: T, right: T) -> T {
        if self.flaw == flaw { broken } else { right }
    }
}

impl Problem for Walk {
    type State = (i32, i32);
    type Move = u32;

    fn start(&self) -> (i32, i32) {
        (0, 0)
    }
    fn moves(&self, &(x, y): &(i32, i32), out: &mut impl Moves<u32>) {
        out.extend((x < self.side).then_some(0));
        out.extend((y < self.side).then_some(1));
    }
    fn apply(&self, &(x, y): &(i32, i32), mv: &u32) -> (i32, i32) {
        if *mv == 0 { (x + 1, y) } else { (x, y + 1) }
    }
    fn is_solution(&self, at: &(i32, i32)) -> bool {
        *at == (self.side, self.side)
    }
}

impl Keyed for Walk {
    type Key = (i32, i32);

    /// Canonical: the square is symmetric about its diagonal.
    fn key(&self, &(x, y): &(i32, i32)) -> (i32, i32) {
        self.pick(Flaw::KeyForgetsRow, (x, 0), (x.min(y), x.max(y)))
    }
}

impl Ranked for Walk {
    fn rank_count(&self) -> u64 {
        ((self.side + 1).pow(2) - self.pick(Flaw::RankCountTooSmall, 1, 0)) as u64
    }
    fn rank(&self, &(x, y): &(i32, i32)) -> u64 {
        (x * (self.side + self.pick(Flaw::RadixTooSmall, 0, 1)) + y) as u64
    }
}

impl Weighted for Walk {
    type Cost = f64;

    fn cost(&self, at: &(i32, i32), _: &u32) -> f64 {
        if *at == (2, 2) { self.pick(Flaw::NegativeCost, -0.1, 0.1) } else { 0.1 }
    }
    /// Exact, but rounded otherwise than the sum of the costs.
    fn heuristic(&self, &(x, y): &(i32, i32)) -> f64 {
        f64::from(2 * self.side - x - y) * self.pick(Flaw::HeuristicDoubled, 0.2, 0.1)
    }
}

impl Objective for Walk {
    type Score = i32;

    fn goal(&self) -> Goal {
        Goal::Maximize
    }
    fn score(&self, &(x, y): &(i32, i32)) -> i32 {
        x + y
    }
    fn bound(&self, at: &(i32, i32)) -> Option<i32> {
        Some(2 * self.side - i32::from(self.flaw == Flaw::BoundTooLow && *at == (0, 2)))
    }
}

impl Masked for Walk {
    type Mask = u8;

    fn mask(&self, &(x, y): &(i32, i32)) -> u8 {
        assert_ne!((x, y), self.start(), "the start is exempt");
        self.pick(Flaw::MaskIgnoresWall, 3, u8::from(x < self.side) | u8::from(y < self.side) << 1)
    }
    fn move_at(&self, _: &(i32, i32), bit: u32) -> u32 {
        self.pick(Flaw::MaskReversed, 1 - bit, bit)
    }
}

impl Reversible for Walk {
    fn goals(&self, out: &mut impl Moves<(i32, i32)>) {
        out.extend(self.pick(Flaw::GoalMissing, None, Some((self.side, self.side))));
        out.extend(self.pick(Flaw::GoalInvented, Some((1, 1)), None));
    }
    fn predecessors(&self, &(x, y): &(i32, i32), out: &mut impl Moves<(i32, i32)>) {
        out.extend((x > 0).then_some((x - 1, y)));
        out.extend((y > 0 && self.flaw != Flaw::PredecessorMissing).then_some((x, y - 1)));
        out.extend(self.pick(Flaw::PredecessorInvented, Some((x + 1, y)), None));
    }
}

fn check_walk(side: i32, flaw: Flaw) -> Report {
    let walk = Walk { side, flaw };
    Check::new(&walk).keys().ranks().heuristic().bound().masks().predecessors().effort(9000).run()
}

fn kinds(report: &Report) -> Vec<FindingKind> {
    report.findings.iter().map(|finding| finding.kind).collect()
}

#[test]
fn a_correct_puzzle_has_no_findings_whether_sampled_in_whole_or_in_part() {
    let (small, large) = (check_walk(9, Flaw::None), check_walk(200, Flaw::None));
    assert_eq!((kinds(&small), small.states, small.exhaustive), (vec![], 100, true));
    assert_eq!((kinds(&large), large.exhaustive), (vec![], false));
}

#[test]
fn each_flaw_is_an_error_of_its_own_kind() {
    for (flaw, kind) in [
        (Flaw::KeyForgetsRow, FindingKind::KeyCollision),
        (Flaw::RadixTooSmall, FindingKind::RankCollision),
        (Flaw::RankCountTooSmall, FindingKind::RankOutOfRange),
        (Flaw::NegativeCost, FindingKind::InvalidCost),
        (Flaw::HeuristicDoubled, FindingKind::Overestimate),
        (Flaw::BoundTooLow, FindingKind::BoundTooTight),
        (Flaw::MaskIgnoresWall, FindingKind::MaskMismatch),
        (Flaw::MaskReversed, FindingKind::MaskMismatch),
        (Flaw::PredecessorMissing, FindingKind::PredecessorMismatch),
        (Flaw::PredecessorInvented, FindingKind::PredecessorMismatch),
        (Flaw::GoalMissing, FindingKind::GoalMismatch),
        (Flaw::GoalInvented, FindingKind::GoalMismatch),
    ] {
        let report = check_walk(5, flaw);
        assert_eq!((kinds(&report), report.is_ok()), (vec![kind], false), "{report}");
    }
}

#[test]
fn a_key_that_hides_what_a_move_costs_is_a_collision() {
    /// Pay 1 or 2 at the first gate; with the dearer ticket the second gate is free.
    struct Tolls;

    impl Problem for Tolls {
        type State = (u32, bool);
        type Move = bool;

        fn start(&self) -> (u32, bool) {
            (0, false)
        }
        fn moves(&self, &(gate, _): &(u32, bool), out: &mut impl Moves<bool>) {
            out.extend([false, true].into_iter().take(2 - gate as usize));
        }
        fn apply(&self, &(gate, _): &(u32, bool), &buys: &bool) -> (u32, bool) {
            (gate + 1, buys)
        }
        fn is_solution(&self, &(gate, _): &(u32, bool)) -> bool {
            gate == 2
        }
    }

    impl Keyed for Tolls {
        type Key = u32;

        fn key(&self, &(gate, _): &(u32, bool)) -> u32 {
            gate
        }
    }

    impl Weighted for Tolls {
        type Cost = u32;

        fn cost(&self, &(gate, has_ticket): &(u32, bool), &buys: &bool) -> u32 {
            if gate == 0 { 1 + u32::from(buys) } else { 100 * u32::from(!has_ticket) }
        }
    }

    Check::new(&Tolls).keys().run().assert_ok();
    let report = Check::new(&Tolls).keys().heuristic().run();
    assert_eq!(kinds(&report), [FindingKind::KeyCollision]);
    assert!(report.findings[0].detail.ends_with("their moves have different costs"));
}

#[test]
fn a_finding_gives_the_moves_that_reproduce_it_and_a_cause() {
    let report = check_walk(2, Flaw::BoundTooLow);
    assert_eq!(
        report.to_string(),
        "error: the bound of (0, 2) is 3, but a solution scores 4, by going on with [0, 0]\n  \
         after the moves [1, 1]\n  \
         likely cause: the bound must be optimistic: low to minimise, high to maximise\n\
         1 error; checked moves, keys, ranks, heuristic, bound, masks, predecessors in all of the \
         puzzle's states (9)"
    );
}

#[test]
#[should_panic(expected = "the mask names the moves")]
fn assert_ok_panics_with_the_report() {
    check_walk(3, Flaw::MaskReversed).assert_ok();
}

#[test]
fn the_heuristic_leads_the_sample_to_a_distant_solution() {
    assert_eq!(kinds(&check_walk(200, Flaw::HeuristicDoubled)), [FindingKind::Overestimate]);
}

#[test]
fn a_sample_without_a_solution_says_what_it_could_not_test() {
    let walk = Walk { side: 50, flaw: Flaw::HeuristicDoubled };
    let report = Check::new(&walk).heuristic().depth_limit(10).run();
    assert_eq!((kinds(&report), report.is_ok()), (vec![FindingKind::Untested], true));
}

#[test]
fn moves_from_a_fresh_hash_set_vary_in_order() {
    let moves = |&depth: &u8| (0..if depth < 3 { 9 } else { 0 }).collect::<HashSet<u8>>();
    let puzzle = from_fn(0, moves, |depth, _| depth + 1, |_| false);
    assert_eq!(kinds(&Check::new(&puzzle).run()), [FindingKind::MoveOrder]);
}

#[test]
fn a_hash_set_held_in_the_problem_shows_only_against_a_twin() {
    let build = || {
        let held: HashSet<u8> = (1..30).collect();
        let moves = move |&n: &u8| Vec::from_iter(held.iter().copied().filter(|_| n == 0));
        from_fn(0, moves, |_, &mv| mv, |&n| n > 0)
    };
    let (puzzle, twin) = (build(), build());
    assert_eq!(kinds(&Check::new(&puzzle).run()), []);
    assert_eq!(kinds(&Check::new(&puzzle).against(&twin).run()), [FindingKind::MoveOrder]);
}

#[test]
fn moves_that_depend_on_a_counter_are_unrepeatable() {
    let calls = Cell::new(0);
    let moves = |&depth: &u8| (depth < 3).then(|| calls.replace(calls.get() + 1));
    let puzzle = from_fn(0, moves, |depth, _| depth + 1, |_| false);
    assert_eq!(kinds(&Check::new(&puzzle).run()), [FindingKind::Unrepeatable]);
}

#[test]
fn hash_sets_inside_states_and_moves_are_no_fault() {
    let moves = |held: &HashSet<usize>| {
        (held.len() < 40).then(|| (0..held.len() + 10).map(|n| (n, [n])).collect::<HashSet<_>>())
    };
    let apply = |_: &_, mv: &HashSet<(usize, _)>| mv.iter().map(|pair| pair.0).collect();
    let puzzle = from_fn(HashSet::new(), moves, apply, |held| held.len() == 40);
    assert_eq!(kinds(&Check::new(&puzzle).run()), []);
}

#[test]
fn states_that_only_print_alike_are_not_a_cycle() {
    #[derive(Clone)]
    struct Secret(u8);
    impl fmt::Debug for Secret {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("Secret")
        }
    }
    let chain = from_fn(Secret(0), |n| (n.0 < 20).then_some(()), |n, _| Secret(n.0 + 1), |_| false);
    assert_eq!(kinds(&Check::new(&chain).run()), [FindingKind::NoSolution]);
}

#[test]
fn a_solution_below_a_solution_is_a_warning() {
    // A naive subset sum: skipping the last item finds the same subset again.
    let items = [3, 4, 5];
    let puzzle = from_fn(
        (0, 0),
        |&(next, _)| [true, false].into_iter().filter(move |_| next < items.len()),
        |&(next, sum), &take| (next + 1, if take { sum + items[next] } else { sum }),
        |&(_, sum)| sum == 7,
    );
    let report = Check::new(&puzzle).run();
    assert_eq!((kinds(&report), report.is_ok()), (vec![FindingKind::NestedSolutions], true));
    assert_eq!(report.findings[0].moves, ["true", "true", "false"]);
}

#[test]
fn a_cycle_is_a_warning_unless_states_are_recognised() {
    let ring = from_fn(0, |_| [1], |n, step| if *n == 6 { 3 } else { n + step }, |&n| n == 1);
    let report = Check::new(&ring).run();
    assert_eq!(kinds(&report), [FindingKind::Cycle]);
    assert!(report.findings[0].detail.contains("[1, 1, 1, 1] lead from 3 back"), "{report}");
    assert_eq!(kinds(&Check::new(&ring).keys().run()), []);
}

#[test]
fn an_endless_wide_puzzle_gets_a_bounded_sample_that_its_seed_decides() {
    let endless = from_fn(0_u64, |_| 1..500, |n, step| n + step, |n| n % 977 == 976);
    let run = |seed| Check::new(&endless).effort(20_000).seed(seed).run();
    assert!(run(1).states < 100 && !run(1).exhaustive);
    assert_eq!(run(1), run(1));
}

#[test]
fn meeting_no_solution_is_a_warning() {
    let odd = from_fn(9_u32, |&n| (n > 1).then_some(2), |n, step| n - step, |&n| n == 0);
    let report = Check::new(&odd).run();
    assert_eq!((kinds(&report), report.is_ok()), (vec![FindingKind::NoSolution], true));
    assert_eq!(report.findings[0].detail, "none of the puzzle's states is a solution");
    let sampled = Check::new(&odd).depth_limit(2).run();
    assert_eq!(sampled.findings[0].detail, "none of the sampled states is a solution");
}

#[test]
fn a_known_solution_is_replayed_up_to_its_first_move_that_is_not_offered() {
    let walk = Walk { side: 2, flaw: Flaw::None };
    let check = |moves: &[u32]| Check::new(&walk).solution(moves).run();
    assert_eq!(kinds(&check(&[0, 1, 1, 0])), []);
    for (moves, made, detail) in [
        (
            &[0, 0, 0, 1][..],
            2,
            "move 3 of the known solution, 0, is not offered: (2, 0) has the moves [1]",
        ),
        (&[0, 1, 1], 3, "the known solution ends in (1, 2), which `is_solution` rejects"),
    ] {
        let report = check(moves);
        assert_eq!((kinds(&report), report.is_ok()), (vec![FindingKind::MissedSolution], false));
        assert_eq!((&*report.findings[0].detail, report.findings[0].moves.len()), (detail, made));
    }
}

#[test]
fn a_bound_is_held_against_a_known_solution_that_the_sample_would_miss() {
    let walk = Walk { side: 50, flaw: Flaw::BoundTooLow };
    let check = || Check::new(&walk).bound().depth_limit(10);
    assert_eq!(kinds(&check().run()), [FindingKind::Untested]);
    let known = [[1; 50], [0; 50]].concat();
    assert_eq!(kinds(&check().solution(&known).run()), [FindingKind::BoundTooTight]);
}

#[test]
#[should_panic(expected = "two is too many\n  after the moves [1, 1]")]
fn a_panic_is_passed_on_with_its_moves_unless_it_is_to_be_caught() {
    let is_solution = |&n: &u32| (assert!(n < 2, "two is too many"), false).1;
    let _ = Check::new(&from_fn(0, |_| [1], |n, step| n + step, is_solution)).run();
}

#[test]
fn a_panic_is_reported_with_the_moves_that_lead_to_it() {
    let trap = |method: &str, faulty: &str, n: u32| {
        assert!(method != faulty || n != 121, "{method} cannot take {n}");
    };
    for faulty in ["moves", "apply", "is_solution", "heuristic"] {
        let digits = from_fn(
            0,
            |&n: &u32| (trap("moves", faulty, n), 1..if n < 1000 { 3 } else { 0 }).1,
            |n, digit| (trap("apply", faulty, 10 * n + digit), 10 * n + digit).1,
            |&n| (trap("is_solution", faulty, n), n > 1000).1,
        );
        let digits = digits.with_costs(|_, _| 1_u32);
        let digits = digits.with_heuristic(|&n| (trap("heuristic", faulty, n), 0).1);
        for known in [&[2, 2, 2, 2], &[1, 2, 1, 1]] {
            let report = Check::new(&digits).heuristic().solution(known).catch_panics().run();
            assert_eq!((kinds(&report), report.is_ok()), (vec![FindingKind::Panic], false));
            assert_eq!(report.findings[0].moves, ["1", "2", "1"], "{faulty}");
            assert!(report.findings[0].detail.ends_with(&format!("{faulty} cannot take 121")));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(64) })]

    #[test]
    fn a_heuristic_is_blamed_exactly_when_it_passes_the_true_distance(
        edges in prop::collection::vec((0..10_u32, 0..10_u32, 0..9_u32), 0..30),
        raised in 0..20_usize,
    ) {
        let mut graph = DiGraph::<(), u32>::from_edges([(9, 9, 0)]);
        graph.extend_with_edges(edges);
        let to_go = dijkstra(Reversed(&graph), 9.into(), None, |edge| *edge.weight());
        let reachable = dijkstra(&graph, 0.into(), None, |_| 0);
        let puzzle = GraphProblem::new(&graph, 0.into(), |node| node.index() == 9)
            .with_costs(|edge| *edge.weight())
            .with_heuristic(|node| {
                to_go.get(&node).map_or(1000, |cost| cost + u32::from(node.index() == raised))
            });
        let is_broken = reachable.keys().any(|node| node.index() == raised && to_go.contains_key(node));
        let report = Check::new(&puzzle).keys().ranks().heuristic().predecessors().run();
        let is_unsolvable = to_go.keys().all(|node| node.index() != 0);
        let wanted = [(is_broken, FindingKind::Overestimate), (is_unsolvable, FindingKind::NoSolution)];
        prop_assert_eq!(kinds(&report), Vec::from_iter(wanted.iter().filter(|it| it.0).map(|it| it.1)));
    }
}
