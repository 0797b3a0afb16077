//! Which paths count as words, and what they score.

use std::{collections::BTreeMap, fmt, ops::RangeInclusive, sync::Arc};

use super::scoring::{Bonuses, LetterValues};
use super::text::count_letters;
use super::{Board, Bonus, Cell, OffBoard, ScoringError};

/// A published edition's minimum length and scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edition {
    /// Three letters or more. 3 or 4 letters score 1, 5 score 2, 6 score 3, 7 score 5, more 11.
    #[default]
    Classic,
    /// Big Boggle: as `Classic`, with four letters or more.
    Big,
    /// Super Big Boggle: as `Big`, and nine letters or more score 2 a letter.
    Super,
}

/// What a word scores apart from the values of its letters.
#[derive(Clone, Default)]
enum Points {
    #[default]
    OfEdition,
    /// From each length on.
    ByLength(BTreeMap<usize, u32>),
    Own(Arc<dyn Fn(&str) -> u32 + Send + Sync>),
}

/// The rules of a game. The default is classic Boggle: eight directions, and each cell once.
///
/// ```
/// use ransack_puzzles::boggle::{Edition, Rules};
///
/// assert_eq!(Rules::default().points("plastering"), 11);
/// assert_eq!(Rules::new(Edition::Super).points("plastering"), 20);
///
/// let vowels = |word: &str| word.matches(['a', 'e', 'i', 'o', 'u']).count() as u32;
/// let house_rules = Rules::default().min_length(5).scoring(vowels);
/// assert_eq!((house_rules.points("queue"), house_rules.points("idea")), (4, 0));
/// ```
///
/// In Boggle's relatives a word scores the [values of its letters](Self::letter_values), multiplied
/// by any [bonuses](Self::bonus) on its path, and then [points for its length](Self::length_points).
/// A word's score stops at `u32::MAX`, and never wraps; totals have 64 bits.
///
/// ```
/// use ransack::Controls;
/// use ransack_puzzles::boggle::{Bonus, Cell, Dictionary, Rules, Solver};
///
/// let rules = Rules::default()
///     .letter_values([('a', 1), ('c', 3), ('t', 1)])
///     .length_points([(3, 10)])
///     .bonus(Cell { row: 1, col: 1 }, Bonus::Word(3));
/// let (dictionary, board) = (Dictionary::new(&"cat".parse()?), "ca/tt".parse()?);
/// rules.check(&board)?;
///
/// let words = Solver::new(&dictionary, &rules).solve(&board, Controls::new()).complete()?;
/// assert_eq!((rules.points("cat"), words.score()), (5 + 10, 5 * 3 + 10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Rules {
    edition: Edition,
    min_length: Option<usize>,
    max_length: Option<usize>,
    reuse: bool,
    orthogonal: bool,
    points: Points,
    values: Option<LetterValues>,
    bonuses: Bonuses,
}

impl Rules {
    /// The rules printed on the box of `edition`.
    pub fn new(edition: Edition) -> Self {
        Rules { edition, ..Rules::default() }
    }

    /// Overrides the edition's minimum length. In every edition, one or two letters score 0.
    pub fn min_length(mut self, letters: usize) -> Self {
        self.min_length = Some(letters.max(1));
        self
    }

    /// Words of more letters than this do not count.
    pub fn max_length(mut self, letters: usize) -> Self {
        self.max_length = Some(letters);
        self
    }

    /// Whether a path may come back to a cell. It may never stay on one.
    pub fn reuse(mut self, allowed: bool) -> Self {
        self.reuse = allowed;
        self
    }

    /// Whether paths go in four directions instead of eight.
    pub fn orthogonal(mut self, orthogonal: bool) -> Self {
        self.orthogonal = orthogonal;
        self
    }

    /// Replaces the edition's scores. `points` gets words whose length counts, in lower case.
    pub fn scoring(mut self, points: impl Fn(&str) -> u32 + Send + Sync + 'static) -> Self {
        self.points = Points::Own(Arc::new(points));
        self
    }

    /// Replaces the edition's scores with a table of lengths and their points. A word has the
    /// points of the greatest length that it reaches, or else 0.
    ///
    /// ```
    /// let rules = ransack_puzzles::boggle::Rules::default().length_points([(4, 400), (6, 1400)]);
    /// assert_eq!(["cat", "scats", "scatter"].map(|word| rules.points(word)), [0, 400, 1400]);
    /// ```
    pub fn length_points(mut self, table: impl IntoIterator<Item = (usize, u32)>) -> Self {
        self.points = Points::ByLength(table.into_iter().collect());
        self
    }

