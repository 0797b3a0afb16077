//! Ctrl-C, SIGTERM and SIGHUP: cancel the work that is being watched, or else end the program.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

use ransack::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::Exit;

/// The signals that ask the program to stop. One that the parent had ignored stays so, as `nohup`
/// and a shell's `&` expect.
fn stop_signals() -> &'static [i32] {
    static SIGNALS: LazyLock<Vec<i32>> = LazyLock::new(|| {
        #[cfg(unix)]
        return [SIGINT, SIGTERM, signal_hook::consts::SIGHUP]
            .into_iter()
            .filter(|&it| !super::system::is_ignored(it))
            .collect();
        #[cfg(not(unix))]
        vec![SIGINT, SIGTERM]
    });
    &SIGNALS
}

pub struct Signals {
    pub cancel: Cancel,
    watchers: AtomicUsize,
    /// Set while nothing would notice a cancellation, as during a wait for input.
    unwatched: Arc<AtomicBool>,
}

impl Signals {
    /// The handlers belong to the process, so all its runs share them.
    pub fn of_process() -> io::Result<&'static Signals> {
        static SIGNALS: OnceLock<io::Result<Signals>> = OnceLock::new();
        SIGNALS.get_or_init(Signals::install).as_ref().map_err(io::Error::other)
    }

    fn install() -> io::Result<Signals> {
        let cancelled = Arc::new(AtomicBool::new(false));
        let unwatched = Arc::new(AtomicBool::new(true));
        for &signal in stop_signals() {
            let status = Exit::Interrupted as i32;
            signal_hook::flag::register_conditional_shutdown(signal, status, unwatched.clone())?;
            // Unix has `exit_when_stuck` for a second signal.
            if cfg!(not(unix)) {
                signal_hook::flag::register_conditional_shutdown(
                    signal,
                    status,
                    cancelled.clone(),
                )?;
            }
            signal_hook::flag::register(signal, cancelled.clone())?;
        }
        Ok(Signals { cancel: cancelled.into(), watchers: AtomicUsize::new(0), unwatched })
    }

    /// Starts the thread that ends the program where cancelling does not.
    pub fn allow_exit(&self) {
        #[cfg(unix)]
        {
            static STARTED: AtomicBool = AtomicBool::new(false);
            if !STARTED.swap(true, Ordering::SeqCst) {
                // Where no thread can start, a signal still cancels.
                let _ = exit_when_stuck(self.cancel.clone());
            }
        }
    }

    pub fn begin_watch(&self) {
        self.watchers.fetch_add(1, Ordering::SeqCst);
        self.unwatched.store(false, Ordering::SeqCst);
    }

    pub fn end_watch(&self) {
        let was_last = self.watchers.fetch_sub(1, Ordering::SeqCst) == 1;
        if self.cancel.is_cancelled() {
            // A repeated signal must not cut the partial result short, unless that is stuck.
            self.allow_exit();
        } else if was_last {
            self.unwatched.store(true, Ordering::SeqCst);
        }
    }
}

/// After a signal, exits on another, which is the way out of a puzzle that never returns; or once
/// the reader of the output has stalled. Signals that come together count as one, because `timeout`
/// and job schedulers send theirs twice.
#[cfg(unix)]
fn exit_when_stuck(cancel: Cancel) -> io::Result<()> {
    use std::time::{Duration, Instant};

    const PATIENCE: Duration = Duration::from_secs(1);
    const LOOK_EVERY: Duration = Duration::from_millis(50);

    let mut signals = signal_hook::iterator::Signals::new(stop_signals())?;
    std::thread::Builder::new().spawn(move || {
        if !cancel.is_cancelled() {
            signals.forever().next();
        }
        let first_signal = Instant::now();
        let (mut write, mut write_began) = (None, first_signal);
        loop {
            std::thread::sleep(LOOK_EVERY);
            let current = super::output::write_under_way();
            if current.is_none() || current != write {
                (write, write_began) = (current, Instant::now());
            }
            let is_repeated = signals.pending().count() > 0 && first_signal.elapsed() > PATIENCE;
            if is_repeated || write_began.elapsed() > PATIENCE {
                // `process::exit` would try to flush stdout.
                signal_hook::low_level::exit(Exit::Interrupted as i32);
            }
        }
    })?;
    Ok(())
}
