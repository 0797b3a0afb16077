//! Counting forwards, a depth at a time. The states of a layer that have equal keys are merged, and
//! the numbers of paths that reach them are added up. Only two layers are held.
//!
//! A batch of parents goes through three stages, and threads work on three batches at once:
//!
//! ```text
//! parents ──▶ expand, in any runs ──▶ merge, by shard ──▶ add up the counts, by shard
//!             batch 3                 batch 2             batch 1
//! ```
//!
//! A shard is the states whose keys hash to it. There is one for every two threads, and no more,
//! since dealing states to shards shuffles them: neighbours in the order of their making are alike,
//! which makes both the puzzle's branches and the memory's traffic predictable. Sums commute, so
//! threads cannot change a count.

mod counts;
mod expansion;
mod index;
mod shard;

use foldhash::quality::RandomState;
use num_bigint::BigUint;

use super::cycles::CycleWatch;
use crate::control::{
    Batches, Controls, Guard, Monitor, Sequential, Stop, Strategy, Workers, capacity_bytes,
};
use crate::problem::Keyed;
use counts::WideCounts;
use expansion::Expansion;
use shard::{Adder, Merger};

/// A batch's children should stay in the cache until they are merged.
const PARENTS_PER_THREAD: usize = 1 << 13;
/// A smaller layer than this is not worth another thread's waking.
const SMALLEST_SHARED: usize = 512;
const MOST_THREADS: usize = 128;
/// Several runs of parents for each thread fill the time that the mergers leave.
const RUNS_PER_THREAD: usize = 4;

/// One shard of the layer that is being expanded, with the number of paths to each state.
pub(crate) struct Parents<S> {
    states: Vec<S>,
    counts: WideCounts,
}

pub(crate) enum Task<'a, S> {
    Merge(&'a mut Merger<S>),
    Add(&'a mut Adder),
    Expand(&'a mut Expansion<S>),
}

/// What every task is told.
struct Batch<'a> {
    guard: &'a Guard,
    hasher: &'a RandomState,
    /// How many shards the next layer has, and how many states each is expected to get.
    shards: usize,
    expected: usize,
    is_at_depth_limit: bool,
    /// Whether each solution is wanted by itself, and not only their sum.
    lists_solutions: bool,
}

/// Threads that can count the layers of `P`.
pub(crate) trait SharesCounts<P: Keyed>:
    for<'a> Workers<P, Vec<Parents<P::State>>, Task<'a, P::State>>
{
}

impl<P: Keyed, T: for<'a> Workers<P, Vec<Parents<P::State>>, Task<'a, P::State>>> SharesCounts<P>
    for T
{
}

/// Takes a solved state, and how many solutions it counts for.
type Receive<'r, S> = &'r mut dyn FnMut(&S, BigUint);

pub(crate) struct Layers<'r, S, T> {
    threads: T,
    /// Without one, all solutions go to the total.
    receive: Option<Receive<'r, S>>,
    /// The part of the total that the expansions have listed, and not added up.
    listed_total: BigUint,
    parents: Vec<Parents<S>>,
    /// What the parents own on the heap.
    heap_bytes: usize,
    expansions: Vec<Expansion<S>>,
    shards: Vec<(Merger<S>, Adder)>,
    /// How many parents the layer has, how many of those are left, and the shard and place of the next.
    size: usize,
    left: usize,
    next: (usize, usize),
    depth: usize,
    hasher: RandomState,
    batches: Batches,
    cycles: CycleWatch,
}

impl<'r, S, T> Layers<'r, S, T> {
    pub fn new(threads: T, thread_count: usize, receive: Option<Receive<'r, S>>) -> Self {
        let thread_count = thread_count.min(MOST_THREADS);
        let runs = if thread_count == 1 { 1 } else { thread_count * RUNS_PER_THREAD };
        let shards = thread_count.div_ceil(2);
        Layers {
            threads,
            receive,
            listed_total: BigUint::ZERO,
            parents: (0..shards)
                .map(|_| Parents { states: Vec::new(), counts: WideCounts::of(&[1]) })
                .collect(),
            heap_bytes: 0,
            expansions: (0..runs).map(|_| Expansion::new(shards)).collect(),
            shards: (0..shards).map(|_| Merger::new(runs)).collect(),
            size: 1,
            left: 1,
            next: (0, 0),
            depth: 0,
            hasher: RandomState::default(),
            batches: Batches::new((thread_count * PARENTS_PER_THREAD) as u64),
            cycles: CycleWatch::default(),
        }
    }

    fn bytes(&self) -> usize {
        let parents = self.parents.iter().map(|it| capacity_bytes(&it.states) + it.counts.bytes());
        let shards = self.shards.iter().map(|(merger, adder)| merger.bytes() + adder.bytes());
        let expansions = self.expansions.iter().map(Expansion::bytes);
        self.heap_bytes + parents.chain(shards).chain(expansions).sum::<usize>()
    }

    /// Gives the first `runs` expansions about `wanted` parents. Returns how many they got.
    fn deal(&mut self, wanted: usize, runs: usize) -> usize {
        let mut dealt = 0;
        for expansion in &mut self.expansions[..runs] {
            let (source, first) = &mut self.next;
            while dealt < self.left && *first == self.parents[*source].states.len() {
                (*source, *first) = (*source + 1, 0);
            }
            let left = self.parents[*source].states.len() - *first;
            let count = wanted.div_ceil(runs).min(wanted - dealt).min(left);
            (expansion.source, expansion.places) = (*source, *first..*first + count);
            (*first, dealt) = (*first + count, dealt + count);
        }
        self.left -= dealt;
        dealt
    }

