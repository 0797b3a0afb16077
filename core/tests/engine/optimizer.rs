//! Beam search and branch and bound, with their bounds, against brute force.

use std::ops::ControlFlow;

use proptest::prelude::*;
use ransack::{After, Goal, Moves, Search, Shuffled, StepLimit, Stop, moves_of};
use ransack::{Best, Check, Controls, FindingKind, NotASolution, Objective, Outcome, Problem};

use crate::tree::{any_tree, plain};
use crate::trip::{Leg, Trip, any_trip};
use crate::{pools, seeded};

pub type Answer = Outcome<Best<Leg, (usize, u32, i32), i32>>;

/// Branch and bound, a beam, and a beam with dominance.
fn by_each_method(trip: &Trip, controls: &Controls<'_>, beat: Option<i32>) -> [Answer; 3] {
    let search = || Search::new(trip).controls(controls.clone()).parallel();
    let depth_first =
        beat.into_iter().fold(search().branch_and_bound(), |it, score| it.beat(score));
    let beam = || beat.into_iter().fold(search().beam(), |it, score| it.beat(score));
    [depth_first.best(), beam().best(), beam().dominance().best()]
}

/// The solution is legal, and the optimum lies between its score and the bound.
#[track_caller]
pub fn assert_sound(trip: &Trip, optimum: Option<i32>, answer: &Answer) {
    let Best { solution, bound, .. } = &answer.value;
    if let Some(found) = solution {
        let end = found.moves.iter().fold(trip.start(), |leg, road| {
            assert!(moves_of(trip, &leg).contains(road));
            trip.apply(&leg, road)
        });
        assert!(trip.is_solution(&end));
        assert_eq!((end, trip.score(&end)), (found.state, found.score));
    }
    if let Some(optimum) = optimum {
        assert!(trip.matches(bound.unwrap(), optimum), "{bound:?} does not bound {optimum}");
    }
    if answer.is_complete() {
        assert_eq!((solution.as_ref().map(|it| it.score), *bound), (optimum, optimum));
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn every_method_proves_the_optimum_with_one_answer_on_any_threads(trip in any_trip()) {
        let optimum = trip.optimum();
        let search = || Search::new(&trip);
        let alone = [search().branch_and_bound().best(), search().beam().best(), search().beam().dominance().best()];
        for pool in pools() {
            let shared = pool.install(|| by_each_method(&trip, &Controls::new(), None));
            for (answer, alone) in shared.iter().zip(&alone) {
                assert_sound(&trip, optimum, answer);
                assert_eq!((answer.stop, &answer.value), (Stop::Exhausted, &alone.value));
            }
        }
    }

    #[test]
    fn a_search_that_is_stopped_anywhere_gives_a_true_bound(trip in any_trip(), seed: u64) {
        let (optimum, mut random) = (trip.optimum(), fastrand::Rng::with_seed(seed));
        for whole in by_each_method(&trip, &Controls::new(), None) {
            for controls in [
                Controls::new().node_limit(random.u64(..=whole.stats.nodes)),
                Controls::new().solution_limit(random.u64(..=whole.stats.solutions)),
                Controls::new().depth_limit(random.usize(..6)),
                Controls::new().memory_limit(random.u64(..30_000)),
            ] {
                let answers = pools()[random.usize(..4)].install(|| by_each_method(&trip, &controls, None));
                answers.iter().for_each(|answer| assert_sound(&trip, optimum, answer));
            }
        }
    }

    #[test]
    fn every_bound_that_branch_and_bound_reports_is_true(trip in any_trip()) {
        let (Some(optimum), mut bounds) = (trip.optimum(), Vec::new()) else { return Ok(()) };
        let search = Search::new(&trip).branch_and_bound().on_gap(|_, bound| bounds.extend(bound.copied()));
        let mut search = search.best_stepped();
        let mut between = Vec::new();
        while search.step(StepLimit::Nodes(50)).is_pending() {
            between.push(search.value().bound.unwrap());
        }
        drop(search);
        assert!(bounds.iter().chain(&between).all(|&bound| trip.matches(bound, optimum)));
        assert!(between.windows(2).all(|pair| trip.matches(pair[0], pair[1])), "{between:?}");
    }

    #[test]
    fn one_pass_is_complete_only_if_it_is_right(trip in any_trip(), width in 1..300_usize) {
        let alone = Search::new(&trip).beam().width(width).best();
        assert_sound(&trip, trip.optimum(), &alone);
        assert!(matches!(alone.stop, Stop::Exhausted | Stop::WidthLimit));
        assert_eq!(alone.value.width, Some(width));
        let shared = pools()[2].install(|| Search::new(&trip).parallel().beam().width(width).best().value);
        assert_eq!(shared, alone.value);
    }

    #[test]
    fn only_a_score_below_the_optimum_is_beaten(trip in any_trip()) {
        let Some(optimum) = trip.optimum() else { return Ok(()) };
        for answer in by_each_method(&trip, &Controls::new(), Some(trip.worsened(optimum, 1))) {
            assert_eq!(answer.complete().unwrap().solution.unwrap().score, optimum);
        }
        for answer in by_each_method(&trip, &Controls::new(), Some(optimum)) {
            let best = answer.complete().unwrap();
            assert_eq!((best.solution, best.bound), (None, Some(optimum)));
        }
    }

    #[test]
    fn a_known_solution_changes_no_answer(tree in any_tree(), pick: usize) {
        let solutions = tree.solutions();
        let Some((node, known)) = solutions.get(pick % solutions.len().max(1)) else { return Ok(()) };
        let depth_first = Search::new(&tree).parallel().branch_and_bound().start_from(known).unwrap();
        assert_eq!(depth_first.best().complete().unwrap().solution.map(plain), tree.best());

        let beam = |nodes| Search::new(&tree).node_limit(nodes).beam().start_from(known).unwrap().best();
        assert!(beam(0).value.solution.unwrap().score >= tree.score(node));
        assert_eq!(beam(u64::MAX).complete().unwrap().bound, tree.scores[tree.best().unwrap().0]);
    }

    #[test]
    fn missing_bounds_prove_nothing(tree in any_tree(), nodes in 0..400_u64) {
        let optimum = tree.scores.iter().max().unwrap();
        let search = || Search::new(&tree).node_limit(nodes);
        for stopped in [search().beam().best(), search().branch_and_bound().best()] {
            // The start has a bound, so the search has one wherever it stops.
            assert!(stopped.value.bound >= *optimum);
        }
        let whole = Search::new(&tree).parallel().beam().best().complete().unwrap();
        assert_eq!(whole.solution.map(|it| it.score), *optimum);
    }
}

#[test]
fn dominance_saves_work_and_a_wrong_one_is_found() {
    let mut trip = Trip::new(8, 3, 4, 5);
    let nodes = by_each_method(&trip, &Controls::new(), None).map(|answer| answer.stats.nodes);
    assert!(nodes[2] < nodes[1] / 2, "{nodes:?}");

    let is_reported = |trip: &Trip| {
        let report = Check::new(trip).effort(20_000).dominance().run();
        report.findings.iter().any(|it| it.kind == FindingKind::FalseDominance)
    };
    assert!(!is_reported(&trip));
    trip.forgets_tolls = true;
    assert!(is_reported(&trip));
}

/// One choice among guides and bounds, and then a move to a solution.
struct Choice(Goal, Vec<(f64, i32)>);

impl Problem for Choice {
    type State = Vec<usize>;
    type Move = usize;

    fn start(&self) -> Vec<usize> {
        Vec::new()
    }
    fn moves(&self, made: &Vec<usize>, out: &mut impl Moves<usize>) {
        out.extend(0..[self.1.len(), 1, 0][made.len()]);
    }
    fn apply(&self, made: &Vec<usize>, &choice: &usize) -> Vec<usize> {
        [made, &[choice][..]].concat()
    }
    fn is_solution(&self, made: &Vec<usize>) -> bool {
        made.len() == 2
    }
}

impl Objective for Choice {
    type Score = i32;

    fn goal(&self) -> Goal {
        self.0
    }
    fn score(&self, made: &Vec<usize>) -> i32 {
        self.1[made[0]].1
    }
    fn bound(&self, made: &Vec<usize>) -> Option<i32> {
        made.first().map(|&choice| self.1[choice].1)
    }
    fn guide(&self, made: &Vec<usize>) -> f64 {
        self.1[made[0]].0
    }
}

#[test]
fn a_beam_follows_the_guide_then_the_bound_and_reports_the_best_bound_dropped() {
    let (nan, infinity) = (f64::NAN, f64::INFINITY);
    let score_and_bound = |goal, choices: &[(f64, i32)]| {
        let wrapped = Shuffled::new(After::new(Choice(goal, choices.to_vec()), &[]).unwrap(), 1);
        let best = Search::new(&wrapped).beam().width(1).best().value;
        (best.solution.unwrap().score, best.bound.unwrap())
    };
    let choices = [(-nan, 1), (-2.0, 5), (-1.0, 3), (0.5, 6), (3.0, 4), (nan, 9)];
    assert_eq!(score_and_bound(Goal::Minimize, &choices), (5, 1));
    assert_eq!(score_and_bound(Goal::Maximize, &choices), (4, 9));
    assert_eq!(score_and_bound(Goal::Minimize, &[(-0.0, 2), (0.0, 1)]), (1, 1));
    assert_eq!(score_and_bound(Goal::Minimize, &[(nan, 1), (infinity, 2)]), (2, 1));
}

#[test]
fn a_beam_keeps_to_the_widest_pass_that_fits() {
    let trip = Trip::new(40, 50, 6, 1);
    let within = |bytes, width: Option<usize>| {
        let beam = Search::new(&trip).memory_limit(bytes).beam();
        let outcome = width.into_iter().fold(beam, |beam, width| beam.width(width)).best();
        assert!(outcome.stop == Stop::MemoryLimit && outcome.value.solution.is_some());
        outcome.value.width.unwrap()
    };
    let (narrow, wide) = (within(300_000, None), within(1_200_000, None));
    assert!(narrow >= 64 && wide >= 2 * narrow, "{narrow}, {wide}");
    assert!((narrow / 2..=narrow * 2).contains(&within(300_000, Some(usize::MAX))));
}

#[test]
fn improvements_and_the_gap_are_reported_and_can_end_the_search() {
    let (trip, mut scores, mut gaps) = (Trip::new(40, 50, 6, 1), Vec::new(), Vec::new());
    let beam = Search::new(&trip).beam().on_gap(|_, bound| gaps.push(*bound.unwrap()));
    let outcome = beam.best_with(|better| {
        scores.push(better.score);
        if scores.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!((outcome.stop, scores.len()), (Stop::Requested, 2));
    assert!(!trip.matches(scores[0], scores[1]));
    assert_eq!(gaps[0], trip.bound(&trip.start()).unwrap());
}

#[test]
fn a_known_solution_must_be_one() {
    let trip = Trip::new(3, 5, 4, 2);
    let moves =
        Search::new(&trip).all().value.into_iter().find(|it| it.moves.len() == 3).unwrap().moves;
    let refusal = |moves: &[_]| Search::new(&trip).beam().start_from(moves).err();
    assert_eq!(refusal(&moves), None);
    assert_eq!(refusal(&[moves[0], (9, 9, 9)]), Some(NotASolution::IllegalMove(1)));
    let unsolved = (0..3).find_map(|length| refusal(&moves[..length]));
    assert_eq!(unsolved, Some(NotASolution::Unsolved));
}
