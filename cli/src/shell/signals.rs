//! Ctrl-C and SIGTERM: cancel the work that is being watched, or else end the program.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use ransack::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::Exit;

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
        for signal in [SIGINT, SIGTERM] {
            let status = Exit::Interrupted as i32;
            signal_hook::flag::register_conditional_shutdown(signal, status, unwatched.clone())?;
            signal_hook::flag::register(signal, cancelled.clone())?;
        }
        Ok(Signals { cancel: cancelled.into(), watchers: AtomicUsize::new(0), unwatched })
    }

    /// Starts the thread that makes a second Ctrl-C exit.
    pub fn allow_exit(&self) -> io::Result<()> {
        #[cfg(unix)]
        {
            static STARTED: AtomicBool = AtomicBool::new(false);
            if !STARTED.swap(true, Ordering::SeqCst) {
                return exit_when_pressed_again();
            }
        }
        Ok(())
    }

    pub fn begin_watch(&self) {
        self.watchers.fetch_add(1, Ordering::SeqCst);
        self.unwatched.store(false, Ordering::SeqCst);
    }

    pub fn end_watch(&self) {
        // Once cancelled, a repeated signal must not cut the partial result short.
        if self.watchers.fetch_sub(1, Ordering::SeqCst) == 1 && !self.cancel.is_cancelled() {
            self.unwatched.store(true, Ordering::SeqCst);
        }
    }
}

/// The way out of a puzzle that never returns. Signals that come together count as one, because
/// `timeout` and job schedulers send theirs twice.
#[cfg(unix)]
fn exit_when_pressed_again() -> io::Result<()> {
    use std::time::{Duration, Instant};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || {
        let mut first = None;
        for _ in signals.forever() {
            if first.get_or_insert_with(Instant::now).elapsed() > Duration::from_secs(1) {
                std::process::exit(Exit::Interrupted as i32);
            }
        }
    })?;
    Ok(())
}
