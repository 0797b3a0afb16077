//! Turns a file into a word list.

use std::path::Path;
use std::{borrow::Cow, collections::HashSet, fs::File, io::Read};

use super::hunspell::{self, Affixes};
use super::{WordList, WordListError, WordListNote, json, layout, table};
use crate::boggle::{MAX_WORD_LETTERS, text};
use crate::input::{Encoding, ReadError, TextReader, excerpt};

/// Reads word lists. For the default options, `text.parse::<WordList>()` is shorter.
///
/// A list has one word a line, in any case and order. Also understood are a count before the word,
/// a count or a definition after it, `#` comments, a title or a header, CSV with a column `word`,
/// a JSON array of words or object keyed by them, and Hunspell's `.dic` files, whose affixes are
/// not applied.
///
/// ```
/// use ransack_puzzles::boggle::WordListReader;
///
/// let windows_1252: &[u8] = b"Paris\r\ncaf\xe9\r\n";
/// let list = WordListReader::new().skip_capitalized(true).read(windows_1252)?;
/// assert!(list.words().eq(["café"]));
/// # Ok::<(), ransack_puzzles::boggle::WordListError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct WordListReader {
    skip_capitalized: bool,
    every_word: bool,
    encoding: Option<&'static Encoding>,
}

/// What is known of a list from its name, and from the files beside it.
#[derive(Default)]
struct Origin {
    is_dic: bool,
    affixes: Option<Affixes>,
}

impl WordListReader {
    /// A reader that keeps capitalized words, and takes the first word of each line.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to leave out words that begin with a capital, which in many lists are names.
    pub fn skip_capitalized(mut self, skip: bool) -> Self {
        self.skip_capitalized = skip;
        self
    }

    /// Whether every word on a line counts, as in `act, acts`, and not only the first.
    pub fn every_word(mut self, every: bool) -> Self {
        self.every_word = every;
        self
    }

    /// The encoding of files, as for a [`TextReader`]. It overrides an `.aff` file's.
    pub fn encoding(mut self, encoding: Option<&'static Encoding>) -> Self {
        self.encoding = encoding;
        self
    }

    /// The list in `text`.
    ///
    /// # Errors
    /// If a word is too long, or none is usable, or JSON holds something other than words.
    pub fn parse(&self, text: &str) -> Result<WordList, WordListError> {
        self.parse_any(text.into(), &Origin::default())
    }

    /// As [`parse`](Self::parse), from up to 256 MiB that a [`TextReader`] decodes.
    ///
    /// # Errors
    /// Those of `parse`, and any [`ReadError`].
    pub fn read(&self, input: impl Read) -> Result<WordList, WordListError> {
        self.read_with(input, &Origin::default())
    }

