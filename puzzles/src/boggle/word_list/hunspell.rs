//! Hunspell's dictionaries, as hunspell(5) describes them. Only the stems are read.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::io;
use std::path::Path;
use std::str::SplitAsciiWhitespace;

use itertools::Itertools;

use super::{WordListError, layout};
use crate::input::{Encoding, ReadError, TextReader};

/// The options whose flag marks a stem that is never a word.
const NON_WORD_OPTIONS: [&str; 2] = ["FORBIDDENWORD", "ONLYINCOMPOUND"];
/// Those whose flag marks one that is a word only with an affix.
const NEED_AFFIX_OPTIONS: [&str; 2] = ["NEEDAFFIX", "PSEUDOROOT"];

/// An affix that changes nothing. French gives one to nearly every noun and infinitive.
struct ZeroAffix {
    is_suffix: bool,
    /// The pattern that the stem must end or begin with, such as `[^sxz]`.
    condition: String,
}

/// What an `.aff` file says about the `.dic` beside it.
pub struct Affixes {
    pub encoding: Option<&'static Encoding>,
    /// The value of `FLAG`: `long` for pairs of characters, `num` for numbers between commas.
    flag_type: String,
    non_word_flags: Vec<String>,
    forbidden_flags: Vec<String>,
    need_affix_flags: Vec<String>,
    /// By flag.
    zero_affixes: HashMap<String, Vec<ZeroAffix>>,
    /// The `AF` lines. The first is their count, so an alias's number is its index.
    aliases: Vec<String>,
    ignored: Vec<char>,
    /// The `OCONV` table, from how stems are stored to how they are written, longest first.
    conversions: Vec<(String, String)>,
}

impl Affixes {
    /// Those of `dictionary`, if it is a `.dic` that has any. `encoding` overrides their `SET`.
    pub fn beside(
        dictionary: &Path,
        encoding: Option<&'static Encoding>,
    ) -> Result<Option<Affixes>, WordListError> {
        let path = match dictionary.extension() {
            Some(ending) if ending == "dic" => dictionary.with_extension("aff"),
            Some(ending) if ending == "DIC" => dictionary.with_extension("AFF"),
            _ => return Ok(None),
        };
        let read = |encoding| TextReader::new(std::fs::File::open(&path)?, encoding).read_all();
        let text = match read(encoding) {
            Err(ReadError::Io(error)) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(None);
            }
            text => text.map_err(WordListError::Affixes)?,
        };
        let encoding = match (encoding, values(&text, "SET").next()) {
            (None, Some(name)) => Some(encoding_named(name)?),
            _ => encoding,
        };
        // Flags may be letters of that encoding.
        let text = read(encoding).map_err(WordListError::Affixes)?;
        let owned = |option| values(&text, option).map(str::to_owned);
        let mut affixes = Affixes {
            encoding,
            flag_type: owned("FLAG").next().unwrap_or_default(),
            non_word_flags: NON_WORD_OPTIONS.into_iter().flat_map(owned).collect(),
            forbidden_flags: owned("FORBIDDENWORD").collect(),
            need_affix_flags: NEED_AFFIX_OPTIONS.into_iter().flat_map(owned).collect(),
            zero_affixes: HashMap::new(),
            aliases: owned("AF").collect(),
            ignored: values(&text, "IGNORE").flat_map(str::chars).collect(),
            conversions: (settings(&text, "OCONV").filter_map(|mut fields| fields.next_tuple()))
                .filter(|(_, written)| !written.starts_with('#'))
                .map(|(stored, written)| (stored.to_owned(), written.to_owned()))
                .sorted_by_key(|(stored, _)| Reverse(stored.len()))
                .collect(),
        };
        if !affixes.need_affix_flags.is_empty() {
            affixes.zero_affixes =
                text.lines().filter_map(|it| affixes.zero_affix(it)).into_group_map();
        }
        Ok(Some(affixes))
    }

    /// The affix on a line such as `SFX S 0 0/flags [^sxz]`, if it makes a word of the bare stem.
    fn zero_affix(&self, line: &str) -> Option<(String, ZeroAffix)> {
        let mut fields = line.split_ascii_whitespace();
        let (kind @ ("PFX" | "SFX"), flag, stripped, affix) = fields.next_tuple()? else {
            return None;
        };
        let (added, flags) = affix.split_once('/').unwrap_or((affix, ""));
        let needs_more = || {
            self.has_any(flags, &self.non_word_flags) || self.has_any(flags, &self.need_affix_flags)
        };
        (added == stripped && !needs_more()).then(|| {
            let condition = fields.next().unwrap_or(".").to_owned();
            (flag.to_owned(), ZeroAffix { is_suffix: kind == "SFX", condition })
        })
    }

    /// The stem on `line`, unless its flags say that it is no word, or an earlier entry has put it
    /// among the `forbidden`.
    pub fn word<'a>(
        &self,
        line: &'a str,
        forbidden: &mut HashSet<&'a str>,
    ) -> Option<Cow<'a, str>> {
        let entry = without_notes(line);
        let (stem, flags) = entry.split_once('/').unwrap_or((entry, ""));
        let flags = flags.split(' ').next().unwrap_or("");
        let stem = stem.trim_end();
        if self.has_any(flags, &self.forbidden_flags) {
            forbidden.insert(stem);
        }
        let has_zero_affix = || {
            self.flags(flags)
                .filter_map(|flag| self.zero_affixes.get(flag))
                .flatten()
                .any(|affix| affix.fits(stem))
        };
        let is_word = !forbidden.contains(stem)
            && !self.has_any(flags, &self.non_word_flags)
            && (!self.has_any(flags, &self.need_affix_flags) || has_zero_affix());
        is_word.then(|| self.written(stem))
    }

    /// `stem` as it is written, such as `zijn` for the Dutch list's `zĳn`.
    fn written<'a>(&self, stem: &'a str) -> Cow<'a, str> {
        let is_converted = self.conversions.iter().any(|(stored, _)| stem.contains(stored));
        if !is_converted && !stem.contains(&self.ignored[..]) {
            return stem.into();
        }
        let (stem, mut word) = (stem.replace(&self.ignored[..], ""), String::new());
        let mut rest = stem.as_str();
        while let Some(letter) = rest.chars().next().map(|it| &rest[..it.len_utf8()]) {
            let conversion = self.conversions.iter().find(|(stored, _)| rest.starts_with(stored));
            let (stored, written) = conversion.map_or((letter, letter), |it| (&it.0, &it.1));
            word.push_str(written);
            rest = &rest[stored.len()..];
        }
        word.into()
    }

    fn has_any(&self, flags: &str, wanted: &[String]) -> bool {
        !wanted.is_empty() && self.flags(flags).any(|flag| wanted.iter().any(|it| it == flag))
    }

    /// Each flag of `text`, which may be the number of an alias.
    fn flags<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let alias = text.parse().ok().and_then(|number: usize| self.aliases.get(number));
        let mut rest = alias.map_or(text, String::as_str);
        std::iter::from_fn(move || {
            let after = |chars| rest.char_indices().nth(chars).map(|(at, _)| at);
            let end = match self.flag_type.as_str() {
                "num" => rest.find(',').map(|at| at + 1),
                "long" => after(2),
                _ => after(1),
            };
            let flag;
            (flag, rest) = rest.split_at(end.unwrap_or(rest.len()));
            let flag = if self.flag_type == "num" { flag.trim_end_matches(',') } else { flag };
            (!flag.is_empty()).then_some(flag)
        })
    }
}

