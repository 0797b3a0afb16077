//! A graph as DOT text, which is made while it is printed and obeys the time limit.

use std::cell::Cell;
use std::fmt;
use std::time::{Duration, Instant};

use ransack::{Outcome, Stop};

use super::{LimitArgs, output};

/// Finding states is much quicker than printing them, so a search that has used up its time gets
/// this much more to print the first of them.
const GRACE: Duration = Duration::from_millis(100);
const NODES_BETWEEN_LOOKS: usize = 64;

/// Writes a graph, and asks before each state whether to go on.
type Write<'a> = &'a dyn Fn(&mut fmt::Formatter<'_>, &dyn Fn() -> bool) -> fmt::Result;

pub struct DotText<'a> {
    write: Write<'a>,
    time: Duration,
    /// How many states have been printed.
    pub states: Cell<usize>,
    /// Why the search stopped, or once the text has been printed, why that did.
    pub stop: Cell<Stop>,
}

impl<'a> DotText<'a> {
    pub fn new<G>(found: &Outcome<G>, limits: &LimitArgs, write: Write<'a>) -> Self {
        let limit = if found.stop == Stop::Cancelled { Some(GRACE) } else { limits.time_limit };
        let time = limit.unwrap_or(Duration::MAX).saturating_sub(found.stats.elapsed).max(GRACE);
        let (states, stop) = (Cell::new(0), Cell::new(found.stop));
        DotText { write, time, states, stop }
    }
}

impl fmt::Display for DotText<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let began = Instant::now();
        let goes_on = || {
            if (self.states.get() + 1).is_multiple_of(NODES_BETWEEN_LOOKS) {
                if output::reader_has_gone() {
                    return false;
                }
                if began.elapsed() > self.time {
                    self.stop.update(|it| if it == Stop::Cancelled { it } else { Stop::TimeLimit });
                    return false;
                }
            }
            self.states.update(|states| states + 1);
            true
        };
        (self.write)(out, &goes_on)
    }
}
