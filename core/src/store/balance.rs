//! Cuts a tree into jobs of similar size.
//!
//! The largest subtree, by Knuth's estimate, is replaced by its children, until every subtree is
//! small beside a job. The subtrees are then dealt out, largest first, each to the lightest job. A
//! job gets many subtrees, so the errors of their estimates cancel.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::control::{Controls, Driver, Monitor};
use crate::depth_first::engine::frontier::Frame;
use crate::depth_first::{estimate::Prober, totals::Count};
use crate::problem::{Path, Place, Problem};

const PIECES_PER_JOB: usize = 8;
/// Shared out among the pieces: many pieces need few probes each.
const PROBES: usize = 1 << 18;
/// With this limit and the next, the split of a deep or endless tree is rough, but it ends.
const PROBE_DEPTH: usize = 1000;
const PROBED_NODES: u64 = 1 << 26;

pub struct Plan<P: Problem> {
    /// The frames of each job.
    pub jobs: Vec<Vec<Frame<P>>>,
    /// The work done above the jobs.
    pub nodes: u64,
    pub solutions: Vec<Path<P::Move>>,
    pub count: Count,
}

struct Splitter<'a, P: Problem> {
    problem: &'a P,
    prober: Prober<P::Move>,
    monitor: Monitor<'a>,
    probes: usize,
    /// Frames of one move each. `None` once opened.
    pieces: Vec<Option<Frame<P>>>,
    /// The estimated nodes of each unopened piece, with its index.
    sizes: BinaryHeap<(u64, Reverse<usize>)>,
    total: u128,
    solutions: Vec<Path<P::Move>>,
    count: Count,
}

impl<P: Problem> Splitter<'_, P> {
    fn open(&mut self, place: &Place<P>) {
        if self.problem.is_solution(&place.at.state) {
            self.solutions.push(place.path.clone());
            self.count.add(self.problem, &place.at.state);
        }
        // So that a state with very many moves does not use up the probes on the first few.
        let probes = self.probes.min(PROBES / place.at.moves.len().max(1)).max(1);
        for (index, mv) in place.at.moves.iter().enumerate() {
            let size = self.size_of(&self.problem.apply(&place.at.state, mv), probes);
            self.total += u128::from(size);
            self.sizes.push((size, Reverse(self.pieces.len())));
            self.pieces.push(Frame::of(place, index..index + 1));
        }
    }

    /// At least 1, for the move itself.
    fn size_of(&mut self, state: &P::State, probes: usize) -> u64 {
        let mut probe = || self.prober.probe(self.problem, state.clone(), &mut self.monitor);
        let sum: f64 = (0..probes).map_while(|_| probe().ok()).map(|guess| guess.0).sum();
        (1.0 + sum / probes as f64) as u64
    }
}

/// `node_limit` may shorten the probing. Below the start, a state that is not `divisible` goes to
/// one job whole.
pub fn plan<P: Problem>(
    problem: &P,
    jobs: usize,
    node_limit: u64,
    divisible: impl Fn(&P::State) -> bool,
) -> Plan<P> {
    let wanted = jobs * PIECES_PER_JOB;
    let probing = Controls::new().depth_limit(PROBE_DEPTH).node_limit(PROBED_NODES.min(node_limit));
    let mut splitter = Splitter {
        problem,
        prober: Prober::new(0),
        monitor: Driver::new(probing).monitor,
        probes: (PROBES / wanted).clamp(4, 256),
        pieces: Vec::new(),
        sizes: BinaryHeap::new(),
        total: 0,
        solutions: Vec::new(),
        count: Count::default(),
    };
    splitter.open(&Place::start(problem));
    let (mut nodes, mut whole) = (0, Vec::new());
    while let Some(&(size, Reverse(at))) = splitter.sizes.peek() {
        let is_small = size == 1 || u128::from(size) * wanted as u128 <= splitter.total;
        if is_small || nodes >= 4 * wanted as u64 + PROBE_DEPTH as u64 {
            break;
        }
        splitter.sizes.pop();
        let Some(piece) = &splitter.pieces[at] else { continue };
        let state = problem.apply(&piece.state, &piece.moves[0]);
        if !divisible(&state) {
            whole.push((size, Reverse(at)));
            continue;
        }
        splitter.total -= u128::from(size);
        let Some(mut piece) = splitter.pieces[at].take() else { continue };
        let Some((mv, index)) = piece.take_move() else { continue };
        nodes += 1;
        splitter.open(&Place::new(problem, state, piece.path.then(mv, index), 0.0));
    }
    splitter.sizes.extend(whole);

    let frames_of = |pieces: Vec<usize>| {
        pieces.into_iter().filter_map(|at| splitter.pieces[at].take()).collect()
    };
    let jobs = deal(splitter.sizes, jobs).into_iter().map(frames_of).collect();
    Plan { jobs, nodes, solutions: splitter.solutions, count: splitter.count }
}

/// The indices of each job's pieces, in order.
fn deal(mut sizes: BinaryHeap<(u64, Reverse<usize>)>, jobs: usize) -> Vec<Vec<usize>> {
    let mut loads: BinaryHeap<_> = (0..jobs).map(|job| Reverse((0_u128, job))).collect();
    let mut dealt = vec![Vec::new(); jobs];
    while let (Some((size, Reverse(at))), Some(mut lightest)) = (sizes.pop(), loads.peek_mut()) {
        let Reverse((load, job)) = &mut *lightest;
        *load += u128::from(size);
        dealt[*job].push(at);
    }
    dealt.iter_mut().for_each(|pieces| pieces.sort_unstable());
    dealt
}
