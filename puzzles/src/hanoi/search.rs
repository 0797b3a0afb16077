//! The questions that the engine answers: shortest solutions, layers, and the graph of positions.

use itertools::Itertools;
use ransack::petgraph::graph::DiGraph;
use ransack::{Controls, Outcome, Ranked, Search, Stats, Stop};

use super::memory::Keeps;
use super::packed::{Packed, Word, disk_bits, unpack_moves};
use super::symmetry::Folded;
use super::{Error, FourPegs, Hanoi, Move, Plan, Position};

/// A puzzle with too many positions to sweep may still have its goal close by, or few positions
/// within reach. Finding that out gets this much memory, so that giving up is prompt.
const NEARBY_SEARCH_BYTES: u64 = 32 << 20;

impl Hanoi {
    /// The most positions that [`Hanoi::graph`] gives: 2^20.
    pub const MAX_GRAPH_POSITIONS: usize = super::MAX_GRAPH_POSITIONS;

    /// A shortest solution: by [formula](Hanoi::formula) if there is one, or else by
    /// [search](Hanoi::search). A complete outcome with no plan means that there is no solution.
    ///
    /// ```
    /// use ransack::Controls;
    /// use ransack_puzzles::hanoi::{Hanoi, Rules};
    ///
    /// let cut_off = Hanoi::tower(3, Rules::parse(3, "12,21")?)?;
    /// assert!(matches!(cut_off.solve(Controls::new()).complete(), Ok(None)));
    /// # Ok::<(), ransack_puzzles::hanoi::Error>(())
    /// ```
    pub fn solve(&self, controls: Controls<'_>) -> Outcome<Option<Plan>> {
        match self.formula() {
            Some(plan) => Outcome::new(Some(plan), Stop::Found, Stats::default()),
            None => self.search(controls),
        }
    }

    /// A shortest solution, found by the engine from the rules alone, in the current rayon pool.
    ///
    /// With far more disks than [`searchable_disks`](Hanoi::searchable_disks), it
    /// looks only for a goal close by, and otherwise ends promptly with [`Stop::MemoryLimit`].
    ///
    /// ```
    /// use ransack::Controls;
    /// use ransack_puzzles::hanoi::Hanoi;
    ///
    /// let puzzle = Hanoi::classic(5)?;
    /// let found = puzzle.search(Controls::new()).value.unwrap();
    /// assert!(found.moves().eq(puzzle.formula().unwrap().moves()));
    /// # Ok::<(), ransack_puzzles::hanoi::Error>(())
    /// ```
    pub fn search(&self, controls: Controls<'_>) -> Outcome<Option<Plan>> {
        if !self.journeys().unique().all(|(from, to)| self.rules.has_route(from, to)) {
            return Outcome::new(None, Stop::Exhausted, Stats::default());
        }
        let puzzle = self.without_settled_disks();
        let outcome = match puzzle.packing(Keeps::Paths, &controls) {
            Some(Packing::FourPegs(problem)) => puzzle.shortest(problem, controls),
            Some(Packing::Narrow(problem)) => puzzle.shortest(problem, controls),
            Some(Packing::Wide(problem)) => puzzle.shortest(problem, controls),
            None => {
                let outcome = Search::new(&puzzle).controls(nearby_only(controls)).bidirectional();
                outcome.map(|solution| solution.map(|solution| solution.moves))
            }
        };
        outcome.map(|moves| moves.map(|moves| Plan::of_moves(self, moves)))
    }

    /// How many positions lie at each distance from the start, counted in the current rayon pool.
    ///
    /// With far more disks than [`explorable_disks`](Hanoi::explorable_disks), it
    /// counts the first layers, and ends promptly with [`Stop::MemoryLimit`].
    ///
    /// ```
    /// use ransack::Controls;
    /// use ransack_puzzles::hanoi::Hanoi;
    ///
    /// assert_eq!(Hanoi::classic(2)?.explore(Controls::new()).value, [1, 2, 2, 4]);
    /// # Ok::<(), ransack_puzzles::hanoi::Error>(())
    /// ```
    pub fn explore(&self, controls: Controls<'_>) -> Outcome<Vec<u64>> {
        match self.packing(Keeps::LayerSizes, &controls) {
            Some(Packing::FourPegs(problem)) => self.layers(problem, controls),
            Some(Packing::Narrow(problem)) => self.layers(problem, controls),
            Some(Packing::Wide(problem)) => self.layers(problem, controls),
            None => Search::new(self).controls(nearby_only(controls)).explore(),
        }
    }

    /// The positions that can be reached from the start, with an edge for each move.
    ///
    /// ```
    /// use ransack::Controls;
    /// use ransack_puzzles::hanoi::Hanoi;
    ///
    /// let graph = Hanoi::classic(3)?.graph(Controls::new())?.value;
    /// assert_eq!((graph.node_count(), graph.edge_count()), (27, 78));
    /// # Ok::<(), ransack_puzzles::hanoi::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the disks have more than [`Hanoi::MAX_GRAPH_POSITIONS`] ways to lie on the pegs.
    pub fn graph(&self, controls: Controls<'_>) -> Result<Outcome<DiGraph<Position, Move>>, Error> {
        let disks = Self::MAX_GRAPH_POSITIONS.ilog(self.rules.pegs().into()) as usize;
        if self.disks() > disks {
            return Err(Error::GraphTooLarge { disks });
        }
        Ok(Search::new(self).controls(controls).state_graph(Self::MAX_GRAPH_POSITIONS))
    }

    /// The fastest form of the puzzle, unless a sweep over all its positions is hopeless.
    fn packing(&self, keeps: Keeps, controls: &Controls<'_>) -> Option<Packing> {
        if !self.may_fit(keeps, controls.memory_budget()) {
            return None;
        }
        (FourPegs::new(self).ok().map(Packing::FourPegs))
            .or_else(|| Packed::new(self).map(Packing::Narrow))
            .or_else(|| Packed::new(self).map(Packing::Wide))
    }

    fn shortest<W: Word>(
        &self,
        problem: impl Ranked<State = W, Move = W> + Sync,
        controls: Controls<'_>,
    ) -> Outcome<Option<Vec<Move>>> {
        let (start, bits) = (problem.start(), disk_bits(self.rules.pegs()));
        let folded = Folded::<_, true>::new(problem, self, &self.alike_pegs(Keeps::Paths));
        let outcome = Search::new(folded).controls(controls).parallel().shortest_ranked();
        outcome.map(|found| found.map(|found| unpack_moves(start, &found.moves, bits)))
    }

    fn layers<W: Word>(
        &self,
        problem: impl Ranked<State = W, Move = W> + Sync,
        controls: Controls<'_>,
    ) -> Outcome<Vec<u64>> {
        let folded = Folded::<_, false>::new(problem, self, &self.alike_pegs(Keeps::LayerSizes));
        Search::new(folded).controls(controls).parallel().explore_ranked()
    }
}

enum Packing {
    FourPegs(FourPegs),
    Narrow(Packed<u32>),
    Wide(Packed<u64>),
}

fn nearby_only(controls: Controls<'_>) -> Controls<'_> {
    let bytes = controls.memory_budget().min(NEARBY_SEARCH_BYTES);
    controls.memory_limit(bytes)
}
