//! A bounded part of a puzzle's state space: all of it near the start, and random dives below.

use std::cell::Cell;
use std::collections::{HashMap, VecDeque};
use std::fmt::Debug;

use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::{Direction, visit::EdgeRef};

use super::{Finding, FindingKind, text::text_of};
use crate::problem::{Problem, WyRand, moves_of, replay};

/// One dive, or one state however many moves it has, takes at most this share of the effort.
const SHARES: usize = 48;
/// Every sampled state is kept, so large ones must cost more.
const BYTES_PER_EFFORT: usize = 1024;

pub struct Visit<P: Problem> {
    pub state: P::State,
    pub moves: Vec<P::Move>,
    pub solved: bool,
    /// The visit and the number of the move that `state` was made from.
    pub parent: Option<(NodeIndex, usize)>,
    pub depth: usize,
    untried: Vec<usize>,
}

/// A state, and one of its moves.
pub type Step<'a, P> = (&'a <P as Problem>::State, &'a <P as Problem>::Move);
/// Whether the first step costs more than the second.
pub type CostsMore<P> = fn(&P, Step<'_, P>, Step<'_, P>) -> bool;

pub struct Sample<'a, P: Problem> {
    pub problem: &'a P,
    /// Parents come before their children. An edge holds the number of its move.
    pub graph: DiGraph<Visit<P>, usize>,
    pub effort: usize,
    pub spent: usize,
    /// Where the puzzle has costs.
    pub costs_more: Option<CostsMore<P>>,
    /// The visit that the puzzle is being asked about, and the move being made there, if any.
    pub focus: Cell<Option<(NodeIndex, Option<usize>)>>,
    by_text: ByText,
    depth_limit: usize,
    random: WyRand,
}

/// The visits by their states' text. It is a type of its own so that the map is compiled once.
#[derive(Default)]
struct ByText(HashMap<String, NodeIndex>);

impl ByText {
    fn node(&mut self, text: String, if_new: NodeIndex) -> NodeIndex {
        *self.0.entry(text).or_insert(if_new)
    }
}

/// For each visit that leads to a solution: the best value on the way, and the edge to take.
pub type Routes<V> = Vec<Option<(V, Option<EdgeIndex>)>>;

impl<'a, P: Problem<State: Debug, Move: Debug>> Sample<'a, P> {
    pub fn new(problem: &'a P, effort: usize, depth_limit: usize, seed: u64) -> Self {
        let (graph, focus, by_text) = Default::default();
        let random = WyRand(seed);
        Sample {
            problem,
            graph,
            effort,
            spent: 0,
            costs_more: None,
            focus,
            by_text,
            depth_limit,
            random,
        }
    }

    /// Begins the sample: breadth first, with a third of the effort, so that findings come with
    /// short paths.
    pub fn spread(&mut self) {
        self.find_or_add(self.problem.start(), None);
        let mut next = 0;
        while next < self.graph.node_count() && self.spent < self.effort / 3 {
            if self.can_grow(NodeIndex::new(next)) {
                self.grow(NodeIndex::new(next));
            } else {
                next += 1;
            }
        }
    }

    /// Short depth-first searches from random states, with the rest of the effort. They backtrack,
    /// since a plain random walk seldom ends in a solution.
    pub fn dive(&mut self) {
        let mut open: Vec<_> = self.graph.node_indices().collect();
        while !open.is_empty() && self.spent < self.effort {
            let mut path = vec![open.swap_remove(self.random.index(open.len()))];
            let until = self.spent + self.effort / SHARES;
            while let Some(&node) = path.last().filter(|_| self.spent <= until) {
                if self.can_grow(node) {
                    path.extend(self.grow(node));
                } else {
                    path.pop();
                }
            }
            open.append(&mut path);
        }
    }

    /// Adds the states that the numbered moves lead through, from the start.
    pub fn include(&mut self, numbers: &[usize]) {
        numbers.iter().try_fold(NodeIndex::new(0), |node, &number| {
            match self.graph[node].untried.iter().position(|&untried| untried == number) {
                Some(place) => Some(self.try_move(node, place)),
                None => Some(self.graph.edges(node).find(|it| *it.weight() == number)?.target()),
            }
        });
    }

    pub fn can_grow(&self, node: NodeIndex) -> bool {
        !self.graph[node].untried.is_empty() && self.graph[node].depth < self.depth_limit
    }

    /// Makes a random untried move, and returns the visit that it leads to if that is new.
    pub fn grow(&mut self, node: NodeIndex) -> Option<NodeIndex> {
        let known = self.graph.node_count();
        let place = self.random.index(self.graph[node].untried.len());
        Some(self.try_move(node, place)).filter(|child| child.index() == known)
    }

