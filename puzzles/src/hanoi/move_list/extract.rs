//! Finds the list of moves in free text, such as a language model's reply.
//!
//! A list is told by its looks, and not by whether all of it can be read. Otherwise a garbled
//! answer would be passed over, and a draft before it would be graded.

use itertools::Itertools;

use super::brackets::{elements, is_position, unescaped, without_comment, without_position};
use super::reader::{is_decoration, read_several};
use super::sentence::resembles_move;
use super::table::Columns;
use super::tokens::{Label, Token, tokens};

/// How much of a list is looked at to tell whether it is one of moves. The limit on brackets keeps
/// the time linear in a text that is full of them.
const SAMPLE_BYTES: usize = 4096;
const SAMPLE_BRACKETS: usize = 8;
/// How far down a fenced block its first move may be.
const SAMPLE_LINES: usize = 3;

/// The list to grade, and the line that it begins on. A bracketed list comes with all that follows
/// it. Only its start is looked at here, so a list that goes wrong later is still the one graded.
pub fn last_list(text: &str) -> Option<(&str, u64)> {
    // A model's reasoning holds drafts, which count only if its answer has no list.
    let reply = text.rsplit_once("</think>").and_then(|(_, reply)| answer(reply));
    let list = reply.or_else(|| answer(text))?;
    Some((list, text[..offset(text, list)].matches('\n').count() as u64 + 1))
}

fn answer(text: &str) -> Option<&str> {
    let enclosed = |text| bracketed(text).or_else(|| fenced(text));
    let announced = after_announcement(text).and_then(|answer| {
        let opened = answer.trim_start_matches(|c: char| c.is_whitespace() || "*`".contains(c));
        let is_list = opened.strip_prefix('[').is_some_and(|inside| !is_position(inside));
        (enclosed(answer).or_else(|| bare(answer).filter(|list| !is_summary(list))))
            .or(is_list.then_some(opened))
    });
    announced.or_else(|| enclosed(text)).or_else(|| bare(text))
}

/// Whether `text` is one line that counts the moves, as in `3 moves, from A to C`.
fn is_summary(text: &str) -> bool {
    let lower = format!("- {}", text.to_ascii_lowercase());
    let words = lower.split_whitespace().map(|word| word.trim_matches(['*', ',', '.', ':', '(']));
    let counts_moves = words.tuple_windows().any(|(before, number, noun)| {
        let is_count = number.parse::<u64>().is_ok() && !matches!(before, "disk" | "disc");
        is_count && matches!(noun, "moves" | "steps")
    });
    counts_moves && !text.contains('\n')
}

/// What follows the last `Answer:`, `<answer>`, or line that ends in `Final answer`.
fn after_announcement(text: &str) -> Option<&str> {
    let lower = text.to_ascii_lowercase();
    lower.rmatch_indices("answer").find_map(|(at, word)| {
        let (before, after) =
            (&lower[..at], text[at + word.len()..].trim_start_matches(['*', ' ']));
        let after = after.strip_prefix("is").unwrap_or(after);
        (after.strip_prefix(':'))
            .or(after.strip_prefix('>').filter(|_| before.ends_with('<')))
            .or(after.strip_prefix('\n').filter(|_| before.ends_with("final ")))
    })
}

/// Where `part`, a slice of `text`, begins.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

pub fn bracketed(text: &str) -> Option<&str> {
    text.rmatch_indices('[').map(|(at, _)| &text[at..]).find(|list| {
        let inside = (1..=SAMPLE_BYTES.min(list.len())).rev().find_map(|end| list.get(1..end));
        let inside = inside.unwrap_or("");
        let end = memchr::memchr_iter(b'[', inside.as_bytes()).nth(SAMPLE_BRACKETS);
        let sample = elements(&inside[..end.unwrap_or(inside.len())]).take(SAMPLE_BRACKETS);
        let mut moves = sample.filter(|element| resembles_element(element));
        // `[A -> C]` is one move in brackets, and no list.
        let is_enclosed = |first: &str| first.starts_with(['[', '(', '{', '"', '\'']);
        let is_list =
            moves.next().is_some_and(|first| is_enclosed(first) || moves.next().is_some());
        is_list && !is_position(inside)
    })
}

