//! The gate of depth-first search that visits each state once.

use std::fmt;

use super::table::Table;
use crate::engine::{Admit, Gate};
use crate::{Controls, Keyed};

/// Remembers the least depth at which each key was reached.
pub struct Unseen<K> {
    depths: Table<K, usize>,
    memory_limit: u64,
    has_depth_limit: bool,
}

impl<K: Eq + std::hash::Hash> Unseen<K> {
    pub(crate) fn new(controls: &Controls<'_>) -> Self {
        let (memory_limit, has_depth_limit) =
            (controls.limits.memory, controls.limits.depth.is_some());
        Unseen { depths: Table::new(), memory_limit, has_depth_limit }
    }
}

impl<P: Keyed> Gate<P> for Unseen<P::Key> {
    const REMEMBERS: bool = true;

    #[inline]
    fn admit(&mut self, problem: &P, state: &P::State, depth: usize) -> Admit {
        let Some(room) = self.memory_limit.checked_sub(self.depths.bytes() as u64) else {
            return Admit::Halt(crate::Stop::MemoryLimit);
        };
        match self.depths.insert_new(problem.key(state), depth, room) {
            Ok(None) => Admit::Visit,
            // From here the limit lets the search reach further than it did before.
            Ok(Some(least)) if self.has_depth_limit && depth < *least => {
                *least = depth;
                Admit::PassThrough
            }
            Ok(Some(_)) => Admit::Reject,
            Err(stop) => Admit::Halt(stop),
        }
    }

    fn bytes(&self) -> usize {
        self.depths.bytes()
    }
}

impl<K> fmt::Debug for Unseen<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unseen").finish_non_exhaustive()
    }
}
