//! The traits of `puzzle`, implemented for the author's types. A search is compiled only where the
//! builder stores it in [`Hooks`], which is also where its opt-in trait is known to hold.

pub mod best;
pub mod cheapest;
pub mod factory;
pub mod keyed;
mod numbered;
mod state;
pub mod tally;
pub mod tree;

use std::fmt::{self, Debug};
use std::sync::Mutex;

use clap::ArgMatches;
use itertools::Itertools;
use num_bigint::BigUint;
use ransack::mode::Parallel;
use ransack::petgraph::graph::DiGraph;
use ransack::store::{self, Checkpoint};
use ransack::{After, Check, Controls, NoSuchMove, Outcome, Problem, Search, Solution, SolutionOf};
use serde_json::Value;

use super::puzzle::*;

/// What every command needs of a puzzle.
pub trait Puzzle: Problem<State: Debug + Send + Sync, Move: Debug + Send + Sync> + Sync {}

impl<P: Problem<State: Debug + Send + Sync, Move: Debug + Send + Sync> + Sync> Puzzle for P {}

type Render<P, T, Out = String> = Box<dyn Fn(&P, &T) -> Out + Sync>;
type RenderAt<P, T> = Box<dyn Fn(&P, &<P as Problem>::State, &T) -> String + Sync>;
type Fingerprint<P> = Box<dyn Fn(&P) -> Vec<u8> + Sync>;
type MoreChecks<P> = Box<dyn for<'a> Fn(Check<'a, P>) -> Check<'a, P> + Sync>;
type OwnSearch<P> = Box<dyn Fn(&P, &ArgMatches, Controls<'_>, bool) -> OwnOutcome + Sync>;
type CountByLayers<P> = fn(Search<'_, After<&P>, Parallel>) -> Outcome<BigUint>;
type FindOne<P> = for<'s> fn(&'s Instance<'_, P>, Controls<'_>) -> Outcome<Option<Found<'s>>>;

/// What a plug-in has said that names its types.
pub struct Hooks<P: Problem> {
    pub show: Render<P, SolutionOf<P>>,
    pub draw: Option<Render<P, SolutionOf<P>>>,
    pub json: Option<Render<P, SolutionOf<P>, serde_json::Result<Value>>>,
    pub state_label: Render<P, P::State>,
    pub move_label: Render<P, P::Move>,
    pub move_label_at: Option<RenderAt<P, P::Move>>,
    pub picture: Option<RenderAt<P, [P::Move]>>,
    pub fingerprint: Option<Fingerprint<P>>,
    pub checks: Vec<MoreChecks<P>>,
    pub own: Vec<OwnSearch<P>>,
    pub solve: Option<tree::Solvers<P>>,
    pub count: Option<tree::Counter<P>>,
    pub layers: Option<CountByLayers<P>>,
    pub shortest: Option<FindOne<P>>,
    pub keys: Option<keyed::Keys<P>>,
    pub weighted: Option<for<'s> fn(&'s Instance<'_, P>) -> &'s dyn AnyWeighted>,
    pub best: best::Options<P>,
    pub tally: tally::Options<P>,
    pub cheapest: cheapest::Options<P>,
}

impl<P: Puzzle> Hooks<P> {
    pub fn new() -> Self {
        Hooks {
            show: Box::new(|_, found| debug_texts(&mut found.moves.iter().map(|mv| mv as _))),
            draw: None,
            json: None,
            state_label: Box::new(|_, state| text(state)),
            move_label: Box::new(|_, mv| text(mv)),
            move_label_at: None,
            picture: None,
            fingerprint: None,
            checks: Vec::new(),
            own: Vec::new(),
            solve: None,
            count: None,
            layers: None,
            shortest: None,
            keys: None,
            weighted: None,
            best: best::Options::NONE,
            tally: tally::Options::NONE,
            cheapest: cheapest::Options::NONE,
        }
    }
}

fn text(value: &dyn Debug) -> String {
    format!("{value:?}")
}

fn debug_texts(values: &mut dyn Iterator<Item = &dyn Debug>) -> String {
    values.map(text).join(" ")
}

/// A puzzle from the state that some moves lead to. Every search is of the one type `After<&P>`, so
/// that each loop is compiled once.
pub struct Instance<'a, P: Problem> {
    puzzle: After<&'a P>,
    hooks: &'a Hooks<P>,
    /// See [`AnyState::offer_as_best`].
    best: Mutex<Option<P::State>>,
}

impl<'a, P: Puzzle> Instance<'a, P> {
    pub fn new(puzzle: &'a P, hooks: &'a Hooks<P>, path: &[usize]) -> Result<Self, NoSuchMove> {
        Ok(Instance { puzzle: After::new(puzzle, path)?, hooks, best: Mutex::new(None) })
    }

    fn whole(&self) -> &'a P {
        self.puzzle.get_ref()
    }

    fn search<'c>(&self, controls: Controls<'c>) -> Search<'c, After<&'a P>, Parallel> {
        Search::new(self.puzzle.clone()).controls(controls).parallel()
    }

    fn found(&self, mut solution: SolutionOf<P>) -> Found<'_> {
        if !self.puzzle.moves_made().is_empty() {
            let mut moves = self.puzzle.moves_made().to_vec();
            moves.append(&mut solution.moves);
            solution.moves = moves;
        }
        let solution = Box::new(Shown { puzzle: self.whole(), hooks: self.hooks, value: solution });
        Found { solution, path: Vec::new(), measure: None }
    }

    fn graph(&self, graph: DiGraph<P::State, P::Move>) -> Graph<'_> {
        Box::new(Shown { puzzle: self.whole(), hooks: self.hooks, value: graph })
    }
}

