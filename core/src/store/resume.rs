//! Searches that save themselves between rounds.

use std::time::Instant;

use super::file::{self, Writer};
use super::format::{Choice, Owner, Question, Snapshot};
use super::{Checkpoint, Error, paths};
use crate::engine::{self, Crew, Recursion, Run, Traced, Work};
use crate::mode::{Lockstep, Parallel, Sequential};
use crate::monitor::Monitor;
use crate::strategy::best::{BestRun, Bounding, Incumbent, share_incumbent};
use crate::strategy::watchers::Count;
use crate::{
    BestOf, Controls, Masked, Objective, Outcome, Problem, Scored, ScoredOf, Search, Stop,
};

/// A checkpoint that has been read, and locked unless it is finished.
struct Session<'c, 'a> {
    checkpoint: &'c Checkpoint,
    owner: Owner,
    saved: Option<Snapshot>,
    writer: Option<Writer>,
    monitor: Monitor<'a>,
}

impl<'c, 'a> Session<'c, 'a> {
    fn open(
        checkpoint: &'c Checkpoint,
        question: Question,
        controls: Controls<'a>,
    ) -> Result<Self, Error> {
        // A search that halts at a solution keeps no frontier to save.
        let mut monitor = Monitor::new(controls.solution_limit(u64::MAX));
        let (puzzle, depth_limit) = (checkpoint.identity.0.clone(), monitor.limits.depth);
        let owner = Owner { puzzle, question, depth_limit, job: checkpoint.job };
        let (mut saved, mut writer) = (file::read_snapshot(&checkpoint.path, &owner)?, None);
        if saved.as_ref().is_none_or(|saved| !saved.pending.is_empty()) {
            writer = Some(Writer::lock(&checkpoint.path)?);
            // Another run may have saved between that reading and the lock.
            saved = file::read_snapshot(&checkpoint.path, &owner)?;
        }
        if let Some(saved) = &saved {
            (monitor.resumed.nodes, monitor.resumed.solutions) = (saved.nodes, saved.solutions);
        }
        Ok(Session { checkpoint, owner, saved, writer, monitor })
    }

    fn moves_changed(&self) -> Error {
        Error::MovesChanged { path: self.checkpoint.path.clone() }
    }

    fn begin<P: Problem, T: Work<P, W>, W>(
        &mut self,
        problem: &P,
        watcher: W,
    ) -> Result<Run<T, W>, Error> {
        let Some(saved) = &self.saved else {
            return Ok(Run::start(problem, watcher, &mut self.monitor));
        };
        let frontier =
            paths::restore(problem, &saved.pending).ok_or_else(|| self.moves_changed())?;
        let whole = if self.owner.job.is_some() { frontier.share() } else { 1.0 };
        let mut run = Run::resume(frontier, watcher);
        run.whole = Some(whole);
        run.segments[0].tally.cut = saved.cut;
        if saved.pending.is_empty() {
            run.segments[0].status = engine::Status::Done;
        }
        Ok(run)
    }

    /// Runs to a stop. `gather` is called between rounds, and `best_path` for each save.
    fn drive<P: Problem, T: Work<P, W>, W, K>(
        mut self,
        problem: &P,
        crew: impl Crew<P, T, W>,
        mut run: Run<T, W>,
        kept: &mut K,
        gather: impl Fn(&mut Run<T, W>, &mut K),
        best_path: impl Fn(&K) -> Option<&[usize]>,
    ) -> Result<Outcome<()>, Error> {
        run.round_length = run.round_length.min(self.checkpoint.every);
        // The first save is at once, so that a folder that cannot be written costs no work.
        let (mut last_save, mut stop) = (None::<Instant>, None::<Stop>);
        loop {
            gather(&mut run, kept);
            if stop.is_some() || last_save.is_none_or(|at| at.elapsed() >= self.checkpoint.every) {
                self.save(problem, &mut run, best_path(kept))?;
                last_save = Some(Instant::now());
            }
            match stop {
                Some(stop) => return Ok(self.monitor.finish((), stop)),
                None => stop = run.round(problem, crew, &mut self.monitor),
            }
        }
    }

    fn save<P: Problem, T: Work<P, W>, W>(
        &mut self,
        problem: &P,
        run: &mut Run<T, W>,
        best: Option<&[usize]>,
    ) -> Result<(), Error> {
        let Some(writer) = &self.writer else { return Ok(()) };
        run.segments.iter_mut().for_each(|segment| segment.work.unload(problem));
        let frames = run.segments.iter().flat_map(|segment| segment.work.frontier().frames());
        let pending = paths::store(problem, frames).ok_or_else(|| self.moves_changed())?;
        let best =
            best.map(|path| paths::store_path(problem, path).ok_or_else(|| self.moves_changed()));
        let stats = self.monitor.stats();
        let snapshot = Snapshot {
            nodes: stats.nodes,
            solutions: stats.solutions,
            cut: run.segments.iter().any(|segment| segment.tally.cut),
            best: best.transpose()?,
            ..Snapshot::new(self.owner.clone(), pending)
        };
        writer.write(&snapshot)?;
        if let Some(writer) = self.writer.take_if(|_| snapshot.pending.is_empty()) {
            writer.retire();
        }
        Ok(())
    }
}

