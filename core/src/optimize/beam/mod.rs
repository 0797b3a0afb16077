//! Complete anytime beam search.
//!
//! A *pass* goes layer by layer, and keeps in each only the most promising states, up to its width.
//! Any solution that it misses lies below a state that it dropped, so the best bound among those is
//! a bound on the optimum. Passes widen until that bound no longer beats the best solution.

pub(crate) mod ancestry;
mod layers;
mod shard;

use ancestry::{Ancestry, Edge};
use layers::Layers;
pub(crate) use layers::SharesBeam;
use shard::Entry;
pub(crate) use shard::Grouping;

use super::bounds::{BestFor, Bounds, Optimize};
use super::incumbent::{Incumbent, Way};
use crate::control::{Batches, Controls, Monitor, Stop, Strategy, reserve};
use crate::problem::{Objective, allows_more, bound_of, has_moves, may_beat, score_of};

/// Each pass is this many times as wide as the last. Less repeats too much; more finds good
/// solutions too late to prune with.
const WIDENING: usize = 4;
const LARGEST_BATCH: u64 = 8192;

/// The state with the best bound that a pass did not search below.
pub(crate) struct Dropped<V> {
    pub bound: Option<V>,
    /// Files hold no scores, so this is what they record of the bound.
    pub path: Vec<usize>,
}

/// The pass that is under way.
pub(crate) struct Pass<V> {
    pub width: usize,
    pub depth: usize,
    pub ancestry: Ancestry,
    pub dropped: Option<Dropped<V>>,
    /// Whether the width has hidden any state. If not, only the depth limit has.
    pub is_narrow: bool,
}

impl<V> Pass<V> {
    fn new(width: usize) -> Self {
        let ancestry = Ancestry::new(vec![(0, 0)]);
        Pass { width, depth: 0, ancestry, dropped: None, is_narrow: false }
    }
}

pub(crate) struct Beam<'a, P: Objective, S> {
    pub bounds: Bounds<'a, P>,
    /// The width of the only pass, if it is not to widen.
    pub only_width: Option<usize>,
    pub pass: Pass<P::Score>,
    pub layers: Layers<P>,
    /// The width of the widest finished pass.
    pub finished_width: Option<usize>,
    /// What the finished pass with the tightest bound dropped.
    pub tightest: Option<Dropped<P::Score>>,
    threads: S,
    /// Whether a pass has been given up for want of memory.
    has_overflowed: bool,
    /// The pace of making children, and that of ranking them.
    expanding: Batches,
    ranking: Batches,
    /// The edges to the incumbent and to the pass's dropped state, until `write_paths` follows them.
    /// A long chain could otherwise be copied at each of its layers.
    unwritten_best: Option<Edge>,
    unwritten_dropped: Option<Edge>,
}

impl<'a, P: Objective, S: SharesBeam<P>> Beam<'a, P, S> {
    pub fn new(
        threads: S,
        bounds: Bounds<'a, P>,
        only_width: Option<usize>,
        grouping: Option<Grouping<P>>,
    ) -> Self {
        Beam {
            bounds,
            only_width,
            pass: Pass::new(only_width.unwrap_or(1)),
            layers: Layers::new(grouping),
            finished_width: None,
            tightest: None,
            threads,
            has_overflowed: false,
            expanding: Batches::new(LARGEST_BATCH),
            ranking: Batches::new(LARGEST_BATCH),
            unwritten_best: None,
            unwritten_dropped: None,
        }
    }

    fn begin_pass(&mut self, problem: &P, width: usize) {
        self.write_paths();
        self.pass = Pass::new(width);
        self.set_layer(problem, vec![problem.start()]);
    }

    /// Takes `states` for the last nodes of the ancestry.
    pub fn set_layer(&mut self, problem: &P, states: Vec<P::State>) {
        let entry = |state| {
            let bound = bound_of(problem, &state);
            Entry { bound, ..Entry::new(state, (0, 0)) }
        };
        self.layers.set_parents(problem, states.into_iter().map(entry).collect());
        self.begin_layer(problem);
    }

