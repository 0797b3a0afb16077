//! States that need slow work before their moves are made.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use ransack::store::Identity;
use ransack::{Goal, Moves, Objective, Problem, Search, Stop};

use crate::pools;

/// Numbers of three digits. Each first digit needs `slices` of work.
struct Digits {
    slices: u64,
    done: AtomicU64,
}

#[derive(Clone)]
struct Number {
    digits: Vec<u32>,
    slices_left: Arc<AtomicU64>,
}

impl Problem for Digits {
    type State = Number;
    type Move = u32;

    fn start(&self) -> Number {
        Number { digits: Vec::new(), slices_left: Arc::default() }
    }
    fn moves(&self, number: &Number, out: &mut impl Moves<u32>) {
        out.extend((0..10).filter(|_| number.digits.len() < 3));
    }
    fn apply(&self, number: &Number, &digit: &u32) -> Number {
        let slices_left = match number.digits[..] {
            [] => Arc::new(self.slices.into()),
            _ => Arc::clone(&number.slices_left),
        };
        Number { digits: [&number.digits[..], &[digit]].concat(), slices_left }
    }
    fn is_solution(&self, number: &Number) -> bool {
        number.digits.len() == 3
    }
}

impl Objective for Digits {
    type Score = u32;

    fn goal(&self) -> Goal {
        Goal::Maximize
    }
    fn score(&self, number: &Number) -> u32 {
        number.digits.iter().sum()
    }
    fn prepare_bounds(&self, number: &Number) -> bool {
        let worked = number.slices_left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1));
        self.done.fetch_add(worked.is_ok().into(), Relaxed);
        worked.is_err()
    }
}

fn digits(slices: u64) -> Digits {
    Digits { slices, done: 0.into() }
}

#[test]
fn each_state_is_prepared_in_full_and_once_on_any_threads() {
    for pool in pools() {
        let puzzle = digits(1000);
        let best = pool.install(|| Search::new(&puzzle).parallel().best());
        assert_eq!((best.stats.nodes, best.value.unwrap().score), (1110, 27));
        assert_eq!(puzzle.done.into_inner(), 10_000);
    }
}

#[test]
fn a_limit_stops_work_that_would_never_end() {
    for pool in pools() {
        let search = Search::new(digits(u64::MAX)).time_limit(Duration::from_millis(5));
        let stopped = pool.install(|| search.parallel().best());
        assert_eq!((stopped.stop, stopped.stats.solutions), (Stop::TimeLimit, 0));
    }
}

#[test]
fn jobs_do_not_repeat_the_work_and_merging_does_none() {
    let (folder, puzzle) = (tempfile::tempdir().unwrap(), digits(1000));
    let search = || Search::new(&puzzle).branch_and_bound().at_least(26);
    let jobs = search().split(&folder, Identity::new("digits", 1, Vec::new()), 7).unwrap();
    assert!(puzzle.done.swap(0, Relaxed) <= 10, "one slice tells that a state needs work");
    assert_eq!(search().merge(&jobs).unwrap().1.missing.len(), 7);
    for job in 0..7 {
        search().best_resumable(&jobs.checkpoint(job).unwrap()).unwrap().complete().unwrap();
    }
    assert_eq!(search().merge(&jobs).unwrap().0.all.len(), 4);
    assert_eq!(puzzle.done.load(Relaxed), 10_000);
}

#[test]
fn the_solutions_that_are_kept_obey_the_memory_limit() {
    let trip = crate::trip::Trip::new(10, 9, 6, 3);
    let search = Search::new(&trip).memory_limit(100_000).branch_and_bound();
    let stopped = search.at_least(trip.worsened(0, 1000)).best();
    assert_eq!(stopped.stop, Stop::MemoryLimit);
    assert!((1..2000).contains(&stopped.value.all.len()));
}
