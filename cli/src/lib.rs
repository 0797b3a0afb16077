//! Gives any Ransack puzzle a command line.

#[cfg(feature = "bundled")]
mod bundled;
mod shell;

#[cfg(feature = "bundled")]
pub use bundled::run_bundled;
