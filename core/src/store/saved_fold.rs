//! What a fold or a tally saves: a list of stretches, each with its total and the work that it has left.
//!
//! A merge need not commute, so totals are joined only where nothing lies between them in move
//! order. Threads leave gaps that are filled later, and a job has subtrees from all over the tree.
//!
//! ```text
//! move order ──▶  [ total │ pending ][ total ][ total │ pending ]    another job's    [ total ]
//! place            0,2                0,2      0,2                   0,3              1,0
//! ```

use serde::{Serialize, de::DeserializeOwned};

use super::format::{self, Choice, Kind, Owner, Snapshot, Stretch, Subtrees};
use super::paths::{self, Replayer};
use super::saved::{Resumable, Unfit};
use crate::control::{Fork, Monitor, StateVisitor, Stop, Strategy, Visitor};
use crate::depth_first::engine::{Pass, Scheduler, Status, Traversal};
use crate::depth_first::enumerate::{Fold, NodeOf, Visit, VisitStates};
use crate::depth_first::totals::{Buckets, Sums};
use crate::problem::{Copying, Problem, Tallied};

/// An observer whose result can be saved. Its forks are empty.
pub(crate) trait Total<P: Problem>: Fork {
    type Value: Serialize + DeserializeOwned;

    fn value(&mut self) -> &mut Self::Value;

    fn add(&mut self, solution: NodeOf<'_, P>);
}

impl<P: Problem, T: Serialize + DeserializeOwned, F, A> Total<P> for Visit<Fold<T, F, A>>
where
    Fold<T, F, A>: Visitor<P::State, P::Move> + Fork,
{
    type Value = T;

    fn value(&mut self) -> &mut T {
        self.0.value()
    }
    fn add(&mut self, solution: NodeOf<'_, P>) {
        self.0.visit(solution);
    }
}

impl<P: Problem, T: Serialize + DeserializeOwned, F, A> Total<P> for Fold<T, F, A>
where
    Self: StateVisitor<P::State> + Fork,
{
    type Value = T;

    fn value(&mut self) -> &mut T {
        Fold::value(self)
    }
    fn add(&mut self, solution: NodeOf<'_, P>) {
        StateVisitor::visit(self, solution.state(), true);
    }
}

impl<P: Problem, V: Total<P>> Total<P> for VisitStates<V> {
    type Value = V::Value;

    fn value(&mut self) -> &mut V::Value {
        self.0.value()
    }
    fn add(&mut self, solution: NodeOf<'_, P>) {
        self.0.add(solution);
    }
}

impl<P: Tallied<Bucket: Serialize + DeserializeOwned>> Total<P> for Buckets<'_, P> {
    type Value = Sums<P::Bucket>;

    fn value(&mut self) -> &mut Sums<P::Bucket> {
        &mut self.sums
    }
    fn add(&mut self, solution: NodeOf<'_, P>) {
        Buckets::add(self, solution.state());
    }
}

/// Searches the stretches in turn, each on all the threads.
pub(crate) struct SavedFold<T, W, S> {
    question: Kind,
    threads: S,
    empty: W,
    /// The places and totals of the stretches before those that are `left`.
    done: Vec<(Vec<usize>, W)>,
    /// The last comes next.
    left: Vec<(Vec<usize>, Pass<T, W, S>)>,
    /// The share of the tree that counts as the whole, for progress.
    whole: f64,
    is_cut: bool,
}

impl<T, W, S> SavedFold<T, W, S> {
    pub fn new(question: Kind, threads: S, empty: W) -> Self {
        let (done, left) = (Vec::new(), Vec::new());
        SavedFold { question, threads, empty, done, left, whole: 1.0, is_cut: false }
    }
}

fn join<W: Fork>(done: &mut Vec<(Vec<usize>, W)>, place: Vec<usize>, total: W) {
    match done.last_mut() {
        Some((last, earlier)) if *last == place => earlier.merge(total),
        _ => done.push((place, total)),
    }
}

