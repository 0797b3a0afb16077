//! What every strategy obeys and returns, and the driver that runs one.

mod batches;
mod clock;
mod controls;
pub(crate) mod cpu;
mod driver;
mod lists;
mod monitor;
mod outcome;
mod reply;
mod threads;
mod visitor;

pub(crate) use {batches::*, clock::*, lists::*, monitor::*};
pub use {controls::*, driver::*, outcome::*, reply::*, threads::*, visitor::*};