impl ZeroAffix {
    fn fits(&self, stem: &str) -> bool {
        let mut rest = self.condition.as_str();
        let classes = std::iter::from_fn(|| {
            let class;
            (class, rest) = match rest.strip_prefix('[') {
                Some(inside) => inside.split_once(']')?,
                None => rest.split_at(rest.chars().next()?.len_utf8()),
            };
            Some(class)
        });
        let classes = classes.collect_vec();
        let Some(spare) = stem.chars().count().checked_sub(classes.len()) else { return false };
        let letters = stem.chars().skip(if self.is_suffix { spare } else { 0 });
        letters.zip(classes).all(|(letter, class)| {
            class == "." || class.trim_start_matches('^').contains(letter) != class.starts_with('^')
        })
    }
}

/// The fields of each line that sets `option`, after that name.
fn settings<'a>(text: &'a str, option: &'a str) -> impl Iterator<Item = SplitAsciiWhitespace<'a>> {
    let lines = text.lines().map(str::split_ascii_whitespace);
    lines.filter_map(move |mut fields| (fields.next()? == option).then_some(fields))
}

fn values<'a>(text: &'a str, option: &'a str) -> impl Iterator<Item = &'a str> {
    settings(text, option).map(|mut fields| fields.next().unwrap_or(""))
}

fn encoding_named(name: &str) -> Result<&'static Encoding, WordListError> {
    let label = name.to_lowercase().replace("iso8859", "iso-8859").replace("microsoft-", "");
    let label = label.replace("tis620-2533", "tis-620");
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| WordListError::UnknownEncoding(crate::input::excerpt(name)))
}

/// `line` without a comment, or fields such as `po:noun`. A phrase stays whole.
fn without_notes(line: &str) -> &str {
    let begins_notes = |&at: &usize| {
        matches!(line.as_bytes()[at..], [b'\t', ..] | [_, b'#', ..] | [_, _, _, b':', ..])
    };
    &line[..memchr::memchr2_iter(b' ', b'\t', line.as_bytes())
        .find(begins_notes)
        .unwrap_or(line.len())]
}

/// Whether a list's first line is the count that a dictionary begins with.
pub fn is_count(line: &str) -> bool {
    let count = line.split('#').next().unwrap_or(line);
    count.trim().bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `line` is a stem with flags, such as `cat/MS`.
pub fn has_flags(line: &str) -> bool {
    line.split_once('/').is_some_and(|(stem, _)| layout::is_word(stem))
}

/// The stem on `line`, where there is no `.aff`. A phrase stays whole if the list `is_hunspell`;
/// otherwise it may be any list under a count, with a definition after each word.
pub fn stem(line: &str, is_hunspell: bool) -> &str {
    match without_notes(line) {
        entry if entry.contains('/') => entry.split('/').next().unwrap_or(entry).trim_end(),
        entry if is_hunspell && layout::entries(entry).nth(1).is_some() => entry,
        _ => layout::entries(line).next().unwrap_or(line),
    }
}
