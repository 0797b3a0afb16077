//! What can go wrong with a checkpoint or a job folder.

use std::{io, path::PathBuf};

/// Why a checkpoint or a job folder cannot be used. No error harms the last good file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file cannot be read.
    #[error("cannot read {}", path.display())]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// The file cannot be written: the disk is full, or the folder is missing or read-only.
    #[error("cannot write {}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// The file is cut short, altered, or not one of ours.
    #[error("{} is damaged or was not written by Ransack: {reason}", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The file has a format that this release does not know.
    #[error("{} has format version {version}, which needs a later release", path.display())]
    #[non_exhaustive]
    UnknownFormat {
        /// The file.
        path: PathBuf,
        /// Its format version.
        version: u32,
    },
    /// The file belongs to another puzzle, other arguments or another question.
    #[error("{} belongs to {found}, not to {expected}", path.display())]
    #[non_exhaustive]
    Mismatch {
        /// The file.
        path: PathBuf,
        /// What the file says that it is.
        found: String,
        /// What it was opened as.
        expected: String,
    },
    /// The puzzle no longer gives the moves that the file's paths were made of.
    #[error("{} does not fit the puzzle, whose moves have changed since it was written", path.display())]
    #[non_exhaustive]
    MovesChanged {
        /// The file.
        path: PathBuf,
    },
    /// A fold's total, or a tally's bucket, cannot be written or is not of the type that the file has.
    #[error("the total in {} cannot be written and read back: {reason}", path.display())]
    #[non_exhaustive]
    Total {
        /// The file.
        path: PathBuf,
        /// What serde says.
        reason: String,
    },
    /// With their [multiplicities](crate::Problem::multiplicity), the jobs count more than `u64` holds.
    #[error("the jobs in {} count more than 64 bits can hold; a tally has no such limit", path.display())]
    #[non_exhaustive]
    Overflow {
        /// The folder.
        path: PathBuf,
    },
    /// An input has a [fingerprint](super::Identity::fingerprint) that differs from the one in the
    /// file.
    #[error("{} belongs to another instance: {input} has changed since it was written", path.display())]
    #[non_exhaustive]
    InputChanged {
        /// The file.
        path: PathBuf,
        /// The input's name.
        input: String,
    },
    /// Another run is working on the file.
    #[error("{} is in use by another run", path.display())]
    #[non_exhaustive]
    Busy {
        /// The file.
        path: PathBuf,
    },
    /// A split was asked for no jobs, or for too many.
    #[error("the number of jobs must be 1 to {}, not {count}", super::Jobs::MAX)]
    #[non_exhaustive]
    JobCount {
        /// The number asked for.
        count: usize,
    },
    /// The folder has no job of that number.
    #[error("there is no job {job}: the jobs are 0 to {}", count - 1)]
    #[non_exhaustive]
    NoSuchJob {
        /// The number asked for.
        job: usize,
        /// How many jobs there are.
        count: usize,
    },
}
