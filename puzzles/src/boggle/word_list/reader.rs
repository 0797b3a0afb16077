//! Turns a file into a word list.

use std::{borrow::Cow, io::Read};

use super::{WordList, WordListError, layout};
use crate::boggle::{MAX_WORD_LETTERS, text};

/// Reads word lists. For the default options, `text.parse::<WordList>()` is shorter.
///
/// A list has one word a line, in any case and order. Also understood are a count before the word,
/// a count or a definition after it, `#` comments, a title with a blank line below it, and
/// Hunspell's `.dic` files, whose affix flags are dropped and not applied.
///
/// ```
/// use ransack_puzzles::boggle::WordListReader;
///
/// let latin_1: &[u8] = b"Paris\r\ncaf\xe9\r\n";
/// let list = WordListReader::new().skip_capitalized(true).read(latin_1)?;
/// assert!(list.words().eq(["café"]));
/// # Ok::<(), ransack_puzzles::boggle::WordListError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct WordListReader {
    skip_capitalized: bool,
}

impl WordListReader {
    /// A reader that keeps capitalized words.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to leave out words that begin with a capital, which in many lists are names.
    pub fn skip_capitalized(mut self, skip: bool) -> Self {
        self.skip_capitalized = skip;
        self
    }

    /// The list in `text`.
    ///
    /// # Errors
    /// If a word is too long, or none is usable.
    pub fn parse(&self, text: &str) -> Result<WordList, WordListError> {
        self.parse_any(text.into())
    }

    /// As [`parse`](Self::parse), from up to 256 MiB of UTF-8, Latin-1, or UTF-16 with a
    /// byte-order mark.
    ///
    /// # Errors
    /// Those of `parse`, and any [`ReadError`](crate::boggle::ReadError).
    pub fn read(&self, input: impl Read) -> Result<WordList, WordListError> {
        self.parse_any(text::read(input)?.into())
    }

    fn parse_any(&self, text: Cow<str>) -> Result<WordList, WordListError> {
        if self.skip_capitalized || !is_plain(&text) {
            return self.parse_entries(&text::tidy(&text));
        }
        let mut text = text.into_owned();
        text.make_ascii_lowercase();
        if !text.ends_with('\n') {
            text.push('\n');
        }
        Ok(WordList { text, ..WordList::empty() })
    }

    fn parse_entries(&self, text: &str) -> Result<WordList, WordListError> {
        let mut list = WordList::empty();
        let mut lines = (1..)
            .zip(text::lines(text))
            .filter(|(_, line)| !line.trim_start().starts_with('#'))
            .skip_while(|(_, line)| layout::is_blank(line));
        let mut below_first = lines.clone().map(|(_, line)| line);
        let first = below_first.next().ok_or(WordListError::NoWords)?;
        let is_hunspell = layout::is_hunspell_count(first);
        if is_hunspell {
            lines.next();
        } else if layout::is_heading(first, below_first.clone()) {
            lines.next();
            list.title = Some(text::excerpt(first));
        } else if layout::is_many_words(first) && below_first.all(layout::is_blank) {
            return Err(WordListError::OneLine);
        }

        let mut met_capital = false;
        for (number, line) in lines.filter(|(_, line)| !layout::is_blank(line)) {
            let entry = match is_hunspell {
                true if line.starts_with(char::is_whitespace) => continue,
                true => layout::hunspell_entry(line),
                false => layout::entry(line),
            };
            if self.skip_capitalized && entry.starts_with(char::is_uppercase) {
                met_capital = true;
            } else {
                list.add(entry, number)?;
            }
        }
        match list.text.is_empty() {
            true if met_capital => Err(WordListError::AllCapitalized),
            true => Err(WordListError::NoWords),
            false => Ok(list),
        }
    }
}

/// Whether `text` is only short ASCII words and line ends, so that it can be kept as it is.
fn is_plain(text: &str) -> bool {
    // A word past the limit would cover a whole block of this size.
    const BLOCK: usize = MAX_WORD_LETTERS.div_ceil(2);
    let is_line_end = |byte| (byte == b'\n') | (byte == b'\r');
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text::all_bytes(text, |byte| byte.is_ascii_alphabetic() | is_line_end(byte))
        && text.as_bytes().chunks_exact(BLOCK).all(|block| block.iter().copied().any(is_line_end))
}
