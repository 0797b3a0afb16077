//! The layers of a breadth-first search, each in the move order of its states' first paths.

use super::candidates::{Known, Origin, Piece, SharesLayers};
use super::seen_set::Seen;
use super::sweep::{Batch, Expander, Sizes, Sweep};
use crate::control::{Guard, Monitor, Stop, push};
use crate::problem::{Problem, SolutionOf, solution_at};

/// Fewer states than this are not worth handing to another thread. Quick states need more.
const SMALLEST_PIECE: usize = 64;
const PIECES_PER_THREAD: usize = 16;
/// So few states that a slot which was looked up is still in the cache when the state is inserted.
const ONE_THREAD_BATCH: usize = 128;

/// Threads only read the seen set; one thread then admits their candidates in move order. So each
/// layer is sorted by its states' first paths, on any number of threads.
pub(crate) struct Ordered<P: Problem, S, T> {
    known: Known<P, S>,
    pub threads: T,
    next: Vec<P::State>,
    /// The most that either list has held.
    widest: usize,
    /// For each state after the start, where paths are wanted.
    origins: Option<Vec<Origin>>,
    /// The number of the first state of the layer.
    first: u64,
}

impl<P: Problem, S: Default, T> Ordered<P, S, T> {
    pub fn new(threads: T) -> Self {
        let known = Known { seen: S::default(), layer: Vec::new() };
        Ordered { known, threads, next: Vec::new(), widest: 0, origins: None, first: 0 }
    }
}

/// The search for the first of the solutions with the fewest moves.
pub(crate) type Shortest<P, S, T> =
    Sweep<Ordered<P, S, T>, Sizes<true>, [<P as Problem>::State; 1]>;

impl<P: Problem, S: Seen<P>, T: SharesLayers<P, S>> Shortest<P, S, T> {
    pub fn from_start(problem: &P, threads: T) -> Self {
        let layers = Ordered { origins: Some(Vec::new()), ..Ordered::new(threads) };
        Sweep::new(layers, Sizes, [problem.start()])
    }

    pub fn solution(&self, problem: &P) -> Option<SolutionOf<P>> {
        let Ordered { next, origins, .. } = &self.expander;
        let origins = origins.as_deref().filter(|_| self.has_found())?;
        let at = next.iter().position(|state| problem.is_solution(state))?;
        let origin_of = |state: usize| state.checked_sub(1).map(|at| origins[at]);
        let last = origin_of(origins.len() + 1 - next.len() + at);
        let back = std::iter::successors(last, |origin| origin_of(origin.parent as usize));
        let indices: Vec<u32> = back.map(|origin| origin.index).collect();
        let solution = solution_at(problem, indices.iter().rev().map(|&index| index as usize));
        Some(solution.expect("`Problem::moves` must give the same moves every time"))
    }
}

impl<P: Problem, S: Seen<P>, T: SharesLayers<P, S>> Expander<P> for Ordered<P, S, T> {
    const LARGEST_BATCH: u64 = 1 << 14;

    fn start(
        &mut self,
        problem: &P,
        starts: impl Iterator<Item = P::State>,
        monitor: &mut Monitor<'_>,
    ) -> Result<Batch, Stop> {
        self.next = self.known.seen.start(problem, starts, monitor)?;
        self.widest = self.next.len();
        Ok(Batch::of(problem, &self.next))
    }

    fn advance(&mut self) {
        self.first += self.known.layer.len() as u64;
        std::mem::swap(&mut self.known.layer, &mut self.next);
        self.next.clear();
    }

    fn expand(
        &mut self,
        problem: &P,
        size: usize,
        left: usize,
        guard: &Guard,
    ) -> Result<Batch, Stop> {
        let (size, piece_size) = match self.threads.count() {
            1 => (size.min(ONE_THREAD_BATCH), ONE_THREAD_BATCH),
            threads => {
                let smallest = SMALLEST_PIECE.max(guard.meter().moves_per_look() as usize / 4);
                (size, size.div_ceil(threads * PIECES_PER_THREAD).max(smallest))
            }
        };
        let start = self.known.layer.len() - left;
        let (end, known, mut nodes) = (start + size, self.next.len(), 0);
        if self.origins.is_some() && self.first + end as u64 > u32::MAX.into() {
            return Err(Stop::MemoryLimit);
        }
        let piece = |from: usize| Piece::new(from..end.min(from + piece_size));
        let mut pieces = Vec::from_iter((start..end).step_by(piece_size).map(piece));
        self.threads.each(problem, &self.known, &mut pieces, &|problem, known, piece| {
            piece.find_candidates(problem, known, guard);
        });
        let (mut meter, seen_bytes) = (guard.meter(), self.known.seen.bytes());
        for piece in pieces {
            guard.result()?;
            nodes += piece.nodes;
            let room = guard.room().saturating_sub((self.known.seen.bytes() - seen_bytes) as u64);
            for (child, mark, Origin { parent, index }) in piece.candidates {
                if meter.tick() && self.known.seen.insert(mark, room)? {
                    push(&mut self.next, child)?;
                    if let Some(origins) = &mut self.origins {
                        push(origins, Origin { parent: self.first as u32 + parent, index })?;
                    }
                }
            }
        }
        guard.result()?;
        self.widest = self.widest.max(self.next.len());
        Ok(Batch { parents: size, nodes, ..Batch::of(problem, &self.next[known..]) })
    }

    fn next_layer<'a>(&'a self) -> impl Iterator<Item = &'a [P::State]>
    where
        P::State: 'a,
    {
        std::iter::once(&*self.next)
    }

    fn bytes(&self) -> usize {
        let origins = self.origins.as_deref().map_or(0, size_of_val);
        self.known.seen.bytes() + origins + 2 * self.widest * size_of::<P::State>()
    }

    fn fraction(&self, seen: u64) -> Option<f64> {
        self.known.seen.fraction(seen)
    }
}
