//! Every solution of least cost, as a puzzle that has no other paths.
//!
//! A\* goes on past its first solution, until every open state is estimated to cost more. For each
//! state it lists the states from which a move reaches it at its least cost. Following those lists
//! back from the solutions gives the states that lie on a cheapest path.

use std::{fmt, iter::Enumerate, mem::take, vec::IntoIter};

use super::expansion::Expansion;
use super::labels::Labels;
use super::paths::{ByDepthLimit, ByKey, Entry, OnePerState, Paths};
use super::query::{OpenOf, Query, Reached};
use super::queue::Priority;
use crate::control::{Limits, Monitor, Stop, Strategy, push};
use crate::problem::{Cost, Keyed, Moves, Problem, Weighted, is_within, sink};
use crate::seen::{MOST_STATES, StateMap, Table, push_numbered};

/// A puzzle cut down to the moves that lie on a solution of least cost, which
/// [`all_cheapest`](crate::Router::all_cheapest) returns.
///
/// It has no dead ends, so searching it counts or lists those solutions quickly. It has a cycle only
/// where a cycle of no cost lies on a cheapest path, and so makes them endless.
pub struct CheapestPaths<P: Weighted + Keyed> {
    problem: P,
    costs: Costs<P>,
}

/// What lies on a cheapest path.
pub(crate) struct Costs<P: Weighted + Keyed> {
    /// The least cost from the start to each state.
    of_states: Table<P::Key, P::Cost>,
    of_solutions: P::Cost,
}

impl<P: Weighted + Keyed> CheapestPaths<P> {
    pub(crate) fn new(problem: P, costs: Costs<P>) -> Self {
        CheapestPaths { problem, costs }
    }

    /// What each of its solutions costs.
    pub fn least_cost(&self) -> P::Cost {
        self.costs.of_solutions
    }

    fn cost_to(&self, state: &P::State) -> Option<P::Cost> {
        self.costs.of_states.get(&self.key(state)).copied()
    }
}

#[warn(clippy::missing_trait_methods)]
impl<P: Weighted + Keyed> Problem for CheapestPaths<P> {
    type State = P::State;
    type Move = P::Move;

    fn start(&self) -> P::State {
        self.problem.start()
    }
    fn moves(&self, state: &P::State, out: &mut impl Moves<P::Move>) {
        let Some(spent) = self.cost_to(state) else { return };
        let keep = |mv| {
            let cost = spent.checked_add(self.problem.cost(state, &mv));
            if cost.is_some() && cost == self.cost_to(&self.apply(state, &mv)) {
                out.push(mv);
            }
        };
        self.problem.moves(state, &mut sink(keep));
    }
    fn apply(&self, state: &P::State, mv: &P::Move) -> P::State {
        self.problem.apply(state, mv)
    }
    fn is_solution(&self, state: &P::State) -> bool {
        self.problem.is_solution(state)
    }
    fn heap_size(&self, state: &P::State) -> usize {
        self.problem.heap_size(state)
    }
    fn multiplicity(&self, state: &P::State) -> u64 {
        self.problem.multiplicity(state)
    }
}

impl<P: Weighted + Keyed> Keyed for CheapestPaths<P> {
    type Key = P::Key;

    fn key(&self, state: &P::State) -> P::Key {
        self.problem.key(state)
    }
}

impl<P: Weighted + Keyed> fmt::Debug for CheapestPaths<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CheapestPaths").finish_non_exhaustive()
    }
}

pub(crate) fn all_cheapest<P: Weighted + Keyed>(
    max_cost: Option<P::Cost>,
    limits: &Limits,
) -> impl Strategy<P, Answer = Option<Costs<P>>> + use<P> {
    let (without, with) = (AllCheapest::<P, OnePerState>::new, AllCheapest::<P, Labels<_>>::new);
    ByDepthLimit::new(limits, max_cost, without, with)
}

/// Ends a list of links.
const END: u32 = MOST_STATES;
/// Takes the place of a state's list, once the state is known to lie on a cheapest path.
const ON_PATH: u32 = MOST_STATES + 1;

/// A state from which a move reaches another at its least cost, and the next such link.
struct Link {
    from: u32,
    next: u32,
}

struct Predecessors<C> {
    /// The most that a solution may cost: the user's limit, and then the cost of the first one found.
    max_cost: Option<C>,
    /// The first link of each state.
    lists: Vec<u32>,
    links: Vec<Link>,
    /// The solved states; later, the states on a cheapest path whose links are still to be followed.
    on_path: Vec<u32>,
}

impl<P: Weighted> Query<P> for Predecessors<P::Cost> {
    /// The estimate.
    type Note = P::Cost;