    fn begin_layer(&mut self, problem: &P) {
        let parents = &mut self.layers.parents;
        parents.first = (self.pass.ancestry.edges.len() - parents.entries.len()) as u32;
        parents.threshold = self.bounds.threshold().cloned();
        let dropped = self.pass.dropped.iter().map(|it| &it.bound);
        let bounds = parents.entries.iter().map(|it| &it.bound).chain(dropped);
        match bounds.reduce(|a, b| if allows_more(problem.goal(), b, a) { b } else { a }) {
            Some(bound) => self.bounds.tighten(problem, bound.clone()),
            None => self.bounds.is_proven = true,
        }
    }

    fn step(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        if self.layers.parents.entries.is_empty() {
            return self.end_pass(problem);
        }
        monitor.check()?;
        if monitor.is_at_depth_limit(self.pass.depth) {
            self.drop_layer(problem);
            return Ok(());
        }
        if monitor.limits.depth.is_none() && self.pass.depth > Controls::DEPTH_CAP {
            return Err(Stop::TooDeep);
        }
        let stepped = match self.layers.left() {
            0 => self.advance(problem, monitor),
            left => self.expand(problem, left, monitor).map(|(nodes, solutions)| {
                monitor.nodes += nodes;
                monitor.solutions += solutions;
            }),
        };
        if stepped == Err(Stop::MemoryLimit) { self.narrow(problem) } else { stepped }
    }

    fn bytes(&self) -> Result<usize, Stop> {
        let nodes = self.pass.ancestry.edges.len() + self.layers.children();
        // Pruning the ancestry takes as much again, and half.
        let bytes = self.layers.bytes(self.pass.width) + 5 * nodes * size_of::<Edge>() / 2;
        if nodes < Ancestry::CAPACITY / 2 { Ok(bytes) } else { Err(Stop::MemoryLimit) }
    }

    /// Expands a batch of no more than `most` states. Returns the nodes and the solutions met.
    pub fn expand(
        &mut self,
        problem: &P,
        most: usize,
        monitor: &Monitor<'_>,
    ) -> Result<(u64, u64), Stop> {
        let (size, guard) =
            self.expanding.begin(monitor, most, self.bytes()?, self.threads.count())?;
        let findings = self.layers.expand(problem, self.threads, size, &guard)?;
        self.expanding.end(&guard, size, findings.nodes);
        if let Some((score, edge)) = findings.best
            && self.bounds.is_beaten_by(problem, &score)
        {
            let is_reported = self.bounds.on_improvement.is_some();
            let path = if is_reported { self.pass.ancestry.path_through(edge) } else { Vec::new() };
            self.bounds.offer(problem, Incumbent::at(path, score));
            self.unwritten_best = Some(edge);
        }
        Ok((findings.nodes, findings.solutions))
    }

    fn advance(&mut self, problem: &P, monitor: &Monitor<'_>) -> Result<(), Stop> {
        let (guard, children) =
            (self.ranking.guard(monitor, self.bytes()?)?, self.layers.children());
        reserve(&mut self.pass.ancestry.edges, children.min(self.pass.width))?;
        self.layers.parents.threshold = self.bounds.threshold().cloned();
        if let Some((bound, edge)) =
            self.layers.advance(problem, self.threads, self.pass.width, &guard)?
        {
            self.pass.is_narrow = true;
            if self.is_loosest_dropped(problem, &bound) {
                self.pass.dropped = Some(Dropped { bound, path: Vec::new() });
                self.unwritten_dropped = Some(edge);
            }
        }
        self.ranking.end(&guard, children.max(1), 0);
        self.pass.ancestry.edges.extend(self.layers.parents.entries.iter().map(|entry| entry.edge));
        if self.pass.ancestry.is_large() {
            self.write_paths();
            self.pass.ancestry.prune(self.layers.parents.entries.len());
        }
        self.pass.depth += 1;
        self.begin_layer(problem);
        Ok(())
    }

