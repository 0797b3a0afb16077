//! Uniform samples. The solutions are numbered in move order, a number is drawn, and the memoized
//! counts say below which move it lies.

use num_traits::{CheckedAdd, One, Zero};

use super::counting::{Counter, as_count};
use crate::control::{Monitor, Stop, Strategy, push};
use crate::problem::{Keyed, Random, Solution, SolutionOf, moves_of, solution_bytes};

const KEYS_DISAGREE: &str = "states with equal keys must have the same future: run `Check::keys`";

/// A number below `total`, which is not zero. It only adds, which is all that counts can do.
fn draw_below<C: CheckedAdd + Zero + One + Ord>(total: &C, random: &mut Random) -> C {
    loop {
        let (mut number, mut power) = (Some(C::zero()), Some(C::one()));
        while let Some(bit) = power.filter(|bit| bit < total) {
            if random.bits() >> 63 == 1 {
                number = number.and_then(|number| number.checked_add(&bit));
            }
            power = bit.checked_add(&bit);
        }
        if let Some(number) = number.filter(|number| number < total) {
            return number;
        }
    }
}

fn numbered_solution<P: Keyed, C: CheckedAdd + Zero + One + Ord>(
    problem: &P,
    counter: &Counter<P, C>,
    number: &C,
    monitor: &mut Monitor<'_>,
) -> Result<SolutionOf<P>, Stop> {
    let (mut state, mut moves, mut passed) = (problem.start(), Vec::new(), C::zero());
    // Passes over `count` solutions, unless the wanted one is among them.
    let mut is_among = |count: &C| match passed.checked_add(count).filter(|sum| sum <= number) {
        Some(sum) => {
            passed = sum;
            false
        }
        None => true,
    };
    let own = |state: &P::State| as_count(problem.multiplicity(state)).expect("it was counted");
    'down: while !(problem.is_solution(&state) && is_among(&own(&state))) {
        for mv in moves_of(problem, &state) {
            monitor.tick()?;
            monitor.nodes += 1;
            let child = problem.apply(&state, &mv);
            let count = counter.memo.get(&problem.key(&child), moves.len() + 1);
            if is_among(count.expect(KEYS_DISAGREE)) {
                state = child;
                moves.push(mv);
                continue 'down;
            }
        }
        panic!("{KEYS_DISAGREE}");
    }
    moves.shrink_to_fit();
    Ok(Solution { state, moves })
}

/// Counts, and then draws.
pub(crate) struct Sampler<P: Keyed, C: CheckedAdd + Zero + One> {
    pub counter: Counter<P, C>,
    /// How the count ended, once it has.
    counted: Option<Stop>,
    /// The limit on solutions, which holds for the samples and not for the count.
    most: u64,
    wanted: usize,
    seed: u64,
    samples: Vec<SolutionOf<P>>,
    bytes: usize,
}

impl<P: Keyed, C: CheckedAdd + Zero + One + Ord> Sampler<P, C> {
    pub fn new(wanted: usize, seed: u64) -> Self {
        let (counter, samples) = (Counter::counting(), Vec::new());
        Sampler { counter, counted: None, most: 0, wanted, seed, samples, bytes: 0 }
    }

    fn draw(&mut self, problem: &P, counted: Stop, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let total =
            self.counter.memo.values.last().filter(|total| !total.is_zero()).ok_or(counted)?;
        if self.samples.len() == self.wanted {
            return Err(if counted == Stop::Exhausted { Stop::Found } else { counted });
        }
        monitor.tick()?;
        let number = draw_below(total, &mut Random::new(self.seed, self.samples.len() as u64));
        let solution = numbered_solution(problem, &self.counter, &number, monitor)?;
        self.bytes += solution_bytes(problem, &solution);
        monitor.room(self.counter.bytes() + self.bytes)?;
        monitor.solutions += 1;
        push(&mut self.samples, solution)
    }
}

impl<P: Keyed, C: CheckedAdd + Zero + One + Ord> Strategy<P> for Sampler<P, C> {
    type Answer = Vec<SolutionOf<P>>;

    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.most = std::mem::replace(&mut monitor.limits.solutions, u64::MAX);
        let started = self.counter.start(problem, monitor);
        monitor.solutions = 0;
        started
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        if let Some(counted) = self.counted {
            return monitor.run_steps(|monitor| self.draw(problem, counted, monitor));
        }
        let counting = self.counter.round(problem, monitor);
        monitor.solutions = 0;
        if let Err(stop @ (Stop::Exhausted | Stop::DepthLimit)) = counting {
            (self.counted, monitor.limits.solutions) = (Some(stop), self.most);
            return Ok(());
        }
        counting
    }

    fn finish(&mut self, _: &P) -> Self::Answer {
        std::mem::take(&mut self.samples)
    }
}
