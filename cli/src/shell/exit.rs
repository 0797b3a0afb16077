//! Exit statuses.

use std::{io, process::ExitCode};

use ransack::Stop;

use super::output;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// Done; the answer is yes, or the question was not yes or no.
    Yes = 0,
    /// Done; the answer is no.
    No = 1,
    BadInput = 2,
    /// Stopped by a limit.
    Partial = 3,
    Interrupted = 130,
}

impl Exit {
    pub fn answer(yes: bool) -> Exit {
        if yes { Exit::Yes } else { Exit::No }
    }

    /// `self` if the search finished. Otherwise says on stderr that the result is partial, and
    /// why, and gives the status for that.
    pub fn unless_stopped(self, stop: Stop) -> Exit {
        if stop.is_complete() {
            return self;
        }
        match stop {
            // The engine's own advice names methods, not flags.
            Stop::TooDeep => output::note(
                "partial result: the search went millions of moves deep, so the puzzle may have \
                 cycles; use the command `shortest` or `cheapest --method a-star`, give IDA* a \
                 --table, or give `solve` or `count` --distinct or --depth-limit",
            ),
            Stop::Overflow => output::note(
                "partial result: the count does not fit 64 bits; `tally` and `count --method layers` \
                 have no such limit",
            ),
            Stop::Cycle => output::note(
                "partial result: the search met a cycle, so the paths have no end; give `count` \
                 --depth-limit",
            ),
            _ => output::note(format_args!("partial result: the search {stop}")),
        }
        if stop == Stop::Cancelled { Exit::Interrupted } else { Exit::Partial }
    }

    /// Reports `error`, unless it only means that the reader of our output has gone.
    pub(super) fn from_error(error: &anyhow::Error) -> Exit {
        let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
        if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return Exit::Yes;
        }
        match error.downcast_ref::<clap::Error>() {
            Some(usage) => drop(usage.print()),
            None => output::error(format_args!("{error:#}")),
        }
        Exit::BadInput
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> ExitCode {
        ExitCode::from(exit as u8)
    }
}