    pub fn write_paths(&mut self) {
        if let Some((edge, best)) = self.unwritten_best.take().zip(self.bounds.incumbent.as_mut()) {
            best.way = Way::Indices(self.pass.ancestry.path_through(edge));
        }
        if let Some((edge, dropped)) = self.unwritten_dropped.take().zip(self.pass.dropped.as_mut())
        {
            dropped.path = self.pass.ancestry.path_through(edge);
        }
    }

    /// Ends the pass at the depth limit.
    fn drop_layer(&mut self, problem: &P) {
        let entries = std::mem::take(&mut self.layers.parents.entries);
        for (node, entry) in (self.layers.parents.first..).zip(entries) {
            if has_moves(problem, &entry.state) && self.is_loosest_dropped(problem, &entry.bound) {
                let path = self.pass.ancestry.path_to(node);
                (self.pass.dropped, self.unwritten_dropped) =
                    (Some(Dropped { bound: entry.bound, path }), None);
            }
        }
        self.begin_layer(problem);
    }

    /// Whether a dropped state of this bound allows more than all that the pass has dropped.
    fn is_loosest_dropped(&self, problem: &P, bound: &Option<P::Score>) -> bool {
        may_beat(problem.goal(), bound, self.bounds.threshold())
            && self
                .pass
                .dropped
                .as_ref()
                .is_none_or(|it| allows_more(problem.goal(), bound, &it.bound))
    }

    /// Goes on from a pass that proved nothing. One that ends the search is left as it is, so that
    /// a resumed search decides afresh.
    fn end_pass(&mut self, problem: &P) -> Result<(), Stop> {
        self.write_paths();
        let width = self.pass.width;
        self.finished_width = Some(width);
        if !self.pass.is_narrow {
            return Err(Stop::DepthLimit);
        } else if self.only_width == Some(width) {
            return Err(Stop::WidthLimit);
        } else if self.has_overflowed {
            return Err(Stop::MemoryLimit);
        }
        let is_tighter = |new: &Dropped<P::Score>| {
            let old = self.tightest.as_ref();
            old.is_none_or(|old| allows_more(problem.goal(), &old.bound, &new.bound))
        };
        self.tightest = self.pass.dropped.take().filter(is_tighter).or(self.tightest.take());
        self.begin_pass(problem, self.only_width.unwrap_or(width.saturating_mul(WIDENING)));
        Ok(())
    }

    /// Gives up a pass that does not fit in memory, for one of half the width if that is new.
    pub fn narrow(&mut self, problem: &P) -> Result<(), Stop> {
        let reached = self.layers.parents.entries.len().max(self.layers.children());
        let narrower = self.pass.width.min(reached) / 2;
        let is_new = narrower > self.finished_width.unwrap_or(0);
        self.has_overflowed = true;
        self.layers.clear();
        self.begin_pass(problem, if is_new { narrower } else { self.pass.width });
        if is_new { Ok(()) } else { Err(Stop::MemoryLimit) }
    }
}

impl<P: Objective, S: SharesBeam<P>> Strategy<P> for Beam<'_, P, S> {
    type Answer = BestFor<P>;

    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        if let Some(score) = score_of(problem, &problem.start()) {
            monitor.solutions += 1;
            self.bounds.offer(problem, Incumbent::at(Vec::new(), score));
        }
        self.begin_pass(problem, self.pass.width);
        Ok(())
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.bounds.report_if_due(problem);
        monitor.report(&|| None);
        monitor.run_steps(|monitor| {
            self.bounds.verdict(problem)?;
            self.step(problem, monitor)
        })
    }

    fn finish(&mut self, problem: &P) -> BestFor<P> {
        self.bounds(problem).take_best(problem)
    }
}

impl<'a, P: Objective, S: SharesBeam<P>> Optimize<'a, P> for Beam<'a, P, S> {
    fn bounds(&mut self, problem: &P) -> &mut Bounds<'a, P> {
        self.write_paths();
        let is_over = !self.bounds.has_gap(problem);
        let width = if is_over { Some(self.pass.width) } else { self.finished_width };
        // A finished checkpoint records no width.
        self.bounds.width = width.filter(|&width| width > 0);
        &mut self.bounds
    }
}