impl<P: Puzzle> AnyPuzzle for Instance<'_, P> {
    fn after(&self, path: &[usize]) -> Result<Box<dyn AnyPuzzle + '_>, NoSuchMove> {
        Ok(Box::new(Instance::new(self.whole(), self.hooks, path)?))
    }

    fn start(&self) -> State<'_> {
        state::Typed::erased((self.whole(), self.hooks, &self.best), self.puzzle.start())
    }

    fn start_as_solution(&self) -> Option<Found<'_>> {
        let start = self.puzzle.start();
        self.puzzle.is_solution(&start).then(|| self.found(Solution::new(start, Vec::new())))
    }

    fn picture(&self) -> Option<String> {
        let draw = self.hooks.picture.as_ref()?;
        Some(draw(self.whole(), &self.puzzle.start(), self.puzzle.moves_made()))
    }

    fn fingerprint(&self) -> Option<Vec<u8>> {
        Some(self.hooks.fingerprint.as_ref()?(self.whole()))
    }

    fn count(&self, controls: Controls<'_>, file: Option<&Checkpoint>) -> Counted {
        self.hooks.count.expect(OFFERED)(self.puzzle.clone(), controls, file)
    }

    fn count_by_layers(&self, controls: Controls<'_>) -> Outcome<BigUint> {
        self.hooks.layers.expect(OFFERED)(self.search(controls))
    }

    fn first(
        &self,
        how: Solving<'_>,
        controls: Controls<'_>,
    ) -> Result<Outcome<Option<Found<'_>>>, store::Error> {
        let first = self.hooks.solve.as_ref().expect(OFFERED).first;
        Ok(first(self.search(controls), how)?.map(|it| Some(self.found(it?))))
    }

    fn for_each<'p>(&'p self, controls: Controls<'_>, receive: Receive<'_, 'p>) -> Outcome<()> {
        let for_each = self.hooks.solve.as_ref().expect(OFFERED).for_each;
        for_each(self.search(controls), &mut |solution| receive(self.found(solution)))
    }

    fn tree_graph(&self, controls: Controls<'_>, most_states: usize) -> Outcome<Graph<'_>> {
        self.search(controls).tree_graph(most_states).map(|graph| self.graph(graph))
    }

    fn run_own(
        &self,
        number: usize,
        flags: &ArgMatches,
        controls: Controls<'_>,
        as_json: bool,
    ) -> OwnOutcome {
        self.hooks.own[number](self.whole(), flags, controls, as_json)
    }

    fn shortest(&self, controls: Controls<'_>) -> Option<Outcome<Option<Found<'_>>>> {
        Some(self.hooks.shortest?(self, controls))
    }

    fn keyed(&self) -> Option<&dyn AnyKeyed> {
        Some((self.hooks.keys.as_ref()?.searches)(self))
    }

    fn weighted(&self) -> Option<&dyn AnyWeighted> {
        Some(self.hooks.weighted?(self))
    }

    fn objective(&self) -> Option<&dyn AnyObjective> {
        Some((self.hooks.best.scores.as_ref()?.searches)(self))
    }

    fn tallied(&self) -> Option<&dyn AnyTally> {
        Some(self.hooks.tally.searches?(self))
    }
}

/// A solution or a graph, with what it takes to show it.
struct Shown<'a, P: Problem, T> {
    puzzle: &'a P,
    hooks: &'a Hooks<P>,
    value: T,
}

impl<P: Problem> AnySolution for Shown<'_, P, SolutionOf<P>> {
    fn text(&self, wants_drawing: bool) -> String {
        let draw = self.hooks.draw.as_ref().filter(|_| wants_drawing);
        draw.unwrap_or(&self.hooks.show)(self.puzzle, &self.value)
    }

    fn json(&self) -> serde_json::Result<Value> {
        match &self.hooks.json {
            Some(convert) => convert(self.puzzle, &self.value),
            None => Ok(Value::String(self.text(false))),
        }
    }
}

impl<P: Problem> AnyGraph for Shown<'_, P, DiGraph<P::State, P::Move>> {
    fn write_dot(&self, out: &mut fmt::Formatter<'_>, goes_on: &dyn Fn() -> bool) -> fmt::Result {
        let state_label = |state: &P::State| {
            let label = goes_on().then(|| (self.hooks.state_label)(self.puzzle, state))?;
            Some(if self.puzzle.is_solution(state) { label + "\n(solution)" } else { label })
        };
        ransack::write_dot(out, &self.value, state_label, |mv| {
            (self.hooks.move_label)(self.puzzle, mv)
        })
    }

    fn edges(&self) -> Vec<(u32, u32)> {
        let edges = self.value.raw_edges().iter();
        edges.map(|edge| (edge.source().index() as u32, edge.target().index() as u32)).collect()
    }
}
