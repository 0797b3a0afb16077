//! Knuth's estimate of a tree's size.
//!
//! A probe walks from the root to a leaf by random moves, and supposes that every node on a level
//! has as many moves as the one it met there. The mean of many probes is the true size.

use crate::control::{Controls, Monitor, Stop, Strategy};
use crate::problem::{Problem, WyRand, sink};

/// The expected size of a search tree, with standard errors.
///
/// Where most of a tree hides under a few rare moves, few probes give too low a size and too
/// small an error.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The moves that a whole search would apply.
    pub nodes: f64,
    /// The standard error of `nodes`; infinite with fewer than two probes.
    pub nodes_error: f64,
    /// The solutions that it would count.
    pub solutions: f64,
    /// The standard error of `solutions`; infinite with fewer than two probes.
    pub solutions_error: f64,
    /// How many probes were finished.
    pub probes: u64,
}

/// A running mean and variance, by Welford's method.
#[derive(Default)]
struct Samples {
    count: f64,
    mean: f64,
    squares: f64,
}

impl Samples {
    fn add(&mut self, sample: f64) {
        self.count += 1.0;
        if sample.is_infinite() || self.mean.is_infinite() {
            (self.mean, self.squares) = (f64::INFINITY, f64::INFINITY);
            return;
        }
        let surprise = sample - self.mean;
        self.mean += surprise / self.count;
        self.squares += surprise * (sample - self.mean);
    }

    fn standard_error(&self) -> f64 {
        if self.count < 2.0 {
            return f64::INFINITY;
        }
        (self.squares / (self.count - 1.0) / self.count).sqrt()
    }
}

pub(crate) struct Prober<M> {
    random: WyRand,
    moves: Vec<M>,
}

impl<M> Prober<M> {
    pub fn new(seed: u64) -> Self {
        Prober { random: WyRand(seed), moves: Vec::new() }
    }

    /// One guess at the nodes below `state`, and at the solutions at or below it.
    pub fn probe<P: Problem<Move = M>>(
        &mut self,
        problem: &P,
        mut state: P::State,
        monitor: &mut Monitor<'_>,
    ) -> Result<(f64, f64), Stop> {
        let (mut width, mut nodes, mut solutions) = (1.0, 0.0, 0.0);
        for depth in 0..monitor.limits.depth.map_or(Controls::DEPTH_CAP, |_| usize::MAX) {
            if problem.is_solution(&state) {
                solutions += width * problem.multiplicity(&state) as f64;
            }
            monitor.tick()?;
            self.moves.clear();
            problem.moves(&state, &mut sink(|it| self.moves.push(it)));
            if self.moves.is_empty() || monitor.is_at_depth_limit(depth) {
                return Ok((nodes, solutions));
            }
            width *= self.moves.len() as f64;
            nodes += width;
            monitor.nodes += 1;
            let chosen = self.random.index(self.moves.len());
            state = problem.apply(&state, &self.moves[chosen]);
        }
        Err(Stop::TooDeep)
    }
}

/// The mean of some probes from the start.
pub(crate) struct Estimator<M> {
    prober: Prober<M>,
    probes_left: u64,
    nodes: Samples,
    solutions: Samples,
}

impl<M> Estimator<M> {
    pub fn new(probes: u64, seed: u64) -> Self {
        let (nodes, solutions) = Default::default();
        Estimator { prober: Prober::new(seed), probes_left: probes, nodes, solutions }
    }
}

impl<P: Problem> Strategy<P> for Estimator<P::Move> {
    type Answer = Estimate;

    fn start(&mut self, _: &P, _: &mut Monitor<'_>) -> Result<(), Stop> {
        Ok(())
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        monitor.run_steps(|monitor| {
            self.probes_left = self.probes_left.checked_sub(1).ok_or(Stop::Exhausted)?;
            let (nodes, solutions) = self.prober.probe(problem, problem.start(), monitor)?;
            self.nodes.add(nodes);
            self.solutions.add(solutions);
            Ok(())
        })
    }

    fn finish(&mut self, _: &P) -> Estimate {
        Estimate {
            nodes: self.nodes.mean,
            nodes_error: self.nodes.standard_error(),
            solutions: self.solutions.mean,
            solutions_error: self.solutions.standard_error(),
            probes: self.nodes.count as u64,
        }
    }
}