/// Whether an element of a list is like a move, or is a tuple of any two numbers or more.
pub fn resembles_element(element: &str) -> bool {
    let is_tuple = element.strip_prefix(['[', '(']).is_some_and(|inside| {
        let has_digit = |item: &&str| item.contains(|c: char| c.is_ascii_digit());
        !inside.contains(['[', '(']) && inside.split(',').filter(has_digit).count() >= 2
    });
    is_tuple || resembles_move(without_comment(&unescaped(element)))
}

fn fenced(text: &str) -> Option<&str> {
    let is_fence = |line: &&str| ["```", "~~~"].iter().any(|it| line.trim_start().starts_with(it));
    let fences = text.split_inclusive('\n').filter(is_fence);
    // A reply that was cut short lacks its last fence.
    let blocks = fences.chain([&text[text.len()..]]).tuples();
    let blocks =
        blocks.map(|(open, close)| &text[offset(text, open) + open.len()..offset(text, close)]);
    blocks.filter(|block| first_move(lines(block).take(SAMPLE_LINES)).is_some()).last()
}

/// From the first move to the last, as in a program's output between its title and its farewell.
/// Lines before and after them that begin as they do are part of the list, and so are not skipped.
fn bare(text: &str) -> Option<&str> {
    let (first, mut columns) = first_move(lines(text).map(after_prompt))?;
    let first = lines(&text[..offset(text, first)]).find(begins_like(first)).unwrap_or(first);
    let text = &text[offset(text, first)..];
    let is_row = |line: &&str| {
        columns.as_mut().map_or_else(|| has_moves(line), |it| it.read(line).is_some())
    };
    let last = lines(text).rfind(is_row)?;
    let last = lines(&text[offset(text, last)..]).rfind(begins_like(last)).unwrap_or(last);
    Some(&text[..offset(text, last) + last.len()])
}

/// Tells whether a line has the same kinds of word as `model`, up to its first `from` or `to`.
fn begins_like(model: &str) -> impl Fn(&&str) -> bool + use<> {
    let kinds = |line: &str| {
        let known = tokens(line).into_iter().take_while(|&token| token != Token::Unknown);
        let kind = |token| match token {
            Token::Label(label) => Some(Token::Label(label)),
            Token::Number(_) => Some(Token::Number("")),
            Token::Stop(_) => None,
            _ => Some(Token::Peg),
        };
        known.filter_map(kind).collect::<Vec<Token<'static>>>()
    };
    let mut start = kinds(model);
    let end = start.iter().position(|kind| matches!(kind, Token::Label(Label::From | Label::To)));
    start.truncate(end.map_or(usize::MAX, |at| at + 1));
    move |line| start.len() >= 2 && kinds(line).starts_with(&start)
}

/// A program whose input was piped in prints its first move on the line of its prompt.
fn after_prompt(line: &str) -> &str {
    let is_prompt =
        |text: &str| ["enter", "disks", "discs"].iter().any(|it| text.to_lowercase().contains(it));
    line.split_once([':', '?'])
        .filter(|(before, _)| is_prompt(before))
        .map_or(line, |(_, after)| after)
}

fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let lines = text.lines().map(|line| without_position(without_comment(line)).trim());
    lines.filter(|line| !is_decoration(line))
}

fn has_moves(line: &str) -> bool {
    resembles_move(&unescaped(line)) || read_several(line).is_some()
}

/// The first line that has a move, or that is a header above one.
fn first_move<'a>(lines: impl Iterator<Item = &'a str>) -> Option<(&'a str, Option<Columns>)> {
    lines.chain([""]).tuple_windows().find_map(|(line, below)| {
        let columns = Columns::of(line).and_then(|mut it| it.read(below).map(|_| it));
        (columns.is_some() || has_moves(line)).then_some((line, columns))
    })
}
