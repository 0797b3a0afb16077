//! The loop of breadth-first search: layer by layer, a batch of states at a time.

use std::ops::AddAssign;

use crate::control::{Batches, Guard, Monitor, Stop, Strategy, push};
use crate::problem::Problem;

/// Holds the seen states, the current layer and the next.
pub(crate) trait Expander<P: Problem> {
    /// The most states that a batch should have.
    const LARGEST_BATCH: u64;

    /// Makes the distinct `starts` the next layer.
    fn start(
        &mut self,
        problem: &P,
        starts: impl Iterator<Item = P::State>,
        monitor: &mut Monitor<'_>,
    ) -> Result<Batch, Stop>;

    /// Makes the next layer the current one.
    fn advance(&mut self);

    /// Adds to the next layer the unseen children of about `size` of the `left` states that are
    /// not yet expanded.
    fn expand(
        &mut self,
        problem: &P,
        size: usize,
        left: usize,
        guard: &Guard,
    ) -> Result<Batch, Stop>;

    /// The next layer so far, in a fixed number of lists that grow only at their ends.
    fn next_layer<'a>(&'a self) -> impl Iterator<Item = &'a [P::State]>
    where
        P::State: 'a;

    /// The memory held, but for what the states of the two layers own on the heap.
    fn bytes(&self) -> usize;

    /// The share of all states that `seen` of them are, where that is known.
    fn fraction(&self, seen: u64) -> Option<f64>;
}

/// What came of expanding some states.
#[derive(Clone, Copy, Default)]
pub(crate) struct Batch {
    pub parents: usize,
    pub nodes: u64,
    pub new_states: usize,
    /// How many states the new ones stand for.
    pub multiplicity: u128,
    pub new_solutions: usize,
    /// What the new states own on the heap.
    pub heap_bytes: usize,
}

impl Batch {
    #[inline(always)]
    pub fn of<P: Problem>(problem: &P, new: &[P::State]) -> Batch {
        let mut batch = Batch { new_states: new.len(), ..Batch::default() };
        for state in new {
            batch.new_solutions += usize::from(problem.is_solution(state));
            batch.multiplicity += u128::from(problem.multiplicity(state));
            batch.heap_bytes += problem.heap_size(state);
        }
        batch
    }
}

impl AddAssign for Batch {
    #[inline]
    fn add_assign(&mut self, other: Batch) {
        self.parents += other.parents;
        self.nodes += other.nodes;
        self.new_states += other.new_states;
        self.multiplicity += other.multiplicity;
        self.new_solutions += other.new_solutions;
        self.heap_bytes += other.heap_bytes;
    }
}

/// Gets each state that the search reaches, with its distance.
pub(crate) trait Receiver<P: Problem> {
    /// Whether it wants the states themselves.
    const TAKES_STATES: bool = true;
    /// Whether the first solution ends the search.
    const SEEKS_ONE: bool = false;

    /// Takes new states, in lists that may go to different threads. An error ends the search.
    fn receive(
        &mut self,
        _problem: &P,
        _lists: &mut [&[P::State]],
        _distance: usize,
    ) -> Result<(), Stop> {
        Ok(())
    }

    /// Asked after each whole layer.
    fn wants_more(&self) -> bool {
        true
    }

    fn bytes(&self) -> usize {
        0
    }
}

/// Wants only the sizes of the layers: of all, or of those as far as a solution.
pub(crate) struct Sizes<const UNTIL_SOLUTION: bool>;

impl<P: Problem, const UNTIL_SOLUTION: bool> Receiver<P> for Sizes<UNTIL_SOLUTION> {
    const TAKES_STATES: bool = false;
    const SEEKS_ONE: bool = UNTIL_SOLUTION;
}

pub(crate) struct EachState<F>(pub F);

impl<P: Problem, F: FnMut(&P::State, usize) -> Result<(), Stop>> Receiver<P> for EachState<F> {
    fn receive(&mut self, _: &P, lists: &mut [&[P::State]], distance: usize) -> Result<(), Stop> {
        lists.iter().copied().flatten().try_for_each(|state| (self.0)(state, distance))
    }
}