    /// Gives letters, in any case, values that a word adds up. They replace the edition's scores,
    /// and add to those of [`length_points`](Self::length_points) or [`scoring`](Self::scoring).
    ///
    /// A blank is worth the letter that it stands for. A letter that is left out is worth 0, and
    /// [`check`](Self::check) tells whether a board has one.
    pub fn letter_values(mut self, values: impl IntoIterator<Item = (char, u16)>) -> Self {
        self.values = Some(LetterValues::new(values));
        self
    }

    /// Puts a bonus on `cell`, in place of any other there. It multiplies letter values, and does
    /// nothing without them. A word counts once, by its best path, which is the one that a
    /// [`Solver`](super::Solver) or a [`Finder`](super::Finder) gives. Under reuse, a bonus applies
    /// at each visit.
    ///
    /// # Panics
    /// If the bonus multiplies by 0.
    pub fn bonus(mut self, cell: Cell, bonus: Bonus) -> Self {
        self.bonuses.set(cell, bonus);
        self
    }

    /// Replaces all scores with 1 for each word, so that a board scores its number of words.
    pub fn count_words(self) -> Self {
        Rules { values: None, ..self }.length_points([(0, 1)])
    }

    /// Checks that these scores are meant for `board`.
    ///
    /// # Errors
    /// If letters have values but one on the board has none, or a bonus is off the board.
    #[inline]
    pub fn check(&self, board: &Board) -> Result<(), ScoringError> {
        let missing = |values: &LetterValues| board.tiles().find_map(|it| values.missing_from(it));
        if let Some(letter) = self.values().and_then(missing) {
            return Err(ScoringError::NoValue(letter));
        }
        let mut cells = self.bonuses.all().iter().map(|&(cell, _)| cell);
        cells.try_for_each(|cell| OffBoard::check(board, cell)).map_err(ScoringError::OffBoard)
    }

    /// The fewest letters that make a word: 1 or more.
    pub fn shortest_word(&self) -> usize {
        self.min_length.unwrap_or(if self.edition == Edition::Classic { 3 } else { 4 })
    }

    /// Whether a path may come back to a cell.
    pub fn allows_reuse(&self) -> bool {
        self.reuse
    }

    /// Whether paths go in four directions instead of eight.
    pub fn is_orthogonal(&self) -> bool {
        self.orthogonal
    }

    /// What `word` scores without any bonus; 0 if it is too short or too long. A letter with its
    /// marks counts once.
    pub fn points(&self, word: &str) -> u32 {
        self.points_with(word, self.values().map_or(0, |values| values.sum(word.chars())).into())
    }

    /// What `word` scores if its letters are worth `of_letters`.
    pub(super) fn points_with(&self, word: &str, of_letters: u64) -> u32 {
        let letters = count_letters(word);
        let points = match &self.points {
            _ if !self.lengths().contains(&letters) => return 0,
            Points::Own(points) => points(word),
            _ => self.points_by_length(letters).unwrap_or(0),
        };
        of_letters.saturating_add(points.into()).try_into().unwrap_or(u32::MAX)
    }

    /// What any word of that length scores apart from its letters, or `None` if the scoring is the
    /// embedder's own.
    pub(super) fn points_by_length(&self, letters: usize) -> Option<u32> {
        Some(match &self.points {
            Points::Own(_) => return None,
            _ if !self.lengths().contains(&letters) => 0,
            Points::ByLength(table) => table.range(..=letters).next_back().map_or(0, |it| *it.1),
            Points::OfEdition if self.values.is_some() => 0,
            Points::OfEdition => match letters {
                0..=2 => 0,
                3 | 4 => 1,
                5 => 2,
                6 => 3,
                7 => 5,
                9.. if self.edition == Edition::Super => (letters as u32).saturating_mul(2),
                _ => 11,
            },
        })
    }

    /// The lengths of the words that count.
    #[inline]
    pub(super) fn lengths(&self) -> RangeInclusive<usize> {
        self.shortest_word()..=self.max_length.unwrap_or(usize::MAX)
    }

    #[inline]
    pub(super) fn values(&self) -> Option<&LetterValues> {
        self.values.as_ref()
    }

    pub(super) fn bonuses(&self) -> &Bonuses {
        &self.bonuses
    }

    /// Whether a word's score depends on its path.
    #[inline]
    pub(super) fn has_bonuses(&self) -> bool {
        self.values.is_some() && !self.bonuses.all().is_empty()
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules")
            .field("edition", &self.edition)
            .field("shortest_word", &self.shortest_word())
            .field("reuse", &self.reuse)
            .field("orthogonal", &self.orthogonal)
            .field("max_length", &self.max_length)
            .field("own_scoring", &matches!(self.points, Points::Own(_)))
            .field("letter_values", &self.values.is_some())
            .field("bonuses", &self.bonuses.all())
            .finish_non_exhaustive()
    }
}
