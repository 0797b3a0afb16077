//! Traces one word on a board.
//!
//! With each cell used once, this is the longest-path problem, and plain backtracking explodes on a
//! repetitive board. So two cheap tests go first, and either can prove the word absent: a count of
//! the letters, and a polynomial search that allows reuse. The second also leaves a table of the
//! cells that can take part, which steers the backtracking. Under reuse, the table is the answer.

mod best_path;
mod endings;
mod letter_counts;
mod paths;
mod spelling;

use ransack::{Controls, Outcome, Stats, Stop};

use super::scoring::Bonuses;
use super::{Adjacency, Board, Cell, MAX_WORD_LETTERS, Rules, fold, text};
pub(super) use best_path::improve_path;
use letter_counts::LetterCounts;
use paths::Paths;
use spelling::Spelling;

/// Why a text cannot be looked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WordError {
    /// It has no letters.
    #[error("a word is empty")]
    Empty,
    /// It has a character that is not a letter.
    #[error("the word {word:?} has {character:?}, which is not a letter")]
    NotALetter {
        /// The start of the word.
        word: String,
        /// The character.
        character: char,
    },
    /// It has more than [`MAX_WORD_LETTERS`] letters.
    #[error("a word is longer than the limit of {MAX_WORD_LETTERS} letters")]
    TooLong,
}

/// Whether and how a word can be traced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    word: String,
    path: Option<Vec<Cell>>,
    /// Places in reading order, which take a quarter of the room of cells.
    starts: Vec<u32>,
    cols: usize,
    is_absent: bool,
    needs_reuse: bool,
    score: Option<u32>,
    /// Those that applied, for the picture.
    pub(super) bonuses: Bonuses,
}

impl Trace {
    /// The word, in lower case and NFC.
    pub fn word(&self) -> &str {
        &self.word
    }

    /// A path that spells the word: from the first of its [`starts`](Self::starts), unless
    /// [bonuses](Rules::bonus) make another better. If the search was stopped, `None` does not prove
    /// that there is none: see [`is_absent`](Self::is_absent).
    pub fn path(&self) -> Option<&[Cell]> {
        self.path.as_deref()
    }

    /// What the word scores by its [`path`](Self::path), if it has one.
    pub fn score(&self) -> Option<u32> {
        self.score
    }

    /// Every cell from which the word can be traced, in reading order.
    pub fn starts(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.starts.iter().map(|&place| cell_at(place, self.cols))
    }

    /// Whether it is certain that the word has no path. That can be known before a search ends.
    pub fn is_absent(&self) -> bool {
        self.is_absent
    }

    /// Whether the word is absent only because no cell may be used twice. If the search was
    /// stopped, `false` means that this is not known.
    pub fn needs_reuse(&self) -> bool {
        self.needs_reuse
    }
}

fn cell_at(place: u32, cols: usize) -> Cell {
    Cell { row: place as usize / cols, col: place as usize % cols }
}

/// Looks for given words on one board. It needs no word list, and finds words of any length.
///
/// ```
/// use ransack::Controls;
/// use ransack_puzzles::boggle::{Board, Cell, Finder, Rules};
///
/// let board: Board = "urlpm/xpret/giaet/xtnzy/xoqrs".parse()?;
/// let finder = Finder::new(&board, &Rules::default());
///
/// let pretty = finder.find("PRETTY", Controls::new())?.complete()?;
/// assert!(pretty.starts().eq([Cell { row: 0, col: 3 }, Cell { row: 1, col: 1 }]));
///
/// let repeat = finder.find("repeat", Controls::new())?.complete()?;
/// assert!(repeat.path().is_none() && repeat.needs_reuse());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Finder<'a> {
    board: &'a Board,
    rules: Rules,
    letter_counts: LetterCounts,
}

impl<'a> Finder<'a> {
    /// A finder for paths on `board` that keep to `rules`.
    pub fn new(board: &'a Board, rules: &Rules) -> Self {
        Finder { board, rules: rules.clone(), letter_counts: LetterCounts::of(board) }
    }

    /// Checks `word` as [`find`](Self::find) does, for refusing it before a board is at hand.
    ///
    /// # Errors
    /// If it is empty, too long, or not made of letters.
    pub fn check_word(word: &str) -> Result<(), WordError> {
        folded_word(word).map(drop)
    }

