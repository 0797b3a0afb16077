//! Several paths to each state, for a search under a depth limit.
//!
//! There the cheapest path to a state is not enough: a dearer one with fewer moves may be the only
//! one that can still reach a solution. So a path, or *label*, is dropped only if another
//! dominates it, by being no dearer and no longer.

use std::iter::successors;

use super::paths::{Entry, Paths};
use crate::control::{Monitor, Stop};
use crate::problem::{Cost, lower};
use crate::seen::push_numbered;

#[derive(Clone, Copy)]
struct Label<C> {
    cost: C,
    depth: u32,
    /// The label that this one extends by a move.
    parent: u32,
    /// The number of the state that it ends at.
    state: u32,
    /// The label of the same state that was added before it.
    older: u32,
    is_expanded: bool,
}

/// An entry links to its state's newest label. A number that no label has ends a chain of `parent`
/// or `older`.
pub(super) struct Labels<C> {
    list: Vec<Label<C>>,
    /// Whether fewer moves are a reason to keep a label. If not, only cost counts.
    weighs_depth: bool,
}

impl<C> Default for Labels<C> {
    fn default() -> Self {
        Labels { list: Vec::new(), weighs_depth: false }
    }
}

impl<C: Cost> Labels<C> {
    fn get(&self, number: u32) -> Option<&Label<C>> {
        self.list.get(number as usize)
    }

    /// The labels of one state, newest first.
    fn of_state(&self, entry: &Entry<C>) -> impl Iterator<Item = &Label<C>> {
        successors(self.get(entry.link), |label| self.get(label.older))
    }

    fn depth_after(&self, parent: u32) -> u32 {
        self.get(parent).map_or(0, |parent| parent.depth + 1)
    }

    fn dominates(&self, label: &Label<C>, cost: C, depth: u32) -> bool {
        label.cost <= cost && (!self.weighs_depth || label.depth <= depth)
    }
}

impl<C: Cost> Paths<C> for Labels<C> {
    const PATH_BYTES: usize = size_of::<Label<C>>();

    fn has_as_good(&self, entry: &Entry<C>, cost: C, parent: u32) -> bool {
        let depth = self.depth_after(parent);
        self.of_state(entry).any(|label| self.dominates(label, cost, depth))
    }

    fn add(&mut self, entry: &mut Entry<C>, state: u32, cost: C, parent: u32) -> Result<u32, Stop> {
        let (depth, older) = (self.depth_after(parent), entry.link);
        let label = Label { cost, depth, parent, state, older, is_expanded: false };
        let link = push_numbered(&mut self.list, label)?;
        *entry = Entry { cost: lower(entry.least_cost(), cost), link };
        Ok(link)
    }

    fn is_superseded(&self, entry: &Entry<C>, path: u32, cost: C) -> bool {
        let own = &self.list[path as usize];
        let mut newer = self.of_state(entry).take_while(|&label| !std::ptr::eq(label, own));
        newer.any(|label| self.dominates(label, cost, own.depth))
    }

    fn mark_expanded(&mut self, entry: &Entry<C>, path: u32) -> bool {
        let is_first = !self.of_state(entry).any(|label| label.is_expanded);
        self.list[path as usize].is_expanded = true;
        is_first
    }

    fn state(&self, path: u32) -> u32 {
        self.list[path as usize].state
    }

    fn parent(&self, _: &Entry<C>, path: u32) -> u32 {
        self.list[path as usize].parent
    }

    fn is_at_depth_limit(&self, path: u32, monitor: &Monitor<'_>) -> bool {
        monitor.is_at_depth_limit(self.list[path as usize].depth as usize)
    }

    fn weigh_depth(&mut self) {
        self.weighs_depth = true;
    }
}
