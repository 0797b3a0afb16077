//! The layers of a breadth-first search, each in the move order of its states' first paths.

use super::candidates::{Known, LayerWorkers, Origin, Piece};
use super::seen_set::Seen;
use super::sweep::{Batch, Expander, Guard};
use crate::control::Stop;
use crate::problem::{Problem, SolutionOf, solution_at};

/// Fewer states than this are not worth another thread's waking.
const SMALLEST_PIECE: usize = 64;
const PIECES_PER_THREAD: usize = 16;
/// So few that what was looked up is still in the cache when it is inserted.
const ONE_THREAD_BATCH: usize = 128;

/// Threads only read the seen set; one then admits their candidates in move order. So each layer
/// is sorted by its states' first paths, on any number of threads.
pub(crate) struct Ordered<P: Problem, S, T> {
    known: Known<P, S>,
    threads: T,
    next: Vec<P::State>,
    /// The most that either list has held.
    widest: usize,
    /// For each state after the start, where paths are wanted.
    origins: Option<Vec<Origin>>,
    /// The number of the first state of the layer.
    first: u64,
}

impl<P: Problem, S, T> Ordered<P, S, T> {
    pub fn new(seen: S, starts: Vec<P::State>, threads: T) -> Self {
        let (widest, known) = (starts.len(), Known { seen, layer: Vec::new() });
        Ordered { known, threads, next: starts, widest, origins: None, first: 0 }
    }

    /// There must be one start.
    pub fn with_paths(self) -> Self {
        Ordered { origins: Some(Vec::new()), ..self }
    }

    /// The first solution in the next layer, with its path.
    pub fn first_solution(&self, problem: &P) -> Option<SolutionOf<P>> {
        let origins = self.origins.as_deref()?;
        let at = self.next.iter().position(|state| problem.is_solution(state))?;
        let origin_of = |state: usize| state.checked_sub(1).map(|at| origins[at]);
        let last = origin_of(origins.len() + 1 - self.next.len() + at);
        let back = std::iter::successors(last, |origin| origin_of(origin.parent as usize));
        let indices: Vec<u32> = back.map(|origin| origin.index).collect();
        let solution = solution_at(problem, indices.iter().rev().map(|&index| index as usize));
        Some(solution.expect("`Problem::moves` must give the same moves every time"))
    }
}

impl<P: Problem, S: Seen<P>, T: LayerWorkers<P, S>> Expander<P> for Ordered<P, S, T> {
    const LARGEST_BATCH: u64 = 1 << 14;

    fn advance(&mut self) -> Option<&P::State> {
        self.first += self.known.layer.len() as u64;
        std::mem::swap(&mut self.known.layer, &mut self.next);
        self.next.clear();
        self.known.layer.first()
    }

    fn expand(
        &mut self,
        problem: &P,
        size: usize,
        left: usize,
        guard: &Guard<'_>,
    ) -> Result<Batch, Stop> {
        let (size, piece_size) = match self.threads.count() {
            1 => (size.min(ONE_THREAD_BATCH), ONE_THREAD_BATCH),
            threads => (size, size.div_ceil(threads * PIECES_PER_THREAD).max(SMALLEST_PIECE)),
        };
        let start = self.known.layer.len() - left;
        let (end, known, mut nodes) = (start + size, self.next.len(), 0);
        if self.origins.is_some() && self.first + end as u64 > u32::MAX.into() {
            return Err(Stop::MemoryLimit);
        }
        let piece = |from: usize| Piece::new(from..end.min(from + piece_size), guard);
        let mut pieces = Vec::from_iter((start..end).step_by(piece_size).map(piece));
        self.threads.each(problem, &self.known, &mut pieces, Piece::find_candidates);
        for piece in pieces {
            nodes += piece.nodes?;
            for (done, (child, mark, Origin { parent, index })) in (1..).zip(piece.candidates) {
                if done % Guard::MOVES_PER_CHECK == 0 {
                    (guard.check)()?;
                }
                if self.known.seen.insert(mark, guard.seen_room)? {
                    self.next.push(child);
                    if let Some(origins) = &mut self.origins {
                        origins.push(Origin { parent: self.first as u32 + parent, index });
                    }
                }
            }
        }
        self.widest = self.widest.max(self.next.len());
        Ok(Batch { parents: size, nodes, ..Batch::of(problem, &self.next[known..]) })
    }

    fn next_layer<'a>(&'a self) -> impl Iterator<Item = &'a [P::State]>
    where
        P::State: 'a,
    {
        std::iter::once(&*self.next)
    }

    fn bytes(&self, state_bytes: usize) -> usize {
        let origins = self.origins.as_deref().map_or(0, size_of_val);
        self.known.seen.bytes() + origins + 2 * self.widest * state_bytes
    }

    fn fraction(&self, seen: u64) -> Option<f64> {
        self.known.seen.fraction(seen)
    }
}
