//! Reads a file of numbers, for the examples.

#![allow(dead_code, reason = "no example needs every method")]

use std::{ops::RangeInclusive, path::Path};

/// The numbers of a file, in order. A line that begins with `#` is a comment.
pub struct Numbers {
    name: String,
    /// What the file should hold, for messages.
    layout: &'static str,
    /// Each word with its line, last first.
    words: Vec<(usize, String)>,
    /// The line of the word that was read last.
    line: usize,
    is_one_line: bool,
}

impl Numbers {
    pub fn open(path: &Path, layout: &'static str) -> Result<Numbers, String> {
        let name = path.display().to_string();
        let bytes = std::fs::read(path).map_err(|error| format!("cannot read {name}: {error}"))?;
        // A byte-order mark may name another encoding.
        Ok(Numbers::new(name, &encoding_rs::UTF_8.decode(&bytes).0, layout))
    }

    pub fn new(name: String, text: &str, layout: &'static str) -> Numbers {
        let mut words = Vec::new();
        for (line, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            if !text.trim_start().starts_with('#') {
                words.extend(text.split_whitespace().map(|word| (line, word.to_owned())));
            }
        }
        words.reverse();
        let is_one_line = words.windows(2).all(|pair| pair[0].0 == pair[1].0);
        Numbers { name, layout, words, line: 1, is_one_line }
    }

    /// The next word, as `parse` reads it. If it cannot, the message says what was `expected`.
    pub fn parse<T>(
        &mut self,
        expected: impl std::fmt::Display,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, String> {
        let parsed = self.words.last().and_then(|(line, word)| Some((*line, parse(word)?)));
        let (line, value) = parsed.ok_or_else(|| self.refusal(expected))?;
        self.words.pop();
        self.line = line;
        Ok(value)
    }

    /// The next number, which must be whole and in `range`.
    pub fn next(&mut self, what: &str, range: RangeInclusive<u64>) -> Result<u64, String> {
        let (least, most) = (range.start(), range.end());
        self.parse(format_args!("{what}, a whole number from {least} to {most}"), |word| {
            word.parse().ok().filter(|number| range.contains(number))
        })
    }

    /// Refuses a line that goes on, unless it is the whole file.
    pub fn end_of_line(&self) -> Result<(), String> {
        let goes_on = self.words.last().is_some_and(|(line, _)| *line == self.line);
        if goes_on && !self.is_one_line { Err(self.refusal("the end of the line")) } else { Ok(()) }
    }

    /// Passes over the rest of the file if that is one line of `count` zeros and ones.
    pub fn skip_last_line_of_bits(&mut self, count: usize) {
        let is_bit = |(line, word): &(usize, String)| {
            *line == self.words[0].0 && matches!(word.as_str(), "0" | "1")
        };
        if self.words.len() == count && self.words.iter().all(is_bit) {
            self.words.clear();
        }
    }

    /// Refuses a file that goes on.
    pub fn end(self) -> Result<(), String> {
        if self.words.is_empty() { Ok(()) } else { Err(self.refusal("the end of the file")) }
    }

    fn refusal(&self, expected: impl std::fmt::Display) -> String {
        let (line, found) = match self.words.last() {
            Some((line, word)) => (*line, format!("'{:.20}'", word.escape_debug().to_string())),
            None => (self.line, "the end of the file".to_owned()),
        };
        let Numbers { name, layout, .. } = self;
        format!(
            "{name}, line {line}: expected {expected}, but found {found}. The layout is: {layout}"
        )
    }
}
