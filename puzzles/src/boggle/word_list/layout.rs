//! Tells a list's words from what surrounds them: counts, definitions, flags and headings.

use crate::boggle::text;

/// How many lines under the first are looked at to tell whether it names their columns.
const SAMPLE_LINES: usize = 20;

fn fields(line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"');
    line.split(is_separator).filter(|field| !field.is_empty())
}

/// Whether `field` is a count, a frequency or a list item's number.
fn is_number(field: &str) -> bool {
    field.starts_with(char::is_numeric)
        && field.chars().all(|c| c.is_numeric() || ".:)%'".contains(c))
}

pub fn is_blank(line: &str) -> bool {
    fields(line).next().is_none()
}

/// The part of `line` that should be a word.
pub fn entry(line: &str) -> &str {
    let entry = fields(line).find(|field| !is_number(field)).unwrap_or(line);
    entry.strip_suffix(':').unwrap_or(entry)
}

pub fn is_hunspell_count(line: &str) -> bool {
    line.trim().bytes().all(|byte| byte.is_ascii_digit())
}

/// As [`entry`], where flags may follow a slash. A phrase before them stays whole.
pub fn hunspell_entry(line: &str) -> &str {
    let before_notes = line.split('\t').next().unwrap_or(line);
    before_notes.split_once('/').map_or_else(|| entry(line), |(stem, _)| stem.trim_end())
}

pub fn is_many_words(line: &str) -> bool {
    fields(line).nth(2).is_some()
        && fields(line).all(|field| text::first_non_letter(field).is_none())
}

/// Whether the list's first line is a title or column headings, given the lines below it.
pub fn is_heading<'a>(first: &str, below: impl Iterator<Item = &'a str> + Clone) -> bool {
    let has_several_words = fields(first).nth(1).is_some() && first.contains(char::is_alphabetic);
    has_several_words && (stands_apart(first, below.clone()) || names_columns(first, below))
}

/// Whether the only gap in the list is the one below its first line, and that line is more than
/// a word with its count.
fn stands_apart<'a>(first: &str, below: impl Iterator<Item = &'a str> + Clone) -> bool {
    let mut is_gap = below.clone().map(is_blank).peekable();
    if is_gap.peek() != Some(&true) {
        return false;
    }
    let Some(next) = below.into_iter().find(|line| !is_blank(line)) else { return false };
    let is_counted = |line| fields(line).count() == 2 && fields(line).any(is_number);
    let mut after_words = is_gap.skip_while(|&gap| gap).skip_while(|&gap| !gap);
    !(is_counted(first) && is_counted(next)) && after_words.all(|gap| gap)
}

/// Whether the first line has names where those below have numbers.
fn names_columns<'a>(first: &str, below: impl Iterator<Item = &'a str>) -> bool {
    let columns = fields(first).count();
    let sample: Vec<_> = below.filter(|line| !is_blank(line)).take(SAMPLE_LINES).collect();
    let is_record = |line: &&str| fields(line).count() == columns && fields(line).any(is_number);
    !fields(first).any(is_number) && sample.len() > 1 && sample.iter().all(is_record)
}
