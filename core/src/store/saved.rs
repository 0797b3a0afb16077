//! What each strategy saves.

use std::path::Path;

use super::Error;
use super::format::{Choice, Kind, Owner, Snapshot};
use super::paths::{self, Replayer};
use crate::control::{Monitor, Stop, Strategy};
use crate::depth_first::engine::{Pass, Scheduler, Segment, Status, Traversal, frontier::Frontier};
use crate::depth_first::stream::Buffer;
use crate::depth_first::totals::{Count, CountStates};
use crate::optimize::bounds::Bounds;
use crate::optimize::branch_and_bound::{Bounding, BranchAndBound};
use crate::optimize::incumbent::{Incumbent, Kept};
use crate::problem::{Copying, Objective, Problem, score_of};

/// Why a search was not saved or restored.
pub(crate) enum Unfit {
    /// The puzzle does not offer the moves that it once did.
    Moves,
    /// Serde's reason.
    Total(String),
    /// A limit cut a long reload short.
    Stopped(Stop),
}

impl From<Stop> for Unfit {
    fn from(stop: Stop) -> Self {
        Unfit::Stopped(stop)
    }
}

impl Unfit {
    /// The error of the file at `path`.
    pub fn at(self, path: &Path) -> Error {
        match self {
            Unfit::Total(reason) => Error::Total { path: path.into(), reason },
            Unfit::Moves | Unfit::Stopped(_) => Error::MovesChanged { path: path.into() },
        }
    }
}

pub(crate) type Restored = Result<(), Unfit>;

/// A strategy that can be saved between rounds.
pub(crate) trait Resumable<P>: Strategy<P> {
    /// Writes the strategy's question into `owner`, so that the file of any other search is
    /// refused.
    fn describe(&self, owner: &mut Owner);

    fn save(&mut self, problem: &P, snapshot: &mut Snapshot) -> Result<(), Unfit>;

    /// Takes the place of [`Strategy::start`].
    fn restore(&mut self, problem: &P, snapshot: &Snapshot, monitor: &mut Monitor<'_>) -> Restored;

    /// Takes in the solution that other jobs have shared. Returns this job's solution, if that is
    /// better.
    fn exchange(&mut self, _problem: &P, _shared: Option<&[Choice]>) -> Option<Vec<Choice>> {
        None
    }
}

fn save_segments<P: Problem, T: Traversal<P, W>, W>(
    segments: &mut [Segment<T, W>],
    problem: &P,
    snapshot: &mut Snapshot,
) -> Result<(), Unfit> {
    segments.iter_mut().for_each(|segment| segment.work.unload(problem));
    let frames = segments.iter().flat_map(|segment| segment.work.frontier().frames());
    snapshot.pending = paths::store(problem, frames).ok_or(Unfit::Moves)?;
    snapshot.cut = segments.iter().any(|segment| segment.counts.cut);
    Ok(())
}

fn restore_pass<P: Problem, T: Traversal<P, W>, W, S>(
    pass: &mut Pass<T, W, S>,
    problem: &P,
    snapshot: &Snapshot,
) -> Option<()> {
    let (frontier, segment) = (paths::restore(problem, &snapshot.pending)?, &mut pass.segments[0]);
    pass.whole = Some(if snapshot.owner.job.is_some() { frontier.share() } else { 1.0 });
    segment.status = if frontier.is_empty() { Status::Done } else { Status::Ready };
    (segment.work, segment.counts.cut) = (T::new(frontier), snapshot.cut);
    Some(())
}

/// An observer that counts.
pub(crate) trait HasCount {
    fn count(&mut self) -> &mut Count;
}

impl HasCount for Count {
    fn count(&mut self) -> &mut Count {
        self
    }
}

impl<P> HasCount for CountStates<'_, P> {
    fn count(&mut self) -> &mut Count {
        &mut self.0
    }
}

impl<P: Problem, T: Traversal<P, W>, W: HasCount, S: Scheduler<P, T, W>> Resumable<P>
    for Pass<T, W, S>
{
    fn describe(&self, owner: &mut Owner) {
        owner.question = Kind::Count;
    }

    fn save(&mut self, problem: &P, snapshot: &mut Snapshot) -> Result<(), Unfit> {
        for segment in &mut self.segments {
            snapshot.surplus += segment.observer.count().surplus;
        }
        save_segments(&mut self.segments, problem, snapshot)
    }

    fn restore(&mut self, problem: &P, snapshot: &Snapshot, _: &mut Monitor<'_>) -> Restored {
        self.segments[0].observer.count().surplus = snapshot.surplus;
        restore_pass(self, problem, snapshot).ok_or(Unfit::Moves)
    }
}