    /// Moves each batch to its next stage. Returns whether any has one.
    fn hand_on(&mut self) -> bool {
        for (shard, (merger, adder)) in self.shards.iter_mut().enumerate() {
            merger.hand_on(adder);
            for (post, expansion) in merger.posts.iter_mut().zip(&mut self.expansions) {
                std::mem::swap(post, &mut expansion.posts[shard]);
            }
        }
        self.shards.iter().any(|(merger, adder)| merger.has_work() || adder.has_work())
    }

    /// Makes the next layer the parents.
    fn advance(&mut self, monitor: &Monitor<'_>) -> Result<(), Stop> {
        self.heap_bytes = 0;
        for ((merger, adder), parents) in self.shards.iter_mut().zip(&mut self.parents) {
            merger.advance(adder, parents);
            self.heap_bytes += std::mem::take(&mut merger.heap_bytes);
        }
        self.size = self.parents.iter().map(|it| it.states.len()).sum();
        (self.left, self.next, self.depth) = (self.size, (0, 0), self.depth + 1);
        match self.size {
            0 if self.expansions.iter().any(|it| it.is_cut) => Err(Stop::DepthLimit),
            0 => Err(Stop::Exhausted),
            _ if monitor.limits.depth.is_none() && self.depth > Controls::DEPTH_CAP => {
                Err(Stop::TooDeep)
            }
            _ => Ok(()),
        }
    }

    /// Runs every stage that has work, the longest first.
    fn work<P: Keyed<State = S>>(&mut self, problem: &P, guard: &Guard, monitor: &Monitor<'_>)
    where
        T: SharesCounts<P>,
    {
        let is_shared = self.size >= SMALLEST_SHARED;
        let shards = if is_shared { self.shards.len() } else { 1 };
        let batch = Batch {
            guard,
            hasher: &self.hasher,
            shards,
            expected: self.size / shards,
            is_at_depth_limit: monitor.is_at_depth_limit(self.depth),
            lists_solutions: self.receive.is_some(),
        };
        let (mut tasks, mut adders) = (Vec::new(), Vec::new());
        for (merger, adder) in &mut self.shards {
            tasks.extend(merger.has_work().then_some(Task::Merge(merger)));
            adders.extend(adder.has_work().then_some(Task::Add(adder)));
        }
        tasks.append(&mut adders);
        tasks.extend(
            self.expansions.iter_mut().filter(|it| !it.places.is_empty()).map(Task::Expand),
        );
        let run = |problem: &P, parents: &Vec<Parents<S>>, task: &mut Task<'_, S>| {
            let done = match task {
                Task::Merge(merger) => merger.run(problem, &batch),
                Task::Add(adder) => adder.run(parents, guard),
                Task::Expand(expansion) => expansion.run(problem, parents, &batch),
            };
            done.unwrap_or_else(|stop| guard.cut_short(stop));
        };
        match is_shared {
            true => self.threads.each(problem, &self.parents, &mut tasks, &run),
            false => Sequential.each(problem, &self.parents, &mut tasks, &run),
        }
    }

    /// Tells the monitor of what the expansions did, and takes the solutions that they listed.
    fn collect<P: Keyed<State = S>>(&mut self, problem: &P, monitor: &mut Monitor<'_>) {
        for expansion in &mut self.expansions {
            monitor.nodes += std::mem::take(&mut expansion.nodes);
            let solutions = monitor.solutions + std::mem::take(&mut expansion.solutions);
            monitor.solutions = solutions.min(monitor.limits.solutions);
            let Parents { states, counts } = &self.parents[expansion.source];
            for place in expansion.listed.drain(..) {
                let solved = &states[place as usize];
                let count = counts.get(place) * problem.multiplicity(solved);
                match &mut self.receive {
                    Some(receive) => receive(solved, count),
                    None => self.listed_total += count,
                }
            }
        }
    }

    fn step<P: Keyed<State = S>>(
        &mut self,
        problem: &P,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop>
    where
        T: SharesCounts<P>,
    {
        monitor.report(&|| None);
        let runs = if self.size < SMALLEST_SHARED { 1 } else { self.expansions.len() };
        let (wanted, guard) = self.batches.begin(monitor, self.left, self.bytes(), 1)?;
        let (parents, nodes_before) = (self.deal(wanted, runs), monitor.nodes);
        loop {
            self.work(problem, &guard, monitor);
            self.collect(problem, monitor);
            guard.result()?;
            // With threads, the later stages wait to run beside the next batch.
            if !self.hand_on() || (runs > 1 && self.left > 0) {
                break;
            }
        }
        self.batches.end(&guard, parents, monitor.nodes - nodes_before);
        if monitor.solutions == monitor.limits.solutions {
            return Err(Stop::SolutionLimit);
        }
        if self.left == 0 {
            self.advance(monitor)?;
            if self.cycles.is_due(self.depth, monitor) {
                self.cycles.look(problem, self.depth, self.bytes(), monitor)?;
            }
        }
        Ok(())
    }
}

impl<P: Keyed, T: SharesCounts<P>> Strategy<P> for Layers<'_, P::State, T> {
    type Answer = BigUint;

    fn start(&mut self, problem: &P, _: &mut Monitor<'_>) -> Result<(), Stop> {
        self.parents[0].states.push(problem.start());
        Ok(())
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        monitor.run_steps(|monitor| self.step(problem, monitor))
    }

    fn finish(&mut self, _: &P) -> BigUint {
        self.expansions.iter().map(|it| it.total.get(0)).sum::<BigUint>() + &self.listed_total
    }
}