    /// Makes the move at `place` among the untried ones.
    fn try_move(&mut self, node: NodeIndex, place: usize) -> NodeIndex {
        let visit = &mut self.graph[node];
        let number = visit.untried.swap_remove(place);
        self.focus.set(Some((node, Some(number))));
        let state = self.problem.apply(&visit.state, &visit.moves[number]);
        let child = self.find_or_add(state, Some((node, number)));
        self.graph.add_edge(node, child, number);
        child
    }

    fn find_or_add(&mut self, state: P::State, parent: Option<(NodeIndex, usize)>) -> NodeIndex {
        let (text, next) = (text_of(&state), NodeIndex::new(self.graph.node_count()));
        self.spent += 1 + text.len() / BYTES_PER_EFFORT;
        let node = self.by_text.node(text, next);
        if node == next {
            let moves = moves_of(self.problem, &state);
            self.spent += moves.len().min(self.effort / SHARES);
            self.graph.add_node(Visit {
                solved: self.problem.is_solution(&state),
                depth: parent.map_or(0, |(parent, _)| self.graph[parent].depth + 1),
                untried: (0..moves.len()).collect(),
                state,
                moves,
                parent,
            });
        }
        node
    }

    pub fn is_exhaustive(&self) -> bool {
        self.graph.node_weights().all(|visit| visit.untried.is_empty())
    }

    /// Every visit. Each becomes the `focus` in turn, so that a panic can be traced to it.
    pub fn visits(&self) -> impl Iterator<Item = (NodeIndex, &Visit<P>)> {
        self.graph.node_indices().map(|node| (node, self.focus_on(node)))
    }

    pub fn focus_on(&self, node: NodeIndex) -> &Visit<P> {
        self.focus.set(Some((node, None)));
        &self.graph[node]
    }

    pub fn path_to_focus(&self) -> Vec<String> {
        let Some((node, number)) = self.focus.get() else { return Vec::new() };
        let mut moves = self.path_to(node);
        moves.extend(number.map(|number| text_of(&self.graph[node].moves[number])));
        moves
    }

    /// The moves from the start to `node`.
    pub fn path_to(&self, mut node: NodeIndex) -> Vec<String> {
        let mut moves = Vec::new();
        while let Some((parent, number)) = self.graph[node].parent {
            moves.push(text_of(&self.graph[parent].moves[number]));
            node = parent;
        }
        moves.reverse();
        moves
    }

    pub fn finding(&self, kind: FindingKind, node: NodeIndex, detail: String) -> Finding {
        Finding { kind, detail, moves: self.path_to(node) }
    }

    /// Carries a value from each solution back up the sampled moves, keeping the better one.
    pub fn routes<V>(
        &self,
        of_solution: impl Fn(&P::State) -> Option<V>,
        before_move: impl Fn(&P::State, &P::Move, &V) -> Option<V>,
        is_better: impl Fn(&V, &V) -> bool,
    ) -> Routes<V> {
        let seed = |visit: &Visit<P>| visit.solved.then(|| of_solution(&visit.state)).flatten();
        let mut routes: Routes<V> =
            self.visits().map(|(_, visit)| Some((seed(visit)?, None))).collect();
        let mut changed: VecDeque<_> = self.graph.node_indices().collect();
        // Settling can take quadratic time, and a route that is not yet the best is still a route.
        for _ in 0..SHARES * self.graph.node_count() {
            let Some(node) = changed.pop_front() else { break };
            for edge in self.graph.edges_directed(node, Direction::Incoming) {
                let Some((below, _)) = &routes[node.index()] else { break };
                let above = self.focus_on(edge.source());
                let offer = before_move(&above.state, &above.moves[*edge.weight()], below);
                let held = &mut routes[edge.source().index()];
                if let Some(offer) = offer
                    && held.as_ref().is_none_or(|(value, _)| is_better(&offer, value))
                {
                    *held = Some((offer, Some(edge.id())));
                    changed.push_back(edge.source());
                }
            }
        }
        routes
    }

    /// The numbers of the moves along the route from `node`.
    pub fn route_from<V>(&self, routes: &Routes<V>, mut node: NodeIndex) -> Vec<usize> {
        let steps = std::iter::from_fn(|| {
            let edge = routes[node.index()].as_ref()?.1?;
            node = self.graph.edge_endpoints(edge)?.1;
            Some(self.graph[edge])
        });
        steps.take(self.graph.node_count()).collect()
    }

    /// Really makes the numbered moves from `node`, which a route through merged states only
    /// suggests are possible.
    pub fn replay(&self, node: NodeIndex, numbers: &[usize]) -> Option<Replay<P>> {
        let (from, mut steps) = (self.focus_on(node).state.clone(), (Vec::new(), Vec::new()));
        let record = |state, mv| steps.extend([(state, mv)]);
        let end = replay(self.problem, from, numbers.iter().copied(), record).ok()?;
        Some(Replay { states: steps.0, moves: steps.1, end })
    }
}

pub struct Replay<P: Problem> {
    /// The state before each move.
    pub states: Vec<P::State>,
    pub moves: Vec<P::Move>,
    pub end: P::State,
}