    #[inline(always)]
    fn note_move(
        &mut self,
        from: Option<u32>,
        to: u32,
        cost: P::Cost,
        known: Option<P::Cost>,
    ) -> Result<(), Stop> {
        while self.lists.len() <= to as usize {
            push(&mut self.lists, END)?;
        }
        if let Some(from) = from.filter(|_| is_within(cost, known)) {
            let list = &mut self.lists[to as usize];
            let next = if known == Some(cost) { *list } else { END };
            *list = push_numbered(&mut self.links, Link { from, next })?;
        }
        Ok(())
    }

    fn max_cost(&self) -> Option<P::Cost> {
        self.max_cost
    }

    #[inline(always)]
    fn admits(&mut self, estimate: P::Cost) -> bool {
        is_within(estimate, self.max_cost)
    }

    #[inline(always)]
    fn prioritize(&mut self, reached: Reached<P::Cost>) -> (Priority<P::Cost>, P::Cost) {
        (Priority::Estimate(reached.estimate), reached.estimate)
    }

    #[inline(always)]
    fn see(
        &mut self,
        problem: &P,
        open: &OpenOf<P, P::Cost>,
        state: u32,
        _: bool,
        _: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        if !is_within(open.note, self.max_cost) {
            return Err(Stop::Exhausted);
        }
        if problem.is_solution(&open.state) {
            // Only a heuristic that overestimates lets a cheaper solution come later.
            if self.max_cost != Some(open.cost) {
                self.on_path.clear();
            }
            self.max_cost = Some(open.cost);
            push(&mut self.on_path, state)?;
        }
        Ok(())
    }

    fn cut(&mut self, _: &P, _: &OpenOf<P, P::Cost>) -> Result<(), Stop> {
        Err(Stop::DepthLimit)
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.lists) + size_of_val(&*self.links) + size_of_val(&*self.on_path)
    }
}

type Entries<P> = Enumerate<IntoIter<(<P as Keyed>::Key, Entry<<P as Weighted>::Cost>)>>;

struct AllCheapest<P: Weighted + Keyed, L> {
    expansion: Expansion<P, ByKey<P>, L, Predecessors<P::Cost>>,
    /// Once A\* is over: the states that are still to be sifted, the bytes that it left, and the answer.
    sifting: Option<(Entries<P>, usize, Costs<P>)>,
    is_done: bool,
}

impl<P: Weighted + Keyed, L: Paths<P::Cost>> AllCheapest<P, L> {
    fn new(max_cost: Option<P::Cost>) -> Self {
        let query = Predecessors { max_cost, lists: vec![], links: vec![], on_path: vec![] };
        AllCheapest { expansion: Expansion::new(query), sifting: None, is_done: false }
    }

    fn search(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let searched = self.expansion.round(problem, monitor);
        let query = &self.expansion.query;
        let least = query.max_cost.filter(|_| !query.on_path.is_empty());
        let (Err(Stop::Exhausted), Some(of_solutions)) = (searched, least) else { return searched };
        let held = Query::<P>::bytes(query) + StateMap::<P, _>::bytes(&self.expansion.states);
        let entries = take(&mut self.expansion.states).into_entries().into_iter().enumerate();
        self.expansion.clear();
        self.sifting = Some((entries, held, Costs { of_states: Table::new(), of_solutions }));
        Ok(())
    }
}

impl<P: Weighted + Keyed, L: Paths<P::Cost>> Strategy<P> for AllCheapest<P, L> {
    type Answer = Option<Costs<P>>;

    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.expansion.start(problem, [problem.start()], false, monitor)
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let Some((entries, held, costs)) = &mut self.sifting else {
            return self.search(problem, monitor);
        };
        let Predecessors { lists, links, on_path, .. } = &mut self.expansion.query;
        monitor.run_steps(|monitor| {
            monitor.tick_aside()?;
            if let Some(state) = on_path.pop() {
                let mut next = std::mem::replace(&mut lists[state as usize], ON_PATH);
                while let Some(link) = links.get(next as usize) {
                    push(on_path, link.from)?;
                    next = link.next;
                }
                return Ok(());
            }
            let Some((number, (key, entry))) = entries.next() else {
                (self.is_done, monitor.solutions) = (true, 1);
                return Err(Stop::Found);
            };
            if lists.get(number) == Some(&ON_PATH) {
                let room = monitor.room(*held + costs.of_states.bytes())?;
                costs.of_states.insert_new(key, entry.cost, room)?;
            }
            Ok(())
        })
    }

    fn finish(&mut self, _: &P) -> Self::Answer {
        self.sifting.take().filter(|_| self.is_done).map(|(.., costs)| costs)
    }
}
