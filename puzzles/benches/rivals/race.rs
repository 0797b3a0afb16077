//! Times two programs in alternating runs, so that a noisy machine slows both alike.

use std::fmt::Debug;
use std::time::{Duration, Instant};

const FEWEST_RUNS: usize = 3;
const MOST_RUNS: usize = 15;
const TIME_PER_RACE: Duration = Duration::from_secs(8);

pub struct Races {
    wanted: Vec<String>,
}

impl Races {
    pub fn named(wanted: Vec<String>) -> Races {
        Races { wanted }
    }

    /// Prints how many times faster `ours` is than `rival`. The two must agree.
    pub fn run<T: PartialEq + Debug>(
        &self,
        name: &str,
        ours: impl Fn() -> T,
        rival: impl Fn() -> T,
    ) {
        if !self.wanted.is_empty() && !self.wanted.iter().any(|word| name.contains(word)) {
            return;
        }
        let (began, mut ratios) = (Instant::now(), Vec::new());
        while ratios.len() < FEWEST_RUNS
            || (ratios.len() < MOST_RUNS && began.elapsed() < TIME_PER_RACE)
        {
            let ((our_answer, our_time), (their_answer, their_time)) =
                (timed(&ours), timed(&rival));
            assert_eq!(our_answer, their_answer, "{name}: the answers differ");
            ratios.push(their_time.div_duration_f64(our_time));
        }
        ratios.sort_by(f64::total_cmp);
        let [low, median, high] = [0, ratios.len() / 2, ratios.len() - 1].map(|at| ratios[at]);
        println!("{name:<20} {median:6.2}x  ({low:.2} to {high:.2}, {} runs)", ratios.len());
    }
}

fn timed<T>(work: impl Fn() -> T) -> (T, Duration) {
    let began = Instant::now();
    (std::hint::black_box(work()), began.elapsed())
}
