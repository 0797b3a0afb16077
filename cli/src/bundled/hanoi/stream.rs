//! Output that may never end: it obeys the limits and Ctrl-C as a search does.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::HumanCount;
use ransack::Stop;

use crate::shell::{Context, Exit, LimitArgs, Watch, output};

const REPORT_EVERY: Duration = Duration::from_millis(100);

pub struct Stream<'a> {
    watch: Watch<'a>,
    limits: LimitArgs,
    /// How many moves there are in all, if a progress bar could show that.
    total: Option<u64>,
    admitted: u64,
    began: Instant,
    next_report: Duration,
    stop: Stop,
}

impl<'a> Stream<'a> {
    pub fn new(context: &'a Context, limits: LimitArgs, total: Option<u64>) -> Self {
        Stream {
            watch: context.watch_stream("printing"),
            limits,
            total,
            admitted: 0,
            began: Instant::now(),
            next_report: Duration::ZERO,
            stop: Stop::Exhausted,
        }
    }

    /// How many of the next `moves` may be printed. Once that is fewer, the stream has stopped.
    pub fn admit(&mut self, moves: usize) -> usize {
        let elapsed = self.began.elapsed();
        if elapsed >= self.next_report {
            self.next_report = elapsed + REPORT_EVERY;
            let fraction = self.total.map(|total| self.admitted as f64 / total as f64);
            self.watch.report(fraction, &format!("{} moves", HumanCount(self.admitted)));
        }
        let (room, stop) = match self.interruption() {
            Some(stop) => (0, stop),
            None => (self.limits.node_limit.unwrap_or(u64::MAX) - self.admitted, Stop::NodeLimit),
        };
        if room < moves as u64 {
            self.stop = stop;
        }
        let admitted = room.min(moves as u64);
        self.admitted += admitted;
        admitted as usize
    }

    /// Ctrl-C or the time limit, if either has come.
    pub fn interruption(&self) -> Option<Stop> {
        if self.watch.is_cancelled() {
            return Some(Stop::Cancelled);
        }
        self.limits
            .time_limit
            .filter(|&limit| self.began.elapsed() >= limit)
            .map(|_| Stop::TimeLimit)
    }

    pub fn has_stopped(&self) -> bool {
        !self.stop.is_complete()
    }

    /// The exit status. If the output was cut short, this says so on stderr.
    pub fn finish(self) -> Exit {
        drop(self.watch);
        if self.stop.is_complete() {
            return Exit::Yes;
        }
        output::note(format_args!("partial result: the output {}", self.stop));
        if self.stop == Stop::Cancelled { Exit::Interrupted } else { Exit::Partial }
    }
}

/// Standard output with no buffer. The usual one scans for line feeds and splits writes at them.
#[cfg(unix)]
pub fn unbuffered_stdout() -> io::Result<impl Write> {
    use std::os::fd::AsFd;

    Ok(std::fs::File::from(io::stdout().as_fd().try_clone_to_owned()?))
}

#[cfg(not(unix))]
pub fn unbuffered_stdout() -> io::Result<impl Write> {
    Ok(io::stdout().lock())
}
