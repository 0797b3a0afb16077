//! The surroundings of a running command, and the progress bar of its long work.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use ransack::{Controls, Progress};

use super::{LimitArgs, output, signals::Signals, workers::Workers};

const REDRAW_EVERY: Duration = Duration::from_millis(100);
/// Work that ends sooner than this shows no bar.
const QUIET_TIME: Duration = Duration::from_millis(400);
/// Work that is expected to be brief gets threads once it has taken this long.
const BRIEF_TIME: Duration = Duration::from_millis(20);
const BAR_STEPS: u64 = 1000;

pub struct Context {
    /// Whether `--json` was given.
    pub json: bool,
    on_terminal: bool,
    signals: &'static Signals,
    workers: Workers,
}

impl Context {
    pub(super) fn new(json: bool, workers: Workers) -> io::Result<Context> {
        Ok(Context {
            json,
            on_terminal: io::stdout().is_terminal(),
            signals: Signals::of_process()?,
            workers,
        })
    }

    /// Whether the results are for a person to read: on a terminal, and not JSON.
    pub fn for_a_person(&self) -> bool {
        !self.json && self.on_terminal
    }

    /// Begins long work. Until the watch is dropped, Ctrl-C cancels instead of exiting, and a
    /// terminal shows a progress bar. Drop it before printing results or waiting for input.
    pub fn watch(&self, activity: &'static str) -> Watch<'_> {
        self.start_threads();
        self.begin_watch(io::stderr().is_terminal().then_some(activity))
    }

    /// As [`Context::watch`], for a search that will probably end before a thread could start.
    pub fn watch_brief(&self, activity: &'static str) -> Watch<'_> {
        let mut watch = self.begin_watch(io::stderr().is_terminal().then_some(activity));
        watch.is_brief = true;
        watch
    }

    /// As [`Context::watch`], for work that prints as it goes: no bar where it would mix with that.
    pub fn watch_stream(&self, activity: &'static str) -> Watch<'_> {
        self.start_threads();
        let room_for_bar = io::stderr().is_terminal() && !self.on_terminal;
        self.begin_watch(room_for_bar.then_some(activity))
    }

    fn start_threads(&self) {
        if let Err(error) = self.signals.allow_exit().and_then(|()| self.workers.start()) {
            output::note(format_args!("going on with fewer threads: {error}"));
        }
    }

    fn begin_watch(&self, activity: Option<&'static str>) -> Watch<'_> {
        self.signals.begin_watch();
        let (bar, first_report) = (OnceLock::new(), OnceLock::new());
        Watch { context: self, is_brief: false, activity, began: Instant::now(), bar, first_report }
    }
}

pub struct Watch<'a> {
    context: &'a Context,
    is_brief: bool,
    /// The bar's label, or `None` where no bar is to be drawn.
    activity: Option<&'static str>,
    began: Instant,
    bar: OnceLock<ProgressBar>,
    /// A resumed search does not start from zero, so its pace is measured from here.
    first_report: OnceLock<(Instant, f64)>,
}

impl Watch<'_> {
    /// Controls that obey `limits` and Ctrl-C, and drive the bar.
    pub fn controls(&self, limits: &LimitArgs) -> Controls<'_> {
        let controls = limits.apply(Controls::new().cancel_on(&self.context.signals.cancel));
        if self.activity.is_none() && !self.is_brief {
            return controls;
        }
        let interval = if self.is_brief { BRIEF_TIME } else { REDRAW_EVERY };
        controls.on_progress(interval, |progress: &Progress| {
            self.context.start_threads();
            self.report(progress.fraction, &format!("{} nodes", HumanCount(progress.stats.nodes)));
        })
    }

    /// Whether Ctrl-C was pressed, for work that is not a search.
    pub fn is_cancelled(&self) -> bool {
        self.context.signals.cancel.is_cancelled()
    }

    /// Redraws the bar, for work that is not a search.
    pub fn report(&self, fraction: Option<f64>, detail: &str) {
        let Some(activity) = self.activity else { return };
        let remaining = fraction.and_then(|fraction| self.time_remaining(fraction));
        if self.began.elapsed() < QUIET_TIME {
            return;
        }
        let bar = self.bar.get_or_init(|| new_bar(activity, fraction.is_some()));
        bar.set_position((fraction.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
        bar.set_message(match remaining {
            Some(time) => format!("{} left, {detail}", HumanDuration(time)),
            None => detail.to_owned(),
        });
    }

    /// Runs `print`, which writes to stderr, with the bar out of its way.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn time_remaining(&self, fraction: f64) -> Option<Duration> {
        const CENTURY: f64 = 100.0 * 365.0 * 86_400.0;
        let &(since, from) = self.first_report.get_or_init(|| (Instant::now(), fraction));
        let seconds = since.elapsed().as_secs_f64() * (1.0 - fraction) / (fraction - from);
        (0.0..CENTURY).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
        self.context.signals.end_watch();
    }
}

fn new_bar(activity: &'static str, has_fraction: bool) -> ProgressBar {
    let template = match has_fraction {
        true => "{prefix} [{bar:20}] {percent:>2}%  {wide_msg}",
        false => "{prefix} {spinner} {wide_msg}",
    };
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::new(BAR_STEPS).with_style(style.progress_chars("=> ")).with_prefix(activity)
}
