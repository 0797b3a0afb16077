//! The words that count, and how they are read from a file.

mod hunspell;
mod json;
mod layout;
mod reader;
mod table;

pub use reader::WordListReader;

use super::{MAX_WORD_LETTERS, ReadError, fold, text};

/// Why a word list cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WordListError {
    /// The text could not be had.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// No entry is made of letters only.
    #[error("the list has no usable word; it needs one word a line, made of letters only")]
    NoWords,
    /// Every word has a capital, and those were to be skipped.
    #[error("the list has no usable word, as all are capitalized and those are being skipped")]
    AllCapitalized,
    /// The list is one line of many words, of which only the first would count.
    #[error("the list has all its words on one line; it needs one word a line")]
    OneLine,
    /// A word has more than [`MAX_WORD_LETTERS`] letters.
    #[error("line {line} has a word longer than the limit of {MAX_WORD_LETTERS} letters")]
    LongWord {
        /// The word's line, or its place among the words given, from 1.
        line: usize,
    },
    /// The list begins as JSON does, but is malformed.
    #[error("the list is not valid JSON: {0}")]
    BadJson(String),
    /// The list is JSON that holds other things than words.
    #[error(
        "the JSON must be an array of words, an object with one such array, or an object whose \
         keys are words"
    )]
    NestedJson,
    /// The `.aff` file beside a Hunspell dictionary could not be read.
    #[error("cannot read the .aff file beside it")]
    Affixes(#[source] ReadError),
    /// The `.aff` file names an encoding that is not supported.
    #[error("the .aff file beside it names the encoding {0:?}, which is not supported")]
    UnknownEncoding(String),
}

/// A reading that the list's author may not have meant, and should be told of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WordListNote {
    /// The file is not UTF-8, and no encoding was given.
    Windows1252,
    /// Lines have several words, of which only the first counts.
    SeveralWords {
        /// The first such line, from 1.
        line: usize,
    },
}

/// One or more words, in lower case and NFC.
///
/// It parses from any form that [`WordListReader`] lists.
///
/// ```
/// use ransack_puzzles::boggle::WordList;
///
/// let list: WordList = "# pets\nCAT 12\ncat's\nDog a faithful friend".parse()?;
/// assert!(list.words().eq(["cat", "dog"]));
/// assert_eq!(list.skipped(), 1);
/// # Ok::<(), ransack_puzzles::boggle::WordListError>(())
/// ```
#[derive(Clone, Debug)]
pub struct WordList {
    /// The words, each followed by one or more line feeds.
    text: String,
    skipped: usize,
    title: Option<String>,
    notes: Vec<WordListNote>,
}

impl WordList {
    /// A list of `words`, without those that have other characters than letters.
    ///
    /// ```
    /// use ransack_puzzles::boggle::WordList;
    ///
    /// let list = WordList::from_words(["Café", "ice cream"])?;
    /// assert!(list.words().eq(["café"]));
    /// # Ok::<(), ransack_puzzles::boggle::WordListError>(())
    /// ```
    ///
    /// # Errors
    /// If a word is too long, or none is usable.
    pub fn from_words(
        words: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<WordList, WordListError> {
        let mut list = WordList::empty();
        for (line, word) in (1..).zip(words) {
            list.add(word.as_ref(), line)?;
        }
        if list.text.is_empty() { Err(WordListError::NoWords) } else { Ok(list) }
    }

    /// The words in the order given, with any duplicates.
    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        text::lines(&self.text).filter(|word| !word.is_empty())
    }

    /// How many entries were left out for having other characters than letters.
    pub fn skipped(&self) -> usize {
        self.skipped
    }

    /// The start of the first line, if that was left out as a title, as column headings, or
    /// with the rest of a header.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// What else its author should be told about the reading.
    pub fn notes(&self) -> &[WordListNote] {
        &self.notes
    }

    pub(super) fn is_ascii(&self) -> bool {
        self.text.is_ascii()
    }

    fn empty() -> WordList {
        WordList { text: String::new(), skipped: 0, title: None, notes: Vec::new() }
    }

    fn add(&mut self, entry: &str, line: usize) -> Result<(), WordListError> {
        let start = self.text.len();
        if (1..=MAX_WORD_LETTERS).contains(&entry.len())
            && text::all_bytes(entry, |byte| byte.is_ascii_alphabetic())
        {
            self.text.extend([entry, "\n"]);
            self.text[start..].make_ascii_lowercase();
            return Ok(());
        }
        if !layout::is_word(entry) {
            self.skipped += 1;
            return Ok(());
        }
        let word = fold(entry);
        if word.len() > MAX_WORD_LETTERS && word.chars().count() > MAX_WORD_LETTERS {
            return Err(WordListError::LongWord { line });
        }
        self.text.push_str(&word);
        self.text.push('\n');
        Ok(())
    }
}

impl std::str::FromStr for WordList {
    type Err = WordListError;

    fn from_str(text: &str) -> Result<WordList, WordListError> {
        WordListReader::new().parse(text)
    }
}
