//! The keys along the path that a segment is searching, to tell a cycle of no cost.

use std::{hash::Hash, sync::Arc};

use crate::problem::Cost;
use crate::seen::heap_bytes;

/// One for each depth. A segment that is split off begins below the same ancestors.
pub(super) struct Ancestors<K, C>(Vec<Ancestor<K, C>>);

struct Ancestor<K, C> {
    /// Keys need not be `Clone`.
    key: Arc<K>,
    cost: C,
    /// Of this ancestor and all above it.
    bytes: usize,
}

impl<K: Eq + Hash, C: Cost> Ancestors<K, C> {
    pub fn new() -> Self {
        Ancestors(Vec::new())
    }

    /// Moves to the node at `depth`, unless an ancestor of the same cost has its key.
    pub fn enter(&mut self, key: K, cost: C, depth: usize) -> bool {
        self.0.truncate(depth);
        if self.0.iter().rev().take_while(|it| it.cost == cost).any(|it| *it.key == key) {
            return false;
        }
        let own = 2 * size_of::<(Ancestor<K, C>, usize)>() + size_of::<K>() + heap_bytes(&key);
        self.0.push(Ancestor { key: Arc::new(key), cost, bytes: self.bytes() + own });
        true
    }

    pub fn bytes(&self) -> usize {
        self.0.last().map_or(0, |it| it.bytes)
    }

    pub fn fork(&self) -> Self {
        Ancestors(self.0.iter().map(|it| Ancestor { key: it.key.clone(), ..*it }).collect())
    }
}