fn incumbent_at<P: Objective>(problem: &P, path: &[Choice]) -> Option<Incumbent<P>> {
    let found = paths::restore_solution(problem, path)?;
    let solution =
        Scored { score: problem.score(&found.state), state: found.state, moves: found.moves };
    Some(Incumbent { solution, path: path.iter().map(|choice| choice.0).collect() })
}

impl<P: Problem, C, O> Search<'_, P, C, O> {
    fn count_with<T: Work<P, Count>>(self, checkpoint: &Checkpoint) -> Result<Outcome<u64>, Error>
    where
        C: Crew<P, T, Count>,
    {
        let mut session = Session::open(checkpoint, Question::Count, self.controls)?;
        let run: Run<T, _> = session.begin(&self.problem, Count)?;
        let outcome =
            session.drive(&self.problem, self.threads, run, &mut (), |_, _| {}, |_| None)?;
        Ok(crate::search::counted(outcome))
    }

    fn count_in_lockstep(self, checkpoint: &Checkpoint) -> Result<Outcome<u64>, Error>
    where
        P: Masked,
        C: Crew<P, engine::Lockstep<P, Traced<P>>, Count> + Crew<P, Recursion<P>, Count>,
    {
        match self.controls.limits.depth {
            None => self.count_with::<engine::Lockstep<P, Traced<P>>>(checkpoint),
            Some(_) => self.count_with::<Recursion<P>>(checkpoint),
        }
    }

    fn best_from(self, checkpoint: &Checkpoint) -> Result<Outcome<Option<BestOf<P>>>, Error>
    where
        P: Objective,
        C: Crew<P, Recursion<P>, Bounding<P>>,
    {
        let problem = &self.problem;
        let mut session = Session::open(checkpoint, Question::Best, self.controls)?;
        let stored = session.saved.as_ref().and_then(|saved| saved.best.as_deref());
        let restored =
            stored.map(|path| incumbent_at(problem, path).ok_or_else(|| session.moves_changed()));
        let mut incumbent = restored.transpose()?;
        let run: BestRun<P> = session.begin(problem, Bounding::new())?;
        let outcome = session.drive(
            problem,
            self.threads,
            run,
            &mut incumbent,
            |run, incumbent| share_incumbent(problem, run, incumbent, &mut |_| {}),
            |incumbent| incumbent.as_ref().map(|best| &best.path[..]),
        )?;
        Ok(outcome.map(|()| incumbent.map(|best| best.solution)))
    }
}

/// # Checkpoints
///
/// With the `checkpoint` feature; [`store`](crate::store) has an example. A file resumes on any
/// number of threads, with or without lockstep. The statistics' nodes and solutions are totals
/// over all runs, while limits count afresh. A solution limit is ignored, and a depth limit must be
/// the same in every run.
impl<P: Problem> Search<'_, P> {
    /// As [`count`](Self::count), saving to `checkpoint` and resuming from it.
    ///
    /// # Errors
    /// If the file is damaged, another search's or in use, or cannot be read or written.
    pub fn count_resumable(self, checkpoint: &Checkpoint) -> Result<Outcome<u64>, Error> {
        self.count_with::<Recursion<P>>(checkpoint)
    }

    /// As [`best`](Self::best), saving to `checkpoint` and resuming from it.
    ///
    /// # Errors
    /// As for [`count_resumable`](Self::count_resumable).
    pub fn best_resumable<S>(
        self,
        checkpoint: &Checkpoint,
    ) -> Result<Outcome<Option<ScoredOf<P, S>>>, Error>
    where
        P: Objective<Score = S>,
    {
        self.best_from(checkpoint)
    }
}

impl<P: Problem<State: Send + Sync, Move: Send + Sync> + Sync> Search<'_, P, Parallel> {
    /// Counts in parallel, saving to `checkpoint` and resuming from it.
    ///
    /// # Errors
    /// If the file cannot be used.
    pub fn count_resumable(self, checkpoint: &Checkpoint) -> Result<Outcome<u64>, Error> {
        self.count_with::<Recursion<P>>(checkpoint)
    }

    /// Finds the best solution in parallel, saving to `checkpoint` and resuming from it.
    ///
    /// # Errors
    /// If the file cannot be used.
    pub fn best_resumable<S>(
        self,
        checkpoint: &Checkpoint,
    ) -> Result<Outcome<Option<ScoredOf<P, S>>>, Error>
    where
        P: Objective<Score = S>,
        S: Send + Sync,
    {
        self.best_from(checkpoint)
    }
}

impl<P: Masked> Search<'_, P, Sequential, Lockstep> {
    /// Counts in lockstep, saving to `checkpoint` and resuming from it.
    ///
    /// # Errors
    /// If the file cannot be used.
    pub fn count_resumable(self, checkpoint: &Checkpoint) -> Result<Outcome<u64>, Error> {
        self.count_in_lockstep(checkpoint)
    }
}

impl<P: Masked<State: Send + Sync, Move: Send + Sync> + Sync> Search<'_, P, Parallel, Lockstep> {
    /// Counts in lockstep and in parallel, saving to `checkpoint` and resuming from it.
    ///
    /// # Errors
    /// If the file cannot be used.
    pub fn count_resumable(self, checkpoint: &Checkpoint) -> Result<Outcome<u64>, Error> {
        self.count_in_lockstep(checkpoint)
    }
}
