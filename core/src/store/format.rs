//! What the files hold. Released files must open for ever, so a change here needs a new version.
//!
//! Version 2 adds fingerprints, beam search, a score to beat or to reach, and jobs that seek the
//! best. Each is a field that may be absent, and a file that has none of them is written as
//! version 1.

use std::{collections::BTreeMap, fmt, path::Path};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use super::Error;

const LATEST_VERSION: u32 = 2;
/// How every file begins, so that a stranger's can be refused without reading it all.
pub const MAGIC: &[u8] = br#"{"format":"ransack-"#;

pub trait Document: Serialize + DeserializeOwned {
    const FORMAT: &'static str;

    /// Whether a reader of version 1 would understand all of it.
    fn fits_version_1(&self) -> bool;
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
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub inputs: BTreeMap<String, Fingerprint>,
    /// What a file without fingerprints may have in place of `args`.
    #[serde(skip)]
    pub former_args: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    pub bytes: u64,
    pub crc32: u32,
    /// Whether a change is only a cause for doubt.
    pub advisory: bool,
}

impl Puzzle {
    /// Whether `saved`, from a file, is this puzzle but for its inputs.
    pub fn is_named_as(&self, saved: &Puzzle) -> bool {
        let former_args = self.former_args.as_ref().filter(|_| saved.inputs.is_empty());
        (&self.name, self.revision) == (&saved.name, saved.revision)
            && (self.args == saved.args || former_args == Some(&saved.args))
    }

    /// The advisory inputs that differ from those in the file at `path`. Any other is an error.
    /// An input that only one of the two knows cannot be compared.
    pub fn changes_since(&self, saved: &Puzzle, path: &Path) -> Result<Vec<String>, Error> {
        let mut doubts = Vec::new();
        for (input, now) in &self.inputs {
            match saved.inputs.get(input) {
                Some(then) if (then.bytes, then.crc32) == (now.bytes, now.crc32) => {}
                Some(then) if then.advisory && now.advisory => doubts.push(input.clone()),
                Some(_) => {
                    return Err(Error::InputChanged { path: path.into(), input: input.clone() });
                }
                None => {}
            }
        }
        Ok(doubts)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Count,
    /// The best solution, depth first.
    Best,
    Beam,
    /// Every solution that matches or beats the score to beat.
    #[serde(rename = "at-least")]
    AtLeast,
}

impl Kind {
    fn is_count(&self) -> bool {
        *self == Kind::Count
    }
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
    pub question: Kind,
    pub depth_limit: Option<usize>,
    pub job: Option<JobTag>,
    /// The `Debug` text of the score to beat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beat: Option<String>,
    /// The width of a beam that is not to widen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub width: Option<usize>,
}

impl Owner {
    pub fn new(puzzle: Puzzle, job: Option<JobTag>) -> Self {
        Owner { puzzle, question: Kind::Count, depth_limit: None, job, beat: None, width: None }
    }

    /// Refuses the file at `path` unless `saved`, its owner, is this one.
    pub fn claim(&self, saved: &Owner, path: &Path) -> Result<(), Error> {
        let asks_the_same = *saved == Owner { puzzle: saved.puzzle.clone(), ..self.clone() };
        if !(asks_the_same && self.puzzle.is_named_as(&saved.puzzle)) {
            let (found, expected) = (saved.to_string(), self.to_string());
            return Err(Error::Mismatch { path: path.into(), found, expected });
        }
        self.puzzle.changes_since(&saved.puzzle, path).map(drop)
    }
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
    /// The paths to the solutions so far, where the question is `AtLeast`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kept: Vec<Vec<Choice>>,
    /// What a depth-first search has left.
    pub pending: Vec<Subtrees>,
    /// What a beam search has left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beam: Option<BeamProgress>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BeamProgress {
    pub width: usize,
    pub depth: usize,
    /// Whether the width has hidden any state in this pass.
    pub is_narrow: bool,
    /// A tree: each node's parent, by its place here, and its move's index. The start is first.
    pub ancestry: Vec<(u32, u32)>,
    /// The last `layer` nodes are the current layer, whose first `expanded` are done.
    pub layer: usize,
    pub expanded: usize,
    /// The state with the best bound that this pass has dropped.
    pub dropped: Option<Vec<Choice>>,
    /// The same, of the finished pass in which that bound was tightest.
    pub tightest: Option<Vec<Choice>>,
    pub finished_width: Option<usize>,
}

impl Snapshot {
    pub fn new(owner: Owner, pending: Vec<Subtrees>) -> Self {
        let (best, kept, beam) = (None, Vec::new(), None);
        Snapshot { owner, nodes: 0, solutions: 0, cut: false, best, kept, pending, beam }
    }

    pub fn is_finished(&self) -> bool {
        self.pending.is_empty() && self.beam.is_none()
    }
}

impl Document for Snapshot {
    const FORMAT: &'static str = "ransack-checkpoint";

    fn fits_version_1(&self) -> bool {
        let Owner { puzzle, question, job, beat, .. } = &self.owner;
        let is_plain_best = *question == Kind::Best && job.is_none() && beat.is_none();
        puzzle.inputs.is_empty() && (question.is_count() || is_plain_best)
    }
}

/// The index of a job folder. The counts are of the top of the tree, which no job covers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub puzzle: Puzzle,
    pub jobs: usize,
    pub split: u32,
    pub nodes: u64,
    pub solutions: u64,
    #[serde(default, skip_serializing_if = "Kind::is_count")]
    pub question: Kind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beat: Option<String>,
}

impl Document for Manifest {
    const FORMAT: &'static str = "ransack-jobs";

    fn fits_version_1(&self) -> bool {
        self.puzzle.inputs.is_empty() && self.question.is_count()
    }
}

/// The best solution that the jobs of a split have told each other of.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SharedBest {
    pub split: u32,
    pub best: Vec<Choice>,
}

impl Document for SharedBest {
    const FORMAT: &'static str = "ransack-best";

    fn fits_version_1(&self) -> bool {
        false
    }
}

const ALWAYS_SERIALISES: &str = "the records hold only numbers and strings";

pub fn checksum(value: &impl Serialize) -> u32 {
    crc32fast::hash(&serde_json::to_vec(value).expect(ALWAYS_SERIALISES))
}

pub fn encode<D: Document>(document: &D) -> Vec<u8> {
    let body = &*serde_json::value::to_raw_value(document).expect(ALWAYS_SERIALISES);
    let crc32 = crc32fast::hash(body.get().as_bytes());
    let version = if document.fits_version_1() { 1 } else { LATEST_VERSION };
    let envelope = Envelope { format: D::FORMAT, version, crc32, body };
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
    if !(1..=LATEST_VERSION).contains(&envelope.version) {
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
            Kind::Count => write!(f, "the count of {}", self.puzzle)?,
            Kind::Best => write!(f, "the search for the best of {}", self.puzzle)?,
            Kind::Beam => write!(f, "the beam search for the best of {}", self.puzzle)?,
            Kind::AtLeast => write!(f, "the search for every solution of {}", self.puzzle)?,
        }
        self.width.map_or(Ok(()), |width| write!(f, " at width {width}"))?;
        let verb = if self.question == Kind::AtLeast { "reaches" } else { "beats" };
        self.beat.as_ref().map_or(Ok(()), |score| write!(f, " that {verb} {score}"))?;
        self.depth_limit.map_or(Ok(()), |limit| write!(f, " to depth {limit}"))
    }
}
