//! What each strategy saves.

use super::format::{Choice, Kind, Owner, Snapshot};
use super::paths::{self, Route};
use crate::control::{Monitor, Stop, Strategy};
use crate::depth_first::engine::{Pass, Scheduler, Status, Traversal};
use crate::depth_first::enumerate::Count;
use crate::optimize::bounds::Bounds;
use crate::optimize::branch_and_bound::{Bounding, BranchAndBound};
use crate::optimize::incumbent::{Incumbent, Kept};
use crate::problem::{Copying, Objective, Problem, score_of};

/// The error is the limit that cut a long reload short, or `None` if the file does not fit the puzzle.
pub(crate) type Restored = Result<(), Option<Stop>>;

/// A strategy that can be saved between rounds. Saving gives `None` if the puzzle does not
/// offer the moves that it once did.
pub(crate) trait Resumable<P>: Strategy<P> {
    /// Says what it asks, so that the file of any other search is refused.
    fn describe(&self, owner: &mut Owner);

    fn save(&mut self, problem: &P, snapshot: &mut Snapshot) -> Option<()>;

    /// Takes the place of [`Strategy::start`].
    fn restore(&mut self, problem: &P, snapshot: &Snapshot, monitor: &mut Monitor<'_>) -> Restored;

    /// Takes in the solution that other jobs have shared. Returns its own, if that is better.
    fn exchange(&mut self, _problem: &P, _shared: Option<&[Choice]>) -> Option<Vec<Choice>> {
        None
    }
}

fn save_pass<P: Problem, T: Traversal<P, W>, W, S>(
    pass: &mut Pass<T, W, S>,
    problem: &P,
    snapshot: &mut Snapshot,
) -> Option<()> {
    pass.segments.iter_mut().for_each(|segment| segment.work.unload(problem));
    let frames = pass.segments.iter().flat_map(|segment| segment.work.frontier().frames());
    snapshot.pending = paths::store(problem, frames)?;
    snapshot.cut = pass.segments.iter().any(|segment| segment.counts.cut);
    Some(())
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

impl<P: Problem, T: Traversal<P, Count>, S: Scheduler<P, T, Count>> Resumable<P>
    for Pass<T, Count, S>
{
    fn describe(&self, owner: &mut Owner) {
        owner.question = Kind::Count;
    }

    fn save(&mut self, problem: &P, snapshot: &mut Snapshot) -> Option<()> {
        save_pass(self, problem, snapshot)
    }

    fn restore(&mut self, problem: &P, snapshot: &Snapshot, _: &mut Monitor<'_>) -> Restored {
        restore_pass(self, problem, snapshot).ok_or(None)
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
    let mut route = Route::<P, Copying>::new(problem);
    runs.iter().flatten().map(|kept| route.go_to(&kept.indices)).collect()
}

/// `tick` is called before each of the kept solutions.
pub(super) fn restore_best<P: Objective>(
    bounds: &mut Bounds<'_, P>,
    problem: &P,
    snapshot: &Snapshot,
    tick: &mut dyn FnMut() -> Result<(), Stop>,
) -> Restored {
    if let Some(choices) = &snapshot.best {
        bounds.offer(problem, restore_incumbent(problem, choices).ok_or(None)?);
    }
    if snapshot.kept.is_empty() {
        return Ok(());
    }
    let (mut route, mut run) = (Route::<P, Copying>::new(problem), Vec::new());
    let restored = snapshot.kept.iter().try_for_each(|choices| {
        tick()?;
        let indices = Vec::from_iter(choices.iter().map(|choice| choice.0));
        route.go_to(&indices).filter(|now| now == choices).ok_or(None)?;
        let solution = route.solution();
        let score = score_of(problem, &solution.state).ok_or(None)?;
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

    fn save(&mut self, problem: &P, snapshot: &mut Snapshot) -> Option<()> {
        self.share_incumbent(problem);
        save_best(&self.bounds, problem, snapshot)?;
        save_pass(&mut self.pass, problem, snapshot)
    }

    fn restore(&mut self, problem: &P, snapshot: &Snapshot, monitor: &mut Monitor<'_>) -> Restored {
        restore_pass(&mut self.pass, problem, snapshot).ok_or(None)?;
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
