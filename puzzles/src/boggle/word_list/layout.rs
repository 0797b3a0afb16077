//! Tells a list's words from what surrounds them: counts, definitions, flags and headings.

use itertools::Itertools;

use crate::boggle::text;
use crate::input::begins_with_error_cell;

/// How many lines under the first are looked at to tell whether it names their columns.
const SAMPLE_LINES: usize = 20;
/// How far down the rule that ends a header is looked for.
const MAX_HEADER_LINES: usize = 500;

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"')
}

pub fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|field| !field.is_empty())
}

/// Whether `field` is a count, a frequency or a list item's number.
fn is_number(field: &str) -> bool {
    field.starts_with(char::is_numeric)
        && field.chars().all(|c| c.is_numeric() || ".:)%'".contains(c))
}

pub fn has_number(line: &str) -> bool {
    fields(line).any(is_number)
}

/// Whether `name`, of a column or a key, says that it holds the words.
pub fn names_words(name: &str) -> bool {
    ["word", "words"].iter().any(|it| name.trim().eq_ignore_ascii_case(it))
}

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#') && !begins_with_error_cell(line)
}

pub fn is_blank(line: &str) -> bool {
    line.chars().all(is_separator)
}

pub fn is_word(entry: &str) -> bool {
    !entry.is_empty() && text::first_non_letter(entry).is_none()
}

/// The parts of `line` that should be words.
pub fn entries(line: &str) -> impl Iterator<Item = &str> {
    let entries = fields(line).filter(|field| !is_number(field));
    entries.map(|entry| entry.strip_suffix(':').unwrap_or(entry))
}

pub fn is_many_words(line: &str) -> bool {
    fields(line).nth(2).is_some() && fields(line).all(is_word)
}

/// How many lines at the top of a list are a header, a title or column headings.
pub fn header_lines<'a>(mut lines: impl Iterator<Item = &'a str> + Clone) -> usize {
    if let Some(rule) = rule_below_prose(lines.clone()) {
        return rule + 1;
    }
    let first = lines.next().unwrap_or("");
    let has_several_words = fields(first).nth(1).is_some() && first.contains(char::is_alphabetic);
    usize::from(
        has_several_words && (stands_apart(first, lines.clone()) || names_columns(first, lines)),
    )
}

/// The place of a line such as `---` that has mostly prose above it, and mostly lone words below.
fn rule_below_prose<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let is_rule = |line: &str| {
        (line.contains("---") || line.contains("==="))
            && line.chars().all(|c| "-=+:|,;\" \t".contains(c))
    };
    let words_less_prose = |lines: &mut dyn Iterator<Item = &str>| {
        let lines = lines.filter(|line| !is_blank(line) && !is_rule(line));
        let is_lone_word = |line| entries(line).exactly_one().is_ok_and(is_word);
        lines.map(|line| if is_lone_word(line) { 1 } else { -1 }).sum::<i32>()
    };
    lines.clone().take(MAX_HEADER_LINES).positions(is_rule).find(|&rule| {
        words_less_prose(&mut lines.clone().take(rule)) < 0
            && words_less_prose(&mut lines.clone().skip(rule).take(SAMPLE_LINES)) > 0
    })
}

/// Whether the only gap in the list is the one below its first line, and that line is more than
/// a word with its count.
fn stands_apart<'a>(first: &str, below: impl Iterator<Item = &'a str> + Clone) -> bool {
    let mut is_gap = below.clone().map(is_blank).peekable();
    if is_gap.peek() != Some(&true) {
        return false;
    }
    let Some(next) = below.into_iter().find(|line| !is_blank(line)) else { return false };
    let is_counted = |line| fields(line).count() == 2 && has_number(line);
    let mut after_words = is_gap.skip_while(|&gap| gap).skip_while(|&gap| !gap);
    !(is_counted(first) && is_counted(next)) && after_words.all(|gap| gap)
}

/// The place of the field `word` in the first line, if that names columns which spaces part.
pub fn word_field<'a>(mut lines: impl Iterator<Item = &'a str>) -> Option<usize> {
    let first = lines.next()?;
    fields(first).position(names_words).filter(|_| names_columns(first, lines))
}

/// Whether the first line has names where those below have numbers.
fn names_columns<'a>(first: &str, below: impl Iterator<Item = &'a str>) -> bool {
    let columns = fields(first).count();
    let sample: Vec<_> = below.filter(|line| !is_blank(line)).take(SAMPLE_LINES).collect();
    let is_record = |line: &&str| fields(line).count() == columns && has_number(line);
    !has_number(first) && sample.len() > 1 && sample.iter().all(is_record)
}
