//! The elements of a bracketed list, which is read as it arrives.
//!
//! serde_json reads those that are JSON. The list as a whole need not be: it may be Python's, with
//! tuples and comments, or have bare moves, as in `[A->B, A->C]`.

use std::borrow::Cow;

use itertools::Itertools;
use serde_json::{Deserializer, value::RawValue};

/// The length of what stands before the next element: space, commas and comments.
pub fn gap_len(text: &str) -> usize {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        if !rest.starts_with('#') && !rest.starts_with("//") {
            break;
        }
        let Some((_, below)) = rest.split_once('\n') else { break };
        rest = below;
    }
    text.len() - rest.len()
}

/// The length of the element that `text` begins with, if its end is in sight. An element is in
/// brackets or quotes, or else runs up to a comma or the end of its line or list.
pub fn element_len(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    if text.starts_with(['{', '"']) {
        match Deserializer::from_str(text).into_iter::<&RawValue>().next()? {
            Ok(json) => return Some(json.get().len()),
            Err(error) if error.is_eof() => return None,
            Err(_) => {}
        }
    }
    let closer = match *bytes.first()? {
        b'[' => b']',
        b'(' => b')',
        b'{' => b'}',
        quote @ (b'"' | b'\'') => quote,
        b'#' | b'/' => return text.find('\n'),
        _ => return bytes.iter().position(|byte| b",;]\n".contains(byte)),
    };
    memchr::memchr(closer, &bytes[1..]).map(|at| at + 2)
}

/// The elements of `text`, up to the `]` that ends their list.
pub fn elements(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = &rest[gap_len(rest)..];
        let element;
        (element, rest) = rest.split_at(element_len(rest).unwrap_or(rest.len()));
        (!element.is_empty()).then(|| element.trim_end())
    })
}

/// `text` with the escapes of its JSON strings undone, such as `\u2192` for an arrow.
pub fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(quote) = rest.find('"') {
        let mut strings = Deserializer::from_str(&rest[quote..]).into_iter::<String>();
        let Some(Ok(string)) = strings.next() else { break };
        plain.extend([&rest[..=quote], &string, "\""]);
        rest = &rest[quote + strings.byte_offset()..];
    }
    (plain + rest).into()
}

/// Whether the list that `inside` is within tells what lies on each peg, as `[[3, 2], [1], []]`
/// does. Three moves cannot be written without naming some number twice.
pub fn is_position(inside: &str) -> bool {
    let is_stack = |it: &str| it.starts_with('[') && !it.contains(char::is_alphabetic);
    let numbers = elements(inside).flat_map(|it| it.split(|c: char| !c.is_ascii_digit()));
    elements(inside).all(is_stack)
        && elements(inside).count() >= 3
        && numbers.filter(|number| !number.is_empty()).all_unique()
}

/// `line` without a position at its end, nor the signs and words that introduce that.
pub fn without_position(line: &str) -> &str {
    const LABELS: [&str; 9] =
        ["state", "position", "result", "pegs", "towers", "now", "new", "current", "initial"];
    let is_sign = |c: char| !c.is_alphanumeric() && !"[]".contains(c);
    let Some((mut before, list)) = line.find("[[").map(|at| line.split_at(at)) else { return line };
    let ends_line = list.split_once("]]").is_some_and(|(_, after)| after.chars().all(is_sign));
    if !ends_line || !is_position(&list[1..]) {
        return line;
    }
    loop {
        before = before.trim_end_matches(is_sign);
        let rest = before.trim_end_matches(char::is_alphabetic);
        if !LABELS.iter().any(|label| label.eq_ignore_ascii_case(&before[rest.len()..])) {
            return before;
        }
        before = rest;
    }
}

/// `line` without a comment at its end. The sign in `disk #2` begins none.
pub fn without_comment(line: &str) -> &str {
    let is_comment = |&at: &usize| match line.as_bytes()[at..] {
        [b'#', b' ', next, ..] | [b'#', next, ..] => !next.is_ascii_digit(),
        [b'/', b'/', ..] => true,
        _ => false,
    };
    let start = memchr::memchr2_iter(b'#', b'/', line.as_bytes()).find(is_comment);
    &line[..start.unwrap_or(line.len())]
}