impl<P: Problem, T: Traversal<P, W>, W: Total<P>, S: Scheduler<P, T, W>> Strategy<P>
    for SavedFold<T, W, S>
{
    type Answer = W;

    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let mut pass = Pass { keeps_paths: true, ..Pass::new(self.threads, self.empty.fork()) };
        let started = pass.start(problem, monitor);
        self.left.push((Vec::new(), pass));
        started
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let Some(((_, pass), later)) = self.left.split_last_mut() else {
            return Err(if self.is_cut { Stop::DepthLimit } else { Stop::Exhausted });
        };
        pass.whole = Some(self.whole);
        pass.share_elsewhere = later.iter().map(|(_, it)| it.share_left()).sum();
        match pass.round(problem, monitor) {
            Err(stop @ (Stop::Exhausted | Stop::DepthLimit)) => {
                self.is_cut |= stop == Stop::DepthLimit;
                // The next pass reports only its own solutions.
                monitor.resumed.solutions += std::mem::take(&mut monitor.solutions);
                if let Some((place, mut pass)) = self.left.pop() {
                    join(&mut self.done, place, pass.finish(problem));
                }
                Ok(())
            }
            searched => searched,
        }
    }

    fn finish(&mut self, problem: &P) -> W {
        let mut total = self.empty.fork();
        self.done.drain(..).for_each(|(_, part)| total.merge(part));
        self.left.drain(..).rev().for_each(|(_, mut pass)| total.merge(pass.finish(problem)));
        total
    }
}

impl<P: Problem, T: Traversal<P, W>, W: Total<P>, S: Scheduler<P, T, W>> Resumable<P>
    for SavedFold<T, W, S>
{
    fn describe(&self, owner: &mut Owner) {
        owner.question = self.question.clone();
    }

    fn save(&mut self, problem: &P, snapshot: &mut Snapshot) -> Result<(), Unfit> {
        snapshot.cut = self.is_cut;
        let mut keep = |place: &[usize], total: &mut W, pending| {
            let total = Some(format::write_total(total.value()).map_err(Unfit::Total)?);
            snapshot.stretches.push(Stretch {
                place: place.into(),
                total,
                solution: None,
                pending,
            });
            Ok::<(), Unfit>(())
        };
        for (place, total) in &mut self.done {
            keep(place, total, Vec::new())?;
        }
        for (place, pass) in self.left.iter_mut().rev() {
            for segment in &mut pass.segments {
                segment.work.unload(problem);
                let pending = paths::store(problem, segment.work.frontier().frames());
                keep(place, &mut segment.observer, pending.ok_or(Unfit::Moves)?)?;
                snapshot.cut |= segment.counts.cut;
            }
        }
        Ok(())
    }

    fn restore(
        &mut self,
        problem: &P,
        snapshot: &Snapshot,
        _: &mut Monitor<'_>,
    ) -> Result<(), Unfit> {
        for Stretch { place, total: text, solution, pending } in &snapshot.stretches {
            let mut total = self.empty.fork();
            if let Some(text) = text {
                *total.value() = format::read_total(text).map_err(Unfit::Total)?;
            }
            if let Some(choices) = solution {
                let mut replayer =
                    Replayer::<P, Copying>::along(problem, choices).ok_or(Unfit::Moves)?;
                total.add(replayer.as_solved_node());
            }
            let frontier = paths::restore(problem, pending).ok_or(Unfit::Moves)?;
            let mut pass = Pass { keeps_paths: true, ..Pass::new(self.threads, total) };
            pass.segments[0].status = if pending.is_empty() { Status::Done } else { Status::Ready };
            pass.segments[0].work = T::new(frontier);
            self.left.push((place.clone(), pass));
        }
        self.left.reverse();
        self.is_cut = snapshot.cut;
        if snapshot.owner.job.is_some() {
            self.whole = self.left.iter().map(|(_, it)| it.share_left()).sum();
        }
        Ok(())
    }
}

/// A new job's stretches, in move order: one for each of its subtrees, and for each of the
/// `solutions` above the jobs.
pub(super) fn stretches_of(pending: Vec<Subtrees>, solutions: Vec<Vec<Choice>>) -> Vec<Stretch> {
    let indices = |choices: &[Choice]| Vec::from_iter(choices.iter().map(|choice| choice.0));
    let (mut path, mut stretches) = (Vec::new(), Vec::new());
    for record in pending {
        path.truncate(record.shared);
        path.extend(&record.steps);
        let place = [indices(&path), vec![record.from]].concat();
        let pending = vec![Subtrees { shared: 0, steps: path.clone(), ..record }];
        stretches.push(Stretch { place, total: None, solution: None, pending });
    }
    for path in solutions {
        let place = indices(&path);
        stretches.push(Stretch { place, total: None, solution: Some(path), pending: Vec::new() });
    }
    stretches.sort_by(|a, b| a.place.cmp(&b.place));
    stretches
}
