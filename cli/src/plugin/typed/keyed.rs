//! The searches that visit each state once: `--distinct` and `shortest`.

use std::hash::{DefaultHasher, Hash, Hasher};

use ransack::{Controls, Keyed, Outcome, Problem, Search, Solution, SolutionOf};

use super::{Instance, Puzzle, numbered::Numbered};
use crate::plugin::puzzle::{AnyKeyed, Found, Graph, Receive};

pub struct Keys<P: Problem> {
    pub hash: fn(&P, &P::State) -> u64,
    pub searches: for<'s> fn(&'s Instance<'_, P>) -> &'s dyn AnyKeyed,
}

impl<P: Puzzle + Keyed> Keys<P> {
    pub fn new() -> Self {
        let hash = |puzzle: &P, state: &P::State| {
            let mut hasher = DefaultHasher::new();
            puzzle.key(state).hash(&mut hasher);
            hasher.finish()
        };
        Keys { hash, searches: |instance| instance }
    }
}

impl<'a, P: Puzzle> Instance<'a, P> {
    pub(super) fn numbered<'c>(&self, controls: Controls<'c>) -> Search<'c, Numbered<'a, P>> {
        Search::new(Numbered(self.puzzle.clone())).controls(controls)
    }

    pub(super) fn found_with_path(&self, solution: SolutionOf<Numbered<'_, P>>) -> Found<'_> {
        let (path, moves) = solution.moves.into_iter().unzip();
        Found { path, ..self.found(Solution::new(solution.state, moves)) }
    }
}

pub fn shortest<'s, P: Puzzle + Keyed<Key: Send + Sync>>(
    instance: &'s Instance<'_, P>,
    controls: Controls<'_>,
) -> Outcome<Option<Found<'s>>> {
    instance.numbered(controls).parallel().shortest().map(|it| Some(instance.found_with_path(it?)))
}

impl<P: Puzzle + Keyed> AnyKeyed for Instance<'_, P> {
    fn count(&self, controls: Controls<'_>) -> Outcome<u64> {
        self.numbered(controls).distinct().count()
    }

    fn for_each<'p>(&'p self, controls: Controls<'_>, receive: Receive<'_, 'p>) -> Outcome<()> {
        self.numbered(controls).distinct().for_each(|it| receive(self.found_with_path(it)))
    }

    fn state_graph(&self, controls: Controls<'_>, most_states: usize) -> Outcome<Graph<'_>> {
        self.search(controls).state_graph(most_states).map(|graph| self.graph(graph))
    }
}
