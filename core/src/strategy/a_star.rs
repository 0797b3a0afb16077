//! A\*: the cheapest solution, by always expanding the state that promises the cheapest.

use std::{cmp::Ordering, collections::BinaryHeap, iter::successors};

use super::table::Table;
use crate::cost::{CostFault, plus_heuristic, plus_move};
use crate::monitor::Monitor;
use crate::{CheapestOf, Cost, Outcome, Problem, Scored, ScoredOf, Search, Stop, Weighted, sink};

/// One way to a state. A cheaper way supersedes it, even once expanded, which is what makes an
/// inconsistent heuristic safe.
struct Way<P: Weighted> {
    state: P::State,
    spent: P::Cost,
    depth: usize,
    from: Option<(usize, P::Move)>,
    superseded: bool,
}

struct Open<C> {
    promise: C,
    spent: C,
    way: usize,
}

impl<C: Cost> Ord for Open<C> {
    /// The heap's top has the lowest promise; among equals it is the furthest along, then the oldest.
    fn cmp(&self, other: &Self) -> Ordering {
        let ours = (other.promise, self.spent, other.way);
        ours.partial_cmp(&(self.promise, other.spent, self.way)).unwrap_or(Ordering::Equal)
    }
}

impl<C: Cost> PartialOrd for Open<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> PartialEq for Open<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost> Eq for Open<C> {}

struct AStar<P: Weighted + crate::Keyed> {
    ways: Vec<Way<P>>,
    cheapest: Table<P::Key, usize>,
    open: BinaryHeap<Open<P::Cost>>,
    state_heap_bytes: usize,
    overflowed: bool,
    /// The lowest promise of a state whose moves the depth limit hid.
    cut: Option<P::Cost>,
}

impl<P: Weighted + crate::Keyed> AStar<P> {
    fn run(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<CheapestOf<P>, Stop> {
        if monitor.limits.solutions == 0 {
            return Err(Stop::SolutionLimit);
        }
        self.offer(problem, problem.start(), Ok(Cost::ZERO), None, monitor)?;
        let mut moves = Vec::new();
        while let Some(Open { promise, spent, way }) = self.open.pop() {
            let Way { state, depth, superseded: false, .. } = &self.ways[way] else { continue };
            if problem.is_solution(state) {
                return Ok(self.solution(way));
            }
            problem.moves(state, &mut sink(|it| moves.push(it)));
            if monitor.is_at_depth_limit(*depth) && !moves.is_empty() {
                self.cut = self.cut.filter(|&cut| cut < promise).or(Some(promise));
                moves.clear();
            }
            for mv in moves.drain(..) {
                monitor.tick()?;
                monitor.nodes += 1;
                let state = &self.ways[way].state;
                let spent = plus_move(spent, problem.cost(state, &mv));
                self.offer(problem, problem.apply(state, &mv), spent, Some((way, mv)), monitor)?;
            }
        }
        Err(match (self.cut, self.overflowed) {
            (Some(_), _) => Stop::DepthLimit,
            (None, true) => Stop::InvalidCost,
            (None, false) => Stop::Exhausted,
        })
    }

    /// Opens `state`, unless a way to it that is as cheap is known.
    fn offer(
        &mut self,
        problem: &P,
        state: P::State,
        spent: Result<P::Cost, CostFault>,
        from: Option<(usize, P::Move)>,
        monitor: &Monitor<'_>,
    ) -> Result<(), Stop> {
        let key = problem.key(&state);
        let known = self.cheapest.get(&key).map(|&way| self.ways[way].spent);
        let costs = match spent {
            Ok(spent) if known.is_some_and(|known| known <= spent) => return Ok(()),
            Err(CostFault::Overflow) if known.is_some() => return Ok(()),
            _ => spent.and_then(|it| Ok((it, plus_heuristic(it, problem.heuristic(&state))?))),
        };
        let (spent, promise) = match costs {
            Ok(costs) => costs,
            Err(CostFault::Invalid) => return Err(Stop::InvalidCost),
            Err(CostFault::Overflow) => {
                self.overflowed = true;
                return Ok(());
            }
        };
        let (way, room) = (self.ways.len(), monitor.room(self.bytes())?);
        if let Some(cheapest) = self.cheapest.insert_new(key, way, room)? {
            self.ways[std::mem::replace(cheapest, way)].superseded = true;
        }
        let depth = from.as_ref().map_or(0, |&(parent, _)| self.ways[parent].depth + 1);
        self.state_heap_bytes += problem.heap_size(&state);
        self.ways.push(Way { state, spent, depth, from, superseded: false });
        self.open.push(Open { promise, spent, way });
        Ok(())
    }

    fn bytes(&self) -> usize {
        let lists = size_of_val(&*self.ways) + size_of_val(self.open.as_slice());
        lists + self.cheapest.bytes() + self.state_heap_bytes
    }

    fn solution(&self, way: usize) -> CheapestOf<P> {
        let last = &self.ways[way];
        let back = successors(last.from.as_ref(), |&&(way, _)| self.ways[way].from.as_ref());
        let mut moves: Vec<_> = back.map(|(_, mv)| mv.clone()).collect();
        moves.reverse();
        Scored { state: last.state.clone(), moves, score: last.spent }
    }
}

impl<P: Problem> Search<'_, P> {
    /// The solution of least total [cost](Weighted::cost), by A\*. Remembers every state it meets.
    ///
    /// If a depth limit hid a path that might have been cheaper, the solution comes with
    /// [`Stop::DepthLimit`].
    ///
    /// ```
    /// use ransack::petgraph::{graph::DiGraph, visit::EdgeRef};
    /// use ransack::{GraphProblem, Search};
    ///
    /// let roads = DiGraph::<(), f64>::from_edges([(0, 2, 9.0), (0, 1, 2.5), (1, 2, 4.0)]);
    /// let route = GraphProblem::new(&roads, 0.into(), |town| town == 2.into());
    /// let cheapest = Search::new(route.with_costs(|road| *EdgeRef::weight(&road))).a_star();
    /// assert_eq!(cheapest.value.unwrap().score, 6.5);
    /// ```
    pub fn a_star<C>(self) -> Outcome<Option<ScoredOf<P, C>>>
    where
        P: Weighted<Cost = C> + crate::Keyed,
        C: crate::Cost,
    {
        let mut monitor = Monitor::new(self.controls);
        let mut search = AStar::<P> {
            ways: Vec::new(),
            cheapest: Table::new(),
            open: BinaryHeap::new(),
            state_heap_bytes: 0,
            overflowed: false,
            cut: None,
        };
        let found = search.run(&self.problem, &mut monitor);
        let unproven = found.as_ref().is_ok_and(|it| search.cut.is_some_and(|cut| cut < it.score));
        let mut outcome = monitor.conclude(found);
        if unproven {
            outcome.stop = Stop::DepthLimit;
        }
        outcome
    }
}
