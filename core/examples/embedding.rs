//! A search inside an application: its own rayon pool, progress, and cancelling from another thread.

use std::{error::Error, sync::mpsc, thread, time::Duration};

use ransack::{Cancel, Search, bits, from_fn, rayon::ThreadPoolBuilder};

const GUESTS: u32 = 20;

fn main() -> Result<(), Box<dyn Error>> {
    // Seatings along a bench where no neighbours have adjacent numbers: too many to finish.
    let everyone = (1_u32 << GUESTS) - 1;
    let seatings = from_fn(
        (everyone, 0_u32),
        |&(standing, last)| bits(standing & !(last << 1 | last >> 1)),
        |&(standing, _), guest| (standing ^ 1 << guest, 1 << guest),
        |&(standing, _)| standing == 0,
    );

    let pool = ThreadPoolBuilder::new().num_threads(2).build()?;
    let cancel = Cancel::new();
    let (sender, reports) = mpsc::channel();
    let search = Search::new(seatings).cancel_on(&cancel).on_progress(
        Duration::from_millis(100),
        // The application may have stopped listening, which is no reason to fail.
        move |progress| _ = sender.send(progress.stats),
    );
    let worker = thread::spawn(move || pool.install(|| search.parallel().count()));

    // This thread stays free, as a user interface would.
    for stats in reports.iter().take(5) {
        println!("{} nodes after {:.1?}", stats.nodes, stats.elapsed);
    }
    cancel.cancel();

    let outcome = worker.join().map_err(|_| "the search panicked")?;
    println!("at least {} seatings; the search {}", outcome.value, outcome.stop);
    Ok(())
}