    /// As [`read`](Self::read), from a file. An `.aff` beside a `.dic` gives its encoding, and the
    /// flags of the stems that are no words.
    ///
    /// # Errors
    /// Those of `read`, and if the `.aff` cannot be read or names an unknown encoding.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<WordList, WordListError> {
        let file = File::open(&path).map_err(ReadError::Io)?;
        let is_dic = path.as_ref().extension().is_some_and(|it| it.eq_ignore_ascii_case("dic"));
        let affixes = Affixes::beside(path.as_ref(), self.encoding)?;
        self.read_with(file, &Origin { is_dic, affixes })
    }

    fn read_with(&self, input: impl Read, origin: &Origin) -> Result<WordList, WordListError> {
        let encoding = origin.affixes.as_ref().map_or(self.encoding, |it| it.encoding);
        let mut input = TextReader::new(input, encoding);
        let mut list = self.parse_any(input.read_all()?.into(), origin)?;
        list.notes.extend(input.assumed_windows_1252().then_some(WordListNote::Windows1252));
        Ok(list)
    }

    fn parse_any(&self, text: Cow<str>, origin: &Origin) -> Result<WordList, WordListError> {
        if !self.skip_capitalized && is_plain(&text) {
            let mut text = text.into_owned();
            text.make_ascii_lowercase();
            if !text.ends_with('\n') {
                text.push('\n');
            }
            return Ok(WordList { text, ..WordList::empty() });
        }
        let text = text::tidy(&text);
        let text = text::without_fence(&text);
        let (mut list, mut met_capital) = (WordList::empty(), false);
        list.text.reserve(text.len());
        let mut add = |list: &mut WordList, entry: &str, line| {
            let is_skipped = self.skip_capitalized && entry.starts_with(char::is_uppercase);
            met_capital |= is_skipped;
            if is_skipped { Ok(()) } else { list.add(entry, line) }
        };
        match json::words(text).transpose()? {
            Some(words) => {
                (1..).zip(words).try_for_each(|(at, word)| add(&mut list, word.trim(), at))?
            }
            None => self.add_lines(text, origin, &mut list, add)?,
        }
        match list.text.is_empty() {
            true if met_capital => Err(WordListError::AllCapitalized),
            true => Err(WordListError::NoWords),
            false => Ok(list),
        }
    }

    fn add_lines(
        &self,
        text: &str,
        origin: &Origin,
        list: &mut WordList,
        mut add: impl Add,
    ) -> Result<(), WordListError> {
        let lines = without_comments((1..).zip(text::lines(text)));
        let (_, first) = lines.clone().next().ok_or(WordListError::NoWords)?;
        if origin.affixes.is_some() || hunspell::is_count(first) {
            let has_count = first.trim_start().starts_with(|c: char| c.is_ascii_digit());
            // An indented line is a comment.
            let stems = (lines.skip(has_count.into())).filter(|(_, line)| {
                !layout::is_blank(line) && !line.starts_with(char::is_whitespace)
            });
            let is_hunspell = origin.is_dic || stems.clone().any(|it| hunspell::has_flags(it.1));
            let mut forbidden = HashSet::new();
            for (number, line) in stems {
                let word = match &origin.affixes {
                    Some(affixes) => affixes.word(line, &mut forbidden),
                    None => Some(hunspell::stem(line, is_hunspell).into()),
                };
                word.map_or(Ok(()), |word| add(list, &word, number))?;
            }
            return Ok(());
        }

        let header = table::Header::above(lines.clone());
        let Some(rows) = table::rows(text, header.as_ref(), self.every_word) else {
            return self.add_below_title(lines, list, add);
        };
        let rows = without_comments(rows.iter().map(|(number, row)| (*number, row.as_str())));
        let Some(header) = header else { return self.add_below_title(rows, list, add) };
        list.title = Some(excerpt(header.text));
        self.add_entries(rows, list, add)
    }

    fn add_below_title<'a>(
        &self,
        lines: impl Iterator<Item = (usize, &'a str)> + Clone,
        list: &mut WordList,
        add: impl Add,
    ) -> Result<(), WordListError> {
        let texts = lines.clone().map(|(_, line)| line);
        let first = texts.clone().next().ok_or(WordListError::NoWords)?;
        let header = layout::header_lines(texts.clone());
        if header > 0 {
            list.title = Some(excerpt(first));
        } else if !self.every_word
            && layout::is_many_words(first)
            && texts.clone().skip(1).all(layout::is_blank)
        {
            return Err(WordListError::OneLine);
        }
        let field = layout::word_field(texts).filter(|_| !self.every_word);
        let entry = |line| field.and_then(|at| layout::fields(line).nth(at)).unwrap_or(line);
        self.add_entries(lines.skip(header).map(|(number, line)| (number, entry(line))), list, add)
    }

    fn add_entries<'a>(
        &self,
        lines: impl Iterator<Item = (usize, &'a str)>,
        list: &mut WordList,
        mut add: impl Add,
    ) -> Result<(), WordListError> {
        for (number, line) in lines.filter(|(_, line)| !layout::is_blank(line)) {
            let mut words = layout::entries(line);
            add(list, words.next().unwrap_or(line), number)?;
            if self.every_word {
                words.try_for_each(|word| add(list, word, number))?;
            } else if list.notes.is_empty() && words.any(layout::is_word) {
                list.notes.push(WordListNote::SeveralWords { line: number });
            }
        }
        Ok(())
    }
}

/// Adds an entry to a list, given its line.
trait Add: FnMut(&mut WordList, &str, usize) -> Result<(), WordListError> {}

impl<F: FnMut(&mut WordList, &str, usize) -> Result<(), WordListError>> Add for F {}

/// Numbered lines, from the first that has any text.
fn without_comments<'a>(
    lines: impl Iterator<Item = (usize, &'a str)> + Clone,
) -> impl Iterator<Item = (usize, &'a str)> + Clone {
    let lines = lines.filter(|(_, line)| !layout::is_comment(line));
    lines.skip_while(|(_, line)| layout::is_blank(line))
}

/// Whether `text` is only short ASCII words and line feeds, so that it can be kept as it is.
fn is_plain(text: &str) -> bool {
    // A word past the limit would cover a whole block of this size.
    const BLOCK: usize = MAX_WORD_LETTERS.div_ceil(2);
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text::all_bytes(text, |byte| byte.is_ascii_alphabetic() | (byte == b'\n'))
        && text.as_bytes().chunks_exact(BLOCK).all(|block| block.contains(&b'\n'))
}
