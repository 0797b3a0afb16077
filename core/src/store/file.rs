//! Reading, locking and atomically replacing files.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::Error;
use super::format::{self, Document, MAGIC, Owner, Snapshot};

/// The document at `path`, or `None` where there is no file.
pub fn read<D: Document>(path: &Path) -> Result<Option<D>, Error> {
    let unreadable = |source| Error::Read { path: path.into(), source };
    let damaged = |reason: &str| Err(Error::Damaged { path: path.into(), reason: reason.into() });
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(unreadable(error)),
        Ok(metadata) if !metadata.is_file() => return damaged("it is not a regular file"),
        Ok(metadata) if metadata.len() == 0 => return damaged("it is empty"),
        Ok(_) => {}
    }
    let (mut file, mut bytes) = (File::open(path).map_err(unreadable)?, Vec::new());
    (&file).take(MAGIC.len() as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes != MAGIC {
        return damaged("it does not begin as a checkpoint or a job file does");
    }
    file.read_to_end(&mut bytes).map_err(unreadable)?;
    format::decode(&bytes, path).map(Some)
}

/// The snapshot at `path`, provided that it is `owner`'s. A job's must exist.
pub fn read_snapshot(path: &Path, owner: &Owner) -> Result<Option<Snapshot>, Error> {
    match read::<Snapshot>(path)? {
        None if owner.job.is_some() => Err(missing(path)),
        Some(snapshot) if snapshot.owner != *owner => {
            let (found, expected) = (snapshot.owner.to_string(), owner.to_string());
            Err(Error::Mismatch { path: path.into(), found, expected })
        }
        snapshot => Ok(snapshot),
    }
}

pub fn missing(path: &Path) -> Error {
    Error::Read {
        path: path.into(),
        source: io::Error::new(io::ErrorKind::NotFound, "no such file"),
    }
}

/// The right to replace one file.
///
/// Every snapshot is whole and consistent, so two writers could never corrupt a count. The lock
/// only keeps them from doing the same work twice, and from undoing each other's progress.
pub struct Writer {
    /// As the user named it.
    shown: PathBuf,
    /// With links followed, so that a link is not replaced by the file.
    target: PathBuf,
    draft: PathBuf,
    _lock: File,
}

impl Writer {
    pub fn lock(path: &Path) -> Result<Writer, Error> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let lock = File::options().create(true).append(true).open(beside(&target, "lock"));
        let lock = lock.map_err(|source| Error::Write { path: path.into(), source })?;
        let draft = match lock.try_lock() {
            Ok(()) => beside(&target, "draft"),
            Err(TryLockError::WouldBlock) => return Err(Error::Busy { path: path.into() }),
            // Some cluster file systems have no locks; there each writer needs a draft of its own.
            Err(TryLockError::Error(_)) => beside(&target, &format!("{:x}.draft", random_tag())),
        };
        Ok(Writer { shown: path.into(), target, draft, _lock: lock })
    }

    pub fn write(&self, document: &impl Document) -> Result<(), Error> {
        self.replace(&format::encode(document)).map_err(|source| {
            let _ = fs::remove_file(&self.draft);
            Error::Write { path: self.shown.clone(), source }
        })
    }

    fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        let mut draft = File::create(&self.draft)?;
        draft.write_all(bytes)?;
        draft.sync_all()?;
        fs::rename(&self.draft, &self.target)?;
        // Not every system can sync a folder. If the rename is lost, the older file is still good.
        let folder = self.target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let _ = File::open(folder.unwrap_or(Path::new("."))).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Removes the lock's file, once the file that it guards will never be written again.
    pub fn retire(self) {
        let _ = fs::remove_file(beside(&self.target, "lock"));
    }
}

/// A hidden file next to `path`.
fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(path.file_name().unwrap_or_default());
    name.push(format!(".{suffix}"));
    path.with_file_name(name)
}

fn random_tag() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), std::process::id())
}