    /// Looks for `word`, in any case, with the start cells in parallel in the current rayon pool.
    ///
    /// Under reuse the work is at most cells × letters. Without it, a long word on a board of few
    /// different letters can take exponential time, which a time limit in `controls` bounds.
    ///
    /// # Errors
    /// If `word` is empty, too long, or not made of letters.
    pub fn find(&self, word: &str, controls: Controls) -> Result<Outcome<Trace>, WordError> {
        let word = folded_word(word)?;
        let spelling = Spelling::new(self.board, &word, Adjacency::of(&self.rules));
        let cols = self.board.cols();
        let trace = Trace {
            word,
            path: None,
            starts: Vec::new(),
            cols,
            is_absent: false,
            needs_reuse: false,
            score: None,
            bonuses: Bonuses::default(),
        };

        let letters = spelling.letters();
        Ok(if !self.letter_counts.has_each(letters) {
            Outcome::new(Trace { is_absent: true, ..trace }, Stop::Exhausted, Stats::default())
        } else if !self.rules.allows_reuse() && !self.letter_counts.has_enough(letters) {
            // What remains is whether reuse would help, which any one start settles.
            let Outcome { value, stop, stats, .. } = endings::tabulate(&spelling, controls);
            let needs_reuse = value.is_some_and(|endings| endings.starts().next().is_some());
            let stop = if needs_reuse { Stop::Exhausted } else { stop };
            Outcome::new(Trace { is_absent: true, needs_reuse, ..trace }, stop, stats)
        } else {
            self.search(&spelling, trace, &controls)
        })
    }

    fn search(&self, spelling: &Spelling, mut trace: Trace, controls: &Controls) -> Outcome<Trace> {
        let mut stages = Stages { controls, stop: Stop::Exhausted, stats: Stats::default() };
        let Some(endings) = stages.run(|controls| endings::tabulate(spelling, controls)) else {
            return stages.finish(trace);
        };
        let candidates: Vec<u32> = endings.starts().collect();
        if candidates.is_empty() {
            return stages.finish(trace);
        }
        let reuse = self.rules.allows_reuse();
        let paths = Paths { spelling, endings: &endings, starts: &candidates, reuse };
        let Some(path) = stages.run(|controls| paths.first(controls)) else {
            trace.needs_reuse = stages.stop.is_complete();
            return stages.finish(trace);
        };
        let mut cells = path.iter().map(|&place| cell_at(place, trace.cols)).collect();
        let improve = |it| improve_path(self.board, &self.rules, &trace.word, &mut cells, None, it);
        (trace.score, trace.path) = (Some(stages.run(improve)), Some(cells));
        if self.rules.has_bonuses() {
            trace.bonuses = self.rules.bonuses().clone();
        }
        if reuse {
            trace.starts = candidates;
        } else {
            let later = &candidates[candidates.partition_point(|&start| start <= path[0])..];
            let others = Paths { starts: later, ..paths };
            trace.starts = stages.run(|controls| others.successful_starts(controls));
            trace.starts.insert(0, path[0]);
        }
        stages.finish(trace)
    }
}

/// Several searches under one budget, which end as one outcome.
struct Stages<'r, 'c> {
    controls: &'r Controls<'c>,
    stop: Stop,
    stats: Stats,
}

impl<'c> Stages<'_, 'c> {
    fn run<T>(&mut self, search: impl FnOnce(Controls<'c>) -> Outcome<T>) -> T {
        let outcome = search(self.controls.after(&self.stats));
        self.stats += outcome.stats;
        if self.stop.is_complete() && !outcome.is_complete() {
            self.stop = outcome.stop;
        }
        outcome.value
    }

    fn finish(self, mut trace: Trace) -> Outcome<Trace> {
        trace.is_absent = trace.path.is_none() && self.stop.is_complete();
        Outcome::new(trace, self.stop, self.stats)
    }
}

fn folded_word(word: &str) -> Result<String, WordError> {
    let word = fold(text::tidy(word).trim()).into_owned();
    if let Some(character) = text::first_non_letter(&word) {
        return Err(WordError::NotALetter { word: crate::input::excerpt(&word), character });
    }
    match word.chars().count() {
        0 => Err(WordError::Empty),
        1..=MAX_WORD_LETTERS => Ok(word),
        _ => Err(WordError::TooLong),
    }
}
