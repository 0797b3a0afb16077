//! What beam search saves: its pass, down to the last state expanded.

use super::format::{BeamProgress, Choice, Kind, Owner, Snapshot};
use super::paths;
use super::saved::{Restored, Resumable, Unfit, restore_best, save_best};
use crate::control::{Monitor, Stop};
use crate::optimize::beam::ancestry::{Ancestry, Edge};
use crate::optimize::beam::{Beam, Dropped, Pass, SharesBeam};
use crate::problem::{Objective, Problem, bound_of, moves_of};

impl<P: Objective, S: SharesBeam<P>> Resumable<P> for Beam<'_, P, S> {
    fn describe(&self, owner: &mut Owner) {
        owner.question = Kind::Beam;
        (owner.beat, owner.width) = (self.bounds.beat_text(), self.only_width);
    }

    fn save(&mut self, problem: &P, snapshot: &mut Snapshot) -> Result<(), Unfit> {
        self.write_paths();
        save_best(&self.bounds, problem, snapshot).ok_or(Unfit::Moves)?;
        if self.bounds.has_gap(problem) {
            let store = |dropped: &Option<Dropped<P::Score>>| match dropped {
                Some(dropped) => {
                    paths::store_path(problem, &dropped.path).map(Some).ok_or(Unfit::Moves)
                }
                None => Ok(None),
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
        Ok(())
    }

    fn restore(&mut self, problem: &P, snapshot: &Snapshot, monitor: &mut Monitor<'_>) -> Restored {
        restore_best(&mut self.bounds, problem, snapshot, &mut || Ok(()))?;
        let Some(saved) = &snapshot.beam else {
            (self.bounds.is_proven, self.pass.width) = (true, 0);
            return Ok(());
        };
        let restore = |path: &Option<Vec<Choice>>| -> Result<_, Unfit> {
            match path {
                Some(path) => {
                    let bound = bound_of(
                        problem,
                        &paths::restore_state(problem, path).ok_or(Unfit::Moves)?,
                    );
                    Ok(Some(Dropped { bound, path: path.iter().map(|it| it.0).collect() }))
                }
                None => Ok(None),
            }
        };
        let BeamProgress { width, depth, is_narrow, layer, expanded, .. } = *saved;
        if width == 0 || expanded > layer {
            return Err(Unfit::Moves);
        }
        let (ancestry, dropped) = (Ancestry::new(saved.ancestry.clone()), restore(&saved.dropped)?);
        self.pass = Pass { width, depth, ancestry, dropped, is_narrow };
        (self.tightest, self.finished_width) = (restore(&saved.tightest)?, saved.finished_width);
        self.bounds.tighten(problem, self.tightest.as_ref().and_then(|it| it.bound.clone()));
        self.set_layer(problem, last_states(problem, &saved.ancestry, layer, monitor)?);
        // The children of a half-expanded layer are quicker to make again than to store.
        while self.layers.expanded < expanded {
            match self.expand(problem, expanded - self.layers.expanded, monitor) {
                // This run has less memory than the last.
                Err(Stop::MemoryLimit) => return Ok(self.narrow(problem)?),
                expanded => expanded.map(drop)?,
            }
        }
        Ok(())
    }
}

/// The states of the last `count` nodes of an ancestry.
fn last_states<P: Problem>(
    problem: &P,
    edges: &[Edge],
    count: usize,
    monitor: &mut Monitor<'_>,
) -> Result<Vec<P::State>, Unfit> {
    let mut last_child = vec![0; edges.len()];
    for (node, &(parent, _)) in edges.iter().enumerate().skip(1) {
        *last_child.get_mut(parent as usize).ok_or(Unfit::Moves)? = node;
    }
    // A state is freed with its last child, so that only about a layer is held at once.
    let mut states = vec![Some(problem.start())];
    for (node, &(parent, index)) in edges.iter().enumerate().skip(1) {
        monitor.tick_aside()?;
        let held = states.get_mut(parent as usize).ok_or(Unfit::Moves)?;
        let from = held.as_ref().ok_or(Unfit::Moves)?;
        let state =
            problem.apply(from, moves_of(problem, from).get(index as usize).ok_or(Unfit::Moves)?);
        held.take_if(|_| last_child[parent as usize] == node);
        states.push(Some(state));
    }
    let first = edges.len().checked_sub(count).filter(|_| !edges.is_empty()).ok_or(Unfit::Moves)?;
    states.drain(first..).map(|state| state.ok_or(Unfit::Moves)).collect()
}
