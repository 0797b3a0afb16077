//! What the files hold. Released files must open for ever, so a change here needs a new version.

use std::{fmt, path::Path};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use super::Error;

const VERSION: u32 = 1;
/// How every file begins, so that a stranger's can be refused without reading it all.
pub const MAGIC: &[u8] = br#"{"format":"ransack-"#;

pub trait Document: Serialize + DeserializeOwned {
    const FORMAT: &'static str;
}

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: &'a str,
    version: u32,
    /// Of the bytes of `body`, as they stand in the file.
    crc32: u32,
    #[serde(borrow)]
    body: &'a RawValue,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    pub name: String,
    #[serde(rename = "version")]
    pub revision: u32,
    pub args: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Question {
    Count,
    Best,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JobTag {
    pub index: usize,
    /// Tells the jobs of one split from those of another.
    pub split: u32,
}

/// All that must agree between a file and the search that opens it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Owner {
    pub puzzle: Puzzle,
    pub question: Question,
    pub depth_limit: Option<usize>,
    pub job: Option<JobTag>,
}

/// A move's index, and the number of moves that it was one of.
pub type Choice = (usize, usize);

/// The moves `from..to`, of `width` in all, of one state.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Subtrees {
    /// The path to the state is this many choices of the previous record's path, and then `steps`.
    pub shared: usize,
    pub steps: Vec<Choice>,
    pub width: usize,
    pub from: usize,
    pub to: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub owner: Owner,
    pub nodes: u64,
    pub solutions: u64,
    /// Whether the depth limit has hidden any move.
    pub cut: bool,
    /// The path to the best solution so far.
    pub best: Option<Vec<Choice>>,
    /// Empty once the search is finished.
    pub pending: Vec<Subtrees>,
}

impl Snapshot {
    pub fn new(owner: Owner, pending: Vec<Subtrees>) -> Self {
        Snapshot { owner, nodes: 0, solutions: 0, cut: false, best: None, pending }
    }
}

impl Document for Snapshot {
    const FORMAT: &'static str = "ransack-checkpoint";
}

/// The index of a job folder. The counts are of the top of the tree, which no job covers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub puzzle: Puzzle,
    pub jobs: usize,
    pub split: u32,
    pub nodes: u64,
    pub solutions: u64,
}

impl Document for Manifest {
    const FORMAT: &'static str = "ransack-jobs";
}

const ALWAYS_SERIALISES: &str = "the records hold only numbers and strings";

pub fn checksum(value: &impl Serialize) -> u32 {
    crc32fast::hash(&serde_json::to_vec(value).expect(ALWAYS_SERIALISES))
}

pub fn encode<D: Document>(document: &D) -> Vec<u8> {
    let body = &*serde_json::value::to_raw_value(document).expect(ALWAYS_SERIALISES);
    let crc32 = crc32fast::hash(body.get().as_bytes());
    let envelope = Envelope { format: D::FORMAT, version: VERSION, crc32, body };
    let mut bytes = serde_json::to_vec(&envelope).expect(ALWAYS_SERIALISES);
    bytes.push(b'\n');
    bytes
}

pub fn decode<D: Document>(bytes: &[u8], path: &Path) -> Result<D, Error> {
    let damaged = |reason: String| Error::Damaged { path: path.into(), reason };
    let envelope: Envelope<'_> =
        serde_json::from_slice(bytes).map_err(|error| damaged(error.to_string()))?;
    if envelope.format != D::FORMAT {
        let (found, expected) = (format!("the format {}", envelope.format), D::FORMAT.into());
        return Err(Error::Mismatch { path: path.into(), found, expected });
    }
    if envelope.version != VERSION {
        return Err(Error::UnknownFormat { path: path.into(), version: envelope.version });
    }
    if crc32fast::hash(envelope.body.get().as_bytes()) != envelope.crc32 {
        return Err(damaged("its checksum is wrong".into()));
    }
    serde_json::from_str(envelope.body.get()).map_err(|error| damaged(error.to_string()))
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}", self.name)?;
        self.args.iter().try_for_each(|arg| write!(f, " {arg}"))?;
        write!(f, "` (revision {})", self.revision)
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(JobTag { index, split }) = self.job {
            write!(f, "job {index} of split {split:08x} of ")?;
        }
        match self.question {
            Question::Count => write!(f, "the count of {}", self.puzzle)?,
            Question::Best => write!(f, "the search for the best of {}", self.puzzle)?,
        }
        self.depth_limit.map_or(Ok(()), |limit| write!(f, " to depth {limit}"))
    }
}
