//! The searches that remember states: `--distinct`, `shortest` and `cheapest`.

use std::fmt::Debug;
use std::hash::{DefaultHasher, Hash, Hasher};

use ransack::{
    Controls, Cost, Keyed, Outcome, Problem, Scored, Search, Solution, SolutionOf, Stop, Weighted,
};

use super::{Instance, Puzzle, numbered::Numbered, text};
use crate::plugin::puzzle::{AnyKeyed, AnyWeighted, Found, Graph, Receive};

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
    fn numbered<'c>(&self, controls: Controls<'c>) -> Search<'c, Numbered<'a, P>> {
        Search::new(Numbered(self.puzzle.clone())).controls(controls)
    }

    fn found_with_path(&self, solution: SolutionOf<Numbered<'_, P>>) -> Found<'_> {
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

impl<P: Puzzle + Weighted<Cost: Debug + Send + Sync> + Keyed> AnyWeighted for Instance<'_, P> {
    fn a_star(&self, controls: Controls<'_>, from_own_start: bool) -> Outcome<Option<Found<'_>>> {
        let found = |it: Scored<_, _, _>| (it.score, self.found_with_path(it.into()));
        self.with_cost(self.numbered(controls).a_star().map(|it| it.map(found)), from_own_start)
    }

    fn ida_star(&self, controls: Controls<'_>) -> Outcome<Option<Found<'_>>> {
        let found = |it: Scored<_, _, _>| (it.score, self.found(it.into()));
        self.with_cost(self.search(controls).ida_star().map(|it| it.map(found)), true)
    }
}

impl<P: Puzzle + Weighted<Cost: Debug>> Instance<'_, P> {
    fn with_cost<'s>(
        &self,
        outcome: Outcome<Option<(P::Cost, Found<'s>)>>,
        from_own_start: bool,
    ) -> Outcome<Option<Found<'s>>> {
        let Some((cost, found)) = outcome.value else { return outcome.map(|_| None) };
        let before = if from_own_start { self.cost_so_far() } else { Some(P::Cost::ZERO) };
        match before.and_then(|before| before.checked_add(cost)) {
            Some(cost) => Outcome::new(
                Some(Found { measure: Some(text(&cost)), ..found }),
                outcome.stop,
                outcome.stats,
            ),
            None => Outcome::new(None, Stop::InvalidCost, outcome.stats),
        }
    }

    /// The cost of the moves before the start, if it fits its type.
    fn cost_so_far(&self) -> Option<P::Cost> {
        let (mut state, mut sum) = (self.whole().start(), P::Cost::ZERO);
        for mv in self.puzzle.moves_made() {
            sum = sum.checked_add(self.whole().cost(&state, mv))?;
            state = self.whole().apply(&state, mv);
        }
        Some(sum)
    }
}
