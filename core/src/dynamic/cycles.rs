//! Looking for a cycle, for a search that forgets its states and so would never notice one.
//!
//! Whenever the depth has doubled, a short memoized search starts afresh. It meets a cycle as soon
//! as a path returns to one of its own states. Its length grows with the search's, so any cycle of
//! a finite puzzle is met in the end.

use super::memoized::{Memoized, Rule};
use crate::control::{Controls, Instant, Monitor, Stop, drive};
use crate::problem::{Keyed, Problem};

const FIRST_DEPTH: usize = 8;
/// A look makes no more than one move for each so many of the search's, nor more than this many
/// times the square of the depth. So it adds little to a narrow search, and nothing to a wide one.
const MOVES_PER_MOVE: u64 = 16;
const MOVES_PER_SQUARE: u64 = 4;

#[derive(Default)]
pub(super) struct CycleWatch {
    has_seen_all: bool,
}

struct NoValue;

impl<P: Problem> Rule<P> for NoValue {
    type Value = ();

    fn value(
        &mut self,
        _: &P::State,
        _: u64,
        _: &[(P::Move, u32)],
        _: &[()],
    ) -> Result<((), usize), Stop> {
        Ok(((), 0))
    }
}

impl CycleWatch {
    /// Under a depth limit, cycles do no harm.
    pub fn is_due(&self, depth: usize, monitor: &Monitor<'_>) -> bool {
        let is_doubled = depth >= FIRST_DEPTH && depth.is_power_of_two();
        is_doubled && !self.has_seen_all && monitor.limits.depth.is_none()
    }

    /// For a search that is at `depth`, and holds `bytes`.
    pub fn look<P: Keyed>(
        &mut self,
        problem: &P,
        depth: usize,
        bytes: usize,
        monitor: &Monitor<'_>,
    ) -> Result<(), Stop> {
        let controls = controls(depth as u64, monitor.room(bytes)?, monitor);
        let stop = drive(problem, &mut Memoized::<P, _>::new(NoValue), controls).stop;
        self.has_seen_all = stop == Stop::Exhausted;
        if stop == Stop::Cycle { Err(stop) } else { Ok(()) }
    }
}

fn controls<'a>(depth: u64, room: u64, monitor: &Monitor<'_>) -> Controls<'a> {
    let nodes = (monitor.nodes / MOVES_PER_MOVE).min(MOVES_PER_SQUARE * depth * depth);
    let mut controls = Controls::new().node_limit(nodes).memory_limit(room);
    controls.limits.cancel = monitor.limits.cancel.clone();
    controls.limits.time =
        monitor.deadline().map(|it| it.saturating_duration_since(Instant::now()));
    controls
}
