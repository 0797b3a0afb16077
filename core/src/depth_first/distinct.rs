//! Depth-first search that visits each state once.

use super::engine::budget::Budget;
use super::engine::frontier::Frontier;
use super::engine::{Action, Admit, Counts, Observer, Recursion, Status, Traversal};
use crate::control::{BatchSize, Node, Stop};
use crate::problem::{Copying, Keyed};
use crate::seen::Table;

/// The recursion, with the least depth at which each key was reached.
pub(crate) struct Deduplicating<P: Keyed> {
    recursion: Recursion<P>,
    depths: Table<P::Key, usize>,
}

impl<P: Keyed, W: Observer<P>> Traversal<P, W> for Deduplicating<P> {
    type Restoration = Copying;

    const BATCH_SIZE: BatchSize = <Recursion<P> as Traversal<P, W>>::BATCH_SIZE;

    fn new(frontier: Frontier<P>) -> Self {
        Deduplicating { recursion: Recursion { frontier }, depths: Table::new() }
    }

    fn visit_start(
        &mut self,
        problem: &P,
        observer: &mut W,
        counts: &mut Counts,
        budget: Budget<'_>,
    ) -> Status {
        let mut unseen = Unseen::new(&mut self.depths, observer, &budget);
        self.recursion.visit_start(problem, &mut unseen, counts, budget)
    }

    fn run(
        &mut self,
        problem: &P,
        observer: &mut W,
        counts: &mut Counts,
        budget: Budget<'_>,
    ) -> Status {
        let mut unseen = Unseen::new(&mut self.depths, observer, &budget);
        self.recursion.run(problem, &mut unseen, counts, budget)
    }

    fn split(&mut self, _: &P) -> Option<Self> {
        None
    }

    fn frontier(&self) -> &Frontier<P> {
        &self.recursion.frontier
    }

    fn bytes(&self, observer: &W) -> usize {
        self.recursion.bytes(observer) + self.depths.bytes()
    }
}

/// Shows an observer only the states that are new.
struct Unseen<'a, K, W> {
    depths: &'a mut Table<K, usize>,
    observer: &'a mut W,
    most_bytes: u64,
    has_depth_limit: bool,
}

impl<'a, K, W> Unseen<'a, K, W> {
    fn new(depths: &'a mut Table<K, usize>, observer: &'a mut W, budget: &Budget<'_>) -> Self {
        let limits = budget.round.limits;
        Unseen { depths, observer, most_bytes: 0, has_depth_limit: limits.depth.is_some() }
    }
}

impl<P: Keyed, W: Observer<P>> Observer<P> for Unseen<'_, P::Key, W> {
    const REMEMBERS: bool = true;

    #[inline]
    fn admit(&mut self, problem: &P, state: &P::State, depth: usize) -> Admit {
        let Some(room) = self.most_bytes.checked_sub(Observer::<P>::bytes(self) as u64) else {
            return Admit::Halt(Stop::MemoryLimit);
        };
        match self.depths.insert_new(problem.key(state), depth, room) {
            Ok(None) => self.observer.admit(problem, state, depth),
            // From here the limit lets the search reach further than it did before.
            Ok(Some(least)) if self.has_depth_limit && depth < *least => {
                *least = depth;
                Admit::PassThrough
            }
            Ok(Some(_)) => Admit::Reject,
            Err(stop) => Admit::Halt(stop),
        }
    }

    #[inline(always)]
    fn see(&mut self, problem: &P, node: Node<'_, P::State, P::Move>) -> Action {
        let action = self.observer.see(problem, node);
        // A skipped state is recorded at depth 0. No later path is shorter, so none will search
        // below it.
        if matches!(action, Action::Skip)
            && self.has_depth_limit
            && let Some(least) = self.depths.get_mut(&problem.key(node.state))
        {
            *least = 0;
        }
        action
    }

    fn bytes(&self) -> usize {
        self.depths.bytes() + self.observer.bytes()
    }

    #[inline(always)]
    fn set_room(&mut self, most_bytes: u64) {
        self.most_bytes = most_bytes;
        self.observer.set_room(most_bytes);
    }
}
