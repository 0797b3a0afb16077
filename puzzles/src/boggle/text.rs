//! From bytes to comparable text: what boards and word lists share.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Encoding, WINDOWS_1252};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

const MAX_MEBIBYTES: u64 = 256;
const EXCERPT_CHARS: usize = 40;

/// Why a file's text could not be had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input is larger than 256 MiB, or endless.
    #[error("the input is larger than the limit of {MAX_MEBIBYTES} MiB")]
    TooLarge,
    /// The input is binary, or is not in the encoding that its byte-order mark names.
    #[error("the input is not text in UTF-8, Latin-1, or UTF-16 with a byte-order mark")]
    NotText,
}

/// All of `input`, in whichever supported encoding it has.
pub(super) fn read(input: impl Read) -> Result<String, ReadError> {
    let limit = MAX_MEBIBYTES << 20;
    let mut bytes = Vec::new();
    if input.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(ReadError::TooLarge);
    }
    let text = match Encoding::for_bom(&bytes) {
        Some((encoding, mark)) => encoding
            .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
            .ok_or(ReadError::NotText)?
            .into_owned(),
        None => String::from_utf8(bytes).unwrap_or_else(|error| decode_lines(error.as_bytes())),
    };
    match memchr::memchr(0, text.as_bytes()) {
        Some(_) => Err(ReadError::NotText),
        None => Ok(text),
    }
}

/// Chooses between UTF-8 and Latin-1 for each line, as a file may be two files joined.
fn decode_lines(bytes: &[u8]) -> String {
    let lines = bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
    lines
        .map(|line| match str::from_utf8(line) {
            Ok(line) => Cow::Borrowed(line),
            Err(_) => WINDOWS_1252.decode_without_bom_handling(line).0,
        })
        .collect()
}

/// `text` with a line feed for each unusual line end, and without the invisible characters that
/// editors and web pages leave behind.
pub(super) fn tidy(text: &str) -> Cow<'_, str> {
    let tidied = |c| match c {
        '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{1a}' | '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' => None,
        _ => Some(c),
    };
    let is_tidy = match text.is_ascii() {
        true => memchr::memchr3(0x0b, 0x0c, 0x1a, text.as_bytes()).is_none(),
        false => text.chars().all(|c| tidied(c) == Some(c)),
    };
    if is_tidy { Cow::Borrowed(text) } else { text.chars().filter_map(tidied).collect() }
}

/// The lines of `text`, whether LF, CRLF or CR ends them.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let (line, after) = rest.split_at(end);
        rest = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or("");
        Some(line)
    })
}

/// `text` in lower case and NFC: the one form in which tiles and words are compared.
pub(crate) fn fold(text: &str) -> Cow<'_, str> {
    if !text.is_ascii() {
        // A tile cannot know whether it ends a word, so there is one sigma. Turkish İ is the
        // capital of i, and not an i with a second dot.
        let plain = text.nfc().map(|c| match c {
            'ς' => 'σ',
            'İ' => 'i',
            _ => c,
        });
        plain.flat_map(char::to_lowercase).nfc().collect()
    } else if all_bytes(text, |byte| !byte.is_ascii_uppercase()) {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.to_ascii_lowercase())
    }
}

/// `bytes().all(test)` without the early exit, which would keep it from being vectorised.
#[inline(always)]
pub(super) fn all_bytes(text: &str, test: impl Fn(u8) -> bool) -> bool {
    text.bytes().fold(true, |all, byte| all & test(byte))
}

/// Whether `c` belongs to the letter before it, as an accent or a vowel sign does.
pub(super) fn is_mark(c: char) -> bool {
    !c.is_ascii() && is_combining_mark(c)
}

/// Whether `c` is a letter that can stand alone.
pub(super) fn is_letter(c: char) -> bool {
    c.is_alphabetic() && !is_mark(c)
}

/// The first character that keeps `text` from being a word.
pub(super) fn first_non_letter(text: &str) -> Option<char> {
    let fits = |at, c| is_letter(c) || (at > 0 && is_mark(c));
    text.char_indices().find(|&(at, c)| !fits(at, c)).map(|(_, c)| c)
}

/// Enough of `text` to recognise it by in a message.
pub(super) fn excerpt(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(EXCERPT_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