/// Breadth-first search from the states `I`. Its answer is the size of each finished layer.
pub(crate) struct Sweep<E, R, I> {
    pub expander: E,
    pub receiver: R,
    starts: Option<I>,
    sizes: Vec<u64>,
    /// The states of the current layer that are not yet expanded, and the heap memory of all.
    left: usize,
    heap_bytes: usize,
    next: Batch,
    /// How much of each list of the next layer the receiver has had.
    delivered: Vec<usize>,
    seen: u64,
    batches: Batches,
}

impl<E, R, I> Sweep<E, R, I> {
    pub fn new<P: Problem>(expander: E, receiver: R, starts: I) -> Self
    where
        E: Expander<P>,
    {
        let (sizes, left, heap_bytes, next, delivered, seen) = Default::default();
        let (starts, batches) = (Some(starts), Batches::new(E::LARGEST_BATCH));
        Sweep {
            expander,
            receiver,
            starts,
            sizes,
            left,
            heap_bytes,
            next,
            delivered,
            seen,
            batches,
        }
    }

    /// Whether the next layer has a solution that counts.
    pub fn has_found(&self) -> bool {
        self.next.new_solutions > 0
    }

    fn step<P: Problem>(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop>
    where
        E: Expander<P>,
        R: Receiver<P>,
    {
        if self.left == 0 {
            if self.next.new_states == 0 || !self.receiver.wants_more() {
                return Err(Stop::Exhausted);
            }
            self.expander.advance();
            let layer = std::mem::take(&mut self.next);
            (self.left, self.heap_bytes) = (layer.new_states, layer.heap_bytes);
            let size = match R::TAKES_STATES || R::SEEKS_ONE {
                true => self.left as u64,
                false => layer.multiplicity.try_into().map_err(|_| Stop::Overflow)?,
            };
            push(&mut self.sizes, size)?;
            self.delivered.fill(0);
        }
        monitor.report(&|| self.expander.fraction(self.seen));
        let lists = self.expander.bytes() + self.receiver.bytes() + size_of_val(&*self.sizes);
        let held = lists + self.heap_bytes + self.next.heap_bytes;
        let (size, guard) = self.batches.begin(monitor, self.left, held, 1)?;
        let batch = self.expander.expand(problem, size, self.left, &guard)?;
        self.batches.end(&guard, batch.parents, batch.nodes);
        monitor.nodes += batch.nodes;
        self.left -= batch.parents;
        // The search looks one layer past a depth limit, to learn whether that hid anything.
        if batch.new_states > 0 && monitor.is_at_depth_limit(self.sizes.len() - 1) {
            return Err(Stop::DepthLimit);
        }
        self.admit(problem, batch, monitor)
    }

    /// Counts and delivers what `batch` has added to the next layer.
    fn admit<P: Problem>(
        &mut self,
        problem: &P,
        batch: Batch,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop>
    where
        E: Expander<P>,
        R: Receiver<P>,
    {
        if R::TAKES_STATES && batch.new_states > 0 {
            let lists = self.expander.next_layer().zip(&mut self.delivered);
            let new = lists.map(|(list, done)| &list[std::mem::replace(done, list.len())..]);
            let mut new = Vec::from_iter(new.filter(|list| !list.is_empty()));
            self.receiver.receive(problem, &mut new, self.sizes.len())?;
        }
        self.next += batch;
        self.seen = self.seen.saturating_add(batch.multiplicity as u64);
        let most = if R::SEEKS_ONE { 1 } else { monitor.limits.solutions };
        monitor.solutions = (monitor.solutions + batch.new_solutions as u64).min(most);
        if R::SEEKS_ONE && batch.new_solutions > 0 { Err(Stop::Found) } else { Ok(()) }
    }
}

impl<P: Problem, E: Expander<P>, R: Receiver<P>, I> Strategy<P> for Sweep<E, R, I>
where
    I: IntoIterator<Item = P::State>,
{
    type Answer = Vec<u64>;

    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let starts = self.starts.take().into_iter().flatten();
        let mut starts = self.expander.start(problem, starts, monitor)?;
        self.delivered = vec![0; self.expander.next_layer().count()];
        let wants_none = monitor.limits.solutions == 0;
        starts.new_solutions *= usize::from(!wants_none);
        self.admit(problem, starts, monitor)?;
        if wants_none { Err(Stop::SolutionLimit) } else { Ok(()) }
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        monitor.run_steps(|monitor| self.step(problem, monitor))
    }

    fn finish(&mut self, _: &P) -> Vec<u64> {
        std::mem::take(&mut self.sizes)
    }
}
