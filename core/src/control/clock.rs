//! The clock, and how often to read it.

use std::time::Duration;

// The standard `Instant` panics in a browser, which has `performance.now()` in its place.
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(crate) use std::time::Instant;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(crate) use web_time::Instant;

/// Sizes batches of work to take about a set time, so that a slow puzzle stops as promptly as a
/// fast one, and a fast one seldom reads the clock.
#[derive(Clone, Copy)]
pub(crate) struct BatchSize {
    size: u64,
    largest: u64,
    pub aim: Duration,
    last: Option<Instant>,
}

impl BatchSize {
    #[inline]
    pub const fn new(first: u64, largest: u64, aim: Duration) -> Self {
        BatchSize { size: first, largest, aim, last: None }
    }

    /// The size of the batch that is under way: at least 1.
    #[inline]
    pub fn size(&self) -> u64 {
        self.size
    }

    /// Leaves a break in the work out of the timing.
    #[inline]
    pub fn resume(&mut self, now: Instant) {
        self.last = Some(now);
    }

    /// As `next`, for a batch that may have had less work than its size. Such a batch can make the
    /// next one smaller, but never larger.
    pub fn end_batch(&mut self, now: Instant, was_full: bool) {
        let most = if was_full { u64::MAX } else { self.size };
        self.size = self.next(now).min(most);
    }

    /// The size of the next batch, given that the last one ended `now`.
    #[inline]
    pub fn next(&mut self, now: Instant) -> u64 {
        if let Some(last) = self.last.replace(now) {
            // A coarse clock, as a browser's is, shows no time for a batch of up to a whole tick.
            let took = now.duration_since(last);
            let ratio =
                if took.is_zero() { 2.0 } else { self.aim.div_duration_f64(took).min(64.0) };
            self.size = ((self.size as f64 * ratio) as u64).clamp(1, self.largest);
        }
        self.size
    }
}

#[test]
fn under_a_clock_of_whole_milliseconds_a_batch_takes_about_a_tick() {
    let (began, mut batches) =
        (Instant::now(), BatchSize::new(8, 4096, Duration::from_micros(100)));
    let mut micros = 0;
    for _ in 0..1000 {
        let took = 10 * batches.next(began + Duration::from_millis(micros / 1000));
        assert!(took <= 2000, "{took} µs");
        micros += took;
    }
}
