//! Searches that survive a restart or spread over a cluster. Needs the `checkpoint` feature.
//!
//! A file holds the unfinished subtrees as lists of move indices, so no state is ever serialised
//! and the puzzle needs no further trait. In return, its move order must not change while a file
//! is in use: raise the [`Identity`]'s revision when it does.
//!
//! ```
//! use ransack::store::{Checkpoint, Identity};
//! use ransack::{Search, Stop, from_fn};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("countdown.json");
//! let countdown = from_fn(12, |&n| 0..n, |_, &lower| lower, |&n| n == 0);
//! let checkpoint = Checkpoint::new(path, Identity::new("countdown", 1, vec!["12".into()]));
//!
//! let begun = Search::new(countdown).node_limit(1000).count_resumable(&checkpoint)?;
//! assert_eq!(begun.stop, Stop::NodeLimit);
//!
//! let ended = Search::new(countdown).parallel().count_resumable(&checkpoint)?;
//! assert_eq!((ended.value, ended.stats.nodes), (2048, 4095));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod balance;
mod best_jobs;
mod error;
mod file;
mod fold_jobs;
mod format;
mod jobs;
mod paths;
mod resume;
mod saved;
mod saved_beam;
mod saved_fold;

use std::path::{Path, PathBuf};
use std::{fmt, time::Duration};

pub use error::Error;
pub(crate) use format::Kind;
pub use jobs::{Jobs, Merged, Question};
pub(crate) use saved::{HasCount, Resumable};
pub(crate) use saved_fold::{SavedFold, Total};

/// Which puzzle a file belongs to. A file with another identity is refused, and left untouched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity(format::Puzzle);

impl Identity {
    /// `args` are whatever picks this instance of the puzzle. `revision` is raised whenever the
    /// puzzle's moves, their order or its solutions change.
    pub fn new(name: impl Into<String>, revision: u32, args: Vec<String>) -> Self {
        let (name, inputs) = (name.into(), Default::default());
        Identity(format::Puzzle { name, revision, args, inputs, former_args: None })
    }

    /// For `ransack-cli`: a file that has no fingerprints may record `args` in place of the
    /// arguments, as the first release did. A checkpoint is corrected at its next save.
    #[doc(hidden)]
    #[must_use]
    pub fn formerly(mut self, args: Vec<String>) -> Self {
        self.0.former_args = Some(args);
        self
    }

    /// Records the length and checksum of something that the arguments do not fix, such as the
    /// `content` of an input file. A file in which `input` had another is refused.
    ///
    /// ```
    /// use ransack::store::{Checkpoint, Error, Identity};
    /// use ransack::{Search, from_fn};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("countdown.json");
    /// let count = |text: &str| {
    ///     let countdown = from_fn(text.len(), |&n| 0..n, |_, &lower| lower, |&n| n == 0);
    ///     let identity = Identity::new("countdown", 1, vec![]).fingerprint("the text", text);
    ///     Search::new(countdown).count_resumable(&Checkpoint::new(&path, identity))
    /// };
    /// assert_eq!(count("four")?.value, 8);
    /// assert!(matches!(count("five"), Err(Error::InputChanged { .. })));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn fingerprint(self, input: impl Into<String>, content: impl AsRef<[u8]>) -> Self {
        self.with_input(input.into(), content.as_ref(), false)
    }

    /// As [`fingerprint`](Self::fingerprint), for something that may not be an input at all. A
    /// change is not refused, but listed by [`Checkpoint::changes`] and [`Jobs::changes`].
    ///
    /// ```
    /// use ransack::store::{Checkpoint, Identity};
    /// use ransack::{Search, from_fn};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("countdown.json");
    /// let identity = |notes| Identity::new("countdown", 1, vec![]).advisory_fingerprint("notes", notes);
    /// let countdown = from_fn(4, |&n| 0..n, |_, &lower| lower, |&n| n == 0);
    /// Search::new(countdown).count_resumable(&Checkpoint::new(&path, identity("old")))?.complete()?;
    /// assert_eq!(Checkpoint::new(&path, identity("new")).changes()?, ["notes"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn advisory_fingerprint(self, input: impl Into<String>, content: impl AsRef<[u8]>) -> Self {
        self.with_input(input.into(), content.as_ref(), true)
    }

    fn with_input(mut self, input: String, content: &[u8], advisory: bool) -> Self {
        let (bytes, crc32) = (content.len() as u64, crc32fast::hash(content));
        self.0.inputs.insert(input, format::Fingerprint { bytes, crc32, advisory });
        self
    }

    /// The puzzle's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The revision of the puzzle's rules and move order.
    pub fn revision(&self) -> u32 {
        self.0.revision
    }

    /// The puzzle's arguments.
    pub fn args(&self) -> &[String] {
        &self.0.args
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A file that a search saves its progress to, and resumes from if it exists.
///
/// It is replaced atomically, so it is whole after a crash at any moment. While a search runs it
/// holds a lock on a hidden file beside it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Checkpoint {
    path: PathBuf,
    identity: Identity,
    every: Duration,
    job: Option<format::JobTag>,
}

impl Checkpoint {
    /// A checkpoint at `path`, saved every 30 seconds and whenever the search stops.
    pub fn new(path: impl Into<PathBuf>, identity: Identity) -> Self {
        Checkpoint { path: path.into(), identity, every: Duration::from_secs(30), job: None }
    }

    /// Sets the time between saves.
    pub fn every(self, interval: Duration) -> Self {
        Checkpoint { every: interval, ..self }
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The inputs whose [advisory fingerprints](Identity::advisory_fingerprint) have changed since
    /// the file was begun.
    ///
    /// # Errors
    /// If any other fingerprint has changed, or the file cannot be read.
    pub fn changes(&self) -> Result<Vec<String>, Error> {
        let (puzzle, path) = (&self.identity.0, &self.path);
        let saved =
            if puzzle.inputs.is_empty() { None } else { file::read::<format::Snapshot>(path)? };
        saved.map_or(Ok(Vec::new()), |saved| puzzle.changes_since(&saved.owner.puzzle, path))
    }
}
