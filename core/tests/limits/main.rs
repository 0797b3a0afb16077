//! Every strategy, on each shape of puzzle, under each limit. The tests count allocated bytes and
//! calls of the puzzle, and never seconds.

mod heap;
mod stress;
mod table;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use num_bigint::BigUint;
use ransack::{Cancel, Controls, Search, Stop, from_fn};
use rayon::{ThreadPool, ThreadPoolBuilder};
use stress::{SLOW_CALL, Shape, Stress, WIDE_MOVES};

const THREADS: u64 = 3;
const FAST: [Shape; 3] = [Shape::Wide, Shape::Deep, Shape::Heavy];
const ALL: [Shape; 4] = [Shape::Wide, Shape::Deep, Shape::Heavy, Shape::Slow];

/// The heap is shared, so the tests take turns.
fn alone() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Debug)]
struct Run {
    name: &'static str,
    shape: Shape,
    stop: Stop,
    calls: u64,
    peak: usize,
}

type Limits = fn(&Cancel) -> Controls<'_>;

/// Runs every row on `shapes`. The puzzle uses its cancel handle at call number `cancel_at`.
fn hold(shapes: &[Shape], cancel_at: u64, controls: Limits, is_right: impl Fn(&Run) -> bool) {
    static POOL: LazyLock<ThreadPool> =
        LazyLock::new(|| ThreadPoolBuilder::new().num_threads(THREADS as usize).build().unwrap());
    let (_alone, mut wrong) = (alone(), String::new());
    for (row, &shape) in itertools::iproduct!(&table::rows(), shapes) {
        let (is_solved, cancel) = (row.is_solved, Cancel::new());
        let puzzle = Stress { shape, is_solved, calls: 0.into(), cancel_at, cancel };
        let controls = controls(&puzzle.cancel);
        let (stop, peak) = POOL.install(|| heap::peak_of(|| (row.run)(&puzzle, controls)));
        let run = Run { name: row.name, shape, stop, calls: puzzle.calls.into_inner(), peak };
        if !is_right(&run) {
            wrong += &format!("{run:?}\n");
        }
    }
    assert!(wrong.is_empty(), "\n{wrong}");
}

#[test]
fn the_heap_peaks_within_a_fifth_of_the_memory_limit() {
    const LIMIT: usize = 3 << 20;
    // Cancelling ends the searches that hold little.
    let controls: Limits = |cancel| Controls::new().memory_limit(LIMIT as u64).cancel_on(cancel);
    hold(&FAST, 110_000, controls, |run| run.peak <= LIMIT + LIMIT / 5);
}

#[test]
fn a_cancelled_search_makes_few_more_calls() {
    const AT: u64 = 100;
    hold(
        &ALL,
        AT,
        |cancel| Controls::new().cancel_on(cancel),
        |run| {
            let most = if run.shape == Shape::Slow { 200 } else { 20_000 };
            run.stop == Stop::Cancelled && run.calls <= AT + most
        },
    );
}

#[test]
fn a_slow_puzzle_gets_few_calls_beyond_those_that_fit_the_time_limit() {
    const CALLS: u32 = 25;
    let controls: Limits = |_| Controls::new().time_limit(SLOW_CALL * CALLS);
    hold(&[Shape::Slow], u64::MAX, controls, |run| {
        run.stop == Stop::TimeLimit && run.calls <= THREADS * u64::from(CALLS) + 200
    });
    let controls: Limits = |_| Controls::new().time_limit(Duration::from_millis(1));
    hold(&FAST, u64::MAX, controls, |run| run.stop == Stop::TimeLimit);
}

#[test]
fn the_node_limit_is_passed_by_no_more_than_the_states_in_hand() {
    const LIMIT: u64 = 1000;
    hold(
        &FAST,
        u64::MAX,
        |_| Controls::new().node_limit(LIMIT),
        |run| {
            // Beside each move, a beam asks for a guide and for dominance; lanes pad a batch to eight.
            let in_hand = if run.shape == Shape::Wide { WIDE_MOVES.into() } else { 0 };
            let calls_per_move = if run.name.contains("beam") { 2 } else { 1 };
            run.stop == Stop::NodeLimit && run.calls <= 8 * LIMIT + calls_per_move * in_hand
        },
    );
}

#[test]
fn a_limit_of_no_solutions_ends_a_search_at_once() {
    hold(
        &FAST,
        u64::MAX,
        |_| Controls::new().solution_limit(0).node_limit(1000),
        |run| {
            // Samples are counted only once the counting is done.
            run.name.contains("sample") || (run.stop, run.calls) == (Stop::SolutionLimit, 0)
        },
    );
}

#[test]
fn no_search_goes_beyond_the_depth_limit() {
    let controls: Limits = |_| Controls::new().depth_limit(3).node_limit(3000);
    hold(&[Shape::Deep, Shape::Heavy], u64::MAX, controls, |run| match run.name {
        name if name.contains("estimate") => run.stop == Stop::NodeLimit,
        name if name.contains("local_search") => run.stop == Stop::Stalled,
        _ => run.stop == Stop::DepthLimit && run.calls < 500,
    });
}

#[test]
fn every_search_reports_its_progress() {
    let controls: Limits = |cancel| {
        let (controls, cancel) = (Controls::new().cancel_on(cancel), cancel.clone());
        controls.on_progress(Duration::ZERO, move |progress| {
            if progress.stats.nodes > 100 {
                cancel.cancel();
            }
        })
    };
    hold(&[Shape::Heavy], u64::MAX, controls, |run| run.stop == Stop::Cancelled);
}

#[test]
fn big_counts_are_held_to_the_memory_limit() {
    const LIMIT: usize = 4 << 20;
    let _alone = alone();
    // The path fits the limit, and the 25 MB of counts do not.
    let tosses = from_fn(20_000, |&left| 0..2.min(2 * left), |left, _| left - 1, |&left| left == 0);
    let search = || Search::new(tosses).memory_limit(LIMIT as u64);
    let count = heap::peak_of(|| search().count_memoized_as::<BigUint>().unwrap().stop);
    let sample = heap::peak_of(|| search().sample_as::<BigUint>(1, 1).unwrap().stop);
    for (stop, peak) in [count, sample] {
        assert!(
            stop == Stop::MemoryLimit && (LIMIT / 2..LIMIT + LIMIT / 5).contains(&peak),
            "{peak}"
        );
    }
}
