//! Local search on random round trips, against brute force.

use std::{sync::Mutex, task::Poll};

use itertools::Itertools;
use proptest::prelude::*;
use ransack::{Goal, Keyed, Moves, Objective, Problem, Search, StepLimit, Stop};

use crate::{pools, seeded};

/// A move reverses a stretch of the tour. Tours that end at town 1 are not solutions.
#[derive(Debug)]
struct Towns {
    places: Vec<(i32, i32)>,
    scored: Mutex<Vec<Vec<usize>>>,
}

impl Towns {
    fn new(count: usize, seed: u64) -> Towns {
        let mut random = fastrand::Rng::with_seed(seed);
        let places = (0..count).map(|_| (random.i32(0..99), random.i32(0..99))).collect();
        Towns { places, scored: Mutex::default() }
    }

    fn length(&self, tour: &[usize]) -> i32 {
        let legs = tour.iter().map(|&town| self.places[town]).tuple_windows();
        legs.map(|(a, b)| (a.0 - b.0).abs() + (a.1 - b.1).abs()).sum()
    }

    fn optimum(&self) -> i32 {
        let tours = self.start().into_iter().permutations(self.places.len());
        tours.filter(|tour| self.is_solution(tour)).map(|tour| self.length(&tour)).min().unwrap()
    }
}

impl Problem for Towns {
    type State = Vec<usize>;
    type Move = (usize, usize);

    fn start(&self) -> Vec<usize> {
        (0..self.places.len()).collect()
    }
    fn moves(&self, tour: &Vec<usize>, out: &mut impl Moves<(usize, usize)>) {
        out.extend((0..tour.len()).flat_map(|to| (0..to).map(move |from| (from, to))));
    }
    fn apply(&self, tour: &Vec<usize>, &(from, to): &(usize, usize)) -> Vec<usize> {
        let mut tour = tour.clone();
        tour[from..=to].reverse();
        tour
    }
    fn is_solution(&self, tour: &Vec<usize>) -> bool {
        tour.last() != Some(&1)
    }
}

impl Keyed for Towns {
    type Key = Vec<usize>;

    fn key(&self, tour: &Vec<usize>) -> Vec<usize> {
        tour.clone()
    }
}

impl Objective for Towns {
    type Score = i32;

    fn goal(&self) -> Goal {
        Goal::Minimize
    }
    fn score(&self, tour: &Vec<usize>) -> i32 {
        self.scored.lock().unwrap().push(tour.clone());
        self.length(tour)
    }
    fn bound(&self, _: &Vec<usize>) -> Option<i32> {
        Some(0)
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn it_finds_a_small_optimum_and_scores_no_state_twice(count in 1..8_usize, seed: u64) {
        let towns = Towns::new(count, seed);
        let outcome = Search::new(&towns).parallel().local_search(seed).width(6).best();
        let found = outcome.value.solution.unwrap();
        assert_eq!(found.score, towns.optimum());
        assert_eq!(found.moves.iter().fold(towns.start(), |it, mv| towns.apply(&it, mv)), found.state);
        assert_eq!(outcome.stop, if found.score == 0 { Stop::Exhausted } else { Stop::Stalled });
        assert!(towns.scored.lock().unwrap().iter().all_unique());
    }

    #[test]
    fn a_seed_gives_one_answer_on_any_threads_and_in_little_memory(seed: u64, nodes in 0..3000_u64) {
        let towns = Towns::new(14, seed);
        let search = || Search::new(&towns).node_limit(nodes);
        let alone = search().local_search(seed).width(2).best();
        assert_eq!((alone.stop, alone.stats.nodes, alone.value.bound), (Stop::NodeLimit, nodes, Some(0)));
        for pool in pools() {
            assert_eq!(pool.install(|| search().parallel().local_search(seed).width(2).best()).value, alone.value);
        }
        assert_eq!(search().memory_limit(40_000).local_search(seed).width(2).best().value, alone.value);
    }

    #[test]
    fn steps_of_any_size_end_as_the_plain_search_does(seed: u64, nodes in 1..9_u64) {
        let towns = Towns::new(9, seed);
        let search = || Search::new(&towns).local_search(seed).width(1).patience(4);
        let (plain, mut stepped) = (search().best(), search().best_stepped());
        let ended = loop {
            if let Poll::Ready(ended) = stepped.step(StepLimit::Nodes(nodes)) {
                break ended;
            }
        };
        assert_eq!((ended.value, ended.stats.nodes), (plain.value, plain.stats.nodes));
    }
}

#[test]
fn later_climbs_escape_a_local_optimum() {
    let towns = Towns::new(30, 1);
    let climb = |patience| Search::new(&towns).local_search(1).width(1).patience(patience);
    let stuck = climb(0).best().value.solution.unwrap();
    let again = climb(0).start_from(&stuck.moves).unwrap().best();
    assert_eq!((again.stats.nodes, again.value.solution), (30 * 29 / 2, Some(stuck.clone())));
    assert_eq!(climb(0).beat(stuck.score).best().value.solution, None);
    assert!(climb(14).beat(stuck.score).best().value.solution.unwrap().score < stuck.score);
}
