//! Runs any strategy against a checkpoint: the driver is paused for each save.

use std::time::{Duration, Instant};

use super::file::{self, Writer};
use super::format::{Choice, Kind, Owner, SharedBest, Snapshot};
use super::saved::{Restored, Resumable, Unfit};
use super::{Checkpoint, Error};
use crate::control::{Controls, Driver, Monitor, Outcome, Stats, Stop, Strategy};

/// The file through which the jobs of a folder share their best solution, and how often they do.
const SHARED_BEST: &str = "best.json";
const EXCHANGE_EVERY: Duration = Duration::from_secs(2);

/// A reload may take this long under any time limit, so that a short one still gives what is saved.
const RELOAD_GRACE: Duration = Duration::from_millis(250);

/// A strategy that holds its puzzle, so that the code here need not be compiled for either.
type Erased<'s> = dyn Resumable<(), Answer = ()> + 's;

struct Borrowed<'s, P, S: ?Sized>(&'s P, &'s mut S);

impl<P, S: Strategy<P> + ?Sized> Strategy<()> for Borrowed<'_, P, S> {
    type Answer = ();

    fn start(&mut self, _: &(), monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.1.start(self.0, monitor)
    }
    fn round(&mut self, _: &(), monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.1.round(self.0, monitor)
    }
    fn finish(&mut self, _: &()) {}
}

impl<P, S: Resumable<P> + ?Sized> Resumable<()> for Borrowed<'_, P, S> {
    fn describe(&self, owner: &mut Owner) {
        self.1.describe(owner);
    }
    fn save(&mut self, _: &(), snapshot: &mut Snapshot) -> Result<(), Unfit> {
        self.1.save(self.0, snapshot)
    }
    fn restore(&mut self, _: &(), snapshot: &Snapshot, monitor: &mut Monitor<'_>) -> Restored {
        self.1.restore(self.0, snapshot, monitor)
    }
    fn exchange(&mut self, _: &(), shared: Option<&[Choice]>) -> Option<Vec<Choice>> {
        self.1.exchange(self.0, shared)
    }
}

impl Checkpoint {
    /// Runs `strategy` to a stop, from this file if it exists, and saves it there.
    pub(crate) fn drive<P, S: Resumable<P> + ?Sized>(
        &self,
        problem: &P,
        strategy: &mut S,
        controls: Controls<'_>,
    ) -> Result<Outcome<S::Answer>, Error> {
        Ok(self.run(&mut Borrowed(problem, strategy), controls)?.map(|()| strategy.finish(problem)))
    }

    fn run(&self, strategy: &mut Erased<'_>, controls: Controls<'_>) -> Result<Outcome<()>, Error> {
        // A search that halts at a solution keeps no frontier to save.
        let mut driver = Driver::new(controls.solution_limit(u64::MAX));
        let monitor = &mut driver.monitor;
        monitor.longest_round = monitor.longest_round.min(self.every);
        let mut owner = Owner::new(self.identity.0.clone(), self.job);
        owner.depth_limit = monitor.limits.depth;
        strategy.describe(&mut owner);

        let (saved, mut writer) = self.open(&owner)?;
        if let Some(saved) = saved {
            (monitor.resumed.nodes, monitor.resumed.solutions) = (saved.nodes, saved.solutions);
            monitor.resumed.resumed_nodes = saved.nodes;
            match reload(strategy, &saved, monitor) {
                // The file stays as it is, since this run has reloaded only a part of it.
                Err(Unfit::Stopped(stop)) => return Ok(Outcome::new((), stop, monitor.stats())),
                reloaded => reloaded.map_err(|it| it.at(&self.path))?,
            }
            // The first fingerprints stay, so that a changed input is reported for the rest of the
            // search.
            owner.puzzle.inputs.extend(saved.owner.puzzle.inputs);
        } else {
            driver.stop = strategy.start(&(), monitor).err();
        }
        let shares = self.job.filter(|_| owner.question == Kind::Best && writer.is_some());
        let pause_every =
            if shares.is_some() { self.every.min(EXCHANGE_EVERY) } else { self.every };
        // The first save is at once, so that a folder that cannot be written costs no work.
        let mut saved_at = None::<Instant>;
        loop {
            if let Some(job) = shares {
                self.exchange(strategy, job.split);
            }
            let is_due =
                driver.stop.is_some() || saved_at.is_none_or(|at| at.elapsed() >= self.every);
            if let Some(file) = writer.as_ref().filter(|_| is_due) {
                let Stats { nodes, solutions, .. } = driver.monitor.stats();
                let mut snapshot =
                    Snapshot { nodes, solutions, ..Snapshot::new(owner.clone(), vec![]) };
                strategy.save(&(), &mut snapshot).map_err(|it| it.at(&self.path))?;
                file.write(&snapshot)?;
                saved_at = Some(Instant::now());
                if let Some(finished) = writer.take_if(|_| snapshot.is_finished()) {
                    finished.retire();
                }
            }
            if let Some(stop) = driver.stop {
                return Ok(Outcome::new((), stop, driver.monitor.stats()));
            }
            let paused_at = Instant::now();
            driver.round(&(), strategy);
            while driver.stop.is_none() && paused_at.elapsed() < pause_every {
                driver.round(&(), strategy);
            }
        }
    }

    /// Shares the best solution with the other jobs. Sharing only saves them work, so failures are
    /// ignored, and a write that loses a race is made again at the next exchange.
    fn exchange(&self, strategy: &mut Erased<'_>, split: u32) {
        let path = self.path.with_file_name(SHARED_BEST);
        let shared = file::read::<SharedBest>(&path).ok().flatten().filter(|it| it.split == split);
        if let Some(best) = strategy.exchange(&(), shared.as_ref().map(|it| &*it.best)) {
            let _ = Writer::lock(&path).and_then(|file| file.write(&SharedBest { split, best }));
        }
    }

    /// Reads the file, and locks it unless it is finished.
    fn open(&self, owner: &Owner) -> Result<(Option<Snapshot>, Option<Writer>), Error> {
        let saved = file::read_snapshot(&self.path, owner)?;
        if saved.as_ref().is_some_and(Snapshot::is_finished) {
            return Ok((saved, None));
        }
        let writer = Writer::lock(&self.path)?;
        // Another run may have saved between that reading and the lock.
        Ok((file::read_snapshot(&self.path, owner)?, Some(writer)))
    }
}

/// Restores `saved`. Its moves were counted before, and a finished search is always read whole.
fn reload(strategy: &mut Erased<'_>, saved: &Snapshot, monitor: &mut Monitor<'_>) -> Restored {
    let limits = monitor.limits.clone();
    monitor.limits.nodes = u64::MAX;
    monitor.limits.time = limits.time.map(|time| time.max(RELOAD_GRACE));
    if saved.is_finished() {
        (monitor.limits.time, monitor.limits.cancel) = (None, None);
    }
    let restored = strategy.restore(&(), saved, monitor);
    monitor.limits = limits;
    restored
}
