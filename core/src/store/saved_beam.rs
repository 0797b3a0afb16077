//! What beam search saves: its pass, down to the last state expanded.

use super::format::{BeamProgress, Choice, Kind, Owner, Snapshot};
use super::paths;
use super::saved::{Resumable, restore_best, save_best};
use crate::optimize::beam::ancestry::{Ancestry, Edge};
use crate::optimize::beam::{Beam, Dropped, Pass, SharesBeam};
use crate::problem::{Objective, Problem, bound_of, moves_of};

/// A restored layer is expanded again in batches of this many states.
const BATCH: usize = 4096;

impl<P: Objective, S: SharesBeam<P>> Resumable<P> for Beam<'_, P, S> {
    fn describe(&self, owner: &mut Owner) {
        owner.question = Kind::Beam;
        (owner.beat, owner.width) = (self.bounds.beat_text(), self.only_width);
    }

    fn save(&mut self, problem: &P, snapshot: &mut Snapshot) -> Option<()> {
        save_best(&self.bounds, problem, snapshot)?;
        if self.bounds.has_gap(problem) {
            let store = |dropped: &Option<Dropped<P::Score>>| match dropped {
                Some(dropped) => paths::store_path(problem, &dropped.path).map(Some),
                None => Some(None),
            };
            let Pass { width, depth, is_narrow, .. } = self.pass;
            let layer = self.layers.parents.entries.len();
            snapshot.beam = Some(BeamProgress {
                width,
                depth,
                is_narrow,
                ancestry: self.pass.ancestry.pruned(layer),
                layer,
                expanded: self.layers.expanded,
                dropped: store(&self.pass.dropped)?,
                tightest: store(&self.tightest)?,
                finished_width: self.finished_width,
            });
        }
        Some(())
    }

    fn restore(&mut self, problem: &P, snapshot: &Snapshot) -> Option<()> {
        restore_best(&mut self.bounds, problem, snapshot)?;
        let Some(saved) = &snapshot.beam else {
            (self.bounds.is_proven, self.pass.width) = (true, 0);
            return Some(());
        };
        let restore = |path: &Option<Vec<Choice>>| match path {
            Some(path) => {
                let bound = bound_of(problem, &paths::restore_state(problem, path)?);
                Some(Some(Dropped { bound, path: path.iter().map(|it| it.0).collect() }))
            }
            None => Some(None),
        };
        let BeamProgress { width, depth, is_narrow, layer, expanded, .. } = *saved;
        if width == 0 || expanded > layer {
            return None;
        }
        let (ancestry, dropped) = (Ancestry::new(saved.ancestry.clone()), restore(&saved.dropped)?);
        self.pass = Pass { width, depth, ancestry, dropped, is_narrow };
        (self.tightest, self.finished_width) = (restore(&saved.tightest)?, saved.finished_width);
        self.bounds.tighten(problem, self.tightest.as_ref().and_then(|it| it.bound.clone()));
        self.set_layer(problem, last_states(problem, &saved.ancestry, layer)?);
        // The children of a half-expanded layer are quicker to make again than to store.
        while self.layers.expanded < expanded {
            self.expand(problem, BATCH.min(expanded - self.layers.expanded));
        }
        Some(())
    }
}

/// The states of the last `count` nodes of an ancestry, or `None` if it does not fit the puzzle.
fn last_states<P: Problem>(problem: &P, edges: &[Edge], count: usize) -> Option<Vec<P::State>> {
    let mut last_child = vec![0; edges.len()];
    for (node, &(parent, _)) in edges.iter().enumerate().skip(1) {
        *last_child.get_mut(parent as usize)? = node;
    }
    // A state is freed with its last child, so that only about a layer is held at once.
    let mut states = vec![Some(problem.start())];
    for (node, &(parent, index)) in edges.iter().enumerate().skip(1) {
        let held = states.get_mut(parent as usize)?;
        let from = held.as_ref()?;
        let state = problem.apply(from, moves_of(problem, from).get(index as usize)?);
        held.take_if(|_| last_child[parent as usize] == node);
        states.push(Some(state));
    }
    let first = edges.len().checked_sub(count).filter(|_| !edges.is_empty())?;
    states.drain(first..).collect()
}