/// A thread may find a solution while earlier subtrees are still to be searched. That solution's
/// segment is then the last, and the file has only the work before it.
impl<P: Problem, T: Traversal<P, Buffer<P>>, S: Scheduler<P, T, Buffer<P>>> Resumable<P>
    for Pass<T, Buffer<P>, S>
{
    fn describe(&self, owner: &mut Owner) {
        owner.question = Kind::First;
    }

    fn save(&mut self, problem: &P, snapshot: &mut Snapshot) -> Result<(), Unfit> {
        let mut earlier = self.segments.len();
        if let Some(found) = self.segments.last().filter(|it| !it.observer.solutions.is_empty()) {
            let path = paths::store_path(problem, &found.observer.last_path);
            (snapshot.best, earlier) = (Some(path.ok_or(Unfit::Moves)?), earlier - 1);
        }
        save_segments(&mut self.segments[..earlier], problem, snapshot)
    }

    fn restore(&mut self, problem: &P, snapshot: &Snapshot, monitor: &mut Monitor<'_>) -> Restored {
        restore_pass(self, problem, snapshot).ok_or(Unfit::Moves)?;
        let Some(choices) = &snapshot.best else { return Ok(()) };
        let mut replayer =
            Replayer::<P, T::Restoration>::along(problem, choices).ok_or(Unfit::Moves)?;
        let mut found = Segment::new(T::new(Frontier::new()), Buffer::FIRST, T::BATCH_SIZE);
        found.observer.solutions.push_back(replayer.solution());
        found.observer.last_path = choices.iter().map(|choice| choice.0).collect();
        (found.status, found.counts.solutions) = (Status::Halted(Stop::Found), 1);
        monitor.resumed.solutions = 0;
        self.segments.push(found);
        Ok(())
    }
}

/// The question of a depth-first search for good solutions, with its score to beat.
pub(super) fn asked<P: Objective>(bounds: &Bounds<'_, P>) -> (Kind, Option<String>) {
    let question = if bounds.kept.is_some() { Kind::AtLeast } else { Kind::Best };
    (question, bounds.beat_text())
}

pub(super) fn save_best<P: Objective>(
    bounds: &Bounds<'_, P>,
    problem: &P,
    snapshot: &mut Snapshot,
) -> Option<()> {
    if let Some(best) = &bounds.incumbent {
        snapshot.best = Some(paths::store_path(problem, &best.indices())?);
    }
    snapshot.kept = store_kept(bounds, problem)?;
    Some(())
}

pub(super) fn store_kept<P: Objective>(
    bounds: &Bounds<'_, P>,
    problem: &P,
) -> Option<Vec<Vec<Choice>>> {
    let Some(runs) = &bounds.kept else { return Some(Vec::new()) };
    let mut replayer = Replayer::<P, Copying>::new(problem);
    runs.iter().flatten().map(|kept| replayer.go_to(&kept.indices)).collect()
}

/// `tick` is called before each of the kept solutions.
pub(super) fn restore_best<P: Objective>(
    bounds: &mut Bounds<'_, P>,
    problem: &P,
    snapshot: &Snapshot,
    tick: &mut dyn FnMut() -> Result<(), Stop>,
) -> Restored {
    if let Some(choices) = &snapshot.best {
        bounds.offer(problem, restore_incumbent(problem, choices).ok_or(Unfit::Moves)?);
    }
    if snapshot.kept.is_empty() {
        return Ok(());
    }
    let (mut replayer, mut run) = (Replayer::<P, Copying>::new(problem), Vec::new());
    let restored = snapshot.kept.iter().try_for_each(|choices| {
        tick()?;
        let indices = Vec::from_iter(choices.iter().map(|choice| choice.0));
        replayer.go_to(&indices).filter(|now| now == choices).ok_or(Unfit::Moves)?;
        let solution = replayer.solution();
        let score = score_of(problem, &solution.state).ok_or(Unfit::Moves)?;
        run.push(Kept::new(solution, score, indices));
        Ok(())
    });
    bounds.keep(problem, run);
    restored
}

fn restore_incumbent<P: Objective>(problem: &P, choices: &[Choice]) -> Option<Incumbent<P>> {
    let score = score_of(problem, &paths::restore_state(problem, choices)?)?;
    Some(Incumbent::at(choices.iter().map(|choice| choice.0).collect(), score))
}

impl<P: Objective, S, T: Traversal<P, Bounding<P>>> Resumable<P> for BranchAndBound<'_, P, S, T>
where
    S: Scheduler<P, T, Bounding<P>>,
{
    fn describe(&self, owner: &mut Owner) {
        (owner.question, owner.beat) = asked(&self.bounds);
    }

    fn save(&mut self, problem: &P, snapshot: &mut Snapshot) -> Result<(), Unfit> {
        self.share_incumbent(problem);
        save_best(&self.bounds, problem, snapshot).ok_or(Unfit::Moves)?;
        save_segments(&mut self.pass.segments, problem, snapshot)
    }

    fn restore(&mut self, problem: &P, snapshot: &Snapshot, monitor: &mut Monitor<'_>) -> Restored {
        restore_pass(&mut self.pass, problem, snapshot).ok_or(Unfit::Moves)?;
        restore_best(&mut self.bounds, problem, snapshot, &mut || monitor.tick_aside())?;
        self.share_incumbent(problem);
        Ok(())
    }

    fn exchange(&mut self, problem: &P, shared: Option<&[Choice]>) -> Option<Vec<Choice>> {
        let shared = shared.and_then(|choices| restore_incumbent(problem, choices));
        let shared_path = shared.as_ref().map(Incumbent::indices);
        shared.into_iter().for_each(|it| self.bounds.offer(problem, it));
        self.share_incumbent(problem);
        let own = self.bounds.incumbent.as_ref()?.indices();
        (Some(&own) != shared_path.as_ref()).then(|| paths::store_path(problem, &own))?
    }
}
