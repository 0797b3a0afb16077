//! What the files hold. Released files must open for ever, so a change here needs a new version.
//!
//! Version 2 adds fingerprints, beam search, a score to beat or to reach, and jobs that seek the
//! best. Version 3 adds multiplicities, folds, tallies and the first solution. Each is a field that
//! may be absent, and a file is written as the earliest version that has all its fields.

use std::{collections::BTreeMap, fmt, path::Path};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use super::Error;

const LATEST_VERSION: u32 = 3;
/// How every file begins, so that any other file can be refused without reading it all.
pub const MAGIC: &[u8] = br#"{"format":"ransack-"#;

pub trait Document: Serialize + DeserializeOwned {
    const FORMAT: &'static str;

    /// The earliest version whose reader would understand all of it.
    fn version(&self) -> u32;
}

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: &'a str,
    version: u32,
    /// The checksum of the bytes of `body`, as they stand in the file.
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
    /// Whether a change gives only a warning, and not an error.
    pub advisory: bool,
}

impl Puzzle {
    /// Whether `saved`, from a file, names this puzzle. Their inputs are not compared.
    pub fn is_named_as(&self, saved: &Puzzle) -> bool {
        let former_args = self.former_args.as_ref().filter(|_| saved.inputs.is_empty());
        (&self.name, self.revision) == (&saved.name, saved.revision)
            && (self.args == saved.args || former_args == Some(&saved.args))
    }

    /// The advisory inputs that differ from those in the file at `path`. A difference in any other
    /// input is an error. An input that only one of the two knows cannot be compared.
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    First,
    Tally,
    /// With the name that its author gave it.
    Fold(String),
}

impl Kind {
    fn is_count(&self) -> bool {
        *self == Kind::Count
    }

    /// Whether its files hold stretches.
    pub fn has_total(&self) -> bool {
        matches!(self, Kind::Tally | Kind::Fold(_))
    }

    fn version(&self) -> u32 {
        match self {
            Kind::Count | Kind::Best => 1,
            Kind::Beam | Kind::AtLeast => 2,
            Kind::First | Kind::Tally | Kind::Fold(_) => 3,
        }
    }
}

fn is_zero(number: &i128) -> bool {
    *number == 0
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

/// A part of a fold that is unbroken in move order: a total, and then the work that is left.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stretch {
    /// In a job, the move indices of the subtree that it is part of.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub place: Vec<usize>,
    /// As RON text; absent if nothing has been added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total: Option<String>,
    /// The path to a solution above the jobs, which is still to be added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solution: Option<Vec<Choice>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pending: Vec<Subtrees>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub owner: Owner,
    pub nodes: u64,
    pub solutions: u64,
    /// What multiplicities add to the `solutions` of a count.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub surplus: i128,
    /// Whether the depth limit has hidden any move.
    pub cut: bool,
    /// The path to the best solution so far, or to the earliest.
    pub best: Option<Vec<Choice>>,
    /// The paths to the solutions so far, where the question is `AtLeast`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kept: Vec<Vec<Choice>>,
    /// What a depth-first search has left.
    pub pending: Vec<Subtrees>,
    /// What a beam search has left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beam: Option<BeamProgress>,
    /// The totals of a fold or a tally, and what it has left.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stretches: Vec<Stretch>,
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
        let (nodes, solutions, surplus, cut, best, kept, beam, stretches) = Default::default();
        Snapshot { owner, nodes, solutions, surplus, cut, best, kept, pending, beam, stretches }
    }

    pub fn is_finished(&self) -> bool {
        let is_done = |it: &Stretch| it.pending.is_empty() && it.solution.is_none();
        self.pending.is_empty() && self.beam.is_none() && self.stretches.iter().all(is_done)
    }
}

impl Document for Snapshot {
    const FORMAT: &'static str = "ransack-checkpoint";

    fn version(&self) -> u32 {
        let Owner { puzzle, question, job, beat, .. } = &self.owner;
        let is_shared_best = *question == Kind::Best && job.is_some();
        let needs_2 = !puzzle.inputs.is_empty() || beat.is_some() || is_shared_best;
        if self.surplus != 0 { 3 } else { question.version().max(1 + u32::from(needs_2)) }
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
    #[serde(default, skip_serializing_if = "is_zero")]
    pub surplus: i128,
    #[serde(default, skip_serializing_if = "Kind::is_count")]
    pub question: Kind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beat: Option<String>,
}

impl Document for Manifest {
    const FORMAT: &'static str = "ransack-jobs";

    fn version(&self) -> u32 {
        let needs_2 = !self.puzzle.inputs.is_empty() || !self.question.is_count();
        if self.surplus != 0 { 3 } else { self.question.version().max(1 + u32::from(needs_2)) }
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

    fn version(&self) -> u32 {
        2
    }
}

const ALWAYS_SERIALISES: &str = "the records hold only numbers and strings";

pub fn checksum(value: &impl Serialize) -> u32 {
    crc32fast::hash(&serde_json::to_vec(value).expect(ALWAYS_SERIALISES))
}

pub fn encode<D: Document>(document: &D) -> Vec<u8> {
    let body = &*serde_json::value::to_raw_value(document).expect(ALWAYS_SERIALISES);
    let crc32 = crc32fast::hash(body.get().as_bytes());
    let envelope = Envelope { format: D::FORMAT, version: document.version(), crc32, body };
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

/// A total is RON, and not JSON, which has no tuples as the keys of a map, and no NaN. It is read
/// back at once, so that a file that could not be resumed never replaces a good one.
pub fn write_total<T: Serialize + DeserializeOwned>(total: &T) -> Result<String, String> {
    let text = ron::to_string(total).map_err(|error| error.to_string())?;
    read_total::<T>(&text).map(|_| text)
}

pub fn read_total<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    ron::from_str(text).map_err(|error| error.code.to_string())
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
        match &self.question {
            Kind::Count => write!(f, "the count of {}", self.puzzle)?,
            Kind::Best => write!(f, "the search for the best of {}", self.puzzle)?,
            Kind::First => write!(f, "the search for the first solution of {}", self.puzzle)?,
            Kind::Tally => write!(f, "the tally of {}", self.puzzle)?,
            Kind::Fold(name) => write!(f, "the fold {name:?} of {}", self.puzzle)?,
            Kind::Beam => write!(f, "the beam search for the best of {}", self.puzzle)?,
            Kind::AtLeast => write!(f, "the search for every solution of {}", self.puzzle)?,
        }
        self.width.map_or(Ok(()), |width| write!(f, " at width {width}"))?;
        let verb = if self.question == Kind::AtLeast { "reaches" } else { "beats" };
        self.beat.as_ref().map_or(Ok(()), |score| write!(f, " that {verb} {score}"))?;
        self.depth_limit.map_or(Ok(()), |limit| write!(f, " to depth {limit}"))
    }
}
