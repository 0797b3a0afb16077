//! Finds the rows and cells of a board that is written as a Python or JSON list.

use super::grid::Grid;
use super::{BoardError, BoardErrorKind as Fault};
use crate::boggle::fold;

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

pub fn is_list(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('[').map(str::trim_start);
    inside.is_some_and(|inside| inside.starts_with('[') || inside.starts_with(QUOTES))
}

pub fn read(text: &str, grid: &mut Grid) -> Result<(), BoardError> {
    let mut list = Cursor { rest: text, line: 1 };
    list.take(&['[']);
    while !list.take(&[']']) {
        grid.add_row(list.line, |grid| {
            if !list.take(&['[']) {
                let row = list.string()?;
                return match row.split_whitespace().nth(1) {
                    Some(_) => row.split_whitespace().try_for_each(|cell| grid.push_cell(cell)),
                    None => grid.push_run(row.trim()),
                };
            }
            while !list.take(&[']']) {
                grid.push_cell(list.string()?.trim())?;
                list.take(&[',']);
            }
            Ok(())
        })?;
        list.take(&[',']);
    }
    list.take(&[';', ',']);
    match list.rest.trim() {
        "" => Ok(()),
        _ => Err(Fault::BadList("nothing after the last ]").on_line(list.line)),
    }
}

struct Cursor<'a> {
    rest: &'a str,
    line: usize,
}

impl Cursor<'_> {
    /// Passes any space, and then one of `marks` if it comes next.
    fn take(&mut self, marks: &[char]) -> bool {
        let (space, rest) = self.rest.split_at(self.rest.len() - self.rest.trim_start().len());
        if space.contains(['\n', '\r']) {
            self.line += space.matches(['\n', '\r']).count() - space.matches("\r\n").count();
        }
        self.rest = rest.strip_prefix(marks).unwrap_or(rest);
        self.rest.len() < rest.len()
    }

    fn string(&mut self) -> Result<String, Fault> {
        if !self.take(&QUOTES) {
            return Err(Fault::BadList("letters in quotes, or ]"));
        }
        let (inside, rest) =
            self.rest.split_once(QUOTES).ok_or(Fault::BadList("a closing quote"))?;
        self.rest = rest;
        unescape(inside).ok_or(Fault::BadList("a character's number after \\, as in \\u00e4"))
    }
}

/// Resolves the `\u00e4` escapes in which JSON writers put letters beyond ASCII.
fn unescape(string: &str) -> Option<String> {
    if !string.contains('\\') {
        return Some(string.to_owned());
    }
    let mut parts = string.split("\\u");
    let mut units: Vec<u16> = parts.next()?.encode_utf16().collect();
    for part in parts {
        let (digits, literal) = part.split_at_checked(4)?;
        units.push(u16::from_str_radix(digits, 16).ok()?);
        units.extend(literal.encode_utf16());
    }
    Some(fold(&String::from_utf16(&units).ok()?).into_owned())
}
