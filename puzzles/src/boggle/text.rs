//! Letters, and the one form in which boards and word lists are compared.

use std::borrow::Cow;

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

/// `text` with a line feed for each other line end, and without the invisible characters that
/// editors and web pages leave behind.
pub(super) fn tidy(text: &str) -> Cow<'_, str> {
    let tidied = |c| match c {
        '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{1a}' | '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' => None,
        _ => Some(c),
    };
    let is_tidy = match text.is_ascii() {
        true => all_bytes(text, |byte| !matches!(byte, 0x0b..=0x0d | 0x1a)),
        false => text.chars().all(|c| tidied(c) == Some(c)),
    };
    match is_tidy {
        true => Cow::Borrowed(text),
        false => text.replace("\r\n", "\n").chars().filter_map(tidied).collect(),
    }
}

/// What is inside a Markdown code fence, with the lines still numbered as before.
pub(super) fn without_fence(text: &str) -> &str {
    let inside = text.trim_end().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inside.map_or(text, |inside| inside.find('\n').map_or(inside, |end| &inside[end..]))
}

/// The lines of tidy text. `str::lines` is slower on short ones, as it begins its search anew.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut next = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut next, end + 1)..end])
}

/// `text` in lower case and NFC: the one form in which tiles and words are compared.
pub(crate) fn fold(text: &str) -> Cow<'_, str> {
    if !text.is_ascii() {
        let is_lower = text.chars().all(|c| c.is_lowercase() && c != 'ς');
        if is_lower && is_nfc_quick(text.chars()) == IsNormalized::Yes {
            return Cow::Borrowed(text);
        }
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

/// The length of `word` under the rules, where a letter with its marks counts once.
///
/// ```
/// assert_eq!(ransack_puzzles::boggle::count_letters("कमी"), 2);
/// ```
pub fn count_letters(word: &str) -> usize {
    word.chars().filter(|&c| !is_mark(c)).count()
}
