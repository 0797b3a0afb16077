//! The machinery under every tree search.
//!
//! A [`Pass`] searches the tree once, in *rounds* of up to 50 ms. Its work is a list of segments,
//! which a [`Scheduler`] shares among threads. Each segment runs one of the loops, [`Recursion`],
//! [`Backtracking`] or [`Lockstep`], on a budget of nodes, and leaves what it has not done on a
//! frontier. Between rounds no worker is running, so the caller's thread can check limits, report
//! progress, deliver solutions or write a checkpoint with no locking. Every question is an
//! [`Observer`] of these loops.

mod backtracking;
pub(crate) mod budget;
pub(crate) mod frontier;
pub(crate) mod lockstep;
mod observer;
mod pass;
mod recursion;
mod scheduler;
mod segment;
mod sharing;

pub(crate) use {
    backtracking::Backtracking, budget::Status, lockstep::Lockstep, observer::*, pass::*,
    recursion::*, scheduler::*, segment::*,
};
