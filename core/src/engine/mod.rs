//! The machinery under every tree search.
//!
//! There are two loops, [`Recursion`] and [`Lockstep`]. Both run on [`Fuel`](fuel::Fuel), and can
//! leave what they have not done on a [`Frontier`]. A [`Run`] drives one in *rounds* of a few
//! milliseconds. Within a round a [`Crew`] shares the work among threads; between rounds no worker
//! is running, so the caller's thread can check limits, report progress, deliver solutions or write
//! a checkpoint with no locking. Every question is a [`Watcher`] over these loops, not a copy.

pub(crate) mod cpu;
mod crew;
mod frontier;
mod fuel;
mod lockstep;
mod recursion;
mod run;
mod trace;
mod trail;
mod watcher;

pub(crate) use crew::Crew;
#[cfg(feature = "checkpoint")]
pub(crate) use frontier::{Frame, Frontier};
pub(crate) use lockstep::Lockstep;
pub(crate) use recursion::Recursion;
pub(crate) use run::{Run, Status, Work, search};
#[cfg(feature = "checkpoint")]
pub(crate) use trace::Traced;
pub(crate) use trace::Untraced;
pub(crate) use trail::{Link, Trail};
pub(crate) use watcher::{Admit, Gate, Open, Verdict, Watcher};
